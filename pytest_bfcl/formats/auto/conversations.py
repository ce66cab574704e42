"""Fits a conversation to what a chat template accepts."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.history import NOTHING
from pytest_bfcl.formats.prompts import Prompt, Tools


def with_unique_ids(messages: Sequence[Json], call_id: Callable[[str, int], str]) -> list[Json]:
    """Numbers the calls through the conversation, for templates that look results up by id."""
    numbered, count = [], 0
    ids: dict[str, str] = {}
    for message in messages:
        if calls := message.get("tool_calls"):
            names = enumerate((call["function"]["name"] for call in calls), count)
            new = [call_id(name, number) for number, name in names]
            ids = {call.get("id"): each for call, each in zip(calls, new, strict=True)}
            renamed = [call | {"id": each} for call, each in zip(calls, new, strict=True)]
            message, count = message | {"tool_calls": renamed}, count + len(calls)
        elif message.get("tool_call_id") in ids:
            message = message | {"tool_call_id": ids[message["tool_call_id"]]}
        numbered.append(message)
    return numbered


def plainer(prompt: Prompt) -> Iterator[Prompt]:
    """Ever plainer spellings of a prompt that the template refused. None drops any text."""
    described = Tools(tool | {"function": _described(tool["function"])} for tool in prompt.tools)
    yield replace(prompt, tools=described)
    for keeps_system in (True, False):
        messages = alternating(prompt.messages, keeps_system)
        yield replace(prompt, messages=messages)
        yield replace(prompt, messages=messages, tools=described)


def _described(schema: Any) -> Any:
    """Many templates take a description, `properties` and `items` for granted."""
    if not isinstance(schema, dict):
        return schema
    schema = schema | {"description": schema.get("description") or ""}
    if schema.get("type") == "object":
        required = schema.get("required")
        named: Json = {name: {} for name in required} if isinstance(required, list) else {}
        properties = schema.get("properties") or named
        schema["properties"] = {name: _described(each) for name, each in properties.items()}
        schema.setdefault("additionalProperties", {})
    elif schema.get("type") == "array":
        schema.setdefault("items", {})
    if "enum" in schema and not isinstance(schema.get("default", ""), str):
        # gpt-oss's template joins such a default to its own text.
        schema["default"] = json.dumps(schema["default"])
    return schema | {k: _described(schema[k]) for k in ("parameters", "items") if k in schema}


def alternating(messages: Sequence[Json], keeps_system: bool) -> list[Json]:
    """The user speaks first and the two take turns, with at most one system message before."""
    result: list[Json] = []
    for message in messages:
        role, last = message["role"], result[-1] if result else {"role": "system"}
        if role == "system" and not (keeps_system and last["role"] == "system"):
            role = "user"
        if role == "assistant" and last["role"] == "system":
            result.append({"role": "user", "content": NOTHING})
        elif role == "user" and last["role"] == "tool":
            result.append({"role": "assistant", "content": NOTHING})
        if result and role == result[-1]["role"] != "tool" and not result[-1].get("tool_calls"):
            texts = (result.pop()["content"], message["content"])
            message = message | {"content": "\n\n".join(filter(None, texts))}
        if role == "assistant" and not (message["content"] or message.get("tool_calls")):
            message = message | {"content": NOTHING}
        result.append(message | {"role": role})
    return result
