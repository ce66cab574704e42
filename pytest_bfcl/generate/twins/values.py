"""The `values` twin: literal values are replaced in the question and the answer alike."""

import ast
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pytest_bfcl.core import answers
from pytest_bfcl.core.patterns.matching import Matcher
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.schemas.validation import violations
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.generate.twins.edits import Edit, asked_text, reworded
from pytest_bfcl.generate.twins.numbers import number_swaps
from pytest_bfcl.generate.twins.slots import Swap, is_number, slots_of
from pytest_bfcl.generate.twins.texts import text_swaps


def with_other_values(entry: Entry, draw: random.Random) -> Edit | None:
    # An earlier reply or a tool's result may hold something that follows from a value.
    said = [each for turn in entry.turns for each in turn.messages]
    if not all(e["role"] in ("user", "system") and isinstance(e["content"], str) for e in said):
        return None
    if entry.language != "python" or not (slots := slots_of(entry)):
        return None
    text = asked_text(entry)
    swaps = list(text_swaps(entry, text, slots, draw))
    # In a conversation, a number is tied to a balance, a stock or a tank.
    swaps += () if entry.interactive else number_swaps(entry, text, slots, draw)
    for tried in (swaps, *([each] for each in swaps)) if swaps else ():
        values = {old: new for each in tried for old, new in each.values.items()}
        expected = _in_answer(entry.expected, values)
        if _misfits(replace(entry, expected=expected)) <= _misfits(entry):
            turns = tuple(reworded(turn, _Replacer(tried)) for turn in entry.turns)
            return Edit(turns, None, expected, tuple((each.old, each.new) for each in tried))
    return None


class _Replacer:
    """Replaces all at once, so that no new value is taken for an old one."""

    def __init__(self, swaps: list[Swap]) -> None:
        self._swaps = swaps

    def __call__(self, text: str) -> str:
        found = [(e.span(), swap.new) for swap in self._swaps for e in swap.pattern.finditer(text)]
        for (start, end), new in sorted(found, reverse=True):
            text = text[:start] + new + text[end:]
        return text


def _misfits(entry: Entry) -> int:
    def found() -> Iterator[object]:
        for turn in range(len(entry.turns)):
            for call in reference_calls(entry, turn):
                if (schema := entry.parameters(call.name)).has_constraints:
                    yield from violations(call.arguments, schema)

    return sum(1 for _ in found())


def _swapped(value: Any, values: Mapping[Any, Any]) -> Any:
    if isinstance(value, list):
        return [_swapped(each, values) for each in value]
    if isinstance(value, Matcher):
        parts = vars(value).keys() & {"value", "sample"}
        return replace(value, **{key: _swapped(getattr(value, key), values) for key in parts})
    if isinstance(value, dict):
        return {key: _swapped(each, values) for key, each in value.items()}
    if (is_number(value) or isinstance(value, str)) and value in values:
        return type(value)(values[value])
    return value


def _options(allowed: Any, values: Mapping[Any, Any]) -> Any:
    """Two spellings of a city may have become one."""
    new = _swapped(allowed, values)
    return allowed if new == allowed else list({repr(each): each for each in new}.values())


def _in_code(code: str, values: Mapping[Any, Any]) -> str:
    tree = ast.parse(code.strip(), mode="eval")
    found = [e for e in ast.walk(tree) if isinstance(e, ast.Constant) and e.value in values]
    for each in found:
        each.value = values[each.value]
    return ast.unparse(tree) if found else code


def _in_answer(expected: answers.Expected, values: Mapping[Any, Any]) -> answers.Expected:
    def pattern(each: answers.CallPattern) -> answers.CallPattern:
        if (arguments := _swapped(each.arguments, values)) == each.arguments:
            return each
        return answers.CallPattern(
            each.name, arguments, each.code and str(Call(each.name, arguments))
        )

    def listed(choices: tuple[answers.Answer, ...]) -> tuple[answers.Answer, ...]:
        return tuple(replace(each, calls=tuple(map(pattern, each.calls))) for each in choices)

    match expected:
        case answers.ExpectedCalls():
            calls = tuple(
                (name, {key: _options(each, values) for key, each in allowed.items()})
                for name, allowed in expected.calls
            )
            return replace(expected, calls=calls)
        case answers.ExpectedTurns():
            turns = (tuple(_in_code(code, values) for code in each) for each in expected.turns)
            return answers.ExpectedTurns(tuple(turns))
        case answers.ExpectedReply():
            return answers.ExpectedReply(listed(expected.answers))
    assert isinstance(expected, answers.ExpectedConversation)
    return replace(expected, turns=tuple(map(listed, expected.turns)))
