"""A small benchmark whose answers a test controls: question N expects the call `echo(number=N)`."""

import os
import signal
import subprocess
import sys
import time

from fake_server import calls, question


def write_cases(folder, size, name="count.yaml", sample=True):
    """Returns the flag that selects them. Their ids are n0, n1 and so on."""
    lines = [f"sample: {str(sample).lower()}"]
    lines += ["functions: [{name: echo, parameters: {number: int}}]", "cases:"]
    lines += [
        f"- {{id: n{n}, question: '{n}', expect: {{echo: {{number: {n}}}}}}}" for n in range(size)
    ]
    (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return f"--bfcl-cases={folder / name}"


def number(request):
    return int(question(request))


def counter(wrong=()):
    """Answers correctly, except for the numbers in `wrong`."""

    def answer(request):
        asked = number(request)
        return calls(("echo", {"number": -1 if asked in wrong else asked}))

    return answer


def asked(server):
    return sorted(map(number, server.requests))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def restore_sigint():
    """A job in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start_pytest(folder, server, *arguments):
    """For tests that signal the process. Its output goes to out.txt."""
    command = [sys.executable, "-m", "pytest", "--bfcl-model=m", f"--bfcl-base-url={server.url}"]
    with (folder / "out.txt").open("wb") as out:
        return subprocess.Popen(
            [*command, *arguments],
            cwd=folder,
            stdout=out,
            stderr=out,
            env=os.environ,
            preexec_fn=restore_sigint,
        )


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0
