"""Writes down all that tools' objects hold, private attributes included, as text by place."""

import enum
import functools
import hashlib
import inspect
import io
import marshal
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Changes
from pytest_bfcl.tools.databases import tables_of
from pytest_bfcl.tools.worlds import World

_MOST_PLACES = 1_000_000
# Plain data of a module that takes more bytes is a table to look things up in, and is one place.
_LARGE_DATA_BYTES = 100_000
# What these modules make holds nothing that a call is judged by.
_INERT = (
    *("_thread", "threading", "asyncio", "concurrent", "logging", "random", "re", "weakref"),
    *("typing", "__future__", "contextvars", "_contextvars"),
)
# What these make stands for something outside the process.
_OUTSIDE = (
    *("tempfile", "socket", "subprocess", "requests", "httpx", "httpx2", "urllib3", "aiohttp"),
    "_io",
)
_IGNORED = "(ignored)"
_Children = list[tuple[str, Any]]


@dataclass
class Snapshot:
    # Such as `Cart.items['tea']`, with the value there. A container has only its kind.
    places: dict[str, str] = field(default_factory=dict)
    # Something in it, such as a file or a socket, may have changed unseen.
    opaque: bool = False

    def changes_since(self, before: "Snapshot") -> Changes:
        old, new = before.places, self.places
        if old == new:
            return {}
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


class _Visit(NamedTuple):
    place: str
    value: Any
    # 0 for a tool's instance, and for a module.
    depth: int
    in_module: bool


@dataclass(frozen=True)
class Camera:
    """Takes snapshots. With a `world`, they show the data of its modules too."""

    ignored: Sequence[str] = ()
    ignored_text: Sequence[str] = ()
    # Leaves out each attribute whose name starts with an underscore.
    only_public: bool = False

    def take(self, objects: Mapping[str, object], world: World | None = None) -> Snapshot:
        """Goes level by level in sorted order, so an object met twice has one place each time."""
        found, skips = Snapshot(), ignoring(self.ignored) if self.ignored else None
        # Each object is kept too, so that no other gets its id.
        seen: dict[int, tuple[str, object]] = {}
        queue = deque(_Visit(name, each, 0, False) for name, each in objects.items())
        queue += (
            _Visit(name, each, 0, True) for name, each in (world.data() if world else {}).items()
        )
        while queue:
            place, value, depth, in_module = visit = queue.popleft()
            if type(value) in (int, bool, type(None)) and not (skips or self.ignored_text):
                found.places[place] = repr(value)
                continue
            module = type(value).__module__.partition(".")[0]
            if skips and depth and skips(place):
                if isinstance(value, dict | list | set):
                    seen.setdefault(id(value), (place, value))
                continue
            if id(value) in seen:
                found.places[place] = f"(the same as {seen[id(value)][0]})"
                continue
            if module in _INERT:
                continue
            if in_module and depth == 1 and (digest := _digest_if_large(value)):
                found.places[place] = digest
                continue
            if (children := self._children(visit, world)) is None:
                self._add_leaf(found, visit, module)
                continue
            # An empty list may be a default that all calls share.
            if children and not isinstance(value, tuple | frozenset):
                seen[id(value)] = place, value
            if depth and not _is_code(value) and (children or module != "sqlalchemy"):
                found.places[place] = _kind(value)
            queue += (_Visit(place + step, each, depth + 1, in_module) for step, each in children)
            if len(found.places) + len(queue) > _MOST_PLACES:
                raise Fault(
                    f"the tools' state has over {_MOST_PLACES:,} values, some of them at "
                    f"{place:.100}. Leave what does not matter out, with `ignore_state`."
                )
        return found

    def _add_leaf(self, found: Snapshot, visit: _Visit, module: str) -> None:
        value = visit.value
        if type(value) is str:
            # Before it is quoted, so that a pattern meets the line ends as they are.
            found.places[visit.place] = repr(without_text(value, self.ignored_text))
            return
        text = as_leaf(value)
        hidden = module in _OUTSIDE or (not isinstance(value, str) and " at 0x" in text)
        hidden |= hasattr(value, "__dict__") and not isinstance(value, enum.Enum | os.PathLike)
        found.opaque |= hidden or (isinstance(value, os.PathLike) and not visit.in_module)
        shown = type(value).__name__ if hidden else without_text(text, self.ignored_text)
        found.places[visit.place] = shown

    def _children(self, visit: _Visit, world: World | None) -> _Children | None:
        """None for a value that its text describes, or that cannot be looked into."""
        value, is_root = visit.value, not visit.depth
        if value is None or isinstance(value, str | bytes | int | float | enum.Enum | os.PathLike):
            return None
        if type(value) in (dict, list):
            return _items(value, self.ignored_text)
        if _is_code(value):
            return list(_held_by_code(value, world)) if world else []
        if (tables := _tables(visit)) is not None:
            if world and hasattr(value, "expunge_all"):
                world.sessions[id(value)] = value
            return _items(tables, self.ignored_text)
        package = type(value).__module__.partition(".")[0]
        if package == "sqlalchemy":
            return None if hasattr(value, "sync_engine") or hasattr(value, "sync_session") else []
        items = _items(value, self.ignored_text)
        has_attributes = hasattr(value, "__dict__") or hasattr(value, "__slots__")
        # A library's client in a module has pools and caches, which every call changes.
        is_foreign = package in _OUTSIDE or bool(
            visit.in_module and world and not world.owns(type(value))
        )
        is_open = isinstance(value, SimpleNamespace) or not is_foreign
        if not (is_root or (items is None and has_attributes and is_open)):
            return items
        kind: type = type(value)
        names = {*getattr(value, "__dict__", ()), *_declared(kind, is_root)}
        names |= {*(getattr(value, "__pydantic_private__", None) or ())}
        hidden = "_" if self.only_public else ("__", "_abc_")
        own = sorted(name for name in names if not name.startswith(hidden))
        return [*(items or ()), *((f".{name}", attribute(value, name)) for name in own)]


def _tables(visit: _Visit) -> Mapping[str, object] | None:
    try:
        return tables_of(visit.value)
    except Exception as cause:
        raise Fault(
            f"the database at {visit.place:.100} cannot be read: {cause}. Open it in `__init__` "
            "and leave it open, or name it under `ignore_state`."
        ) from None


def _digest_if_large(value: Any) -> str:
    with suppress(ValueError):
        # This version of the format is the same for equal data.
        if type(value) in (dict, list) and len(data := marshal.dumps(value, 2)) > _LARGE_DATA_BYTES:
            return f"(much data, with the digest {hashlib.sha256(data).hexdigest():.12})"
    return ""


def _is_code(value: object) -> bool:
    is_partial = isinstance(value, functools.partial)
    return (
        is_partial or inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value)
    )


def _held_by_code(code: Any, world: World) -> Iterator[tuple[str, Any]]:
    """The data in a closure, among default arguments or on a class."""
    if isinstance(code, functools.partial):
        yield from ((".func", code.func), (".args", code.args), (".keywords", code.keywords))
    elif inspect.isclass(code):
        # Enums and models keep machinery on their classes.
        if world.owns(code) and type(code).__module__ in ("builtins", "abc"):
            members = sorted(vars(code).items())
            for name, each in members:
                is_data = not hasattr(each, "__get__") and not name.startswith(("__", "_abc_"))
                if is_data or (
                    inspect.isfunction(each) and (name == "__init__" or name[1:2] != "_")
                ):
                    yield f".{name}", each
    elif inspect.isfunction(code) and world.owns(code):
        for name, cell in zip(code.__code__.co_freevars, code.__closure__ or (), strict=True):
            if name != "__class__":
                yield f".{name}", attribute(cell, "cell_contents")
        defaults = (*(code.__defaults__ or ()), *(code.__kwdefaults__ or {}).values())
        mutable = (each for each in defaults if isinstance(each, dict | list | set))
        yield from ((f".(default {number})", each) for number, each in enumerate(mutable, 1))
        yield from ((f".{key}", each) for key, each in vars(code).items() if key[:2] != "__")
    elif not inspect.ismodule(owner := getattr(code, "__self__", None)) and owner is not None:
        yield ".__self__", owner


def _kind(value: object) -> str:
    if isinstance(value, Mapping | AbstractSet):
        return "{...}"
    return "[...]" if isinstance(value, list | tuple | deque) else f"{type(value).__name__}(...)"


def _items(value: Any, ignored_text: Sequence[str]) -> _Children | None:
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
