"""The evaluations of one training: their baseline, their run folders, and the page over them."""

import itertools
import logging
import re
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.api.evaluation import evaluate
from pytest_bfcl.api.result import Result
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.gate.blind import BlindGate
from pytest_bfcl.models.in_memory.engine import Engine
from pytest_bfcl.reports.html.comparison import comparison_page
from pytest_bfcl.reports.standings import rank
from pytest_bfcl.run.baselines import raised
from pytest_bfcl.run.compared import ComparedRun
from pytest_bfcl.run.config import Role, settings_with
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.storage.folder import RunFolder, write_whole

_log = logging.getLogger("pytest_bfcl.training")
PAGE = "index.html"
OWN_BASELINES = ("start", "best")
_NEED_A_BASELINE = settings_with(Role.NEEDS_BASELINE)
# A resumed training may come to a step again: step-30, then step-30.2.
_FOLDER = re.compile(r"step-(\d+)(?:\.(\d+))?")


class Steps:
    def __init__(self, settings: Json, out: Path | None) -> None:
        self._settings, self._out = settings, out
        baseline = settings.get("baseline")
        self.own_baseline = (
            baseline if isinstance(baseline, str) and baseline in OWN_BASELINES else None
        )
        self.baseline: Baseline | None = None
        self._runs: dict[int, ComparedRun] = {}

    @property
    def settings(self) -> Json:
        if not self.own_baseline:
            return self._settings
        if self.baseline:
            return self._settings | {"baseline": self.baseline}
        return self._ungated

    @property
    def _ungated(self) -> Json:
        return {name: each for name, each in self._settings.items() if name not in _NEED_A_BASELINE}

    def begin(self, step: int) -> None:
        """A resumed training takes up the curve and the baseline from the folders up to `step`."""
        self.baseline, self._runs = None, {}
        paths = self._out.glob("step-*") if self._out else ()
        named = ((_FOLDER.fullmatch(path.name), path) for path in paths)
        stored = sorted((int(name[1]), int(name[2] or 1), path) for name, path in named if name)
        if stored and not step:
            raise UsageError(
                f"{self._out} holds the evaluations of another training. Choose another `out`, or "
                "resume that training from a checkpoint."
            )
        for earlier, _, path in stored:
            if earlier <= step and RunFolder(path).finished:
                result = Result(FinishedRun.read(path))
                if not result.finished.no_result:
                    self.add(earlier, result)

    def evaluate(self, engine: Engine, step: int | None) -> Result:
        """Without a step, which is outside a training, nothing is written."""
        out = {}
        if self._out and step is not None:
            names = itertools.chain(
                [f"step-{step}"], (f"step-{step}.{n}" for n in itertools.count(2))
            )
            out["out"] = next(self._out / name for name in names if not (self._out / name).exists())
        try:
            return evaluate(engine, **self.settings, **out)
        except BlindGate as cause:
            if not self.own_baseline:
                raise
            # A model that starts from nothing still needs its curve.
            _log.warning("The evaluation at step %s has no gate: %s", step, cause)
            return evaluate(engine, **self._ungated, **out)

    def add(self, step: int, result: Result) -> None:
        if result.finished.ending.early_stop:
            return
        if folder := result.finished.folder:
            run = ComparedRun.of(result.finished, folder.path)
            self._runs[step] = replace(run, name=folder.path.name)
        if self.own_baseline and self.baseline is None:
            self.baseline = result.finished.as_baseline()
        elif (
            self.own_baseline == "best" and self.baseline and not (result.gate and result.gate.lost)
        ):
            self.baseline = raised(self.baseline, result.finished)

    def write_page(self) -> None:
        if self._out and self._runs:
            write_whole(self._out / PAGE, comparison_page(rank(list(self._runs.values()))))
