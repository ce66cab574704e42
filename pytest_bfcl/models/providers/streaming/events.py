"""Parses server-sent events, from bytes that may be cut anywhere."""

import codecs
from typing import NamedTuple

from pytest_bfcl.core import limits


class Event(NamedTuple):
    name: bytes
    data: bytes


class EventParser:
    """Looks at each byte once, and holds no more than one event."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._after_carriage_return = False
        self._name = b""
        self._data = bytearray()

    def feed(self, chunk: bytes) -> list[Event]:
        if not chunk:
            return []
        split_crlf = self._after_carriage_return and chunk.startswith(b"\n")
        self._after_carriage_return = chunk.endswith(b"\r")
        lines = chunk[split_crlf:].splitlines()
        unfinished = b"" if chunk.endswith((b"\r", b"\n")) else lines.pop()
        if lines and self._line:
            lines[0] = bytes(self._line) + lines[0]
            self._line.clear()
        self._line += unfinished
        events = []
        for line in lines:
            if line:
                self._read_field(line)
            elif self._data:
                events.append(Event(self._name, bytes(self._data[:-1])))
                self._name = b""
                self._data.clear()
            else:
                self._name = b""
        self._require_small()
        return events

    def finish(self) -> list[Event]:
        """Some servers leave out the blank line after their last event."""
        return self.feed(b"\r\r")

    def _read_field(self, line: bytes) -> None:
        field, _, value = line.removeprefix(codecs.BOM_UTF8).partition(b":")
        value = value.removeprefix(b" ")
        if field == b"event":
            self._name = value
        elif field in (b"data", b"error"):
            # Until late 2025, llama.cpp sent an error in a field of that name.
            self._name = field if field == b"error" else self._name
            self._data += value + b"\n"
            self._require_small()

    def _require_small(self) -> None:
        size = len(self._line) + len(self._data)
        limits.require(size, limits.RESPONSE_BYTES, "the size of an event in the stream")
