"""Builds the templates' context for a run: its verdict, scores, changes and usage."""

import json
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from pytest_bfcl.core.records import Json, Transcript
from pytest_bfcl.core.version import __version__
from pytest_bfcl.core.wording import count
from pytest_bfcl.gate.comparisons import Comparison
from pytest_bfcl.reports import sentences, twins
from pytest_bfcl.reports.html.outcome import outcome, scope_filters
from pytest_bfcl.reports.html.sections import section_of
from pytest_bfcl.reports.links import cause_key, link
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.scores import OURS, SELECTED, Score, parts_of
from pytest_bfcl.stats.usage import Usage, measure


@dataclass(frozen=True)
class Note:
    text: str
    tone: str
    href: str


@dataclass(frozen=True)
class Part:
    """A segment of a score's bar. Its width counts trials, and its title entries."""

    status: str
    width: int
    title: str
    href: str


@dataclass(frozen=True)
class Line:
    """A score, with the filters that find its entries."""

    score: Score
    label: str
    filters: dict[str, str]
    change: Comparison | None
    unstable: int

    def href(self, **more: str) -> str:
        return link(**self.filters, **more)

    @property
    def meaning(self) -> str:
        return OURS.get(self.label, "") if self.score.kind == "summary" else ""

    @property
    def parts(self) -> list[Part]:
        score = self.score
        repeats = score.trials // (score.total or 1)
        steady, wrong = score.passed * repeats, score.trials - score.passes
        errors = min(score.errors * repeats, wrong)
        failed = score.total - score.passed - score.errors
        parts = [
            ("passed", steady, score.passed, self.href(status="passed")),
            ("unstable", score.passes - steady, self.unstable, self.href(stability="unstable")),
            ("failed", wrong - errors, failed, self.href(status="failed")),
            ("error", errors, score.errors, self.href(status="error")),
        ]
        return [Part(name, width, f"{n} {name}", href) for name, width, n, href in parts if width]

    @property
    def notes(self) -> list[Note]:
        notes = []
        if self.unstable:
            notes.append(Note(f"{self.unstable:,} unstable", "", self.href(stability="unstable")))
        # The page has columns for pass@N and pass^N.
        for text in sentences.score_notes(replace(self.score, pass_any=None, pass_all=None)):
            status = next((each for each in ("error", "skipped") if each in text), "")
            if text != "own cases":
                notes.append(Note(text, status, self.href(status=status) if status else ""))
        return notes


def overview(run: FinishedRun) -> Json:
    board = run.scoreboard
    comparisons = run.gate.comparisons if run.gate else ()
    changes = {each.scope: each for each in comparisons}
    unstable = [e for key in run.unstable if not ((e := run.entries[key]).twin and run.robustness)]

    def line(score: Score, label: str) -> Line:
        name = score.name
        if score.kind == "variant":
            number = sum(each.variant == name for each in unstable)
            return Line(score, label, {"variant": name}, None, number)
        if score.kind == "part":
            number = sum(name in parts_of(each) for each in unstable)
            return Line(score, label, scope_filters(run, name), None, number)
        parts = run.release.summaries.get(name) if score.kind == "summary" else None
        within = parts.categories if parts else [name]
        number = sum(name == SELECTED or each.category in within for each in unstable)
        return Line(score, label, scope_filters(run, name), changes.get(name), number)

    sections = defaultdict(list)
    for name, score in board.categories.items():
        sections[section_of(run.release, score)].append(line(score, name))
    for name, score in board.parts.items():
        sections["Own cases, in parts"].append(line(score, name))
    for name, score in () if run.robustness else board.twins.items():
        sections["Twins"].append(line(score, name))
    return {
        "twins": twins.twin_lines(run),
        "twin_headings": twins.HEADINGS,
        "run": run,
        "version": __version__,
        "started": run.manifest.started[:16].replace("T", " "),
        "counts": Counter(each.status for each in run.verdicts),
        "outcome": outcome(run),
        "causes": [(each, cause_key(each)) for each in run.causes],
        "summaries": [line(score, name) for name, score in board.summaries.items()],
        "sections": dict(sections),
        "variants": [line(score, _variant_label(name)) for name, score in board.variants.items()],
        "everything": scope_filters(run, SELECTED),
        "changes": [(each, scope_filters(run, each.scope)) for each in comparisons],
        # The half width of the changes' axis, in points.
        "reach": 5 * math.ceil(max((max(-c.low, c.high) for c in comparisons), default=5) / 5),
        "usage_by_category": _usage_by_category(run),
        "settings": _settings(run),
    }


def _variant_label(variant: str) -> str:
    """Joins the values of `ret_fmt=json&tool_call_tag=True&...`."""
    reply, tagged, *others = (each.partition("=")[2] for each in variant.split("&"))
    return " · ".join([reply, "tagged" if tagged == "True" else "untagged", *others])


def _usage_by_category(run: FinishedRun) -> dict[str, Usage]:
    entries = run.entries.values()
    categories = {each.id: entry.category for entry in entries for each in (*entry.prelude, entry)}
    found: dict[str, list[Transcript]] = {name: [] for name in categories.values()}
    for transcript in run.all_transcripts:
        if transcript.entry_id in categories:
            found[categories[transcript.entry_id]].append(transcript)
    return {name: measure(each, run.manifest.prices) for name, each in found.items() if each}


def _settings(run: FinishedRun) -> list[tuple[str, str]]:
    def spelled(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    release = run.release
    settings = {name: value for name, value in run.settings.items() if value not in (None, [], {})}
    return [
        ("benchmark", f"BFCL {release.version}, from bfcl-eval {release.package_version}"),
        ("selection", count(len(run.verdicts), "entry")),
        ("started", run.manifest.started),
        ("took", f"{run.ending.seconds:,.1f} s"),
        *((name, spelled(value)) for name, value in settings.items() if name != "version"),
        *(("server", spelled(server)) for server in run.ending.servers),
    ]
