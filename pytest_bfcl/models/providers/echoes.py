"""Keeps a key that a server echoes in a reply out of the run's files.

Masking a reply can change its verdict, so this is narrower than the masking of error messages:
a placeholder such as `ollama`, or a header that is no credential, stays as it is.
"""

import base64
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from pytest_bfcl.core.records import Reply, ToolCall
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile

_NAMES_A_CREDENTIAL = re.compile(r"auth|key|token|secret|sig|pass|code|cookie", re.IGNORECASE)
_LOOKS_LIKE_A_KEY = re.compile(r".{12,}|(?=.*\d)(?=.*[A-Za-z]).{8,}|sk-.{3,}")


def _credentials(profile: Profile) -> Iterator[str]:
    headers = " ".join(profile.headers.values())
    for name, value in os.environ.items():
        named = name == profile.api_key_env or f"${{{name}}}" in headers
        if named or name.endswith("_API_KEY"):
            yield value.strip()
    for name, value in profile.headers.items():
        if _NAMES_A_CREDENTIAL.search(name):
            yield from value.split()[-1:]
    for url in map(urlsplit, profile.base_url):
        for name, _, value in (pair.partition("=") for pair in url.query.split("&")):
            if _NAMES_A_CREDENTIAL.search(name):
                yield from (value, unquote(value))
        if url.password:
            login = unquote(f"{url.username}:{url.password}").encode("latin-1", "replace")
            yield from (url.password, unquote(url.password), base64.b64encode(login).decode())


class Echoes:
    def __init__(self, profile: Profile) -> None:
        keys = filter(_LOOKS_LIKE_A_KEY.fullmatch, set(_credentials(profile)))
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
