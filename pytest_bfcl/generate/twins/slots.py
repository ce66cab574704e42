"""The places in an answer that hold a plain value, whichever form the answer has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pytest_bfcl.core import answers
from pytest_bfcl.core.patterns import from_allowed, matcher_name, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.generate.twins.edits import words_of_name


class Slot(NamedTuple):
    function: str
    # The argument's name, and the keys within it.
    path: tuple[str, ...]
    # The values that pass there.
    options: list[Any]
    schema: Schema
    # A right reply must give one of them, and nothing else limits what they could be.
    free: bool
    # The length of the list that it stands in.
    among: int = 0

    @property
    def words(self) -> set[str]:
        return {word for key in self.path for word in words_of_name(key)}

    @property
    def description(self) -> str:
        return str(self.schema.written.get("description", ""))


class Swap(NamedTuple):
    """`pattern` finds `old` in the question. `values` maps each spelling in the answer."""

    old: str
    new: str
    pattern: re.Pattern[str]
    values: Mapping[Any, Any]


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def slots_of(entry: Entry) -> list[Slot]:
    """Empty where the original's answer could pass whatever the values."""
    calls: list[tuple[str, Mapping[str, Any]]] = []
    match entry.expected:
        case answers.ExpectedCalls():
            for name, allowed in entry.expected.calls:
                schema = entry.parameters(name)
                given = {k: v for k, v in allowed.items() if isinstance(v, list)}
                patterns = {k: from_allowed(v, False, schema.of_key(k)) for k, v in given.items()}
                calls.append((name, patterns))
        case answers.ExpectedReply(answers=[answer]):
            calls += ((each.name, each.arguments) for each in answer.calls)
        case answers.ExpectedConversation(turns=turns) if all(len(each) == 1 for each in turns):
            calls += ((each.name, each.arguments) for (answer,) in turns for each in answer.calls)
        case answers.ExpectedTurns(turns=code):
            made = (each for turn in range(len(code)) for each in reference_calls(entry, turn))
            calls += ((each.name, each.arguments) for each in made)
    return [
        slot
        for name, arguments in calls
        for slot in _walk(Slot(name, (), [], entry.parameters(name), True), dict(arguments))
    ]


def _walk(at: Slot, pattern: Any) -> Iterator[Slot]:
    kind = matcher_name(pattern)
    at = at._replace(free=at.free and not may_be_left_out(pattern) and not at.schema.enum)
    if kind == "one_of" and not any(isinstance(each, list | dict) for each in pattern["value"]):
        yield at._replace(options=pattern["value"])
    elif kind == "one_of":
        options = pattern["value"]
        alone = len(options) == 1 and not matchers_in(options)
        for each in options:
            yield from _walk(at._replace(free=at.free and alone), each)
    elif kind:
        yield from _walk(
            at._replace(free=at.free and kind in ("exact", "any_order")), pattern["value"]
        )
    elif isinstance(pattern, dict):
        for key, each in pattern.items():
            yield from _walk(at._replace(path=(*at.path, key), schema=at.schema.of_key(key)), each)
    elif isinstance(pattern, list | tuple):
        inside = at._replace(schema=at.schema.items, among=len(pattern))
        inside = inside._replace(free=at.free and isinstance(pattern, list))
        for each in pattern:
            yield from _walk(inside, each)
    else:
        yield at._replace(options=[pattern], free=at.free and [pattern] != at.schema.defaults)
