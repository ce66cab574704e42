"""How much of its score a model keeps on the twins of its entries."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.twins import KINDS, twin_category
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.stats.pairs import Pair, scenario_drops
from pytest_bfcl.stats.scenarios import scenario_of
from pytest_bfcl.stats.statistics import change_interval


@dataclass(frozen=True)
class Robustness:
    """In points, over the `entries` that have a verdict on both sides. None if there are none."""

    entries: int
    # The selected entries for which no true twin could be made, or none was selected.
    without_twin: int
    original: float | None = None
    perturbed: float | None = None
    change: float | None = None
    low: float | None = None
    high: float | None = None


def twin_pairs(entries: Mapping[str, Entry], verdicts: Sequence[Verdict]) -> list[Pair]:
    """Under the twin's id, with the original's trials as `before`."""
    judged = {v.id: (v.passes, v.trials) for v in verdicts if v.status in ("passed", "failed")}
    return [
        Pair(key, entry.category, scenario_of(entry), judged[entry.original], counts)
        for key, counts in judged.items()
        if (entry := entries[key]).original in judged
    ]


def robustness(
    entries: Mapping[str, Entry], verdicts: Sequence[Verdict], asked_for: Iterable[str]
) -> dict[str, Robustness]:
    twins = [each.twin for each in entries.values() if each.twin]
    originals = {key for key, each in entries.items() if not each.twin}
    kinds = {*asked_for, *(each.kind for each in twins)} if originals else set()
    all_pairs, found = twin_pairs(entries, verdicts) if twins else [], {}
    for kind in (each for each in KINDS if each in kinds):
        alone = len(originals - {each.original for each in twins if each.kind == kind})
        pairs = [each for each in all_pairs if each.category == twin_category(kind)]
        if not pairs:
            found[kind] = Robustness(0, alone)
            continue
        before = 100 * fmean(each.before[0] / each.before[1] for each in pairs)
        after = 100 * fmean(each.after[0] / each.after[1] for each in pairs)
        low, high = (100 * each for each in change_interval(scenario_drops(pairs), len(pairs)))
        change = round(after - before, 9) + 0.0
        # The interval is drawn towards zero, which must not leave the change itself outside.
        bounds = min(low, change), max(high, change)
        found[kind] = Robustness(len(pairs), alone, before, after, change, *bounds)
    return found
