"""Transports for the SDK's client that bound what a server sends, and leave no process behind.

The SDK's own for a child process reads a line of any length, and does not say which process it is.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
import httpx2
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.stdio import get_default_environment
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp_types import jsonrpc_message_adapter

from pytest_bfcl.core import limits
from pytest_bfcl.mcp_servers.addresses import Address
from pytest_bfcl.mcp_servers.janitor import Janitor, end_group

_KEPT_BYTES = 20_000
_MOST_STRAY_LINES = 10_000
# A server on real data gets this long to end by itself.
_GRACE_SECONDS = 2
_CLOSED = (anyio.ClosedResourceError, anyio.BrokenResourceError, anyio.EndOfStream, OSError)


class Trouble:
    """What is known of why a connection ended."""

    stderr = b""
    flooded = False


@asynccontextmanager
async def child_process(
    address: Address, folder: Path, janitor: Janitor, trouble: Trouble
) -> AsyncIterator[Any]:
    environment = get_default_environment() | address.env
    process = await anyio.open_process(
        address.command, cwd=address.cwd or folder, env=environment, start_new_session=True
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
            anyio.move_on_after(_GRACE_SECONDS if address.cwd else 0, shield=True),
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
            # Many servers print something beside the protocol.
            with suppress(ValueError):
                message = jsonrpc_message_adapter.validate_json(line.decode(errors="replace"))
                stray *= hasattr(message, "method")
                await received.send(SessionMessage(message))
        trouble.flooded = True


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
        left = limits.RESPONSE_BYTES
        async for chunk in self._inner:
            if (left := left - len(chunk)) < 0:
                self._trouble.flooded = True
                raise httpx2.ReadError("the response is too large")
            yield chunk

    async def aclose(self) -> None:
        await self._inner.aclose()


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
        httpx2.AsyncClient(headers=headers, timeout=None, event_hooks=hooks) as client,
        streamable_http_client(address.url, http_client=client) as streams,
    ):
        yield streams
