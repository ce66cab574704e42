"""A provider that a user wrote: its exceptions, and its blocking calls that take too long."""

import asyncio
import threading

import pytest
from model_support import QUESTION, converse

from pytest_bfcl import Fault, Profile, Prompt, Provider
from pytest_bfcl.core.errors import TimedOut
from pytest_bfcl.models import client


def test_an_exception_keeps_its_traceback_without_the_key(monkeypatch):
    monkeypatch.setenv("TEAM_API_KEY", "sk-0123456789abcdef")

    def load_weights():
        raise KeyError("sk-0123456789abcdef")

    class Broken(Provider):
        def generate(self, prompt, max_tokens):
            return load_weights()

    with pytest.raises(Fault) as caught:
        converse(Profile("m", "m", provider="own"), providers={"own": Broken})
    first, *rest = str(caught.value).splitlines()
    assert first == "KeyError: '***'"
    assert any(__file__ in line and line.endswith("in load_weights") for line in rest)
    assert "0123456789" not in str(caught.value)


def test_a_call_that_timed_out_is_not_run_again_while_it_runs(monkeypatch):
    monkeypatch.setattr(client, "LONGEST_PAUSE", 0.001)
    release, started = threading.Event(), []

    class Slow(Provider):
        def generate(self, prompt, max_tokens):
            started.append(prompt.step)
            release.wait(60)
            return "Late."

    async def ask_twice():
        profile = Profile("m", "m", timeout=0.05)
        asking = client.Client(profile, [Slow(profile)])
        await asking.open()
        with asking.route(QUESTION) as route:
            try:
                for step in (0, 1):
                    with pytest.raises(TimedOut):
                        await asking.ask(Prompt(QUESTION, (), step=step), route)
                assert started == [0]
            finally:
                release.set()
        provider = route.replica.provider
        return await provider.complete(Prompt(QUESTION, (), step=2), None)

    assert asyncio.run(ask_twice()).text == "Late."
    assert started == [0, 2]
