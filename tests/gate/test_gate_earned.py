"""A gate does not pass what it has not seen."""

import json
import time

import pytest
from counting import counter, number, write_cases
from fake_server import error

from conftest import PLUGINS
from pytest_bfcl.cli import main

BASELINE = "--bfcl-baseline=base.json"


@pytest.fixture
def cases(bfcl, serve, pytester):
    """A hundred cases, and a baseline that passed them all."""
    flag = write_cases(pytester.path, 100)
    bfcl(flag, "--bfcl-save-baseline=base.json", "--bfcl-out=base", server=serve(counter()))
    return flag


def failing_on(numbers):
    return lambda request: error(400) if number(request) in numbers else counter()(request)


def test_an_aborted_run_is_no_baseline(cases, bfcl, serve):
    aborted = bfcl(cases, "--bfcl-concurrency=1", server=serve(failing_on(range(2, 100))))
    server = serve(counter(range(2, 100)))
    run = bfcl(cases, f"--bfcl-baseline={aborted.folder}", server=server)
    assert (aborted.code, run.code, server.requests) == (2, 4, [])
    assert "is not a complete run" in run.text


def test_another_sample_is_no_baseline(cases, bfcl, serve):
    first = bfcl(cases, "--bfcl-sample=15", server=serve(counter()))
    server = serve(counter())
    run = bfcl(
        cases, "--bfcl-sample=15", "--bfcl-seed=1", f"--bfcl-baseline={first.folder}", server=server
    )
    assert (run.code, server.requests) == (4, [])
    assert "are in both. Select the same entries" in run.text


@pytest.mark.parametrize(
    ("gate", "errors"),
    [([BASELINE], 6), ([BASELINE, "--bfcl-strict"], 1), (["--bfcl-min=count=97"], 6)],
)
def test_errors_that_could_change_the_answer_give_no_result(
    cases, bfcl, serve, pytester, gate, errors
):
    before = (pytester.path / "base.json").read_text()
    options = [*gate, "--bfcl-max-errors=10", "--bfcl-save-baseline=base.json"]
    run = bfcl(cases, *options, server=serve(failing_on(range(errors))))
    assert (run.code, run.summary["gate"]["passed"]) == (2, False)
    assert "with no verdict counted as failed: n0" in run.text
    assert (pytester.path / "base.json").read_text() == before
    finished = bfcl(f"--bfcl-resume={run.folder}", server=serve(counter()))
    assert finished.code == 0


def test_errors_that_could_not_change_the_answer_leave_it(cases, bfcl, serve):
    options = [BASELINE, "--bfcl-min=count=97", "--bfcl-max-errors=10"]
    assert bfcl(cases, *options, server=serve(failing_on([0, 1]))).code == 0
    worse = serve(lambda request: error(400) if number(request) < 6 else "No.")
    assert bfcl(cases, *options, server=worse).code == 1


@pytest.mark.parametrize("gate", [BASELINE, "--bfcl-min=count=90"])
def test_result_files_that_are_cut_short_give_no_result(cases, bfcl, pytester, gate):
    (path,) = (pytester.path / "base/result").rglob("*.json")
    (pytester.path / "cut").mkdir()
    (pytester.path / "cut" / path.name).write_text("".join(path.read_text().splitlines(True)[:70]))
    run = bfcl(cases, "--bfcl-replay=cut", gate)
    assert run.code == 2
    assert "30 entries with no verdict" in run.text
    assert "no reply is stored" in run.text


def test_a_category_that_is_skipped_for_a_missing_extra_gives_no_result(
    bfcl, pytester, monkeypatch
):
    monkeypatch.setattr("pytest_bfcl.run.live.has_vector_extra", lambda: False)
    selection = [
        "--bfcl-model=reference",
        "--bfcl-category=multiple,memory_vector",
        "--bfcl-sample=9",
    ]
    ids = bfcl(*selection).verdicts
    stored = {
        "settings": {"version": "v4"},
        "entries": dict.fromkeys(ids, "passed"),
        "own_cases": {},
    }
    (pytester.path / "base.json").write_text(json.dumps({"baseline_format": 1, **stored}))
    run = bfcl(*selection, BASELINE)
    assert run.code == 2
    assert "needs the extra `memory`" in run.summary["no_result"]
    narrowed = bfcl(
        "--bfcl-model=reference", "--bfcl-category=multiple", "--bfcl-sample=9", BASELINE
    )
    assert narrowed.code == 0
    assert "not selected, and so not tested: 9 entries (memory_vector 9)" in narrowed.text


@pytest.mark.parametrize("flag", ["--lf", "--sw", "--sw-skip"])
def test_options_that_depend_on_the_last_run_are_refused(bfcl, serve, pytester, flag):
    server = serve(counter())
    run = bfcl(write_cases(pytester.path, 3), "--bfcl-min=count=1", flag, server=server)
    assert (run.code, server.requests, "leaves entries out" in run.text) == (4, [], True)


def test_a_baseline_is_not_overwritten_by_one_with_fewer_verdicts(cases, bfcl, serve, pytester):
    before = (pytester.path / "base.json").read_text()
    run = bfcl(cases, "--bfcl-save-baseline=base.json", server=serve(failing_on([7])))
    assert "lacks 1 of its entries, such as n7" in run.text
    assert (pytester.path / "base.json").read_text() == before


def test_servers_with_other_checkpoints_are_not_mixed(bfcl, serve, pytester, capsys):
    cases = write_cases(pytester.path, 6)
    old, new = (serve(failing_on([0]), [{"id": "m", "root": f"/runs/step-{n}"}]) for n in (1, 2))
    replicas = bfcl(cases, f"--bfcl-base-url={new.url}", server=old)
    first = bfcl(cases, "--bfcl-shard=1/2", server=old)
    resumed = bfcl(f"--bfcl-resume={first.folder}", server=new)
    for run in (replicas, resumed):
        assert (run.code, "One run cannot mix them" in run.text) == (4, True)
    assert new.requests == []
    second = bfcl(cases, "--bfcl-shard=2/2", server=new)
    assert main(["merge", str(first.folder), str(second.folder), "--out=whole"]) == 4
    assert "'/runs/step-2'" in capsys.readouterr().err


def test_waiting_for_the_model_does_not_trip_pytest_timeout(bfcl, serve, pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_PLUGINS", f"{PLUGINS},pytest_timeout")
    slow = serve(lambda request: time.sleep(2.5) or counter()(request))
    run = bfcl(
        write_cases(pytester.path, 1),
        "--timeout=2",
        "--bfcl-min=count=100",
        server=slow,
        fresh=True,
    )
    assert (run.code, "Gate passed" in run.text) == (0, True)


def test_the_last_line_agrees_with_the_exit_code(bfcl, serve, pytester):
    cases = write_cases(pytester.path, 2)
    other = pytester.makepyfile("def test_other(): assert not 'broken'")
    run = bfcl(other, cases, "--bfcl-min=count=100", server=serve(counter()))
    assert (run.code, run.summary["exit_code"]) == (1, 1)
    assert run.result.outlines[-1].startswith("Exit code 1: the benchmark passed, but tests failed")
    run = bfcl(cases, "--bfcl-score-only", server=serve(counter([0])))
    assert (run.code, run.result.outlines[-1][:11]) == (0, "Exit code 0")
