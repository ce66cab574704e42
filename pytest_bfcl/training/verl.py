"""The reward for verl, and rows in the shape that it reads from Parquet. Imports no verl."""

from functools import lru_cache
from typing import Any

from pytest_bfcl.api.grading import grade
from pytest_bfcl.api.judging import render_prompt
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Call, Entry, Json, Reply
from pytest_bfcl.formats import ALL_FORMATS
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.training.lengths import VERL_LENGTH, Rows
from pytest_bfcl.training.rows import (
    Cases,
    graded_later,
    longest_answer,
    packed,
    row_format,
    unpacked,
)

# The chat template that passes a rendered prompt on as it is.
PASS_THROUGH = "{{ messages[0].content }}"


def verl_rows(
    cases: Cases,
    format: str | Format | None = None,
    *,
    chat_template: str | None = None,
    tokenizer: Any = None,
    profile: str | Profile | None = None,
    rendered: bool = False,
    balance: bool = True,
    include_benchmark: bool = False,
) -> Rows:
    """A row for each single-turn entry. `ground_truth` holds all that `compute_score` needs.

    With `rendered`, a prompt is one message with the evaluation's whole text, and the default
    format is "auto". Otherwise it is "python".
    """
    if format is None and profile is None and not rendered:
        format = "python"
    writer = row_format(format, chat_template, tokenizer, profile)
    name = next((name for name, kind in ALL_FORMATS.items() if type(writer) is kind), None)
    if name is None or isinstance(writer, NativeFormat):
        raise UsageError(
            'verl rows need a built-in format that reads text, such as "python", or "auto" with '
            "`tokenizer`. For a format of your own, call `grade` in a reward of your own."
        )
    entries = graded_later(
        cases, include_benchmark, balance, False, "and verl grades a single reply"
    )
    if callable(tokenizer):
        _require_plain_markers(entries[0], writer, getattr(tokenizer, "tokenizer", tokenizer))
    rows = Rows(
        {
            "data_source": f"bfcl/{entry.category}",
            "prompt": _messages(entry, writer, rendered),
            "ability": "function_calling",
            "reward_model": {
                "style": "rule",
                "ground_truth": packed(entry, format=name, findings=writer.findings),
            },
            "extra_info": {"index": index, "id": entry.id},
        }
        for index, entry in enumerate(entries)
    )
    answers = (longest_answer(entry, writer) for entry in entries)
    rows.measured(zip((row["prompt"] for row in rows), answers, strict=True), tokenizer)
    prompt, reply = rows.longest_prompt, rows.longest_completion
    setting = f"data.max_prompt_length={prompt} data.max_response_length={reply}"
    return rows.reported(
        f"{setting}, and more if the model thinks first", max(prompt, reply) > VERL_LENGTH
    )


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: Any = None, **others: Any
) -> float:
    """`grade`, for a row of `verl_rows`."""
    return grade(unpacked(ground_truth)[0], solution_str, _reader(ground_truth))


@lru_cache(maxsize=256)
def _reader(ground_truth: str) -> Format:
    settings = unpacked(ground_truth)[1]
    reader = ALL_FORMATS[settings["format"]]()
    reader.restore(settings["findings"])
    return reader


def _messages(entry: Entry, writer: Format, rendered: bool) -> list[Json]:
    prompt = render_prompt(entry, writer)
    if rendered and prompt.text is None:
        raise UsageError("`rendered=True` needs `tokenizer` or `chat_template`.")
    if rendered:
        return [{"role": "user", "content": prompt.text}]
    if prompt.tools:
        raise UsageError(
            "this format hands the functions to the chat template, and verl has no functions for "
            "each row. Pass `rendered=True`, and set verl's "
            f'actor_rollout_ref.model.custom_chat_template to "{PASS_THROUGH}". '
            'Or use the format "python".'
        )
    return list(prompt.messages)


def _require_plain_markers(entry: Entry, writer: Format, tokenizer: Any) -> None:
    """verl drops special tokens before it asks for a reward, which would then never be 1."""
    reply = writer.spell([Call("function", {"name": "value"})], entry)
    ids = tokenizer(reply.text, add_special_tokens=False)["input_ids"]
    seen = Reply(tokenizer.decode(ids, skip_special_tokens=True))
    if writer.read(seen, entry).calls != writer.read(reply, entry).calls:
        raise UsageError(
            "this model marks its calls with special tokens, which verl removes from a reply "
            'before the reward sees it. Use the format "python".'
        )
