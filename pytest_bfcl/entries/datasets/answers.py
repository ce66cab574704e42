"""Turns the calls that a data set recorded into what a case expects."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.patterns import MATCHER, as_allowed, matcher
from pytest_bfcl.core.records import ANY_VALUE, OPTIONAL, Expected, ExpectedRelevance, Json
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.entries.benchmark.rows import expected_calls
from pytest_bfcl.entries.cases.answers import allowed_if_omitted
from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.messages import RecordedCall

_NO_CALL = ExpectedRelevance(should_call=False)
_MISSING = "missing required argument"


class Tool:
    """A function's doc, and what the rows that offer it would each work out again."""

    def __init__(self, doc: Json) -> None:
        self.doc = doc

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.doc["parameters"], self.doc["parameters"])

    @cached_property
    def if_omitted(self) -> dict[str, list[Any]]:
        schema = self.schema
        return {name: allowed_if_omitted(schema.of_key(name)) for name in schema.properties}


def expected_of(calls: Sequence[RecordedCall], tools: Mapping[str, Tool]) -> Expected:
    """Raises BadRow or LimitExceeded."""
    if not calls:
        return _NO_CALL
    limits.require(len(calls), limits.CALLS_IN_A_REPLY, "the number of calls in a reply")
    answers = [{call.name: _allowed(call, tools)} for call in calls]
    return expected_calls("", [tool.doc for tool in tools.values()], answers)


def _allowed(call: RecordedCall, tools: Mapping[str, Tool]) -> dict[str, list[Any]]:
    if (tool := tools.get(call.name)) is None:
        raise BadRow("unknown function", call.name)
    call.arguments = _cleaned(call.arguments, tool.schema, call.name, 0)
    allowed = dict(tool.if_omitted)
    for name, value in call.arguments.items():
        if name not in allowed:
            raise BadRow("unknown argument", f"{call.name}.{name}")
        schema = tool.schema.of_key(name)
        if value is None and name not in tool.schema.required:
            allowed[name] = [None, OPTIONAL]
        elif _is_listable(value, schema):
            allowed[name] = [float(value) if _is_widened(value, schema) else value]
        else:
            allowed[name] = as_allowed(_pattern(value, schema))
    return allowed


def _is_listable(value: Any, schema: Schema) -> bool:
    """Whether BFCL's list of allowed values means just this value."""
    is_scalar = isinstance(value, str | int | float)
    return is_scalar and value not in (OPTIONAL, ANY_VALUE) and schema.allows_type_of(value)


def _is_widened(value: Any, schema: Schema) -> bool:
    return type(value) is int and "number" in schema.types and abs(value) < 2**53


def _cleaned(value: Any, schema: Schema, where: str, depth: int) -> Any:
    """Undoes what a table does to values: nulls for other rows' keys, and 5.0 for 5."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise BadRow(BROKEN_JSON, f"{where} is {value}")
        whole = value.is_integer() and schema.types - {"null"} == {"integer"}
        return int(value) if whole else value
    if not isinstance(value, list | dict):
        return value
    limits.require(depth + 1, limits.NESTING, "the nesting of a value")
    if isinstance(value, list):
        items = schema.items
        return [_cleaned(each, items, where, depth + 1) for each in value]
    if MATCHER in value:
        raise BadRow(ODD_SHAPE, f"{where} has the reserved key {MATCHER}")
    for key in schema.required:
        if key not in value:
            raise BadRow(_MISSING, f"{where}.{key}")
    known = schema.properties
    return {
        key: _cleaned(each, schema.of_key(key), f"{where}.{key}", depth + 1)
        if isinstance(each, float | list | dict)
        else each
        for key, each in value.items()
        if each is not None or key in known or (depth and not known)
    }


def _pattern(value: Any, schema: Schema) -> Any:
    """A key that is null and not required may as well be left out."""
    if isinstance(value, list):
        items = schema.items
        return [_pattern(each, items) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: matcher("one_of", [None], optional=True)
        if each is None and key not in schema.required
        else _pattern(each, schema.of_key(key))
        for key, each in value.items()
    }
