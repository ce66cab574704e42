"""Run folders and baselines of formats 1 and 2."""

from collections.abc import Iterable
from dataclasses import replace

from pytest_bfcl.core.case_digests import case_digest
from pytest_bfcl.core.errors import NoCallSeen
from pytest_bfcl.core.records import Entry, Json, Step, Transcript, Verdict
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.entries.selection import compared
from pytest_bfcl.judging import alignment_of
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.migrations.digests import old_digest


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
    """Adds what each reply holds, and which call answers which. No call is run for that."""

    def read(step: Step) -> Step:
        own_syntax = not step.unreadable or step.unreadable.message != str(NoCallSeen())
        return replace(step, holds=holdings(step, entry, own_syntax))

    transcript = replace(transcript, turns=tuple(tuple(map(read, e)) for e in transcript.turns))
    if verdict.status == "failed":
        verdict = replace(verdict, alignment=alignment_of(entry, transcript, verdict.turn or 0))
    return transcript, verdict


def is_same_case(stored: Entry, fresh: Entry) -> bool:
    """For a case of an old run folder, whose lists a pattern could have spelled in several ways."""
    return old_digest(stored) == old_digest(replace(fresh, rules=stored.rules))


def under_todays_rules(stored: Entry, options: Json) -> Entry:
    """Earlier releases were lenient unasked. `options` are those of the run that stored it."""
    unasked = stored.rules == "lenient" and options.get("compare") != "official"
    return replace(stored, rules="strict") if unasked else stored


def with_current_digests(baseline: Baseline, entries: Iterable[Entry]) -> Baseline:
    """A case that has not changed since gets today's digest, also if it is now judged strictly."""
    digests, older = dict(baseline.digests), {}
    for entry in entries:
        if " " not in (stored := digests.get(entry.id, " ")):
            for comparison in ("official", "exact"):
                if old_digest(then := compared(entry, comparison)) != stored:
                    continue
                digests[entry.id] = str(case_digest(entry if entry.rules == "strict" else then))
                if entry.rules == "strict":
                    older[entry.id] = comparison
    return replace(baseline, digests=digests, older_rules=older)
