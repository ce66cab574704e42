"""Rows of token ids, with one sequence for as much of a conversation as its template allows."""

from collections.abc import Iterator, Sequence
from typing import Any

from pytest_bfcl.api.result import Result
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.in_memory.prompt_encoder import PromptEncoder
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.training.lengths import SFT_LENGTH, Rows
from pytest_bfcl.training.rows import Cases, row_format
from pytest_bfcl.training.supervised import DONE, NO_CALL, Exchange, right_answers

# The label of a token that transformers leaves out of the loss.
_IGNORED = -100


def conversation_rows(
    source: Cases | Result,
    format: str | Format | None = None,
    *,
    tokenizer: Any,
    chat_template: str | None = None,
    profile: str | Profile | None = None,
    no_call: str = NO_CALL,
    done: str = DONE,
    include_benchmark: bool = False,
) -> Rows:
    """Trains the tokens of `supervised_rows`, without repeating the history for each reply.

    Each row has `input_ids`, `completion_mask` and `labels`. Where the template rewrites what
    came before, as some do with thinking, a new row begins.
    """
    encoder = encoder_of(tokenizer, "conversation_rows")
    writer = row_format(format, chat_template, tokenizer, profile)
    rows = Rows(
        _row(entry.id, *sequence)
        for entry, exchanges in right_answers(source, writer, no_call, done, include_benchmark)
        for sequence in _sequences(exchanges, encoder)
    )
    masks = (row["completion_mask"] for row in rows)
    rows.sized([(len(each) - sum(each), sum(each)) for each in masks])
    return rows.reported(f"SFTConfig(max_length={rows.longest_row})", rows.longest_row > SFT_LENGTH)


def encoder_of(tokenizer: Any, needed_by: str) -> PromptEncoder:
    if not callable(tokenizer):
        raise UsageError(
            f"`{needed_by}` needs the tokenizer itself: AutoTokenizer.from_pretrained(name)."
        )
    # A processor holds its tokenizer.
    return PromptEncoder(getattr(tokenizer, "tokenizer", tokenizer))


def tokenised(prompt: Prompt, completion: object, encoder: PromptEncoder) -> tuple[list[int], int]:
    """The ids of both, and how many of them are the prompt's."""
    if prompt.text is None or not isinstance(completion, str):
        raise UsageError(
            "rows of token ids need a format that writes the prompt as text. Leave `format` out."
        )
    asked, ids = encoder.encode(prompt.text), encoder.encode(prompt.text + completion)
    start = len(asked)
    # A token may span the end of the prompt.
    while asked[:start] != ids[:start]:
        start -= 1
    return ids, start


def _sequences(
    exchanges: Sequence[Exchange], encoder: PromptEncoder
) -> Iterator[tuple[list[int], list[int]]]:
    so_far: list[int] = []
    mask: list[int] = []
    for exchange in exchanges:
        ids, start = tokenised(*exchange, encoder)
        if start < len(so_far) or ids[: len(so_far)] != so_far:
            yield so_far, mask
            mask = []
        so_far, mask = ids, [*mask, *[0] * (start - len(mask)), *[1] * (len(ids) - start)]
    if so_far:
        yield so_far, mask


def _row(entry_id: str, ids: list[int], mask: list[int]) -> Json:
    # Unless it is told otherwise, `SFTTrainer` ignores the mask, but never the labels.
    labels = [each if is_learnt else _IGNORED for each, is_learnt in zip(ids, mask, strict=True)]
    return {"id": entry_id, "input_ids": ids, "completion_mask": mask, "labels": labels}
