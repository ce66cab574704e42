"""The AST checks: the right calls with allowed arguments, or whether there is any call at all."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import (
    OPTIONAL,
    Call,
    Difference,
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    Mismatch,
    Reply,
    Step,
    Transcript,
)
from pytest_bfcl.core.wording import ABSENT, choices, count, expected_call, shorten, show
from pytest_bfcl.formats.schemas import api_names
from pytest_bfcl.judging.arguments import NOT_SOURCE_TEXT
from pytest_bfcl.judging.own_arguments import check_named_argument
from pytest_bfcl.judging.pairing import pair_up

Allowed = dict[str, list[Any]]

# Protocol: the official error types.
_WRONG_COUNT = {
    "simple": "simple_function_checker:wrong_count",
    "multiple": "multiple_function_checker:wrong_count",
    "parallel": "parallel_function_checker_no_order:wrong_count",
}
_NO_MATCH = "parallel_function_checker_no_order:cannot_find_match"
_WRONG_NAME = "simple_function_checker:wrong_func_name"
_MISSING_REQUIRED = "simple_function_checker:missing_required"
_MISSING_OPTIONAL = "simple_function_checker:missing_optional"
_UNEXPECTED = "simple_function_checker:unexpected_param"
_CALLED = "irrelevance_error:decoder_success"
_NOT_CALLED = "relevance_error:decoder_failed"
# Ours.
WRONG_ORDER = "wrong_order"


def only_step(transcript: Transcript) -> Step:
    return next(transcript.steps, Step(Reply()))


def unreadable(step: Step, function: str) -> Mismatch | None:
    if problem := step.unreadable:
        return Mismatch(problem.kind, f"no call could be read: {problem.message}", function)
    return None


def check_relevance(
    entry: Entry, expected: ExpectedRelevance, transcript: Transcript
) -> Mismatch | None:
    calls = only_step(transcript).calls
    if calls and not expected.should_call:
        name = shorten(calls[0].name)
        return Mismatch(_CALLED, f"called {name}, where no function fits the question", name)
    if expected.should_call and not calls:
        return Mismatch(_NOT_CALLED, "made no call, where one was expected")
    return None


def check_calls(entry: Entry, expected: ExpectedCalls, transcript: Transcript) -> Mismatch | None:
    wrong = _check_answer(entry, nearest_answer(entry, expected, transcript), transcript)
    if wrong and expected.otherwise:
        return replace(wrong, message=f"none of the answers fits; nearest: {wrong.message}")
    return wrong


def nearest_answer(
    entry: Entry, expected: ExpectedCalls, transcript: Transcript
) -> ExpectedCalls | ExpectedRelevance:
    """Of a choice between whole answers, one that passes, or else the most alike."""
    if not expected.otherwise:
        return expected
    answers = (replace(expected, otherwise=()), *expected.otherwise)
    for answer in answers:
        with suppress(LimitExceeded):
            if not _check_answer(entry, answer, transcript):
                return answer
    made = [call.name for call in only_step(transcript).calls]
    return max(
        (each for each in answers if isinstance(each, ExpectedCalls)),
        key=lambda each: sum(name in made for name, _ in each.calls) * 2 - len(each.calls),
    )


def _check_answer(
    entry: Entry, expected: ExpectedCalls | ExpectedRelevance, transcript: Transcript
) -> Mismatch | None:
    if isinstance(expected, ExpectedRelevance):
        return check_relevance(entry, expected, transcript)
    step, first = only_step(transcript), expected.calls[0]
    if wrong := unreadable(step, first[0]):
        return wrong
    if len(step.calls) != len(expected.calls):
        message = f"made {count(len(step.calls), 'call')}, expected {len(expected.calls)}"
        return Mismatch(_WRONG_COUNT[expected.style], message, first[0])
    if expected.style != "parallel":
        return _check_call(entry, step.calls[0], *first)
    wrong = _check_in_any_order(entry, step.calls, expected)
    return wrong or (_check_order(entry, step.calls, expected) if expected.ordered else None)


def _check_order(entry: Entry, calls: Sequence[Call], expected: ExpectedCalls) -> Mismatch | None:
    for number, (call, wanted) in enumerate(zip(calls, expected.calls, strict=True), 1):
        if _check_call(entry, call, *wanted):
            there = Difference(
                f"call {number}", shorten(expected_call(*wanted)), shorten(str(call))
            )
            message = f"the calls are right, but call {number} must be {there.expected}"
            return Mismatch(WRONG_ORDER, message, wanted[0], None, (there,))
    return None


def _check_in_any_order(
    entry: Entry, calls: Sequence[Call], expected: ExpectedCalls
) -> Mismatch | None:
    def fits(wanted: int, made: int) -> bool:
        name, allowed = expected.calls[wanted]
        return calls[made].name == name and not _check_call(entry, calls[made], name, allowed)

    owners = pair_up(len(calls), fits, may_swap=entry.verbatim)
    if len(owners) == len(calls):
        return None
    name, allowed = next(e for i, e in enumerate(expected.calls) if i not in owners.values())
    free = [call for index, call in enumerate(calls) if index not in owners]
    nearest = max(free, key=lambda call: _likeness(call, name, allowed))
    reason = _check_call(entry, nearest, name, allowed)
    assert reason is not None
    message = f"no call matches {shorten(expected_call(name, allowed))}; nearest: {reason.message}"
    return replace(reason, kind=_NO_MATCH, message=message)


def _likeness(call: Call, name: str, allowed: Allowed) -> tuple[bool, int]:
    agreeing = sum(value in allowed.get(key, ()) for key, value in call.arguments.items())
    return call.name == name, agreeing


def _check_call(entry: Entry, call: Call, name: str, allowed: Allowed) -> Mismatch | None:
    def wrong(kind: str, message: str, where: str, expected: str, actual: str) -> Mismatch:
        return Mismatch(kind, message, name, None, (Difference(where, shorten(expected), actual),))

    def values_of(argument: str) -> str:
        return choices(each for each in allowed.get(argument, ()) if each != OPTIONAL) or "a value"

    def missing(kind: str, argument: str) -> Mismatch:
        # Some answers let a required argument be left out, and the check does not.
        wanted = values_of(argument)
        return wrong(kind, f"argument {argument} is missing", argument, wanted, ABSENT)

    if call.name != name or call.misnamed:
        actual = shorten(call.name)
        offered = api_names(entry).get(name, name) if call.name == name else name
        message = f"called {actual}, expected {offered}"
        return wrong(_WRONG_NAME, message, "function", offered, actual)
    parameters = next(doc for doc in entry.functions if doc["name"] == name)["parameters"]
    for argument in parameters.get("required", ()):
        if argument not in call.arguments:
            return missing(_MISSING_REQUIRED, argument)
    for argument, value in call.arguments.items():
        if argument not in parameters["properties"] or argument not in allowed:
            label = shorten(str(argument or "without a name"))
            return wrong(_UNEXPECTED, f"unexpected argument {label}", label, ABSENT, show(value))
        if problem := check_named_argument(entry, parameters, argument, value, allowed[argument]):
            message = f"argument {argument}: {problem.message}"
            wanted = choices(allowed[argument])
            if problem.kind in NOT_SOURCE_TEXT.values():
                wanted = f"a string that holds the source text for {values_of(argument)}"
            return wrong(problem.kind, message, argument, wanted, show(value))
    for argument, values in allowed.items():
        if argument not in call.arguments and OPTIONAL not in values:
            return missing(_MISSING_OPTIONAL, argument)
    return None
