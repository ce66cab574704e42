"""Published result files, judged again."""

import json
import lzma
import random
import statistics
from pathlib import Path

import pytest
from shared_material import NEEDS_SHARED, SHARED, differences, official_verdicts, our_verdicts

from pytest_bfcl import Reply, Verdict, evaluate, load_entries
from pytest_bfcl.core.records import Transcript
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.gate.rules import GateRules
from pytest_bfcl.gate.sequential import SequentialGate
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.baselines import COUNTS_OF, baseline_text
from pytest_bfcl.storage.recordings import stored_transcript

pytestmark = NEEDS_SHARED
RECORDINGS = SHARED / "recordings"
INDEX = (RECORDINGS / "index.tsv").read_text("utf-8").splitlines()[1:] if SHARED.is_dir() else []
FIXED_A, FIXED_B, OLD_VLLM = (
    RECORDINGS / f"gpt-oss-120b-{name}" for name in ("fixed-a", "fixed-b", "vllm-0.11")
)


# Each is judged against a baseline too, with the lost and gained entries that must fail the gate.
GATED = {FIXED_A: (FIXED_B, None), FIXED_B: (FIXED_A, None), OLD_VLLM: (FIXED_B, (139, 49))}


@pytest.mark.parametrize(("name", "version", "format"), [row.split("\t")[:3] for row in INDEX])
def test_recording(bfcl, name, version, format):
    recording, gate = RECORDINGS / name, []
    before, failing = GATED.get(recording, (None, None))
    if before:
        Path("before.json").write_text(baseline_text(baseline_of(before)))
        gate = ["--bfcl-baseline=before.json"]
    run = bfcl("-q", f"--bfcl-replay={recording}", *gate)
    assert differences(our_verdicts(run), official_verdicts(recording)) == {}
    assert run.summary["settings"]["version"] == version
    if name == "dead-server":
        assert (run.code, run.summary["counts"]["passed"]) == (2, 0)
    else:
        code = int(not before or bool(failing))
        assert (run.code, run.summary["settings"]["format"]) == (code, format)
    if before:
        assert_gate(run.summary, failing)
    if failing:
        from_python = evaluate(replay=recording, baseline="before.json").summary
        for part in ("scores", "counts", "gate"):
            assert json.loads(json.dumps(from_python[part])) == run.summary[part]


def assert_gate(summary, failing):
    (multi_turn,) = (c for c in summary["gate"]["comparisons"] if c["scope"] == "multi_turn")
    assert (summary["gate"]["passed"], multi_turn["failed"]) == (not failing, bool(failing))
    if failing:
        assert (len(multi_turn["lost"]), len(multi_turn["gained"])) == failing


def test_single_turn_replies_of_many_models():
    entries = {entry.id: entry for entry in load_entries("ast")}
    with lzma.open(RECORDINGS / "single-turn-replies.jsonl.xz") as lines:
        rows = [json.loads(line) for line in lines]
    wrong = []
    for row in rows:
        entry = entries[row["id"]]
        # This file has the checker's verdict on stored errors too, so they are read as text.
        result = row["result"]
        reply = (
            Reply(result)
            if isinstance(result, str)
            else next(stored_transcript(entry, row).steps).reply
        )
        step = FORMATS[row["format"]]().read(reply, entry)
        verdict = judge_transcript(entry, Transcript(entry.id, ((step,),)))
        if (verdict.status, verdict.kind) != (row["status"], row["detail"]):
            wrong.append((row, verdict))
    assert (len(rows), wrong) == (36649, [])


def baseline_of(recording):
    counts = {id: COUNTS_OF[status] for id, (status, _) in official_verdicts(recording).items()}
    return Baseline(recording.name, {"version": "v4"}, counts)


def test_the_real_improvement_passes(tmp_path):
    (tmp_path / "before.json").write_text(baseline_text(baseline_of(OLD_VLLM)))
    assert_gate(evaluate(replay=FIXED_B, baseline=tmp_path / "before.json").summary, None)


def test_early_stopping_on_the_real_regression():
    after, baseline = official_verdicts(OLD_VLLM), baseline_of(FIXED_B)
    entries = [entry for entry in load_entries("multi_turn") if entry.id in after]
    shuffler, needed = random.Random(0), []
    for _ in range(200):
        shuffler.shuffle(entries)
        gate = SequentialGate(GateRules(stop_early=True), get_release("v4"), entries, baseline)
        stops = (gate.add(Verdict(each.id, each.category, after[each.id][0])) for each in entries)
        needed.append(next((each.after for each in stops if each), len(entries)))
    print(f"median: {statistics.median(needed)} of {len(entries)} entries")
    assert len(entries) == 600
    assert statistics.median(needed) <= 150


@pytest.mark.parametrize(
    ("recording", "before", "margin"), [(FIXED_B, FIXED_A, 10), (OLD_VLLM, FIXED_B, 5)]
)
def test_the_margin_on_real_pairs(tmp_path, recording, before, margin):
    (tmp_path / "before.json").write_text(baseline_text(baseline_of(before)))
    for seed in range(2):
        result = evaluate(
            replay=recording,
            baseline=tmp_path / "before.json",
            stop_early=True,
            margin=margin,
            seed=seed,
        )
        assert result.gate.passed == (recording == FIXED_B)
        assert result.gate.early_stop.after < 1500
