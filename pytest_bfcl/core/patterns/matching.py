"""Matches, describes and exemplifies a pattern: a JSON value with matchers at any depth."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from pytest_bfcl.core.patterns.examples import with_required_keys
from pytest_bfcl.core.records import Json, Problem
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.wording import shorten, show

_IGNORED_IN_TEXT = str.maketrans("'", '"', " ,./-_*^")
WRONG_TYPE = "type_error:simple"
_LONGEST_HINT = 200
_OFFER = ". If both are right, write "
_WRONG_KEY = "value_error:dict_key"
_WRONG_VALUE: dict[type, str] = {
    str: "value_error:string",
    list: "value_error:list/tuple",
    dict: "value_error:dict_value",
}


@dataclass(frozen=True, slots=True)
class Place:
    """Where a value stands inside an argument."""

    schema: Schema
    exact: bool
    path: str = ""
    # The values of `from_result` when the call was run, if they are known.
    latest: Mapping[str, Any] | None = None
    # The value is what the user was told, and no argument.
    is_words: bool = False

    def item(self, index: int) -> "Place":
        # Officially text is loose in a list, in a mapping and in a list of mappings, no deeper.
        exact = self.exact or bool(self.path)
        return Place(self.schema.items, exact, f"{self.path}[{index}]", self.latest)

    def key(self, key: str) -> "Place":
        deep = bool(self.path.strip("[]0123456789"))
        path = f"{self.path}[{key!r}]"
        return Place(self.schema.of_key(key), self.exact or deep, path, self.latest)

    def problem(self, kind: str, message: str) -> Problem:
        return Problem(kind, f"at {shorten(self.path)}: {message}" if self.path else message)

    def wrong_value(self, value: Any, expected: str) -> Problem:
        message = f"expected {shorten(expected)}, got {show(value)}"
        if not self.schema.allows_type_of(value):
            types = " or ".join(sorted(self.schema.types))
            return self.problem(WRONG_TYPE, f"{message}, which is no {types}")
        return self.problem(_WRONG_VALUE.get(type(value), "value_error:others"), message)


@dataclass(frozen=True)
class Matcher:
    """Stands in a pattern for the values that it accepts. `value` is its operand."""

    # Its key in a case file, what it lets pass, and the keys that may stand beside it.
    name: ClassVar[str]
    passes: ClassVar[str]
    beside: ClassVar[tuple[str, ...]] = ()

    value: Any
    optional: bool = field(default=False, kw_only=True)

    def accepts(self, value: Any, place: Place) -> bool:
        raise NotImplementedError

    def mismatch(self, value: Any, place: Place) -> Problem | None:
        return None if self.accepts(value, place) else place.wrong_value(value, self.describe())

    def example(self, schema: Schema) -> Any:
        return example(self.value, schema)

    def describe(self) -> str:
        raise NotImplementedError

    @property
    def choices(self) -> list[Any]:
        """The patterns that it stands for, if it is a choice among them, and else itself."""
        return [self]

    @property
    def is_given(self) -> bool:
        """False if it only allows its value to be left out."""
        return True


def may_be_left_out(pattern: Any) -> bool:
    return isinstance(pattern, Matcher) and pattern.optional


def is_given(pattern: Any) -> bool:
    return not isinstance(pattern, Matcher) or pattern.is_given


def choices_of(pattern: Any) -> list[Any]:
    return pattern.choices if isinstance(pattern, Matcher) else [pattern]


def matchers_in(pattern: Any) -> list[Matcher]:
    def walk(each: Any) -> Iterator[Matcher]:
        if isinstance(each, Matcher):
            yield each
            yield from walk(each.value)
        elif isinstance(each, list | dict):
            for inner in each.values() if isinstance(each, dict) else each:
                yield from walk(inner)

    return list(walk(pattern))


def example(pattern: Any, schema: Schema) -> Any:
    """A value that matches."""
    if isinstance(pattern, Matcher):
        return pattern.example(schema)
    if isinstance(pattern, list):
        return [example(item, schema.items) for item in pattern if is_given(item)]
    if isinstance(pattern, dict):
        given = {k: example(v, schema.of_key(k)) for k, v in pattern.items() if is_given(v)}
        return with_required_keys(given, schema)
    return pattern


def describe(pattern: Any) -> str:
    if isinstance(pattern, Matcher):
        return pattern.describe()
    if isinstance(pattern, list):
        return f"[{', '.join(map(describe, pattern))}]"
    if isinstance(pattern, dict):
        return "{" + ", ".join(f"{key!r}: {describe(each)}" for key, each in pattern.items()) + "}"
    return repr(pattern)


def mismatch(pattern: Any, value: Any, place: Place) -> Problem | None:
    if isinstance(pattern, Matcher):
        return pattern.mismatch(value, place)
    if isinstance(pattern, dict) and type(value) is dict:
        return _in_mapping(pattern, value, place)
    if isinstance(pattern, list) and type(value) is list:
        if len(pattern) == len(value) and not any(map(may_be_left_out, pattern)):
            pairs = enumerate(zip(pattern, value, strict=True))
            return next(filter(None, (mismatch(*pair, place.item(i)) for i, pair in pairs)), None)
        if _in_sequence(pattern, value, place):
            return None
    elif _same(pattern, value, place):
        return None
    return unlike(pattern, value, place)


def unlike(pattern: Any, value: Any, place: Place) -> Problem:
    problem = place.wrong_value(value, describe(pattern))
    return replace(problem, message=problem.message + _near_miss(choices_of(pattern), value))


def loose_text(value: Any) -> Any:
    """Officially, text is compared without case, spaces and some punctuation."""
    return value.translate(_IGNORED_IN_TEXT).lower() if type(value) is str else value


def _near_miss(texts: list[Any], value: Any) -> str:
    """Says how to allow a text that is wrong only in its case, spacing or punctuation."""
    if not all(type(each) is str and len(each) < _LONGEST_HINT for each in (value, *texts)):
        return ""
    if _letters(value) not in map(_letters, texts):
        return ""
    choices = json.dumps([*texts, value], ensure_ascii=False)
    return f". They differ only in case, spacing or punctuation{_OFFER}{{one_of: {choices}}}"


def without_offer(message: str) -> str:
    """Leaves out how to allow a near miss. The same words in a model's value end in a quote."""
    return re.sub(re.escape(_OFFER) + r'\{one_of: \[".*"\]\}$', "", message)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def may_be_absent(pattern: Any, place: Place) -> bool:
    """An expected "" says that there is no text, as leaving it out does."""
    blank = "" in choices_of(pattern)
    return may_be_left_out(pattern) or (blank and not (place.exact and any(place.schema.defaults)))


def is_blank(value: Any, place: Place) -> bool:
    """Officially "" marks what is optional, and so it passes too, as does an empty list."""
    return not place.exact and value in ("", []) and place.schema.allows_type_of(value)


def is_number(value: Any, schema: Schema) -> bool:
    whole = schema.types - {"null"} == {"integer"}
    return type(value) is int or (type(value) is float and not whole)


def _same(wanted: Any, value: Any, place: Place) -> bool:
    if type(wanted) is str and type(value) is str and not place.exact:
        return bool(loose_text(wanted) == loose_text(value))
    numbers = type(wanted) in (int, float) and is_number(value, place.schema)
    return (numbers or type(wanted) is type(value)) and bool(wanted == value)


def _in_sequence(patterns: list[Any], items: list[Any], place: Place) -> bool:
    """Tracks how many items the patterns so far may have used, as some are optional."""
    used = {0}
    for pattern in patterns:
        open_ends = (n for n in used if n < len(items))
        matched = {n + 1 for n in open_ends if not mismatch(pattern, items[n], place.item(n))}
        used = matched | used if may_be_left_out(pattern) else matched
    return len(items) in used


def _in_mapping(pattern: Json, value: dict[Any, Any], place: Place) -> Problem | None:
    needed = (key for key, each in pattern.items() if not may_be_absent(each, place.key(key)))
    for key in (*place.schema.required, *needed):
        if key not in value:
            return place.problem(_WRONG_KEY, f"key {key!r} is missing")
    for key, item in value.items():
        inner = place.key(key)
        if item == "" and is_blank(item, inner) and may_be_left_out(pattern.get(key)):
            continue
        if key in pattern:
            if problem := mismatch(pattern[key], item, inner):
                return problem
        elif key not in place.schema.properties or not is_usual(item, inner):
            return place.problem(_WRONG_KEY, f"unexpected key {show(key)}")
    return None


def is_usual(value: Any, place: Place) -> bool:
    return any(not mismatch(usual, value, place) for usual in place.schema.usual)


def missing_key(value: Any, place: Place) -> Problem | None:
    """Finds a key that the schema requires and the value lacks, at any depth."""
    if type(value) is list:
        inner = (missing_key(item, place.item(index)) for index, item in enumerate(value))
    elif type(value) is dict:
        for key in place.schema.required:
            if key not in value:
                return place.problem(_WRONG_KEY, f"key {key!r} is missing")
        inner = (missing_key(item, place.key(key)) for key, item in value.items())
    else:
        return None
    return next(filter(None, inner), None)


def is_same(given: Any, wanted: Any) -> bool:
    """Equality, but for Python's `True == 1`."""
    if isinstance(given, dict) and isinstance(wanted, dict):
        return given.keys() == wanted.keys() and all(is_same(given[k], wanted[k]) for k in given)
    if isinstance(given, list) and isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(is_same, given, wanted))
    mixed_up = {type(given), type(wanted)} in ({bool, int}, {bool, float})
    return not mixed_up and bool(given == wanted)
