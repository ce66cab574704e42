"""Patterns: expected values that may hold matchers at any depth.

A pattern is a JSON value. A matcher in it is a mapping with its kind under `MATCHER`, its operand
under `value`, and perhaps `optional`.
"""

import math
import re
from contextlib import suppress
from typing import Any

from pytest_bfcl.core import regexes
from pytest_bfcl.core.answers import OPTIONAL
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schema import Schema

ANY_VALUE = "(any value)"
MATCHER = "(matcher)"
_PLAIN_VALUES = {"boolean": True, "null": None}
_DEEPEST_EXAMPLE, _LONGEST_EXAMPLE = 8, 1_000


def matcher(kind: str, value: Any, **options: Any) -> Json:
    return {MATCHER: kind, "value": value, **options}


def matcher_name(pattern: Any) -> str | None:
    return pattern.get(MATCHER) if isinstance(pattern, dict) else None


def may_be_left_out(pattern: Any) -> bool:
    return bool(matcher_name(pattern) and pattern.get("optional"))


def matchers_in(pattern: Any) -> set[str]:
    """The kinds of its matchers, and "example" if one has such a value."""
    if kind := matcher_name(pattern):
        return {kind, *pattern.keys() & {"example"}} | matchers_in(pattern["value"])
    inner = pattern.values() if isinstance(pattern, dict) else pattern
    return set().union(*map(matchers_in, inner)) if isinstance(pattern, list | dict) else set()


def is_list_of_mappings(allowed: object) -> bool:
    """Whether an answer is a list whose items each give the allowed values of their keys."""
    if not (isinstance(allowed, list) and allowed and all(type(each) is dict for each in allowed)):
        return False
    return all(isinstance(values, list) for each in allowed for values in each.values())


def from_allowed(allowed: list[Any], required: bool, schema: Schema) -> Any:
    """The pattern for a list in BFCL's form, where a mapping lists the values of each key."""

    def choice(values: list[Any], required: bool, schema: Schema) -> Any:
        optional = {"optional": True} if OPTIONAL in values else {}
        if ANY_VALUE in values:
            return matcher("any", True, **optional)
        # "" marks what may be left out, and is a value only where nothing else can be meant.
        blank = required or values == [OPTIONAL] or schema.defaults == [OPTIONAL]
        listed = [each for each in values if blank or each != OPTIONAL]
        if len(listed) == 1 and not optional:
            return listed[0]
        return matcher("one_of", listed, **optional)

    def by_key(value: Any, schema: Schema) -> Any:
        if is_list_of_mappings(value):
            return [by_key(item, schema.items) for item in value]
        if not is_list_of_mappings([value]):
            return value
        return {
            key: choice(values, key in schema.required, schema.of_key(key))
            for key, values in value.items()
        }

    return choice([by_key(each, schema) for each in allowed], required, schema)


def example(pattern: Any, schema: Schema) -> Any:
    """A value that matches."""
    match matcher_name(pattern):
        case "one_of":
            return example(next(filter(is_given, pattern["value"])), schema)
        case "exact" | "any_order":
            return example(pattern["value"], schema)
        case "any":
            return pattern["example"] if "example" in pattern else plain_value(schema)
        case None if isinstance(pattern, list):
            return [example(item, schema.items) for item in pattern if is_given(item)]
        case None if isinstance(pattern, dict):
            given = {k: example(v, schema.of_key(k)) for k, v in pattern.items() if is_given(v)}
            return with_required_keys(given, schema)
        case None:
            return pattern
    return pattern["example"]


def is_given(pattern: Any) -> bool:
    """False for a pattern that only allows its value to be left out."""
    if matcher_name(pattern) == "exact":
        return is_given(pattern["value"])
    return matcher_name(pattern) != "one_of" or any(map(is_given, pattern["value"]))


def with_required_keys(value: Any, schema: Schema) -> Any:
    """Adds the default, or null, for each required key that a case did not mention."""
    if isinstance(value, list):
        return [with_required_keys(item, schema.items) for item in value]
    if not isinstance(value, dict):
        return value
    usual = {key: each for key in schema.required for each in schema.of_key(key).usual[:1]}
    given = {key: with_required_keys(item, schema.of_key(key)) for key, item in value.items()}
    return given | {key: each for key, each in usual.items() if key not in given}


def plain_value(schema: Schema, depth: int = 0) -> Any:
    """Some value that the schema allows."""
    if schema.enum:
        return schema.enum[0]
    name = min(schema.types - {"null"} or schema.types or {"string"})
    if name == "object":
        keys = schema.required if depth < _DEEPEST_EXAMPLE else ()
        return {key: plain_value(schema.of_key(key), depth + 1) for key in keys}
    written = schema.branches[0]
    # A bound that is no number is none.
    bounds = {key: each for key, each in written.items() if type(each) in (int, float)}
    if name == "array":
        size = min(int(bounds.get("minItems", 0)), _LONGEST_EXAMPLE) * (depth < _DEEPEST_EXAMPLE)
        return [plain_value(schema.items, depth + 1) for _ in range(size)]
    if name == "string":
        return _plain_text(written.get("pattern"), bounds)
    return _plain_number(name, bounds) if name in ("integer", "number") else _PLAIN_VALUES[name]


def _plain_text(expression: Any, bounds: Json) -> str:
    with suppress(re.error, TypeError):
        return regexes.example_of(expression)
    shortest = min(int(bounds.get("minLength", 0)), _LONGEST_EXAMPLE)
    return "text".ljust(shortest, "x")[: int(bounds.get("maxLength", _LONGEST_EXAMPLE))]


def _plain_number(name: str, bounds: Json) -> float:
    low: Any = bounds.get("exclusiveMinimum", bounds.get("minimum", -math.inf))
    high: Any = bounds.get("exclusiveMaximum", bounds.get("maximum", math.inf))
    step = bounds.get("multipleOf") or 1
    near = step if low < step < high else low + step if high == math.inf else high - step
    value = near if low < near < high else (low + high) / 2
    return round(value) if name == "integer" else float(value)


def describe(pattern: Any) -> str:
    match matcher_name(pattern):
        case "one_of":
            return " | ".join(map(describe, pattern["value"])) or "(absent)"
        case "any":
            return ANY_VALUE
        case "regex":
            return f"a match of /{pattern['value']}/"
        case "close_to":
            return f"{pattern['value']!r} ± {pattern['within']!r}"
        case "any_order":
            return f"{describe(pattern['value'])} in any order"
        case "exact":
            return f"exactly {describe(pattern['value'])}"
        case "contains":
            return f"something that contains {' and '.join(map(describe, pattern['value']))}"
    if isinstance(pattern, list):
        return f"[{', '.join(map(describe, pattern))}]"
    if isinstance(pattern, dict):
        return "{" + ", ".join(f"{key!r}: {describe(each)}" for key, each in pattern.items()) + "}"
    return repr(pattern)
