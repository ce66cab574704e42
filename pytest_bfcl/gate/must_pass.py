"""A case with `must_pass` must pass in every trial, with or without a baseline."""

from pytest_bfcl.gate.rules import Evidence, Ruling

NAME = "must_pass"


def rule(evidence: Evidence) -> Ruling:
    marked = (each for each in evidence.verdicts if evidence.entries[each.id].must_pass)
    failed = [e.id for e in marked if "failed" in (e.status, *e.trial_statuses, *e.rechecks)]
    return Ruling.failing(NAME, failed)
