"""Reads markers off rendered calls. Each result is a guess, until it has passed the round trip."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call
from pytest_bfcl.formats.auto.cursor import Cursor
from pytest_bfcl.formats.auto.probes import (
    KEY,
    NAME,
    OTHER_KEY,
    OTHER_NAME,
    OTHER_VALUE,
    VALUE,
    common_prefix,
    shared_start,
)
from pytest_bfcl.formats.auto.syntax import (
    ELEMENTS,
    JSON,
    MARKER,
    NAMED_JSON,
    NAMED_OBJECT,
    PYTHONIC,
    TAGS,
    Syntax,
    any_of,
)

# The text of a reply with these calls, without its thinking and the end of its turn.
Spell = Callable[[Sequence[Call]], str]

_ARGUMENTS = {KEY: VALUE}
_ONE = [Call(NAME, _ARGUMENTS)]
_TWO = [*_ONE, Call(OTHER_NAME, _ARGUMENTS)]
_MARKER_START = re.compile(r"<|\[(?=[A-Z_]{3})")
_OTHER_VALUES = (31337, 313.37, True, [31337], {"k": 31337}, None)


def candidates(base: Syntax, spell: Spell) -> Iterator[Syntax]:
    """`base.markers` are those of replies in words, which therefore announce no call."""
    text = spell(_ONE)
    for kind in (_json, _pythonic, _named, _tags, _elements):
        # A kind that does not fit fails to find what it looks for.
        with suppress(ValueError, ReplyError):
            for syntax, start, end in kind(base, text, spell):
                yield _framed(syntax, text[:start], text[end:], spell)


def _framed(syntax: Syntax, before: str, after: str, spell: Spell) -> Syntax:
    """Adds what stands before and after one call."""
    # What also ends a reply in words is no part of a call.
    after = any_of(*syntax.markers).split(after)[0]
    if syntax.kind in (JSON, PYTHONIC) and before.rstrip().endswith("["):
        before, after = before.rstrip()[:-1], after.lstrip().removeprefix("]")
    if not before.strip() and syntax.kind == NAMED_JSON and syntax.several_calls:
        before = _between(spell(_TWO), VALUE, OTHER_NAME).partition("}")[2].removeprefix(after)
        syntax = replace(syntax, prompt_opens_call=True)
    start = _last_marker_start(before)
    announcements = [each for each in MARKER.findall(before[:start]) if each not in syntax.markers]
    # The first tag closes each call, unless it only follows the last one.
    first = MARKER.search(after)
    closing = after[: first.end() if first else None]
    if syntax.several_calls and syntax.kind not in (JSON, PYTHONIC):
        closing = closing if spell(_TWO).count(closing.strip()) > 1 else ""
    return replace(
        syntax,
        announcements=tuple(dict.fromkeys(announcements)),
        opening=before[start:].strip(),
        closing=closing.strip(),
        last_closing=after[len(closing) :].strip(),
    )


def _last_marker_start(text: str) -> int:
    return max((each.start() for each in _MARKER_START.finditer(text)), default=0)


def _path(value: Any, wanted: Any) -> tuple[str, ...] | None:
    """The keys that lead to `wanted`, also where it is JSON text."""
    if isinstance(value, str) and value.startswith("{"):
        value = Cursor(value).json()
    if value == wanted:
        return ()
    for key, inner in value.items() if isinstance(value, dict) else ():
        if (path := _path(inner, wanted)) is not None:
            return (key, *path)
    return None


# Each kind yields a syntax, and where in the text the call itself starts and ends.
_Found = Iterator[tuple[Syntax, int, int]]


def _json(base: Syntax, text: str, spell: Spell) -> _Found:
    for brace in re.finditer("{", text[: text.index(KEY)]):
        cursor = Cursor(text, brace.start())
        call = cursor.json()
        name, arguments = _path(call, NAME), _path(call, _ARGUMENTS)
        if name and arguments:
            syntax = replace(base, kind=JSON, name_path=name, arguments_path=arguments)
            yield syntax, brace.start(), cursor.position
        elif arguments == (NAME,):
            yield replace(base, kind=JSON), brace.start(), cursor.position


def _pythonic(base: Syntax, text: str, spell: Spell) -> _Found:
    if call := re.search(rf"""{NAME}\(\s*{KEY}\s*=\s*(["']){VALUE}\1\s*\)""", text):
        for quote, all_text in product(("", call[1]), (False, True)):
            yield replace(base, kind=PYTHONIC, quote=quote, all_text=all_text), *call.span()


def _with_header(syntax: Syntax, header: str) -> Syntax:
    """`header` stands between the name and the arguments."""
    markers = list(MARKER.finditer(header))
    if markers and header[: markers[-1].start()].strip(" \n>\"'"):
        return replace(syntax, header=True, after_name=header[markers[-1].start() :])
    if numbered := re.search(r"\d\W*?(\S\s*)$", header):
        return replace(syntax, header=True, after_name=numbered[1])
    return replace(syntax, after_name=header)


def _named(base: Syntax, text: str, spell: Spell) -> _Found:
    brace = text.rindex("{", 0, text.index(KEY))
    start = text.rindex(NAME, 0, brace)
    syntax = _with_header(base, text[start + len(NAME) : brace])
    if quoted := re.compile(rf"\{{\s*{KEY}\s*:\s*(\S+){VALUE}\1\s*\}}").match(text, brace):
        yield replace(syntax, kind=NAMED_OBJECT, quote=quoted[1]), start, quoted.end()
        return
    cursor = Cursor(text, brace)
    cursor.json()
    yield replace(syntax, kind=NAMED_JSON), start, cursor.position


def _between(text: str, first: str, second: str) -> str:
    start = text.index(first) + len(first)
    return text[start : text.index(second, start)]


def _tags(base: Syntax, text: str, spell: Spell) -> _Found:
    start = text.rindex(NAME, 0, text.index(KEY))
    header = _between(text[start:], NAME, KEY)
    pair = spell([Call(NAME, {KEY: VALUE, OTHER_KEY: OTHER_VALUE})])
    joint = _between(pair, VALUE, OTHER_KEY)
    shared = common_prefix(header[::-1], joint[::-1])[::-1]
    before_key = shared[_last_marker_start(shared) :]
    end = text.index(VALUE) + len(VALUE)
    after_value = shared_start(joint.removesuffix(before_key), text[end:]).rstrip()
    before_text = _between(text, KEY, VALUE)
    if not (before_key.strip() and before_text.strip() and after_value):
        return
    syntax = replace(
        _with_header(base, header.removesuffix(before_key)),
        kind=TAGS,
        before_key=before_key,
        before_text=before_text,
        before_others=_before_others(before_text, spell),
        after_value=after_value,
    )
    for escaping in ("", "cdata", "entities"):
        yield replace(syntax, escaping=escaping), start, end + len(after_value)


def _elements(base: Syntax, text: str, spell: Spell) -> _Found:
    element = re.search(rf"<{KEY}>{VALUE}(\S*<)/{KEY}>", text)
    item = re.search(r"<(\w+)>31337", spell([Call(NAME, {KEY: [31337]})]))
    if element and item:
        start = text.rindex(NAME, 0, element.start())
        header = text[start + len(NAME) : element.start() + 1].removesuffix(element[1])
        syntax = replace(base, kind=ELEMENTS, before_key=element[1], item=item[1])
        yield _with_header(syntax, header), start, element.end()


def _before_others(before_text: str, spell: Spell) -> tuple[str, ...]:
    """The tags of values that are not text, where the template gives them their type."""
    found = []
    last = before_text.rstrip()[-1]
    for value in _OTHER_VALUES:
        after_key = spell([Call(NAME, {KEY: value})]).partition(KEY)[2]
        tag = last.join(after_key.split(last)[: before_text.count(last)]) + last
        if after_key and tag != before_text.rstrip():
            found.append(tag)
    return tuple(dict.fromkeys(found))
