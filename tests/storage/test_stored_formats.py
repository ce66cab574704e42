"""What a released version stored must open whole in every later one.

Each folder in `stored` was written by the release of that format, in the folder `/project`, from
our own cases. Never regenerate one.
"""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from stored_formats_model import answer

from pytest_bfcl import load_entries
from pytest_bfcl.cli import main

STORED = Path(__file__).parents[1] / "stored"
CASES = {
    "format1": ["examples.yaml"],
    "format2": ["examples.yaml", "matchers.yaml", "rows.jsonl"],
    "format3": ["examples.yaml", "matchers.yaml", "rows.jsonl", "strict.yaml"],
}


def verdicts_in(folder):
    lines = (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
    return {row["id"]: (row["status"], row["kind"]) for row in map(json.loads, lines)}


def requests_in(name, rechecks=False):
    # A line that was cut short is no answer.
    lines = Path(name, "transcripts.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
    rows = (row for row in map(json.loads, lines) if bool(row.get("repeat")) == rechecks)
    return sum(len(steps) for row in rows for steps in row["turns"])


@pytest.fixture(autouse=True, params=CASES)
def stored(request, pytester):
    """Copies what one release stored into the project's folder."""
    source = STORED / request.param
    for path in source.rglob("*.*"):
        if path.suffix != ".pyc":
            copy = pytester.path / path.relative_to(source)
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(path.read_bytes().replace(b"/project", bytes(pytester.path)))
    cases, verdicts = CASES[request.param], verdicts_in(source / "run")
    today = verdicts | dict.fromkeys(verdicts.keys() & {"sloppy"}, ("failed", "value_error:string"))
    ask = ("--bfcl-model=team", *(f"--bfcl-cases={name}" for name in cases))
    return SimpleNamespace(cases=cases, ask=ask, verdicts=verdicts, today=today)


def test_a_case_file_loads(stored):
    ids = {entry.id for name in stored.cases for entry in load_entries(cases=name)}
    assert ids == stored.verdicts.keys()


def test_a_profile_gives_the_stored_settings(bfcl, serve, stored):
    server = serve(answer)
    run = bfcl(*stored.ask, f"--bfcl-base-url={server.url}")
    settings = json.loads(Path("run/run.json").read_bytes())["settings"]
    assert run.summary["settings"].items() >= settings.items()
    assert verdicts_in(run.folder) == stored.today
    assert (server.requests[0]["top_p"], server.requests[0]["repetition_penalty"]) == (0.9, 1.1)


@pytest.mark.parametrize(("name", "shown"), [("run", "83.33"), ("gated", "Gate passed")])
def test_a_run_folder_opens(name, shown):
    assert main(["report", name]) == 0
    assert shown in Path(name, "report.html").read_text(encoding="utf-8")


def test_run_folders_compare(capsys):
    assert main(["compare", "run", "gated"]) == 0
    assert "83.33" in capsys.readouterr().out


def test_a_run_folder_replays(bfcl, stored):
    run = bfcl("--bfcl-replay=run", "--bfcl-out=again")
    assert verdicts_in(run.folder) == stored.today


def test_an_unfinished_run_resumes(bfcl, serve, stored):
    server, lacking = serve(answer), requests_in("run") - requests_in("unfinished")
    assert "the run had stream False" in bfcl("--bfcl-resume=unfinished", "--bfcl-stream").text
    run = bfcl("--bfcl-resume=unfinished", f"--bfcl-base-url={server.url}")
    assert verdicts_in(run.folder) == stored.today
    assert len(server.requests) - requests_in("unfinished", rechecks=True) == lacking >= 3


def test_shards_merge(stored):
    assert main(["merge", "shard1", "shard2", "--out=whole", "--baseline=baseline.json"]) == 0
    assert verdicts_in(Path("whole")) == stored.verdicts


def test_an_old_shard_merges_with_a_new_one(bfcl, serve, stored):
    url = f"--bfcl-base-url={serve(answer).url}"
    bfcl(*stored.ask, url, "--bfcl-shard=2/2", "--bfcl-out=new")
    assert main(["merge", "shard1", "new", "--out=whole", "--score-only"]) == 0
    assert verdicts_in(Path("whole")) == stored.today


@pytest.mark.parametrize("baseline", ["baseline.json", "run", "gated"])
def test_a_baseline_gates(bfcl, serve, stored, baseline):
    gate, url = (*stored.ask, f"--bfcl-baseline={baseline}", "--bfcl-strict"), serve(answer).url
    same = bfcl(*gate, f"--bfcl-base-url={url}")
    (whole, *_), lenient = same.summary["gate"]["comparisons"], stored.today != stored.verdicts
    assert (whole["paired"], same.summary["gate"]["differing_settings"].keys() - {"repeat"}) == (
        len(stored.verdicts),
        set(),
    )
    if lenient and baseline.endswith(".json"):
        # A file holds no replies to judge again.
        assert (same.code, whole["lost"]) == (1, ["sloppy"])
        assert "1 of the 1 losses come from the new rules alone" in same.text
    else:
        assert same.code == 0
    worse = bfcl(*gate, f"--bfcl-base-url={serve().url}")
    assert (worse.code, "new rules" in worse.text) == (1, False)
    assert len(worse.summary["gate"]["comparisons"][0]["lost"]) > 3


def test_the_official_comparison_gives_the_verdicts_of_the_first_releases(bfcl, stored):
    run = bfcl("--bfcl-replay=run", "--bfcl-out=again", "--bfcl-compare=official")
    loose = dict.fromkeys(stored.verdicts.keys() & {"sloppy"}, ("passed", ""))
    assert verdicts_in(run.folder) == stored.verdicts | loose
