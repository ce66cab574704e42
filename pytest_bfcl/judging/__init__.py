"""An Entry and a Transcript in, a Verdict out. There are two judges: official and strict."""

from contextlib import ExitStack
from dataclasses import replace

from pytest_bfcl.core import answers
from pytest_bfcl.core.errors import Fault, LimitExceeded, MalformedCall, RunAborted
from pytest_bfcl.core.patterns.from_result import Found, sources_of
from pytest_bfcl.core.records import Call, CallOutcome, Entry, Problem, Reply, Step, Transcript
from pytest_bfcl.core.replies import dropped_in_reading
from pytest_bfcl.core.verdicts import Alignment, Mismatch, Verdict
from pytest_bfcl.judging.alignment import align_turn
from pytest_bfcl.judging.demands import DEMANDS, with_demands
from pytest_bfcl.judging.endings import broken_call, hit_step_limit, the_step_limit
from pytest_bfcl.judging.expected_calls import own_answers, pairings
from pytest_bfcl.judging.flaws import flaw_of
from pytest_bfcl.judging.kinds import CUT_SHORT
from pytest_bfcl.judging.official import OfficialJudge
from pytest_bfcl.judging.protocol import Judge, Ran
from pytest_bfcl.judging.strict import StrictJudge
from pytest_bfcl.judging.turns import Turns
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult

_OFFICIAL, _STRICT = OfficialJudge(), StrictJudge()
# These answers are BFCL's own, and mean what the official checker makes of them.
_ONLY_OFFICIAL = (answers.ExpectedTurns, answers.ExpectedRequest, answers.ExpectedText)


def judge_of(entry: Entry) -> Judge:
    return (
        _STRICT
        if entry.rules.exact and not isinstance(entry.expected, _ONLY_OFFICIAL)
        else _OFFICIAL
    )


def follow(entry: Entry, model: Toolbox) -> Turns:
    return Turns(judge_of(entry), entry, model)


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


def concluded(entry: Entry, transcript: Transcript, turns: Turns | None = None) -> Transcript:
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
            earliest = turns.mismatch if turns and turns.mismatch else wrong
            earliest = wrong if wrong.kind in DEMANDS else earliest
            alignment = earliest.alignment or alignment_of(entry, transcript, earliest.turn or 0)
            details = wrong.kind, wrong.message, wrong.function, wrong.turn, wrong.differences
            verdict = Verdict(entry.id, entry.category, "failed", *details, alignment=alignment)
            verdict = with_flaw(entry, transcript, verdict)
    return transcript.with_verdict(entry, verdict)


def with_flaw(entry: Entry, transcript: Transcript, verdict: Verdict) -> Verdict:
    return replace(verdict, flaw=flaw_of(judge_of(entry), entry, transcript, verdict))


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


def _checked(entry: Entry, transcript: Transcript, turns: Turns | None) -> Mismatch | None:
    try:
        if turns:
            wrong = _of_turns(transcript, turns)
        else:
            wrong = judge_of(entry).check_reply(entry, transcript)
        if (first := with_demands(entry, transcript, wrong)) != wrong:
            return first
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


def _of_turns(transcript: Transcript, turns: Turns) -> Mismatch | None:
    played, expected, cut_short = len(transcript.turns), turns.expected, None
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
        ran = [
            Ran(
                turn,
                each.call,
                ToolResult(each.outcome or CallOutcome("done", ""), each.result),
                at,
            )
            for at, each in enumerate(transcript.made_calls)
            if each.turn == turn
        ]
        return align_turn(entry, turn, ran)
    if isinstance(entry.expected, answers.ExpectedRelevance | answers.ExpectedText):
        return None
    answer = next((at for at, each in enumerate(own_answers(entry)) if each.calls), 0)
    wanted = judge_of(entry).expected_calls(entry, 0, answer)
    return Alignment(pairings(wanted, transcript.calls, entry.rules.quirks), answer=answer)


def _with_new_ids(step: Step, seen: Found, now: Found) -> tuple[Call, ...]:
    """The model passed on the ids that it had `seen`, and this time the tools made up others."""
    calls = tuple(seen.in_terms_of(now, each) for each in step.calls)
    for call, outcome in zip(step.calls, step.outcomes, strict=False):
        if outcome.status == "done":
            seen.add(call.name, outcome.text)
    return calls


def _played_again(entry: Entry, stored: Transcript) -> Transcript:
    """Runs the stored calls. Results that the model once saw stay as they were."""
    played: list[list[Step]] = list(map(list, stored.turns))
    turns, seen = None, Found(sources_of(entry).values())
    with ExitStack() as sessions:
        try:
            sessions.callback((model := Toolbox(entry)).end_thread)
            sessions.callback(model.close)
            sessions.callback((turns := follow(entry, model)).close)
            for number, steps in enumerate(played, 1):
                for index, step in enumerate(steps):
                    calls = _with_new_ids(step, seen, model.found) if model.found else step.calls
                    turns.add(calls, results := model.run_reply(calls, number - 1))
                    if len(step.outcomes) != len(results):
                        steps[index] = replace(step, outcomes=tuple(e.outcome for e in results))
                if number < len(played) or not stored.failure:
                    turns.end_turn(steps[-1] if steps else Step(Reply()))
        except RunAborted:
            raise
        except LimitExceeded as cause:
            stored = replace(stored, failure=Problem(cause.kind, str(cause)))
        except Fault as cause:
            stored = replace(stored, fault=Problem(cause.kind, str(cause)))
    return concluded(entry, replace(stored, turns=tuple(map(tuple, played))), turns)
