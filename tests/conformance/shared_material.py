"""Recorded runs of the official harness, in the folder `shared` beside the checkout."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
NEEDS_SHARED = [
    pytest.mark.conformance,
    pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared beside the checkout"),
]


def official_verdicts(folder):
    rows = (folder / "verdicts.tsv").read_text(encoding="utf-8").splitlines()[1:]
    fields = (row.split("\t") for row in rows)
    # For an error, the last column says how the official checker scored it.
    return {id: (status, kind if status == "failed" else "") for id, status, kind in fields}


def our_verdicts(outcome):
    return {
        id: (row["status"], row["kind"] if row["status"] == "failed" else "")
        for id, row in outcome.verdicts.items()
        if row["status"] != "skipped"
    }


def differences(ours, official):
    return {
        id: (ours.get(id), official.get(id))
        for id in ours.keys() | official.keys()
        if ours.get(id) != official.get(id)
    }


class Tape:
    def __init__(self, name, url):
        self.folder, self.url = SHARED / "tapes" / name, url

    @property
    def stats(self):
        with urllib.request.urlopen(self.url.replace("/v1", "/stats"), timeout=30) as response:
            return json.load(response)


@contextmanager
def playing(name, *options):
    command = [sys.executable, SHARED / "tools/tape_server.py", SHARED / "tapes" / name]
    with subprocess.Popen(
        [*command, "--name=m", *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield Tape(name, server.stdout.readline().strip())
        finally:
            server.kill()
