"""Anthropic's Messages API, through the `anthropic` SDK."""

import json
import re
from types import ModuleType
from typing import Any

from pytest_bfcl.core.errors import ContextOverflow, UsageError
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import Json, Reply, ToolCall
from pytest_bfcl.formats.history import NOTHING, PROVIDER_STATE
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.providers.base import token_count
from pytest_bfcl.models.providers.endings import Ending
from pytest_bfcl.models.providers.hosted import HostedProvider
from pytest_bfcl.models.providers.streaming.messages import MessagesAssembler
from pytest_bfcl.models.providers.strict_history import plain_function, strict_history

_NOT_IN_A_KEY = re.compile(r"[^a-zA-Z0-9_.-]")
_LONGEST_KEY = 64
_CACHED = {"cache_control": {"type": "ephemeral"}}
_THINKING = ("thinking", "redacted_thinking")
_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class AnthropicProvider(HostedProvider):
    # The API demands a limit.
    max_tokens = 8192
    key_variable = "ANTHROPIC_API_KEY"
    max_tokens_field = "max_tokens"
    assembler = MessagesAssembler

    def import_sdk(self) -> ModuleType:
        try:
            import anthropic
        except ImportError:
            hint = install_hint("anthropic")
            raise UsageError(f"{self.profile.name} needs Anthropic's SDK: {hint}") from None
        return anthropic

    def make_client(self, **options: Any) -> Any:
        # This SDK adds the /v1 itself.
        url = self.url and self.url.rstrip("/").removesuffix("/v1")
        return self.sdk.AsyncAnthropic(base_url=url, **options)

    def request(self, prompt: Prompt) -> Json:
        history = strict_history(prompt.messages)
        messages = _alternating([each for each in history if each["role"] != "system"], prompt)
        body: Json = {"messages": messages}
        system = "\n\n".join(each["content"] for each in history if each["role"] == "system")
        if system.strip():
            body["system"] = system
        if prompt.tools:
            body["tools"] = [_tool(plain_function(tool)) for tool in prompt.tools]
        if prompt.entry.interactive:
            # Each request repeats the one before it, and most entries share their tools.
            for blocks in filter(None, (body.get("tools"), messages[-1]["content"])):
                blocks[-1] = blocks[-1] | _CACHED
        return body

    def send(self, body: Json) -> Any:
        return self.client.messages.with_streaming_response.create(
            model=body["model"], max_tokens=body["max_tokens"], messages=[], extra_body=body
        )

    def read(self, body: Any, prompt: Prompt) -> Reply:
        stop = body.get("stop_reason", "end_turn")
        ending = Ending(stop)
        blocks, usage = body["content"], body.get("usage") or {}
        if stop == "model_context_window_exceeded" and not blocks:
            raise ContextOverflow("the prompt leaves no room in the context for a reply")
        of_type = {
            kind: [block for block in blocks if block["type"] == kind]
            for kind in ("text", "tool_use", "thinking")
        }
        text = "".join(block["text"] for block in of_type["text"])
        # Thinking is signed, and must go back unchanged with the reply that it led to.
        state = {"blocks": blocks, "tools": prompt.tools}
        reply = Reply(
            text=text,
            tool_calls=tuple(_tool_call(block, prompt) for block in of_type["tool_use"]),
            reasoning="\n".join(block["thinking"] for block in of_type["thinking"]),
            input_tokens=sum(token_count(usage.get(count)) for count in _INPUT_COUNTS),
            output_tokens=token_count(usage.get("output_tokens")),
            provider_state=state if of_type["tool_use"] or text.strip() else None,
        )
        return ending.answer(reply, any(block["type"] in _THINKING for block in blocks))


def _keys(parameters: Json) -> dict[str, str]:
    """For each parameter, a name that the API accepts: `año` is `a_o`."""
    keys = {name: name for name in parameters.get("properties", {})}
    for name in keys:
        plain = _NOT_IN_A_KEY.sub("_", name)[:_LONGEST_KEY]
        candidate, number = plain, 1
        while plain != name and candidate in keys.values():
            number += 1
            candidate = f"{plain[: _LONGEST_KEY - 6]}_{number}"
        keys[name] = candidate
    return keys


def _tool(function: Json) -> Json:
    schema = function.pop("parameters")
    keys = _keys(schema)
    schema["properties"] = {keys[name]: schema["properties"][name] for name in keys}
    if "required" in schema:
        schema["required"] = [keys.get(name, name) for name in schema["required"]]
    return function | {"input_schema": schema}


def _tool_call(block: Json, prompt: Prompt) -> ToolCall:
    if isinstance(block["input"], str):
        # From a stream whose pieces made up no JSON object.
        return ToolCall(str(block["id"]), str(block["name"]), block["input"])
    functions = (tool["function"] for tool in prompt.tools)
    keys = next((_keys(f["parameters"]) for f in functions if f["name"] == block["name"]), {})
    own = {key: name for name, key in keys.items()}
    arguments = {own.get(key, key): value for key, value in block["input"].items()}
    return ToolCall(str(block["id"]), str(block["name"]), json.dumps(arguments))


def _blocks(message: Json, prompt: Prompt) -> list[Json]:
    if state := message.get(PROVIDER_STATE):
        # A signature holds only for the tools of its request, and an entry may add tools midway.
        stale = () if state["tools"] == prompt.tools else _THINKING
        return [
            each
            for each in state["blocks"]
            if each["type"] not in stale and (each["type"] != "text" or each["text"].strip())
        ]
    text = message["content"] or ""
    if "tool_call_id" in message:
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": text}]
    calls = [
        {
            "type": "tool_use",
            "id": call["id"],
            "name": call["function"]["name"],
            "input": json.loads(call["function"]["arguments"]),
        }
        for call in message.get("tool_calls", ())
    ]
    if text.strip() or not calls:
        return [{"type": "text", "text": text if text.strip() else NOTHING}, *calls]
    return calls


def _alternating(history: list[Json], prompt: Prompt) -> list[Json]:
    """User and assistant in turn, the user first, and all of a reply's results in one message."""
    messages: list[Json] = []
    if not history or history[0]["role"] == "assistant":
        history = [{"role": "user", "content": ""}, *history]
    for each in history:
        role = "assistant" if each["role"] == "assistant" else "user"
        if not messages or messages[-1]["role"] != role:
            messages.append({"role": role, "content": []})
        messages[-1]["content"] += _blocks(each, prompt)
    return messages
