"""The reward for TRL's `GRPOTrainer`, with the rows that it grades."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from pytest_bfcl.api.grading import grade
from pytest_bfcl.api.judging import render_prompt
from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Entry, Json, Reply, Transcript
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.training.lengths import GRPO_COMPLETION, Rows
from pytest_bfcl.training.rollouts import play, reply_of
from pytest_bfcl.training.rows import (
    Cases,
    graded_later,
    is_packed,
    longest_answer,
    packed,
    prompt_column,
    row_format,
    unpacked,
)
from pytest_bfcl.training.trl_internals import check_sampling, completion_limit

_NEEDS_TOKENIZER = (
    "{} needs the tokenizer itself: BfclReward(AutoTokenizer.from_pretrained(name), format=...)."
)


class BfclReward:
    """Give it to the trainer as `reward_funcs`, and `rows(cases)` as the data set.

    For conversations, give `episode_rows(cases)`, and `rollout` as `rollout_func`. `tokenizer` is
    the trainer's, and makes "auto" the default format. Without it the default is "python", and the
    rows hold messages. The other arguments are those of `Episode`.
    """

    def __init__(
        self,
        tokenizer: Any = None,
        format: str | Format | None = None,
        *,
        chat_template: str | None = None,
        profile: str | Profile | None = None,
    ) -> None:
        if not callable(tokenizer) and (tokenizer is not None or chat_template):
            raise UsageError(_NEEDS_TOKENIZER.format("reading the model's special tokens"))
        # TRL logs the reward under this name.
        self.__name__ = "bfcl"
        # A processor holds its tokenizer.
        self._tokenizer = getattr(tokenizer, "tokenizer", tokenizer)
        if format is None and tokenizer is None and profile is None:
            format = "python"
        self._settings = format, chat_template, tokenizer, profile
        self._stops: tuple[str, ...] | None = None
        if isinstance(self._format, NativeFormat):
            raise UsageError(
                'a trainer gets text from the model, and the format "native" reads none. '
                'Use "auto", which follows the chat template, or "python".'
            )

    @cached_property
    def _format(self) -> Format:
        return row_format(*self._settings)

    def __getstate__(self) -> Json:
        """A compiled template cannot be pickled, so another process makes its own."""
        return {name: value for name, value in vars(self).items() if name != "_format"}

    def rows(self, cases: Cases, *, balance: bool = True, include_benchmark: bool = False) -> Rows:
        """For each single-turn entry, the evaluation's prompt as text.

        With `balance`, a constant refusal earns at most half of the reward.
        """
        entries = graded_later(
            cases, include_benchmark, balance, False, "which needs `episode_rows`"
        )
        prompts = [self._prompt(entry) for entry in entries]
        rows = Rows(
            {"id": entry.id, "prompt": prompt, "bfcl_entry": packed(entry)}
            for entry, prompt in zip(entries, prompts, strict=True)
        )
        return self._measured(rows, entries, prompts)

    def _prompt(self, entry: Entry) -> str | list[Json]:
        return prompt_column(render_prompt(entry, self._format), self._tokenizer)

    def _measured(self, rows: Rows, entries: Sequence[Entry], prompts: Iterable[Any]) -> Rows:
        answers = (self._answer(entry) for entry in entries)
        needed = rows.measured(
            zip(prompts, answers, strict=True), self._tokenizer
        ).longest_completion
        setting = f"GRPOConfig(max_completion_length={needed}), and more if the model thinks first"
        return rows.reported(setting, needed > GRPO_COMPLETION)

    def _answer(self, entry: Entry) -> str:
        try:
            return longest_answer(entry, self._format)
        except UsageError:
            # A team's own format need not be able to write calls.
            return ""

    def _refuse_cut_answers(self, entries: Iterable[Entry], limit: int | None) -> None:
        """A short wrong answer to such a row would earn more than the right one."""
        if not limit or self._tokenizer is None:
            return
        for entry in {each.id: each for each in entries}.values():
            ids = self._tokenizer(self._answer(entry), add_special_tokens=False)["input_ids"]
            if len(ids) >= limit:
                raise UsageError(
                    f"`max_completion_length` is {limit:,}, and the right answer to {entry.id} has "
                    f"{len(ids) + 1:,} tokens, so it would be cut. Raise that setting."
                )

    def episode_rows(
        self, cases: Cases, *, balance: bool = True, include_benchmark: bool = False
    ) -> Rows:
        """TRL hands a rollout only the prompts, so here `prompt` holds the whole entry."""
        self._check_rollouts()
        entries = graded_later(cases, include_benchmark, balance, True)
        rows = Rows({"id": entry.id, "prompt": packed(entry)} for entry in entries)
        return self._measured(rows, entries, map(self._prompt, entries))

    def endless_rows(self, entries: Iterable[Entry]) -> Iterator[Json]:
        """`episode_rows` one at a time, for an iterator such as that of `generate_cases`."""
        self._check_rollouts()
        checked = (each for entry in entries for each in graded_later([entry], False, False, True))
        return ({"id": entry.id, "prompt": packed(entry)} for entry in checked)

    def _check_rollouts(self) -> None:
        if self._tokenizer is None:
            raise UsageError(_NEEDS_TOKENIZER.format("playing episodes"))
        # The last that we hear before the training starts. Rows can be made without TRL, too.
        if find_spec("trl"):
            check_sampling()

    def rollout(self, prompts: Sequence[str], trainer: Any) -> dict[str, Any]:
        """Plays an Episode for each of `episode_rows`' prompts with the trainer's model."""
        if not all(map(is_packed, prompts)):
            raise UsageError("`rollout` needs the data set of `episode_rows`, not that of `rows`.")
        entries = [unpacked(prompt)[0] for prompt in prompts]
        self._refuse_cut_answers(entries, trainer.args.max_completion_length)
        columns, transcripts = play(entries, self._format, self._tokenizer, trainer)
        return columns | {"bfcl_grade": list(map(self._grade, entries, transcripts))}

    def __call__(
        self,
        prompts: Sequence[Any],
        completions: Sequence[Any],
        completion_ids: Sequence[Sequence[int]] | None = None,
        *,
        bfcl_entry: Sequence[str | None] | None = None,
        bfcl_grade: Sequence[float | None] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        **columns: Any,
    ) -> list[float | None]:
        """None, which TRL leaves out, for another task's row and where a fault is to blame."""
        if bfcl_grade is None and any(map(is_packed, prompts)):
            raise UsageError("`episode_rows` need `rollout_func=reward.rollout` in the trainer.")
        if bfcl_grade is not None:
            grades = list(bfcl_grade)
        elif bfcl_entry is not None:
            entries = (unpacked(each)[0] for each in bfcl_entry if each)
            self._refuse_cut_answers(entries, completion_limit(log_metric))
            tokens: Sequence[Any] = completion_ids or [None] * len(completions)
            rows = zip(bfcl_entry, completions, tokens, strict=True)
            grades = [self._grade_row(*row) for row in rows]
        else:
            raise UsageError(
                "the data set has no column `bfcl_entry`. Make it with this reward's `rows`, and "
                "leave the trainer's `remove_unused_columns` off."
            )
        if log_metric:
            given = [each for each in grades if each is not None]
            log_metric("rewards/bfcl/full_credit", given.count(1.0) / max(len(given), 1))
        return grades

    def _grade_row(self, row: str | None, completion: Any, ids: list[int] | None) -> float | None:
        if row is None:
            return None
        entry = unpacked(row)[0]
        if not self._reads_tokens(completion, ids):
            message = completion[-1] if isinstance(completion, list) else completion
            return self._grade(entry, message)
        if self._stops is None:
            self._stops = render_prompt(entry, self._format).stop
        return self._grade(entry, reply_of(ids or [], self._stops, self._tokenizer))

    def _reads_tokens(self, completion: Any, ids: list[int] | None) -> bool:
        """TRL's text lacks the special tokens, but is the one to grade if a wrapper changed it."""
        if ids is None or self._tokenizer is None:
            return False
        return bool(completion == self._tokenizer.decode(ids, skip_special_tokens=True))

    def _grade(self, entry: Entry, reply: str | Json | Reply | Transcript) -> float | None:
        try:
            return grade(entry, reply, self._format)
        except Fault as cause:
            warnings.warn(f"No reward is given: {cause}", stacklevel=2)
            return None
