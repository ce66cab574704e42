"""Compares the public attributes of two toolboxes, and finds the innermost places that differ."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import islice
from typing import Any

from pytest_bfcl.core.verdicts import Difference
from pytest_bfcl.core.wording import ABSENT
from pytest_bfcl.judging.differences import text_difference
from pytest_bfcl.tools.official import bounded_steps
from pytest_bfcl.tools.snapshots import Camera, ignoring
from pytest_bfcl.tools.toolbox import Toolbox

_DEEPEST = 20
_NOTHING = object()


def state_differences(
    expected: Toolbox, model: Toolbox, ignored: Sequence[str], most: int
) -> Iterator[list[Difference]]:
    """Up to `most` for each backend that differs."""
    skips = ignoring(ignored) if ignored else None
    for theirs, ours in zip(expected.sessions, model.sessions, strict=True):
        states = theirs.state(), ours.state()
        found = _of_backends(*states, skips) if ours.simulated else _of_own(*states, ignored)
        # Counting steps slows a comparison down.
        with bounded_steps() if ours.tangled else nullcontext():
            differences = list(islice(found, most))
        if differences:
            yield differences


def _of_own(
    expected: Mapping[str, object], actual: Mapping[str, object], ignored: Sequence[str]
) -> Iterator[Difference]:
    """Each side has classes of its own, so `==` would tell equal objects apart."""
    camera = Camera(ignored, only_public=True)
    for where, sides in camera.take(actual).changes_since(camera.take(expected)).items():
        yield text_difference(where, *(each or ABSENT for each in sides))


def _of_backends(
    expected: Mapping[str, object],
    actual: Mapping[str, object],
    skips: Callable[[str], object] | None,
) -> Iterator[Difference]:
    for label, instance in expected.items():
        for name, value in vars(instance).items():
            if not name.startswith("_"):
                other = getattr(actual[label], name, _NOTHING)
                yield from _differences(f"{label}.{name}", value, other, (), skips)


def _children(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return {f"[{key!r}]": item for key, item in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": item for index, item in enumerate(value)}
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
    ours, theirs = _children(expected), _children(actual)
    comparable = type(expected) is type(actual) and len(parents) < _DEEPEST
    if ours is None or theirs is None or not comparable:
        yield text_difference(where, _shown(expected), _shown(actual))
        return
    explained = isinstance(expected, Mapping | list | tuple)
    for key in {**ours, **theirs}:
        pair = ours.get(key, _NOTHING), theirs.get(key, _NOTHING)
        for difference in _differences(where + key, *pair, (*parents, id(expected)), skips):
            explained = True
            yield difference
    if not explained:
        yield text_difference(where, _shown(expected), _shown(actual))


def _equal(expected: Any, actual: Any) -> bool:
    try:
        return bool(expected == actual)
    except (RecursionError, ValueError):
        # A circular folder.
        return _shown(expected) == _shown(actual)


def _shown(value: Any) -> str:
    try:
        return ABSENT if value is _NOTHING else repr(value)
    except (RecursionError, ValueError):
        return f"({type(value).__name__}, too large to show)"
