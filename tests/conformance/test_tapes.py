"""Whole runs against servers that answer only the requests that the official harness sent."""

import csv
import json
import subprocess
import sys

import pytest
from shared_material import NEEDS_SHARED, differences, official_verdicts, our_verdicts, playing

from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.baselines import COUNTS_OF, baseline_text
from pytest_bfcl.tools.memory import has_vector_extra

pytestmark = NEEDS_SHARED
CORE = "--bfcl-category=ast,multi_turn"
EVALUATE = """
import json, sys, pytest_bfcl
result = pytest_bfcl.evaluate("m", base_url=sys.argv[1], format=sys.argv[2], category=sys.argv[3])
verdicts = {key: [each.status, each.kind] for key, each in result.verdicts.items()}
json.dump([verdicts, result.summary["scores"], "pytest" in sys.modules], sys.stdout)
"""


def assert_evaluate_agrees(run, tape, format):
    command = [sys.executable, "-c", EVALUATE, tape.url, format, CORE.partition("=")[2]]
    verdicts, scores, imports_pytest = json.loads(subprocess.check_output(command))
    assert verdicts == {id: [row["status"], row["kind"]] for id, row in run.verdicts.items()}
    assert (scores, imports_pytest) == (run.summary["scores"], False)


def scores_in(table):
    header, row = csv.reader(table.read_text(encoding="utf-8").splitlines())
    meaningless = ("Model", "Total Cost", "Latency")
    return [pair for pair in zip(header, row, strict=True) if not pair[0].startswith(meaningless)]


def assert_same_tables(run, tape):
    official = {each.name: scores_in(each) for each in (tape.folder / "score").glob("*.csv")}
    assert {each.name: scores_in(each) for each in (run.folder / "score").glob("*.csv")} == official


@pytest.mark.parametrize(
    ("name", "format", "selection", "entries", "requests"),
    [
        ("v4-native", "native", CORE, 4441, 12889),
        ("v4-python", "python", CORE, 4441, 12628),
        ("v3-native", "native", CORE, 4441, 12807),
        ("v3-python", "python", CORE, 4441, 12688),
        ("v4-format-sensitivity", "python", "--bfcl-category=format_sensitivity", 5200, 5200),
    ],
)
def test_tape(bfcl, name, format, selection, entries, requests):
    with playing(name) as tape:
        options = [f"--bfcl-version={name[:2]}", f"--bfcl-format={format}"]
        run = bfcl("-q", selection, *options, server=tape)
        assert (tape.stats["misses"], tape.stats["hits"]) == (0, requests)
        if name in ("v4-native", "v4-python"):
            assert_evaluate_agrees(run, tape, format)
    assert len(run.verdicts) == entries
    assert differences(our_verdicts(run), official_verdicts(tape.folder)) == {}
    assert_same_tables(run, tape)
    assert run.code == 1
    if selection == CORE:
        for group in ("non_live", "live", "multi_turn"):
            _, (_, official), *_ = scores_in(tape.folder / f"score/data_{group}.csv")
            assert f"{run.summary['scores'][group]['percent']:.2f}%" == official
        assert ("overall" in run.summary["scores"]) == name.startswith("v3")


@pytest.mark.parametrize("category", ["memory_kv,memory_rec_sum", "memory"])
def test_memory_tape(bfcl, category):
    if category == "memory" and not has_vector_extra():
        pytest.skip("memory_vector needs the extra `memory`")
    with playing("v4-memory") as tape:
        options = ["--bfcl-format=python", f"--bfcl-category={category}"]
        run = bfcl("-q", *options, server=tape)
        stats = tape.stats
    official = official_verdicts(tape.folder)
    if category == "memory":
        assert stats["hits"] == 2683
        assert_same_tables(run, tape)
    else:
        official = {id: each for id, each in official.items() if "vector" not in id}
    assert stats["misses"] == 0
    assert differences(our_verdicts(run), official) == {}


def test_xdist_keeps_the_server_full(bfcl):
    with playing("v4-native", "--latency=0.2") as tape:
        options = ["-k", "multi_turn", "-n", "2", "--bfcl-concurrency=64"]
        run = bfcl("-q", *options, server=tape)
        stats = tape.stats
    assert (len(run.verdicts), stats["hits"], stats["misses"]) == (800, 9248, 0)
    assert 58 <= stats["peak_in_flight"] <= 64
    official = official_verdicts(tape.folder)
    assert our_verdicts(run) == {id: each for id, each in official.items() if "multi_turn" in id}


def test_a_fifth_of_requests_failing_changes_no_verdict(bfcl, pytester):
    with playing("v4-native", "--fault-rate=0.2") as tape:
        counts = {id: COUNTS_OF[each[0]] for id, each in official_verdicts(tape.folder).items()}
        (pytester.path / "own.json").write_text(
            baseline_text(Baseline("", {"version": "v4"}, counts))
        )
        options = ["--bfcl-concurrency=128", "--bfcl-baseline=own.json"]
        run = bfcl("-q", CORE, *options, server=tape)
        assert run.code == 0
        assert tape.stats["faults"] > 2500
    assert differences(our_verdicts(run), official_verdicts(tape.folder)) == {}
