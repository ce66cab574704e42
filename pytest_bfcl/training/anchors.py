"""Anchors: what the starting model says about unfamiliar tools, which training must not change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from pytest_bfcl.api.evaluation import evaluate
from pytest_bfcl.api.judging import render_prompt
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.formats.base import Format
from pytest_bfcl.generate.unfamiliar import unfamiliar_entries
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.training.rows import row_format
from pytest_bfcl.training.sequences import encoder_of, tokenised

# The likeliest tokens whose chances are kept. All others count as one.
_KEPT = 32
_LONGEST_REPLY = 160


@dataclass(frozen=True)
class AnchorBatch:
    """Prompts with the model's own replies, padded on the left."""

    input_ids: torch.Tensor
    attention_mask: torch.Tensor
    # For the last positions only: 1 where a reply's token follows.
    is_reply: torch.Tensor
    # At those positions, the starting model's likeliest tokens and their log-probabilities.
    tokens: torch.Tensor
    log_chances: torch.Tensor

    def divergence(self, model: Any, device: torch.device) -> torch.Tensor:
        """The KL divergence from the starting model, as the mean over replies of their tokens'."""
        size = self.is_reply.shape[1]
        found = _log_chances(model, self.input_ids, self.attention_mask, size, device)
        now = _with_rest(found.gather(-1, self.tokens.to(device)))
        start, is_reply = _with_rest(self.log_chances.to(device)), self.is_reply.to(device)
        by_token = (start.exp() * (start - now)).sum(-1) * is_reply
        # Whether to call at all is decided by the first token, however long the reply is.
        first = by_token.gather(1, is_reply.argmax(1, keepdim=True)).mean()
        return by_token.sum() / is_reply.sum() + first / 4


def _with_rest(log_chances: torch.Tensor) -> torch.Tensor:
    rest = (1 - log_chances.exp().sum(-1, keepdim=True)).clamp(min=1e-6)
    return torch.cat([log_chances, rest.log()], -1)


def _log_chances(
    model: Any, ids: torch.Tensor, mask: torch.Tensor, size: int, device: torch.device
) -> torch.Tensor:
    """Of the last `size` tokens."""
    ids, mask = ids[:, :-1].to(device), mask[:, :-1].to(device)
    positions = (mask.cumsum(1) - 1).clamp(min=0)
    outputs = model(
        input_ids=ids,
        attention_mask=mask,
        position_ids=positions,
        logits_to_keep=size,
        use_cache=False,
    )
    found: torch.Tensor = outputs.logits[:, -size:].float().log_softmax(-1)
    return found


def make_anchors(
    model: Any,
    tokenizer: Any,
    count: int = 2_000,
    seed: int = 0,
    *,
    batch_size: int = 8,
    format: str | Format | None = None,
    profile: str | Profile | None = None,
) -> list[AnchorBatch]:
    """Asks the model `count` questions on invented tools. Call it before the training."""
    for name, value in (("count", count), ("batch_size", batch_size)):
        if type(value) is not int or value < 1:
            raise UsageError(f"`{name}` takes a whole number from 1 up, not {value!r}.")
    encoder = encoder_of(tokenizer, "make_anchors")
    writer = row_format(format, None, tokenizer, profile)
    entries = list(unfamiliar_entries(count, seed))
    given = {name: each for name, each in (("format", format), ("profile", profile)) if each}
    result = evaluate(
        model, tokenizer=tokenizer, entries=entries, max_tokens=_LONGEST_REPLY, progress=0, **given
    )
    rows = []
    for entry in entries:
        prompt = render_prompt(entry, writer)
        for step in result.transcripts[entry.id].steps:
            end = "" if step.reply.cut_off else writer.turn_end(prompt, step)
            ids, start = tokenised(prompt, writer.generated(prompt, step) + end, encoder)
            if start < len(ids):
                rows.append((ids, start))
    if not rows:
        raise UsageError(f"the model gave no reply to anchor it with.\n{result}")
    # Rows of like length share a batch, so that little of it is padding.
    rows.sort(key=lambda each: len(each[0]))
    was_training = model.training
    try:
        with torch.no_grad():
            return list(_batches(model.eval(), rows, batch_size))
    finally:
        model.train(was_training)


def _batches(model: Any, rows: Sequence[tuple[list[int], int]], size: int) -> Iterator[AnchorBatch]:
    def padded(lists: list[list[int]]) -> torch.Tensor:
        longest = max(map(len, lists))
        return torch.tensor([[0] * (longest - len(each)) + each for each in lists])

    for at in range(0, len(rows), size):
        batch = rows[at : at + size]
        ids, mask = padded([e for e, _ in batch]), padded([[1] * len(e) for e, _ in batch])
        is_reply = padded([[1] * (len(each) - start) for each, start in batch])
        found = _log_chances(model, ids, mask, is_reply.shape[1], model.device)
        best = found.topk(min(_KEPT, found.shape[-1]))
        yield AnchorBatch(ids, mask, is_reply, best.indices.cpu(), best.values.cpu())
