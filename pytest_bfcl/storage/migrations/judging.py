"""Judges a stored run again, where its cases were judged by other rules than they are today."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.case_digests import differs_in_rules_alone
from pytest_bfcl.entries.selection import compared
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.judging.trials import Judged, summed_up
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.migrations.runs import as_today, is_same_case
from pytest_bfcl.storage.runs import Record, RunRecord


def judged_by(run: Record, entries: Iterable[Entry]) -> Record:
    """Judges the stored replies again wherever these are the same cases under other rules.

    Any other own case from before format 3 is judged by today's default.
    """
    version, options = run.manifest.format_version, run.manifest.options
    fresh = {
        each.id: each
        for each in entries
        if (was := run.entries.get(each.id)) and not each.official and not was.official
        if (is_same_case(was, each, version) if version < 3 else differs_in_rules_alone(was, each))
    }
    if version < 3:
        own = (each for each in run.entries.values() if each.is_own)
        fresh = {each.id: as_today(each, version, options) for each in own} | fresh
    trials, transcripts, verdicts = dict(run.trials), dict(run.transcripts), []
    for verdict in run.verdicts:
        if (entry := fresh.get(verdict.id)) and verdict.status != "skipped":
            stored = [each.transcript for each in trials.get(entry.id, ())]
            done = [Judged.of(entry, replace(e)) for e in stored or [transcripts[entry.id]]]
            trials |= {entry.id: done} if stored else {}
            transcripts[entry.id], verdict = summed_up(done)
        verdicts.append(verdict)
    return replace(
        run,
        manifest=replace(run.manifest, format_version=FORMAT_VERSION),
        entries=run.entries | fresh,
        verdicts=verdicts,
        transcripts=transcripts,
        trials=trials,
    )


def alike(shards: Sequence[Record]) -> list[Record]:
    """Shards of several releases, with their cases under the same rules."""
    if len({each.manifest.format_version < 3 for each in shards}) > 1:
        shards = [
            judged_by(each, ()) if each.manifest.format_version < 3 else each for each in shards
        ]

    def for_today(shard: Record) -> Record:
        # The rules stay, since the verdicts do.
        version = max(shard.manifest.format_version, 3)
        entries = {key: as_today(each, version, {}) for key, each in shard.entries.items()}
        return replace(shard, entries=entries)

    return list(map(for_today, shards))


def lost_to_new_rules(run: RunRecord, lost: Iterable[str]) -> list[str]:
    """Those of the lost entries whose replies the baseline's own rules would still pass."""
    older = run.baseline.older_rules if run.baseline else {}

    def would_pass(verdict: Verdict) -> bool:
        # An earlier release's exact comparison failed a wrong text too.
        wrong_value = verdict.kind.startswith(("value_error", "parallel"))
        if older[verdict.id] == "exact" and wrong_value:
            return False
        lenient = compared(run.entries[verdict.id], "official")
        return judge_transcript(lenient, run.transcripts[verdict.id]).passed

    doubtful = older.keys() & set(lost)
    return [each.id for each in run.verdicts if each.id in doubtful and would_pass(each)]
