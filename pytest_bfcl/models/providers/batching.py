"""The base of models in this process, which answer all conversations that are ready at once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pytest_bfcl.core.errors import RunAborted, UsageError
from pytest_bfcl.core.records import Reply
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import Provider

# How long a batch waits for conversations whose tools are still running. It waits less if
# some prompts are half answered.
_POLLS, _POLLS_WHEN_BUSY, _POLL_SECONDS = 200, 20, 0.001
# In place of an answer, this puts a prompt into the next batch.
LATER = object()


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
        self._waiting: list[tuple[Prompt, asyncio.Future[Reply]]] = []
        self._dispatcher: asyncio.Task[None] | None = None

    def generate_batch(self, prompts: list[Prompt], max_tokens: int | None) -> Sequence[object]:
        raise NotImplementedError

    def read(self, answer: Any, prompt: Prompt) -> Reply:
        """Makes a Reply of one item that `generate_batch` returned."""
        return Reply(answer) if isinstance(answer, str) else answer

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((prompt, reply))
        if self._dispatcher is None or self._dispatcher.done():
            self._dispatcher = asyncio.ensure_future(self._dispatch(max_tokens))
        return await reply

    async def _dispatch(self, max_tokens: int | None) -> None:
        answers: list[Any] = []
        while self._waiting:
            for poll in range(_POLLS_WHEN_BUSY if LATER in answers else _POLLS):
                await asyncio.sleep(_POLL_SECONDS if poll > 8 else 0)
                if len(self._waiting) >= self.busy():
                    break
            batch = [each for each in self._waiting if not each[1].done()]
            self._waiting = []
            answers = await self._answers([prompt for prompt, _ in batch], max_tokens)
            for (prompt, reply), answer in zip(batch, answers, strict=True):
                if answer is LATER:
                    self._waiting.append((prompt, reply))
                elif not reply.done():
                    (reply.set_result if isinstance(answer, Reply) else reply.set_exception)(answer)

    async def _answers(self, prompts: list[Prompt], max_tokens: int | None) -> list[Any]:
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
                else self.read(answer, prompt)
                for answer, prompt in zip(answers, prompts, strict=True)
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
