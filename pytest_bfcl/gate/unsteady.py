"""Requirements must not become unsteady together. One alone never fails the gate."""

from collections.abc import Mapping

from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.gate.rechecks import change
from pytest_bfcl.gate.rules import ROUNDING, Evidence, Ruling
from pytest_bfcl.stats.statistics import Counts, permutation_test

NAME = "unsteady"
# Of the gate's level, for each of the two tests. The rest is left for lasting losses by chance.
_SHARE_OF_LEVEL = 0.3
# By a case's id, its passes and trials in the baseline and now.
_Sides = Mapping[str, tuple[Counts, Counts]]


def rule(evidence: Evidence) -> Ruling:
    """Only failed cases are asked again, so rechecks and first trials are pooled apart."""
    baseline, rules = evidence.baseline, evidence.rules
    if baseline is None or evidence.early_stop:
        return Ruling(NAME, "passed")
    # The lasting losses have a rule of their own.
    cases = [each for each in evidence.requirements if change(each, baseline, required=True) < 1]
    first = {each.id: (baseline.tally(each.id), (each.passes, each.trials)) for each in cases}
    again = {e.id: (baseline.tally(e.id), e.rechecked) for e in cases if e.rechecked[1]}
    drop = 100 * sum(map(_drop, first.values())) / max(len(evidence.requirements), 1)
    if not rules.min_drop or drop >= rules.min_drop - ROUNDING:
        for sides in (again, first):
            if _chance(sides) <= rules.level * _SHARE_OF_LEVEL:
                return Ruling.failing(NAME, [key for key, each in sides.items() if _drop(each) > 0])
    return Ruling(NAME, "passed")


def unsteady_cases(evidence: Evidence) -> tuple[str, ...]:
    """The requirements that pass only some of the time, in the baseline or in this run."""
    baseline = evidence.baseline

    def varies(verdict: Verdict) -> bool:
        seen = {verdict.status, *verdict.trial_statuses, *verdict.rechecks}
        before = baseline.habit(verdict.id, required=True) if baseline else None
        return seen >= {"passed", "failed"} or before == "varies"

    return tuple(e.id for e in evidence.judged if evidence.entries[e.id].required and varies(e))


def _drop(sides: tuple[Counts, Counts]) -> float:
    (old_passes, old_trials), (passes, trials) = sides
    return old_passes / old_trials - passes / trials


def _chance(sides: _Sides) -> float:
    """Without the case that fell most, so that no single one decides."""
    rest = sorted(sides.values(), key=_drop)[:-1]
    return permutation_test(rest) if any(_drop(each) > 0 for each in rest) else 1.0
