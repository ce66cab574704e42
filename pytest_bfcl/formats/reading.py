"""Helpers for the reply parsers. All take time linear in the text."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.records import Call, Reply
from pytest_bfcl.core.replies import split_thinking

WRONG_SHAPE = "ast_decoder:decoder_wrong_output_format"


def between(text: str, opening: str, closing: str) -> Iterator[str]:
    """Yields the text inside each pair of markers."""
    position = 0
    while (start := text.find(opening, position)) >= 0:
        start += len(opening)
        end = text.find(closing, start)
        if end < 0:
            return
        yield text[start:end]
        position = end + len(closing)


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as cause:
        raise ReplyError(f"not valid JSON: {cause}") from None


def read_python(text: str, evaluator: Evaluator | None = None) -> Any:
    return (evaluator or Evaluator()).evaluate(parse_expression(text.lstrip(" \t")))


def call_pairs(objects: Any, name_key: str, arguments_key: str) -> list[tuple[Any, Any]]:
    try:
        return [(each[name_key], each[arguments_key]) for each in objects]
    except (KeyError, TypeError):
        raise ReplyError(f"expected objects with {name_key!r} and {arguments_key!r}") from None


def as_calls(pairs: list[tuple[Any, Any]]) -> list[Call]:
    if any(isinstance(name, dict | list | set) for name, _ in pairs):
        raise ReplyError("a function's name is not text")
    if not all(isinstance(arguments, dict) for _, arguments in pairs):
        raise ReplyError("a call's arguments are not an object", WRONG_SHAPE)
    return [Call(str(name), arguments) for name, arguments in pairs]


def without_thinking(reply: Reply) -> Reply:
    """Moves `<think>` text to `reasoning`."""
    thinking, answer = split_thinking(reply.text or "")
    if answer == (reply.text or ""):
        return reply
    reasoning = "\n".join(filter(None, (reply.reasoning, thinking)))
    return replace(reply, text=answer, reasoning=reasoning)
