"""The bodies of the OpenAI chat and completions endpoints, as plain JSON."""

import json
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import Fault, TransientFault
from pytest_bfcl.core.records import Json, Reply, ToolCall
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import token_count
from pytest_bfcl.models.providers.endings import Ending
from pytest_bfcl.models.providers.statuses import error_for, error_text


def sampling_fields(profile: Profile) -> Json:
    temperature = {} if profile.temperature is None else {"temperature": profile.temperature}
    return temperature | profile.sampling | profile.extra_body


def read_completion(body: Any, prompt: Prompt) -> Reply:
    """A body of any other shape is a fault, never an empty answer."""
    _raise_error_in(body)
    try:
        choice = body["choices"][0]
        # OpenRouter passes on the maker's own reason, and puts an upstream error in the choice.
        reasons = choice.get("finish_reason", "stop"), choice.get("native_finish_reason")
        _raise_error_in(choice)
        ending = Ending(*reasons)
        message = choice["message"] if prompt.text is None else {"content": choice["text"]}
        if "finish_reason" in choice and message.get("refusal"):
            raise Fault(f"the provider refused to reply: {message['refusal']}")
        calls = tool_calls_of(message)
        if not (choice.get("finish_reason") or calls or "content" in message):
            raise KeyError("content")
        usage = body.get("usage") or {}
        reply = Reply(
            text=text_of(message.get("content")),
            tool_calls=tuple(_tool_call(call, prompt, n) for n, call in enumerate(calls)),
            reasoning=_thinking(message),
            input_tokens=token_count(usage.get("prompt_tokens")),
            output_tokens=token_count(usage.get("completion_tokens")),
            listed_no_calls=not calls and message.get("tool_calls") == [],
        )
        details = usage.get("completion_tokens_details")
        thought = isinstance(details, dict) and token_count(details.get("reasoning_tokens")) > 0
        reply = ending.answer(reply, thought)
        return replace(reply, text=_without_stop(reply.text, prompt.stop)) if prompt.stop else reply
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        shown = error_text(json.dumps(body))
        raise TransientFault(f"the response holds no completion: {shown}") from None


def _raise_error_in(part: Any) -> None:
    """Gateways send errors with status 200, and the real status as the error's code."""
    if not isinstance(part, dict):
        return
    if error := (part if part.get("object") == "error" else part.get("error")):
        code = error.get("code") if isinstance(error, dict) else None
        status = code if isinstance(code, int) and 400 <= code < 600 else 502
        raise error_for(status, json.dumps({"error": error}))


def tool_calls_of(message: Json) -> list[Json]:
    """Also from `function_call`, the field that `tool_calls` replaced."""
    legacy = message.get("function_call")
    return message.get("tool_calls") or (
        [{"function": legacy}] if legacy and any(legacy.values()) else []
    )


def text_of(content: Any) -> str | None:
    if content is None or isinstance(content, str):
        return content
    if not isinstance(content, list) or any(part.get("type") == "tool_use" for part in content):
        raise Fault("the response's content is not text")
    return "".join(part["text"] for part in content if part.get("type") == "text")


def thinking_in_parts(parts: list[Json]) -> str:
    """Mistral's shape."""
    found = (text_of(part.get("thinking")) for part in parts if part.get("type") == "thinking")
    return "".join(filter(None, found))


def _thinking(message: Json) -> str:
    if isinstance(parts := message.get("content"), list) and (text := thinking_in_parts(parts)):
        return text
    return str(message.get("reasoning") or message.get("reasoning_content") or "")


def _without_stop(text: str | None, stops: tuple[str, ...]) -> str | None:
    """transformers leaves the stop string in the text."""
    for stop in stops:
        text = text and text.partition(stop)[0]
    return text


def _tool_call(call: Json, prompt: Prompt, number: int) -> ToolCall:
    function = call["function"]
    arguments = "" if function.get("arguments") is None else function["arguments"]
    return ToolCall(
        str(call.get("id") or f"call_{prompt.turn}_{prompt.step}_{number}"),
        str(function["name"]),
        arguments if isinstance(arguments, str) else json.dumps(arguments),
    )
