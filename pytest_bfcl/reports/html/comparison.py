"""A page that compares runs: a leaderboard, curves, and what changed from run to run."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

from pytest_bfcl.reports.html.curves import curve
from pytest_bfcl.reports.html.rendering import render
from pytest_bfcl.reports.html.sections import section_of
from pytest_bfcl.reports.links import REPORT
from pytest_bfcl.reports.standings import Standings
from pytest_bfcl.reports.standings_text import standings_title
from pytest_bfcl.run.compared import ComparedRun, run_change

# So many fit beside the names in a laptop's window.
_MOST_COLUMNS = 8


def comparison_page(standings: Standings, folder: Path | None = None) -> str:
    """Links start from `folder`, where the page will lie. By default that is beside the runs."""
    runs, columns = standings.runs, standings.columns
    folder = (folder or runs[0].origin.resolve().parent).resolve()
    leader = max(runs, key=lambda run: run.percents[columns[0]])

    def report_of(run: ComparedRun) -> str:
        path = run.origin.resolve() / REPORT
        relative = os.path.relpath(path, folder).replace(os.sep, "/")
        return quote(os.fsencode(relative)) if path.is_file() else ""

    return render(
        "page.html",
        content="comparison.html",
        title=standings_title(standings),
        standings=standings,
        tables=list(_tables(standings)),
        leader=leader,
        against_leader={
            run.origin: run_change(leader, run, columns) for run in runs if run is not leader
        },
        steps=[run_change(old, new, columns) for old, new in pairwise(runs)],
        curves=[curve(name, runs) for name in columns] if len(runs) > 1 else [],
        checkpoints=len({run.model for run in runs}) == 1 and not standings.published,
        reports={run.origin: report_of(run) for run in runs},
        by_reason=_by_reason,
    )


def _tables(standings: Standings) -> Iterator[tuple[str, list[str]]]:
    """One wide table would hide its last columns, so each group of scores has its own."""
    if len(standings.columns) <= _MOST_COLUMNS:
        yield "Scores", standings.columns
        return
    sections = defaultdict(list)
    for name in standings.columns:
        sections[section_of(standings.release, standings.runs[0].scores[name])].append(name)
    for title, names in sections.items():
        size = math.ceil(len(names) / math.ceil(len(names) / _MOST_COLUMNS))
        for start in range(0, len(names), size):
            yield f"{title}, continued" if start else title, names[start : start + size]


def _by_reason(ids: list[str], run: ComparedRun) -> list[tuple[str, list[str]]]:
    """Groups entries by why they fail in `run`, with the largest group first."""
    groups = defaultdict(list)
    for each in ids:
        groups[run.results[each].reason].append(each)
    return sorted(groups.items(), key=lambda group: -len(group[1]))
