"""Runs jobs on one asyncio loop, a limited number at a time, so that the server stays full."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from pytest_bfcl.core.errors import RunAborted

Job = Callable[[], Coroutine[Any, Any, None]]


class Scheduler:
    """`on_error` is told of an exception that escapes from a job."""

    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        # None before the start and after the end.
        self._concurrency: Callable[[], int] | None = None
        self._on_error = on_error
        self._queue: OrderedDict[object, Job] = OrderedDict()
        self._running: dict[asyncio.Task[None], object] = {}
        self._waiting: dict[object, list[tuple[object, Job]]] = {}

    @property
    def busy(self) -> int:
        return len(self._running)

    def add(self, key: object, job: Job, after: tuple[object, Job] | None = None) -> None:
        """`after` is a job that must end first. It runs once, however many wait for it."""
        if after is None:
            self._queue[key] = job
            return
        if after[0] not in self._waiting:
            self._waiting[after[0]] = []
            self.add(*after)
            self.prioritize(after[0])
        self._waiting[after[0]].append((key, job))

    def prioritize(self, key: object) -> None:
        if key in self._queue:
            self._queue.move_to_end(key, last=False)
        self.fill()

    def postpone(self, keys: Iterable[object]) -> None:
        for key in keys:
            if key in self._queue:
                self._queue.move_to_end(key)

    def start(self, concurrency: Callable[[], int]) -> None:
        self._concurrency = concurrency
        self.fill()

    async def cancel(self) -> None:
        self._concurrency = None
        self._queue.clear()
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def fill(self) -> None:
        """Starts as many jobs as there is room for. Call it when the concurrency has risen."""
        while self._queue and self._concurrency and len(self._running) < self._concurrency():
            key, job = self._queue.popitem(last=False)
            task = asyncio.ensure_future(job())
            self._running[task] = key
            task.add_done_callback(self._free_slot)

    def _free_slot(self, task: asyncio.Task[None]) -> None:
        self._queue.update(self._waiting.pop(self._running.pop(task), ()))
        cause = RunAborted("a request was cancelled") if task.cancelled() else task.exception()
        if cause and self._concurrency:
            self._concurrency = None
            self._on_error(cause)
        self.fill()
