"""Run folders and baselines of formats 1 to 3."""

from collections.abc import Iterable
from dataclasses import replace

from pytest_bfcl.core.errors import NoCallSeen
from pytest_bfcl.core.records import Entry, Json, Step, Transcript
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.case_digests import case_digest
from pytest_bfcl.entries.selection import compared
from pytest_bfcl.judging import alignment_of, judge_transcript, with_flaw
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.migrations.digests import old_digest
from pytest_bfcl.tools.toolbox import runs_own_code


def upgraded_settings(settings: Json) -> Json:
    """A run that asked a model and recorded no `stream` is from a release that could not stream."""
    return {"stream": False} | settings if "provider" in settings else settings


def upgraded_manifest(stored: Json, summary: Json) -> Json:
    """`summary` is the content of `summary.json`, which once had the checkpoint alone."""
    options, served = dict(stored["options"]), stored.get("served", {})
    if isinstance(options.get("baseline"), str):
        options["baseline"] = [options["baseline"]]
    for root in filter(None, (each.get("root") for each in summary.get("servers", ()))):
        served = {"checkpoint": root} | served
    settings = upgraded_settings(stored["settings"])
    return stored | {"settings": settings, "options": options, "served": served}


def upgraded_trial(
    entry: Entry, transcript: Transcript, verdict: Verdict
) -> tuple[Transcript, Verdict]:
    """Adds what each reply holds, which call answers which, and the flaw.

    The verdict itself stays, and none of a team's own tools is run.
    """

    def read(step: Step) -> Step:
        own_syntax = not step.unreadable or step.unreadable.message != str(NoCallSeen())
        return replace(step, holds=holdings(step, entry, own_syntax))

    transcript = replace(transcript, turns=tuple(tuple(map(read, e)) for e in transcript.turns))
    if verdict.status != "failed" or verdict.flaw:
        return transcript, verdict
    if entry.kind == "multi_turn" and not runs_own_code(entry):
        today = judge_transcript(entry, transcript)
        if (today.kind, today.turn) == (verdict.kind, verdict.turn):
            return transcript, replace(verdict, alignment=today.alignment, flaw=today.flaw)
    aligned = verdict.alignment or alignment_of(entry, transcript, verdict.turn or 0)
    return transcript, with_flaw(entry, transcript, replace(verdict, alignment=aligned))


def is_same_case(stored: Entry, fresh: Entry, format_version: int) -> bool:
    if format_version >= 3:
        return case_digest(stored) == case_digest(fresh)
    # The lists of an older folder could be spelled as a pattern in several ways.
    return old_digest(stored) == old_digest(replace(fresh, rules=stored.rules))


def as_today(stored: Entry, format_version: int, options: Json) -> Entry:
    """`options` are those of the run that stored the case."""
    # Before format 3, own cases were judged leniently unasked.
    if (
        format_version < 3
        and stored.rules is Rules.LENIENT
        and options.get("compare") != "official"
    ):
        stored = replace(stored, rules=Rules.STRICT)
    # Before format 4, no case was a requirement. Those of a data set have a scenario.
    is_written = not (stored.bfcl_prompt or stored.scenario or stored.twin)
    if format_version < 4 and is_written and not stored.category.startswith("fresh_"):
        stored = replace(stored, required=True)
    return stored


def with_current_digests(baseline: Baseline, entries: Iterable[Entry]) -> Baseline:
    """A case that has not changed since gets today's digest, also if it is now judged strictly."""
    digests, older = dict(baseline.digests), {}
    for entry in entries:
        if " " not in (stored := digests.get(entry.id, " ")):
            for comparison in ("official", "exact"):
                if old_digest(then := compared(entry, comparison)) != stored:
                    continue
                digests[entry.id] = str(case_digest(entry if entry.rules.exact else then))
                if entry.rules.exact:
                    older[entry.id] = comparison
    return replace(baseline, digests=digests, older_rules=older)
