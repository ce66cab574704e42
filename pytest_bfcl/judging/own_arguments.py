"""Checks one argument of a call: by the official rules, and by what own cases add to them."""

from typing import Any

from pytest_bfcl.core.patterns import from_allowed, matcher_name
from pytest_bfcl.core.records import OPTIONAL, Entry, Json, Problem
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.wording import show
from pytest_bfcl.judging import java_and_js
from pytest_bfcl.judging.arguments import check_argument
from pytest_bfcl.judging.matching import Place, mismatch, missing_key


def check_named_argument(
    entry: Entry, parameters: Json, name: str, value: Any, allowed: list[Any]
) -> Problem | None:
    written = parameters["properties"][name]
    if not (entry.verbatim or entry.exact):
        return check_argument(entry, value, written, allowed)
    place = Place(Schema(written, parameters), entry.exact)
    if allowed and matcher_name(allowed[0]):
        return mismatch(allowed[0], _listed(value, written), place)
    problem = check_argument(entry, value, written, allowed)
    is_nested = entry.verbatim and isinstance(value, list | dict)
    if not (is_nested or (entry.exact and not problem)):
        return problem
    if entry.language != "python":
        items = place.schema.items.written.get("type")
        value = java_and_js.literal_value(entry.language, value, written.get("type"), items)
    # The official rules know no defaults or required keys below the top.
    required = name in parameters.get("required", ())
    closer = mismatch(from_allowed(allowed, required, place.schema), _listed(value, written), place)
    if closer and allowed == [OPTIONAL] and not required:
        closer = Problem(closer.kind, f"expected it to be left out, got {show(value)}")
    if problem:
        return problem if closer else None
    return closer if entry.exact else missing_key(value, place)


def _listed(value: Any, written: Json) -> Any:
    return list(value) if type(value) is tuple and written.get("type") == "tuple" else value
