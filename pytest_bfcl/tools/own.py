"""A team's own functions and classes as tools."""

import asyncio
import copy
import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.framework_tools import (
    NoContext,
    context_parameters,
    framework_of,
    function_of,
    opened_tool,
)
from pytest_bfcl.core.records import Backend, Entry
from pytest_bfcl.core.schemas.type_hints import is_model
from pytest_bfcl.tools.conversions import Converter, adapter_for, plain, validated
from pytest_bfcl.tools.session import ToolSession
from pytest_bfcl.tools.worlds import World, names_used


class PythonSession(ToolSession):
    """Only the functions that the entry offers can be called."""

    def __init__(self, backend: Backend, entry: Entry, world: World) -> None:
        name = backend.name.rpartition(":")[2]
        namesakes = sum(each.name.endswith(f":{name}") for each in entry.backends)
        self._name = name if namesakes == 1 else backend.name
        self._world, self._opened = world, open_own(backend, world)
        self._tools = tools_of(backend, self._opened)
        if framework_of(self._opened) and not hasattr(function_of(self._opened), "__self__"):
            self._opened = function_of(self._opened)
        self.functions = self._tools.keys() & {doc["name"] for doc in entry.all_functions}

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> object:
        return self._tools[function](*arguments, **keywords)

    def state(self) -> Mapping[str, object]:
        return {} if inspect.isroutine(self._opened) else {self._name: self._opened}

    def works_on_state(self, function: str) -> bool:
        if inspect.isroutine(self._opened):
            return False
        method = getattr(self._opened, function, None) or function_of(self._opened)
        code = getattr(inspect.unwrap(method), "__code__", None)
        used = names_used(code) if code else frozenset()
        return not used.isdisjoint(dir(self._opened)) or any(map(self._world.is_container, used))


def open_own(backend: Backend, world: World) -> Any:
    """The function, or a new instance of the class with `config` as its keyword arguments."""
    try:
        target = world.find(backend.name, backend.folder)
    except UsageError as cause:
        # Loading a case file checks this. A stored run may be judged where the module is not.
        raise Fault(str(cause)) from None
    if is_model(target):
        # A model describes a tool and has no code, so its result is what it validated.
        return lambda **fields: validated(adapter_for(target), fields).model_dump(mode="json")
    if not inspect.isclass(target):
        return target
    try:
        return target(**Converter(target).keywords(copy.deepcopy(backend.config)))
    except (Exception, SystemExit) as cause:
        raise Fault(f"{backend.name} could not be made: {cause!r}") from cause


def tools_of(backend: Backend, opened: Any) -> dict[str, Callable[..., Any]]:
    """The function under its name, or the instance's public methods."""
    if framework_of(opened):
        doc, function = opened_tool(opened, backend.name)
        return {doc["name"]: _as_tool(function)}
    if inspect.isroutine(opened):
        return {backend.name.partition(":")[2].rpartition(".")[2]: _as_tool(opened)}
    methods = inspect.getmembers(type(opened), inspect.isroutine)
    return {name: _as_tool(getattr(opened, name)) for name, _ in methods if name[0] != "_"}


def _as_tool(function: Callable[..., Any]) -> Callable[..., Any]:
    converter = cache(lambda: Converter(function))
    context = cache(
        lambda: {e: NoContext(function.__name__, e) for e in context_parameters(function)}
    )

    def tool(*arguments: Any, **keywords: Any) -> Any:
        try:
            keywords = converter().keywords(keywords) | context()
            result = function(*converter().positional(arguments), **keywords)
            return plain(asyncio.run(_await(result)) if inspect.isawaitable(result) else result)
        except (SystemExit, asyncio.CancelledError) as cause:
            # argparse exits on a bad argument. That is the call's end, and not the run's.
            raise RuntimeError(repr(cause)) from None

    return tool


async def _await(result: Awaitable[Any]) -> Any:
    return await result
