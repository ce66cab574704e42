"""Tells a real change in an own case from noise: it lasts when the case is asked again."""

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.stats.baseline import Baseline

# For a case of a sample. One that fails a fifth of the time fails six in a row once in 15,000 runs.
SAMPLE_RECHECKS = 5
# In a larger category, a few chance failures in the baseline cannot hide the loss of a tenth.
SMALL_CATEGORY = 200
# The trials of a requirement in a baseline that is saved. Three quarters of them make it steady.
TRIALS_TO_SAVE = 12
# Those of one that fails now. If the baseline asked it seldom, it may always have been unsteady.
TRIALS_OF_A_LOSS, TRIALS_OF_AN_UNSURE_LOSS = 10, 20


def change(verdict: Verdict, baseline: Baseline, required: bool = False) -> int:
    """1 for a lasting loss, -1 for a lasting gain, else 0. With no rechecks, a change lasts.

    A recheck that ended in an error confirms nothing.
    """
    seen = {*verdict.trial_statuses, verdict.status, *verdict.rechecks}
    before = baseline.habit(verdict.id, required)
    return (before == "passes" and seen == {"failed"}) - (before == "fails" and seen == {"passed"})


def rechecks_due(
    entry: Entry, verdict: Verdict, baseline: Baseline | None, is_saved: bool, size: int = 0
) -> int:
    """`is_saved` is true if the run becomes a baseline. `size` is that of the entry's category."""
    if not entry.is_own or verdict.status not in ("passed", "failed"):
        return 0
    if not entry.required:
        changed = baseline is not None and change(verdict, baseline) != 0
        # Otherwise bad luck would later look like a gain.
        unlucky = is_saved and size <= SMALL_CATEGORY and not verdict.passes
        return SAMPLE_RECHECKS if changed or unlucky else 0
    passes, trials = baseline.tally(verdict.id) if baseline else (0, 0)
    wanted = TRIALS_TO_SAVE if is_saved else 0
    if passes and not verdict.passed:
        is_known = trials >= TRIALS_TO_SAVE
        wanted = max(wanted, TRIALS_OF_A_LOSS if is_known else TRIALS_OF_AN_UNSURE_LOSS)
    return max(wanted - verdict.trials, 0)


def is_settled(entry: Entry, verdict: Verdict, baseline: Baseline) -> bool:
    """Whether saving over this baseline has nothing to learn of the requirement."""
    known = entry.required and baseline.tally(entry.id)[1] >= TRIALS_TO_SAVE
    habit = baseline.habit(entry.id, required=True)
    return known and (habit == "passes" or (habit == "fails" and not verdict.passes))
