"""Reads the leaderboard's `data_overall.csv`."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.entries.benchmark.releases import RELEASES, Release
from pytest_bfcl.reports.official_tables import OVERALL_COLUMNS
from pytest_bfcl.stats.scores import formula

_MOST_BYTES = 10_000_000
_FIX = "Give a data_overall.csv as the leaderboard or the official harness wrote it."
_PERCENT = re.compile(r"(\d+(?:\.\d+)?)%")
_NO_SCORE = ("N/A", "")


@dataclass(frozen=True)
class PublishedTable:
    path: Path
    version: str
    # Each model's percentages, under our names for the scores.
    models: list[tuple[str, dict[str, float]]]


def score_columns(release: Release) -> dict[str, str]:
    """Maps the score headers of this release's table to our names for the scores."""
    return {
        header: name
        for header, name in OVERALL_COLUMNS.items()
        if set(formula(release, name).categories) <= set(release.categories)
    }


def read_published(path: Path) -> PublishedTable:
    reader = csv.reader(io.StringIO(read_text(path, _MOST_BYTES)))
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
    except csv.Error as cause:
        raise UsageError(f"{path}:{reader.line_num}: not CSV ({cause}). {_FIX}") from None
    headers = rows[0][1] if rows else []
    release = _release(path, headers)
    columns, models = score_columns(release), []
    for line, row in rows[1:]:
        if len(row) != len(headers):
            raise UsageError(
                f"{path}:{line}: {len(row)} cells under {len(headers)} headers. {_FIX}"
            )
        cells = dict(zip(headers, row, strict=True))
        scores = {
            name: _percent(cells[header], f"{path}:{line}: {header}")
            for header, name in columns.items()
            if cells[header] not in _NO_SCORE
        }
        models.append((cells["Model"], scores))
    if not models:
        raise UsageError(f"{path} lists no model. {_FIX}")
    return PublishedTable(path, release.version, models)


def _release(path: Path, headers: list[str]) -> Release:
    """Infers the release from the columns, because the file does not name it."""
    if missing := [each for each in ("Model", "Overall Acc") if each not in headers]:
        raise UsageError(
            f"{path} is neither a run folder nor a leaderboard table: it has no column "
            f"{missing[0]!r}. {_FIX}"
        )
    # Tables that score the executable categories have other entries and other formulas.
    if not any("Exec" in header for header in headers):
        for release in RELEASES.values():
            if OVERALL_COLUMNS.keys() & headers == score_columns(release).keys():
                return release
    raise UsageError(
        f"{path} has the columns of no supported release ({', '.join(RELEASES)}): it is older, "
        f"newer or edited. {_FIX}"
    )


def _percent(cell: str, where: str) -> float:
    found = _PERCENT.fullmatch(cell)
    if not found or float(found[1]) > 100:
        raise UsageError(f"{where} is {cell[:40]!r}, and not like 81.25% or N/A. {_FIX}")
    return float(found[1])
