"""Bounds the conversations that use MCP servers at one time, and so the number of processes."""

import asyncio
import os
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from pytest_bfcl.core.records import Entry
from pytest_bfcl.tools.mcp_session import server_key

# Each has up to two processes of each server. Starting many at once would run into time limits.
MOST_CONVERSATIONS = min(4 * (os.cpu_count() or 1), 16)


class Turnstile:
    def __init__(self) -> None:
        self.waiting = 0
        self._places = asyncio.Semaphore(MOST_CONVERSATIONS)
        self._shared: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def passed(self, entry: Entry) -> AsyncIterator[None]:
        """A shared server has one state, so it takes one conversation at a time."""
        servers = [each for each in entry.backends if each.is_mcp]
        async with AsyncExitStack() as stack:
            self.waiting += 1
            try:
                for key in sorted({server_key(each) for each in servers if each.shared}):
                    await stack.enter_async_context(self._shared[key])
                if servers:
                    await stack.enter_async_context(self._places)
            finally:
                self.waiting -= 1
            yield
