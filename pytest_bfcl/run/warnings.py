"""What a finished run's replies say about its set-up."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_bfcl.core.records import AGENT, Transcript
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import count
from pytest_bfcl.explain.diagnosis import diagnose
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.judging.trials import Judged
from pytest_bfcl.storage.runs import RunRecord


def lenient_passes(run: RunRecord) -> list[str]:
    """The own cases with a pass that an exact comparison would not allow."""

    def passes(verdict: Verdict) -> list[Transcript]:
        if verdict.id in run.trials:
            return [each.transcript for each in run.trials[verdict.id] if each.verdict.passed]
        return [run.transcripts[verdict.id]] if verdict.passed else []

    def needed_leniency(verdict: Verdict) -> bool:
        entry = run.entries[verdict.id]
        if not entry.is_own or entry.rules.exact or entry.kind != "ast":
            return False
        strict = replace(entry, rules=Rules.STRICT)
        return not all(judge_transcript(strict, each) for each in passes(verdict))

    return [each.id for each in run.verdicts if needed_leniency(each)]


def warnings_of(run: RunRecord, lenient: list[str]) -> Iterator[str]:
    yield from run.ending.warnings
    settings = run.manifest.settings
    if settings.get("provider") == AGENT:
        # It has its own server, format and temperature.
        return
    yield from diagnose(settings["format"], run.entries, run.transcripts, run.verdicts)
    if lenient:
        yield (
            f"{count(len(lenient), 'own case')} passed only because the official comparison "
            f"overlooks case, spaces, punctuation and empty values, such as {lenient[0]}. "
            f"To fail such answers, use {setting('compare', 'exact')}."
        )
    if run.trials and all(len(set(map(_words, done))) == 1 for done in run.trials.values()):
        yield (
            "All trials of each entry came out word for word the same, so repeats add nothing "
            f"at this temperature. Raise {setting('temperature')}, or drop {setting('repeat')}."
        )


def _words(trial: Judged) -> str:
    """What the model said, without the ids that a server makes up for each call."""
    replies = (step.reply for step in trial.transcript.steps)
    return repr(
        [(r.text, r.reasoning, [(c.name, c.arguments) for c in r.tool_calls]) for r in replies]
    )
