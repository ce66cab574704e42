"""The base of models in this process, which answer all conversations that are ready at once."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import RunAborted, UsageError
from pytest_bfcl.core.records import Reply
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import Provider

# How long a batch waits for conversations whose tools are still running.
_LONGEST_WAIT, _POLL_SECONDS = 0.2, 0.001
# While prompts are half answered, the model stands idle for at most this share of its time.
_IDLE_SHARE = 0.05
# A conversation that waits for nothing has its next prompt ready after so many turns of the loop.
_LOOP_TURNS = 9
# In place of an answer, this puts a prompt into the next batch.
LATER = object()


class _Asked(NamedTuple):
    prompt: Prompt
    prepared: Any
    reply: asyncio.Future[Reply]


class BatchProvider(Provider):
    """`generate_batch` gives a Reply for each prompt, or an exception in its place.

    Whoever starts the run sets `busy`, the number of open conversations, and may set `call`, which
    decides on which thread a batch is generated.
    """

    concurrency = 64

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self.busy: Callable[[], int] = lambda: 0
        self.call: Callable[..., Awaitable[Any]] = asyncio.to_thread
        # What `generate_batch` raised, which ends the run.
        self.failure: Exception | None = None
        self._waiting: list[_Asked] = []
        self._dispatcher: asyncio.Task[None] | None = None

    @property
    def has_news(self) -> bool:
        """Whether prompts have come in since the running batch began, or the run has ended."""
        return bool(self._waiting) or not self._dispatcher or self._dispatcher.done()

    def prepare(self, prompt: Prompt, max_tokens: int | None) -> Any:
        """What `generate_batch` is given for this prompt. It is made once, on the event loop."""
        return prompt

    def generate_batch(self, prompts: list[Any], max_tokens: int | None) -> Sequence[object]:
        raise NotImplementedError

    def read(self, answer: Any, prompt: Prompt) -> Reply:
        """Makes a Reply of one item that `generate_batch` returned."""
        return Reply(answer) if isinstance(answer, str) else answer

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Asked(prompt, self.prepare(prompt, max_tokens), reply))
        if self._dispatcher is None or self._dispatcher.done():
            self._dispatcher = asyncio.ensure_future(self._dispatch(max_tokens))
        return await reply

    async def _dispatch(self, max_tokens: int | None) -> None:
        patience = _LONGEST_WAIT
        while self._waiting:
            await self._wait_for_others(patience)
            batch = [each for each in self._waiting if not each.reply.done()]
            self._waiting = []
            began = time.monotonic()
            answers = await self._answers(batch, max_tokens)
            patience = _LONGEST_WAIT
            if any(answer is LATER for answer in answers):
                patience = min(patience, (time.monotonic() - began) * _IDLE_SHARE)
            for asked, answer in zip(batch, answers, strict=True):
                reply = asked.reply
                if answer is LATER:
                    self._waiting.append(asked)
                elif not reply.done():
                    (reply.set_result if isinstance(answer, Reply) else reply.set_exception)(answer)

    async def _wait_for_others(self, seconds: float) -> None:
        for turn in range(_LOOP_TURNS + int(seconds / _POLL_SECONDS)):
            await asyncio.sleep(0 if turn < _LOOP_TURNS else _POLL_SECONDS)
            if len(self._waiting) >= self.busy():
                break

    async def _answers(self, batch: list[_Asked], max_tokens: int | None) -> list[Any]:
        prompts = [each.prepared for each in batch]
        try:
            answers = await self.call(self.generate_batch, prompts, max_tokens) if prompts else []
            if isinstance(answers, Awaitable):
                answers = await answers
            if not isinstance(answers, list | tuple) or len(answers) != len(prompts):
                raise UsageError(
                    "the model's function must return a list with one reply for each prompt. "
                    f"It was given {len(prompts)}, and returned {answers!r:.80}."
                )
            return [
                answer
                if answer is LATER or isinstance(answer, Exception)
                else self.read(answer, asked.prompt)
                for answer, asked in zip(answers, batch, strict=True)
            ]
        except UsageError as cause:
            return [cause] * len(prompts)
        except Exception as cause:
            self.failure = cause
            return [RunAborted(f"the model raised {type(cause).__name__}: {cause}")] * len(prompts)

    async def close(self) -> None:
        if self._dispatcher:
            self._dispatcher.cancel()
            await asyncio.gather(self._dispatcher, return_exceptions=True)
