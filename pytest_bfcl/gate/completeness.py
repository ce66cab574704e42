"""A run that did not get through its entries has no result, whatever the rules say."""

from collections.abc import Sequence

from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import NOT_RUN, Verdict
from pytest_bfcl.core.wording import count
from pytest_bfcl.gate.rules import Evidence, Ruling

NAME = "completeness"


def why_void(verdicts: Sequence[Verdict], aborted: str | None, max_errors: float) -> str | None:
    """This holds with no gate too. `max_errors` is in percent."""
    if aborted:
        return aborted
    errors = [each for each in verdicts if each.status == "error"]
    total = sum(each.status != "skipped" or each.kind == NOT_RUN for each in verdicts)
    if len(errors) * 100 <= max_errors * total:
        return None
    return (
        f"{len(errors):,} of {count(total, 'entry')} ended in an error, over the limit of "
        f"{max_errors:g}% ({setting('max_errors')}). The first, {errors[0].id}: {errors[0].message}"
    )


def why_unfinished(verdicts: Sequence[Verdict], what: str) -> str | None:
    if not_run := sum(each.kind == NOT_RUN for each in verdicts):
        return f"{what} needs the whole selection, and {count(not_run, 'entry')} did not run"
    return None


def rule(evidence: Evidence, void: str | None) -> Ruling:
    reason = void or (
        None if evidence.early_stop else why_unfinished(evidence.verdicts, "the gate")
    )
    return Ruling(NAME, "undecided", reason=reason) if reason else Ruling(NAME, "passed")


def rule_on_pairs(evidence: Evidence) -> Ruling:
    baseline = evidence.baseline
    if baseline and all(baseline.drop(each) is None for each in evidence.judged):
        return Ruling(NAME, "undecided", reason="no entry could be paired with the baseline")
    return Ruling(NAME, "passed")
