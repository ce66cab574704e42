"""Holds conversations with a model."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import Fault, ReplyError, RunAborted
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import Entry, Problem, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.python import PythonFormat
from pytest_bfcl.models.client import Client
from pytest_bfcl.models.model import Model
from pytest_bfcl.run.responder import Responder
from pytest_bfcl.run.scheduler import Job
from pytest_bfcl.storage.folder import UNDERSCORES
from pytest_bfcl.tools.keys import missing_key
from pytest_bfcl.tools.memory import VECTOR_BACKEND, has_vector_extra
from pytest_bfcl.tools.toolbox import Toolbox, may_block
from pytest_bfcl.tools.web_search import SearchEngine, has_web_extra


class LiveResponder(Responder):
    def __init__(self, model: Model, search: SearchEngine | None) -> None:
        super().__init__()
        self.model = model
        self.settings = model.settings | {UNDERSCORES: model.format.renames_functions}
        self.prices = asdict(model.profile.prices) if model.profile.prices else None
        self._search = search
        self._client: Client | None = None
        # By a prelude's first id: the memory that it left, or its fault.
        self._memories: dict[str, str | Problem | None] = {}

    @property
    def concurrency(self) -> int:
        adaptive = self._client and self._client.adaptive
        return adaptive.limit if adaptive else self.model.concurrency

    @property
    def most_concurrency(self) -> int:
        adaptive = self._client and self._client.adaptive
        return adaptive.most if adaptive else self.model.concurrency

    def skip_reason(self, entry: Entry) -> str | None:
        if entry.variant and not isinstance(self.model.format, PythonFormat):
            return f"format_sensitivity is for {setting('format', 'python')} only"
        searches = entry.uses_web and entry.kind == "agentic"
        if searches and not entry.live:
            return f"web search needs {setting('live_apis')} and a search key"
        if searches and not has_web_extra():
            return f"web search needs the extra `web`: {install_hint('web')}"
        if entry.live and not (searches and self._search) and (key := missing_key(entry)):
            return f"needs a key: set {key}"
        if any(each.name == VECTOR_BACKEND for each in entry.backends) and not has_vector_extra():
            return f"memory_vector needs the extra `memory`: {install_hint('memory')}"
        return None

    def connect(self, stack: ExitStack, logs: Path | None, tell: Callable[[str], None]) -> None:
        client = self._client = stack.enter_context(self.model.connect(logs, tell))
        self.servers, self.warnings = client.servers, client.warnings

    async def open(self) -> None:
        assert self._client
        await self._client.open()
        self.model.format.prepare()
        self.warnings += self.model.format.notes

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def prelude_job(
        self,
        entry: Entry,
        finished: Callable[[Entry], Transcript | None],
        keep: Callable[[Transcript], None],
    ) -> tuple[str, Job] | None:
        if not entry.prelude or (key := entry.prelude[0].id) in self._memories:
            return None

        async def fill_memory() -> None:
            memory: str | None = None
            for each in entry.prelude:
                if earlier := finished(each):
                    memory = await asyncio.to_thread(_remember_again, each, earlier, memory)
                    continue
                transcript, toolbox = await self._converse(each, memory)
                keep(transcript)
                if fault := transcript.fault:
                    message = f"the earlier conversation {each.id} failed: {fault.message}"
                    self._memories[key] = Problem(fault.kind, message)
                    return
                memory = toolbox.remembered if toolbox else None
            self._memories[key] = memory

        return key, fill_memory

    async def transcript(self, entry: Entry, repeat: int) -> Transcript:
        memory = self._memories[entry.prelude[0].id] if entry.prelude else None
        if isinstance(memory, Problem):
            return Transcript(entry.id, fault=memory, repeat=repeat)
        return (await self._converse(entry, memory, repeat))[0]

    async def _converse(
        self, entry: Entry, memory: str | None, repeat: int = 0
    ) -> tuple[Transcript, Toolbox | None]:
        with _worker(self.blocks(entry)) as work:
            try:
                tools = memory, self._search
                talk = await work(
                    Conversation, entry, self.model.format, *tools, repeat, self.ends_early
                )
            except RunAborted:
                raise
            except Fault as cause:
                fault = Problem(cause.kind, str(cause))
                return Transcript(entry.id, fault=fault, repeat=repeat), None
            with closing(talk):
                await self.play(talk, work)
            # A case's own check may take its time.
            return await work(getattr, talk, "transcript"), talk.toolbox

    def blocks(self, entry: Entry) -> bool:
        return may_block(entry)

    async def play(self, talk: Conversation, work: Callable[..., Awaitable[Any]]) -> None:
        """Until the conversation is done. `work` runs what may block."""
        assert self._client
        with self._client.route(talk.entry) as route:
            while not talk.done:
                self.in_flight[talk] = time.monotonic()
                try:
                    reply = await self._client.ask(talk.prompt, route)
                except RunAborted:
                    raise
                except (ReplyError, Fault) as cause:
                    talk.end(cause)
                    break
                finally:
                    del self.in_flight[talk]
                self.replies += 1
                self.on_reply()
                await work(talk.answer, reply)


def _remember_again(entry: Entry, transcript: Transcript, memory: str | None) -> str:
    """Rebuilds, without a request, the memory that a stored conversation left."""
    toolbox = Toolbox(entry, memory)
    for step in transcript.steps:
        for call in step.calls[: len(step.results)]:
            toolbox.run(call)
    return toolbox.remembered


@contextmanager
def _worker(blocks: bool) -> Iterator[Callable[..., Awaitable[Any]]]:
    """Slow tools run off the loop, and on one thread, because sqlite and its kin demand that."""
    if not blocks:
        yield _at_once
        return
    thread = ThreadPoolExecutor(1)
    try:
        yield partial(asyncio.get_running_loop().run_in_executor, thread)
    finally:
        thread.shutdown(wait=False)


async def _at_once(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)
