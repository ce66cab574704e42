"""The places in an answer that hold a plain value, whichever form the answer has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pytest_bfcl.core import answers
from pytest_bfcl.core.patterns.allowed import from_allowed
from pytest_bfcl.core.patterns.matchers import AnyOrder, Exact, OneOf
from pytest_bfcl.core.patterns.matching import Matcher, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.generate.twins.edits import word_table, words_of_name

DIGITS = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")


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
    # A right reply cannot leave it out.
    needed: bool = True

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


def is_unsaid(slot: Slot, text: str) -> bool:
    """Whether a right reply must work the value out, perhaps from one that would change."""

    def is_said(value: object) -> bool:
        if isinstance(value, str):
            # A code of a letter or two could stand inside any word.
            edge = r"\b" if len(value) < 4 else ""
            return bool(re.search(edge + re.escape(value) + edge, text, re.IGNORECASE))
        if not isinstance(value, int | float) or isinstance(value, bool):
            return True
        if not 0 < (size := abs(value)) < 1e15:
            return size == 0
        words = word_table("number_words").get(f"n{size:g}", ())
        in_words = any(re.search(rf"\b{each}\b", text, re.IGNORECASE) for each in words)
        said = {float(each.replace(",", "")) for each in DIGITS.findall(text) if len(each) < 30}
        return in_words or size in said or round(size * 100, 6) in said

    return slot.needed and bool(slot.options) and not any(map(is_said, slot.options))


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
    needed = at.needed and not may_be_left_out(pattern)
    at = at._replace(free=at.free and needed and not at.schema.enum, needed=needed)
    nested = (list, dict, Matcher)
    if isinstance(pattern, OneOf) and not any(isinstance(e, nested) for e in pattern.value):
        yield at._replace(options=pattern.value)
    elif isinstance(pattern, OneOf):
        options = pattern.value
        alone = len(options) == 1 and not matchers_in(options)
        for each in options:
            yield from _walk(at._replace(free=at.free and alone), each)
    elif isinstance(pattern, Matcher):
        free = at.free and isinstance(pattern, Exact | AnyOrder)
        yield from _walk(at._replace(free=free), pattern.value)
    elif isinstance(pattern, dict):
        for key, each in pattern.items():
            yield from _walk(at._replace(path=(*at.path, key), schema=at.schema.of_key(key)), each)
    elif isinstance(pattern, list | tuple):
        inside = at._replace(schema=at.schema.items, among=len(pattern))
        inside = inside._replace(free=at.free and isinstance(pattern, list))
        for each in pattern:
            yield from _walk(inside, each)
    else:
        needed = at.needed and [pattern] != at.schema.defaults
        yield at._replace(options=[pattern], free=at.free and needed, needed=needed)
