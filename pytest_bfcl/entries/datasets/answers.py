"""Turns the calls that a data set recorded into what a case expects."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import NO_CALL, Answer, CallPattern, Expected, ExpectedReply
from pytest_bfcl.core.patterns import MATCHER, matcher
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.messages import RecordedCall

_MISSING = "missing required argument"


class Tool:
    """A function's doc, and what the rows that offer it would each work out again."""

    def __init__(self, doc: Json) -> None:
        self.doc = doc

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.doc["parameters"])


def expected_of(calls: Sequence[RecordedCall], tools: Mapping[str, Tool]) -> Expected:
    """Raises BadRow or LimitExceeded."""
    if not calls:
        return NO_CALL
    limits.require(len(calls), limits.CALLS_IN_A_REPLY, "the number of calls in a reply")
    return ExpectedReply((Answer(tuple(_expected_call(call, tools) for call in calls)),))


def _expected_call(call: RecordedCall, tools: Mapping[str, Tool]) -> CallPattern:
    if (tool := tools.get(call.name)) is None:
        raise BadRow("unknown function", call.name)
    call.arguments = _cleaned(call.arguments, tool.schema, call.name, 0)
    for name in call.arguments:
        if name not in tool.schema.properties:
            raise BadRow("unknown argument", f"{call.name}.{name}")
    return CallPattern(call.name, _pattern(call.arguments, tool.schema))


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
