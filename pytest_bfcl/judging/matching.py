"""Matches a value against a pattern, with the defaults and required keys of its schema."""

import json
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from pytest_bfcl.core.patterns import describe, matcher_name, may_be_left_out
from pytest_bfcl.core.records import Json, Problem
from pytest_bfcl.core.regexes import full_matcher
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.wording import shorten, show
from pytest_bfcl.judging.arguments import loose_text
from pytest_bfcl.judging.pairing import pair_up

_WRONG_TYPE = "type_error:simple"
_LONGEST_HINT = 200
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

    def item(self, index: int) -> "Place":
        # Officially text is loose in a list, in a mapping and in a list of mappings, no deeper.
        return Place(self.schema.items, self.exact or bool(self.path), f"{self.path}[{index}]")

    def key(self, key: str) -> "Place":
        deep = bool(self.path.strip("[]0123456789"))
        return Place(self.schema.of_key(key), self.exact or deep, f"{self.path}[{key!r}]")

    def problem(self, kind: str, message: str) -> Problem:
        return Problem(kind, f"at {shorten(self.path)}: {message}" if self.path else message)

    def wrong_value(self, value: Any, expected: str) -> Problem:
        message = f"expected {shorten(expected)}, got {show(value)}"
        if not self.schema.allows_type_of(value):
            types = " or ".join(sorted(self.schema.types))
            return self.problem(_WRONG_TYPE, f"{message}, which is no {types}")
        return self.problem(_WRONG_VALUE.get(type(value), "value_error:others"), message)


def mismatch(pattern: Any, value: Any, place: Place) -> Problem | None:
    kind = matcher_name(pattern)
    if kind == "exact":
        return mismatch(pattern["value"], value, replace(place, exact=True))
    if kind == "one_of":
        problems = [mismatch(each, value, place) for each in pattern["value"]]
        if None in problems:
            return None
        if len(problems) == 1:
            return problems[0]
    elif kind == "any":
        if place.schema.allows_type_of(value):
            return missing_key(value, place)
        wanted = " or ".join(sorted(place.schema.types))
        return place.problem(_WRONG_TYPE, f"expected {wanted}, got {type(value).__name__}")
    elif kind:
        if _satisfies(pattern, value, place):
            return None
    elif isinstance(pattern, dict) and type(value) is dict:
        return _in_mapping(pattern, value, place)
    elif isinstance(pattern, list) and type(value) is list:
        if len(pattern) == len(value) and not any(map(may_be_left_out, pattern)):
            pairs = enumerate(zip(pattern, value, strict=True))
            return next(filter(None, (mismatch(*pair, place.item(i)) for i, pair in pairs)), None)
        if _in_sequence(pattern, value, place):
            return None
    elif _same(pattern, value, place):
        return None
    problem = place.wrong_value(value, describe(pattern))
    return replace(problem, message=problem.message + _near_miss(pattern, value))


def _near_miss(pattern: Any, value: Any) -> str:
    """Says how to allow a text that is wrong only in its case, spacing or punctuation."""
    texts = pattern["value"] if matcher_name(pattern) == "one_of" else [pattern]
    if not all(type(each) is str and len(each) < _LONGEST_HINT for each in (value, *texts)):
        return ""
    if _letters(value) not in map(_letters, texts):
        return ""
    choices = json.dumps([*texts, value], ensure_ascii=False)
    return (
        ". They differ only in case, spacing or punctuation. "
        f"If both are right, write {{one_of: {choices}}}"
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def may_be_absent(pattern: Any, place: Place) -> bool:
    """An expected "" says that there is no text, as leaving it out does."""
    blank = "" in (pattern["value"] if matcher_name(pattern) == "one_of" else [pattern])
    return may_be_left_out(pattern) or (blank and not (place.exact and any(place.schema.defaults)))


def is_blank(value: Any, place: Place) -> bool:
    """Officially "" marks what is optional, and so it passes too, as does an empty list."""
    return not place.exact and value in ("", []) and place.schema.allows_type_of(value)


def _is_number(value: Any, schema: Schema) -> bool:
    whole = schema.types - {"null"} == {"integer"}
    return type(value) is int or (type(value) is float and not whole)


def _same(wanted: Any, value: Any, place: Place) -> bool:
    if type(wanted) is str and type(value) is str and not place.exact:
        return bool(loose_text(wanted) == loose_text(value))
    numbers = type(wanted) in (int, float) and _is_number(value, place.schema)
    return (numbers or type(wanted) is type(value)) and bool(wanted == value)


def _satisfies(pattern: Json, value: Any, place: Place) -> bool:
    operand = pattern["value"]
    match matcher_name(pattern):
        case "regex":
            return type(value) is str and full_matcher(operand)(value)
        case "close_to" if _is_number(value, place.schema):
            # In decimals, so that 0.4 is within 0.1 of 0.3.
            gap = abs(Decimal(repr(value)) - Decimal(repr(operand)))
            return gap.is_finite() and gap <= Decimal(repr(pattern["within"]))
        case "contains" if type(value) is str and place.schema.allows_type_of(value):
            return all(type(part) is str and part in value for part in operand)
        case "contains" if type(value) is list and place.schema.allows_type_of(value):
            return all(
                any(not mismatch(part, item, place.item(0)) for item in value) for part in operand
            )
        case "any_order" if type(value) is list and len(value) <= len(operand):
            return _in_any_order(operand, value, place.item(0))
    return False


def _in_any_order(patterns: list[Any], items: list[Any], place: Place) -> bool:
    # The places beyond the model's items stand for those that it left out.
    fits = [
        [not mismatch(pattern, item, place) for item in items]
        + [may_be_left_out(pattern)] * (len(patterns) - len(items))
        for pattern in patterns
    ]
    return None not in pair_up(len(fits), len(fits), lambda wanted, made: fits[wanted][made])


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
