"""The API's own `tools` and `tool_calls`."""

import json
from collections.abc import Sequence

from pytest_bfcl.core.errors import NoCallSeen
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step, ToolCall, Turn
from pytest_bfcl.entries.benchmark.official import prompt_texts
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.history import REASONING_KEYS, state_of
from pytest_bfcl.formats.prompts import Prompt, Tools
from pytest_bfcl.formats.reading import as_calls, read_json
from pytest_bfcl.formats.schemas import (
    api_names,
    as_tool,
    short_name,
    shown_functions,
    with_language_note,
)


def api_tools(entry: Entry, functions: Sequence[Json]) -> Tools:
    names = api_names(entry)
    return Tools(as_tool(doc, names[doc["name"]], entry.bfcl_prompt) for doc in functions)


def offered_functions(entry: Entry, turn: int) -> list[Json]:
    """With those that were held back until this turn."""
    functions = shown_functions(entry)
    renote = get_release(entry.version).repeats_language_note and entry.bfcl_prompt
    for each in entry.turns[: turn + 1]:
        functions += each.new_functions
        if each.new_functions and renote:
            functions = [with_language_note(doc, entry.language) for doc in functions]
    return functions


def _offered_name(name: str, entry: Entry) -> str:
    """A long name counts also in full, as replies that were stored or written by hand have it."""
    short = short_name(name)
    return short if short != name and short in api_names(entry).values() else name


def _arguments(call: ToolCall, blank_means_none: bool) -> str:
    """Some servers send a call without arguments as "", which the official checker cannot read."""
    return "{}" if blank_means_none and not call.arguments.strip() else call.arguments


class NativeFormat(Format):
    renames_functions = True
    template = None

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        if not (reply.tool_calls or reply.listed_no_calls or reply.text == ""):
            raise NoCallSeen
        return as_calls(
            [
                (
                    _offered_name(call.name, entry),
                    read_json(_arguments(call, not entry.rules.quirks)),
                )
                for call in reply.tool_calls
            ]
        )

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        return Reply(
            tool_calls=tuple(
                ToolCall(f"call{index:05}", call.name, json.dumps(call.arguments))
                for index, call in enumerate(calls)
            )
        )

    def tools(self, entry: Entry, turn: int) -> Tools:
        return api_tools(entry, offered_functions(entry, turn))

    def turn_messages(self, entry: Entry, turn: Turn) -> list[Json]:
        if turn.messages or not turn.new_functions:
            return list(turn.messages)
        text = prompt_texts(entry.version).DEFAULT_USER_PROMPT_FOR_ADDITIONAL_FUNCTION_FC
        return [{"role": "user", "content": text}]

    def step_messages(self, step: Step) -> list[Json]:
        reply = step.reply
        message: Json = {"role": "assistant", "content": reply.text} | state_of(reply)
        if not reply.tool_calls:
            return [message | {"content": reply.text or ""}]
        if reply.reasoning:
            message |= dict.fromkeys(REASONING_KEYS, reply.reasoning)
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": _arguments(call, bool(step.calls))},
            }
            for call in reply.tool_calls
        ]
        # A worked example's calls are never run, and APIs want a result for each call.
        results = step.results or ("OK",) * len(step.calls)
        return [
            message,
            *(
                {"role": "tool", "content": result, "tool_call_id": call.id}
                for call, result in zip(reply.tool_calls, results, strict=False)
            ),
        ]

    def frame(self, prompt: Prompt) -> Prompt:
        return prompt
