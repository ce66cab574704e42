"""The built-in providers. Each is imported only when a profile names it."""

import importlib

from pytest_bfcl.models.providers.base import Provider

BUILT_IN = {
    "openai-compatible": "compatible:CompatibleProvider",
    "openai": "openai_chat:OpenAiChatProvider",
    "openai-responses": "openai_responses:OpenAiResponsesProvider",
    "azure": "openai_chat:AzureProvider",
    "hosted-compatible": "openai_chat:HostedCompatibleProvider",
    "anthropic": "anthropic_messages:AnthropicProvider",
    "reference": "reference:ReferenceProvider",
}


def built_in_provider(name: str) -> type[Provider]:
    module, _, class_name = BUILT_IN[name].partition(":")
    provider: type[Provider] = getattr(importlib.import_module(f"{__name__}.{module}"), class_name)
    return provider
