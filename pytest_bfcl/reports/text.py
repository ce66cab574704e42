"""The scoreboard as lines for a terminal."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from pytest_bfcl.reports import commands, gate_words, priorities, sentences, twins
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.links import REPORT, cause_key, link
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import SELECTED, Score

Style = Literal["", "bold", "red", "yellow", "green"]
_BAR = 12


def title(run: FinishedRun) -> str:
    return printable(f"BFCL {run.release.version}: {run.model}, {run.settings['format']} format")


def _table(run: FinishedRun, heading: str, scores: Iterable[Score], width: int) -> Iterator[str]:
    changes = {each.scope: each for each in run.gate.comparisons} if run.gate else {}
    scores = list(scores)
    width = max(width, *(len(each.name) for each in scores))
    columns = f"{heading:<{width}}  {'score':>7}  {'':{_BAR}}  {'95% interval':>13}  {'passed':>11}"
    yield columns + ("   change" if changes else "")
    for each in scores:
        filled = round((each.percent or 0) / 100 * _BAR)
        bar = "#" * filled + "." * (_BAR - filled) if each.total else ""
        change = changes.get(each.name)
        moved = f"{change.change:+8.2f}{'*' if change.significant else ' '}" if change else " " * 9
        yield (
            f"{each.name:<{width}}  {sentences.percent(each.percent):>7}  {bar:{_BAR}}  "
            f"{sentences.interval(each):>13}  {sentences.tally(each):>11}"
            f"{' ' + moved if changes else ''}  {'; '.join(sentences.score_notes(each))}"
        ).rstrip()


def scoreboard_lines(run: FinishedRun, report: Path | None = None) -> Iterator[tuple[str, Style]]:
    """`report` is the HTML report, if it is not in the run's folder."""
    for line, style in _lines(run, report):
        yield printable(line), style


def _lines(run: FinishedRun, report: Path | None) -> Iterator[tuple[str, Style]]:
    board = run.scoreboard
    if board.summaries[SELECTED].total or not run.no_result:
        width = max(map(len, ["category", *board.scores]))
        tables = {
            "variant": board.variants,
            "category": board.categories,
            "part": board.parts,
            "summary": board.summaries,
            "twins": {} if run.robustness else board.twins,
        }
        for heading, scores in tables.items():
            if scores:
                columns, *rows = _table(run, heading, scores.values(), width)
                yield columns, "bold"
                yield from ((row, "") for row in rows)
                yield "", ""
        yield from _twins(run, width)
        if run.gate and any(each.significant for each in run.gate.comparisons):
            yield "* marks a change that is more than noise.", ""
        yield from ((each, "") for each in sentences.caveats(run))
        yield f"{sentences.usage_line(run)}.", ""
    yield from outcome_lines(run, report)


def _twins(run: FinishedRun, width: int) -> Iterator[tuple[str, Style]]:
    def row(name: str, *cells: str) -> str:
        return f"{name:<{width}}" + "".join(map(str.rjust, cells, (9, 10, 9, 9, 18)))

    if lines := twins.twin_lines(run):
        yield row(*twins.HEADINGS), "bold"
        yield from ((row(*each.cells).rstrip(), "") for each in lines)
        yield from ((each.meaning, "") for each in lines)
        yield "", ""


def outcome_lines(run: FinishedRun, report: Path | None = None) -> Iterator[tuple[str, Style]]:
    yield from _priorities(run, report)
    yield from ((f"Warning: {each}", "yellow") for each in run.warnings)
    if run.no_result:
        yield from ((line, "red") for line in f"NO RESULT: {run.no_result}".split("\n"))
    elif headline := gate_words.gate_headline(run):
        yield headline, "red" if run.exit_code else "green"
        yield from ((f"  {each}", "") for each in gate_words.gate_details(run))
        if command := commands.rerun_lost(run, short=True):
            yield f"  Rerun the lost entries: {command}", ""
        if run.baseline:
            yield sentences.CAUSES, "bold"
            yield from ((f"  {each}", "") for each in _cause_lines(run, report))


def _address(run: FinishedRun, report: Path | None, **filters: str) -> str:
    """A terminal opens an address on a click, where a path would lose its fragment."""
    report = report or (run.folder.path / REPORT if run.folder else None)
    return f" See all: {report.resolve().as_uri()}{link(**filters)}" if report else ""


def _priorities(run: FinishedRun, report: Path | None) -> Iterator[tuple[str, Style]]:
    if not run.priorities:
        return
    yield priorities.heading(run), "bold"
    for number, each in enumerate(run.priorities[: priorities.MOST_PRIORITIES], 1):
        yield f"  {number}. {priorities.prefix(each)}{each.text}", ""
        yield f"     For example {each.entries[0]}.{_address(run, report, fix=each.name)}", ""


def _cause_lines(run: FinishedRun, report: Path | None) -> Iterator[str]:
    for number, cause in enumerate(run.causes[: sentences.MOST_CAUSES], 1):
        yield f"{number}. {cause.text}"
        yield f"   For example {cause.entries[0]}.{_address(run, report, cause=cause_key(cause))}"
    if more := len(run.causes[sentences.MOST_CAUSES :]):
        yield f"The report and summary.json have {more} more."
    yield sentences.causes_note(run)
