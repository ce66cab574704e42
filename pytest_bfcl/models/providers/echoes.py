"""Keeps a key that a server echoes in a reply out of the run's files.

Masking a reply can change its verdict, so this is narrower than the masking of error messages:
a placeholder such as `ollama`, or a header that is no credential, stays as it is.
"""

import os
from collections.abc import Iterator
from dataclasses import replace

from pytest_bfcl.core.records import Reply, ToolCall
from pytest_bfcl.core.secrets import LOOKS_LIKE_A_KEY, NAMES_A_CREDENTIAL, credentials_in
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile


def _credentials(profile: Profile) -> Iterator[str]:
    headers = " ".join(profile.headers.values())
    for name, value in os.environ.items():
        named = name == profile.api_key_env or f"${{{name}}}" in headers
        if named or name.endswith("_API_KEY"):
            yield value.strip()
    for name, value in profile.headers.items():
        if NAMES_A_CREDENTIAL.search(name):
            yield from value.split()[-1:]
    for url in profile.base_url:
        yield from credentials_in(url)


class Echoes:
    def __init__(self, profile: Profile) -> None:
        keys = filter(LOOKS_LIKE_A_KEY.fullmatch, set(_credentials(profile)))
        self._keys = sorted(keys, key=len, reverse=True)

    def masked(self, text: str, prompt: Prompt | None = None) -> str:
        """What stands in the prompt is no echo: the model may have to repeat it."""
        for key in self._keys:
            if key in text and not (prompt and key in str((prompt.messages, prompt.tools))):
                text = text.replace(key, "***")
        return text

    def masked_reply(self, reply: Reply, prompt: Prompt) -> Reply:
        if not self._keys:
            return reply
        calls = (
            ToolCall(*(self.masked(part, prompt) for part in (call.id, call.name, call.arguments)))
            for call in reply.tool_calls
        )
        return replace(
            reply,
            text=reply.text and self.masked(reply.text, prompt),
            reasoning=reply.reasoning and self.masked(reply.reasoning, prompt),
            tool_calls=tuple(calls),
        )
