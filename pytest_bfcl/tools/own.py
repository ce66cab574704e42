"""A team's own functions and classes as tools."""

import asyncio
import copy
import dataclasses
import inspect
import itertools
from collections.abc import Awaitable, Callable, Container, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.imports import import_object
from pytest_bfcl.core.records import Backend, Entry
from pytest_bfcl.core.type_hints import holds_model, is_model, resolved_hint
from pytest_bfcl.tools.session import ToolSession


class PythonSession(ToolSession):
    """Only the functions that the entry offers can be called."""

    tangled = True

    def __init__(self, backend: Backend, entry: Entry) -> None:
        name = backend.name.rpartition(":")[2]
        namesakes = sum(each.name.endswith(f":{name}") for each in entry.backends)
        self._name, self._opened = name if namesakes == 1 else backend.name, open_own(backend)
        self._tools = tools_of(backend, self._opened)
        self.functions = self._tools.keys() & {doc["name"] for doc in entry.all_functions}

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> object:
        return self._tools[function](*arguments, **keywords)

    def state(self) -> Mapping[str, object]:
        return {} if inspect.isroutine(self._opened) else {self._name: self._opened}


def open_own(backend: Backend) -> Any:
    """The function, or a new instance of the class with `config` as its keyword arguments."""
    try:
        target = import_object(backend.name, backend.folder)
    except UsageError as cause:
        # Loading a case file checks this. A stored run may be judged where the module is not.
        raise Fault(str(cause)) from None
    if is_model(target):
        # A model describes a tool and has no code, so its result is what it validated.
        return lambda **fields: _validated(_adapter(target), fields).model_dump(mode="json")
    if not inspect.isclass(target):
        return target
    try:
        instance = target(**_with_models(target, copy.deepcopy(backend.config)))
    except (Exception, SystemExit) as cause:
        raise Fault(f"{backend.name} could not be made: {cause!r}") from cause
    _unshare(instance)
    return instance


def _unshare(instance: object) -> None:
    """A list in the class's body would be one list for the model's instance and all others."""
    for name, value in vars(type(instance)).items():
        shared = isinstance(value, dict | list | set) and getattr(instance, name) is value
        if shared and not name.startswith("__"):
            # Some classes take no new attribute, and some values no copy.
            with suppress(Exception):
                setattr(instance, name, copy.deepcopy(value))


def tools_of(backend: Backend, opened: Any) -> dict[str, Callable[..., Any]]:
    """The function under its name, or the instance's public methods."""
    if inspect.isroutine(opened):
        return {backend.name.partition(":")[2].rpartition(".")[2]: _as_tool(opened)}
    methods = inspect.getmembers(type(opened), inspect.isroutine)
    return {name: _as_tool(getattr(opened, name)) for name, _ in methods if name[0] != "_"}


def _as_tool(function: Callable[..., Any]) -> Callable[..., Any]:
    def tool(*arguments: Any, **keywords: Any) -> Any:
        try:
            named = dict(zip(_parameters(function), arguments, strict=False))
            given = [*_with_models(function, named).values(), *arguments[len(named) :]]
            result = function(*given, **_with_models(function, keywords))
            return _plain(asyncio.run(_await(result)) if inspect.isawaitable(result) else result)
        except (SystemExit, asyncio.CancelledError) as cause:
            # argparse exits on a bad argument. That is the call's end, and not the run's.
            raise RuntimeError(repr(cause)) from None

    return tool


def _parameters(function: Callable[..., Any]) -> dict[str, Any]:
    """For each parameter, what makes its pydantic models from plain values, or None."""
    # The cache must not keep the instance of a bound method alive.
    found = _adapters(getattr(function, "__func__", function))
    return dict(list(found.items())[inspect.ismethod(function) :])


@lru_cache(maxsize=1024)
def _adapters(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return {}
    hints = {name: resolved_hint(each.annotation, function) for name, each in parameters.items()}
    return {name: _adapter(hint) if holds_model(hint) else None for name, hint in hints.items()}


def _adapter(hint: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(hint)


def _validated(adapter: Any, value: Any) -> Any:
    """The model reads the error, and pydantic's own text has a link that names its version."""
    from pydantic import ValidationError

    try:
        return adapter.validate_python(value)
    except ValidationError as cause:
        flaws = ((".".join(map(str, each["loc"])), each["msg"]) for each in cause.errors())
        raise ValueError("; ".join(": ".join(filter(None, each)) for each in flaws)) from None


def _with_models(function: Callable[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    adapters = _parameters(function)
    return {
        name: _validated(adapter, value) if (adapter := adapters.get(name)) else value
        for name, value in values.items()
    }


def record_fields(value: Any) -> dict[str, Any] | None:
    """The fields of a dataclass or a pydantic model, or None for any other value."""
    if is_model(type(value)):
        return dict(value)
    if dataclasses.is_dataclass(type(value)):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    return None


def without_fields(result: Any, names: Container[str]) -> Any:
    fields = result if isinstance(result, dict) else record_fields(result)
    if fields is not None:
        return {
            key: without_fields(each, names) for key, each in fields.items() if key not in names
        }
    is_list = isinstance(result, list | tuple)
    return [without_fields(each, names) for each in result] if is_list else result


async def _await(result: Awaitable[Any]) -> Any:
    return await result


def _plain(result: Any) -> Any:
    """What would show and compare only by its address becomes its content."""
    kind: Any = type(result)
    if isinstance(result, Iterator):
        result = list(itertools.islice(result, limits.SEQUENCE_LENGTH + 1))
        limits.require(len(result), limits.SEQUENCE_LENGTH, "the length of a tool's result")
    elif is_model(kind):
        result = result.model_dump(mode="json")
    elif kind.__repr__ is object.__repr__ and hasattr(result, "__dict__"):
        result = {name: value for name, value in vars(result).items() if name[0] != "_"}
    if type(result) is dict:
        return {key: _plain(value) for key, value in result.items()}
    return list(map(_plain, result)) if type(result) is list else result
