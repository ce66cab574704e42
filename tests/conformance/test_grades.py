"""`grade` on the replies of many real models."""

import json
import lzma
from collections import Counter

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import grade, load_entries
from pytest_bfcl.core.answers import ExpectedCalls, ExpectedRelevance
from pytest_bfcl.storage.recordings import stored_transcript

pytestmark = [*NEEDS_SHARED, pytest.mark.filterwarnings("ignore:Text is no call")]


@pytest.fixture(scope="module")
def entries():
    return {entry.id: entry for entry in load_entries("ast")}


@pytest.fixture(scope="module")
def rows():
    with lzma.open(SHARED / "recordings/single-turn-replies.jsonl.xz") as lines:
        return [json.loads(line) for line in lines]


def test_only_an_official_pass_earns_it_all(entries, rows):
    tally = Counter()
    for row in rows:
        entry, reply = entries[row["id"]], row["result"]
        if not isinstance(reply, str):
            reply = next(stored_transcript(entry, row).steps).reply
        kind = "calls" if isinstance(entry.expected, ExpectedCalls) else "no call"
        tally[kind, row["status"], grade(entry, reply, row["format"]) == 1] += 1
    print(*sorted(tally.items()), sep="\n")
    assert tally.total() == 36649
    assert tally["calls", "failed", True] == tally["no call", "failed", True] == 0
    assert tally["calls", "passed", False] == 0
    assert tally["no call", "passed", True] > 5500


def test_no_constant_reply_averages_over_a_tenth(entries):
    """A call earns over 0.05 only where its function is right, which bounds every constant."""
    wanting = [each for each in entries.values() if each.expected != ExpectedRelevance(False)]
    right_for = Counter(
        name
        for each in wanting
        for name in (
            {name for name, _ in each.expected.calls}
            if isinstance(each.expected, ExpectedCalls)
            else {doc["name"] for doc in each.functions}
        )
    )
    bound = 0.05 + 0.95 * max(right_for.values()) / len(wanting)
    calls = [f"{name}()" for name, _ in right_for.most_common(20)]
    constants = ["", "I cannot help.", "[]", "[f()]", f"[{calls[0]}]", f"[{', '.join(calls)}]"]
    means = [sum(grade(e, each, "python") for e in wanting) / len(wanting) for each in constants]
    print(f"{len(wanting)} entries, bound {bound:.3f}, best tried {max(means):.3f}")
    assert max(means) <= bound <= 0.1
