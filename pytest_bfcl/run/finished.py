"""A run that has ended, with everything that follows from its verdicts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pytest_bfcl.core.case_digests import differs_in_rules_alone
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import NOT_RUN, Entry, Json, Transcript, Verdict
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.releases import Release, get_release
from pytest_bfcl.entries.selection import compared
from pytest_bfcl.explain.causes import Cause, find_causes, traits_line
from pytest_bfcl.explain.diagnosis import diagnose
from pytest_bfcl.explain.disputes import Dispute, disputes
from pytest_bfcl.explain.priorities import Priority, priorities
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.run.trials import Judged, summed_up
from pytest_bfcl.stats.baseline import MOST_TRIALS, Baseline, Examples
from pytest_bfcl.stats.gate import GateResult, GateRules, decide
from pytest_bfcl.stats.robustness import Robustness, robustness
from pytest_bfcl.stats.scores import Scoreboard, score
from pytest_bfcl.stats.usage import Usage, measure
from pytest_bfcl.storage import folder as files
from pytest_bfcl.storage.baselines import read_baseline_file
from pytest_bfcl.storage.codec import FORMAT_VERSION
from pytest_bfcl.storage.folder import Manifest, RunFolder
from pytest_bfcl.storage.migrations.runs import is_same_case, under_todays_rules, upgraded_trial
from pytest_bfcl.storage.outcome import RunOutcome

_NAMED = 8


@dataclass(frozen=True, eq=False)
class FinishedRun:
    folder: RunFolder | None
    manifest: Manifest
    ending: RunOutcome
    # The selected entries, and a verdict for each in the same order.
    entries: dict[str, Entry]
    verdicts: list[Verdict]
    # By id, the memory's earlier conversations included. Skipped entries have none.
    transcripts: dict[str, Transcript]
    baseline: Baseline | None = None
    # With repeats, each entry's trials. `transcripts` then has the one that its verdict is about.
    trials: dict[str, list[Judged]] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "FinishedRun":
        folder = RunFolder(path)
        manifest = folder.manifest()
        ending, baseline = folder.outcome(), None
        if ending.baseline_origin:
            # Only the trial that stands beside this run's was stored.
            old = folder.transcripts(files.BASELINE_TRANSCRIPTS)
            baseline = replace(
                read_baseline_file(path / files.BASELINE),
                origin=ending.baseline_origin,
                transcripts={key: Examples(each, each) for key, each in old.items()},
            )
        entries = {entry.id: entry for entry in folder.entries(manifest)}
        stored, verdicts = folder.trial_transcripts(), folder.verdicts()
        repeated = "repeat" in manifest.settings
        trials: dict[str, list[Judged]] = {}
        for verdict in folder.verdicts(files.TRIAL_VERDICTS) if repeated else verdicts:
            done, entry = trials.setdefault(verdict.id, []), entries[verdict.id]
            transcript = stored.get((verdict.id, len(done)), Transcript(verdict.id))
            if manifest.format_version < 3:
                transcript, verdict = upgraded_trial(entry, transcript, verdict)
            done.append(Judged(transcript.with_verdict(entry, verdict), verdict))
        whole = {key: summed_up(each) for key, each in trials.items()}
        transcripts = {key: each for (key, _), each in stored.items()}
        transcripts |= {key: whole[key].transcript for key in whole.keys() & transcripts}
        verdicts = [
            whole[v.id].rechecked(ending.rechecks.get(v.id, ())).verdict if v.id in whole else v
            for v in verdicts
        ]
        kept = trials if repeated else {}
        return cls(folder, manifest, ending, entries, verdicts, transcripts, baseline, kept)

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
    def gate(self) -> GateResult | None:
        """A run with no result passes no gate."""
        return self._tested and replace(self._tested, decided=not self.no_result)

    @cached_property
    def _tested(self) -> GateResult | None:
        rules = self.ending.gate
        if rules is None:
            # Without a gate any wrong answer fails the run, unless it is only to give a score.
            required = [each for each in self.verdicts if self.entries[each.id].must_pass]
            alone = self.ending.score_only and "shard" not in self.manifest.options
            if not (required and (alone or not all(required))):
                return None
        return decide(
            rules or GateRules(),
            self.release,
            self.entries,
            self.verdicts,
            self.scoreboard,
            self.baseline,
            self.settings,
            self.ending.early_stop,
        )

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
        """The own cases with a pass that an exact comparison would not allow."""

        def passes(verdict: Verdict) -> list[Transcript]:
            if verdict.id in self.trials:
                return [each.transcript for each in self.trials[verdict.id] if each.verdict.passed]
            return [self.transcripts[verdict.id]] if verdict.passed else []

        def needed_leniency(verdict: Verdict) -> bool:
            entry = self.entries[verdict.id]
            if not entry.is_own or entry.rules == "strict" or entry.kind != "ast":
                return False
            strict = replace(entry, rules="strict")
            return not all(judge_transcript(strict, each) for each in passes(verdict))

        return [each.id for each in self.verdicts if needed_leniency(each)]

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
        found = diagnose(self.settings["format"], self.entries, self.transcripts, self.verdicts)
        warnings = [*self.ending.warnings, *found]
        if lenient := self.lenient_passes:
            warnings.append(
                f"{count(len(lenient), 'own case')} passed only because the official comparison "
                f"overlooks case, spaces, punctuation and empty values, such as {lenient[0]}. "
                f"To fail such answers, use {setting('compare', 'exact')}."
            )
        if self.trials and all(len(set(map(_words, done))) == 1 for done in self.trials.values()):
            warnings.append(
                "All trials of each entry came out word for word the same, so repeats add nothing "
                f"at this temperature. Raise {setting('temperature')}, or drop {setting('repeat')}."
            )
        return warnings

    @cached_property
    def _void(self) -> str | None:
        """Why there is no result, whatever the gate's rules."""
        if self.ending.aborted:
            return self.ending.aborted
        errors = sum(each.status == "error" for each in self.verdicts)
        total = sum(each.status != "skipped" or each.kind == NOT_RUN for each in self.verdicts)
        if errors * 100 > self.ending.max_errors * total:
            first = next(each for each in self.verdicts if each.status == "error")
            return (
                f"{errors:,} of {count(total, 'entry')} ended in an error, over the "
                f"limit of {self.ending.max_errors:g}% ({setting('max_errors')}). "
                f"The first, {first.id}: {first.message}"
            )
        return None

    @cached_property
    def no_result(self) -> str | None:
        """Why the scores cannot be trusted."""
        if self._void:
            return self._void
        not_run = sum(each.kind == NOT_RUN for each in self.verdicts)
        if (gate := self._tested) and not self.ending.early_stop:
            if not_run:
                return (
                    f"the gate needs the whole selection, and {count(not_run, 'entry')} did not run"
                )
            if gate.depends_on:
                return self._undecided(gate.depends_on)
            if unscored := [each.name for each in gate.floors if each.percent is None]:
                return f"there is no score {unscored[0]} to hold against its floor"
            if self.baseline and not gate.comparisons:
                return "no entry could be paired with the baseline"
        if not_run and self.ending.score_only and not gate:
            return f"the score needs the whole selection, and {count(not_run, 'entry')} did not run"
        return None

    def _undecided(self, ids: Sequence[str]) -> str:
        wanted = set(ids)
        verdicts = [each for each in self.verdicts if each.id in wanted]
        reasons = dict.fromkeys(f"{each.status}: {each.message[:200]}" for each in verdicts)
        more = f" and {len(ids) - _NAMED:,} more" if len(ids) > _NAMED else ""
        finish = "Fix that"
        if "replay" not in self.manifest.options and self.folder:
            finish += f" and finish them with {setting('resume')}"
        return (
            f"the gate would fail if the {count(len(ids), 'entry')} with no verdict counted as "
            f"failed: {', '.join(ids[:_NAMED])}{more} ({'; '.join(list(reasons)[:3])}). "
            f"{finish}, or deselect them with {setting('category')}."
        )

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
    def baseline_transcripts(self) -> dict[str, Transcript]:
        """A passing trial of the baseline's for each lost entry, a failing one for each gained."""
        if self.baseline is None:
            return {}
        found = {}
        for verdict in self.verdicts:
            if drop := self.baseline.drop(verdict):
                passed, failed = self.baseline.transcripts.get(verdict.id, Examples())
                found[verdict.id] = passed if drop > 0 else failed
        return {key: each for key, each in found.items() if each}

    def _examples(self, verdict: Verdict) -> Examples:
        trials = self.trials.get(verdict.id) or [Judged(self.transcripts[verdict.id], verdict)]
        first = {each.verdict.status: each.transcript for each in reversed(trials)}
        return Examples(first.get("passed"), first.get("failed"))

    @cached_property
    def disputed(self) -> dict[str, list[Dispute]]:
        return {key: found for key, each in self.entries.items() if (found := disputes(each))}

    @cached_property
    def priorities(self) -> list[Priority]:
        """What to fix, the costliest first. Empty without a result."""
        if self.no_result:
            return []
        facts = self.entries, self.transcripts, self.verdicts, self.disputed
        return priorities(self.release, self.settings["format"], self.scoreboard, *facts)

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
        return find_causes(self.entries, self.verdicts, self.baseline, self._traits)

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
            judged_by=lambda entries: self.judged_by(entries).as_baseline(),
        )

    def judged_by(self, entries: Iterable[Entry]) -> "FinishedRun":
        """Judges the stored replies again wherever these are the same cases under other rules.

        Any other own case of an earlier release is judged by today's default.
        """
        old = self.manifest.format_version < 3
        fresh = {
            each.id: each
            for each in entries
            if (was := self.entries.get(each.id)) and not each.official and not was.official
            if (is_same_case(was, each) if old else differs_in_rules_alone(was, each))
        }
        if old:
            own = (each for each in self.entries.values() if each.is_own)
            fresh = {e.id: under_todays_rules(e, self.manifest.options) for e in own} | fresh
        trials, transcripts, verdicts = dict(self.trials), dict(self.transcripts), []
        for verdict in self.verdicts:
            if (entry := fresh.get(verdict.id)) and verdict.status != "skipped":
                stored = [each.transcript for each in trials.get(entry.id, ())]
                done = [Judged.of(entry, replace(e)) for e in stored or [transcripts[entry.id]]]
                trials |= {entry.id: done} if stored else {}
                transcripts[entry.id], verdict = summed_up(done)
            verdicts.append(verdict)
        return replace(
            self,
            manifest=replace(self.manifest, format_version=FORMAT_VERSION),
            entries=self.entries | fresh,
            verdicts=verdicts,
            transcripts=transcripts,
            trials=trials,
        )

    def with_losses_to_new_rules(self) -> "FinishedRun":
        """Notes the lost entries whose replies the baseline's own rules would still pass."""
        older = self.baseline.older_rules if self.baseline else {}

        def would_pass(verdict: Verdict) -> bool:
            # An earlier release's exact comparison failed a wrong text too.
            wrong_value = verdict.kind.startswith(("value_error", "parallel"))
            if older[verdict.id] == "exact" and wrong_value:
                return False
            lenient = compared(self.entries[verdict.id], "official")
            return judge_transcript(lenient, self.transcripts[verdict.id]).passed

        lost = older.keys() & self.gate.lost if older and self.gate else ()
        found = [each.id for each in self.verdicts if each.id in lost and would_pass(each)]
        return replace(self, ending=replace(self.ending, lost_to_rules=found)) if found else self


def _words(trial: Judged) -> str:
    """What the model said, without the ids that a server makes up for each call."""
    replies = (step.reply for step in trial.transcript.steps)
    return repr(
        [(r.text, r.reasoning, [(c.name, c.arguments) for c in r.tool_calls]) for r in replies]
    )
