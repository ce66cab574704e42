"""Scores the model that a transformers or TRL trainer is training."""

import logging
import math
import os
from collections.abc import Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from pytest_bfcl.api.evaluation import check_evaluation
from pytest_bfcl.api.result import Result
from pytest_bfcl.core.errors import BfclError, UsageError
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.spelling import spelled_as_keywords

try:
    from transformers import DefaultFlowCallback, IntervalStrategy, Trainer, TrainerCallback

    from pytest_bfcl.training.ranks import from_first_rank, is_first_rank, on_all_ranks
    from pytest_bfcl.training.trainer_model import TrainerModel
except ModuleNotFoundError as cause:
    raise ImportError(f"BfclCallback needs {cause.name}: {install_hint('training')}") from cause

from pytest_bfcl.training.steps import Steps

PREFIX = "eval_bfcl_"
_log = logging.getLogger("pytest_bfcl.training")


class BfclCallback(TrainerCallback):  # type: ignore[misc]
    """Logs each score as `eval_bfcl_NAME`. The other settings are those of `evaluate`.

    It runs `every` so many steps, or else whenever the trainer evaluates, or else whenever it
    saves. `baseline` may also be "start" or "best". With `out`, each step gets a run folder there.
    `result` is the latest evaluation's, and None if that failed.
    """

    def __init__(
        self,
        trainer: Any,
        *,
        every: int | None = None,
        stop_on_regression: bool = False,
        out: str | os.PathLike[str] | None = None,
        **settings: Any,
    ) -> None:
        if not isinstance(trainer, Trainer):
            raise UsageError(
                "BfclCallback takes the trainer: trainer.add_callback(BfclCallback(trainer, ...))."
            )
        if every is not None and (type(every) is not int or every < 1):
            raise UsageError(f"`every` takes a whole number of steps from 1 up, not {every!r}.")
        if stop_on_regression and not (settings.get("baseline") or settings.get("min")):
            raise UsageError("`stop_on_regression` needs a gate. Give `baseline` or `min` too.")
        for name in settings.keys() & {"model", "replay", "resume"}:
            raise UsageError(f"the callback scores the trainer's model afresh. Leave `{name}` out.")
        self._trainer, self._every, self._stops = trainer, every, stop_on_regression
        self.result: Result | None = None
        self._metrics: dict[str, float] = {}
        self._training, self._last_step = False, -1
        chosen = "eval_" + (trainer.args.metric_for_best_model or "").removeprefix("eval_")
        # The name of our score, if the trainer chooses its best model by one.
        self._deciding = chosen if chosen.startswith(PREFIX) else None
        settings = {n: list(v) if isinstance(v, Iterator) else v for n, v in settings.items()}
        with spelled_as_keywords():
            self._model = TrainerModel(trainer, settings.pop("tokenizer", None))
            self._steps = Steps(settings, Path(out).expanduser().absolute() if out else None)
            check_evaluation(self._model.engine(), self._steps.settings)
        self._join_evaluation(trainer)

    def _join_evaluation(self, trainer: Any) -> None:
        """The trainer picks its best model only when it evaluates, and that only on a data set."""
        args, original = trainer.args, trainer.evaluate
        if self._deciding and trainer.eval_dataset is None and args.eval_strategy == "no":
            steps = self._every or (args.save_strategy == "steps" and args.save_steps)
            args.eval_strategy = IntervalStrategy("steps" if steps else "epoch")
            args.eval_steps = steps or None

        @wraps(original)
        def evaluate(eval_dataset: Any = None, *values: Any, **named: Any) -> Any:
            metrics: dict[str, float] = {}
            if eval_dataset is None and trainer.eval_dataset is None:
                trainer.callback_handler.on_evaluate(args, trainer.state, trainer.control, metrics)
            else:
                metrics = original(eval_dataset, *values, **named)
            if self._deciding and self._training and metrics.keys().isdisjoint(self._scores):
                # The trainer insists on the key. NaN is never the best, and is not logged.
                metrics[self._deciding] = math.nan
            return metrics

        trainer.evaluate = evaluate

    @property
    def _scores(self) -> set[str]:
        return self._metrics.keys() - {f"{PREFIX}gate_passed"}

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._training, self._last_step = True, -1
        # Ahead of the callbacks that read our scores, such as early stopping.
        handler = self._trainer.callback_handler
        handler.callbacks = sorted(
            handler.callbacks,
            key=lambda each: (not isinstance(each, DefaultFlowCallback), each is not self),
        )
        problem = None
        try:
            if is_first_rank():
                self._steps.begin(state.global_step)
        except (BfclError, OSError) as cause:
            problem = str(cause)
        lacks_baseline = self._steps.own_baseline and not self._steps.baseline
        problem, lacks_baseline = from_first_rank((problem, lacks_baseline))
        if problem:
            raise UsageError(problem)
        if lacks_baseline or args.eval_on_start:
            self._run(state, control)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        last = state.global_step >= state.max_steps
        if self._every:
            due = last or state.global_step % self._every == 0
        else:
            due = last and args.eval_strategy == "no" and args.save_strategy in ("no", "best")
        if due and self._deciding:
            control.should_evaluate = True
        elif due:
            self._run(state, control)

    def on_evaluate(
        self, args: Any, state: Any, control: Any, metrics: dict[str, float], **_: Any
    ) -> None:
        if self._deciding or not (self._every and self._training):
            self._run(state, control)
        if self._last_step == state.global_step:
            metrics.update(self._metrics)

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if not self._every and args.eval_strategy == "no":
            self._run(state, control)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._training = False

    def _run(self, state: Any, control: Any) -> None:
        """Once for each step. After the training, the same step may have other weights."""
        step = state.global_step if self._training else None
        if step == self._last_step:
            return
        self._last_step, self._metrics = state.global_step, {}
        self.result = result = self._evaluated(step)
        if result is None:
            return
        # A run that stopped early has scores of only a part of the entries.
        scores = {} if result.finished.ending.early_stop else result.metrics
        gate = {"gate_passed": float(result.gate.passed)} if result.gate else {}
        self._metrics = {PREFIX + name: value for name, value in (scores | gate).items()}
        # TRL's own `log` would flush its running averages, and any would cancel the loss's turn.
        should_log = control.should_log
        Trainer.log(self._trainer, dict(self._metrics))
        control.should_log = should_log
        if result.gate and not result.gate.passed:
            control.should_training_stop |= self._stops and self._training
            _warn("The BFCL gate failed at step %d.\n%r", state.global_step, result)

    def _evaluated(self, step: int | None) -> Result | None:
        with self._model.ready() as own:
            result, problem = on_all_ranks(
                lambda engine: self._steps.evaluate(engine, step), own, self._model.group_size
            )
        if result is None:
            _warn("The BFCL evaluation at step %d has no result. %s", self._last_step, problem)
        elif step is not None and is_first_rank():
            try:
                self._steps.add(step, result)
                self._steps.write_page()
            except Exception as cause:
                _warn("The page of BFCL scores was not written: %s", cause)
        return result


def _warn(message: str, *values: object) -> None:
    if is_first_rank():
        _log.warning(message, *values)
