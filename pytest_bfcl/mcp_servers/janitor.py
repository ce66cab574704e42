"""A small process that outlives this one, to end its servers and remove their folders.

It learns of this process's end when its input closes, which also happens after a kill.
"""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


class Janitor:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="pytest-bfcl-")).resolve()
        command = [sys.executable, "-I", "-S", __file__, str(self.folder)]
        # In a session of its own, Ctrl-C does not reach it.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        atexit.register(self._finish)

    def tell(self, group: int, is_running: bool) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):
            self._process.stdin.write(f"{group} {int(is_running)}\n".encode())

    def _finish(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=10)


def end_group(group: int) -> None:
    """A server's own children are in its group too."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)


def _watch(folder: str) -> None:
    running: set[int] = set()
    for group, is_running in (map(int, line.split()) for line in sys.stdin):
        (running.add if is_running else running.discard)(group)
    for group in running:
        end_group(group)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _watch(sys.argv[1])
