"""A trial is one asking of an entry. With repeats, an entry's verdict sums up several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.verdicts import Status, Verdict
from pytest_bfcl.judging import judge_transcript, judged

_WORST_FIRST = ("error", "failed", "passed")


class Trial(NamedTuple):
    entry: Entry
    repeat: int

    @property
    def key(self) -> tuple[str, int]:
        return self.entry.id, self.repeat


class Judged(NamedTuple):
    """A skipped entry has an empty transcript."""

    transcript: Transcript
    verdict: Verdict

    @classmethod
    def of(cls, entry: Entry, transcript: Transcript) -> "Judged":
        transcript = judged(entry, transcript)
        return cls(transcript, judge_transcript(entry, transcript))

    def rechecked(self, statuses: Sequence[Status]) -> "Judged":
        verdict = replace(self.verdict, rechecks=tuple(statuses)) if statuses else self.verdict
        return Judged(self.transcript, verdict)


def skipped(entry: Entry, reason: str, kind: str = "skipped") -> Judged:
    return Judged(Transcript(entry.id), Verdict(entry.id, entry.category, "skipped", kind, reason))


def summed_up(trials: Sequence[Judged]) -> Judged:
    """The first of the worst trials, with every trial's status."""
    if len(trials) == 1:
        return trials[0]
    transcript, verdict = min(trials, key=lambda each: _WORST_FIRST.index(each.verdict.status))
    statuses = tuple(each.verdict.status for each in trials)
    return Judged(transcript, replace(verdict, trial_statuses=statuses))
