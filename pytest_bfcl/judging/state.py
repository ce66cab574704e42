"""Compares the public attributes of two backends, and finds the innermost places that differ."""

import inspect
import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from pytest_bfcl.core.records import Difference
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.tools.own import record_fields
from pytest_bfcl.tools.snapshots import attribute, ignoring

MOST_DIFFERENCES = 6
_DEEPEST = 20
_CONTEXT = 60
_NOTHING = object()


@cache
def _declared(kind: type) -> list[str]:
    """Lists the slots, properties and class attributes."""
    members = (each for base in kind.__mro__ for each in vars(base).items())
    return [name for name, value in members if not inspect.isroutine(value)]


def _public(instance: object) -> dict[str, Any]:
    kind: type = type(instance)
    names = [*getattr(instance, "__dict__", ()), *_declared(kind)]
    return {name: attribute(instance, name) for name in names if not name.startswith("_")}


def _is_handle(value: object) -> bool:
    """A lock or a connection has nothing to compare."""
    by_identity = type(value).__eq__ is object.__eq__
    return by_identity and not _by_attributes(value) and " at 0x" in repr(value)


def _by_attributes(value: object) -> bool:
    """Whether to compare by attributes: objects with no `__eq__` would never be equal."""
    has_attributes = hasattr(value, "__dict__") or hasattr(value, "__slots__")
    return has_attributes and type(value).__eq__ is object.__eq__


def state_differences(
    label: str, expected: object, actual: object, ignored: Sequence[str] = ()
) -> tuple[Difference, ...]:
    theirs, skips = _public(actual), ignoring(ignored) if ignored else None
    found = (
        difference
        for name, value in _public(expected).items()
        for difference in _differences(
            f"{label}.{name}", value, theirs.get(name, _NOTHING), (), skips
        )
    )
    return tuple(itertools.islice(found, MOST_DIFFERENCES))


def _children(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return {f"[{key!r}]": item for key, item in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": item for index, item in enumerate(value)}
    if _by_attributes(value):
        return {f".{name}": item for name, item in _public(value).items()}
    # The simulated file system's folders and files.
    if type(value).__module__.endswith("gorilla_file_system"):
        inside = getattr(value, "contents", None)
        if inside is None:
            return {".content": value.content}
        return {f"/{name}": item for name, item in inside.items()}
    return None


def _differences(
    where: str,
    expected: Any,
    actual: Any,
    parents: tuple[int, ...],
    skips: Callable[[str], object] | None,
) -> Iterator[Difference]:
    if id(expected) in parents or _equal(expected, actual) or (skips and skips(where)):
        return
    if type(expected) is type(actual) and _is_handle(expected):
        return
    ours, theirs = _children(expected), _children(actual)
    # A record's own `__eq__` would compare the ignored fields too.
    by_fields = skips is not None and record_fields(expected) is not None
    if by_fields:
        fields = (record_fields(each) or {} for each in (expected, actual))
        ours, theirs = ({f".{name}": item for name, item in each.items()} for each in fields)
    comparable = type(expected) is type(actual) and len(parents) < _DEEPEST
    if ours is None or theirs is None or not comparable:
        yield _leaf(where, expected, actual)
        return
    explained = (
        by_fields or _by_attributes(expected) or isinstance(expected, Mapping | list | tuple)
    )
    for key in {**ours, **theirs}:
        pair = ours.get(key, _NOTHING), theirs.get(key, _NOTHING)
        for difference in _differences(where + key, *pair, (*parents, id(expected)), skips):
            explained = True
            yield difference
    if not explained:
        yield _leaf(where, expected, actual)


def _equal(expected: Any, actual: Any) -> bool:
    try:
        return bool(expected == actual)
    except (RecursionError, ValueError):
        # A circular folder, or an array that compares item by item.
        return _shown(expected) == _shown(actual)


def _shown(value: Any) -> str:
    try:
        return ABSENT if value is _NOTHING else repr(value)
    except (RecursionError, ValueError):
        return f"({type(value).__name__}, too large to show)"


def _leaf(where: str, expected: Any, actual: Any) -> Difference:
    return text_difference(where, _shown(expected), _shown(actual))


def text_difference(where: str, *sides: str) -> Difference:
    """Of two long texts, shows the part where they begin to differ."""
    texts = list(sides)
    skipped = len(os.path.commonprefix(texts)) - _CONTEXT  # noqa: RUF071
    if skipped > _CONTEXT:
        texts = [f"... {text[skipped:]}" for text in texts]
    return Difference(shorten(where), *map(shorten, texts))
