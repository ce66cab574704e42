"""Reads a Java or JavaScript literal as loosely as the official checker does.

Text that is no literal of the declared type stays text, and so counts as a variable's name.
"""

import re
from collections.abc import Callable
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.records import Language, Problem
from pytest_bfcl.judging.kinds import NOT_SOURCE_TEXT

_WHOLE = r"-?\d{1,4000}"
_DECIMAL = _WHOLE + r"(?:\.\d+)?"
_SCIENTIFIC = _DECIMAL + r"(?:[eE][+-]?\d+)?"
_Number = tuple[re.Pattern[str], Callable[[str], Any]]


def _number(digits: str, suffix: str, convert: Callable[[str], Any]) -> _Number:
    return re.compile(f"({digits}){suffix}\n?"), convert


_JAVA_NUMBERS = {
    **dict.fromkeys(("byte", "short", "integer"), _number(_WHOLE, "", int)),
    "long": _number(_WHOLE, "[lL]", int),
    "float": _number(_SCIENTIFIC, "[fF]", float),
    "double": _number(_SCIENTIFIC, "", float),
}
_JS_NUMBERS = {
    "integer": _number(_WHOLE, "", int),
    "Bigint": _number(_WHOLE, "n", int),
    "float": _number(_DECIMAL, "", float),
}
_BOOLEANS = {"true": True, "false": False}

_NEW_LIST = r"new\s+ArrayList<\w*>\("
_NEW_MAP = r"new\s+HashMap<.*?>\s*\(\)"
# Rows of an array of arrays. The branches exclude each other, which keeps matching linear.
_NEXT_ROW = r"\s*,\s*\["
_ROWS = rf"\s*\[(?:[^\]\n]|\]{_NEXT_ROW}|\](?!{_NEXT_ROW}))*?\]\s*"
_JS_TABLE = re.compile(rf"\[{_ROWS}\]|new\s+Array\({_ROWS}\)")
_JS_LIST = re.compile(r"\[([^\]\n]*)\]|new\s+Array\(([^)\n]*)\)")
# A property's value ends at the comma before the next key.
_JS_NEXT_KEY = re.compile(r",(?=[^,]+:)")


def require_source_text(language: Language, value: Any) -> Problem | None:
    if type(value) is str:
        return None
    message = f"expected source text in a string, got {type(value).__name__}"
    return Problem(NOT_SOURCE_TEXT[language], message)


def literal_value(language: Language, text: str, declared: Any, item_type: Any = None) -> Any:
    return (_java if language == "java" else _javascript)(text, declared, item_type)


def _bounded(text: str) -> str:
    limits.require(len(text), limits.JAVA_OR_JS_LITERAL_CHARACTERS, "the length of a literal")
    return text


def _read_number(text: str, number: _Number | None) -> Any:
    found = number and number[0].fullmatch(text)
    return number[1](found[1]) if number and found else text


def _is_quoted(text: str, quotes: str) -> bool:
    return bool(text) and text[0] in quotes and text[-1] == text[0]


def _untyped(text: str, quotes: str) -> Any:
    if text in _BOOLEANS:
        return _BOOLEANS[text]
    if _is_quoted(text, quotes):
        return text[1:-1]
    for convert in (int, float):
        try:
            return convert(text)
        except ValueError:
            pass
    return text


def _java(text: str, declared: Any, item_type: Any = None) -> Any:
    if declared == "boolean":
        return _BOOLEANS.get(text, text)
    if declared == "Array":
        found = re.search(r"new\s+\w+\[\]\s*\{([^}\n]*)\}", _bounded(text))
        items = map(str.strip, found[1].split(",")) if found else ()
        return [_java_item(item, item_type) for item in items if item] if found else text
    if declared == "ArrayList":
        return _java_list(_bounded(text), item_type)
    if declared == "HashMap":
        return _java_map(_bounded(text))
    return _read_number(text, _JAVA_NUMBERS.get(declared))


def _java_item(text: str, item_type: Any) -> Any:
    if item_type:
        return _java(text, item_type)
    for suffixed in ("long", "float"):
        if (number := _java(text, suffixed)) is not text:
            return number
    return _untyped(text, '"')


def _java_list(text: str, item_type: Any) -> Any:
    if listed := re.search(_NEW_LIST + r"Arrays\.asList\((.+?)\)\)", text):
        items = listed[1].split(",")
    elif block := re.search(_NEW_LIST + r"\)\s*\{\{(.+?)\}\}", text, re.DOTALL):
        items = re.findall(r"add\((.+?)\)", block[1])
    else:
        return [] if re.search(_NEW_LIST + r"\)", text) else text
    if item_type in ("char", "String"):
        return [item.strip()[1:-1] for item in items]
    return [_java_item(item.strip(), item_type) for item in items]


def _java_map(text: str) -> Any:
    block = re.search(_NEW_MAP + r"\s*\{([^}]*)\}", text[: text.rfind("}") + 1], re.DOTALL)
    if not block:
        return {} if re.search(_NEW_MAP, text) else text
    body = block[1][: block[1].rfind(")") + 1]
    puts = re.findall(r'put\("(.*?)",\s*(?=\S)([^)\n]*)\)', body)
    return {key: _java_item(value.strip(), None) for key, value in puts}


def _javascript(text: str, declared: Any, item_type: Any = None) -> Any:
    if declared == "String":
        return text[1:-1] if _is_quoted(text, "'\"") else text
    if declared == "Boolean":
        return _BOOLEANS.get(text, text)
    if declared == "array":
        return _js_array(_bounded(text).strip(), item_type)
    if declared == "dict":
        return _js_object(_bounded(text).strip())
    return _read_number(text, _JS_NUMBERS.get(declared))


def _js_item(text: str) -> Any:
    return _untyped(text.strip(), "'\"")


def _js_array(text: str, item_type: Any = None) -> Any:
    if table := _JS_TABLE.match(text):
        rows = [row.strip() for row in re.findall(r"\[([^\]\n]*)\]", table[0])]
        rows[0] = rows[0].removeprefix("[")
        return [list(map(_js_item, row.split(","))) for row in rows]
    listed = _JS_LIST.match(text)
    if not listed:
        return text
    body = (listed[1] or listed[2] or "").strip()
    items = [item.strip() for item in body.split(",")] if body else []
    return [_javascript(item, item_type) if item_type else _js_item(item) for item in items]


def _js_object(text: str) -> Any:
    braces = re.match(r"\{([^}\n]*)\}", text)
    if not braces:
        return text
    properties, rest = {}, braces[1]
    while ":" in (rest := rest.lstrip(":")):
        key, _, rest = rest.partition(":")
        value, rest = [*_JS_NEXT_KEY.split(rest, maxsplit=1), ""][:2]
        value = value.strip()
        is_array = value.startswith("[") and value.endswith("]")
        converted = _js_array(value) if is_array else _js_item(value.strip("'\""))
        properties[key.strip().strip("'\"")] = converted
    return properties
