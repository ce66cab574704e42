"""The reference model passes all but the entries that the docs list."""

import re
from pathlib import Path

import pytest
from model_support import reference_steps

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.formats import FORMATS


@pytest.mark.parametrize("format", ["native", "python"])
def test_only_the_listed_entries_fail(format):
    page = (Path(__file__).parents[1] / "docs/scores.md").read_text(encoding="utf-8")
    table = page.partition("## Entries that cannot be passed")[2].partition("(v3 only)")[0]
    listed = set(re.findall(r"`((?:simple|live)_\w+_[\d-]+)`", table))
    failed = set()
    for entry in (*load_entries("single_turn"), *load_entries("multi_turn", sample=15)):
        episode = Episode(entry, format)
        for _, reply in reference_steps(entry, FORMATS[format]()):
            episode.step(reply)
        if not episode.verdict.passed:
            failed.add(entry.id)
    assert failed == listed
