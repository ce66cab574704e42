"""The seam between a run and a model."""

import asyncio
from collections.abc import Callable
from functools import cached_property

from pytest_bfcl.core.records import Json, Reply
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile


def token_count(reported: object) -> int:
    """Nonsense in a response's usage must cost neither the reply nor the report."""
    return int(reported) if isinstance(reported, int | float) and 0 <= reported < 1e15 else 0


class _BlockingCalls:
    """A thread cannot be stopped, so a call that timed out keeps its slot until it returns.

    Another try of the same prompt waits for that call, and starts no second one.
    """

    def __init__(self, slots: int) -> None:
        self._slots = asyncio.Semaphore(slots)
        # By the prompt's identity. Each prompt is kept too, so that no other object gets its id.
        self._started: dict[int, tuple[Prompt, asyncio.Future[Reply | str]]] = {}

    async def run(self, prompt: Prompt, generate: Callable[[], Reply | str]) -> Reply | str:
        if id(prompt) not in self._started:
            await self._slots.acquire()
            started = asyncio.ensure_future(asyncio.to_thread(generate))
            started.add_done_callback(lambda _: self._slots.release())
            self._started[id(prompt)] = prompt, started
        _, call = self._started[id(prompt)]
        try:
            return await asyncio.shield(call)
        finally:
            if call.done():
                self._started.pop(id(prompt), None)


class Provider:
    """One replica of a model. A subclass overrides `complete`, or the blocking `generate`.

    Retries, time limits, latency and the removal of keys from messages are the client's job. A
    provider sends once, and raises Fault or one of its subclasses, or ContextOverflow.
    """

    # Defaults, where neither the profile nor a flag says.
    concurrency = 1
    max_tokens: int | None = 4096
    # In place of `concurrency`, the run finds out how many requests the server puts to use.
    adapts_concurrency = False
    # Takes messages only, and never a prompt's `text`.
    chat_only = False
    # Heeds `profile.stream`. A streamed run is refused with any other provider.
    can_stream = False
    # Its server may drop part of a long prompt, so the tokens that it reports are checked.
    may_cut_prompts = False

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
            except (StopIteration, SystemExit) as cause:
                # No task can carry these: the request would hang, or the loop would end.
                raise RuntimeError(repr(cause)) from cause

        reply = await self._blocking_calls.run(prompt, generate)
        return Reply(reply) if isinstance(reply, str) else reply

    @cached_property
    def _blocking_calls(self) -> _BlockingCalls:
        profile = getattr(self, "profile", None)
        return _BlockingCalls((profile and profile.concurrency) or self.concurrency)

    def generate(self, prompt: Prompt, max_tokens: int | None) -> Reply | str:
        raise NotImplementedError

    async def close(self) -> None:
        """Runs once, also if `open` failed."""
