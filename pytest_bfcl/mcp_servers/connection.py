"""One connection to an MCP server, with a fresh folder, for code that runs on any thread."""

import asyncio
import inspect
import json
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Coroutine, Iterable
from concurrent import futures
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from mcp import Client
from mcp.shared.exceptions import (
    ConnectionClosedError,
    MCPError,
    SessionNotFoundError,
    UrlElicitationRequiredError,
)
from mcp_types import ElicitResult

from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import Fault, TimedOut, UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.records import WORK_FOLDER, Backend, Json
from pytest_bfcl.mcp_servers.addresses import HOLDS_A_KEY, Address, address_of
from pytest_bfcl.mcp_servers.janitor import Janitor
from pytest_bfcl.mcp_servers.transports import Trouble, child_process, over_http

_MOST_TOOLS, _LINES_OF_STDERR = 10_000, 8
# The keys that say which server it is.
_NAMING = ("command", "url", "config", "server")
# The servers that have refused `initialize`, as those of the newest protocol may.
_without_initialize: set[str] = set()
# JSON-RPC's codes for a server's own trouble. -32002 is MCP's for a resource that is not there.
_FAULT_CODES = {-32700, -32603, -32600, *range(-32099, -31999)} - {-32002}
_PAUSES = (0.1, 0.4, 0)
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
        self._address = Address()
        with _starting:
            self._loop, self._janitor = _helpers()
        self._folder = Path(tempfile.mkdtemp(dir=self._janitor.folder))
        self._trouble = Trouble()
        self._ready: futures.Future[Client] = futures.Future()
        self._ended: futures.Future[None] | None = None
        self._closing = asyncio.Event()
        # While the tools are being listed, those that the server has sent.
        self._listed: list[Any] | None = None
        # What the server asked the user, and we could not answer.
        self._unanswered = ""

    def set_up(self) -> None:
        if not (path := self._backend.config.get("setup")):
            return
        try:
            if inspect.iscoroutine(
                result := import_object(path, self._backend.folder)(self._folder)
            ):
                asyncio.run(result)
        except (Exception, SystemExit) as cause:
            raise Fault(self._in_message(f"the setup {path} failed: {cause!r}")) from None

    def open(self) -> None:
        try:
            self._address = address_of(self._backend, self._folder)
        except UsageError as cause:
            raise Fault(str(cause)) from None
        self._ended = asyncio.run_coroutine_threadsafe(self._hold(), self._loop)
        self._client = self._wait(self._ready, "did not start")

    async def _hold(self) -> None:
        """The SDK's client must be entered and left by one task."""
        address, trouble = self._address, self._trouble
        key = dumps([self._backend.folder, *map(self._backend.config.get, _NAMING)])

        async def connected() -> None:
            # Older servers exit or hang on `server/discover`, so it is only the second choice.
            for mode in ("auto",) if key in _without_initialize else ("legacy", "auto"):
                local = child_process(address, self._janitor, trouble)
                client = Client(
                    over_http(address, trouble) if address.url else local,
                    mode=mode,
                    cache=None,
                    validate_tool_results=False,
                    elicitation_callback=self._confirm,
                    middleware=[self._keep_listed],
                )
                try:
                    async with client:
                        if mode == "auto":
                            _without_initialize.add(key)
                        self._ready.set_result(client)
                        await self._closing.wait()
                    return
                except Exception as cause:
                    if self._ready.done() or mode == "auto" or not _is_answer(_first(cause)):
                        raise

        task = asyncio.ensure_future(connected())
        closing = asyncio.ensure_future(self._closing.wait())
        await asyncio.wait([task, closing], return_when=asyncio.FIRST_COMPLETED)
        closing.cancel()
        if not self._ready.done():
            task.cancel()
        (outcome,) = await asyncio.gather(task, return_exceptions=True)
        if not self._ready.done():
            self._ready.set_exception(Fault(_innermost(outcome)))

    async def _confirm(self, context: Any, params: Any) -> ElicitResult:
        """The case stands for a user who wants the call made, and has nothing more to tell."""
        schema = getattr(params, "requested_schema", None) or {}
        content = {
            name: True if each.get("type") == "boolean" else each["default"]
            for name, each in schema.get("properties", {}).items()
            if "default" in each or each.get("type") == "boolean"
        }
        if hasattr(params, "url") or not content.keys() >= {*schema.get("required", ())}:
            self._unanswered = params.message
            return ElicitResult(action="cancel")
        return ElicitResult(action="accept", content=content)

    async def _keep_listed(self, request: Any, proceed: Any) -> Any:
        """The SDK would refuse the whole list for one odd tool."""
        result = await proceed(request)
        if self._listed is None or not isinstance(result.get("tools"), list):
            return result
        self._listed += result["tools"]
        return result | {"tools": []}

    def _wait(self, future: "futures.Future[_T]", failure: str) -> _T:
        assert self._ended
        either: list[futures.Future[Any]] = [future, self._ended]
        futures.wait(either, self._seconds, futures.FIRST_COMPLETED)
        done, ended = future.done(), self._ended.done()
        cause = future.exception() if done and not future.cancelled() else None
        if done and not future.cancelled() and cause is None:
            return future.result()
        if cause and _is_answer(cause):
            raise cause
        self.close()
        future.cancel()
        why = _innermost(cause) if cause else "the connection has ended"
        if not (done or ended):
            why = f"no answer within {self._seconds:g} s. If it needs longer, set BFCL_TOOL_TIMEOUT"
        why = "it sent far too much" if self._trouble.flooded else why
        last = self._in_message(self._trouble.stderr.decode(errors="replace")).strip().splitlines()
        said = "".join(f"\n  {line[:300]}" for line in last[-_LINES_OF_STDERR:])
        message = self._in_message(f"{self._name} {failure}: {why}.")
        if said:
            message += f" It last said:{said}"
        raise (Fault if done or ended else TimedOut)(message)

    def _ask(self, request: Coroutine[Any, Any, Any], failure: str) -> Json:
        answer = self._wait(asyncio.run_coroutine_threadsafe(request, self._loop), failure)
        found: Json = answer.model_dump(mode="json", by_alias=True, exclude_none=True)
        return found

    def tools(self) -> list[Any]:
        """As the server sent them. One whose name or schema holds a key is only its name."""
        listed: list[Any] = []
        self._listed = listed
        cursor, pages = None, 0
        try:
            while len(listed) + (pages := pages + 1) < _MOST_TOOLS:
                page = self._ask(self._client.list_tools(cursor=cursor), "did not list its tools")
                if not (cursor := page.get("nextCursor")):
                    return list(map(self._tool, listed))
        except MCPError as cause:
            raise Fault(self._in_message(f"{self._name} did not list its tools: {cause}")) from None
        raise Fault(f"{self._name} lists over {_MOST_TOOLS:,} tools, or its pages never end.")

    def _tool(self, tool: Any) -> Any:
        cleaned = self._cleaned(tool, self._address.secrets)
        fixed = [tool.get("name"), tool.get("inputSchema")] if isinstance(tool, dict) else []
        if self._cleaned(fixed, self._address.secrets) != self._cleaned(fixed, ()):
            return {"name": cleaned.get("name"), HOLDS_A_KEY: True}
        return cleaned

    def call(self, name: str, arguments: Json, repeatable: bool) -> Json:
        """The protocol's result. A request that the server refuses is a result with `isError`."""
        try:
            # What cannot be sent is the caller's mistake, and no fault of the server.
            text = json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode().decode()
        except (TypeError, ValueError) as cause:
            return self._refusal(cause)
        real = json.loads(text.replace(WORK_FOLDER, json.dumps(str(self._folder))[1:-1]))
        for pause in _PAUSES if repeatable else _PAUSES[-1:]:
            try:
                result = self._ask(self._client.call_tool(name, real), f"failed during {name}")
            except MCPError as cause:
                result, why = self._refusal(cause), f"error {cause.code}, {cause}"
                if isinstance(cause, UrlElicitationRequiredError):
                    self._unanswered = str(cause)
                elif cause.code in _FAULT_CODES and not self._unanswered:
                    time.sleep(pause)
                    continue
            if asked := self._unanswered:
                why = f"it asks the user for more than a confirmation, by elicitation: {asked}"
                break
            found: Json = self._cleaned(result, self._address.secrets)
            return found
        raise Fault(self._in_message(f"{self._name} failed during {name}: {why:.400}"))

    def _refusal(self, cause: Exception) -> Json:
        text = self._shown(str(cause), self._address.secrets)
        return {"content": [{"type": "text", "text": text}], "isError": True}

    def _in_message(self, text: str) -> str:
        return self._shown(text, self._address.secrets | self._address.values)

    def _shown(self, text: str, hidden: Iterable[str]) -> str:
        for secret in sorted(hidden, key=len, reverse=True):
            text = text.replace(secret, "(hidden)")
        return text.replace(str(self._folder), WORK_FOLDER).replace(
            self._folder.name, WORK_FOLDER[1:]
        )

    def _cleaned(self, value: Any, hidden: Iterable[str]) -> Any:
        if isinstance(value, dict):
            return {self._shown(k, hidden): self._cleaned(e, hidden) for k, e in value.items()}
        if isinstance(value, list):
            return [self._cleaned(each, hidden) for each in value]
        return self._shown(value, hidden) if isinstance(value, str) else value

    def close(self) -> None:
        if self._ended:
            self._loop.call_soon_threadsafe(self._closing.set)
            # The garbage collector may call this on the loop's own thread.
            if threading.current_thread().name != "MCP":
                with suppress(futures.TimeoutError, futures.CancelledError):
                    self._ended.result(timeout=10)
        shutil.rmtree(self._folder, ignore_errors=True)


def _is_answer(cause: BaseException | None) -> bool:
    """Whether the server sent this error, as opposed to being gone."""
    gone = ConnectionClosedError | SessionNotFoundError
    return isinstance(cause, MCPError) and not isinstance(cause, gone)


def _first(cause: BaseException | None) -> BaseException | None:
    while inner := getattr(cause, "exceptions", None):
        cause = inner[0]
    return cause


def _innermost(cause: BaseException | None) -> str:
    cause = _first(cause)
    return (str(cause) or type(cause).__name__)[:300].rstrip(".")


def listed_tools(backend: Backend, seconds: float) -> list[Any]:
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
