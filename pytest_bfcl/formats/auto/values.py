"""Reads values in JSON's, Python's or a template's own notation, and types those given as text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.formats.auto.cursor import Cursor, too_deep
from pytest_bfcl.formats.reading import read_python

_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}
_CONSTANT = re.compile(rf"(?:{'|'.join(_CONSTANTS)})\b", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_STRING = re.compile(r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'""", re.DOTALL)
_BARE_KEY = re.compile(r"[^:{}\n]+")
_BRACKETS = {"[": "]", "(": ")"}


def items(cursor: Cursor, closing: str) -> Iterator[None]:
    """Stops at each item between commas, for the caller to read it."""
    while not cursor.skip(closing):
        yield
        if not cursor.skip(",") and not cursor.sees(closing):
            cursor.fail(repr(closing))


def read_value(cursor: Cursor, quote: str = "", depth: int = 0) -> Any:
    """With `quote`, text stands unescaped between two of it, and keys may be bare."""
    if depth > limits.NESTING:
        raise too_deep()
    if cursor.skip(quote):
        return cursor.until(re.compile(re.escape(quote)), quote)
    if cursor.skip("{"):
        mapping = {}
        for _ in items(cursor, "}"):
            key = _key(cursor, quote, depth)
            cursor.expect(":")
            mapping[key] = read_value(cursor, quote, depth + 1)
        return mapping
    for opening, closing in _BRACKETS.items():
        if cursor.skip(opening):
            return [read_value(cursor, quote, depth + 1) for _ in items(cursor, closing)]
    if word := cursor.take(_CONSTANT):
        return _CONSTANTS[word.lower()]
    return _literal(cursor.take(_NUMBER) or cursor.take(_STRING) or cursor.fail("a value"))


def _key(cursor: Cursor, quote: str, depth: int) -> Any:
    if quote and not cursor.sees(quote, '"'):
        return (cursor.take(_BARE_KEY) or cursor.fail("a key")).strip()
    if cursor.sees("{", *_BRACKETS):
        cursor.fail("a key")
    return read_value(cursor, quote, depth)


def _literal(source: str) -> Any:
    if source[0] == "'" and "\\" not in source:
        return source[1:-1]
    with suppress(ValueError):
        return json.loads(source, strict=False)
    try:
        return read_python(source.replace("\n", "\\n").replace("\r", "\\r"))
    except SyntaxError:
        raise MalformedCall(f"a call has {source[:30]!r} in place of a value") from None


def typed(text: str, schema: Schema) -> Any:
    """The value that was written as this text, by its schema."""
    if schema.types == {"string"}:
        return text
    value = untyped(text)
    return text if "string" in schema.types and not schema.allows_type_of(value) else value


def untyped(text: str) -> Any:
    """Text that spells no value stays text, for the checker to judge."""
    cursor = Cursor(text)
    if not cursor.sees('"', "'"):
        if cursor.sees("[", "{"):
            with suppress(ValueError, RecursionError):
                return json.loads(text)
        with suppress(MalformedCall):
            value = read_value(cursor)
            if cursor.at_end:
                return value
    return text
