"""The rules that decide a run's exit code."""

from collections.abc import Sequence
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.run.config import RunConfig
from pytest_bfcl.run.finished import FinishedRun, RunOutcome
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.gate import GateRules


def read_rules(
    config: RunConfig, given: Sequence[Baseline] = ()
) -> tuple[RunOutcome, Baseline | None]:
    """Checks all that can be checked before a request is paid for."""
    if len({Path(each).resolve() for each in config.baseline}) < len(config.baseline):
        raise UsageError(f"{setting('baseline')} names one run twice. Give each run once.")
    baselines = [*given, *(read_baseline(Path(each)) for each in config.baseline)]
    baseline = Baseline.pooled(baselines) if len(baselines) > 1 else next(iter(baselines), None)
    for name in ("strict", "stop_early"):
        if getattr(config, name) and not baseline:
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
        gate=gate if baseline or floors else None,
        baseline_origin=baseline.origin if baseline else None,
    )
    return outcome, baseline


def read_baseline(path: Path) -> Baseline:
    """From a run folder or a baseline file."""
    return FinishedRun.read(path).as_baseline() if path.is_dir() else Baseline.read(path)


def _require_free(path: Path) -> None:
    if path.is_dir() or (path.exists() and path.stat().st_size):
        try:
            Baseline.read(path)
        except UsageError:
            raise UsageError(
                f"{setting('save_baseline')}: {path} exists and is no baseline. "
                "Choose another name."
            ) from None
