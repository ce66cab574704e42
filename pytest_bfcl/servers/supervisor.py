"""Runs a server, and ends it and its workers when standard input closes or brings a byte.

The system closes that pipe however pytest ends, so not even SIGKILL leaves a GPU occupied.
Run as a script, with the standard library only: `supervisor.py GRACE_SECONDS COMMAND...`.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

CANNOT_RUN = 127


def _end_all(server: "subprocess.Popen[bytes]", grace: float) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(server.pid)], capture_output=True)
        return
    # macOS answers with PermissionError for a group that holds only zombies.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(server.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        server.wait(grace)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(server.pid, signal.SIGKILL)


def main(grace: float, command: list[str]) -> int:
    asked_to_stop = threading.Event()

    def watch_input() -> None:
        with suppress(OSError):
            os.read(0, 1)
        asked_to_stop.set()

    # A CI job or a scheduler may signal every process of the job.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: threading.Thread(target=asked_to_stop.set).start())
    try:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as cause:
        print(f"cannot run {command[0]}: {cause.strerror}")
        return CANNOT_RUN
    threading.Thread(target=watch_input, daemon=True).start()
    while server.poll() is None and not asked_to_stop.wait(0.05):
        pass
    _end_all(server, grace)
    code = server.wait()
    # As a shell reports a death by signal.
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), sys.argv[2:]))
