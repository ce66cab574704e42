"""Ranks runs and published models by the scores that they have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.reports.published import PublishedTable, read_published, score_columns
from pytest_bfcl.run.compared import ComparedRun, RankedModel
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import SELECTED


@dataclass(frozen=True)
class Standings:
    release: Release
    # In the order given, which the curves follow.
    runs: list[ComparedRun]
    published: list[RankedModel]
    # The first is the one to rank by.
    columns: list[str]
    notes: list[str]

    @property
    def ranking(self) -> list[tuple[int | None, RankedModel]]:
        """Scores that print the same share a rank; a model without the score has none."""

        def percent(ranked: RankedModel) -> float:
            return round(ranked.percents.get(self.columns[0], -1), 2)

        ordered = sorted([*self.runs, *self.published], key=percent, reverse=True)
        ranks: dict[float, int] = {}
        return [
            (ranks.setdefault(percent(each), place) if percent(each) >= 0 else None, each)
            for place, each in enumerate(ordered, 1)
        ]


def compare(paths: Sequence[Path], by: str | None = None) -> Standings:
    """`paths` are run folders and leaderboard tables."""
    tables = [read_published(path) for path in paths if not path.is_dir()]
    runs = [ComparedRun.of(FinishedRun.read(path), path) for path in paths if path.is_dir()]
    if not runs:
        raise UsageError("there is no run to compare. Give at least one run folder.")
    return rank(runs, tables, by)


def rank(
    runs: Sequence[ComparedRun], tables: Sequence[PublishedTable] = (), by: str | None = None
) -> Standings:
    runs = _with_distinct_names(runs)
    release = _shared_release(runs, tables)
    columns = _official_columns(release, runs) if tables else _shared_columns(release, runs)
    first = columns[0] if by is None else by if by in columns else release.canonical(by)
    if first not in columns:
        raise UsageError(
            f"--by: these cannot be compared by {by!r}. Choose from: {', '.join(columns)}."
        )
    published = [
        RankedModel(name, each.path, found, {}) for each in tables for name, found in each.models
    ]
    notes = list(_run_notes(runs))
    notes += _table_notes(release, tables, columns) if tables else _selection_notes(runs, columns)
    columns.sort(key=first.__ne__)
    return Standings(release, runs, published, columns, notes)


def _shared_release(runs: Sequence[ComparedRun], tables: Sequence[PublishedTable]) -> Release:
    versions = [(run.origin, run.release.version) for run in runs]
    first, version = versions[0]
    for path, other in [*versions, *((table.path, table.version) for table in tables)]:
        if other != version:
            raise UsageError(
                f"{path} is of BFCL {other}, and {first} of {version}: their entries and formulas "
                "differ. Compare runs and tables of one version."
            )
    return runs[0].release


def _shared_columns(release: Release, runs: Sequence[ComparedRun]) -> list[str]:
    """Lists the scores that every run has. `selected` counts only if the entries are the same."""
    names = [name for name in runs[0].selections if all(name in run.selections for run in runs)]
    columns = [
        name
        for name in names
        if name not in release.subtotals and (name != SELECTED or _same_entries(runs, name))
    ]
    if not columns:
        raise UsageError("these runs have no category in common. Compare runs of one selection.")
    # The broadest summary, which ranks by default, is the release's own or else `selected`.
    return sorted(columns, key=lambda name: name not in ("overall", "core", SELECTED))


def _official_columns(release: Release, runs: Sequence[ComparedRun]) -> list[str]:
    def in_full(run: ComparedRun, name: str) -> bool:
        found = run.scores.get(name)
        return bool(found and found.official and not found.partial)

    columns = list(score_columns(release).values())
    for run in runs:
        columns = [name for name in columns if in_full(run, name)]
        if not columns:
            shared = "" if run is runs[0] else " that the runs before it cover"
            raise UsageError(
                f"{run.origin} covers no column of the leaderboard in full{shared}. Run "
                f"whole categories, with no {setting('sample')} or {setting('shard')}, or leave "
                "the table out."
            )
    # Totals come before single categories.
    return sorted(columns, key=lambda name: name in release.categories)


def _same_entries(runs: Sequence[ComparedRun], name: str) -> bool:
    return len({run.selections[name] for run in runs}) == 1


def _run_notes(runs: Sequence[ComparedRun]) -> Iterator[str]:
    shared = [note for note in runs[0].notes if runs[1:] and all(note in r.notes for r in runs)]
    yield from (f"Every run: {note}" for note in shared)
    yield from (f"{run.name}: {note}" for run in runs for note in run.notes if note not in shared)


def _selection_notes(runs: Sequence[ComparedRun], columns: Sequence[str]) -> Iterator[str]:
    if unlike := [name for name in columns if not _same_entries(runs, name)]:
        yield f"The runs did not score the same entries in: {', '.join(unlike)}."
    scores = [run.scores[name] for run in runs for name in columns if name != SELECTED]
    if any(each.partial for each in scores):
        yield "Partial selection: some scores rest on a part of their entries."


def _table_notes(
    release: Release, tables: Sequence[PublishedTable], columns: Sequence[str]
) -> Iterator[str]:
    every = len(score_columns(release))
    if len(columns) < every:
        yield f"Only the columns that every run covers in full: {len(columns)} of {every}."
    if gaps := sum(len(scores) < every for table in tables for _, scores in table.models):
        yield f"Published totals count a missing part as zero, in {count(gaps, 'model')} here."


def _with_distinct_names(runs: Sequence[ComparedRun]) -> list[ComparedRun]:
    """Adds the folder to the names of checkpoints that were served under one name."""
    models = Counter(each.name for each in runs)
    folders = Counter(each.origin.resolve().name for each in runs)

    def name(ranked: RankedModel) -> str:
        folder = ranked.origin.resolve().name
        place = folder if folders[folder] == 1 else ranked.origin
        return ranked.name if models[ranked.name] == 1 else f"{ranked.name} ({place})"

    return [replace(each, name=name(each)) for each in runs]
