"""Makes up a value that a schema allows."""

import math
import re
from contextlib import suppress
from typing import Any

from pytest_bfcl.core.patterns import regexes
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import Schema

_PLAIN_VALUES = {"boolean": True, "null": None}
_DEEPEST_EXAMPLE, _LONGEST_EXAMPLE = 8, 1_000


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
        fewest = int(bounds.get("minItems", 0)) if depth < _DEEPEST_EXAMPLE else 0
        return [plain_value(schema.items, depth + 1) for _ in range(min(fewest, _LONGEST_EXAMPLE))]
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
