"""Sets each entry's trials beside the baseline's, so that chance treats both sides alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.explain.causes.traits import ENDED_EARLY, FAILED, Subject, differences, read_traits
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.scenarios import scenario_of


@dataclass(frozen=True, slots=True, eq=False)
class PairedEntry:
    """An entry that both runs judged."""

    entry: Entry
    scenario: str
    # Positive for a loss, negative for a gain. The tests go by this, with equally many trials.
    drop: float
    # The same by all trials, as the gate counts it and the reports show it.
    change: int
    passed: bool
    # The turn that failed, now in a lost entry or before in a gained one. From 1, if it is known.
    turn: int | None
    # Positive for what more of its trials show now, and negative for what fewer do.
    moves: Mapping[Subject, int]


def paired_entries(
    entries: Mapping[str, Entry],
    verdicts: Iterable[Verdict],
    baseline: Baseline,
    traits: Mapping[str, Sequence[str]],
    changes: Mapping[str, int],
) -> Iterator[PairedEntry]:
    before = baseline.traits or {}
    # A run that gives up failed conversations hides their later turns, so the other must too.
    to_failure = any(
        ENDED_EARLY in line and ENDED_EARLY in read_traits(line)
        for side in (before, traits)
        for lines in side.values()
        for line in lines
    )
    for verdict in verdicts:
        if verdict.id not in entries or (drop := baseline.drop(verdict)) is None:
            continue
        entry, moves = entries[verdict.id], Counter[Subject]()
        # The side with more trials has more chances to show anything, so its extra ones are left.
        trials = zip(before.get(entry.id, ()), traits.get(entry.id, ()), strict=False)
        unlike = [(read_traits(old), read_traits(new)) for old, new in trials if old != new]
        for old, new in unlike:
            moves.update(differences(entry, old, new, to_failure))
        if before and baseline.counts[entry.id][1] != verdict.trials:
            drop = sum((FAILED in new) - (FAILED in old) for old, new in unlike)
        turns = (each[drop > 0].get(FAILED) for each in unlike if FAILED not in each[drop < 0])
        turn = next(filter(None, turns), None) if drop else None
        change = changes.get(entry.id, 0)
        yield PairedEntry(entry, scenario_of(entry), drop, change, verdict.passed, turn, moves)
