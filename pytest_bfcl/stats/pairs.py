"""A run's entries beside the baseline's, and the test of whether they got worse."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.scenarios import scenario_of
from pytest_bfcl.stats.statistics import Counts, holm, permutation_test, sign_flip_test


class Pair(NamedTuple):
    id: str
    category: str
    scenario: str
    before: Counts
    after: Counts

    @property
    def drop(self) -> float:
        """By how much the share of passed trials fell."""
        return self.before[0] / self.before[1] - self.after[0] / self.after[1]


def pairs_of(
    entries: Mapping[str, Entry], verdicts: Iterable[Verdict], baseline: Baseline
) -> list[Pair]:
    """A trial that did not pass counts as failed, whatever its status."""
    return [
        Pair(v.id, v.category, scenario_of(entries[v.id]), before, (v.passes, v.trials or 1))
        for v in verdicts
        if (before := baseline.counts.get(v.id, (0, 0)))[1]
    ]


def scenario_drops(pairs: Iterable[Pair]) -> list[float]:
    drops: dict[str, float] = defaultdict(float)
    for pair in pairs:
        drops[pair.scenario] += pair.drop
    return list(drops.values())


def chance_of_change(pairs: Sequence[Pair]) -> tuple[float, float]:
    """The p-values of a drop and of a gain. With single trials and no variants, the sign test's.

    Flipping whole scenarios allows for variants that move together. It assumes that chance treats
    both sides alike, which is untrue if one has more trials, so then a second test must agree.
    """
    drops = scenario_drops(pairs)
    worse, better = sign_flip_test(drops), sign_flip_test(-each for each in drops)
    if any(pair.before[1] != pair.after[1] for pair in pairs):
        worse = max(worse, permutation_test((pair.before, pair.after) for pair in pairs))
        better = max(better, permutation_test((pair.after, pair.before) for pair in pairs))
    return worse, better


class ScopeTest(NamedTuple):
    pairs: list[Pair]
    # The p-values of a drop and of a gain, corrected for the number of tests.
    worse: float
    better: float


def corrected_chances(
    pairs: Iterable[Pair], scopes: Iterable[frozenset[str]]
) -> dict[frozenset[str], ScopeTest]:
    """A scope is a set of categories. Equal scopes are one test, and the tests share one level."""
    by_category = defaultdict(list)
    for pair in pairs:
        by_category[pair.category].append(pair)
    tests = {each: [p for name in sorted(each) for p in by_category[name]] for each in scopes}
    chances = list(map(chance_of_change, tests.values()))
    worse, better = (holm([each[side] for each in chances]) for side in (0, 1))
    return dict(zip(tests, map(ScopeTest, tests.values(), worse, better), strict=True))
