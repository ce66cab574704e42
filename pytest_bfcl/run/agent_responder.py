"""Holds conversations with an agent, which drives each turn itself."""

import asyncio
import inspect
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any

from pytest_bfcl.agents.agent import Agent, AgentLoop, as_fault
from pytest_bfcl.agents.tools import Tools, as_function
from pytest_bfcl.agents.trial import Trial
from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import Fault, TimedOut
from pytest_bfcl.core.records import AGENT, AGENT_SOURCE, Entry, Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.run.config import RunConfig
from pytest_bfcl.run.live import LiveResponder
from pytest_bfcl.tools.tool_thread import ToolThread
from pytest_bfcl.tools.web_search import SearchEngine

_CONCURRENCY = 8


class AgentResponder(LiveResponder):
    def __init__(self, agent: Agent, config: RunConfig, search: SearchEngine | None) -> None:
        limits: Json = {"concurrency": config.concurrency or _CONCURRENCY}
        limits |= {"timeout": config.timeout} if config.timeout else {}
        # The agent brings its own model, so this one only holds the limits and the format.
        profile = Profile(agent.name, agent.name, provider=AGENT, temperature=None, **limits)
        super().__init__(Model(profile, provider=Provider(profile)), search)
        self.settings |= {"max_tokens": None, "stock_prompt": False, AGENT_SOURCE: agent.source}
        self._agent, self._loop = agent, cache(partial(AgentLoop, 4 * self.model.concurrency))

    def connect(self, stack: ExitStack, logs: Path | None, tell: Callable[[str], None]) -> None:
        """There is no server to find."""

    async def open(self) -> None:
        """Nor any to ask."""

    async def close(self) -> None:
        if self._loop.cache_info().currsize:
            self._loop().close()

    def blocks(self, entry: Entry) -> bool:
        """A call of the agent's may hold the trial for as long as its tool takes."""
        return bool(entry.code) or super().blocks(entry)

    async def play(self, talk: Conversation, work: Callable[..., Awaitable[Any]]) -> None:
        trial, thread, loop = Trial(talk), ToolThread(), asyncio.get_running_loop()
        made, guard = cache(self._agent.for_a_trial), threading.Lock()
        async with AsyncExitStack() as stack:
            stack.push_async_callback(work, trial.close)
            stack.callback(thread.close)

            @cache
            def served() -> str:
                from pytest_bfcl.agents.mcp_endpoint import McpEndpoint

                stack.push_async_callback((endpoint := McpEndpoint(trial, loop)).close)
                return endpoint.url

            def url() -> str:
                with guard:
                    return served()

            while not talk.done:
                messages, docs = trial.question()
                shows_defaults = not talk.entry.bfcl_prompt
                tools = Tools((as_function(doc, trial.call, shows_defaults) for doc in docs), url)
                self.in_flight[talk] = started = time.monotonic()
                try:
                    words = await self._words(thread, lambda m=messages, t=tools: made()(m, t))  # type: ignore[misc]
                except Fault as cause:
                    await work(trial.end, cause)
                else:
                    self.replies += 1
                    await work(trial.say, words, time.monotonic() - started)
                finally:
                    del self.in_flight[talk]
                if trial.abort:
                    raise trial.abort

    async def _words(self, thread: ToolThread, turn: Callable[[], Any]) -> str:
        """Raises Fault."""

        def begun() -> tuple[Any, BaseException | None]:
            try:
                return turn(), None
            except BaseException as cause:
                return None, cause

        async def ended() -> tuple[Any, BaseException | None]:
            words, cause = await asyncio.wrap_future(thread.submit(begun))
            return (
                await self._loop().outcome(words) if inspect.isawaitable(words) else (words, cause)
            )

        seconds = self.model.profile.timeout
        try:
            words, cause = await asyncio.wait_for(ended(), seconds)
        except asyncio.TimeoutError:
            thread.abandon()
            message = (
                f"the agent did not end its turn within {seconds:g} s: see {setting('timeout')}"
            )
            raise TimedOut(message) from None
        if cause:
            raise as_fault(cause)
        if not isinstance(words, str):
            raise Fault(f"the agent returned a {type(words).__name__}. Return its words, as text.")
        return words
