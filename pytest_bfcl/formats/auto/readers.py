"""Reads the calls in a reply by its `Syntax`, in time linear in the text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.records import Call
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.formats.auto.cursor import Cursor
from pytest_bfcl.formats.auto.syntax import (
    ELEMENTS,
    JSON,
    MARKER,
    NAMED_JSON,
    PYTHONIC,
    TAGS,
    Syntax,
    any_of,
)
from pytest_bfcl.formats.auto.tags import element_arguments, tagged_arguments
from pytest_bfcl.formats.auto.values import items, read_value, typed

# By a function's name, the schema of its parameters.
Schemas = Mapping[str, Schema]
_ANYTHING = Schema({})

_NAME = re.compile(r"[\w.-]+")
_KEYWORD = re.compile(r"[^=(),\n]+")
_PYTHON_CALL = re.compile(r"\[?\s*[\w.-]+\((?:\s*[\w-]+\s*(?:=|$)|\s*\)|\s*$)")
_OBJECT = re.compile(r"(?:\[\s*)?\{")
_LONGEST_HEADER = 200
# A shorter start of a marker, at the end of a reply, could be anything.
_TELLING_START = 3


def calls_start(syntax: Syntax, text: str) -> int | None:
    """Where the reply stops being words and begins to call, if it does."""
    markers = (*syntax.announcements, syntax.opening)
    if _starts_with_a_name(syntax, text):
        return 0
    if found := any_of(*markers).search(text):
        return found.start()
    if not syntax.opening:
        return 0 if _is_bare_call(syntax, text) else None
    return _cut_marker(text, markers)


def _starts_with_a_name(syntax: Syntax, text: str) -> bool:
    cursor = Cursor(text)
    if not (syntax.prompt_opens_call and cursor.take(_NAME)):
        return False
    cursor.skip(syntax.after_name)
    return cursor.sees("{")


def _cut_marker(text: str, markers: tuple[str, ...], shortest: int = _TELLING_START) -> int | None:
    """Where the text ends in the middle of a marker."""
    text = text.rstrip()
    for marker in map(str.strip, markers):
        for size in range(len(marker) - 1, shortest - 1, -1):
            if text.endswith(marker[:size]) and not marker[:size].replace(" ", "").isalpha():
                return len(text) - size
    return None


def _is_bare_call(syntax: Syntax, text: str) -> bool:
    """With no marker to go by, a reply is a call if it starts like one."""
    cursor = Cursor(text)
    cursor.take(MARKER)
    if syntax.kind == PYTHONIC:
        return cursor.take(_PYTHON_CALL) is not None
    start = cursor.position
    if cursor.take(_OBJECT) is None:
        return False
    if not syntax.name_path:
        return True
    key = f'"{syntax.name_path[0]}"'
    try:
        value = Cursor(text, start).json()
    except MalformedCall:
        return key in text or key.startswith(text[cursor.position :].strip())
    first = value[0] if isinstance(value, list) else value
    return syntax.name_path[0] in first and bool({syntax.arguments_path[0], "arguments"} & {*first})


def read_calls(syntax: Syntax, text: str, schemas: Schemas) -> list[Call]:
    """No calls for a reply in words. Raises MalformedCall for one that begins a call and errs."""
    start = calls_start(syntax, text)
    if start is None:
        return []
    cursor, opening = Cursor(text, start), any_of(syntax.opening)
    calls: list[Call] = []
    while True:
        if not syntax.opening:
            cursor.take(MARKER)
        elif calls or not _starts_with_a_name(syntax, text):
            passed = cursor.until(opening, syntax.opening)
            if any(passed.count(each) > 1 for each in syntax.announcements):
                raise MalformedCall(f"a call lacks {syntax.opening.strip()!r}")
        for call in _calls_after_opening(syntax, cursor, schemas):
            calls.append(call)
            limits.require(len(calls), limits.CALLS_IN_A_REPLY, "the number of calls in a reply")
        cursor.expect(syntax.closing)
        if not opening.search(text, cursor.position):
            break
    cursor.expect(syntax.last_closing)
    rest, markers = text[cursor.position :], (*syntax.announcements, syntax.opening)
    if any_of(*markers).search(rest) or _cut_marker(rest, markers, 1) is not None:
        raise MalformedCall("the reply announces a further call, and does not make it")
    return calls


def _calls_after_opening(syntax: Syntax, cursor: Cursor, schemas: Schemas) -> Iterator[Call]:
    if syntax.kind not in (JSON, PYTHONIC):
        yield _named_call(syntax, cursor, schemas)
        return
    read, starts = (_json_call, _OBJECT) if syntax.kind == JSON else (_python_call, _PYTHON_CALL)
    while True:
        if cursor.skip("["):
            yield from (read(syntax, cursor, schemas) for _ in items(cursor, "]"))
        else:
            yield read(syntax, cursor, schemas)
        cursor.skip(",", ";")
        if cursor.at_end or not starts.match(cursor.text, cursor.position):
            return


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _json_call(syntax: Syntax, cursor: Cursor, schemas: Schemas) -> Call:
    call = cursor.json()
    if not syntax.name_path:
        if not isinstance(call, dict) or len(call) != 1:
            raise MalformedCall("a call is not an object with the function's name as its only key")
        return _call(*next(iter(call.items())))
    name, arguments = _at(call, syntax.name_path), _at(call, syntax.arguments_path)
    if not isinstance(name, str):
        raise MalformedCall(f"a call has no text under {syntax.name_path[-1]!r}")
    # Servers' parsers take the OpenAI API's key from every model.
    return _call(name, call.get("arguments") if arguments is None else arguments)


def _call(name: str, arguments: Any) -> Call:
    if isinstance(arguments, str):
        with suppress(MalformedCall):
            arguments = Cursor(arguments).json()
    if not isinstance(arguments, dict):
        raise MalformedCall(f"the call of {name[:80]} has no object as its arguments")
    return Call(name, arguments)


def _name(cursor: Cursor, schemas: Schemas) -> str:
    """A name with unusual characters is known by being one of those that were offered."""
    cursor.skip_space()
    start = cursor.position
    name = cursor.take(_NAME) or ""
    if cursor.text[cursor.position : cursor.position + 1] not in "<>\n[{(":
        offered = (each for each in schemas if cursor.text.startswith(each, start))
        name = max((name, *offered), key=len)
        cursor.position = start + len(name)
    return name or cursor.fail("a function's name")


def _python_call(syntax: Syntax, cursor: Cursor, schemas: Schemas) -> Call:
    name, arguments = _name(cursor, schemas), {}
    cursor.expect("(")
    for _ in items(cursor, ")"):
        key = (cursor.take(_KEYWORD) or cursor.fail("a parameter's name")).strip()
        cursor.expect("=")
        if cursor.skip(syntax.quote):
            # Unescaped text ends at the quote before the next argument, or before the call's end.
            ending = r"(?=\s*,\s*[\w-]+=|\)\s*(?:$|[\]<]|,?\s?[\w.-]+\())"
            arguments[key] = cursor.until(re.compile(re.escape(syntax.quote) + ending), ")")
        else:
            arguments[key] = read_value(cursor)
        if syntax.all_text and isinstance(arguments[key], str):
            arguments[key] = typed(arguments[key], schemas.get(name, _ANYTHING).of_key(key))
    return Call(name, arguments)


def _named_call(syntax: Syntax, cursor: Cursor, schemas: Schemas) -> Call:
    name = _name(cursor, schemas)
    if syntax.header:
        header = cursor.until(any_of(syntax.after_name), syntax.after_name)
        if len(header) > _LONGEST_HEADER or any_of(syntax.opening).search(header):
            raise MalformedCall(f"the call of {name[:80]} lacks {syntax.after_name.strip()!r}")
    else:
        cursor.expect(syntax.after_name)
    if syntax.kind == TAGS:
        return Call(name, dict(tagged_arguments(syntax, cursor, schemas.get(name, _ANYTHING))))
    if syntax.kind == ELEMENTS:
        return Call(name, element_arguments(syntax, cursor, schemas.get(name, _ANYTHING)))
    if syntax.kind == NAMED_JSON:
        return _call(name, cursor.json())
    return _call(name, read_value(cursor, syntax.quote))
