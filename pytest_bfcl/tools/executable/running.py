"""Runs an executable entry's reference calls, and the model's calls, to their values."""

import copy
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from pytest_bfcl.core.errors import BfclError, Fault, UsageError
from pytest_bfcl.core.literals import PURE_FUNCTIONS, Evaluator, parse_expression
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.entries.benchmark.executable import needs_web
from pytest_bfcl.tools.executable import services
from pytest_bfcl.tools.executable.local import LOCAL_FUNCTIONS
from pytest_bfcl.tools.executable.web import WEB_FUNCTIONS, WebValue
from pytest_bfcl.tools.own import PythonSession
from pytest_bfcl.tools.sender import Response
from pytest_bfcl.tools.tool_thread import ToolThread
from pytest_bfcl.tools.worlds import World

_T = TypeVar("_T")
Functions = Mapping[str, Callable[..., Any]]
_BUILT_IN: Functions = {**LOCAL_FUNCTIONS, **WEB_FUNCTIONS}


@dataclass(frozen=True, slots=True)
class Raised:
    """Stands for the value of a call that has none."""

    message: str


def reference_hosts(calls: Iterable[str]) -> list[str]:
    """The hosts that these reference calls to built-in functions would ask."""
    values = (_evaluate(code, _BUILT_IN) for code in calls if needs_web([code]))
    return [value.request.host for value in values if isinstance(value, WebValue)]


class Runner:
    """For one verdict. Unless the entry is `live`, a web function's value stays a WebValue."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        # Each request goes out once, so that equal calls are equal whatever the service does.
        self._responses: dict[services.Request, Response] = {}
        self._hosts: set[str] = set()
        self._own = [backend for backend in entry.backends if not backend.official]
        self._thread = ToolThread() if self._own else None

    def run_reference(self, calls: Iterable[str]) -> list[Any]:
        """Raises Fault if a call has no value. Only the hosts asked here are open to the model."""
        functions, values = self._functions(), []
        for code in calls:
            value = self._timed(f"the reference call {code}", _evaluate, code, functions)
            if isinstance(value, WebValue):
                self._hosts.add(value.request.host)
            if isinstance(value := self._fetched(value), Raised):
                raise Fault(f"the reference call {code} failed: {value.message}")
            values.append(value)
        return values

    def run(self, calls: Iterable[Call]) -> list[Any]:
        functions = self._functions()
        values = (self._timed(f"the call {call}", _invoke, call, functions) for call in calls)
        return list(map(self._fetched, values))

    def _timed(self, what: str, function: Callable[..., _T], *arguments: Any) -> _T:
        work = partial(function, *arguments)
        return self._thread.run(work, what) if self._thread else work()

    def _functions(self) -> Functions:
        """A team's tools get a new world, so that the model's calls find no trace of others."""
        if not self._own:
            return _BUILT_IN
        world = World()
        sessions = (
            self._timed(f"making {each.name}", PythonSession, each, self._entry, world)
            for each in self._own
        )
        return {name: partial(each.call, name) for each in sessions for name in each.functions}

    def _fetched(self, value: Any) -> Any:
        if not (isinstance(value, WebValue) and self._entry.live):
            return value
        request = value.request
        if request.host not in self._hosts:
            return Raised(f"it would ask {request.host}, which no reference call does")
        if request not in self._responses:
            self._responses[request] = services.send(request)
        response = self._responses[request]
        if response.status != 200:
            return Raised(services.describe_status(request, response.status))
        try:
            return value.derive(json.loads(response.text))
        except (LookupError, TypeError, ValueError, ArithmeticError, RecursionError):
            return Raised(f"the response does not hold {value!r}")


def _evaluate(code: str, functions: Functions) -> Any:
    try:
        return Evaluator({**PURE_FUNCTIONS, **functions}).evaluate(parse_expression(code.strip()))
    except (UsageError, Fault):
        raise
    except Exception as cause:
        return _raised(cause)


def _invoke(call: Call, functions: Functions) -> Any:
    if call.misnamed or call.name not in functions:
        return Raised("there is no such function")
    try:
        # A function may keep or change its arguments, and the transcript must stay as it was.
        value = functions[call.name](**copy.deepcopy(call.arguments))
        if isinstance(value, WebValue):
            # Raises for a lone surrogate, which is in no URL.
            str(value.request)
        return value
    except BfclError:
        raise
    except Exception as cause:
        return _raised(cause)


def _raised(cause: Exception) -> Raised:
    return Raised(f"{type(cause).__name__}: {cause}")
