"""What an entry expects, as short text for verdicts and reports."""

from collections.abc import Iterable
from typing import Any

from pytest_bfcl.core.answers import (
    OPTIONAL,
    Answer,
    CallPattern,
    ExpectedCalls,
    ExpectedConversation,
    ExpectedRelevance,
    ExpectedReply,
    ExpectedText,
)
from pytest_bfcl.core.patterns.matching import describe, is_given, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.wording import ABSENT
from pytest_bfcl.entries.reference import expected_code


def _spelled(value: Any) -> str:
    """Inside a dict, BFCL lists the allowed values of each key."""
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


def pattern_choices(pattern: Any) -> str:
    text = describe(pattern)
    return f"{text} | {ABSENT}" if may_be_left_out(pattern) and is_given(pattern) else text


def call_text(name: str, arguments: dict[str, str]) -> str:
    return f"{name}({', '.join(f'{key}={text}' for key, text in arguments.items())})"


def expected_arguments(entry: Entry) -> list[tuple[str, dict[str, str]]]:
    """Each call with what its arguments allow, where one reply has one answer, in any order."""
    match entry.expected:
        case ExpectedCalls(calls=calls):
            return [(name, {k: choices(v) for k, v in allowed.items()}) for name, allowed in calls]
        case ExpectedReply(answers=[Answer(calls=patterns, ordered=False)]):
            return [(each.name, _allowed(each)) for each in patterns]
    return []


def _allowed(pattern: CallPattern) -> dict[str, str]:
    return {key: pattern_choices(each) for key, each in pattern.arguments.items()}


def pattern_text(pattern: CallPattern) -> str:
    if not pattern.code:
        return call_text(pattern.name, _allowed(pattern))
    free = ((key, each) for key, each in pattern.arguments.items() if matchers_in(each))
    return pattern.code + "".join(f", where {key} may be {describe(each)}" for key, each in free)


def _lines(answers: Iterable[Answer]) -> list[str]:
    lines = []
    for number, answer in enumerate(answers):
        for index, call in enumerate([*map(pattern_text, answer.calls)] or [answer.in_words]):
            if index > 0:
                lines.append(f"then {call}" if answer.ordered else call)
            else:
                lines.append(f"or {call}" if number > 0 else call)
    return lines


def expectations(entry: Entry) -> list[list[str]]:
    """Returns the lines that describe what each turn expects."""
    match entry.expected:
        case ExpectedCalls():
            return [[call_text(*each) for each in expected_arguments(entry)]]
        case ExpectedReply(answers=answers):
            return [_lines(answers)]
        case ExpectedRelevance(should_call=should_call):
            return [_lines([Answer(any_call=should_call)])]
        case ExpectedConversation(turns=turns):
            return [[] if each == (Answer(),) else _lines(each) for each in turns]
        case ExpectedText(answers=texts):
            return [[f"a final message that holds {choices(texts)}"]]
    return list(map(list, expected_code(entry)))
