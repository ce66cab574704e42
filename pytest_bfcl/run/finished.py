"""A run that has ended, with everything that follows from its verdicts."""

from dataclasses import replace
from functools import cached_property

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import AGENT, Json, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import NOT_RUN, Verdict
from pytest_bfcl.entries.benchmark.releases import Release, get_release
from pytest_bfcl.explain.causes import Cause, cause_groups, find_causes, traits_line
from pytest_bfcl.explain.disputes import Dispute, disputes
from pytest_bfcl.explain.priorities import Priority, priorities
from pytest_bfcl.gate import faults
from pytest_bfcl.gate.completeness import why_unfinished, why_void
from pytest_bfcl.gate.deciding import decide
from pytest_bfcl.gate.result import GateResult
from pytest_bfcl.gate.rules import Evidence, GateRules
from pytest_bfcl.judging.trials import Judged
from pytest_bfcl.run.warnings import lenient_passes, warnings_of
from pytest_bfcl.stats.baseline import MOST_TRIALS, Baseline, Examples
from pytest_bfcl.stats.robustness import Robustness, robustness
from pytest_bfcl.stats.scores import Scoreboard, score
from pytest_bfcl.stats.usage import Usage, measure
from pytest_bfcl.storage.migrations.judging import judged_by, lost_to_new_rules
from pytest_bfcl.storage.runs import RunRecord


class FinishedRun(RunRecord):
    """Derives each fact once, for all reports. The rules are elsewhere."""

    @property
    def settings(self) -> Json:
        return self.manifest.settings

    @property
    def model(self) -> str:
        return str(self.settings["model"])

    @property
    def release(self) -> Release:
        return get_release(self.settings["version"])

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return score(self.release, self.entries, self.verdicts, self.manifest.sizes)

    @property
    def partial(self) -> bool:
        """Whether less was scored than the release's overall score needs."""
        categories = self.scoreboard.categories.values()
        if not any(each.official for each in categories):
            return any(each.partial for each in categories)
        overall = self.scoreboard.summaries.get("overall")
        return overall is None or overall.partial

    @property
    def complete(self) -> bool:
        return all(each.kind != NOT_RUN for each in self.verdicts)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(
            rules=self.ending.gate or GateRules(),
            release=self.release,
            entries=self.entries,
            verdicts=self.verdicts,
            baseline=self.baseline,
            sizes=self.manifest.sizes,
            early_stop=self.ending.early_stop,
            sources=self.manifest.sources,
            left_out=self.manifest.left_out,
        )

    @cached_property
    def gate(self) -> GateResult | None:
        if self.ending.gate is None:
            # Without a gate any wrong answer fails the run, unless it is only to give a score.
            marked = [each for each in self.verdicts if self.entries[each.id].must_pass]
            alone = self.ending.score_only and "shard" not in self.manifest.options
            if not (marked and (alone or not all(marked))):
                return None
        return decide(self.evidence, self.settings, self._void)

    @property
    def repeats(self) -> int:
        return int(self.settings.get("repeat", 1))

    @property
    def all_transcripts(self) -> list[Transcript]:
        """Of every trial."""
        single = (each for key, each in self.transcripts.items() if key not in self.trials)
        return [*single, *(each.transcript for done in self.trials.values() for each in done)]

    @property
    def unstable(self) -> list[str]:
        """The entries that passed in some trials and failed in others."""
        return [v.id for v in self.verdicts if {"passed", "failed"} <= set(v.trial_statuses)]

    @cached_property
    def lenient_passes(self) -> list[str]:
        return lenient_passes(self)

    def first_trials(self) -> "FinishedRun":
        """The run as it would have been without repeats."""
        if not self.trials:
            return self
        first = {key: each[0] for key, each in self.trials.items()}
        verdicts = [first[v.id].verdict if v.id in first else v for v in self.verdicts]
        transcripts = self.transcripts | {key: each.transcript for key, each in first.items()}
        return replace(self, verdicts=verdicts, transcripts=transcripts, trials={})

    def without_twins(self) -> "FinishedRun":
        """The run as it would have been without them."""
        entries = {key: each for key, each in self.entries.items() if not each.twin}
        if len(entries) == len(self.entries):
            return self
        gone = self.entries.keys() - entries.keys()
        return replace(
            self,
            entries=entries,
            verdicts=[each for each in self.verdicts if each.id in entries],
            transcripts={key: each for key, each in self.transcripts.items() if key not in gone},
            trials={key: each for key, each in self.trials.items() if key in entries},
        )

    @cached_property
    def robustness(self) -> dict[str, Robustness]:
        """By the kind of twin."""
        return robustness(self.entries, self.verdicts, self.manifest.options.get("perturb", ()))

    @cached_property
    def usage(self) -> Usage:
        return measure(self.all_transcripts, self.manifest.prices)

    @cached_property
    def warnings(self) -> list[str]:
        return list(warnings_of(self, self.lenient_passes))

    @cached_property
    def _void(self) -> str | None:
        return why_void(self.verdicts, self.ending.aborted, self.ending.max_errors)

    @cached_property
    def no_result(self) -> str | None:
        """Why the scores cannot be trusted."""
        if not self.gate:
            whole = self.ending.score_only and why_unfinished(self.verdicts, "the score")
            return self._void or whole or None
        if not (ruling := self.gate.undecided):
            return None
        if ruling.rule != faults.NAME:
            return ruling.reason
        resumable = "replay" not in self.manifest.options and self.folder
        finish = f" and finish them with {setting('resume')}" if resumable else ""
        return f"{ruling.reason}. Fix that{finish}, or deselect them with {setting('category')}."

    @property
    def not_whole(self) -> str | None:
        """Why the run cannot be a baseline."""
        if self.ending.early_stop:
            return "it stopped early"
        return self._void or (None if self.complete else "it did not run all its entries")

    @property
    def exit_code(self) -> int:
        if self.no_result:
            return 2
        if self.gate:
            return int(not self.gate.passed)
        wrong = any(each.status in ("failed", "error") for each in self.verdicts)
        return int(wrong and not self.ending.score_only)

    @cached_property
    def changes(self) -> dict[str, int]:
        """1 for each entry that the gate counts as lost, and -1 for each gained one."""
        scopes = self.gate.comparisons if self.gate else ()
        gained = {key: -1 for each in scopes for key in each.gained}
        return gained | {key: 1 for each in scopes for key in each.lost}

    @cached_property
    def baseline_transcripts(self) -> dict[str, Transcript]:
        """A passing trial of the baseline's for each lost entry, a failing one for each gained."""
        examples = self.baseline.transcripts if self.baseline else {}
        found = {key: examples.get(key, Examples())[e < 0] for key, e in self.changes.items()}
        return {key: each for key, each in found.items() if each}

    def _examples(self, verdict: Verdict) -> Examples:
        trials = self.trials.get(verdict.id) or [Judged(self.transcripts[verdict.id], verdict)]
        first = {each.verdict.status: each.transcript for each in reversed(trials)}
        return Examples(first.get("passed"), first.get("failed"))

    @cached_property
    def disputed(self) -> dict[str, list[Dispute]]:
        return {key: found for key, each in self.entries.items() if (found := disputes(each))}

    @property
    def is_of_an_agent(self) -> bool:
        return self.settings.get("provider") == AGENT

    @cached_property
    def priorities(self) -> list[Priority]:
        """What to fix, the costliest first. Empty without a result."""
        if self.no_result:
            return []
        facts = self.transcripts, self.verdicts, self.disputed
        format = AGENT if self.is_of_an_agent else self.settings["format"]
        return priorities(self.release, format, self.scoreboard, *facts)

    @cached_property
    def _traits(self) -> dict[str, list[str]]:
        """What the model did in each entry's first trials, errors aside."""
        traits = {}
        for verdict in self.verdicts:
            entry, transcript = self.entries[verdict.id], self.transcripts.get(verdict.id)
            trials = self.trials.get(entry.id) or [Judged(transcript or Transcript(""), verdict)]
            judged = [each for each in trials if each.verdict.status in ("passed", "failed")]
            traits[entry.id] = [traits_line(entry, *each) for each in judged[:MOST_TRIALS]]
        return traits

    @cached_property
    def causes(self) -> list[Cause]:
        """What differs from the baseline beyond chance. Empty without a baseline or a result."""
        if self.baseline is None or self.no_result:
            return []
        failed = [e.scope for e in self.gate.comparisons if e.failed] if self.gate else []
        groups = cause_groups(self.release, self.entries, failed)
        return find_causes(groups, self.verdicts, self.baseline, self._traits, self.changes)

    def as_baseline(self) -> Baseline:
        origin = str(self.folder.path) if self.folder else f"the run of {self.manifest.started}"
        if self.not_whole:
            raise UsageError(
                f"{origin} is not a complete run, and so cannot be a baseline: {self.not_whole}. "
                f"Finish it with {setting('resume')}, or use another run."
            )
        baseline = Baseline.of(origin, self.settings, self.entries, self.verdicts)
        return replace(
            baseline,
            transcripts={
                v.id: self._examples(v) for v in self.verdicts if v.id in self.transcripts
            },
            traits=self._traits,
            sources=self.manifest.sources,
            left_out=self.manifest.left_out,
            judged_by=lambda entries: judged_by(self, entries).as_baseline(),
        )

    def with_losses_to_new_rules(self) -> "FinishedRun":
        older = self.baseline and self.baseline.older_rules
        found = lost_to_new_rules(self, self.gate.lost) if older and self.gate else []
        return replace(self, ending=replace(self.ending, lost_to_rules=found)) if found else self
