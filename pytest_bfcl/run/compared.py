"""What a comparison keeps of each run, and what changed from one run to another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.explain.faults import reason
from pytest_bfcl.gate.rules import GateRules
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.pairs import Pair, corrected_chances
from pytest_bfcl.stats.scenarios import scenario_of
from pytest_bfcl.stats.scores import SELECTED, Score, formula, score
from pytest_bfcl.stats.statistics import Counts


@dataclass(frozen=True)
class RankedModel:
    """A run or a published model. Only a run has `scores`, with their intervals."""

    name: str
    origin: Path
    percents: dict[str, float]
    scores: dict[str, Score]


@dataclass(frozen=True, slots=True)
class EntryResult:
    category: str
    scenario: str
    # Of an own case, whose id may stand for another question in another run.
    digest: str | None
    counts: Counts
    reason: str


@dataclass(frozen=True)
class ComparedRun(RankedModel):
    """Holds no transcripts, so that many checkpoints fit in memory."""

    model: str
    release: Release
    # For each score, a digest of the entries behind it.
    selections: dict[str, str]
    notes: list[str]
    # The entries that passed or failed.
    results: dict[str, EntryResult]

    @classmethod
    def of(cls, run: FinishedRun, path: Path) -> "ComparedRun":
        if run.no_result:
            raise UsageError(
                f"{path} has no result ({run.no_result}). Leave it out, or finish it with "
                f"{setting('resume', path)}"
            )
        run, release = run.without_twins(), run.release
        if not run.entries:
            raise UsageError(f"{path} has only twins, which are not ranked. Leave it out.")
        with_subtotals = replace(release, summaries={**release.summaries, **release.subtotals})
        board = score(with_subtotals, run.entries, run.verdicts, run.manifest.sizes)
        percents = {name: s.percent for name, s in board.scores.items() if s.percent is not None}
        judged = Baseline.of(str(path), run.settings, run.entries, run.verdicts)
        members = defaultdict(list)
        for key in judged.counts:
            members[run.entries[key].category].append(judged.digests.get(key, key))

        def selection(name: str) -> str:
            parts = members if name == SELECTED else formula(release, name).categories
            return digest(sorted(each for part in parts for each in members.get(part, ())))

        return cls(
            name=run.model,
            origin=path,
            percents=percents,
            scores={name: board.scores[name] for name in percents},
            model=run.model,
            release=release,
            selections={name: selection(name) for name in percents},
            notes=list(_notes(run)),
            results=dict(_results(run, judged)),
        )


def _notes(run: FinishedRun) -> Iterator[str]:
    if errors := run.scoreboard.summaries[SELECTED].errors:
        yield f"{count(errors, 'entry')} with an error, counted as not passed."
    if run.settings.get("stock_prompt") is False:
        yield "not BFCL's stock prompt, so not comparable with the leaderboard."
    if stop := run.ending.early_stop:
        effect = (
            "so its scores are of a sample"
            if stop.cleared
            else "which tends to make its scores look low"
        )
        yield f"stopped early, {effect}."


def _results(run: FinishedRun, judged: Baseline) -> Iterator[tuple[str, EntryResult]]:
    for verdict in run.verdicts:
        if verdict.status in ("passed", "failed"):
            key, entry = verdict.id, run.entries[verdict.id]
            why = reason(run.transcripts.get(key), verdict)
            facts = (judged.digests.get(key), judged.counts[key], why)
            yield key, EntryResult(entry.category, scenario_of(entry), *facts)


@dataclass(frozen=True)
class ScoreChange:
    # The difference of the two scores.
    points: float
    lost: list[str]
    gained: list[str]
    # More than noise, by the gate's paired test.
    significant: bool


@dataclass(frozen=True)
class RunChange:
    old: ComparedRun
    new: ComparedRun
    scores: dict[str, ScoreChange]
    # Over all entries that both runs judged, whichever scores they count in.
    lost: list[str]
    gained: list[str]


def run_change(old: ComparedRun, new: ComparedRun, columns: Sequence[str]) -> RunChange:
    pairs = list(_telling_pairs(old.results, new.results))
    every = {name for name, each in new.scores.items() if each.kind == "category"}
    scopes = {
        name: frozenset(every if name == SELECTED else formula(new.release, name).categories)
        for name in columns
    }
    tests = corrected_chances(pairs, scopes.values())
    scores = {}
    for name, scope in scopes.items():
        points = round(new.percents[name] - old.percents[name], 9) + 0.0
        p_value = tests[scope].worse if points < 0 else tests[scope].better
        significant = bool(points) and p_value <= GateRules.alpha
        scores[name] = ScoreChange(points, *_lost_and_gained(tests[scope].pairs), significant)
    return RunChange(old, new, scores, *_lost_and_gained(pairs))


def _telling_pairs(
    old: Mapping[str, EntryResult], new: Mapping[str, EntryResult]
) -> Iterator[Pair]:
    """An entry that always passed or always failed adds nothing to a paired test."""
    for key, after in new.items():
        before = old.get(key)
        if before and before.digest == after.digest:
            passes, trials = map(sum, zip(before.counts, after.counts, strict=True))
            if 0 < passes < trials:
                yield Pair(key, after.category, after.scenario, before.counts, after.counts)


def _lost_and_gained(pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    return [p.id for p in pairs if p.drop > 0], [p.id for p in pairs if p.drop < 0]
