"""Formulas, intervals and tests, against values worked out apart from the code."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_bfcl import Verdict, load_entries
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.stats import statistics
from pytest_bfcl.stats.pairs import Pair, chance_of_change
from pytest_bfcl.stats.power import Power, estimate_power
from pytest_bfcl.stats.scores import score


def scoreboard(version, passes, *categories, sample=None):
    everything = load_entries(*categories, version=version)
    entries = {each.id: each for each in load_entries(*categories, version=version, sample=sample)}
    verdicts = [
        Verdict(each.id, each.category, "passed" if passes(each) else "failed")
        for each in entries.values()
    ]
    sizes = Counter(each.category for each in everything)
    return score(get_release(version), entries, verdicts, sizes)


@pytest.mark.parametrize(
    ("version", "category", "overall"),
    [
        ("v4", "simple_java", 10 / 12),
        ("v4", "live_multiple", 10 * 1053 / 1351),
        ("v4", "irrelevance", 5),
        ("v4", "live_relevance", 0),
        ("v4", "multi_turn_base", 7.5),
        ("v4", "memory_kv", 20 / 3),
        ("v4", "web_search_base", 10),
        ("v4", "rest", 0),
        ("v3", "java", 100 / 45),
        ("v3", "live_relevance", 100 / 3 * 18 / 2251),
    ],
)
def test_a_categorys_weight_in_the_overall_score(version, category, overall):
    board = scoreboard(version, lambda entry: entry.category == category, sample=2)
    assert board.summaries["overall"].percent == pytest.approx(overall)
    assert board.summaries["overall"].partial


def test_a_summary_with_a_part_missing_is_not_shown():
    board = scoreboard("v4", lambda entry: entry.kind == "multi_turn", "ast", "multi_turn")
    assert list(board.summaries) == ["core", "non_live", "live", "multi_turn", "selected"]
    core = board.summaries["core"]
    assert (core.percent, core.partial) == (pytest.approx(50), False)
    assert core.low < 50 < core.high


def test_wilson_interval():
    assert statistics.wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert statistics.wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_sign_test():
    assert statistics.sign_test(5, 0) == 1 / 32
    assert statistics.sign_test(8, 2) == 56 / 1024
    assert statistics.sign_test(0, 0) == 1
    assert statistics.sign_test(5000, 5000) == pytest.approx(0.504, abs=1e-3)


def test_holm():
    assert statistics.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@given(st.lists(st.sampled_from([-1, -0.75, -0.5, 0, 0.25, 1, 2]), max_size=9))
def test_the_sign_flip_test_counts_every_way_to_flip(drops):
    ways = [sum(each) for each in itertools.product(*((d, -d) for d in drops))]
    exact = sum(each >= sum(drops) for each in ways) / len(ways)
    assert statistics.sign_flip_test(drops) == pytest.approx(exact)


def test_the_tests_for_many_scenarios_agree_with_the_sign_test():
    assert statistics.sign_flip_test([1] * 60 + [-1] * 40) == statistics.sign_test(60, 40)
    lost, gained = ((1, 1), (0, 1)), ((0, 1), (1, 1))
    assert statistics.permutation_test([lost] * 8 + [gained] * 2) == pytest.approx(56 / 1024)
    many = statistics.permutation_test([lost] * 230 + [gained] * 190)
    assert many == pytest.approx(statistics.sign_test(230, 190), rel=0.02)


def test_rare_passes_in_a_pooled_baseline_are_no_regression():
    """Ten entries that pass one time in five: it is likely that the run has none of the passes."""
    pairs = [Pair(str(n), "c", str(n), (1, 4), (0, 1)) for n in range(10)]
    assert chance_of_change(pairs)[0] == pytest.approx(0.8**10)


def test_variants_that_move_together_widen_the_interval_and_count_once():
    entries = {each.id: each for each in load_entries("multi_turn")}
    sizes = {entry.category: 200 for entry in entries.values()}

    def width(passes):
        verdicts = [
            Verdict(e.id, e.category, "passed" if passes(index) else "failed")
            for index, e in enumerate(entries.values())
        ]
        scores = score(get_release("v4"), entries, verdicts, sizes).scores
        return [scores[name].high - scores[name].low for name in ("multi_turn", "selected")]

    draw = random.Random(0)
    together, apart = width(lambda index: index % 2), width(lambda index: draw.random() < 0.5)
    assert [a / b for a, b in zip(together, apart, strict=True)] == pytest.approx([2, 2], rel=0.1)
    lost = [Pair(f"{s}{n}", "c", s, (1, 1), (0, 1)) for s in "ab" for n in range(4)]
    assert chance_of_change(lost)[0] == 1 / 4


@pytest.mark.parametrize(("min_drop", "flips"), [(0, 0), (0, 0.16), (8, 0.16)])
def test_the_detectable_drop_is_caught_four_times_in_five(min_drop, flips):
    draw = random.Random(0)

    def run(drop):
        chances = [0.5 if n < 2 * flips * 400 else n % 2 for n in range(400)]
        return [
            Pair(
                str(n),
                "c",
                str(n),
                (draw.random() < p, 1),
                (draw.random() < p * (1 - drop / 50), 1),
            )
            for n, p in enumerate(chances)
        ]

    stated = estimate_power(run(0), 0.05, min_drop).detectable_drop

    def caught(pairs):
        return chance_of_change(pairs)[0] <= 0.05 and sum(p.drop for p in pairs) / 4 >= min_drop

    assert 0.8 <= sum(caught(run(stated)) for _ in range(300)) / 300 < 0.97


def test_no_drop_is_detectable_from_a_baseline_that_scored_0():
    pairs = [Pair(str(n), "c", str(n), (0, 1), (0, 1)) for n in range(100)]
    assert estimate_power(pairs, 0.05, 0) == Power()


@pytest.mark.parametrize(("margin", "lost", "gained"), [(0, 0.08, 0.08), (0.05, 0.13, 0.08)])
def test_running_evidence_rarely_cries_wolf(margin, lost, gained):
    draw, alarms = random.Random(0), 0
    for _ in range(300):
        evidence = statistics.RunningEvidence()
        for drop in draw.choices((1, -1, 0), (lost, gained, 1 - lost - gained), k=400):
            evidence.add(drop, margin)
            if evidence.e_value >= 10:
                alarms += 1
                break
    assert 0 < alarms <= 30
