"""A score must not be under its floor."""

from collections.abc import Collection
from dataclasses import dataclass

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.gate.rules import ROUNDING, Evidence, GateRules, Ruling
from pytest_bfcl.stats.scores import SELECTED, parts_of, score, summary_names

NAME = "floors"


@dataclass(frozen=True)
class Floor:
    name: str
    minimum: float
    percent: float | None

    @property
    def failed(self) -> bool:
        return self.percent is not None and self.percent < self.minimum - ROUNDING


def floors_of(evidence: Evidence) -> tuple[Floor, ...]:
    """The scores of a run that stopped early are of a sample, and hold no floor."""
    floors, release, scores = evidence.rules.floors, evidence.release, {}
    if floors and not evidence.early_stop:
        board = score(release, evidence.entries, evidence.verdicts, evidence.sizes)
        scores = board.scores | board.twins
    found = ((name, scores.get(name) or scores.get(release.canonical(name))) for name in floors)
    return tuple(Floor(name, floors[name], each.percent if each else None) for name, each in found)


def rule(evidence: Evidence) -> Ruling:
    floors = floors_of(evidence)
    if failed := [each.name for each in floors if each.failed]:
        below = (e for e in evidence.verdicts if not e.passed)
        counted = [e.id for e in below if any(_counts_in(evidence, e.id, n) for n in failed)]
        return Ruling.failing(NAME, counted, fails=True)
    for each in floors:
        if each.percent is None and not evidence.early_stop:
            reason = f"there is no score {each.name} to hold against its floor"
            return Ruling(NAME, "undecided", reason=reason)
    return Ruling(NAME, "passed")


def _counts_in(evidence: Evidence, entry_id: str, floor: str) -> bool:
    entry, release = evidence.entries[entry_id], evidence.release
    name = release.canonical(floor)
    parts = release.summaries[name].categories if name in release.summaries else [name]
    return name == SELECTED or entry.category in (floor, *parts) or name in parts_of(entry)


def require_floors_can_run(rules: GateRules, release: Release, entries: Collection[Entry]) -> None:
    """`entries` are those that are going to be judged."""
    categories = {entry.category for entry in entries}
    official = {entry.category for entry in entries if entry.official}
    available = {*categories, *summary_names(release, official), *([SELECTED] if entries else [])}
    available |= {part for entry in entries for part in parts_of(entry)}
    for name in rules.floors:
        if name in available or release.canonical(name) in available:
            continue
        known = {*release.categories, *release.summaries, *available, SELECTED}
        if release.canonical(name) not in known:
            raise UsageError(f"{setting('min')}: {unknown_name('score', name, known)}")
        needs = release.summaries[name].categories if name in release.summaries else [name]
        absent = ", ".join(each for each in needs if each not in official)
        raise UsageError(
            f"{setting('min')}: this run has no score {name!r}, because it does not run "
            f"{absent}. Select that too, or take the floor away."
        )
