"""A team's own functions and classes as tools."""

import asyncio
import copy
import inspect
from collections.abc import Callable
from typing import Any

from pytest_bfcl.benchmark.imports import import_object
from pytest_bfcl.errors import Fault
from pytest_bfcl.records import Backend


def open_own(backend: Backend) -> Any:
    """The function, or a new instance of the class with `config` as its keyword arguments."""
    target = import_object(backend.name, backend.folder)
    if not inspect.isclass(target):
        return target
    try:
        return target(**copy.deepcopy(backend.config))
    except Exception as cause:
        raise Fault(f"{backend.name} could not be made: {cause!r}") from cause


def own_tools(backend: Backend, opened: Any) -> dict[str, Callable[..., Any]]:
    """The function under its name, or the instance's public methods."""
    if inspect.isroutine(opened):
        return {backend.name.partition(":")[2].rpartition(".")[2]: _awaited(opened)}
    methods = inspect.getmembers(type(opened), inspect.isroutine)
    return {name: _awaited(getattr(opened, name)) for name, _ in methods if name[0] != "_"}


def _awaited(function: Callable[..., Any]) -> Callable[..., Any]:
    if not inspect.iscoroutinefunction(function):
        return function
    return lambda *arguments, **keywords: asyncio.run(function(*arguments, **keywords))
