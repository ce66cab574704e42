"""Transports for the SDK's client that bound what a server sends, and leave no process behind.

The SDK's own for a child process reads a line of any length, and does not say which process it is.
"""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import islice
from typing import Any

import anyio
import httpx2
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.stdio import get_default_environment
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp_types import INTERNAL_ERROR, jsonrpc_message_adapter

from pytest_bfcl.core import limits
from pytest_bfcl.mcp_servers.addresses import Address
from pytest_bfcl.mcp_servers.janitor import Janitor, end_group

_KEPT_BYTES = 20_000
_MOST_STRAY_LINES = 10_000
# A server on real data gets this long to end by itself.
_GRACE_SECONDS = 2
_OBJECT, _MOST_TRIES = re.compile(r'\{\s{0,8}"(?:jsonrpc|id|result|error|method|params)"'), 8
_ESCAPE = re.compile(
    rb"\\(?:\\|ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?P<half>ud[89a-f][0-9a-f]{2}))",
    re.IGNORECASE,
)
_TOO_MANY_REQUESTS, _PAUSES = 429, (0.1, 0.3, 1, 2, 0)
_CLOSED = (anyio.ClosedResourceError, anyio.BrokenResourceError, anyio.EndOfStream, OSError)


class Trouble:
    """What is known of why a connection ended."""

    stderr = b""
    flooded = False


@asynccontextmanager
async def child_process(address: Address, janitor: Janitor, trouble: Trouble) -> AsyncIterator[Any]:
    environment = get_default_environment() | address.env
    process = await anyio.open_process(
        address.command, cwd=address.cwd, env=environment, start_new_session=True
    )
    janitor.tell(process.pid, is_running=True)
    received, incoming = anyio.create_memory_object_stream[SessionMessage | Exception](0)
    outgoing, to_send = anyio.create_memory_object_stream[SessionMessage](0)
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_read, process, received, trouble)
            tasks.start_soon(_write, process, to_send, received)
            tasks.start_soon(_keep_errors, process, trouble)
            try:
                yield incoming, outgoing
            finally:
                tasks.cancel_scope.cancel()
    finally:
        with (
            anyio.move_on_after(_GRACE_SECONDS if address.is_shared else 0, shield=True),
            suppress(*_CLOSED),
        ):
            assert process.stdin
            await process.stdin.aclose()
            await process.wait()
        end_group(process.pid)
        with anyio.move_on_after(_GRACE_SECONDS, shield=True), suppress(*_CLOSED):
            await _keep_errors(process, trouble)
            await process.aclose()
        janitor.tell(process.pid, is_running=False)
        for stream in (received, incoming, outgoing, to_send):
            stream.close()


async def _read(process: Process, received: Any, trouble: Trouble) -> None:
    assert process.stdout
    lines, stray = BufferedByteReceiveStream(process.stdout), 0
    with received, suppress(anyio.IncompleteRead, *_CLOSED):
        while stray < _MOST_STRAY_LINES:
            try:
                line = await lines.receive_until(b"\n", limits.RESPONSE_BYTES)
            except anyio.DelimiterNotFound:
                break
            stray += 1
            if message := _message_in(_whole_characters(line).decode(errors="replace")):
                if not hasattr(message, "method"):
                    # Only an answer to a request of ours shows that the server is still working.
                    stray = 0
                await received.send(SessionMessage(message))
        trouble.flooded = True


def _whole_characters(data: bytes) -> bytes:
    """A server that cuts a text may cut an emoji in two, which the SDK's parser refuses."""
    return _ESCAPE.sub(lambda found: rb"\ufffd" if found["half"] else found[0], data)


def _message_in(line: str) -> Any:
    """Many servers print something beside the protocol, and some end that with no line break."""
    for start in islice((each.start() for each in _OBJECT.finditer(line)), _MOST_TRIES):
        with suppress(ValueError):
            message = jsonrpc_message_adapter.validate_json(line[start:])
            # After other text, a request is a log of ours.
            return None if line[:start].strip() and hasattr(message, "method") else message
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        written = json.loads(line)
        if written["jsonrpc"] and not written.keys().isdisjoint(("result", "error")):
            error = {"code": INTERNAL_ERROR, "message": f"its reply is no JSON-RPC: {line:.200}"}
            reply = {"jsonrpc": "2.0", "id": written["id"], "error": error}
            return jsonrpc_message_adapter.validate_python(reply)
    return None


async def _write(process: Process, to_send: Any, received: Any) -> None:
    assert process.stdin
    with received, suppress(*_CLOSED):
        async for each in to_send:
            text = each.message.model_dump_json(by_alias=True, exclude_unset=True)
            await process.stdin.send(f"{text}\n".encode())


async def _keep_errors(process: Process, trouble: Trouble) -> None:
    assert process.stderr
    with suppress(*_CLOSED):
        async for chunk in process.stderr:
            trouble.stderr = (trouble.stderr + chunk)[-_KEPT_BYTES:]


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, inner: Any, trouble: Trouble) -> None:
        self._inner, self._trouble = inner, trouble

    async def __aiter__(self) -> AsyncIterator[bytes]:
        left, held = limits.RESPONSE_BYTES, bytearray()
        async for chunk in self._inner:
            if (left := left - len(chunk)) < 0:
                self._trouble.flooded = True
                raise httpx2.ReadError("the response is too large")
            # An escape never spans two lines, but it may span two chunks.
            lines, ending, rest = chunk.rpartition(b"\n")
            if ending:
                yield _whole_characters(bytes(held + lines + ending))
                held.clear()
            held += rest
        yield _whole_characters(bytes(held))

    async def aclose(self) -> None:
        await self._inner.aclose()


class _Patient(httpx2.AsyncClient):
    """Asks again after HTTP 429, with which a server says that it has done nothing."""

    async def send(self, request: httpx2.Request, **settings: Any) -> httpx2.Response:
        for pause in _PAUSES:
            response = await super().send(request, **settings)
            if response.status_code != _TOO_MANY_REQUESTS:
                return response
            await response.aclose()
            asked = response.headers.get("Retry-After", "")
            await anyio.sleep(max(pause, min(int(asked[:3]) if asked.isdecimal() else 0, 10)))
        raise httpx2.ReadError("HTTP 429, also after several tries")


@asynccontextmanager
async def over_http(address: Address, trouble: Trouble) -> AsyncIterator[Any]:
    async def watch(response: httpx2.Response) -> None:
        response.stream = _Bounded(response.stream, trouble)
        if response.status_code in (401, 403) or response.status_code >= 500:
            trouble.stderr = f"HTTP {response.status_code}".encode()
            raise httpx2.ReadError(f"HTTP {response.status_code}")

    # A compressed response could be far larger than what is counted. Each call has a time limit.
    headers, hooks = address.headers | {"Accept-Encoding": "identity"}, {"response": [watch]}
    async with (
        _Patient(headers=headers, timeout=None, event_hooks=hooks) as client,
        streamable_http_client(address.url, http_client=client) as streams,
    ):
        yield streams
