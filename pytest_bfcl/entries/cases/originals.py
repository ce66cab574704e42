"""Finds the official entry that a translated row comes from, by its id."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pytest_bfcl.core.answers import ExpectedRelevance, ExpectedRequest, ExpectedResults
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import EXECUTABLE, get_release
from pytest_bfcl.entries.benchmark.rows import read_category


@cache
def _known_category(version: str, name: str) -> str | None:
    release = get_release(version)
    category = release.canonical(name)
    return category if category in release.default_categories else None


def original_category(version: str, entry_id: str) -> str | None:
    """Accepts either release's spelling: `simple_0` is `simple_python_0`."""
    return _known_category(version, entry_id.rpartition("_")[0])


@cache
def _by_number(version: str, category: str) -> dict[str, Entry]:
    return {entry.id.rpartition("_")[2]: entry for entry in load_category(version, category)}


def find_original(version: str, entry_id: str) -> Entry | None:
    category = original_category(version, entry_id)
    return _by_number(version, category).get(entry_id.rpartition("_")[2]) if category else None


def offers_the_same(functions: Sequence[Json], original: Entry) -> bool:
    """Compares only the names of functions and parameters, which a translation keeps."""

    def names(docs: Sequence[Json]) -> set[tuple[str, frozenset[str]]]:
        return {(doc["name"], frozenset(doc["parameters"]["properties"])) for doc in docs}

    return names(functions) == names(original.all_functions)


@cache
def _written_answers(version: str, category: str) -> dict[str, Any]:
    rows = read_category(version, category, "possible_answer/")
    return {row["id"]: row["ground_truth"] for row in rows}


def is_answer_of(ground_truth: Any, original: Entry) -> bool:
    if isinstance(original.expected, ExpectedRelevance):
        return False
    if isinstance(original.expected, ExpectedRequest):
        return isinstance(ground_truth, str)
    if isinstance(original.expected, ExpectedResults):
        return bool(ground_truth == list(original.expected.calls))
    written = _written_answers(original.version, original.category)
    return original.id in written and ground_truth == written[original.id]


@cache
def executable_functions(version: str) -> frozenset[str]:
    """Returns the functions that the official executable categories call."""
    expectations = (entry.expected for name in EXECUTABLE for entry in load_category(version, name))
    return frozenset(
        function_name(source)
        for expected in expectations
        if isinstance(expected, ExpectedResults)
        for source in expected.calls
    )
