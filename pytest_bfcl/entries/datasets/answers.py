"""Turns the calls that a data set recorded into what a case expects."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import NO_CALL, Answer, CallPattern, Expected, ExpectedReply
from pytest_bfcl.core.patterns.matchers import MATCHER, OneOf
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.schemas.validation import violations
from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded
from pytest_bfcl.entries.datasets.messages import RecordedCall
from pytest_bfcl.entries.datasets.parquet import NOT_JSON

_UNFIT = "value that does not fit its schema"
_NULL_OR_ABSENT = OneOf([None], optional=True)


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
    return ExpectedReply((Answer(tuple([_expected_call(call, tools) for call in calls])),))


def without_padding(call: RecordedCall) -> None:
    """For a call that is only history, and so need not fit any schema."""
    call.arguments = {key: each for key, each in call.arguments.items() if each is not None}


def _expected_call(call: RecordedCall, tools: Mapping[str, Tool]) -> CallPattern:
    if (tool := tools.get(call.name)) is None:
        raise BadRow("unknown function", call.name)
    schema = tool.schema
    if call.untyped:
        call.arguments = {k: _typed(each, schema.of_key(k)) for k, each in call.arguments.items()}
    call.arguments = _cleaned(call.arguments, schema, call.name, 0, call.in_table)
    if schema.has_constraints and (unfit := next(violations(call.arguments, schema), None)):
        raise BadRow(_UNFIT, f"in {call.name}, {unfit}")
    has_null = "None" in repr(call.arguments)
    return CallPattern(call.name, _pattern(call.arguments, schema) if has_null else call.arguments)


def _typed(text: str, schema: Schema) -> Any:
    if schema.types - {"null"} == {"string"}:
        return text
    if schema.allows("string"):
        raise BadRow("value of unknown type", text)
    return decoded(text, "an argument")


def _cleaned(value: Any, schema: Schema, where: str, depth: int, in_table: bool) -> Any:
    """Undoes what a table does to values, such as 5.0 for 5, and refuses what it has damaged."""
    if type(value) is float:
        if not math.isfinite(value):
            raise BadRow(BROKEN_JSON, f"{where} is {value}")
        # Beyond 2**53, a float has lost the last digits of the whole number.
        if value.is_integer() and "number" not in schema.types and abs(value) < 2**53:
            value = int(value) if schema.types else value
    elif value == NOT_JSON:
        raise BadRow(_UNFIT, f"the table has made a date or the like of {where}")
    is_nested = type(value) in (list, dict)
    listed = is_nested or value is None or not schema.enum or value in schema.enum
    if not (listed and schema.allows_type_of(value)) and (depth and value not in schema.usual):
        raise BadRow(_UNFIT, f"{where} is {value!r}")
    if not is_nested:
        return value
    limits.require(depth + 1, limits.NESTING, "the nesting of a value")
    if type(value) is list:
        return [_cleaned(each, schema.items, where, depth + 1, in_table) for each in value]
    return _mapping(value, schema, where, depth, in_table)


def _mapping(value: Json, schema: Schema, where: str, depth: int, in_table: bool) -> Json:
    if MATCHER in value:
        raise BadRow(ODD_SHAPE, f"{where} has the reserved key {MATCHER}")
    kept, is_open = {}, depth and schema.open_ended
    for key, each in value.items():
        if key not in schema.properties and not is_open:
            if each is None:
                continue
            raise BadRow("unknown argument", f"{where}.{key}")
        inner = schema.of_key(key)
        if each is None and key in schema.properties:
            # A table pads with nulls. One in JSON text was written, and may override a default.
            meant = key in schema.required or (not in_table and inner.usual[:1] != [None])
            if not (meant and inner.allows("null")):
                continue
        kept[key] = (
            _cleaned(each, inner, f"{where}.{key}", depth + 1, in_table)
            if each is not None
            else None
        )
    for key in schema.required:
        if key not in kept:
            raise BadRow("missing required argument", f"{where}.{key}")
    return kept


def _pattern(value: Any, schema: Schema) -> Any:
    """In a free-form mapping, a null may be padding, and so may as well be left out."""
    if isinstance(value, list):
        return [_pattern(each, schema.items) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _NULL_OR_ABSENT
        if each is None and key not in schema.properties
        else _pattern(each, schema.of_key(key))
        for key, each in value.items()
    }
