"""Reads a run's baselines and the gate's settings, and writes the baseline that it saves."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count, named
from pytest_bfcl.gate import missing
from pytest_bfcl.gate.matching import matched
from pytest_bfcl.gate.rules import GateRules
from pytest_bfcl.gate.saving import best_so_far, why_it_stays
from pytest_bfcl.run.config import RunConfig
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.baselines import baseline_text, read_baseline_file
from pytest_bfcl.storage.folder import write_whole
from pytest_bfcl.storage.migrations.runs import with_current_digests
from pytest_bfcl.storage.outcome import RunOutcome


def read_rules(
    config: RunConfig, given: Sequence[Baseline] = ()
) -> tuple[RunOutcome, list[Baseline]]:
    """Checks all that can be checked before a request is paid for."""
    if len({Path(each).resolve() for each in config.baseline}) < len(config.baseline):
        raise UsageError(f"{setting('baseline')} names one run twice. Give each run once.")
    baselines = [*given, *(read_baseline(Path(each)) for each in config.baseline)]
    if given and config.shard:
        raise UsageError("a shard decides nothing. Give the baseline to `pytest-bfcl merge`.")
    for name in ("strict", "stop_early"):
        if getattr(config, name) and not baselines:
            raise UsageError(f"{setting(name)} needs a {setting('baseline')}.")
    if config.save_baseline:
        _require_free(Path(config.save_baseline))
    floors = dict(config.min)
    gate = GateRules(
        config.alpha, config.min_drop, config.strict, config.stop_early, floors, config.margin
    )
    outcome = RunOutcome(
        max_errors=config.max_errors,
        score_only=config.score_only,
        gate=gate if baselines or floors else None,
        baseline_origin=", ".join(each.origin for each in baselines) or None,
    )
    return outcome, baselines


def baseline_for(
    entries: Sequence[Entry], version: str, baselines: Sequence[Baseline]
) -> Baseline | None:
    """Pools the baselines, and refuses them unless they can judge these entries."""
    if not baselines:
        return None
    current = [for_entries(each, entries) for each in baselines]
    baseline = Baseline.pooled(current) if len(current) > 1 else current[0]
    baseline.require_comparable(version, entries)
    return baseline


def for_entries(baseline: Baseline, entries: Sequence[Entry]) -> Baseline:
    """Under today's rules, digests and ids."""
    if baseline.judged_by:
        # Without its run, which would keep every earlier baseline in memory.
        return matched(replace(baseline.judged_by(entries), judged_by=None), entries)
    return matched(with_current_digests(baseline, entries), entries)


def raised(old: Baseline, run: FinishedRun) -> Baseline:
    """The baseline that comes of saving the run over an older one."""
    new, gate = run.as_baseline(), run.gate
    if (
        gate
        and gate.rules.strict
        and gate.passed
        and run.baseline
        and run.baseline.origin == old.origin
    ):
        # Its user has said that no change is chance.
        return new
    old = for_entries(old, list(run.entries.values()))
    return best_so_far(old, new, run.release, run.entries, run.verdicts)


def read_baseline(path: Path) -> Baseline:
    """From a run folder or a baseline file."""
    return FinishedRun.read(path).as_baseline() if path.is_dir() else read_baseline_file(path)


def _require_free(path: Path) -> None:
    if path.is_dir() or (path.exists() and path.stat().st_size):
        try:
            read_baseline_file(path)
        except UsageError:
            raise UsageError(
                f"{setting('save_baseline')}: {path} exists and is no baseline. "
                "Choose another name."
            ) from None


def save_baseline(run: FinishedRun, path: Path, accept_drop: bool) -> str:
    """Says what it did. A bad run must not become the standard for the next."""
    # Cases that cannot be read any more are given up only on purpose.
    given_up = accept_drop and run.gate and run.gate.undecided == run.gate.ruling(missing.NAME)
    if (run.no_result and not given_up) or run.not_whole or not (new := run.as_baseline()).scored:
        return f"The baseline {path} was not written: the run is not complete."
    saved, accept = new, f"To replace it with this run as it is, add {setting('accept_drop')}."
    if path.exists() and path.stat().st_size and not accept_drop:
        if why := _must_stay(run, path, old := read_baseline_file(path), new):
            return f"The baseline {path} was not overwritten: {why}. {accept}"
        saved = raised(old, run)
    write_whole(path, baseline_text(saved))
    if kept := sum(saved.counts[key] != new.counts[key] for key in new.counts):
        return (
            f"Baseline: {path}. It was saved, but keeps its verdicts on {count(kept, 'entry')}, "
            f"so that a worse or a lucky run does not move the bar. {accept}"
        )
    required = [key for key in saved.counts if run.entries[key].required]
    unsteady = [key for key in required if saved.habit(key, required=True) == "varies"]
    note = f". These cases are unsteady, and so cannot fail the gate alone: {named(unsteady)}."
    return f"Baseline: {path}{note if unsteady else ''}"


def _must_stay(run: FinishedRun, path: Path, old: Baseline, new: Baseline) -> str | None:
    origins = (run.baseline.parts or [run.baseline.origin]) if run.baseline else []
    if run.exit_code and path.resolve() in (Path(each).resolve() for each in origins):
        return "the gate failed against it"
    if old.settings["version"] != new.settings["version"]:
        return f"it is of BFCL {old.settings['version']}"
    try:
        old = for_entries(old, list(run.entries.values()))
    except UsageError:
        return "it was judged by another comparison"
    return why_it_stays(old, new, missing.deleted_cases(run.evidence, old))
