"""`summary.json` for programs, and `summary.md` for a CI job's page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.version import __version__
from pytest_bfcl.formats.auto import SYNTAX
from pytest_bfcl.reports import commands, gate_words, priorities, sentences, twins
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.links import REPORT, cause_key, link
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import Score
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.outcome import outcome_to_json

_LOST_SHOWN = 50


def _scores(scores: dict[str, Score]) -> Json:
    return {name: asdict(each) | {"partial": each.partial} for name, each in scores.items()}


def summary_json(run: FinishedRun) -> Json:
    board, release = run.scoreboard, run.release
    statuses = Counter(each.status for each in run.verdicts)
    gate = run.gate and {"passed": run.gate.passed, "lost": run.gate.lost, **asdict(run.gate)}
    return {
        "format_version": FORMAT_VERSION,
        "pytest_bfcl": __version__,
        "started": run.manifest.started,
        "benchmark": {"version": release.version, "bfcl_eval": release.package_version},
        "settings": run.settings,
        "syntax": run.manifest.served.get(SYNTAX),
        "servers": run.ending.servers,
        "exit_code": run.exit_code,
        "no_result": run.no_result,
        "partial": run.partial,
        "counts": {name: statuses[name] for name in ("passed", "failed", "error", "skipped")},
        "kinds": dict(Counter(each.kind for each in run.verdicts if each.kind).most_common()),
        "scores": _scores(board.scores),
        "format_sensitivity": board.spread
        and asdict(board.spread) | {"variants": _scores(board.variants)},
        "priorities": [asdict(each) | {"entries": list(each.entries)} for each in run.priorities],
        "robustness": {kind: asdict(each) for kind, each in run.robustness.items()},
        "unstable": run.unstable,
        "lenient_passes": run.lenient_passes,
        "usage": asdict(run.usage),
        "warnings": run.warnings,
        "gate": gate,
        "changes": run.baseline and {"causes": [each.to_json() for each in run.causes]},
        "ending": outcome_to_json(run.ending),
    }


def _text(text: str) -> str:
    """No link, tag or table cell can come of it. An underscore inside a word is harmless."""
    marks = r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)"
    return re.sub(marks, lambda found: "\\" + found[0], printable(text))


def _table(run: FinishedRun, heading: str, scores: Iterable[Score]) -> Iterator[str]:
    changes = {each.scope: each for each in run.gate.comparisons} if run.gate else {}
    yield f"| {heading} | score | 95% interval | passed |{' change |' if changes else ''} |"
    yield f"| --- | ---: | ---: | ---: |{' ---: |' if changes else ''} --- |"
    for each in scores:
        cells = [_text(each.name), sentences.percent(each.percent), sentences.interval(each)]
        cells.append(sentences.tally(each))
        if change := changes.get(each.name):
            cells.append(
                f"**{change.change:+.2f}**" if change.significant else f"{change.change:+.2f}"
            )
        elif changes:
            cells.append("")
        yield f"| {' | '.join(cells)} | {'; '.join(sentences.score_notes(each))} |"
    yield ""


def _causes(run: FinishedRun) -> Iterator[str]:
    yield from (f"**{sentences.CAUSES}**", "")
    for number, cause in enumerate(run.causes[: sentences.MOST_CAUSES], 1):
        # A CI job's page cannot reach the report, so an example stands beside the link.
        entries = f"[See the {len(cause.entries):,}]({REPORT}{link(cause=cause_key(cause))})"
        yield f"{number}. {_text(cause.text)} {entries}, such as {_text(cause.entries[0])}."
    if run.causes:
        yield ""
    yield from (sentences.causes_note(run), "")


def _priorities(run: FinishedRun) -> Iterator[str]:
    yield from (f"**{priorities.heading(run)}**", "")
    for number, each in enumerate(run.priorities[: priorities.MOST_PRIORITIES], 1):
        entries = f"[See them]({REPORT}{link(fix=each.name)}), such as {_text(each.entries[0])}."
        yield f"{number}. {priorities.prefix(each)}{_text(each.text)} {entries}"
    yield from ("", *filter(None, [priorities.disputed_note(run)]), "")


def summary_markdown(run: FinishedRun) -> str:
    lines = [f"## BFCL {run.release.version}: {_text(run.model)}", ""]
    if run.no_result:
        lines += [f"**No result:** {_text(run.no_result)}", ""]
        if advice := commands.how_to_go_on(run):
            lines += [f"    {printable(advice)}", ""]
    elif headline := gate_words.gate_headline(run):
        details = (f"- {_text(str(each))}" for each in gate_words.gate_details(run))
        lines += [f"**{_text(headline)}**", "", *details, ""]
        lines += _causes(run) if run.baseline else ()
    if command := commands.rerun_lost(run):
        assert run.gate is not None
        lost = run.gate.lost
        more = f", and {len(lost) - _LOST_SHOWN:,} more" if len(lost) > _LOST_SHOWN else ""
        lines += [f"Lost: {_text(', '.join(lost[:_LOST_SHOWN]))}{more}. To rerun them:", ""]
        lines += [f"    {printable(command)}", ""]
    lines += _priorities(run) if run.priorities else ()
    board = run.scoreboard
    tables = {"summary": board.summaries, "category": board.categories}
    tables |= {"part": board.parts, "variant": board.variants}
    for heading, scores in tables.items():
        lines += _table(run, heading, scores.values()) if scores else ()
    if paired := twins.twin_lines(run):
        rows = [twins.HEADINGS, ("---", *["---:"] * 5), *(each.cells for each in paired)]
        lines += [*(f"| {' | '.join(each)} |" for each in rows), ""]
        lines += [*(f"- {_text(each.meaning)}" for each in paired), ""]
    notes = [*(f"Warning: {each}" for each in run.warnings), *sentences.caveats(run)]
    if run.gate and any(each.significant for each in run.gate.comparisons):
        notes.append("A change in bold is more than noise.")
    lines += [f"- {_text(each)}" for each in (*notes, sentences.usage_line(run))]
    return "\n".join(lines) + "\n"
