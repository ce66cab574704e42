"""Notices that a tool's code writes a file, starts a program or uses the network.

No state shows what such a call did, so it is neither taken for harmless nor run as a probe.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

# Python's audit events.
_EVENTS = frozenset(
    {
        *("socket.connect", "socket.sendto", "socket.sendmsg", "http.client.send", "smtplib.send"),
        *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.kill"),
        *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.chmod"),
        *("os.link", "os.symlink", "os.putenv", "os.unsetenv", "open", "sqlite3.connect"),
    }
)
_WRITING = os.O_WRONLY | os.O_RDWR
_seen: ContextVar[list[str] | None] = ContextVar("outside", default=None)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (seen := _seen.get()) is None:
        return
    target = str(arguments[0]) if arguments else ""
    only_reads = event == "open" and not arguments[2] & _WRITING
    # An import inside a tool writes its bytecode.
    if not (only_reads or target == ":memory:" or _is_importing()):
        seen.append(event)


def _is_importing() -> bool:
    frame = sys._getframe(2)
    return frame.f_code.co_filename.startswith("<frozen importlib")


@cache
def _listen() -> None:
    """A hook cannot be removed again, so there is none until a team's own tool runs."""
    sys.addaudithook(_note)


@contextmanager
def watching_outside() -> Iterator[list[str]]:
    """The list gets an event each time that the code within reaches outside the process."""
    _listen()
    seen: list[str] = []
    token = _seen.set(seen)
    try:
        yield seen
    finally:
        _seen.reset(token)
