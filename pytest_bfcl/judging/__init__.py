"""One pure check for each kind of entry: an Entry and a Transcript in, a Verdict out."""

from collections.abc import Callable
from typing import Any

from pytest_bfcl.core.errors import Fault, LimitExceeded, MalformedCall
from pytest_bfcl.core.records import (
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedText,
    ExpectedTurns,
    Mismatch,
    Transcript,
    Verdict,
)
from pytest_bfcl.judging.agentic import check_final_answer
from pytest_bfcl.judging.calls import check_calls, check_relevance
from pytest_bfcl.judging.executable import check_request, check_results
from pytest_bfcl.judging.hints import reading_hint
from pytest_bfcl.judging.multi_turn import check_turns

_CHECKS: dict[type, Callable[[Entry, Any, Transcript], Mismatch | None]] = {
    ExpectedCalls: check_calls,
    ExpectedRelevance: check_relevance,
    ExpectedResults: check_results,
    ExpectedRequest: check_request,
    ExpectedTurns: check_turns,
    ExpectedText: check_final_answer,
}


def judge_transcript(entry: Entry, transcript: Transcript) -> Verdict:
    if fault := transcript.fault:
        return Verdict(entry.id, entry.category, "error", fault.kind, fault.message)
    if failure := transcript.failure:
        turn = max(len(transcript.turns) - 1, 0) if entry.interactive else None
        return Verdict(entry.id, entry.category, "failed", failure.kind, failure.message, turn=turn)
    # A format that recognized a broken call fails the entry, even where no call was wanted.
    for number, steps in enumerate(transcript.turns):
        for problem in (step.unreadable for step in steps):
            if problem and problem.kind == MalformedCall.kind:
                turn = number if entry.interactive else None
                why = (problem.kind, problem.message)
                return Verdict(entry.id, entry.category, "failed", *why, turn=turn)
    try:
        wrong = _CHECKS[type(entry.expected)](entry, entry.expected, transcript)
    except LimitExceeded as cause:
        wrong = Mismatch(cause.kind, str(cause))
    except Fault as cause:
        return Verdict(entry.id, entry.category, "error", cause.kind, str(cause))
    if wrong is None:
        return Verdict(entry.id, entry.category, "passed")
    message = wrong.message + reading_hint(wrong, transcript)
    details = (wrong.kind, message, wrong.function, wrong.turn, wrong.differences)
    return Verdict(entry.id, entry.category, "failed", *details)
