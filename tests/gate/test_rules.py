"""Each rule of the gate, on tables of verdicts.

A row gives a case's trials in the baseline and now: P passed, F failed, E error. The first is
scored, and the others are rechecks.
"""

import pytest

from pytest_bfcl import Entry, Verdict
from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.gate.deciding import decide
from pytest_bfcl.gate.rechecks import rechecks_due
from pytest_bfcl.gate.rules import Evidence, GateRules
from pytest_bfcl.stats.baseline import Baseline

STATUS = {"P": "passed", "F": "failed", "E": "error"}
STEADY, BROKEN, HALF = "P" * 12, "F" * 12, "PF" * 6
KEPT, LOST, MENDED = (STEADY, "P"), (STEADY, "F" * 10), (BROKEN, "P")
FELL = (STEADY, "FPFPFPFPFP")
SAMPLE_KEPT, SAMPLE_LOST, SAMPLE_MENDED = ("P", "P"), ("P", "F" * 6), ("F" * 6, "P" * 6)


def verdict(key, trials):
    first, *rechecks = (STATUS[each] for each in trials)
    return Verdict(key, "own", first, rechecks=tuple(rechecks))


def evidence(rows, required=True, **rules):
    entries = {
        f"n{n}": Entry(f"n{n}", "own", (), (), NO_CALL, required=required) for n in range(len(rows))
    }
    before, now = ([verdict(f"n{n}", row[side]) for n, row in enumerate(rows)] for side in (0, 1))
    baseline = Baseline.of("", {"version": "v4"}, entries, before)
    return Evidence(
        GateRules(**rules), get_release("v4"), entries, now, baseline, {"own": len(rows)}
    )


def not_passed(*arguments, **keywords):
    rulings = decide(evidence(*arguments, **keywords)).rulings
    return {each.rule: each.status for each in rulings if each.status != "passed"}


@pytest.mark.parametrize(
    ("rows", "rulings"),
    [
        ([KEPT] * 200, {}),
        ([LOST, *[KEPT] * 199], {"requirements": "failed"}),
        ([LOST, *[MENDED] * 20], {"requirements": "failed"}),
        ([("F" + "P" * 11, "F" * 10), KEPT], {"requirements": "failed"}),
        # A run folder asked each case once.
        ([("P", "F" * 20), ("F", "P")], {"requirements": "failed"}),
        ([(STEADY, "F" + "P" * 9), KEPT], {}),
        ([(HALF, "F" * 10), *[KEPT] * 5], {}),
        ([(STEADY, "F" * 9 + "P"), *[KEPT] * 5], {}),
        ([*[FELL] * 3, *[KEPT] * 27], {"unsteady": "failed"}),
        ([*[(HALF, "FPFPFPFPFP"), (HALF, "P")] * 5, KEPT], {}),
        ([(STEADY, "F" + "E" * 9), KEPT], {"faults": "undecided"}),
        ([(STEADY, "FPE" + "P" * 7), KEPT], {}),
        ([(STEADY, "E"), KEPT], {"faults": "undecided"}),
        ([(BROKEN, "E"), KEPT], {}),
        ([(STEADY, "E"), LOST], {"requirements": "failed"}),
    ],
)
def test_requirements(rows, rulings):
    assert not_passed(rows) == rulings


@pytest.mark.parametrize(("lost", "rulings"), [(1, {}), (2, {"requirements": "failed"})])
def test_a_smallest_drop_allows_a_share_of_losses(lost, rulings):
    assert not_passed([*[LOST] * lost, *[KEPT] * (20 - lost)], min_drop=10) == rulings


@pytest.mark.parametrize(
    ("rows", "rulings"),
    [
        ([SAMPLE_LOST, *[SAMPLE_KEPT] * 19], {}),
        ([*[SAMPLE_LOST] * 2, *[SAMPLE_KEPT] * 18], {"tenth": "failed"}),
        ([*[SAMPLE_LOST] * 2, SAMPLE_MENDED, *[SAMPLE_KEPT] * 17], {}),
        ([*[("P", "FPPPPP")] * 6, *[SAMPLE_KEPT] * 94], {"drops": "failed"}),
        # Lucky passes whose rechecks met a fault are no lasting gains.
        (
            [*[SAMPLE_LOST] * 4, *[("F" * 6, "PEEEEE")] * 3, *[SAMPLE_KEPT] * 23],
            {"faults": "undecided"},
        ),
        ([*[("P", "FEEEEE")] * 3, *[SAMPLE_KEPT] * 27], {"faults": "undecided"}),
    ],
)
def test_a_sample(rows, rulings):
    assert not_passed(rows, required=False) == rulings


def test_strict_and_floors():
    rows = [(STEADY, "F" + "P" * 9), KEPT]
    assert not_passed(rows, strict=True) == {"strict": "failed"}
    assert not_passed(rows, floors={"own": 60}) == {"floors": "failed"}
    assert not_passed([(BROKEN, "E"), KEPT], floors={"own": 60}) == {"faults": "undecided"}


def test_unsteady_cases_are_named():
    assert decide(evidence([(HALF, "P"), KEPT, FELL, MENDED])).unsteady == ("n0", "n2")


@pytest.mark.parametrize(
    ("before", "now", "is_saved", "due"),
    [
        (STEADY, "P", False, 0),
        (STEADY, "F", False, 9),
        ("P", "F", False, 19),
        (BROKEN, "F", False, 0),
        (BROKEN, "P", True, 11),
        (STEADY, "E", True, 0),
    ],
)
def test_how_often_a_requirement_is_asked_again(before, now, is_saved, due):
    found = evidence([(before, now)])
    assert rechecks_due(found.entries["n0"], found.verdicts[0], found.baseline, is_saved) == due
