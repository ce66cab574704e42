"""Checks that an argument has an allowed type and value, by the official checker's rules."""

from typing import Any

from pytest_bfcl.core.answers import OPTIONAL
from pytest_bfcl.core.patterns.matching import WRONG_TYPE, loose_text
from pytest_bfcl.core.records import Entry, Json, Problem
from pytest_bfcl.core.schemas.type_names import is_any, json_type
from pytest_bfcl.core.wording import shorten, show
from pytest_bfcl.entries.expectations import choices
from pytest_bfcl.judging import java_and_js

_TYPES: dict[str | None, type] = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "array": list,
    "object": dict,
}
# The official error types.
_WRONG_ITEM_TYPE = "type_error:nested"
_WRONG_STRING = "value_error:string"
_WRONG_LIST = "value_error:list/tuple"
_WRONG_KEY = "value_error:dict_key"
_WRONG_DICT_VALUE = "value_error:dict_value"
_WRONG_DICT_COUNT = "value_error:list_dict_count"
_WRONG_VALUE = "value_error:others"
_NO_DICT_ALLOWED = "dict_checker:unclear"


def check_argument(entry: Entry, value: Any, schema: Json, allowed: list[Any]) -> Problem | None:
    declared, items = schema.get("type"), schema.get("items")
    declared_items = items.get("type") if isinstance(items, dict) else None
    if entry.language != "python":
        if problem := java_and_js.require_source_text(entry.language, value):
            return problem
        value = java_and_js.literal_value(entry.language, value, declared, declared_items)
    elif type(value) is tuple and declared == "tuple":
        value = list(value)
    wanted = _declared_type(declared) or _loose_type(value, allowed)
    item_type = _declared_type(declared_items) if wanted is list else None
    if wanted is float and entry.language == "python":
        value = _widened(value)
    if problem := _check_type(value, allowed, wanted, item_type):
        return problem
    # An answer of another type than the declared one names a variable, and must match exactly.
    if type(value) is not wanted or _answer_type(allowed) not in (None, wanted):
        return _check_among(value, allowed, allowed, _WRONG_VALUE)
    return _check_value(value, allowed, item_type)


def _declared_type(declared: object) -> type | None:
    return str if is_any(declared) else _TYPES.get(json_type(declared))


def _widened(value: Any) -> Any:
    """A whole number passes for a float."""
    return float(value) if type(value) is int and value.bit_length() < 1000 else value


def _loose_type(value: Any, allowed: list[Any]) -> type:
    """Where a schema names no single type, that of any allowed value will do."""
    types = [type(each) for each in allowed if each != OPTIONAL]
    return type(value) if type(value) in types or not types else types[0]


def _answer_type(allowed: list[Any]) -> type | None:
    return next((type(each) for each in allowed if each != OPTIONAL), None)


def _check_type(
    value: Any, allowed: list[Any], wanted: type, item_type: type | None
) -> Problem | None:
    answer_type = _answer_type(allowed)
    if type(value) is not wanted:
        if type(value) is answer_type:
            return None
        return Problem(WRONG_TYPE, f"expected {wanted.__name__}, got {type(value).__name__}")
    if item_type is None or any(_items_fit(value, option, item_type) for option in allowed):
        return None
    kind = _WRONG_ITEM_TYPE if answer_type is list else WRONG_TYPE
    return Problem(kind, f"expected items of type {item_type.__name__}")


def _items_fit(value: Any, option: Any, item_type: type) -> bool:
    if type(option) is not list:
        return True
    fitting = (item_type, _answer_type(option))
    return all(type(item) in fitting for item in value)


def _check_among(value: Any, options: list[Any], allowed: list[Any], kind: str) -> Problem | None:
    if value in options:
        return None
    return Problem(kind, f"expected {shorten(choices(allowed))}")


def _check_value(value: Any, allowed: list[Any], item_type: type | None) -> Problem | None:
    if type(value) is dict:
        return _first_pass([_check_dict(value, each) for each in allowed if each != OPTIONAL])
    sequences = [each for each in allowed if isinstance(each, list | str)]
    if type(value) is list and item_type is dict:
        return _first_pass([_check_dicts(value, each) for each in sequences])
    if type(value) is list:
        options = [list(map(loose_text, each)) for each in sequences]
        return _check_among(list(map(loose_text, value)), options, allowed, _WRONG_LIST)
    kind = _WRONG_STRING if type(value) is str else _WRONG_VALUE
    return _check_among(loose_text(value), list(map(loose_text, allowed)), allowed, kind)


def _first_pass(problems: list[Problem | None]) -> Problem | None:
    """Returns None if any alternative passes, or else the last one's problem."""
    if not problems:
        return Problem(_NO_DICT_ALLOWED, "expected it to be left out")
    return None if None in problems else problems[-1]


def _check_dicts(value: list[Any], option: Any) -> Problem | None:
    if len(value) != len(option):
        return Problem(_WRONG_DICT_COUNT, f"expected {len(option)} items, got {len(value)}")
    return next(filter(None, map(_check_dict, value, option)), None)


def _check_dict(value: Any, option: Any) -> Problem | None:
    if type(value) is not dict or type(option) is not dict:
        return Problem(_WRONG_ITEM_TYPE, f"expected {shorten(choices([option]))}")
    for key, allowed in option.items():
        if key not in value and OPTIONAL not in allowed:
            return Problem(_WRONG_KEY, f"key {key!r} is missing")
    for key, item in value.items():
        if key not in option:
            return Problem(_WRONG_KEY, f"unexpected key {show(key)}")
        if loose_text(item) not in map(loose_text, option[key]):
            return Problem(_WRONG_DICT_VALUE, f"expected {key!r}: {shorten(choices(option[key]))}")
    return None
