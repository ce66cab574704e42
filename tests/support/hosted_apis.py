"""Talks to each hosted API's stand-in through its provider."""

import asyncio
from dataclasses import dataclass, replace

import hosted_stand_ins as apis
import pytest
from model_support import QUESTION, converse, json_server, reference_steps

from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.models.providers import built_in_provider

KEY = "secret-for-tests"


@dataclass
class Api:
    name: str
    path: str
    reply: object = apis.chat_reply
    check: object = apis.check_chat

    def profile(self, origin, **changes):
        base = find_profile(self.name, None)
        return replace(base, model="m", base_url=(origin,), **changes)

    def talk(self, entries, replies, **changes):
        """`replies` holds a Reply, or an HTTP error, for each request."""
        left = iter(replies)

        def answer(request):
            reply = next(left)
            return reply if isinstance(reply, tuple) else self.reply(reply, len(server.posts))

        with json_server(answer) as server:
            outcome = converse(self.profile(server.origin, **changes), entries)
        for request in server.posts:
            self.check(request.body)
        return outcome, server.posts

    def send_once(self, origin):
        """Past the client and its retries."""
        profile = self.profile(origin)
        provider = built_in_provider(profile.provider)(profile, f"{origin}/v1")

        async def send():
            try:
                await provider.open()
                await provider.complete(Prompt(QUESTION, QUESTION.turns[0].messages), 10)
            finally:
                await provider.close()

        asyncio.run(send())


OPENAI = Api("openai", "/v1/chat/completions")
RESPONSES = Api("openai-responses", "/v1/responses", apis.responses_reply, apis.check_responses)
AZURE = Api("azure", "/openai/v1/chat/completions")
ANTHROPIC = Api("anthropic", "/v1/messages", apis.anthropic_reply, apis.check_anthropic)
COMPATIBLE = [
    Api(f"{maker}-api", "/v1/chat/completions", check=apis.check_strict_chat)
    for maker in ("mistral", "gemini", "deepseek", "qwen")
]
ALL = [OPENAI, RESPONSES, AZURE, ANTHROPIC, *COMPATIBLE]


def for_each(*chosen):
    return pytest.mark.parametrize("api", chosen, ids=lambda api: api.name)


for_each_protocol = for_each(OPENAI, RESPONSES, ANTHROPIC, COMPATIBLE[0])


def set_keys(monkeypatch):
    for api in ALL:
        monkeypatch.setenv(find_profile(api.name, None).api_key_env, f"{KEY}-{api.name[:6]}")
    for name in ("OPENAI_API_VERSION", "AZURE_OPENAI_ENDPOINT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def refusal(message, status=400):
    return status, {"error": {"message": message}}


def right_replies(entries, format="native"):
    kind = Model(replace(find_profile("reference", None), format=format)).format
    return [reply for entry in entries for _, reply in reference_steps(entry, kind)]
