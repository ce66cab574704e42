"""A sample must not lose more entries than it gains, by more than chance explains."""

from collections.abc import Sequence

from pytest_bfcl.gate.comparisons import Comparison, compare, group_scopes
from pytest_bfcl.gate.rules import ROUNDING, Evidence, Ruling

NAME = "drops"


def rule(evidence: Evidence, sample: Sequence[Comparison]) -> Ruling:
    rules, stop = evidence.rules, evidence.early_stop
    if stop is None:
        sure = (each for each in sample if each.p_value <= rules.level)
        failed = [each for each in sure if -each.change >= rules.min_drop - ROUNDING]
    elif stop.cleared:
        failed = []
    else:
        # The running test has decided already, on requirements too.
        scopes = group_scopes(evidence.release, [evidence.entries[e.id] for e in evidence.judged])
        same = {name for name, each in scopes.items() if each == scopes[stop.scope]}
        same |= scopes[stop.scope] if len(scopes[stop.scope]) == 1 else set()
        failed = [each for each in compare(evidence, evidence.judged) if each.scope in same]
    return Ruling.of_scopes(NAME, {each.scope: each.lost for each in failed})
