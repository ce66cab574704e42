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

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.servers import supervisor

GRACE_SECONDS = 15.0
_TAIL_BYTES = 200_000
_LINE_CHARACTERS = 600
_ERROR_LINES_SEARCHED = 30
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0e-\x1f\x7f]")
_SECRET_ARGUMENT = re.compile(r"(--[\w-]*(?:token|key)[ =])\S+")
_EXCEPTION = re.compile(r"(?:^|[\s\])])((?:\w+\.)*[A-Z]\w*(?:Error|Exception): \S.*)")
# These only say that another process failed, whose own exception stands earlier in the log.
_CONSEQUENCE = re.compile(r"root cause|initialization failed|EngineDeadError", re.IGNORECASE)
_ERROR_LINE = re.compile(r"\berror\b|\bfailed to\b|out of memory|\bcannot run\b", re.IGNORECASE)


@dataclass(frozen=True)
class ServerProcess:
    _supervisor: "subprocess.Popen[bytes]"
    log: Path
    # Where this server's output starts: a resumed run appends to the log.
    _offset: int

    @property
    def exit_code(self) -> int | None:
        return self._supervisor.poll()

    def last_lines(self, count: int = _TAIL_BYTES) -> list[str]:
        try:
            with self.log.open("rb") as file:
                file.seek(max(self._offset, self.log.stat().st_size - _TAIL_BYTES))
                text = _TERMINAL_CODE.sub("", file.read(_TAIL_BYTES).decode(errors="replace"))
        except OSError:
            return []
        lines = [line.rstrip()[:_LINE_CHARACTERS] for line in text.splitlines() if line.strip()]
        return lines[-count:]

    def cause_of_death(self) -> str:
        """The line of the log that most likely says why the server ended."""
        lines = self.last_lines()
        raised = [found[1] for found in map(_EXCEPTION.search, lines) if found]
        causes = [each for each in raised if not _CONSEQUENCE.search(each)]
        if causes:
            return causes[-1]
        # A native program reports the cause first, and then each step that failed because of it.
        errors = filter(_ERROR_LINE.search, lines[-_ERROR_LINES_SEARCHED:])
        return next(errors, "".join(lines[-1:])).strip()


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
        output = log.open("ab", buffering=0)
    except OSError as cause:
        raise UsageError(f"cannot write {log}: {cause.strerror}. See {setting('out')}.") from None
    with output:
        output.write(f"$ {shown_command(command)}\n".encode(errors="replace"))
        offset = output.tell()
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
        yield ServerProcess(process, log, offset)
    finally:
        assert process.stdin is not None
        # The byte is for the case that a forked child holds the pipe open too.
        with suppress(OSError), process.stdin:
            process.stdin.write(b"\n")
        with suppress(subprocess.TimeoutExpired):
            process.wait(2 * GRACE_SECONDS)
