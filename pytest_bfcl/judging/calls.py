"""The AST checks: the right calls with allowed arguments, or whether there is any call at all."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.answers import Answer, ExpectedCalls, ExpectedRelevance, Style, style_of
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import (
    Alignment,
    Call,
    Difference,
    Entry,
    Holds,
    Mismatch,
    Reply,
    Step,
    Transcript,
)
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.core.validation import violations
from pytest_bfcl.core.wording import count, shorten
from pytest_bfcl.judging.expected_calls import (
    UNFIT,
    WRONG_NAME,
    ExpectedCall,
    expected_calls,
    own_answers,
    pairings,
)
from pytest_bfcl.judging.words import ATTEMPTED, not_words

# Protocol: the official error types.
_WRONG_COUNT = {
    "simple": "simple_function_checker:wrong_count",
    "multiple": "multiple_function_checker:wrong_count",
    "parallel": "parallel_function_checker_no_order:wrong_count",
}
_NO_MATCH = "parallel_function_checker_no_order:cannot_find_match"
_CALLED = "irrelevance_error:decoder_success"
_NOT_CALLED = "relevance_error:decoder_failed"
# Ours.
WRONG_ORDER = "wrong_order"


def only_step(transcript: Transcript) -> Step:
    return next(transcript.steps, Step(Reply()))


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


def strict_flaw(entry: Entry, step: Step) -> Mismatch | None:
    """What the strict judge asks of any single reply, whichever answer it gives."""
    if entry.rules != "strict" or entry.interactive:
        return None
    if not step.calls:
        return not_words(step, entry)
    if Holds.BROKEN_CALL in holdings(step, entry):
        return Mismatch(ATTEMPTED, "beside its calls, the reply has one that cannot be read")
    offered = {doc["name"] for doc in entry.functions}
    for call in step.calls if entry.language == "python" else ():
        name = shorten(call.name)
        if call.name not in offered or call.misnamed:
            return Mismatch(WRONG_NAME, f"called {name}, which is not offered", name)
        # Where a call is expected by name, its arguments have been checked with it.
        if not (isinstance(entry.expected, ExpectedCalls) or _names_all_calls(entry)) and (
            unfit := next(violations(call.arguments, entry.parameters(call.name)), None)
        ):
            return Mismatch(UNFIT, str(unfit), name)
    return None


def _names_all_calls(entry: Entry) -> bool:
    answers = own_answers(entry)
    return bool(answers) and not any(each.any_call for each in answers)


def check_calls(entry: Entry, expected: object, transcript: Transcript) -> Mismatch | None:
    """Of a choice between whole answers, a failure speaks of the most alike."""
    answers, step = own_answers(entry), only_step(transcript)
    if len(answers) < 2:
        return _check_answer(entry, step, ordered=any(each.ordered for each in answers))
    made = [call.name for call in step.calls]
    failures = []
    for index, answer in enumerate(answers):
        if not (wrong := _check_choice(entry, transcript, answer, index)):
            return None
        if answer.calls:
            nearness = sum(each.name in made for each in answer.calls) * 2 - len(answer.calls)
            failures.append((nearness, wrong))
    _, wrong = max(failures, key=lambda each: each[0])
    return replace(wrong, message=f"none of the answers fits; nearest: {wrong.message}")


def _check_choice(
    entry: Entry, transcript: Transcript, answer: Answer, index: int
) -> Mismatch | None:
    if not answer.calls:
        return check_relevance(entry, ExpectedRelevance(answer.any_call), transcript)
    try:
        return _check_answer(entry, only_step(transcript), index, answer.ordered)
    except LimitExceeded as cause:
        return Mismatch(cause.kind, str(cause))


def _check_answer(
    entry: Entry, step: Step, answer: int = 0, ordered: bool = False
) -> Mismatch | None:
    wanted, calls = expected_calls(entry, answer=answer), step.calls
    style: Style = style_of(len(wanted), len(entry.functions))
    if isinstance(entry.expected, ExpectedCalls):
        style = entry.expected.style
    alone = style != "parallel" and len(calls) == 1
    if alone and not (wrong := wanted[0].first_flaw(calls[0])):
        return None
    paired = pairings(wanted, calls, greedy=entry.rules == "bfcl")
    if problem := step.unreadable:
        wrong = Mismatch(problem.kind, f"no call could be read: {problem.message}", wanted[0].name)
    elif len(calls) != len(wanted):
        message = f"made {count(len(calls), 'call')}, expected {len(wanted)}"
        wrong = Mismatch(_WRONG_COUNT[style], message, wanted[0].name)
    elif not alone:
        flawed = (
            (each, calls[p.made or 0]) for each, p in zip(wanted, paired, strict=True) if p.flaw
        )
        wrong = _no_match(*first) if (first := next(flawed, None)) else None
        wrong = wrong or (_check_order(wanted, calls) if ordered else None)
    return wrong and replace(wrong, alignment=Alignment(paired, answer=answer))


def _no_match(wanted: ExpectedCall, nearest: Call) -> Mismatch:
    reason = wanted.first_flaw(nearest)
    assert reason is not None
    message = f"no call matches {shorten(str(wanted))}; nearest: {reason.message}"
    return replace(reason, kind=_NO_MATCH, message=message)


def _check_order(wanted: Sequence[ExpectedCall], calls: Sequence[Call]) -> Mismatch | None:
    for number, (each, call) in enumerate(zip(wanted, calls, strict=True), 1):
        if each.first_flaw(call):
            there = Difference(f"call {number}", shorten(str(each)), shorten(str(call)))
            message = f"the calls are right, but call {number} must be {there.expected}"
            return Mismatch(WRONG_ORDER, message, each.name, None, (there,))
    return None
