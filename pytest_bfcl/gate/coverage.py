"""Works out what a comparison left out, and what it could have missed."""

from collections.abc import Collection, Sequence

from pytest_bfcl.gate import tenth
from pytest_bfcl.gate.comparisons import Comparison, scopes_of
from pytest_bfcl.gate.result import Coverage
from pytest_bfcl.gate.rules import Evidence
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.pairs import pairs_of
from pytest_bfcl.stats.power import Power, estimate_power


def coverage_of(
    evidence: Evidence, baseline: Baseline, sample: Sequence[Comparison], deleted: Collection[str]
) -> Coverage:
    rules, entries = evidence.rules, evidence.entries
    paired = pairs_of(entries, evidence.judged, baseline)
    pairs = [each for each in paired if not entries[each.id].required]
    power = Power()
    if paired and rules.strict:
        power = Power(100 / len(paired) if any(each.before[0] for each in paired) else None)
    elif pairs:
        tests = len(set(scopes_of(evidence.release, entries, pairs).values()))
        whole = [each for each in pairs if not entries[each.id].twin] or pairs
        power = estimate_power(whole, rules.level / tests, rules.min_drop)
    ran = [each.id for each in evidence.verdicts if each.status != "skipped"]
    new = sum(each not in baseline.counts for each in ran)
    return Coverage(
        left_out_for_errors=len(ran) - len(paired) - new,
        not_in_baseline=new,
        not_selected=baseline.not_among({*entries, *deleted}),
        detectable_drop=power.detectable_drop,
        entries_needed=power.entries,
        trials_needed=power.trials,
        tolerated=tenth.tolerated(evidence),
        unproven_gains=tenth.unproven_gains(evidence, sample),
        requirements=len(paired) - len(pairs),
        sample=len(pairs),
    )
