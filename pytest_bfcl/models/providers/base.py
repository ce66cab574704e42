"""The seam between a run and a model."""

import asyncio

from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.records import Json, Reply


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
        reply = await asyncio.to_thread(self.generate, prompt, max_tokens)
        return Reply(reply) if isinstance(reply, str) else reply

    def generate(self, prompt: Prompt, max_tokens: int | None) -> Reply | str:
        raise NotImplementedError

    async def close(self) -> None:
        """Runs once, also if `open` failed."""
