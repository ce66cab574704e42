"""With `strict`, no entry may be lost at all."""

from pytest_bfcl.gate.comparisons import compare
from pytest_bfcl.gate.rules import Evidence, Ruling

NAME = "strict"


def rule(evidence: Evidence) -> Ruling:
    scopes = compare(evidence, evidence.judged) if evidence.rules.strict else []
    return Ruling.of_scopes(NAME, {each.scope: each.lost for each in scopes if each.lost})
