"""Ranks a run's faults by the points of its headline score that each one costs."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import Transcript
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.explain.faults import KINDS, fault, fix_of
from pytest_bfcl.stats.scores import SELECTED, Scoreboard, mean_of


@dataclass(frozen=True)
class Priority:
    name: str
    text: str
    entries: tuple[str, ...]
    # By how much `score` would rise if all of these entries passed.
    points: float
    score: str
    # The fault is the set-up's, and not the model's.
    setup: bool


def headline_score(release: Release, board: Scoreboard) -> str:
    """The widest official summary, unless that leaves out much of what was run."""
    scored = {name: each for name, each in board.categories.items() if each.total}
    if all(each.official for each in scored.values()):
        for name in (each for each in board.summaries if each != SELECTED):
            if name in ("overall", "core") or scored.keys() <= {
                *release.summaries[name].categories
            }:
                return name
    return SELECTED


def _points_of_a_trial(release: Release, board: Scoreboard, name: str) -> dict[str, float]:
    """By category."""
    scored = {key: each for key, each in board.categories.items() if each.total}
    if name == SELECTED:
        return dict.fromkeys(scored, 100 / board.summaries[SELECTED].trials)

    def weight(category: str) -> float:
        return mean_of(release.summaries[name], category.__eq__, lambda key: scored[key].size)

    return {key: 100 * weight(key) / each.trials for key, each in scored.items()}


def priorities(
    release: Release,
    format: str,
    board: Scoreboard,
    transcripts: Mapping[str, Transcript],
    verdicts: Sequence[Verdict],
    disputed: Container[str],
) -> list[Priority]:
    """Each entry counts once, for the fault of the trial that its verdict is about."""
    if not any(each.total for each in board.categories.values()):
        return []
    score = headline_score(release, board)
    worth, groups = _points_of_a_trial(release, board, score), defaultdict(list)
    for each in verdicts:
        if (
            each.status in ("failed", "error")
            and each.category in worth
            and each.id not in disputed
        ):
            groups[fault(transcripts.get(each.id), each, format)].append(each)
    found = [
        _priority(
            name,
            fix_of(name, format),
            group,
            sum(worth[e.category] * (e.trials - e.passes) for e in group),
            score,
        )
        for name, group in groups.items()
    ]
    return sorted((each for each in found if each.points), key=lambda e: (-e.points, e.name))


def _priority(
    name: str, fix: str, verdicts: Sequence[Verdict], points: float, score: str
) -> Priority:
    kind = KINDS[name]
    cost = f"{count(len(verdicts), 'entry')}, {points:.{1 if points >= 0.1 else 3}f} points"
    text = f"{kind.text}: {cost}." if not fix else f"{kind.text} ({cost}), so {fix}."
    ids = tuple(each.id for each in verdicts)
    return Priority(name, text, ids, points, score, bool(fix))
