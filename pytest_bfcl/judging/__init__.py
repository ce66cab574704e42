"""One check for each kind of entry: an Entry and a Transcript in, a Verdict out."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from pytest_bfcl.core import answers
from pytest_bfcl.core.errors import Fault, LimitExceeded, MalformedCall, RunAborted
from pytest_bfcl.core.records import (
    Alignment,
    Entry,
    Mismatch,
    Problem,
    Reply,
    Step,
    Transcript,
    Verdict,
)
from pytest_bfcl.core.replies import dropped_in_reading
from pytest_bfcl.judging.agentic import check_final_answer
from pytest_bfcl.judging.calls import check_calls, check_relevance, only_step, strict_flaw
from pytest_bfcl.judging.endings import broken_call, hit_step_limit, the_step_limit
from pytest_bfcl.judging.executable import check_request, check_results
from pytest_bfcl.judging.expected_calls import expected_calls, own_answers, pairings
from pytest_bfcl.judging.own_turns import OwnTurnJudge
from pytest_bfcl.judging.strict_turns import StrictTurnJudge
from pytest_bfcl.judging.turns import CUT_SHORT, Ran, TurnJudge, align_turn
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult

_CHECKS: dict[type, Callable[[Entry, Any, Transcript], Mismatch | None]] = {
    answers.ExpectedCalls: check_calls,
    answers.ExpectedReply: check_calls,
    answers.ExpectedRelevance: check_relevance,
    answers.ExpectedResults: check_results,
    answers.ExpectedRequest: check_request,
    answers.ExpectedText: check_final_answer,
}


def turn_judge(entry: Entry, model: Toolbox) -> TurnJudge:
    if not own_answers(entry):
        return TurnJudge(entry, model)
    return (StrictTurnJudge if entry.rules == "strict" else OwnTurnJudge)(entry, model)


def judge_transcript(entry: Entry, transcript: Transcript) -> Verdict:
    known = judged(entry, transcript).judged
    assert known
    return known[1]


def judged(entry: Entry, transcript: Transcript) -> Transcript:
    """The transcript with its verdict. Calls are run only if it has none yet on this entry."""
    known = transcript.judged
    if known and (known[0] is entry or known[0].content == entry.content):
        return transcript
    if entry.kind == "multi_turn" and not transcript.fault:
        if not any(each.is_reset for each in entry.backends):
            return _played_again(entry, transcript)
        why = "its calls would change a shared MCP server again. Ask the model anew"
        transcript = replace(
            transcript, fault=Problem(Fault.kind, f"cannot be judged again: {why}")
        )
    return concluded(entry, transcript)


def concluded(entry: Entry, transcript: Transcript, turns: TurnJudge | None = None) -> Transcript:
    """`turns` has followed the conversation, if it is one."""
    try:
        if fault := transcript.fault:
            raise _as_fault(fault)
        wrong = _failure(entry, transcript) or _checked(entry, transcript, turns)
    except Fault as cause:
        verdict = Verdict(entry.id, entry.category, "error", cause.kind, str(cause))
    else:
        verdict = Verdict(entry.id, entry.category, "passed")
        if wrong:
            earliest = turns.mismatch.alignment if turns and turns.mismatch else wrong.alignment
            alignment = earliest or alignment_of(entry, transcript, wrong.turn or 0)
            details = wrong.kind, wrong.message, wrong.function, wrong.turn, wrong.differences
            verdict = Verdict(entry.id, entry.category, "failed", *details, alignment=alignment)
    return transcript.with_verdict(entry, verdict)


def _as_fault(problem: Problem) -> Fault:
    fault = Fault(problem.message)
    fault.kind = problem.kind
    return fault


def _failure(entry: Entry, transcript: Transcript) -> Mismatch | None:
    """What fails an entry whatever it expects."""
    if failure := transcript.failure:
        turn = max(len(transcript.turns) - 1, 0) if entry.interactive else None
        return Mismatch(failure.kind, failure.message, turn=turn)
    # A format that recognized a broken call fails the entry, even where no call was wanted.
    for number, steps in enumerate(transcript.turns):
        for problem in (step.unreadable for step in steps):
            if problem and problem.kind == MalformedCall.kind:
                turn = number if entry.interactive else None
                return Mismatch(problem.kind, problem.message, turn=turn)
    return None


def _checked(entry: Entry, transcript: Transcript, turns: TurnJudge | None) -> Mismatch | None:
    try:
        if turns:
            wrong = _of_turns(transcript, turns)
        else:
            wrong = _CHECKS[type(entry.expected)](entry, entry.expected, transcript)
            wrong = wrong or strict_flaw(entry, only_step(transcript))
    except LimitExceeded as cause:
        wrong = Mismatch(cause.kind, str(cause))
    if wrong is None:
        return None
    steps = [step for each in transcript.turns[wrong.turn or 0 :][:1] for step in each]
    hint = next(filter(None, map(dropped_in_reading, steps)), None)
    if entry.interactive and steps and (why := broken_call(entry, steps[-1])):
        hint = f"the turn ended on a call that cannot be read: {why}"
    elif hit_step_limit(entry, transcript) and wrong.turn in (None, len(transcript.turns) - 1):
        hint = f"the model was stopped by {the_step_limit(entry)}"
    return replace(wrong, message=f"{wrong.message}; {hint}") if hint else wrong


def _of_turns(transcript: Transcript, turns: TurnJudge) -> Mismatch | None:
    played, expected, cut_short = len(transcript.turns), len(turns.code), None
    if played != expected:
        message = f"the conversation ended after turn {played} of {expected}"
        cut_short = Mismatch(CUT_SHORT, message, turn=max(played - 1, 0))
        if not transcript.ended_early:
            return cut_short
    if turns.fault:
        raise turns.fault
    return turns.mismatch or cut_short


def alignment_of(entry: Entry, transcript: Transcript, turn: int = 0) -> Alignment | None:
    """Pairs the calls by their arguments alone, where no check has done so."""
    if entry.kind == "multi_turn":
        made = transcript.made_calls
        ran = [Ran(each.turn, each.call, ToolResult(each.result, each.result)) for each in made]
        return align_turn(entry, turn, ran)
    if isinstance(entry.expected, answers.ExpectedRelevance | answers.ExpectedText):
        return None
    answer = next((at for at, each in enumerate(own_answers(entry)) if each.calls), 0)
    wanted = expected_calls(entry, answer=answer)
    return Alignment(pairings(wanted, transcript.calls, entry.rules == "bfcl"), answer=answer)


def _played_again(entry: Entry, stored: Transcript) -> Transcript:
    """Runs the stored calls. Results that the model once saw stay as they were."""
    played: list[list[Step]] = list(map(list, stored.turns))
    turns = None
    with ExitStack() as sessions:
        try:
            sessions.callback((model := Toolbox(entry)).close)
            sessions.callback((turns := turn_judge(entry, model)).close)
            for number, steps in enumerate(played, 1):
                for index, step in enumerate(steps):
                    turns.add(step.calls, results := model.run_reply(step.calls, number - 1))
                    if len(step.results) != len(results):
                        steps[index] = replace(step, results=tuple(e.text for e in results))
                if number < len(played) or not stored.failure:
                    turns.end_turn(steps[-1] if steps else Step(Reply()))
        except RunAborted:
            raise
        except LimitExceeded as cause:
            stored = replace(stored, failure=Problem(cause.kind, str(cause)))
        except Fault as cause:
            stored = replace(stored, fault=Problem(cause.kind, str(cause)))
    return concluded(entry, replace(stored, turns=tuple(map(tuple, played))), turns)
