"""Asks each rule. The gate passes only if all of them do."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.records import Json
from pytest_bfcl.gate import (
    completeness,
    drops,
    faults,
    floors,
    missing,
    must_pass,
    requirements,
    strict,
    tenth,
    unsteady,
)
from pytest_bfcl.gate.comparisons import Comparison, compare, compare_sample
from pytest_bfcl.gate.coverage import coverage_of
from pytest_bfcl.gate.matching import case_changes
from pytest_bfcl.gate.result import GateResult
from pytest_bfcl.gate.rules import Evidence, Ruling
from pytest_bfcl.stats.scores import SELECTED


def _on_verdicts(evidence: Evidence, sample: Sequence[Comparison]) -> list[Ruling]:
    return [
        must_pass.rule(evidence),
        requirements.rule(evidence),
        unsteady.rule(evidence),
        strict.rule(evidence),
        drops.rule(evidence, sample),
        tenth.rule(evidence, sample),
        floors.rule(evidence),
    ]


def failures(evidence: Evidence) -> list[Ruling]:
    rulings = _on_verdicts(evidence, compare_sample(evidence))
    return [each for each in rulings if each.status == "failed"]


def decide(evidence: Evidence, settings: Json | None = None, void: str | None = None) -> GateResult:
    """`settings` are the run's, and `void` says why it has no result whatever its verdicts."""
    best = faults.at_best(evidence)
    sample = compare_sample(best)
    rulings = _on_verdicts(best, sample)
    if all(each.status != "failed" for each in rulings):
        doubts = [faults.rule(evidence, failures), missing.rule(evidence)]
        rulings = [*doubts, *rulings, completeness.rule_on_pairs(evidence)]
    else:
        # A failure stands, whatever else could not be told.
        rulings = [each for each in rulings if each.status != "undecided"]
    rechecks = [status for each in evidence.verdicts for status in each.rechecks]
    result = GateResult(
        rules=evidence.rules,
        rulings=(completeness.rule(evidence, void), *rulings),
        floors=floors.floors_of(evidence),
        early_stop=evidence.early_stop,
        unsteady=unsteady.unsteady_cases(evidence),
        rechecks=len(rechecks),
        recheck_errors=rechecks.count("error"),
    )
    if (baseline := evidence.baseline) is None:
        return result
    is_plain = not (evidence.requirements or result.recheck_errors)
    comparisons = sample if is_plain else compare(evidence, evidence.judged)
    deleted, before = missing.deleted_cases(evidence, baseline), baseline.settings
    return replace(
        result,
        comparisons=tuple(_marked(evidence, result, each) for each in comparisons),
        cases=case_changes(baseline, evidence.entries.values(), deleted),
        coverage=coverage_of(evidence, baseline, sample, deleted),
        differing_settings={
            name: (before[name], now)
            for name, now in (settings or {}).items()
            if before.get(name, now) != now
        },
    )


def _marked(evidence: Evidence, result: GateResult, comparison: Comparison) -> Comparison:
    """A scope fails by a rule on scopes, or by the requirements in it."""
    failed = [each for each in result.rulings if each.status == "failed"]
    cases = (
        key for e in failed if e.rule in (requirements.NAME, unsteady.NAME) for key in e.entries
    )
    scopes = {name for key in cases for name in (SELECTED, evidence.entries[key].category)}
    scopes.update(*(each.scopes for each in failed))
    return replace(comparison, failed=comparison.scope in scopes)
