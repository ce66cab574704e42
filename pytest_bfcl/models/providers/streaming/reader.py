"""Reads one streamed response: its errors, its limits, and the time to its first token."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import BfclError, BrokenStream, Fault, LimitExceeded, TransientFault
from pytest_bfcl.core.records import Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.providers.statuses import error_for, error_text
from pytest_bfcl.models.providers.streaming.assembler import Assembler
from pytest_bfcl.models.providers.streaming.events import Event, EventParser

# Each token comes in an event of about 250 bytes, so this is room for half a million.
STREAM_BYTES = 128_000_000
# A connection can be used again only if its response is read to the end.
_SECONDS_FOR_THE_END = 0.25
_KEEP_ALIVES = (b"ping", b"keepalive", b"keep-alive", b"heartbeat")
_STATUS_OF_KIND = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "authentication_error": 401,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": 529,
}
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


async def read_whole(chunks: AsyncIterator[bytes], start: bytes = b"") -> bytes:
    received = bytearray(start)
    async for chunk in chunks:
        received += chunk
        limits.require(len(received), limits.RESPONSE_BYTES, "the response's size")
    return bytes(received)


def unasked_stream_hint(body: bytes) -> str:
    """For the message about a body that is not JSON."""
    if body.lstrip().startswith((b"data:", b"event:")):
        return f" (it is a stream, which needs {setting('stream')})"
    return ""


class StreamReader:
    """Is made just before its request is sent, which starts the clock."""

    def __init__(self, assembler: Assembler) -> None:
        self._assembler = assembler
        self._started = time.perf_counter()
        self._time_to_first_token = 0.0
        self._bytes = self._bytes_with_tokens = 0

    async def read(self, chunks: AsyncIterator[bytes]) -> bytes:
        """The body that the API would have sent whole, or that it did send whole."""
        chunk = b""
        async for chunk in chunks:
            self._count(chunk)
            if chunk.strip():
                break
        if chunk.lstrip().startswith((b"{", b"[", b"<")):
            # Not by the content type, which servers and proxies get wrong in both directions.
            return await read_whole(chunks, chunk)
        parser = EventParser()
        self._add(parser.feed(chunk))
        while not self._assembler.done and (more := await anext(chunks, None)) is not None:
            self._count(more)
            self._add(parser.feed(more))
        if self._assembler.done:
            # The reply is complete, whatever becomes of the connection.
            with suppress(Exception):
                await asyncio.wait_for(anext(chunks, None), _SECONDS_FOR_THE_END)
        else:
            self._add(parser.finish())
        return self._body()

    def timed(self, reply: Reply) -> Reply:
        return replace(reply, time_to_first_token=self._time_to_first_token)

    def _count(self, chunk: bytes) -> None:
        self._bytes += len(chunk)
        if self._bytes > STREAM_BYTES:
            over = f"the stream's size is over the limit of {STREAM_BYTES:,}"
            if self._bytes_with_tokens > STREAM_BYTES / 2:
                raise LimitExceeded(over)
            raise Fault(f"{over}, and most of it holds no token")

    def _add(self, events: list[Event]) -> None:
        assembler = self._assembler
        for event in events:
            before = assembler.generated
            try:
                self._add_one(event)
            except _MALFORMED:
                # To go on would lose a piece of the reply, and blame the model for it.
                shown = error_text(event.data.decode(errors="replace"))
                raise BrokenStream(f"the stream holds an unreadable event: {shown}") from None
            if assembler.generated > before:
                self._bytes_with_tokens += len(event.data)
                self._stop_clock()
            if assembler.done:
                break

    def _add_one(self, event: Event) -> None:
        data = event.data.strip()
        if event.name == b"error":
            raise self._error(_json_or_text(data))
        if data == b"[DONE]":
            self._assembler.done = True
        elif data and data not in _KEEP_ALIVES and event.name not in _KEEP_ALIVES:
            parsed = json.loads(data)
            if error := self._assembler.error_in(parsed):
                raise self._error(error)
            self._assembler.add(parsed)

    def _stop_clock(self) -> None:
        if not self._time_to_first_token:
            self._time_to_first_token = time.perf_counter() - self._started

    def _body(self) -> bytes:
        try:
            body = self._assembler.body()
            # As JSON, the halves of a surrogate pair that came in two events are one character.
            encoded = json.dumps(body).encode()
        except _MALFORMED:
            raise BrokenStream("the stream's events do not make up a reply") from None
        if body is None:
            raise BrokenStream("the stream ended with no finish reason")
        # The only token of an empty reply is its end.
        self._stop_clock()
        return encoded

    def _error(self, reported: object) -> BfclError:
        """The error means what it would in a response of its own, but an unknown one is retried."""
        if isinstance(reported, dict):
            reported = reported.get("error") or reported
        error = error_for(_status_of(reported), json.dumps({"error": reported}))
        status, mends = error.status, error.mends
        if type(error) in (Fault, TransientFault):
            pause = getattr(error, "retry_after", None)
            error = BrokenStream(f"the stream ended with an error ({error})", pause)
        # Once the model has begun, the server has accepted the history.
        error.status, error.mends = (None, ()) if self._assembler.generated else (status, mends)
        return error


def _json_or_text(data: bytes) -> object:
    try:
        return json.loads(data)
    except ValueError:
        return data.decode(errors="replace")


def _status_of(error: object) -> int:
    """The response's own status was 200, because it was sent before the error arose."""
    fields = error if isinstance(error, dict) else {}
    said = [str(fields.get(key)) for key in ("code", "status_code", "http_status_code", "type")]
    for each in said:
        if len(each) == 3 and each.isdecimal() and each[0] in "45":
            return int(each)
    return next((_STATUS_OF_KIND[each] for each in said if each in _STATUS_OF_KIND), 500)
