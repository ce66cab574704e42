"""What is kept when a run is saved over a baseline: for each category, the best state so far.

Taking each run as it comes would let small losses add up unseen. Taking each higher score would
keep the luckiest run, which equally good ones then fail against.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.gate.comparisons import scopes_of
from pytest_bfcl.gate.rechecks import TRIALS_TO_SAVE, change
from pytest_bfcl.stats.baseline import HABITS, Baseline
from pytest_bfcl.stats.pairs import corrected_chances, pairs_of

# Far under the gate's own level, since a baseline gets many chances to meet a lucky run.
_LEVEL_OF_A_GAIN = 0.001


def best_so_far(
    old: Baseline,
    new: Baseline,
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
) -> Baseline:
    """`new` is of the run with these verdicts, and `old` has been matched with its entries."""
    judged = [each for each in verdicts if each.status in ("passed", "failed")]
    # The ids whose counts stay, and those of them whose habit is the new one all the same.
    kept, settled = old.scored & new.counts.keys(), set[str]()
    sample = [each for each in judged if not entries[each.id].required]
    kept -= {e.id for e in judged if entries[e.id].required and _is_no_worse(e.id, old, new)}
    own = defaultdict(list)
    for verdict in (each for each in sample if entries[each.id].is_own):
        if step := change(verdict, old):
            own[verdict.category].append((verdict.id, step))
    worse = {name for name, steps in own.items() if sum(step for _, step in steps) > 0}
    for key, step in (each for name in own.keys() - worse for each in own[name]):
        # A failure that was never asked again may have been chance. The usual test needs its
        # share of those on both sides.
        (settled.add if step < 0 and key not in old.habits else kept.discard)(key)
    kept -= _surely_better(old, release, entries, sample, worse)
    habits = {key: each for key, each in new.habits.items() if key not in kept}
    habits |= {key: each for key, each in old.habits.items() if key in kept}
    traits = new.traits and {**new.traits, **{k: (old.traits or {}).get(k, ()) for k in kept}}
    differs = any(old.counts[key] != new.counts[key] for key in kept)
    return replace(
        new,
        settings=old.settings if differs else new.settings,
        counts=new.counts | {key: old.counts[key] for key in kept},
        habits=habits | dict.fromkeys(settled, "passes"),
        tallies={
            k: e
            for side in (new, old)
            for k, e in side.tallies.items()
            if (k in kept) == (side is old)
        },
        transcripts={**new.transcripts, **{k: e for k, e in old.transcripts.items() if k in kept}},
        traits=traits if old.traits is not None else None if differs else new.traits,
        judged_by=None,
    )


def _is_no_worse(key: str, old: Baseline, new: Baseline) -> bool:
    """Whether the run knows a requirement at least as well, and found it at least as steady."""
    before, now = (HABITS.index(each.habit(key, required=True) or "fails") for each in (old, new))
    if before == now == HABITS.index("passes") and old.tally(key)[1] >= TRIALS_TO_SAVE:
        # Otherwise a slow decline would become the standard.
        return False
    return now <= before and new.tally(key)[1] >= min(old.tally(key)[1], TRIALS_TO_SAVE)


def why_it_stays(old: Baseline, new: Baseline, deleted: Collection[str]) -> str | None:
    """Why a run must not overwrite a baseline, which has been matched with its entries."""
    if absent := old.scored - new.scored - {*deleted}:
        return f"this run lacks {len(absent):,} of its entries, such as {min(absent)}"
    return None


def _surely_better(
    old: Baseline,
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
    worse: set[str],
) -> set[str]:
    """The entries of each category that gained, in a scope that gained by far more than chance."""
    pairs = pairs_of(entries, verdicts, old)
    tests = corrected_chances(pairs, scopes_of(release, entries, pairs).values()) if pairs else {}
    better = {
        name for scope, test in tests.items() if test.better <= _LEVEL_OF_A_GAIN for name in scope
    }
    found = (tests[frozenset([name])].pairs for name in better - worse)
    return {pair.id for each in found if sum(pair.drop for pair in each) <= 0 for pair in each}
