"""Refuses, before any request, a gate that could not fail."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import Status, Verdict
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.gate.comparisons import scopes_of
from pytest_bfcl.gate.deciding import failures
from pytest_bfcl.gate.rules import Evidence, GateRules
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.pairs import pairs_of


class BlindGate(UsageError):
    pass


def require_can_fail(
    rules: GateRules,
    release: Release,
    entries: Sequence[Entry],
    baseline: Baseline | None,
    repeats: int,
) -> None:
    """Refuses a gate that would pass even if all of these entries failed."""
    if any(rules.floors.values()) or any(each.must_pass for each in entries):
        return
    if baseline is None:
        raise BlindGate(
            f"{setting('min')}: any score holds a floor of 0. Raise it, or take it away."
        )
    one: tuple[Status, ...] = ("failed",)
    failed = [Verdict(e.id, e.category, "failed", trial_statuses=one * repeats) for e in entries]
    by_id = {entry.id: entry for entry in entries}
    if failures(Evidence(replace(rules, floors={}), release, by_id, failed, baseline)):
        return
    pairs = pairs_of(by_id, failed, baseline)
    passed = len({pair.scenario for pair in pairs if pair.before[0]})
    share = sum(pair.drop for pair in pairs) / len(pairs)
    tests = len(set(scopes_of(release, by_id, pairs).values()))
    needed = max(math.ceil(math.log2(tests / rules.level)), passed + 1)
    if share and share * 100 < rules.min_drop:
        fix = f"The baseline scored {share:.0%} on them, so lower {setting('min_drop')}."
    else:
        size = (
            f", which takes about {math.ceil(needed / passed * len(pairs)):,} like these"
            if passed
            else ""
        )
        fix = (
            f"It needs at least {needed} entries of different scenarios that the baseline passed"
            f"{size}, and has {passed}. Select more, or add {setting('strict')} or a floor."
        )
    raise BlindGate(f"this gate would pass even if every entry failed. {fix}")
