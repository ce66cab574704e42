"""Reads arguments that are written as text between tags, and typed by the function's schema."""

import html
import re
from collections.abc import Iterator
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.formats.auto.cursor import Cursor, too_deep
from pytest_bfcl.formats.auto.syntax import Syntax, any_of, flexible
from pytest_bfcl.formats.auto.values import typed, untyped

_CDATA = ("<![CDATA[", "]]>")


def tagged_arguments(
    syntax: Syntax, cursor: Cursor, parameters: Schema
) -> Iterator[tuple[str, Any]]:
    """Each argument has one pair of tags, which name its key."""
    after_key = any_of(syntax.before_text, *syntax.before_others)
    # A value may hold its own closing tag, unless what follows a value comes next.
    follows = any_of(syntax.before_key, syntax.closing or syntax.opening, syntax.last_closing)
    value_end = re.compile(rf"{flexible(syntax.after_value)}(?=\s*(?:{follows.pattern}|$))")
    left = syntax.before_text[len(syntax.before_text.rstrip()) :]
    right = syntax.after_value[: -len(syntax.after_value.lstrip())]
    while cursor.skip(syntax.before_key):
        start = cursor.position
        key = cursor.until(after_key, syntax.before_text)
        is_text = any_of(syntax.before_text).match(cursor.text, start + len(key))
        text = cursor.until(value_end, syntax.after_value).removeprefix(left).removesuffix(right)
        key, text = key.strip(), _unescaped(syntax, text)
        if syntax.before_others:
            yield key, text if is_text else untyped(text)
        else:
            yield key, typed(text, parameters.of_key(key))


def _unescaped(syntax: Syntax, text: str) -> str:
    if syntax.escaping == "cdata" and text.startswith(_CDATA[0]) and text.endswith(_CDATA[1]):
        return text[len(_CDATA[0]) : -len(_CDATA[1])]
    return html.unescape(text) if syntax.escaping == "entities" else text


def element_arguments(syntax: Syntax, cursor: Cursor, parameters: Schema) -> Json:
    """Each key is an element's name, and lists and objects are elements within elements."""
    opening = re.compile(rf"{re.escape(syntax.before_key)}[^/<>\n][^<>\n]*>")

    def children(schema: Schema, depth: int) -> Iterator[tuple[str, Any]]:
        if depth > limits.NESTING:
            raise too_deep()
        while tag := cursor.take(opening):
            key = tag[len(syntax.before_key) : -1]
            is_item = key not in schema.properties and "array" in schema.types
            yield key, content(key, schema.items if is_item else schema.of_key(key), depth)

    def content(key: str, schema: Schema, depth: int) -> Any:
        closing, start = f"{syntax.before_key}/{key}>", cursor.position
        types = schema.types
        pairs = list(children(schema, depth + 1)) if types != {"string"} else []
        if not pairs:
            cursor.position = start
        end = cursor.text.find(closing, cursor.position)
        if end < 0 or (pairs and cursor.text[cursor.position : end].strip()):
            cursor.fail(repr(closing))
        text, cursor.position = cursor.text[cursor.position : end], end + len(closing)
        if not pairs and (text.strip() or not types & {"array", "object"}):
            return typed(text, schema)
        is_list = all(name == syntax.item for name, _ in pairs)
        if is_list and ("array" in types or "object" not in types):
            return [value for _, value in pairs]
        return dict(pairs)

    return dict(children(parameters, 0))
