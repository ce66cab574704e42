"""A team's own functions and classes as tools."""

import asyncio
import copy
import inspect
import itertools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any

from pytest_bfcl import limits
from pytest_bfcl.benchmark.imports import import_object
from pytest_bfcl.errors import Fault, UsageError
from pytest_bfcl.records import Backend


def open_own(backend: Backend) -> Any:
    """The function, or a new instance of the class with `config` as its keyword arguments."""
    try:
        target = import_object(backend.name, backend.folder)
    except UsageError as cause:
        # Loading a case file checks this. A stored run may be judged where the module is not.
        raise Fault(str(cause)) from None
    if not inspect.isclass(target):
        return target
    try:
        instance = target(**copy.deepcopy(backend.config))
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


def own_tools(backend: Backend, opened: Any) -> dict[str, Callable[..., Any]]:
    """The function under its name, or the instance's public methods."""
    if inspect.isroutine(opened):
        return {backend.name.partition(":")[2].rpartition(".")[2]: _as_tool(opened)}
    methods = inspect.getmembers(type(opened), inspect.isroutine)
    return {name: _as_tool(getattr(opened, name)) for name, _ in methods if name[0] != "_"}


def _as_tool(function: Callable[..., Any]) -> Callable[..., Any]:
    def tool(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = function(*arguments, **keywords)
            return _plain(asyncio.run(_await(result)) if inspect.isawaitable(result) else result)
        except (SystemExit, asyncio.CancelledError) as cause:
            # argparse exits on a bad argument. That is the call's end, and not the run's.
            raise RuntimeError(repr(cause)) from None

    return tool


async def _await(result: Awaitable[Any]) -> Any:
    return await result


def _plain(result: Any) -> Any:
    """What would show and compare only by its address becomes its content."""
    kind: Any = type(result)
    if isinstance(result, Iterator):
        result = list(itertools.islice(result, limits.SEQUENCE_LENGTH + 1))
        limits.require(len(result), limits.SEQUENCE_LENGTH, "the length of a tool's result")
    elif kind.__repr__ is object.__repr__ and hasattr(result, "__dict__"):
        result = {name: value for name, value in vars(result).items() if name[0] != "_"}
    if type(result) is dict:
        return {key: _plain(value) for key, value in result.items()}
    return list(map(_plain, result)) if type(result) is list else result
