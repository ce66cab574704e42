"""Formats values and expectations as short text, for verdicts and reports."""

from collections.abc import Iterable
from typing import Any

from pytest_bfcl.core.patterns import describe, matcher_name
from pytest_bfcl.core.records import (
    ANY_VALUE,
    OPTIONAL,
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedText,
    ExpectedTurns,
    Json,
)

ABSENT = "(absent)"


def shorten(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else f"{text[: limit - 40]} ... {text[-35:]}"


def show(value: object) -> str:
    return shorten(repr(value))


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def _spelled(value: Any) -> str:
    """Inside a dict, BFCL lists the allowed values of each key."""
    if value == ANY_VALUE:
        return ANY_VALUE
    if matcher_name(value):
        return describe(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, dict) and all(isinstance(each, list) for each in value.values()):
        return "{" + ", ".join(f"{key!r}: {choices(each)}" for key, each in value.items()) + "}"
    return repr(value)


def choices(allowed: Iterable[Any]) -> str:
    if isinstance(allowed, str):
        # One published answer has text where a list belongs, and is checked letter by letter.
        return f"a letter of {allowed!r}"
    return " | ".join(ABSENT if value == OPTIONAL else _spelled(value) for value in allowed)


def expected_call(name: str, allowed: dict[str, list[Any]]) -> str:
    return f"{name}({', '.join(f'{key}={choices(values)}' for key, values in allowed.items())})"


def _lines(answers: Iterable[tuple[list[str], bool]]) -> list[str]:
    """Each answer is its calls, and whether their order counts."""
    lines = []
    for number, (calls, ordered) in enumerate(answers):
        for index, call in enumerate(calls or ["no call"]):
            lines.append("or " * (number > 0 == index) + "then " * (ordered and index > 0) + call)
    return lines


def _reply_answer(answer: ExpectedCalls | ExpectedRelevance) -> tuple[list[str], bool]:
    if isinstance(answer, ExpectedRelevance):
        return ["any call"] * answer.should_call, False
    return [expected_call(*call) for call in answer.calls], answer.ordered


def _turn_answer(answer: Json) -> tuple[list[str], bool]:
    calls = [
        source + "".join(f", where {key} may be {describe(each)}" for key, each in patterns.items())
        for source, patterns in zip(answer["calls"], answer["patterns"], strict=True)
    ]
    return calls, answer["ordered"]


def expectations(entry: Entry) -> list[list[str]]:
    """Returns the lines that describe what each turn expects."""
    match entry.expected:
        case ExpectedCalls() as expected:
            return [_lines(map(_reply_answer, (expected, *expected.otherwise)))]
        case ExpectedRelevance() as relevance:
            return [_lines([_reply_answer(relevance)])]
        case ExpectedResults(calls=sources):
            return [list(sources)]
        case ExpectedRequest(call=source):
            return [[source]]
        case ExpectedTurns(turns=turns, answers=rules):
            pairs = zip(turns, rules or [()] * len(turns), strict=True)
            return [_lines(map(_turn_answer, each)) or list(turn) for turn, each in pairs]
        case ExpectedText(answers=answers):
            return [[f"a final message that holds {choices(answers)}"]]
