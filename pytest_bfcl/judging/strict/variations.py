"""Values that are as close to an argument as can be, to see whether the state tells them apart."""

import posixpath
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from pytest_bfcl.core.patterns.matching import is_same
from pytest_bfcl.core.records import WORK_FOLDER
from pytest_bfcl.core.schemas.schema import Schema

# Stands for an argument or a key that is left out.
NOTHING: Any = object()
_MOST_MEMBERS = 3


def variations(expected: Any, given: Any, schema: Schema) -> Iterator[list[Any]]:
    """For each innermost value in which the two differ, whole values that differ just there."""
    if expected is NOTHING or expected is None:
        # What only the model gave can only be varied in the model's value.
        expected, given = given, NOTHING
    if isinstance(expected, dict):
        other = given if isinstance(given, dict) else {}
        for key in expected | other:
            ours, theirs = expected.get(key, NOTHING), other.get(key, NOTHING)
            if not is_same(ours, theirs):
                for values in variations(ours, theirs, schema.of_key(key)):
                    yield [expected | {key: each} for each in values]
    elif isinstance(expected, list):
        yield from _of_list(expected, given if isinstance(given, list) else [], schema)
    else:
        yield _neighbours(expected, schema)


def _of_list(expected: list[Any], given: list[Any], schema: Schema) -> Iterator[list[Any]]:
    for index in range(max(len(expected), len(given))):
        ours, theirs = (each[index] if index < len(each) else NOTHING for each in (expected, given))
        if not is_same(ours, theirs):
            for values in variations(ours, theirs, schema.items):
                yield [[*expected[:index], each, *expected[index + 1 :]] for each in values]


def _neighbours(value: Any, schema: Schema) -> list[Any]:
    """A state that keeps only a text's length or a number's size is the same for one of these."""
    if schema.enum:
        return [each for each in schema.enum if each != value][:_MOST_MEMBERS]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        whole = isinstance(value, int) and "number" not in schema.types
        return [value + 1, value - 1, *([] if whole else [round(value + 0.01, 10)])]
    if not isinstance(value, str):
        return []
    if len(value) >= 10 and (day := _day(value[:10])):
        later = [f"{day + timedelta(1)}{value[10:]}"]
        return later + [_bumped(value, at) for at in _marks(value)[-1:] if at > 10]
    marks = _marks(value)
    return [_bumped(value, at) for at in sorted({*marks[:1], *marks[-1:]})] or [f"{value}x"]


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text[4] == "-" else None
    except ValueError:
        return None


def _marks(text: str) -> list[int]:
    return [at for at, each in enumerate(text) if each.isalnum()]


def _bumped(text: str, at: int) -> str:
    mark = text[at]
    return text[:at] + chr(ord(mark) + (-1 if mark in "9zZ" else 1)) + text[at + 1 :]


def is_respelling(expected: Any, given: Any) -> bool:
    """Whether two names differ only in case or spacing, or are two ways to write one path."""
    if isinstance(expected, list) and isinstance(given, list) and len(expected) == len(given):
        return all(map(is_respelling, expected, given))
    if not (isinstance(expected, str) and isinstance(given, str)):
        return is_same(expected, given)
    paths = (posixpath.normpath(each.strip().casefold()) for each in (expected, given))
    short, long = sorted(paths, key=len)
    return long in (short, f"/{short}", posixpath.normpath(f"{WORK_FOLDER}/{short}"))
