"""The release's simulated backends, each entry's apart from every other's and bounded in work."""

import copy
import decimal
import inspect
import marshal
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import Backend
from pytest_bfcl.entries.benchmark.rows import BACKEND_FILES
from pytest_bfcl.entries.benchmark.wheel import open_wheel

# The only backend whose data a model can make circular.
FILE_SYSTEM = "GorillaFileSystem"
# The official harness answers a call to one of these with a refusal of its own.
REFUSED_NAMES = frozenset(["kill", "exit", "quit", "remove", "unlink", "popen", "Popen", "run"])
_GAP_BEFORE_BRACKET = re.compile(r"\b([A-Za-z_]\w*)\s+\(")
_SPACED_BRACKET = re.compile(r"\s\(")
# mpmath has one precision for the whole process, and `logarithm` sets it.
_MPMATH = threading.Lock()


def backend_module(version: str, name: str) -> Any:
    package = "eval_checker.multi_turn_eval.func_source_code"
    return open_wheel(version).module(f"{package}.{BACKEND_FILES[name]}")


def _copied(value: Any) -> Any:
    """A deep copy, at a tenth of `deepcopy`'s cost where the data is plain."""
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:
        return copy.deepcopy(value)


def open_simulated(version: str, backend: Backend) -> Any:
    instance = getattr(backend_module(version, backend.name), backend.name)()
    if hasattr(instance, "_load_scenario"):
        instance._load_scenario(_copied(backend.config), long_context=backend.long_context)
    if backend.long_context:
        # Its filler records are module-level dicts, which a booking would change for everyone.
        for name, value in vars(instance).items():
            if isinstance(value, dict | list):
                setattr(instance, name, _copied(value))
    return instance


class DefaultLists:
    """Stands in for the lists among a backend's default arguments, which a process has once.

    `post_tweet` stores its default list and `mention` extends it, which would change every later
    entry. With `lasting`, the calls of one session share a list, as in the official harness.
    """

    def __init__(self, lasting: bool = False) -> None:
        self._lasting = lasting
        self._lists: dict[tuple[str, str], list[Any]] = {}

    def of(self, method: Any, given: int = 0) -> dict[str, list[Any]]:
        """Keyword arguments for a bound method that gets `given` arguments by position."""
        lists = self._lists if self._lasting else {}
        return {
            name: lists.setdefault((method.__name__, name), [])
            for position, name in _with_default_list(getattr(method, "__func__", method))
            if position >= given + inspect.ismethod(method)
        }


@cache
def _with_default_list(function: Callable[..., Any]) -> list[tuple[int, str]]:
    parameters = enumerate(inspect.signature(function).parameters.values())
    return [(place, each.name) for place, each in parameters if isinstance(each.default, list)]


def close_gaps(code: str) -> str:
    """The official harness drops white space between a word and `(`, inside strings too."""
    return _GAP_BEFORE_BRACKET.sub(r"\1(", code) if _SPACED_BRACKET.search(code) else code


@contextmanager
def own_precision() -> Iterator[None]:
    """Keeps the precision that a math tool sets from outliving its call."""
    import mpmath

    with _MPMATH, mpmath.workdps(15), decimal.localcontext(decimal.Context()):
        yield


class _OutOfSteps(BaseException):
    """Not an Exception, which the backends catch."""


@contextmanager
def bounded_steps() -> Iterator[None]:
    """Ends a walk of a file system that `cp` and `mv` have made circular or vast.

    Counts function calls rather than seconds, so that a verdict is the same on every machine.
    """
    left = limits.TOOL_STEPS

    def count(frame: object, event: str, argument: object) -> None:
        nonlocal left
        left -= 1
        if left == 0:
            raise _OutOfSteps

    profiler = sys.getprofile()
    sys.setprofile(count)
    try:
        yield
    except _OutOfSteps:
        raise LimitExceeded(
            f"the work of a tool call is over the limit of {limits.TOOL_STEPS:,} steps"
        ) from None
    finally:
        # cProfile's own profiler is no function, and cannot be put back.
        sys.setprofile(profiler if callable(profiler) else None)
