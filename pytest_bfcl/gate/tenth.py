"""A sample of own cases must not lastingly lose a tenth, net of its lasting gains.

Such samples are often too small for a sign test, which cannot fail on fewer than five losses.
"""

from collections import Counter
from collections.abc import Sequence

from pytest_bfcl.gate.comparisons import Comparison
from pytest_bfcl.gate.rules import Evidence, Ruling

NAME = "tenth"
# In percent.
FAILING_SHARE = 10


def losses_that_fail(size: int, min_drop: float) -> int:
    """How many more lasting losses than gains fail a scope of this size."""
    return max(-int(-size * max(FAILING_SHARE, min_drop) // 100), 1)


def rule(evidence: Evidence, sample: Sequence[Comparison]) -> Ruling:
    def fails(each: Comparison) -> bool:
        net = len(each.lasting_losses) - len(each.lasting_gains)
        return net >= losses_that_fail(each.paired, evidence.rules.min_drop)

    # A part of a category says nothing about a tenth of the whole.
    failed = [] if evidence.early_stop else list(filter(fails, sample))
    return Ruling.of_scopes(NAME, {each.scope: each.lost for each in failed})


def tolerated(evidence: Evidence) -> dict[str, int]:
    """For each sample of own cases, the most lasting losses that would have passed."""
    baseline, entries = evidence.baseline, evidence.entries
    own = (e for e in evidence.judged if entries[e.id].is_own and not entries[e.id].required)
    sizes = Counter(e.category for e in own if baseline and baseline.share(e.id) is not None)
    return {name: losses_that_fail(n, evidence.rules.min_drop) - 1 for name, n in sizes.items()}


def unproven_gains(evidence: Evidence, sample: Sequence[Comparison]) -> tuple[str, ...]:
    """Lasting gains without which a scope would fail, over a failure that was asked only once."""
    found: list[str] = []
    baseline = evidence.baseline
    for each in sample:
        assert baseline
        gains = each.lasting_gains
        once = [key for key in gains if key not in baseline.habits and baseline.counts[key][1] == 1]
        net = len(each.lasting_losses) - len(gains) + len(once)
        if net >= losses_that_fail(each.paired, evidence.rules.min_drop):
            found += once
    return tuple(dict.fromkeys(found))
