"""Our verdicts on the executable categories beside those of the official harness."""

import json
import lzma

import pytest
from shared_material import NEEDS_SHARED, SHARED

from pytest_bfcl.core.records import Reply, ToolCall, Transcript
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import EXECUTABLE
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.tools.executable.running import Runner

RECORDS = SHARED / "executable"
pytestmark = NEEDS_SHARED


def entries(version):
    return {entry.id: entry for name in EXECUTABLE for entry in load_category(version, name)}


def rows(name):
    with (lzma.open if name.endswith(".xz") else open)(RECORDS / name, "rb") as lines:
        return [json.loads(line) for line in lines]


def reply_of(result):
    if isinstance(result, str):
        return Reply(result)
    if not all(isinstance(each, dict) for each in result):
        # Text among the calls, which the official harness cannot decode.
        return Reply(str(result))
    pairs = (pair for call in result for pair in call.items())
    texts = ((name, each if isinstance(each, str) else json.dumps(each)) for name, each in pairs)
    return Reply(tool_calls=tuple(ToolCall("call", *pair) for pair in texts))


def agreement(name, field, version):
    judged, agreeing, recorded = entries(version), 0, rows(name)
    for row in recorded:
        step = FORMATS[row["format"]]().read(reply_of(row["result"]), judged[row["id"]])
        verdict = judge_transcript(judged[row["id"]], Transcript(row["id"], ((step,),)))
        agreeing += verdict.status == row[field]
    print(f"{name} in {version}: {agreeing:,} of {len(recorded):,} verdicts agree")
    return agreeing, len(recorded)


@pytest.mark.parametrize("version", ["v3", "v4"])
def test_verdicts_on_local_functions(version):
    assert agreement("replies.jsonl.xz", "status", version) == (2578, 2578)


@pytest.mark.parametrize("version", ["v3", "v4"])
def test_offline_rest_agrees_with_the_live_verdicts(version):
    agreeing, total = agreement("rest-replies.jsonl.xz", "live_status", version)
    assert total == 2199
    assert agreeing / total >= 0.85


def roughly(value):
    if isinstance(value, dict):
        return {key: roughly(each) for key, each in value.items()}
    if isinstance(value, list):
        return [roughly(each) for each in value]
    return pytest.approx(value, rel=1e-9, abs=0) if isinstance(value, float) else value


def test_values_of_the_reference_calls():
    recorded, known = rows("expected.jsonl"), entries("v4")
    assert {row["id"] for row in recorded} == {
        id for id, each in known.items() if not each.uses_web
    }
    for row in recorded:
        entry = known[row["id"]]
        values = Runner(entry).run_reference(entry.expected.calls)
        assert values == roughly(row["results"]), entry.id
