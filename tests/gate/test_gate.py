"""The gate as CI sees it."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from counting import asked, counter, number, write_cases
from fake_server import error

BASELINE = "--bfcl-baseline=base.json"


@pytest.fixture
def checkpoint(bfcl, serve, pytester):
    """Runs 100 cases, of which the baseline got 90 to 99 wrong."""
    cases = write_cases(pytester.path, 100)
    first = serve(counter(range(90, 100)))
    bfcl(cases, "--bfcl-save-baseline=base.json", "--bfcl-out=base", server=first)

    def run(wrong, *arguments, **keywords):
        run.server = serve(wrong if callable(wrong) else counter(wrong))
        return bfcl(cases, "--junitxml=junit.xml", *arguments, server=run.server, **keywords)

    return run


def junit_problems(pytester):
    cases = ElementTree.parse(pytester.path / "junit.xml").iter("testcase")
    found = ((case, each) for case in cases for each in case if each.tag in ("failure", "error"))
    return {case.get("name"): each.text for case, each in found}


def test_noise_passes_and_leaves_the_dashboard_green(checkpoint, pytester):
    run = checkpoint(range(10), BASELINE, "--bfcl-temperature=0.5")
    assert (run.code, junit_problems(pytester)) == (0, {})
    run.result.assert_outcomes(passed=91, xfailed=10)
    assert "10 lost, 10 gained of 100" in run.text
    assert re.search(r"would have caught a drop of \d+\.\d points", run.text)
    assert "temperature 0 -> 0.5" in run.text
    assert "Gate passed" in (run.folder / "summary.md").read_text()


@pytest.mark.parametrize(("baseline", "workers"), [("base.json", "0"), ("base", "2")])
def test_a_regression_fails_with_its_scope_and_entries(
    checkpoint, bfcl, pytester, baseline, workers
):
    wrong = [*range(12), *range(91, 100)]
    run = checkpoint(wrong, f"--bfcl-baseline={baseline}", "-n", workers, fresh=workers != "0")
    assert run.code == 1
    problem = junit_problems(pytester)["regression[count]"]
    assert "dropped 11.00 points" in problem
    assert "\nn11\n" in problem
    (command,) = re.findall(r"Rerun the lost entries: pytest (.*)", run.text)
    checkpoint.server.requests.clear()
    bfcl(*shlex.split(command))
    assert asked(checkpoint.server) == list(range(12))


def test_the_level_and_the_smallest_drop(checkpoint):
    five_lost = [*range(5), *range(90, 100)]
    assert checkpoint(five_lost, BASELINE).code == 1
    assert checkpoint(five_lost, BASELINE, "--bfcl-alpha=0.03").code == 0
    assert checkpoint(five_lost, BASELINE, "--bfcl-min-drop=5").code == 1
    assert checkpoint(five_lost, BASELINE, "--bfcl-min-drop=5.1").code == 0


def test_strict_fails_on_one_lost_entry(checkpoint):
    assert checkpoint([0], BASELINE, "--bfcl-strict").code == 1
    assert checkpoint([95], BASELINE, "--bfcl-strict").code == 0


def test_floors(checkpoint, pytester):
    assert checkpoint(range(30), "--bfcl-min=count=70,selected=70%").code == 0
    assert checkpoint(range(31), "--bfcl-min", "count=70").code == 1
    assert list(junit_problems(pytester)) == ["floor[count]"]


@pytest.mark.parametrize(
    ("floor", "message"),
    [
        ("multi_turn=1", "does not run multi_turn_base"),
        ("cuont=1", "Did you mean 'count'?"),
        ("count", "NAME=PERCENT"),
    ],
)
def test_a_floor_on_what_does_not_run_is_a_usage_error(checkpoint, floor, message):
    run = checkpoint((), f"--bfcl-min={floor}")
    assert (run.code, checkpoint.server.requests) == (4, [])
    assert message in run.text


def test_errors_stay_out_of_the_pairing(checkpoint, pytester):
    def flaky(request):
        return error(400) if number(request) < 8 else counter(range(90, 100))(request)

    def harmless(request):
        return error(400) if number(request) >= 92 else counter(range(90, 100))(request)

    tolerated = checkpoint(harmless, BASELINE, "--bfcl-strict", "--bfcl-max-errors=8")
    assert (tolerated.code, junit_problems(pytester)) == (0, {})
    assert "Left out for an error on either side: 8 entries" in tolerated.text
    too_many = checkpoint(flaky, BASELINE, "--bfcl-save-baseline=new.json")
    assert (too_many.code, list(junit_problems(pytester))) == (2, ["result"])
    assert too_many.summary["gate"]["passed"] is False
    assert not (pytester.path / "new.json").exists()


def test_stopping_early(checkpoint):
    run = checkpoint(range(100), BASELINE, "--bfcl-stop-early", "--bfcl-concurrency=1")
    assert run.code == 1
    assert run.summary["gate"]["early_stop"]["after"] < 15
    order = list(map(number, checkpoint.server.requests))
    assert order != sorted(order)
    whole = checkpoint(range(90, 100), BASELINE, "--bfcl-stop-early", "--bfcl-concurrency=1")
    assert (whole.code, whole.summary["counts"]["skipped"]) == (0, 0)
    assert list(map(number, checkpoint.server.requests))[: len(order)] == order


def test_a_baseline_of_something_else_is_refused(checkpoint, bfcl, pytester):
    assert "is of BFCL v4" in checkpoint((), BASELINE, "--bfcl-version=v3").text
    elsewhere = bfcl("--bfcl-model=reference", "--bfcl-ids=multiple_0", BASELINE)
    assert "none of the selected entries" in elsewhere.text
    cases = pytester.path / "count.yaml"
    cases.write_text(cases.read_text().replace("number: 7}", "number: 8}"))
    changed = checkpoint((), BASELINE)
    assert changed.code == 0
    assert "Compared though their messages or answers were edited: n7." in changed.text


def test_the_baseline_file(checkpoint, pytester):
    path = pytester.path / "base.json"
    before = path.read_text()
    entries = json.loads(before)["entries"]
    assert list(entries) == sorted(entries)
    assert '\n  "n90": "failed",\n' in before
    assert checkpoint(range(100), BASELINE, "--bfcl-save-baseline=base.json").code == 1
    assert path.read_text() == before
    assert "is no baseline" in checkpoint((), "--bfcl-save-baseline=count.yaml").text
    path.write_text(before.replace("\n", "\r\n"), encoding="utf-16")
    assert checkpoint((), BASELINE).code == 0
    path.write_text(before.replace('"baseline_format": 3', '"baseline_format": 4'))
    assert "Upgrade pytest-bfcl" in checkpoint((), BASELINE).text


@pytest.mark.parametrize("gate", ["--bfcl-min=selected=1", BASELINE])
def test_a_gate_with_no_entry_is_a_usage_error(checkpoint, bfcl, pytester, gate):
    other = pytester.makepyfile(test_other="def test_other(): assert len('a') == 1")
    for selection in (other, "-knothing"):
        run = bfcl("--bfcl-model=reference", selection, gate)
        assert run.code == 4
        assert "the gate has nothing to judge" in run.text


def test_one_error_does_not_void_an_early_stop(checkpoint):
    def answer(request):
        return error(400) if len(checkpoint.server.requests) == 1 else "No."

    run = checkpoint(answer, BASELINE, "--bfcl-stop-early", "--bfcl-concurrency=1")
    assert (run.code, run.summary["counts"]["error"]) == (1, 1)


def test_a_baseline_is_not_replaced_by_less(checkpoint, bfcl, pytester):
    before, saving = (pytester.path / "base.json").read_text(), "--bfcl-save-baseline=base.json"
    assert "lacks 99 of its entries" in checkpoint((), BASELINE, saving, "--bfcl-ids=n0").text
    skipped = bfcl("--bfcl-model=reference", "--bfcl-ids=web_search_base_0", saving)
    assert "was not written" in skipped.text
    assert (pytester.path / "base.json").read_text() == before


def test_the_rerun_command_sets_aside_what_the_ini_file_asks_of_a_whole_run(
    checkpoint, bfcl, pytester
):
    pytester.makeini("[pytest]\nbfcl_min = count=1\nbfcl_save_baseline = new.json")
    run = checkpoint(range(12), BASELINE, "--bfcl-strict")
    before = (pytester.path / "new.json").read_text()
    (command,) = re.findall(r"Rerun the lost entries: pytest (.*)", run.text)
    assert bfcl(*shlex.split(command)).summary["gate"] is None
    assert (pytester.path / "new.json").read_text() == before
