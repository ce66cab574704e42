"""The AST checks: the right calls with allowed arguments, or whether there is any call at all."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.answers import Answer, ExpectedCalls, ExpectedRelevance, Style, style_of
from pytest_bfcl.core.errors import LimitExceeded, ReplyError
from pytest_bfcl.core.records import Call, Entry, Reply, Step, Transcript
from pytest_bfcl.core.verdicts import Alignment, Difference, Mismatch
from pytest_bfcl.core.wording import count, shorten
from pytest_bfcl.judging.expected_calls import (
    ExpectedCall,
    own_answers,
    pairings,
)
from pytest_bfcl.judging.kinds import WRONG_ORDER
from pytest_bfcl.judging.protocol import Judge

# Protocol: the official error types.
_WRONG_COUNT = {
    "simple": "simple_function_checker:wrong_count",
    "multiple": "multiple_function_checker:wrong_count",
    "parallel": "parallel_function_checker_no_order:wrong_count",
}
_NO_MATCH = "parallel_function_checker_no_order:cannot_find_match"
_CALLED = "irrelevance_error:decoder_success"
_UNREADABLE = "executable_decoder:decoder_failed"
_NOT_CALLED = "relevance_error:decoder_failed"


def only_step(transcript: Transcript) -> Step:
    return next(transcript.steps, Step(Reply()))


def no_call_read(step: Step, function: str, wrong_format: str) -> Mismatch | None:
    if problem := step.unreadable:
        kind = _UNREADABLE if problem.kind == ReplyError.kind else wrong_format
        return Mismatch(kind, f"no call could be read: {problem.message}", function)
    return None if step.calls else Mismatch(wrong_format, "made no call", function)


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


def check_calls(judge: Judge, entry: Entry, transcript: Transcript) -> Mismatch | None:
    """Of a choice between whole answers, a failure speaks of the most alike."""
    answers, step = own_answers(entry), only_step(transcript)
    if len(answers) < 2:
        return _check_answer(judge, entry, step, ordered=any(each.ordered for each in answers))
    made = [call.name for call in step.calls]
    failures = []
    for index, answer in enumerate(answers):
        if not (wrong := _check_choice(judge, entry, transcript, answer, index)):
            return None
        if answer.calls:
            nearness = sum(each.name in made for each in answer.calls) * 2 - len(answer.calls)
            failures.append((nearness, wrong))
    _, wrong = max(failures, key=lambda each: each[0])
    return replace(wrong, message=f"none of the answers fits; nearest: {wrong.message}")


def _check_choice(
    judge: Judge, entry: Entry, transcript: Transcript, answer: Answer, index: int
) -> Mismatch | None:
    if not answer.calls:
        return check_relevance(entry, ExpectedRelevance(answer.any_call), transcript)
    try:
        return _check_answer(judge, entry, only_step(transcript), index, answer.ordered)
    except LimitExceeded as cause:
        return Mismatch(cause.kind, str(cause))


def _check_answer(
    judge: Judge, entry: Entry, step: Step, answer: int = 0, ordered: bool = False
) -> Mismatch | None:
    wanted, calls = judge.expected_calls(entry, 0, answer), step.calls
    style: Style = style_of(len(wanted), len(entry.functions))
    if isinstance(entry.expected, ExpectedCalls):
        style = entry.expected.style
    alone = style != "parallel" and len(calls) == 1
    if alone and not (wrong := wanted[0].first_flaw(calls[0])):
        return None
    paired = pairings(wanted, calls, greedy=entry.rules.quirks)
    if problem := step.unreadable:
        wrong = Mismatch(problem.kind, f"no call could be read: {problem.message}", wanted[0].name)
    elif len(calls) != len(wanted):
        message = f"made {count(len(calls), 'call')}, expected {len(wanted)}"
        wrong = Mismatch(_WRONG_COUNT[style], message, wanted[0].name)
    elif not alone:
        flawed = (
            (each, calls[p.made or 0]) for each, p in zip(wanted, paired, strict=True) if p.message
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
