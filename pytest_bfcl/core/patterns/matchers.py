"""The matchers. Each says what it accepts, gives an example and describes itself."""

import re
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Any

from pytest_bfcl.core.pairing import pair_up
from pytest_bfcl.core.patterns.examples import plain_value
from pytest_bfcl.core.patterns.matching import (
    WRONG_TYPE,
    Matcher,
    Place,
    choices_of,
    describe,
    example,
    is_given,
    is_number,
    is_same,
    may_be_left_out,
    mismatch,
    missing_key,
    unlike,
)
from pytest_bfcl.core.patterns.regexes import full_matcher, searcher
from pytest_bfcl.core.records import Problem
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.wording import ABSENT

ANY_VALUE = "(any value)"
# As JSON, a matcher is a mapping with its name under this key.
MATCHER = "(matcher)"


@dataclass(frozen=True)
class OneOf(Matcher):
    name = "one_of"
    passes = "Any of the values in this list."

    def mismatch(self, value: Any, place: Place) -> Problem | None:
        problems = [mismatch(each, value, place) for each in self.value]
        if None in problems:
            return None
        return problems[0] if len(problems) == 1 else unlike(self, value, place)

    def example(self, schema: Schema) -> Any:
        return example(next(filter(is_given, self.value)), schema)

    def describe(self) -> str:
        return " | ".join(map(describe, self.value)) or ABSENT

    @property
    def choices(self) -> list[Any]:
        return list(self.value)

    @property
    def is_given(self) -> bool:
        return any(map(is_given, self.value))


@dataclass(frozen=True)
class AnyValue(Matcher):
    name = "any"
    passes = "With `true`, any value of the right type."
    beside = ("example",)

    value: Any = True
    # `...` where the case gives none, since null may be one.
    sample: Any = ...

    def mismatch(self, value: Any, place: Place) -> Problem | None:
        if place.schema.allows_type_of(value):
            return missing_key(value, place)
        wanted = " or ".join(sorted(place.schema.types))
        return place.problem(WRONG_TYPE, f"expected {wanted}, got {type(value).__name__}")

    def example(self, schema: Schema) -> Any:
        return plain_value(schema) if self.sample is ... else self.sample

    def describe(self) -> str:
        return ANY_VALUE


@dataclass(frozen=True)
class Exact(Matcher):
    name = "exact"
    passes = "This value, by the exact comparison, whatever `compare` says."

    def mismatch(self, value: Any, place: Place) -> Problem | None:
        return mismatch(self.value, value, replace(place, exact=True))

    def describe(self) -> str:
        return f"exactly {describe(self.value)}"

    @property
    def is_given(self) -> bool:
        return is_given(self.value)


@dataclass(frozen=True)
class _WithSample(Matcher):
    """Its example cannot be derived from its operand, and is found when the case is read."""

    beside = ("example",)

    sample: Any

    def example(self, schema: Schema) -> Any:
        return self.sample


@dataclass(frozen=True)
class Regex(_WithSample):
    name = "regex"
    passes = "A text that the regular expression matches as a whole."

    def accepts(self, value: Any, place: Place) -> bool:
        return type(value) is str and full_matcher(self.value)(value)

    def describe(self) -> str:
        return f"a match of /{self.value}/"


@dataclass(frozen=True)
class Contains(_WithSample):
    name = "contains"
    passes = "A text with each of these parts, or a list with these items."

    def accepts(self, value: Any, place: Place) -> bool:
        if not place.schema.allows_type_of(value):
            return False
        if place.is_words:
            return all(_mentions(value, part) for part in self.value)
        if type(value) is str:
            return all(type(part) is str and part in value for part in self.value)
        return type(value) is list and all(
            any(not mismatch(part, item, place.item(0)) for item in value) for part in self.value
        )

    def describe(self) -> str:
        return f"something that contains {' and '.join(map(describe, self.value))}"


def _mentions(words: str, part: str) -> bool:
    """In any case, and not as a piece of a longer number: 124.90 is not 24.90."""
    before = r"(?<!\d)(?<!\d[.,])" if part[0].isdigit() else ""
    after = r"(?!\d)(?![.,]\d*[1-9])" if part[-1].isdigit() else ""
    return bool(re.search(before + re.escape(" ".join(part.split())) + after, words, re.IGNORECASE))


@dataclass(frozen=True)
class Not(_WithSample):
    name = "not"
    passes = "Any value of the right type that this value or matcher does not accept."

    def accepts(self, value: Any, place: Place) -> bool:
        def holds(each: Any) -> bool:
            # Words that are forbidden are so wherever they stand.
            if place.is_words and isinstance(each, Regex):
                return searcher(each.value)(value)
            return not mismatch(each, value, place)

        return place.schema.allows_type_of(value) and not any(map(holds, choices_of(self.value)))

    def describe(self) -> str:
        return f"anything but {describe(self.value)}"


class Latest(str):
    """Stands in an expected call for what `from_result` finds, until the call is run."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True)
class FromResult(Matcher):
    """Its operand is a function's name, and then the keys that lead into that one's result."""

    name = "from_result"
    passes = "With `place.id`, the `id` in the latest result of `place`. Only in a conversation."

    @property
    def source(self) -> str:
        return ".".join(self.value)

    def mismatch(self, value: Any, place: Place) -> Problem | None:
        if place.latest is None:
            return None
        if self.source not in place.latest:
            return place.wrong_value(value, f"{self.source}, which no result has given yet")
        wanted = self.as_argument(place.latest[self.source], place.schema)
        if is_same(value, wanted):
            return None
        return place.wrong_value(value, f"{wanted!r}, the latest {self.source}")

    @staticmethod
    def as_argument(value: Any, schema: Schema) -> Any:
        """A result may have a number where the parameter is text."""
        return str(value) if type(value) is int and schema.types == {"string"} else value

    def example(self, schema: Schema) -> Any:
        return Latest(self.source)

    def describe(self) -> str:
        return f"<{self.source}>"


@dataclass(frozen=True)
class CloseTo(_WithSample):
    name = "close_to"
    passes = "A number that is at most `within` away."
    beside = ("within",)

    within: float

    def accepts(self, value: Any, place: Place) -> bool:
        if not is_number(value, place.schema):
            return False
        # In decimals, so that 0.4 is within 0.1 of 0.3.
        gap = abs(Decimal(repr(value)) - Decimal(repr(self.value)))
        return gap.is_finite() and gap <= Decimal(repr(self.within))

    def describe(self) -> str:
        return f"{self.value!r} ± {self.within!r}"


@dataclass(frozen=True)
class AnyOrder(Matcher):
    name = "any_order"
    passes = "A list of these items, in any order."

    def accepts(self, value: Any, place: Place) -> bool:
        if type(value) is not list or len(value) > len(self.value):
            return False
        # The places beyond the model's items stand for those that it left out.
        fits = [
            [not mismatch(pattern, item, place.item(0)) for item in value]
            + [may_be_left_out(pattern)] * (len(self.value) - len(value))
            for pattern in self.value
        ]
        return None not in pair_up(len(fits), len(fits), lambda wanted, made: fits[wanted][made])

    def describe(self) -> str:
        return f"{describe(self.value)} in any order"


MATCHERS: dict[str, type[Matcher]] = {
    each.name: each
    for each in (OneOf, AnyValue, Exact, Regex, Contains, CloseTo, AnyOrder, Not, FromResult)
}


def pattern_to_json(pattern: Any) -> Any:
    """The form in which patterns are stored and digested. Old digests depend on its key order."""
    if isinstance(pattern, list | tuple):
        return list(map(pattern_to_json, pattern))
    if isinstance(pattern, dict):
        return {key: pattern_to_json(each) for key, each in pattern.items()}
    if not isinstance(pattern, Matcher):
        return pattern
    stored = {MATCHER: pattern.name, "value": pattern_to_json(pattern.value)}
    if isinstance(pattern, CloseTo):
        stored["within"] = pattern.within
    if (sample := getattr(pattern, "sample", ...)) is not ...:
        stored["example"] = sample
    return stored | {"optional": True} if pattern.optional else stored


def pattern_from_json(stored: Any) -> Any:
    if isinstance(stored, list):
        return list(map(pattern_from_json, stored))
    if not isinstance(stored, dict):
        return stored
    read = {key: pattern_from_json(each) for key, each in stored.items()}
    if MATCHER not in read:
        return read
    kind = MATCHERS[read[MATCHER]]
    read |= {"sample": read["example"]} if "example" in read else {}
    return kind(**{each.name: read[each.name] for each in fields(kind) if each.name in read})
