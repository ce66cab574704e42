"""The seam between a run and a model."""

import asyncio

from pytest_bfcl.errors import Fault
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.records import Json, Reply


def token_count(reported: object) -> int:
    """Nonsense in a response's usage must cost neither the reply nor the report."""
    return int(reported) if isinstance(reported, int | float) and 0 <= reported < 1e15 else 0


class Provider:
    """One replica of a model. A subclass overrides `complete`, or the blocking `generate`.

    Retries, time limits, latency and the removal of keys from messages are the client's job. A
    provider sends once, and raises Fault or one of its subclasses, or ContextOverflow.
    """

    # Defaults, where neither the profile nor a flag says.
    concurrency = 1
    max_tokens: int | None = 4096
    # Takes messages only, and never a prompt's `text`.
    chat_only = False

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        self.profile = profile
        self.url = url

    async def open(self) -> Json:
        """Runs before the first request. Returns facts about the server, for `summary.json`."""
        return {}

    async def alive(self) -> bool:
        """Asked when requests keep failing. False from every replica ends the run."""
        return True

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        def generate() -> Reply | str:
            try:
                return self.generate(prompt, max_tokens)
            except StopIteration as cause:
                # No future can carry this one, so the request would wait for its time limit.
                raise Fault(repr(cause)) from cause

        reply = await asyncio.to_thread(generate)
        return Reply(reply) if isinstance(reply, str) else reply

    def generate(self, prompt: Prompt, max_tokens: int | None) -> Reply | str:
        raise NotImplementedError

    async def close(self) -> None:
        """Runs once, also if `open` failed."""
