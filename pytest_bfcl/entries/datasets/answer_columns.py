"""Reads an answer that has a column of its own, and ends the row's conversation with it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.replies import split_thinking
from pytest_bfcl.entries.datasets.bad_rows import NO_ANSWER, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded
from pytest_bfcl.entries.datasets.layouts import Layout
from pytest_bfcl.entries.datasets.messages import (
    Message,
    is_message,
    joined,
    read_calls,
    read_pieces,
)
from pytest_bfcl.entries.datasets.spans import SPAN_OUTPUT

# Stands for the words of a turn that is only known to make no call.
NO_WORDS = "\0no words"


def with_answer(
    messages: list[Message], layout: Layout, functions: Sequence[Json]
) -> list[Message]:
    answered = bool(messages) and messages[-1].role == "assistant" and not messages[-1].results
    if answered and layout.is_last_resort:
        return messages
    answer = _answer(layout, functions)
    if any(each.role == "user" for each in answer):
        answer = _after_prompt(messages, answer)
        messages, answer = [*messages, *answer[:-1]], answer[-1:]
    elif answered:
        if _doing(answer) != _doing(messages[-1:]):
            raise BadRow("two answers", f"in the conversation and in `{layout.answer_column}`")
        return messages
    # Earlier turns are only history, but a prompt and its completion are one conversation.
    for each in messages if layout.answer_column != "completion" else ():
        each.is_example = False
    return [*messages, *answer]


def _doing(messages: list[Message]) -> list[Any]:
    return [(call.name, call.arguments) for each in messages for call in each.calls]


def _after_prompt(prompt: list[Message], answer: list[Message]) -> list[Message]:
    """Preference data may repeat the prompt in its answer."""
    asked = [(each.role, each.text) for each in prompt if each.role != "system"]
    rest = [each for each in answer if each.role != "system" or not prompt]
    return rest[len(asked) :] if asked == [(e.role, e.text) for e in rest[: len(asked)]] else answer


def _answer(layout: Layout, functions: Sequence[Json]) -> list[Message]:
    written, column = layout.answer, layout.answer_column
    if written is None:
        raise BadRow(NO_ANSWER, f"`{column}` is empty")
    in_text = isinstance(written, str)
    if in_text and written.lstrip().startswith(("[", "{", '"')):
        with suppress(BadRow):
            written = decoded(written, f"`{column}`")
    listed = written if isinstance(written, list) else [written]
    if not listed or (isinstance(written, dict) and written == {"tool_calls": []}):
        return [Message("assistant", NO_WORDS)]
    if column == SPAN_OUTPUT and sum(type(e) is dict and "finish_reason" in e for e in listed) > 1:
        raise BadRow("two answers", f"`{column}` has several choices")
    if all(is_message(each) and not _is_call(each) for each in listed):
        return joined(read_pieces(listed), functions)
    if not isinstance(written, list | dict):
        thinking, text = map(str.strip, split_thinking(str(layout.answer)))
        (message,) = joined([Message("assistant", text, reasoning=thinking)], functions)
        if not (message.calls or message.doubt or layout.is_next_turn):
            raise BadRow("answer that does not say whether to call", f"`{column}` is {text!r}")
        return [message]
    return [Message("assistant", "", read_calls(written, in_text))]


def _is_call(written: Json) -> bool:
    """OpenAI's calls have the type `function`, which is also a role."""
    return written.get("type") == "function" and not written.get("role")
