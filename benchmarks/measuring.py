"""Whole processes, timed from outside."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

OWN_SERVER = shlex.join([sys.executable, str(Path(__file__).with_name("server.py"))])


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __add__(self, later):
        return Cost(self.seconds + later.seconds, max(self.megabytes, later.megabytes))

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def median(costs):
    seconds, megabytes = zip(*((each.seconds, each.megabytes) for each in costs), strict=True)
    return Cost(statistics.median(seconds), statistics.median(megabytes))


def measure(command, folder, environment=None, exit_codes=(0, 1)):
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in exit_codes:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read()[-3000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def measure_pytest(folder, *arguments):
    return measure([sys.executable, "-m", "pytest", *map(str, arguments)], folder)


@contextmanager
def serving(command, *options):
    """`command` prints a base URL, and takes --name, --latency and --slots."""
    with subprocess.Popen(
        [*shlex.split(command), *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
