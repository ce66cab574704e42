"""The bodies of the OpenAI chat and completions endpoints, as plain JSON."""

import json
from typing import Any

from pytest_bfcl.errors import Fault, TransientFault
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import token_count
from pytest_bfcl.models.providers.statuses import error_for, error_text
from pytest_bfcl.records import Json, Reply, ToolCall


def sampling_fields(profile: Profile) -> Json:
    temperature = {} if profile.temperature is None else {"temperature": profile.temperature}
    return temperature | profile.sampling | profile.extra_body


def read_completion(body: Any, prompt: Prompt) -> Reply:
    """A body of any other shape is a fault, never an empty answer."""
    if isinstance(body, dict) and body.get("error"):
        code = body["error"].get("code") if isinstance(body["error"], dict) else None
        raise error_for(code if isinstance(code, int) and code >= 400 else 502, json.dumps(body))
    try:
        choice = body["choices"][0]
        finish = choice.get("finish_reason")
        if finish in ("error", "abort"):
            raise TransientFault(f"the server gave up on the reply: finish_reason is {finish}")
        message = choice["message"] if prompt.text is None else {"content": choice["text"]}
        calls = message.get("tool_calls")
        if not (finish or calls or "content" in message):
            raise KeyError("content")
        if finish == "content_filter" and not (calls or message.get("content")):
            raise Fault("the provider's content filter withheld the reply")
        usage = body.get("usage") or {}
        return Reply(
            text=_without_stop(_text(message.get("content")), prompt.stop),
            tool_calls=tuple(_tool_call(call, prompt, n) for n, call in enumerate(calls or ())),
            reasoning=_thinking(message),
            cut_off=finish == "length",
            input_tokens=token_count(usage.get("prompt_tokens")),
            output_tokens=token_count(usage.get("completion_tokens")),
            listed_no_calls=calls == [],
        )
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        shown = error_text(json.dumps(body))
        raise TransientFault(f"the response holds no completion: {shown}") from None


def _text(content: Any) -> str | None:
    if content is None or isinstance(content, str):
        return content
    if not isinstance(content, list) or any(part.get("type") == "tool_use" for part in content):
        raise Fault("the response's content is not text")
    return "".join(part["text"] for part in content if part.get("type") == "text")


def _thinking(message: Json) -> str:
    if isinstance(parts := message.get("content"), list):
        # Mistral's shape.
        found = (_text(part.get("thinking")) for part in parts if part.get("type") == "thinking")
        if text := "".join(filter(None, found)):
            return text
    return str(message.get("reasoning") or message.get("reasoning_content") or "")


def _without_stop(text: str | None, stops: tuple[str, ...]) -> str | None:
    """transformers leaves the stop string in the text."""
    for stop in stops:
        text = text and text.partition(stop)[0]
    return text


def _tool_call(call: Json, prompt: Prompt, number: int) -> ToolCall:
    function = call["function"]
    arguments = function.get("arguments", "")
    return ToolCall(
        str(call.get("id") or f"call_{prompt.turn}_{prompt.step}_{number}"),
        str(function["name"]),
        arguments if isinstance(arguments, str) else json.dumps(arguments),
    )
