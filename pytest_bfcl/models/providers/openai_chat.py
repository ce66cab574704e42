"""Chat completions through the `openai` SDK: OpenAI's, Azure's, and other makers' like them."""

import os
import re
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json, Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.history import NOTHING, PROVIDER_STATE, REASONING_KEYS, without_keys
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile, checked_url
from pytest_bfcl.models.providers.hosted import HostedProvider
from pytest_bfcl.models.providers.openai_wire import read_completion, sampling_fields
from pytest_bfcl.models.providers.streaming.chat import USAGE_OPTIONS, ChatAssembler
from pytest_bfcl.models.providers.strict_history import (
    plain_function,
    strict_history,
    with_string_enums_only,
)


class OpenAiChatProvider(HostedProvider):
    key_variable = "OPENAI_API_KEY"
    max_tokens_field = "max_completion_tokens"
    assembler = ChatAssembler

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self.dispensable |= {key: key for key in USAGE_OPTIONS.keys() - sampling_fields(profile)}

    def request(self, prompt: Prompt) -> Json:
        messages = [self.message(each) for each in strict_history(prompt.messages)]
        tools = [self.tool(each) for each in prompt.tools]
        body: Json = {"messages": messages} | ({"tools": tools} if tools else {})
        return body | USAGE_OPTIONS if self.profile.stream else body

    def tool(self, tool: Json) -> Json:
        return tool

    def message(self, message: Json) -> Json:
        # These APIs refuse unknown fields, so reasoning goes back only as it came.
        message = without_keys(message, *REASONING_KEYS)
        provider_state = dict(message.pop(PROVIDER_STATE, {}))
        if signatures := provider_state.pop("calls", None):
            calls = zip(message["tool_calls"], signatures, strict=True)
            message["tool_calls"] = [call | signature for call, signature in calls]
        if message["role"] == "tool" and "tool_call_id" not in message:
            # From a text format, whose calls have no ids.
            return {"role": "user", "content": message["content"]}
        return message | provider_state

    def send(self, body: Json) -> Any:
        endpoint = self.client.chat.completions.with_streaming_response
        return endpoint.create(model=body["model"], messages=[], extra_body=body)

    def read(self, body: Any, prompt: Prompt) -> Reply:
        reply = read_completion(body, prompt)
        message = body["choices"][0]["message"]
        # DeepSeek and OpenRouter want the thinking back, and Gemini the signature on each call.
        provider_state = _picked(message, *REASONING_KEYS, "reasoning_details")
        signatures = [_picked(call, "extra_content") for call in message.get("tool_calls") or ()]
        if any(signatures):
            provider_state["calls"] = signatures
        return replace(reply, provider_state=provider_state or None)


def _picked(source: Json, *keys: str) -> Json:
    return {key: source[key] for key in keys if source.get(key) is not None}


class AzureProvider(OpenAiChatProvider):
    """`model` is the deployment's name. Without an `api_version`, Azure's v1 API is used."""

    key_variable = "AZURE_OPENAI_API_KEY"

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        url = url or os.environ.get("AZURE_OPENAI_ENDPOINT")
        if not url:
            example = "https://NAME.openai.azure.com"
            raise UsageError(
                f"{profile.name} needs the address of its Azure resource: set "
                f"AZURE_OPENAI_ENDPOINT, or pass {setting('base_url', example)}"
            )
        super().__init__(profile, url)
        # The portal shows the address with and without a path.
        self._resource = re.sub(r"(?<!/)/(openai([/?].*)?|v1/?)?$", "", checked_url(url), count=1)

    def make_client(self, **options: Any) -> Any:
        if version := self.profile.api_version or os.environ.get("OPENAI_API_VERSION"):
            return self.sdk.AsyncAzureOpenAI(
                azure_endpoint=self._resource, api_version=version, **options
            )
        return self.sdk.AsyncOpenAI(base_url=f"{self._resource}/openai/v1", **options)


class HostedCompatibleProvider(OpenAiChatProvider):
    """Gemini, Mistral, DeepSeek, Qwen and the like, which refuse what they do not know."""

    # OpenAI's key is not for them.
    key_variable = ""
    max_tokens_field = "max_tokens"

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        if not url:
            raise UsageError(
                f"{profile.name} has no URL: set `base_url`, or pass {setting('base_url')}"
            )
        super().__init__(profile, url)
        # Also behind a gateway, where only the model's name tells.
        names = f"{url} {profile.name} {profile.model} {profile.api_key_env}".lower()
        self._is_gemini = "gemini" in names or "googleapis.com" in names

    def request(self, prompt: Prompt) -> Json:
        body = super().request(prompt)
        messages: list[Json] = []
        for message in body["messages"]:
            # Mistral refuses a user's message straight after a result, as in a worked example.
            if messages and (messages[-1]["role"], message["role"]) == ("tool", "user"):
                messages.append({"role": "assistant", "content": "Done."})
            messages.append(message)
        return body | {"messages": messages}

    def tool(self, tool: Json) -> Json:
        function = plain_function(tool)
        if self._is_gemini:
            function["parameters"] = with_string_enums_only(function["parameters"])
        return {"type": "function", "function": function}

    def message(self, message: Json) -> Json:
        message = super().message(message)
        if message.get("content") or message.get("tool_calls"):
            return message
        return message | {"content": NOTHING}
