"""Sets a run beside its baseline, scope by scope. It decides nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.gate.rechecks import change
from pytest_bfcl.gate.rules import Evidence
from pytest_bfcl.stats.pairs import Pair, corrected_chances, pairs_of, scenario_drops
from pytest_bfcl.stats.scores import SELECTED
from pytest_bfcl.stats.statistics import change_interval


@dataclass(frozen=True)
class Comparison:
    """One scope against the baseline. `change` and its 95% interval are in points."""

    scope: str
    paired: int
    lost: tuple[str, ...]
    gained: tuple[str, ...]
    change: float
    low: float
    high: float
    # For a drop, corrected for the number of scopes.
    p_value: float
    # More than noise, in either direction.
    significant: bool
    # The own cases whose change lasted.
    lasting_losses: tuple[str, ...]
    lasting_gains: tuple[str, ...]
    # Set once the rules have spoken.
    failed: bool = False


def group_scopes(release: Release, entries: Collection[Entry]) -> dict[str, frozenset[str]]:
    """The whole selection and each group on the scoreboard, as the categories that count in it."""
    official = {entry.category for entry in entries if entry.official}
    groups = {
        name: frozenset(official.intersection(mean.categories))
        for name, mean in release.summaries.items()
        if name in release.groups
    }
    everything = frozenset(entry.category for entry in entries)
    twins = {name: frozenset([name]) for name in TWIN_CATEGORIES if name in everything}
    whole = {SELECTED: everything.difference(twins) or everything}
    return whole | {name: found for name, found in groups.items() if found} | twins


def scopes_of(
    release: Release, entries: Mapping[str, Entry], pairs: Sequence[Pair]
) -> dict[str, frozenset[str]]:
    scopes = group_scopes(release, [entries[pair.id] for pair in pairs])
    # A run that stopped early may have got no further than some twins.
    if scopes[SELECTED].issubset(TWIN_CATEGORIES) and not all(e.twin for e in entries.values()):
        del scopes[SELECTED]
    return scopes | {pair.category: frozenset([pair.category]) for pair in pairs}


def compare(evidence: Evidence, verdicts: Sequence[Verdict]) -> list[Comparison]:
    """The whole selection comes first."""
    baseline, entries = evidence.baseline, evidence.entries
    if baseline is None or not (pairs := pairs_of(entries, verdicts, baseline)):
        return []
    own = (each for each in verdicts if entries[each.id].is_own)
    lasting = {each.id: change(each, baseline, entries[each.id].required) for each in own}
    scopes = scopes_of(evidence.release, entries, pairs)
    tests = corrected_chances(pairs, scopes.values())

    def comparison(scope: str) -> Comparison:
        found, p_value, p_of_gain = tests[scopes[scope]]
        drops = scenario_drops(found)
        low, high = change_interval(drops, len(found))
        return Comparison(
            scope=scope,
            paired=len(found),
            lost=tuple(e.id for e in found if e.drop > 0 or lasting.get(e.id) == 1),
            gained=tuple(each.id for each in found if each.drop < 0),
            # Rounded, so that shares which cancel on paper do so in binary too.
            change=round(-sum(drops), 9) / len(found) * 100 + 0.0,
            low=100 * low,
            high=100 * high,
            p_value=p_value,
            significant=min(p_value, p_of_gain) <= evidence.rules.level,
            lasting_losses=tuple(each.id for each in found if lasting.get(each.id) == 1),
            lasting_gains=tuple(each.id for each in found if lasting.get(each.id) == -1),
        )

    return list(map(comparison, scopes))


def compare_sample(evidence: Evidence) -> list[Comparison]:
    """Without the requirements, whose gains must make up for nothing."""
    return compare(evidence, [e for e in evidence.judged if not evidence.entries[e.id].required])
