"""The disputed entries, against their source and against `reference`."""

import csv

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl import evaluate, load_entries
from pytest_bfcl.explain.disputes import objections

pytestmark = NEEDS_SHARED


def as_written(entry):
    turns = [(e.messages, [doc["name"] for doc in e.new_functions]) for e in entry.turns]
    return turns, entry.backends, entry.expected


def test_each_objection_is_listed_and_one_to_v3_holds_in_v4_if_the_entry_is_unchanged():
    old, new = ({e.id: e for e in load_entries("multi_turn", version=v)} for v in ("v3", "v4"))
    expected = set()
    with (SHARED / "disputed.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            key, versions = row["id"], row["version"].split(" and ")
            if versions == ["v3"] and as_written(old[key]) == as_written(new[key]):
                versions.append("v4")
            facts = row["objection"], row["labelled_by"], row["version"], row["source"]
            expected |= {(version, key, *facts) for version in versions}
    assert {(*key, *each) for key, found in objections().items() for each in found} == expected


@pytest.mark.parametrize("version", ["v3", "v4"])
def test_exactly_the_entries_that_reference_fails_are_disputed_in_its_name(version):
    run = evaluate("reference", version=version, category="ast,multi_turn", progress=0).finished
    ours = {key for key, found in run.disputed.items() if not found[-1].source}
    assert ours == {each.id for each in run.verdicts if not each} != set()
    assert run.priorities == []
