"""Runs the model's calls and the reference calls, and compares what they return."""

from pytest_bfcl.records import Entry, ExpectedRequest, ExpectedResults, Mismatch, Transcript


def check_results(
    entry: Entry, expected: ExpectedResults, transcript: Transcript
) -> Mismatch | None:
    raise NotImplementedError


def check_request(
    entry: Entry, expected: ExpectedRequest, transcript: Transcript
) -> Mismatch | None:
    raise NotImplementedError
