"""Writes down all that tools' objects hold, private attributes included, as text by place."""

import enum
import inspect
import io
import os
import re
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from typing import Any

from pytest_bfcl.core.errors import Fault

_MOST_PLACES = 1_000_000
# What these modules make holds nothing that a call is judged by.
_INERT = ("_thread", "threading", "asyncio", "concurrent", "logging", "random", "re", "weakref")
# What these make stands for something outside the process.
_OUTSIDE = ("tempfile", "socket", "subprocess", "requests", "httpx", "urllib3", "aiohttp", "_io")
_IGNORED = "(ignored)"


@dataclass
class Snapshot:
    # Such as `Cart.items['tea']`, with the value there. A container has only its kind.
    places: dict[str, str] = field(default_factory=dict)
    # Something in it, such as a file or a socket, may have changed unseen.
    opaque: bool = False

    def changes_since(self, before: "Snapshot") -> dict[str, tuple[str | None, str | None]]:
        old, new = before.places, self.places
        return {at: (old.get(at), new.get(at)) for at in old | new if old.get(at) != new.get(at)}


def ignoring(names: Sequence[str]) -> Callable[[str], object]:
    """`orders.*.id` stands for each place that ends so. A list's index may be left out."""

    def step(name: str) -> str:
        if name == "*":
            return r"(?:\.\w+|\[[^\]]*\])"
        return rf"(?:\[\d+\])*(?:(?:^|\.){re.escape(name)}|\[['\"]?{re.escape(name)}['\"]?\])"

    paths = ("".join(map(step, name.split("."))) for name in names)
    return re.compile(f"(?:{'|'.join(paths)})$").search


def without_text(text: str, patterns: Iterable[str]) -> str:
    for pattern in patterns:
        text = re.sub(pattern, _IGNORED, text)
    return text


def attribute(instance: object, name: str) -> Any:
    try:
        return getattr(instance, name)
    except Exception as cause:
        return f"(raises {type(cause).__name__})"


def as_leaf(value: Any) -> str:
    """5.0 is 5, and the last digits of a float depend on the order of additions."""
    if isinstance(value, Decimal) and value.is_finite():
        return f"{value.normalize():f}"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.14g}"
    return repr(value)


def snapshot(
    objects: Mapping[str, object], ignored: Sequence[str] = (), ignored_text: Sequence[str] = ()
) -> Snapshot:
    """Goes level by level in sorted order, so an object met twice has the same place each time."""
    found, skips = Snapshot(), ignoring(ignored) if ignored else None
    # Each object is kept too, so that no other gets its id.
    seen: dict[int, tuple[str, object]] = {}
    queue = deque((name, each, True) for name, each in objects.items())
    while queue:
        place, value, is_root = queue.popleft()
        module = type(value).__module__.partition(".")[0]
        if (skips and not is_root and skips(place)) or module in _INERT:
            continue
        if id(value) in seen:
            found.places[place] = f"(the same as {seen[id(value)][0]})"
            continue
        children = _children(value, is_root, ignored_text)
        if children is None:
            # Before it is quoted, so that a pattern meets the line ends as they are.
            is_text = type(value) is str
            text = repr(without_text(str(value), ignored_text)) if is_text else as_leaf(value)
            hidden = module in _OUTSIDE or (not isinstance(value, str) and " at 0x" in text)
            found.opaque |= hidden or isinstance(value, os.PathLike)
            found.places[place] = (
                type(value).__name__
                if hidden
                else text
                if is_text
                else without_text(text, ignored_text)
            )
            continue
        # An empty list may be a default that all calls share.
        if children and not isinstance(value, tuple | frozenset):
            seen[id(value)] = place, value
        if not is_root:
            found.places[place] = _kind(value)
        queue += ((place + step, child, False) for step, child in children)
        if len(found.places) + len(queue) > _MOST_PLACES:
            raise Fault(
                f"the tools' state has over {_MOST_PLACES:,} values, some of them at {place:.100}. "
                "Leave what does not matter out, with `ignore_state`."
            )
    return found


def _kind(value: object) -> str:
    if isinstance(value, Mapping | AbstractSet):
        return "{...}"
    return "[...]" if isinstance(value, list | tuple | deque) else f"{type(value).__name__}(...)"


def _children(value: Any, is_root: bool, ignored_text: Sequence[str]) -> list[Any] | None:
    """None for a value that its text describes."""
    if value is None or isinstance(value, str | bytes | int | float | enum.Enum | os.PathLike):
        return None
    if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
        return []
    items = _items(value, ignored_text)
    has_attributes = hasattr(value, "__dict__") or hasattr(value, "__slots__")
    outside = type(value).__module__.partition(".")[0] in _OUTSIDE
    if (is_root and type(value) is not dict) or (items is None and has_attributes and not outside):
        kind: type = type(value)
        names = {*getattr(value, "__dict__", ()), *_declared(kind, is_root)}
        names |= {*(getattr(value, "__pydantic_private__", None) or ())}
        own = sorted(name for name in names if not name.startswith(("__", "_abc_")))
        return [*(items or ()), *((f".{name}", attribute(value, name)) for name in own)]
    return items


def _items(value: Any, ignored_text: Sequence[str]) -> list[tuple[str, Any]] | None:
    if isinstance(value, sqlite3.Connection):
        return [(f"[{index}]", line) for index, line in enumerate(value.iterdump())]
    if isinstance(value, io.StringIO | io.BytesIO):
        return [(".getvalue()", value.getvalue())]
    if type(value).__module__.startswith(("numpy", "torch", "pandas")):
        plain = getattr(value, "to_dict", None) or getattr(value, "tolist", None)
        return [("()", plain())] if plain else None
    if isinstance(value, list | tuple | deque):
        return [(f"[{index}]", item) for index, item in enumerate(value)]
    if not isinstance(value, Mapping | AbstractSet):
        return None
    by_key: dict[str, Any] = {}
    for key, item in value.items() if isinstance(value, Mapping) else ((e, True) for e in value):
        step = f"[{without_text(as_leaf(key), ignored_text)}]"
        # Keys that differ only in ignored text are told apart by their order.
        by_key[f"{step}#{len(by_key)}" if step in by_key else step] = item
    return sorted(by_key.items(), key=lambda each: each[0])


@cache
def _declared(kind: type, is_root: bool) -> list[str]:
    """Slots. For a tool's own class, also its class attributes and public properties."""

    def counts(name: str, member: object) -> bool:
        if inspect.ismemberdescriptor(member):
            return True
        if isinstance(member, property | cached_property):
            return is_root and not name.startswith("_")
        return is_root and not (inspect.isroutine(member) or inspect.isclass(member))

    bases = (base for base in kind.__mro__ if not base.__module__.startswith("pydantic"))
    return [name for base in bases for name, each in vars(base).items() if counts(name, each)]
