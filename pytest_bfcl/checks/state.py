"""Compares the public attributes of two backends, and finds the innermost places that differ."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from pytest_bfcl.checks.wording import ABSENT, shorten
from pytest_bfcl.records import Difference

_MOST_DIFFERENCES = 6
_DEEPEST = 20
_CONTEXT = 60
_NOTHING = object()


def _public(instance: object) -> dict[str, Any]:
    slots = (name for kind in type(instance).__mro__ for name in getattr(kind, "__slots__", ()))
    names = [*getattr(instance, "__dict__", ()), *slots]
    return {name: getattr(instance, name, None) for name in names if not name.startswith("_")}


def _by_attributes(value: object) -> bool:
    """A team's helper object with no `__eq__` would otherwise never equal its twin."""
    return type(value).__eq__ is object.__eq__ and hasattr(value, "__dict__")


def state_differences(label: str, expected: object, actual: object) -> tuple[Difference, ...]:
    theirs = _public(actual)
    found = (
        difference
        for name, value in _public(expected).items()
        for difference in _differences(f"{label}.{name}", value, theirs.get(name, _NOTHING), ())
    )
    return tuple(itertools.islice(found, _MOST_DIFFERENCES))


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
    where: str, expected: Any, actual: Any, parents: tuple[int, ...]
) -> Iterator[Difference]:
    if id(expected) in parents or _equal(expected, actual):
        return
    ours, theirs = _children(expected), _children(actual)
    comparable = type(expected) is type(actual) and len(parents) < _DEEPEST
    if ours is None or theirs is None or not comparable:
        yield _leaf(where, expected, actual)
        return
    explained = _by_attributes(expected) or isinstance(expected, Mapping | list | tuple)
    for key in {**ours, **theirs}:
        pair = ours.get(key, _NOTHING), theirs.get(key, _NOTHING)
        for difference in _differences(where + key, *pair, (*parents, id(expected))):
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
    texts = [_shown(expected), _shown(actual)]
    alike = itertools.takewhile(lambda pair: pair[0] == pair[1], zip(*texts, strict=False))
    skipped = sum(1 for _ in alike) - _CONTEXT
    if skipped > _CONTEXT:
        texts = [f"... {text[skipped:]}" for text in texts]
    return Difference(shorten(where), *map(shorten, texts))
