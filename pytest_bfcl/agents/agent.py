"""A team's agent: a function or a class, which is run on threads that are not the run's."""

import asyncio
import inspect
import threading
import traceback
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.framework_tools import framework_of
from pytest_bfcl.core.secrets import without_keys
from pytest_bfcl.core.spelling import setting

_FRAMES_SHOWN, _LONGEST_TRACEBACK, _CLOSING_SECONDS = 12, 4_000, 5
# An agent's HTTP client belongs to the loop that first used it, so a later run takes that again.
_idle_loops: list[asyncio.AbstractEventLoop] = []


class Agent:
    def __init__(self, given: Any, folder: str = "") -> None:
        """`given` is the agent, or `module:name`. Raises UsageError."""
        self.target = target = import_object(given, folder) if isinstance(given, str) else given
        inner = inspect.unwrap(target.func if isinstance(target, partial) else target)
        code: Any = inner if inspect.isroutine(inner) or inspect.isclass(inner) else type(inner)
        self.name = given if isinstance(given, str) else f"{code.__module__}:{code.__name__}"
        if framework_of(target) or not _takes_two(target):
            raise UsageError(
                f"{setting('agent')}: {self.name} must be a function of `messages` and `tools`, or "
                "a class with such a `__call__`. Write one that runs your agent."
            )
        try:
            source = Path(inspect.getsourcefile(code) or "").read_bytes()
        except (OSError, TypeError):
            source = b""
        # Git may check the same file out with other line ends.
        self.source = digest(source.replace(b"\r\n", b"\n").hex()) if source else None

    def for_a_trial(self) -> Any:
        return self.target() if inspect.isclass(self.target) else self.target


def _takes_two(target: Any) -> bool:
    try:
        if inspect.isclass(target):
            inspect.signature(target).bind()
            method = inspect.getattr_static(target, "__call__")
            return inspect.isfunction(method) and bool(inspect.signature(method).bind(0, 0, 0))
        return bool(inspect.signature(target).bind(0, 0))
    except (AttributeError, TypeError, ValueError):
        return False


def as_fault(cause: BaseException) -> Fault:
    """With its traceback as text, so that keys are masked and it reaches the run's files."""
    lines = traceback.format_exception(cause, limit=-_FRAMES_SHOWN)
    summary = without_keys(f"the agent raised {type(cause).__name__}: {cause}")[:600]
    return Fault(f"{summary}\n{without_keys(''.join(lines)).rstrip()[-_LONGEST_TRACEBACK:]}")


class AgentLoop:
    """One loop for all of a run's async trials, which is not the one that times them."""

    def __init__(self, workers: int) -> None:
        self._loop = _idle_loops.pop() if _idle_loops else asyncio.new_event_loop()
        self._executor = ThreadPoolExecutor(workers)
        self._loop.set_default_executor(self._executor)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    async def outcome(self, work: Awaitable[Any]) -> tuple[Any, BaseException | None]:
        async def guarded() -> tuple[Any, BaseException | None]:
            try:
                return await work, None
            except BaseException as cause:
                # SystemExit would end the loop, and with it every other trial.
                return None, cause

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(guarded(), self._loop))

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(_CLOSING_SECONDS)
        self._executor.shutdown(wait=False, cancel_futures=True)
        if not self._thread.is_alive():
            _idle_loops.append(self._loop)
