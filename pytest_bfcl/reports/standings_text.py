"""Formats a comparison of runs for a terminal."""

from collections.abc import Iterator

from pytest_bfcl.core.wording import count
from pytest_bfcl.reports import sentences
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.standings import Standings
from pytest_bfcl.run.compared import RankedModel

_MOST_COLUMNS = 5
# A published model is listed if it is within this many places of the top or of a run.
_NEIGHBOURS = 2


def standings_title(standings: Standings) -> str:
    among = f" among {count(len(standings.published), 'published model')}"
    runs = count(len(standings.runs), "run")
    return f"BFCL {standings.release.version}: {runs}{among if standings.published else ''}"


def standings_lines(standings: Standings) -> Iterator[str]:
    first, *others = standings.columns[:_MOST_COLUMNS]
    ranking = standings.ranking
    anchors = [0, *(place for place, (_, each) in enumerate(ranking) if each.scores)]

    def cells(rank: int | None, ranked: RankedModel) -> list[str]:
        own = ranked.scores.get(first)
        mark = "* " if own and standings.published else ""
        percents = [sentences.percent(ranked.percents.get(name)) for name in (first, *others)]
        percents.insert(1, sentences.interval(own) if own else "")
        return [f"{mark}{rank or '-'}", ranked.name, *percents]

    rows = [["rank", "model", first, "95% interval", *others]]
    gap = ["...", *[""] * (len(rows[0]) - 1)]
    for place, ranked in enumerate(ranking):
        if any(abs(place - anchor) <= _NEIGHBOURS for anchor in anchors):
            rows.append(cells(*ranked))
        elif rows[-1] is not gap:
            rows.append(gap)
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield standings_title(standings)
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        padded[1] = row[1].ljust(widths[1])
        yield "  ".join(padded).rstrip()
    if standings.published:
        yield "* marks your runs."
    if more := len(standings.columns[_MOST_COLUMNS:]):
        yield f"The page has {count(more, 'more score')}; --by=NAME ranks by any of them."
    yield from map(printable, standings.notes)
