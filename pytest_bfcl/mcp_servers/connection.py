"""One connection to an MCP server, with a fresh folder, for code that runs on any thread."""

import asyncio
import inspect
import json
import os
import shutil
import tempfile
import threading
from collections.abc import Coroutine
from concurrent import futures
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from mcp import Client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from pytest_bfcl.core.errors import Fault, TimedOut, UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.records import WORK_FOLDER, Backend, Json
from pytest_bfcl.mcp_servers.addresses import address_of
from pytest_bfcl.mcp_servers.janitor import Janitor
from pytest_bfcl.mcp_servers.transports import Trouble, child_process, over_http

_MOST_TOOLS, _LINES_OF_STDERR = 10_000, 8
_T = TypeVar("_T")
_starting = threading.Lock()


@cache
def _helpers() -> tuple[asyncio.AbstractEventLoop, Janitor]:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="MCP", daemon=True).start()
    return loop, Janitor()


os.register_at_fork(after_in_child=_helpers.cache_clear)


class Connection:
    """Each wait is bounded by `seconds`. Trouble with the server raises Fault."""

    def __init__(self, backend: Backend, seconds: float) -> None:
        self._backend, self._seconds = backend, seconds
        self._name = f"the MCP server {backend.name.partition(':')[2]}"
        self._address = address_of(backend)
        with _starting:
            self._loop, self._janitor = _helpers()
        self._folder = Path(tempfile.mkdtemp(dir=self._janitor.folder))
        self._trouble = Trouble()
        self._ready: futures.Future[Client] = futures.Future()
        self._ended: futures.Future[None] | None = None
        self._closing = asyncio.Event()

    def set_up(self) -> None:
        if not (path := self._backend.config.get("setup")):
            return
        try:
            if inspect.iscoroutine(
                result := import_object(path, self._backend.folder)(self._folder)
            ):
                asyncio.run(result)
        except (Exception, SystemExit) as cause:
            raise Fault(self._shown(f"the setup {path} failed: {cause!r}")) from None

    def open(self) -> None:
        self._ended = asyncio.run_coroutine_threadsafe(self._hold(), self._loop)
        self._client = self._wait(self._ready, "did not start")

    async def _hold(self) -> None:
        """The SDK's client must be entered and left by one task."""
        address, trouble = self._address, self._trouble
        local = child_process(address, self._folder, self._janitor, trouble)
        transport = over_http(address, trouble) if address.url else local

        async def connected() -> None:
            async with Client(transport, cache=None, validate_tool_results=False) as client:
                self._ready.set_result(client)
                await self._closing.wait()

        task = asyncio.ensure_future(connected())
        closing = asyncio.ensure_future(self._closing.wait())
        await asyncio.wait([task, closing], return_when=asyncio.FIRST_COMPLETED)
        closing.cancel()
        if not self._ready.done():
            task.cancel()
        (outcome,) = await asyncio.gather(task, return_exceptions=True)
        if not self._ready.done():
            self._ready.set_exception(Fault(_innermost(outcome)))

    def _wait(self, future: "futures.Future[_T]", failure: str) -> _T:
        assert self._ended
        either: list[futures.Future[Any]] = [future, self._ended]
        futures.wait(either, self._seconds, futures.FIRST_COMPLETED)
        done, ended = future.done(), self._ended.done()
        cause = future.exception() if done and not future.cancelled() else None
        if done and not future.cancelled() and cause is None:
            return future.result()
        if isinstance(cause, MCPError) and not isinstance(
            cause, ConnectionClosedError | SessionNotFoundError
        ):
            raise cause
        self.close()
        future.cancel()
        why = _innermost(cause) if cause else "the connection has ended"
        if not (done or ended):
            why = f"no answer within {self._seconds:g} s. If it needs longer, set BFCL_TOOL_TIMEOUT"
        why = "it sent far too much" if self._trouble.flooded else why
        last = self._shown(self._trouble.stderr.decode(errors="replace")).strip().splitlines()
        said = "".join(f"\n  {line[:300]}" for line in last[-_LINES_OF_STDERR:])
        message = self._shown(f"{self._name} {failure}: {why}.") + f" It last said:{said}" * bool(
            said
        )
        raise (Fault if done or ended else TimedOut)(message)

    def _ask(self, request: Coroutine[Any, Any, Any], failure: str) -> Json:
        answer = self._wait(asyncio.run_coroutine_threadsafe(request, self._loop), failure)
        found: Json = self._cleaned(
            answer.model_dump(mode="json", by_alias=True, exclude_none=True)
        )
        return found

    def tools(self) -> list[Json]:
        tools: list[Json] = []
        cursors: list[str | None] = [None]
        try:
            while len(tools) + len(cursors) < _MOST_TOOLS:
                request = self._client.list_tools(cursor=cursors[-1])
                page = self._ask(request, "did not list its tools")
                tools += page["tools"]
                if not (cursor := page.get("nextCursor")):
                    return tools
                cursors.append(cursor)
        except MCPError as cause:
            raise Fault(self._shown(f"{self._name} did not list its tools: {cause}")) from None
        raise Fault(f"{self._name} lists over {_MOST_TOOLS:,} tools, or its pages never end.")

    def call(self, name: str, arguments: Json) -> Json:
        """The protocol's result. A request that the server refuses is a result with `isError`."""
        try:
            # What cannot be sent is the caller's mistake, and no fault of the server.
            text = json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode().decode()
            real = json.loads(text.replace(WORK_FOLDER, json.dumps(str(self._folder))[1:-1]))
            return self._ask(self._client.call_tool(name, real), f"failed during {name}")
        except (MCPError, TypeError, ValueError) as cause:
            return {"content": [{"type": "text", "text": self._shown(str(cause))}], "isError": True}

    def _shown(self, text: str) -> str:
        for secret in sorted(self._address.secrets, key=len, reverse=True):
            text = text.replace(secret, "(hidden)")
        return text.replace(str(self._folder), WORK_FOLDER).replace(
            self._folder.name, WORK_FOLDER[1:]
        )

    def _cleaned(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._shown(key): self._cleaned(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self._cleaned, value))
        return self._shown(value) if isinstance(value, str) else value

    def close(self) -> None:
        if self._ended:
            self._loop.call_soon_threadsafe(self._closing.set)
            # The garbage collector may call this on the loop's own thread.
            if threading.current_thread().name != "MCP":
                with suppress(futures.TimeoutError, futures.CancelledError):
                    self._ended.result(timeout=10)
        shutil.rmtree(self._folder, ignore_errors=True)


def _innermost(cause: BaseException | None) -> str:
    while inner := getattr(cause, "exceptions", None):
        cause = inner[0]
    return (str(cause) or type(cause).__name__)[:300].rstrip(".")


def listed_tools(backend: Backend, seconds: float) -> list[Json]:
    """Calls no tool. Raises UsageError."""
    connection = Connection(backend, seconds)
    try:
        # A server of its own may need its folder filled to start. A shared one is left alone.
        if not backend.shared:
            connection.set_up()
        connection.open()
        return connection.tools()
    except Fault as cause:
        raise UsageError(str(cause)) from None
    finally:
        connection.close()
