"""Tells a real change in an own case from noise: it lasts when the case is asked again."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pytest_bfcl.core.records import Entry, Verdict
from pytest_bfcl.stats.baseline import Baseline

# A case that fails one time in five by chance fails six in a row once in 15,000 runs.
RECHECKS = 5
# The share of a scope, in percent, whose lasting loss fails the gate.
FAILING_SHARE = 10
# In a larger category, a few chance failures in the baseline cannot hide the loss of a tenth.
SMALL_CATEGORY = 200


def change(verdict: Verdict, baseline: Baseline) -> int:
    """1 for a lasting loss, -1 for a lasting gain, else 0. With no rechecks, a change lasts."""
    if verdict.status not in ("passed", "failed"):
        return 0
    seen = {*verdict.trial_statuses, verdict.status, *verdict.rechecks} - {"error"}
    before = baseline.habit(verdict.id)
    return (before == "passes" and seen == {"failed"}) - (before == "fails" and seen == {"passed"})


def needs_rechecks(verdict: Verdict, baseline: Baseline | None, is_saved: bool) -> bool:
    """A run that `is_saved` must know which failures last, or chance would later count as gain."""
    changed = baseline is not None and change(verdict, baseline) != 0
    return changed or (is_saved and verdict.status == "failed" and not verdict.passes)


class Lasting(NamedTuple):
    lost: tuple[str, ...] = ()
    gained: tuple[str, ...] = ()


def lasting(
    entries: Mapping[str, Entry], verdicts: Iterable[Verdict], baseline: Baseline
) -> Lasting:
    """BFCL's entries are a sample, and not requirements, so none of them counts."""
    changes = {v.id: change(v, baseline) for v in verdicts if entries[v.id].is_own}
    return Lasting(*(tuple(key for key in changes if changes[key] == each) for each in (1, -1)))


def losses_that_fail(size: int, min_drop: float) -> int:
    """How many more lasting losses than gains fail a scope of this size."""
    return max(-int(-size * max(FAILING_SHARE, min_drop) // 100), 1)
