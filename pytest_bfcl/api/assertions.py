"""Assertion helpers. A wrong answer raises WrongAnswer; a fault raises Fault."""

from typing import Any

from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.errors import Fault, UsageError, WrongAnswer
from pytest_bfcl.core.patterns.matching import is_same
from pytest_bfcl.core.records import Call, Entry, Kind, Transcript
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.judging.words import not_words
from pytest_bfcl.reports.failure import explain, printable, what_happened


def assert_correct(entry: Entry, transcript: Transcript) -> None:
    """Asserts that the transcript passes the entry's own check, whichever kind that is."""
    __tracebackhide__ = True
    verdict = judge_transcript(entry, transcript)
    if verdict.status == "error":
        raise Fault(verdict.message)
    if not verdict.passed:
        raise WrongAnswer(explain(entry, transcript, verdict))


def _assert_kind(kind: Kind, entry: Entry, transcript: Transcript) -> None:
    __tracebackhide__ = True
    if entry.kind != kind:
        raise UsageError(f"{entry.id} needs assert_{entry.kind}, or assert_correct.")
    assert_correct(entry, transcript)


def assert_ast(entry: Entry, transcript: Transcript) -> None:
    """Asserts that a single reply has the calls that the entry expects, which may be none."""
    __tracebackhide__ = True
    _assert_kind("ast", entry, transcript)


def assert_executable(entry: Entry, transcript: Transcript) -> None:
    """Asserts that the model's calls return what the expected calls return."""
    __tracebackhide__ = True
    _assert_kind("executable", entry, transcript)


def assert_multi_turn(entry: Entry, transcript: Transcript) -> None:
    """Asserts that each turn leaves the same state and results as the expected calls do."""
    __tracebackhide__ = True
    _assert_kind("multi_turn", entry, transcript)


def assert_agentic(entry: Entry, transcript: Transcript) -> None:
    """Asserts that the model's final message holds an expected answer."""
    __tracebackhide__ = True
    _assert_kind("agentic", entry, transcript)


def assert_called(transcript: Transcript, function: str, /, **arguments: Any) -> Call:
    """Asserts that a call of `function` has at least these arguments, and returns that call."""
    __tracebackhide__ = True
    _require_answer(transcript)
    for call in transcript.calls:
        given = {name: call.arguments[name] for name in arguments if name in call.arguments}
        if call.name == function and not call.misnamed and is_same(given, arguments):
            return call
    raise _wrong(f"no call matches {Call(function, arguments)}", transcript)


def assert_no_call(transcript: Transcript) -> None:
    """Asserts that the model answered in words, with no call and no attempt at one."""
    __tracebackhide__ = True
    _require_answer(transcript)
    if transcript.calls or any(step.reply.tool_calls for step in transcript.steps):
        raise _wrong("made a call, where none was expected", transcript)
    # A step from a run has been read already, against the functions that were offered.
    entry = Entry(transcript.entry_id, "", (), (), NO_CALL)
    for step in transcript.steps:
        if wrong := not_words(step, entry):
            raise _wrong(wrong.message, transcript)


def _require_answer(transcript: Transcript) -> None:
    __tracebackhide__ = True
    if transcript.fault:
        raise Fault(transcript.fault.message)
    if transcript.failure:
        raise WrongAnswer(printable(transcript.failure.message))


def _wrong(message: str, transcript: Transcript) -> WrongAnswer:
    return WrongAnswer("\n".join([printable(message), "", *what_happened(list(transcript.steps))]))
