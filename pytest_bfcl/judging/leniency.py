"""Finds the passes of own cases that an exact comparison would not allow."""

from dataclasses import replace

from pytest_bfcl.core.records import Entry, ExpectedCalls, Transcript
from pytest_bfcl.judging import judge_transcript


def needed_leniency(entry: Entry, transcript: Transcript) -> bool:
    """Whether a transcript that passed would fail with `compare: exact`."""
    if entry.official or entry.exact or not isinstance(entry.expected, ExpectedCalls):
        return False
    return not judge_transcript(replace(entry, exact=True), transcript).passed
