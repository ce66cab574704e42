"""Generates a left-padded batch through the model's own `generate`, for any architecture."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from pytest_bfcl.models.in_memory.rows import Row
from pytest_bfcl.models.in_memory.sampling import PLAIN_SEARCH, without_adapter


def left_padded(sequences: Sequence[list[int]], device: Any) -> dict[str, Any]:
    width = max(map(len, sequences))
    tokens = [[0] * (width - len(each)) + each for each in sequences]
    mask = [[0] * (width - len(each)) + [1] * len(each) for each in sequences]
    return {
        "input_ids": torch.tensor(tokens, device=device),
        "attention_mask": torch.tensor(mask, device=device),
    }


def generate_padded(model: Any, device: Any, rows: Sequence[Row], stop: Callable[[], bool]) -> None:
    """Finishes the rows, unless `stop` says to give up."""
    # `generate` runs its processors over the padding too, so each row gets the raw logits.
    raw: list[Any] = [None]

    def keep(_: Any, __: Any, output: Any) -> None:
        raw[0] = output.logits[:, -1]

    def choose(_: Any, scores: Any) -> Any:
        for row, logits in zip(rows, raw[0], strict=True):
            if not row.completion:
                row.append(row.choose(logits))
        chosen = torch.tensor([row.tokens[-1:] for row in rows], device=scores.device)
        return torch.full_like(scores, -torch.inf).scatter(1, chosen, 0)

    def finished(tokens: Any, *_: Any, **__: Any) -> Any:
        return torch.tensor([bool(row.completion) or stop() for row in rows], device=tokens.device)

    with without_adapter(model).register_forward_hook(keep):
        model.generate(
            **left_padded([row.tokens for row in rows], device),
            max_new_tokens=max(row.request.max_tokens for row in rows),
            logits_processor=[choose],
            stopping_criteria=[finished],
            pad_token_id=min(rows[0].ends, default=0),
            use_cache=True,
            do_sample=False,
            **PLAIN_SEARCH,
        )
