"""Plays episodes with a TRL trainer's model, and gives the trainer their tokens."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pytest_bfcl.api.judging import Episode
from pytest_bfcl.core.errors import ContextOverflow, Fault, UsageError
from pytest_bfcl.core.records import Entry, Problem, Reply, Transcript
from pytest_bfcl.formats.base import Format
from pytest_bfcl.training.trl_internals import sample


def _decoded(ids: Sequence[int], tokenizer: Any) -> str:
    """With special tokens, which mark the calls in many vocabularies."""
    return str(tokenizer.decode(ids, skip_special_tokens=False, clean_up_tokenization_spaces=False))


def reply_of(ids: Sequence[int], stops: Sequence[str], tokenizer: Any) -> Reply:
    """A completion that reached neither a stop nor an end token was cut off."""
    whole = text = _decoded(ids, tokenizer)
    for stop in filter(None, (*stops, tokenizer.eos_token)):
        text = text.partition(stop)[0]
    # A checkpoint may have end tokens besides the tokenizer's own.
    last = tokenizer.added_tokens_decoder.get(ids[-1]) if len(ids) else None
    if text == whole and last is not None and last.special:
        text = text.removesuffix(last.content)
    return Reply(text, cut_off=text == whole)


@dataclass
class _Stretch:
    """Steps whose prompts each continue the one before, and so make one sequence to train on."""

    prompt_ids: list[int]
    # All that the ids spell, the prompt included.
    text: str
    ids: list[int] = field(default_factory=list)
    # 1 for the model's tokens, 0 for tool results and later questions.
    mask: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)

    def add(self, ids: list[int], text: str, own: bool, logprobs: list[float] | None) -> None:
        self.text += text
        self.ids += ids
        self.mask += [int(own)] * len(ids)
        self.logprobs += logprobs or [0.0] * len(ids)


class _Rollout:
    def __init__(self, entry: Entry, format: Format, tokenizer: Any, room: float) -> None:
        self.episode = Episode(entry, format)
        self.stretches: list[_Stretch] = []
        self._tokenizer, self._room = tokenizer, room
        self._stops: tuple[str, ...] = ()
        self._ending: dict[str, Any] = {}

    @property
    def transcript(self) -> Transcript:
        return replace(self.episode.transcript, **self._ending)

    def next_prompt(self) -> list[int] | None:
        """None once the episode is over."""
        if self.episode.done or self._ending:
            return None
        try:
            prompt = self.episode.prompt
        except Fault as cause:
            if not self.stretches:
                raise
            self._ending = {"fault": Problem(cause.kind, str(cause))}
            return None
        text, self._stops = prompt.text or "", prompt.stop
        last = self.stretches[-1] if self.stretches else None
        # A template may rewrite the history: drop the thinking, or respell a call.
        continued = last if last and text.startswith(last.text) else None
        text = text.removeprefix(continued.text) if continued else text
        ids: list[int] = self._tokenizer(text, add_special_tokens=False)["input_ids"]
        whole = [*continued.prompt_ids, *continued.ids, *ids] if continued else ids
        if len(whole) > self._room:
            if last is None:
                raise UsageError(
                    f"the prompt of {self.episode.entry.id} has {len(whole):,} tokens, and the "
                    f"model's context has room for {self._room:,} beside `max_completion_length`. "
                    "Lower that, or leave the case out."
                )
            self._ending = {"failure": Problem(ContextOverflow.kind, "the context is full")}
            return None
        if continued:
            continued.add(ids, text, False, None)
        else:
            self.stretches.append(_Stretch(ids, text))
        return whole

    def answer(self, ids: list[int], logprobs: list[float] | None) -> None:
        self.stretches[-1].add(ids, _decoded(ids, self._tokenizer), True, logprobs)
        self.episode.step(reply_of(ids, self._stops, self._tokenizer))

    def chosen_stretch(self) -> _Stretch:
        """TRL takes one sequence for each episode. A reply is never trained in another context."""
        return random.choices(self.stretches, [sum(each.mask) + 1 for each in self.stretches])[0]


def _room_for_prompts(trainer: Any) -> float:
    config = trainer.model.config.get_text_config()
    limits = [getattr(config, "max_position_embeddings", None)]
    limits.append(trainer.args.vllm_max_model_length if trainer.use_vllm else None)
    context: float = min(filter(None, limits), default=float("inf"))
    return context - int(trainer.args.max_completion_length or 1)


def _most_on_any_rank(number: int, trainer: Any) -> int:
    if trainer.accelerator.num_processes == 1:
        return number
    from accelerate.utils import gather_object

    return int(max(gather_object([number])))


def play(
    entries: Sequence[Entry], format: Format, tokenizer: Any, trainer: Any
) -> tuple[dict[str, Any], list[Transcript]]:
    """The columns that a `rollout_func` returns, and the transcripts."""
    room = _room_for_prompts(trainer)
    rollouts = [_Rollout(entry, format, tokenizer, room) for entry in entries]
    logprobs = None
    while True:
        asked = [(each, ids) for each in rollouts if (ids := each.next_prompt()) is not None]
        size = _most_on_any_rank(len(asked), trainer)
        if not size:
            break
        # Sharded weights and a shared vLLM need every rank in every call, with as many prompts.
        batch = [ids for _, ids in asked] + [[tokenizer.eos_token_id]] * (size - len(asked))
        completions, logprobs = sample(trainer, batch)
        for at, (rollout, _) in enumerate(asked):
            rollout.answer(completions[at], logprobs[at] if logprobs else None)
    chosen = [each.chosen_stretch() for each in rollouts]
    columns = {
        "prompt_ids": [each.prompt_ids for each in chosen],
        "completion_ids": [each.ids for each in chosen],
        "env_mask": [each.mask for each in chosen],
        "logprobs": logprobs and [each.logprobs for each in chosen],
    }
    return columns, [each.transcript for each in rollouts]
