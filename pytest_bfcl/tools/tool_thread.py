"""Runs a team's own code on a thread of its own, so that waiting for it can have a time limit."""

import contextvars
import ctypes
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from pytest_bfcl.core.errors import Fault, TimedOut
from pytest_bfcl.core.time_limit import TIMEOUT_VARIABLE, tool_seconds

_SHOWN_CHARACTERS = 200

_T = TypeVar("_T")
_Jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]


class _Abandoned(BaseException):
    """Not an Exception, which a tool may catch."""


class ToolThread:
    """One thread for all calls, because an object such as a sqlite connection works on only one.

    It ends with `close`, or with this object. As a daemon, it cannot delay the exit.
    """

    def __init__(self) -> None:
        self._seconds = tool_seconds()
        self._jobs = _Jobs()
        self._thread = threading.Thread(target=_serve, args=(self._jobs,), daemon=True)
        self._thread.start()
        self.close = weakref.finalize(self, self._jobs.put, None)

    def submit(self, work: Callable[[], _T]) -> Future[_T]:
        future: Future[_T] = Future()
        self._jobs.put((partial(contextvars.copy_context().run, work), future))
        return future

    def run(self, work: Callable[[], _T], what: str) -> _T:
        """Raises TimedOut, a fault: only the clock says that the call was too slow."""
        if threading.current_thread() is self._thread:
            return work()
        if not self.close.alive:
            raise Fault("the conversation has ended")
        if wait([future := self.submit(work)], self._seconds).done:
            return future.result()
        self.abandon()
        raise TimedOut(
            f"{what[:_SHOWN_CHARACTERS]} did not end within {self._seconds:g} s. If the tool needs "
            f"longer, set {TIMEOUT_VARIABLE} to more seconds."
        )

    def abandon(self) -> None:
        """Stops Python code at once, and a blocking call as soon as it returns."""
        if self.close.alive:
            identity = ctypes.c_ulong(self._thread.ident or 0)
            _interrupt(identity)
            self.close()


def _serve(jobs: _Jobs) -> None:
    with suppress(_Abandoned):
        while job := jobs.get():
            _complete(*job)
            # A finished job refers to its ToolThread, which could then never be collected.
            del job


def _complete(work: Callable[[], Any], future: Future[Any]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(work())
    except BaseException as cause:
        future.set_exception(cause)


def _interrupt(identity: ctypes.c_ulong) -> None:
    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
    raise_in(identity, ctypes.py_object(_Abandoned))
    # Until some thread takes such an exception, Python 3.11 spins in any function that is profiled,
    # as BFCL's tools are. A blocked thread may never take its own, so this one takes another.
    with suppress(_Abandoned):
        raise_in(ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_Abandoned))
        for _ in range(100):
            pass
