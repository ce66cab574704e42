"""What a run is compared with."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry, Json, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.official import category_of
from pytest_bfcl.entries.case_digests import case_digest, tool_digests
from pytest_bfcl.stats.statistics import Counts

# The behaviours of later trials are left out, to keep the file small.
MOST_TRIALS = 5


HABITS = ("passes", "fails", "varies")


def _habit(passes: int, trials: int) -> str:
    """Half of the trials are enough once they are several: one pass of two says little."""
    usual = 3 * passes >= 2 * trials or (passes >= 3 and 2 * passes >= trials)
    return "passes" if usual else "varies" if passes else "fails"


class Examples(NamedTuple):
    passed: Transcript | None = None
    failed: Transcript | None = None


@dataclass(frozen=True)
class Baseline:
    # Where it came from, for messages.
    origin: str
    settings: Json
    # Each entry's passes and trials. Trials that ended in an error are left out.
    counts: dict[str, Counts]
    # Of own cases only: the version says what the official entries are.
    digests: dict[str, str] = field(default_factory=dict)
    categories: dict[str, str] = field(default_factory=dict)
    # A run has them, and a baseline file does not: by id, a trial that passed and one that failed.
    transcripts: Mapping[str, Examples] = field(default_factory=dict, repr=False)
    # The origins of the runs that were pooled into it.
    parts: tuple[str, ...] = ()
    # What the model did, as a line of words for each trial. None if the file does not say.
    traits: Mapping[str, Sequence[str]] | None = field(default=None, repr=False)
    # For each other own case that was asked again: whether it passes, fails or varies.
    habits: dict[str, str] = field(default_factory=dict)
    # For each requirement that was asked again: its passes and trials, rechecks included.
    tallies: dict[str, Counts] = field(default_factory=dict)
    # Where its own cases were loaded from, relative to the project.
    sources: Sequence[str] = ()
    # By category, a digest of each row of a data set that could not be read.
    left_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For the tools of own cases, what `tool_digests` gives.
    tools: dict[str, str] = field(default_factory=dict)
    # A run can be judged again, by the rules of the entries that it is compared with.
    judged_by: Callable[[Sequence[Entry]], "Baseline"] | None = field(default=None, repr=False)
    # The own cases that a file of an earlier release judged more leniently, with its comparison.
    older_rules: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, origin: str, settings: Json, entries: Mapping[str, Entry], verdicts: Iterable[Verdict]
    ) -> "Baseline":
        verdicts = list(verdicts)
        counts = {
            each.id: (
                each.passes,
                each.trials - (each.trial_statuses or [each.status]).count("error"),
            )
            for each in verdicts
            if each.status != "skipped"
        }
        own = [entries[each] for each in counts if not entries[each].official]
        digests = {entry.id: str(case_digest(entry)) for entry in own}
        tallies = {each.id: each.tally for each in verdicts if each.rechecked[1]}
        return cls(
            origin,
            settings,
            counts,
            digests,
            categories={entry.id: entry.category for entry in own},
            habits={k: _habit(*each) for k, each in tallies.items() if not entries[k].required},
            tallies={key: each for key, each in tallies.items() if entries[key].required},
            tools=tool_digests(own),
        )

    @classmethod
    def pooled(cls, baselines: Sequence["Baseline"]) -> "Baseline":
        """Adds up the trials of several runs. The first gives the settings."""
        first = baselines[0]
        counts: dict[str, Counts] = {}
        digests: dict[str, str] = {}
        categories: dict[str, str] = {}
        transcripts: dict[str, Examples] = {}
        for each in reversed(baselines):
            if each.settings["version"] != first.settings["version"]:
                raise UsageError(
                    f"the baselines cannot be pooled: the BFCL version differs in {each.origin}. "
                    "Leave out those that do not match this run."
                )
            digests |= {
                k: d for k, d in each.digests.items() if k in each.counts or k not in digests
            }
            for key, (passes, trials) in each.counts.items():
                so_far = counts.get(key, (0, 0))
                counts[key] = so_far[0] + passes, so_far[1] + trials
            categories |= each.categories
            for key, own in each.transcripts.items():
                later = transcripts.get(key, Examples())
                transcripts[key] = Examples(own.passed or later.passed, own.failed or later.failed)
        parts = tuple(each.origin for each in baselines)
        pooled = cls(
            ", ".join(parts), first.settings, counts, digests, categories, transcripts, parts
        )
        older = {key: rules for each in baselines for key, rules in each.older_rules.items()}
        asked_again = {key for each in baselines for key in each.habits}
        seen = {key: {each.habit(key) for each in baselines} - {None} for key in asked_again}
        habits = {key: str(*each) if len(each) == 1 else "varies" for key, each in seen.items()}
        asked = {key: [one.tally(key) for one in baselines] for e in baselines for key in e.tallies}
        pooled = replace(
            pooled,
            older_rules=older,
            habits=habits,
            tallies={k: (sum(e[0] for e in c), sum(e[1] for e in c)) for k, c in asked.items()},
            tools=first.tools,
            sources=first.sources,
            left_out=first.left_out,
        )
        known = [each.traits for each in baselines if each.traits is not None]
        if len(known) < len(baselines):
            return pooled
        lines = {key: [line for each in known for line in each.get(key, ())] for key in counts}
        return replace(pooled, traits={key: each[:MOST_TRIALS] for key, each in lines.items()})

    @property
    def scored(self) -> set[str]:
        """The entries that have a verdict."""
        return {key for key, (_, trials) in self.counts.items() if trials}

    def require_comparable(self, version: str, entries: Sequence[Entry]) -> None:
        """`entries` are those that are going to be judged."""
        refusal = f"the baseline {self.origin}"
        fix = f"Record a new one with {setting('save_baseline')}."
        if self.settings["version"] != version:
            raise UsageError(
                f"{refusal} is of BFCL {self.settings['version']}, and this run of {version}. "
                f"Set {setting('version')} to match. {fix}"
            )
        scored = self.scored
        if not any(entry.id in scored for entry in entries):
            raise UsageError(f"{refusal} has a verdict for none of the selected entries. {fix}")
        shared = sum(entry.id in scored or entry.id in self.digests for entry in entries)
        if 2 * shared < min(len(entries), len(scored)):
            raise UsageError(
                f"{refusal} has {len(scored):,} entries and this run {len(entries):,}, but only "
                f"{shared:,} are in both. Select the same entries as it did, with the same "
                f"{setting('sample')} and {setting('seed')}. Or: {fix}"
            )

    def not_among(self, selected: Container[str]) -> dict[str, int]:
        """How many entries with a verdict each category has beyond those that are `selected`."""
        version = self.settings["version"]
        return dict(
            Counter(
                self.categories.get(key, "own cases")
                if key in self.digests
                else category_of(version, key) or "other"
                for key in sorted(self.scored)
                if key not in selected
            )
        )

    def share(self, entry_id: str) -> float | None:
        """The share of the entry's trials that passed, or None if it has no verdict."""
        passes, trials = self.counts.get(entry_id, (0, 0))
        return passes / trials if trials else None

    def tally(self, entry_id: str) -> Counts:
        """The passes and trials that are known, rechecks included."""
        counts = self.counts.get(entry_id, (0, 0))
        return self.tallies.get(entry_id, counts) if counts[1] else counts

    def habit(self, entry_id: str, required: bool = False) -> str | None:
        """One of `HABITS`, or None if the entry has no verdict."""
        passes, trials = self.tally(entry_id)
        if not trials:
            return None
        if entry_id in self.habits and entry_id not in self.tallies:
            return self.habits[entry_id]
        # A requirement that `passes` fails the gate by itself, so it must be steadier.
        return "varies" if required and 0 < 4 * passes < 3 * trials else _habit(passes, trials)

    def drop(self, verdict: Verdict) -> float | None:
        """From 1 for a lost entry to -1 for a gained one. None if it cannot be paired."""
        before = self.share(verdict.id)
        if before is None or verdict.status not in ("passed", "failed"):
            return None
        return before - verdict.passes / verdict.trials
