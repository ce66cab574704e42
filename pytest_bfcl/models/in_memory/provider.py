"""The provider of models in memory: prompts become tokens, and completions replies."""

import asyncio
import math
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pytest_bfcl.core.errors import ContextOverflow, UsageError
from pytest_bfcl.core.records import Json, Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.in_memory.engine import Engine, Outcome, Request, text_tokenizer
from pytest_bfcl.models.in_memory.loading import load_checkpoint
from pytest_bfcl.models.in_memory.prompt_encoder import PromptEncoder
from pytest_bfcl.models.profile import IN_PROCESS, Profile
from pytest_bfcl.models.providers.batching import LATER, BatchProvider
from pytest_bfcl.models.providers.prefix_cache import PREFIX_CACHING

_FOR_SERVERS = ("base_url", "serve_args")
# A call returns at least this often, since it may be holding up the event loop.
_SECONDS_PER_CALL = 1.0


class InMemoryProvider(BatchProvider):
    """Without an `engine`, it loads the profile's checkpoint when the run starts."""

    def __init__(self, profile: Profile, engine: Engine | None = None) -> None:
        super().__init__(profile)
        self.engine = engine
        self.concurrency = (engine or Engine).concurrency

    def adopt(self, profile: Profile, given: Mapping[str, Any]) -> Profile:
        """The profile without what it says of servers. `given` are the run's own settings."""
        for name in given.keys() & {*_FOR_SERVERS, *(["serve"] if self.engine else [])}:
            raise UsageError(f"a model in memory has no use for {setting(name)}. Leave it out.")
        if profile.provider != "openai-compatible":
            raise UsageError(
                f"{profile.name!r} uses the provider {profile.provider!r}, so it cannot run in "
                "this process. Name a checkpoint's folder or hub id."
            )
        if given.get("format") == "native":
            raise UsageError(
                f"{setting('format', 'native')} leaves the prompt and the parsing to a server, and "
                f"a model in memory has none. Use {setting('format', 'auto')}."
            )
        self.profile = replace(
            profile,
            provider=IN_PROCESS,
            format="auto" if profile.format == "native" else profile.format,
            endpoint="completions",
            base_url=(),
            concurrency=given.get("concurrency"),
            # A request may wait long for its place in the batch.
            timeout=given.get("timeout", math.inf),
        )
        if self.engine:
            self.engine.check(self._sampling)
        return self.profile

    @property
    def _sampling(self) -> Json:
        temperature = self.profile.temperature
        fields = (
            {} if temperature is None else {"temperature": temperature}
        ) | self.profile.sampling
        fields |= self.profile.extra_body
        return {name: value for name, value in fields.items() if name not in ("seed", "stop")}

    async def open(self) -> Json:
        facts: Json = {}
        if self.engine is None:
            self.engine = await asyncio.to_thread(load_checkpoint, self.profile)
            self.engine.check(self._sampling)
            # Where the chat template is read from.
            facts["root"] = self.engine.tokenizer.name_or_path
        facts |= {"model": self.engine.name, "owned_by": f"{self.engine.library}, in this process"}
        if self.engine.prefix_caching is not None:
            facts[PREFIX_CACHING] = self.engine.prefix_caching
        length = self.engine.context_length
        return facts | ({"context_length": length} if length else {})

    @cached_property
    def _encoder(self) -> PromptEncoder:
        assert self.engine
        return PromptEncoder(text_tokenizer(self.engine.tokenizer))

    def prepare(self, prompt: Prompt, max_tokens: int | None) -> Request:
        assert self.engine
        if prompt.text is None:
            raise UsageError(
                f"the {self.profile.format} format gives no prompt text, which a model in memory "
                f"needs. Use {setting('format', 'auto')}."
            )
        tokens, limit = self._encoder.encode(prompt.text), self.engine.context_length or math.inf
        if len(tokens) >= limit:
            raise ContextOverflow(
                f"the prompt has {len(tokens):,} tokens; the context holds {limit:,}"
            )
        fields = self.profile.sampling | self.profile.extra_body
        stop = fields.get("stop") or ()
        return Request(
            tokens,
            int(min(max_tokens or 4096, limit - len(tokens))),
            self._sampling,
            secrets.randbits(31) if fields.get("seed") is None else fields["seed"],
            (*prompt.stop, *([stop] if isinstance(stop, str) else stop)),
            prompt.stop_token_ids,
            prompt.entry.id if prompt.entry.interactive else None,
        )

    def generate_batch(self, prompts: list[Request], max_tokens: int | None) -> Sequence[object]:
        assert self.engine
        deadline = time.monotonic() + _SECONDS_PER_CALL
        outcomes = self.engine.generate(
            prompts, lambda finished: finished or self.has_news or time.monotonic() > deadline
        )
        return [
            _answer(outcome, len(request.tokens))
            for outcome, request in zip(outcomes, prompts, strict=True)
        ]

    async def close(self) -> None:
        if self.engine:
            self.engine.cancelled = True
        await super().close()

    def release(self) -> None:
        if self.engine:
            self.engine.release()


def _answer(result: Outcome, size: int) -> object:
    if result is None:
        return LATER
    if isinstance(result, Exception):
        return result
    return Reply(
        result.text, cut_off=result.cut_off, input_tokens=size, output_tokens=result.tokens
    )
