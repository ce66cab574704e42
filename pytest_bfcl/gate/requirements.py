"""A requirement that passed steadily must not now fail lastingly. No gain makes up for that."""

from pytest_bfcl.gate.rechecks import change
from pytest_bfcl.gate.rules import ROUNDING, Evidence, Ruling

NAME = "requirements"


def rule(evidence: Evidence) -> Ruling:
    baseline, paired = evidence.baseline, evidence.requirements
    lost = [e.id for e in paired if baseline and change(e, baseline, required=True) > 0]
    share = 100 * len(lost) / max(len(paired), 1)
    return Ruling.failing(NAME, lost, bool(lost) and share >= evidence.rules.min_drop - ROUNDING)
