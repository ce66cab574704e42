"""A fault proves nothing. A pass must hold however the trials with no verdict would have gone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from pytest_bfcl.core.verdicts import Status, Verdict
from pytest_bfcl.core.wording import count, named
from pytest_bfcl.gate.rules import Evidence, Ruling

NAME = "faults"
_UNSCORED = ("error", "skipped")


def at_best(evidence: Evidence) -> Evidence:
    """A failure must stand without the entries that erred, and if such rechecks had passed."""

    def best(verdict: Verdict) -> Verdict:
        if verdict.status == "error":
            return replace(verdict, status="skipped", trial_statuses=())
        return _with_rechecks(verdict, "passed")

    return replace(evidence, verdicts=list(map(best, evidence.verdicts)))


def rule(evidence: Evidence, failures: Callable[[Evidence], Sequence[Ruling]]) -> Ruling:
    """`failures` gives the rulings that fail on some evidence."""
    stopped = evidence.early_stop is not None
    # A run that stopped early left most entries unasked on purpose.
    unscored = [each for each in evidence.verdicts if each.status in _UNSCORED and not stopped]
    unconfirmed = [each for each in evidence.verdicts if "error" in each.rechecks]
    if not (unscored or unconfirmed):
        return Ruling(NAME, "passed")
    worst = [
        _as_failed(v) if v.status in _UNSCORED and not stopped else v for v in evidence.verdicts
    ]
    worst = [_with_rechecks(each, "failed") for each in worst]
    if not (failed := failures(replace(evidence, verdicts=worst))):
        return Ruling(NAME, "passed")
    at_stake = {key for each in failed for key in each.entries}
    # Even an entry that the baseline failed can tip the test, by adding to its scenario.
    doubtful = [*unscored, *unconfirmed]
    doubtful = [each for each in doubtful if each.id in at_stake] or doubtful
    return Ruling(NAME, "undecided", tuple(each.id for each in doubtful), _reason(doubtful))


def _reason(doubtful: Sequence[Verdict]) -> str:
    unscored = [each for each in doubtful if each.status in _UNSCORED]
    if not unscored:
        errors = sum(each.rechecks.count("error") for each in doubtful)
        return (
            f"the gate depends on {count(errors, 'recheck')} that ended in an error, of "
            f"{named([each.id for each in doubtful])}"
        )
    reasons = dict.fromkeys(f"{each.status}: {each.message[:200]}" for each in unscored)
    return (
        f"the gate would fail if the {count(len(unscored), 'entry')} with no verdict counted as "
        f"failed: {named([each.id for each in unscored])} ({'; '.join(list(reasons)[:3])})"
    )


def _settled(statuses: Iterable[Status], instead: Status) -> tuple[Status, ...]:
    return tuple(instead if each in _UNSCORED else each for each in statuses)


def _with_rechecks(verdict: Verdict, instead: Status) -> Verdict:
    if "error" not in verdict.rechecks:
        return verdict
    return replace(verdict, rechecks=_settled(verdict.rechecks, instead))


def _as_failed(verdict: Verdict) -> Verdict:
    return replace(
        verdict, status="failed", trial_statuses=_settled(verdict.trial_statuses, "failed")
    )
