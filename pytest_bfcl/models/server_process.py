"""A launched server's process and its log."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pytest_bfcl.errors import UsageError
from pytest_bfcl.models import supervisor

GRACE_SECONDS = 15.0
_TAIL_BYTES = 32_000
_LINE_CHARACTERS = 400
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0e-\x1f\x7f]")
_SECRET_ARGUMENT = re.compile(r"(--[\w-]*(?:token|key)[ =])\S+")


@dataclass(frozen=True)
class ServerProcess:
    _supervisor: "subprocess.Popen[bytes]"
    log: Path

    @property
    def exit_code(self) -> int | None:
        return self._supervisor.poll()

    def last_lines(self, count: int) -> list[str]:
        try:
            with self.log.open("rb") as file:
                file.seek(max(0, self.log.stat().st_size - _TAIL_BYTES))
                text = _TERMINAL_CODE.sub("", file.read(_TAIL_BYTES).decode(errors="replace"))
        except OSError:
            return []
        lines = [line.rstrip()[:_LINE_CHARACTERS] for line in text.splitlines() if line.strip()]
        return lines[-count:]


def shown_command(command: Sequence[str]) -> str:
    return _SECRET_ARGUMENT.sub(r"\1***", shlex.join(command))


def _environment(program: str) -> dict[str, str]:
    """No API key: the server would demand its own, and a checkpoint's code could read others."""
    variables = {name: text for name, text in os.environ.items() if not name.endswith("_API_KEY")}
    # Engines run helpers, such as ninja, that were installed beside them.
    path = os.pathsep.join([str(Path(program).parent), *os.get_exec_path()])
    return variables | {"PATH": path, "PYTHONUNBUFFERED": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}


@contextmanager
def running(command: Sequence[str], log: Path) -> Iterator[ServerProcess]:
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        # A resumed run adds to the log.
        output = log.open("ab", buffering=0)
    except OSError as cause:
        raise UsageError(f"cannot write {log}: {cause.strerror}. See --bfcl-out.") from None
    with output:
        output.write(f"$ {shown_command(command)}\n".encode(errors="replace"))
        process = subprocess.Popen(
            [sys.executable, "-I", supervisor.__file__, str(GRACE_SECONDS), *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            env=_environment(command[0]),
            # Ctrl-C must reach pytest alone, which then ends things in order.
            start_new_session=True,
        )
    try:
        yield ServerProcess(process, log)
    finally:
        assert process.stdin is not None
        # The byte is for the case that a forked child holds the pipe open too.
        with suppress(OSError), process.stdin:
            process.stdin.write(b"\n")
        with suppress(subprocess.TimeoutExpired):
            process.wait(2 * GRACE_SECONDS)
