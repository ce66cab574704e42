"""Picks the requests to a model out of OpenTelemetry's spans."""

from collections.abc import Iterable, Iterator
from typing import Any

from pytest_bfcl.core.records import Json

SPAN_INPUT, SPAN_OUTPUT = "gen_ai.input.messages", "gen_ai.output.messages"
_OPERATION = "gen_ai.operation.name"
# An agent's span has the question and the last words, and none of the calls between them.
_ONE_REQUEST = (None, "chat", "generate_content", "text_completion")
_OF_A_SPAN = frozenset(("spanId", "span_id", "start_time", "startTimeUnixNano", _OPERATION))
_EXPORTS = {"resourceSpans": "scopeSpans", "resource_spans": "scope_spans"}
_SIGNS = frozenset((*_EXPORTS, *_OF_A_SPAN, "attributes"))


def without_other_spans(rows: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    """Each request in an OTLP export becomes a row. A row that is no span stays as it is."""
    for number, row in rows:
        if not isinstance(row, dict) or _SIGNS.isdisjoint(row):
            yield number, row
            continue
        try:
            found = list(_requests(row))
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            found = [row]
        yield from ((number, each) for each in found)


def _requests(row: Json) -> Iterator[Json]:
    exported = (
        span
        for outer, inner in _EXPORTS.items()
        for resource in row.get(outer, ())
        for scope in resource.get(inner, ())
        for span in scope.get("spans", ())
    )
    for span in [row] if row.keys().isdisjoint(_EXPORTS) else exported:
        written = span.get("attributes") or span
        attributes = _mapping(written) if isinstance(written, list) else written
        if SPAN_INPUT in attributes and attributes.get(_OPERATION) in _ONE_REQUEST:
            yield span if written is span else {"attributes": attributes}
        elif span is row and SPAN_INPUT not in attributes and not _is_span(row):
            yield row


def _is_span(row: Json) -> bool:
    return _OPERATION in row or ("attributes" in row and not _OF_A_SPAN.isdisjoint(row))


def _mapping(pairs: list[Json]) -> Json:
    return {each["key"]: _value(each.get("value") or {}) for each in pairs}


def _value(written: Json) -> Any:
    """OTLP wraps each value in the name of its type, and writes a whole number as text."""
    kind, value = next(iter((written or {"": None}).items()))
    if kind.startswith("array"):
        return list(map(_value, value.get("values", ())))
    if kind.startswith("kvlist"):
        return _mapping(value.get("values", ()))
    return int(value) if kind.startswith("int") else value
