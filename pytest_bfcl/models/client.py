"""One layer over every provider: replicas, retries, time limits, and telling a dead server."""

import asyncio
import itertools
import random
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace

from pytest_bfcl.core.errors import (
    BfclError,
    BrokenStream,
    ContextOverflow,
    Fault,
    HistoryRefused,
    NotServed,
    ReplyError,
    RunAborted,
    TimedOut,
    TooManyTokensAsked,
    TransientFault,
    Unreachable,
)
from pytest_bfcl.core.records import Entry, Json, Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.order import prefix_key
from pytest_bfcl.formats.history import LOSSLESS, Mend, ends_on_broken_call, mended
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.formats.reading import without_thinking
from pytest_bfcl.models.concurrency import AdaptiveLimit, Slots
from pytest_bfcl.models.cut_prompts import PADDING, CutWatch, cut_prompt, fills_a_context, padded
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.providers.base import Provider, token_count
from pytest_bfcl.models.providers.echoes import Echoes
from pytest_bfcl.models.providers.prefix_cache import PREFIX_CACHING, uncached_warning

if sys.version_info >= (3, 11):
    from asyncio import timeout as time_limit
else:
    from async_timeout import timeout as time_limit

ATTEMPTS = 10
ATTEMPTS_THAT_TIME_OUT = 3
FIRST_PAUSE = 0.2
LONGEST_PAUSE = 4.0
LONGEST_RETRY_AFTER = 120.0
# How long a server may be gone, at the start and later on, before the run ends.
PATIENCE_AT_START = 3.0
PATIENCE = 8.0
_FAILURES_UNTIL_BENCHED = 8
_BENCH_SECONDS = 10.0
_TOO_BUSY = (429, 503)
_MESSAGE_CHARACTERS = 600
# For a message that holds a command or a traceback.
_LONG_MESSAGE_CHARACTERS = 4000
_FRAMES_SHOWN = 12
# Not the global generator, which is the user's: it may seed their training.
_jitter = random.Random()


@dataclass(eq=False)
class _Replica:
    provider: Provider
    facts: Json
    conversations: int = 0
    failures_in_a_row: int = 0
    benched_until: float = 0.0
    serves_model: bool = True
    warned_of_cache: bool = False
    # The most tokens that it has counted in a prompt, and whether it cuts all to that length.
    longest_prompt: int = 0
    is_full: bool = False


@dataclass
class Route:
    """The replica that a conversation stays on, for the sake of its prefix cache."""

    replica: _Replica
    # Earlier conversations get a slot first: they are the long ones, and their prefix is cached.
    rank: int = 0
    # What the server made necessary earlier in this conversation.
    mends: set[Mend] = field(default_factory=set)
    cuts: CutWatch = field(default_factory=CutWatch)

    def mended(self, prompt: Prompt) -> Prompt:
        if not self.mends:
            return prompt
        return replace(prompt, messages=mended(prompt.messages, self.mends))

    def add_mend(self, prompt: Prompt, candidates: Sequence[Mend]) -> bool:
        """Takes up the first that changes the request. False if none does."""
        if prompt.text is not None:
            return False
        for mend in candidates:
            if mend not in self.mends and mended(prompt.messages, {mend}) != list(prompt.messages):
                self.mends.add(mend)
                return True
        return False


class Client:
    def __init__(self, profile: Profile, providers: Sequence[Provider]) -> None:
        self._profile = profile
        self._providers = providers
        self._replicas: list[_Replica] = []
        self.adaptive: AdaptiveLimit | None = None
        self._slots: Slots | None = None
        if not profile.concurrency and all(each.adapts_concurrency for each in providers):
            adaptive = self.adaptive = AdaptiveLimit(profile.timeout, len(providers))
            self._slots = Slots(lambda: adaptive.limit)
        self._ranks = itertools.count()
        self._home_of_prefix: dict[object, _Replica] = {}
        self._failing_since: float | None = None
        self._last_reply = time.monotonic()
        self._echoes = Echoes(profile)
        self._mended: Counter[Mend] = Counter()
        self._not_streamed = 0
        self.servers: list[Json] = []
        self.warnings: list[str] = []

    async def open(self) -> None:
        """Goes on without a replica that does not answer, as long as another does."""
        results = await asyncio.gather(*map(self._open, self._providers), return_exceptions=True)
        down = []
        for provider, result in zip(self._providers, results, strict=True):
            if isinstance(result, TransientFault):
                down.append(self._clean(result))
            elif isinstance(result, BaseException):
                raise self._clean(result) if isinstance(result, Exception) else result
            else:
                self.servers.append(self._without_echoes(result))
                self._replicas.append(_Replica(provider, result or {}))
                self._warn_if_uncached(self._replicas[-1])
        if not self._replicas:
            raise RunAborted(f"{down[0]}. Start the server, or correct its URL.")
        self.warnings += [f"A replica was left out: {cause}" for cause in down]

    def _warn_if_uncached(self, replica: _Replica) -> None:
        if replica.facts.get(PREFIX_CACHING) is False and not replica.warned_of_cache:
            replica.warned_of_cache = True
            self.warnings.append(uncached_warning(replica.facts))

    def _without_echoes(self, facts: Json) -> Json:
        """In place, because a provider may add facts later."""
        for name, fact in list(facts.items()) if facts else ():
            if isinstance(fact, str):
                facts[name] = self._echoes.masked(fact)
        return facts

    async def _open(self, provider: Provider) -> Json:
        deadline = time.monotonic() + PATIENCE_AT_START
        while True:
            try:
                return await provider.open()
            except TransientFault:
                if time.monotonic() + FIRST_PAUSE > deadline:
                    raise
                await provider.close()
                await asyncio.sleep(FIRST_PAUSE)

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in self._providers), return_exceptions=True)

    @contextmanager
    def route(self, entry: Entry) -> Iterator[Route]:
        route = Route(self._choose(entry), next(self._ranks))
        try:
            yield route
        finally:
            route.replica.conversations -= 1

    def _choose(self, entry: Entry) -> _Replica:
        """The replica that last saw this prompt prefix, unless another has clearly less to do."""
        now = time.monotonic()
        usable = [each for each in self._replicas if each.benched_until <= now] or self._replicas
        replica = min(usable, key=lambda each: each.conversations)
        if len(usable) > 1:
            key = prefix_key(entry)
            home = self._home_of_prefix.get(key)
            if home in usable and home.conversations <= replica.conversations * 1.25 + 1:
                replica = home
            self._home_of_prefix[key] = replica
        replica.conversations += 1
        return replica

    async def ask(self, prompt: Prompt, route: Route) -> Reply:
        """Raises ReplyError or Fault, with no key in the message."""
        max_tokens = self._profile.max_tokens
        failures = timeouts = in_a_row = 0
        was_in_stream = False
        first_refusal: BfclError | None = None
        known_mends, sent = set(route.mends), route.mended(prompt)
        while True:
            if route.replica.benched_until > time.monotonic():
                route.replica.conversations -= 1
                route.replica = self._choose(prompt.entry)
            try:
                async with self._slots.taken(route.rank) if self._slots else nullcontext():
                    reply = await self._ask_once(route.replica, sent, max_tokens)
            except TooManyTokensAsked as cause:
                max_tokens = _fewer_tokens(max_tokens, cause.room)
                if not max_tokens:
                    raise self._clean(ContextOverflow(str(cause))) from None
            except TransientFault as cause:
                failures += 1
                timeouts += isinstance(cause, TimedOut)
                # A request and its stream can each fail, so each has the full number of tries.
                in_stream = isinstance(cause, BrokenStream)
                in_a_row = in_a_row + 1 if in_stream == was_in_stream else 1
                was_in_stream = in_stream
                last_try = in_a_row == ATTEMPTS or failures == 2 * ATTEMPTS
                # A server that crashes on every try may be crashing on the history.
                crashes = cause.status == 500 and last_try
                if route.add_mend(sent, LOSSLESS if crashes else cause.mends):
                    failures, in_a_row, sent = failures - 1, in_a_row - 1, route.mended(prompt)
                    continue
                await self._note_failure(route.replica, cause)
                if last_try or timeouts == ATTEMPTS_THAT_TIME_OUT:
                    raise self._clean(type(cause)(f"{cause} (after {failures} tries)")) from None
                await asyncio.sleep(_pause(failures, cause.retry_after))
            except BfclError as cause:
                first_refusal = first_refusal or cause
                if not route.add_mend(sent, cause.mends):
                    raise self._clean(_final(cause, first_refusal, prompt)) from None
                sent = route.mended(prompt)
            except (Exception, SystemExit) as cause:
                raise self._clean(cause) from None
            else:
                for mend in route.mends - known_mends:
                    self._count_mend(mend)
                if self._profile.stream and not reply.time_to_first_token:
                    self._count_not_streamed()
                if route.replica.provider.may_cut_prompts:
                    route.cuts.check(sent, reply.input_tokens)
                    await self._require_room(route.replica, sent, reply.input_tokens)
                return reply

    async def _require_room(self, replica: _Replica, prompt: Prompt, tokens: int) -> None:
        """A round count that no prompt has exceeded is put to the test, with a longer prompt."""
        if tokens >= replica.longest_prompt and fills_a_context(tokens):
            if not replica.is_full:
                with suppress(Fault, ReplyError):
                    longer = (await self._ask_once(replica, padded(prompt), 1)).input_tokens
                    replica.is_full = 0 < longer < tokens + PADDING // 2
                    replica.longest_prompt = max(replica.longest_prompt, longer)
            if replica.is_full:
                raise cut_prompt(tokens, "and no more for a longer one")
        replica.longest_prompt = max(replica.longest_prompt, tokens)

    def _count_mend(self, mend: Mend) -> None:
        """Keeps one warning for each kind of mend, with its count."""
        start = f"The server refused a history, and was sent {mend.value} instead"
        self._mended[mend] += 1
        self._warn_anew(start, f", in {count(self._mended[mend], 'conversation')}.")

    def _count_not_streamed(self) -> None:
        self._not_streamed += 1
        self._warn_anew(
            "The server was asked to stream, and sent a whole reply",
            f" to {count(self._not_streamed, 'request')}. "
            "Those replies say nothing about its streaming.",
        )

    def _warn_anew(self, start: str, rest: str) -> None:
        self.warnings[:] = [*(w for w in self.warnings if not w.startswith(start)), start + rest]

    async def _ask_once(self, replica: _Replica, prompt: Prompt, max_tokens: int | None) -> Reply:
        started, timeout = time.monotonic(), self._profile.timeout
        try:
            async with time_limit(timeout):
                reply = await replica.provider.complete(prompt, max_tokens)
        except asyncio.TimeoutError:
            if self.adaptive:
                self.adaptive.timed_out(started, time.monotonic())
            raise TimedOut(f"no reply within {timeout:g} s: see {setting('timeout')}") from None
        except NotServed as cause:
            # This is how a dead replica looks behind a proxy.
            replica.serves_model = False
            if any(each.serves_model for each in self._replicas):
                raise Unreachable(str(cause)) from None
            raise
        except TransientFault as cause:
            if self.adaptive and cause.status in _TOO_BUSY:
                self.adaptive.refused(started, time.monotonic())
            raise
        replica.failures_in_a_row, replica.serves_model = 0, True
        self._failing_since, self._last_reply = None, time.monotonic()
        self._warn_if_uncached(replica)
        if self.adaptive:
            self.adaptive.replied(started, self._last_reply)
        return replace(
            without_thinking(self._echoes.masked_reply(reply, prompt)),
            input_tokens=token_count(reply.input_tokens),
            output_tokens=token_count(reply.output_tokens),
            latency=self._last_reply - started,
        )

    async def _note_failure(self, replica: _Replica, cause: TransientFault) -> None:
        now = time.monotonic()
        replica.failures_in_a_row += 1
        gone = isinstance(cause, Unreachable | TimedOut)
        if gone or replica.failures_in_a_row >= _FAILURES_UNTIL_BENCHED:
            replica.benched_until = now + _BENCH_SECONDS
        began = self._last_reply if isinstance(cause, TimedOut) else now
        self._failing_since = self._failing_since or began
        if now - self._failing_since >= PATIENCE:
            self._failing_since = now
            if not any(await asyncio.gather(*(each.provider.alive() for each in self._replicas))):
                raise RunAborted(f"the server is gone: {self._clean(cause)}")

    def _clean(self, cause: BaseException) -> BfclError:
        """Any other exception is a provider's own, and so a fault."""
        long = isinstance(cause, RunAborted) or not isinstance(cause, BfclError)
        if not isinstance(cause, BfclError):
            summary = self._profile.redact(f"{type(cause).__name__}: {cause}")
            cause = Fault(f"{summary[:_MESSAGE_CHARACTERS]}\n{self._traceback(cause)}")
        limit = _LONG_MESSAGE_CHARACTERS if long else _MESSAGE_CHARACTERS
        cause.args = (self._profile.redact(str(cause))[:limit],)
        return cause

    def _traceback(self, cause: BaseException) -> str:
        """As text, so that keys are masked in it and it reaches files and xdist's workers."""
        text = "".join(traceback.format_exception(cause, limit=-_FRAMES_SHOWN)).rstrip()
        return self._profile.redact(text)[1 + _MESSAGE_CHARACTERS - _LONG_MESSAGE_CHARACTERS :]


def _final(last: BfclError, first: BfclError, prompt: Prompt) -> BfclError:
    """The error of a request that no mend has saved."""
    if isinstance(last, HistoryRefused) and not (prompt.turn or prompt.step):
        # Before the model has spoken, the history is the case's or the profile's.
        return Fault(str(last))
    if type(last) is not Fault or last.status not in (400, 422):
        return last
    # The first refusal is the one about the request as it should be.
    if (prompt.turn or prompt.step) and ends_on_broken_call(prompt.messages):
        return HistoryRefused(f"the server refused to go on after an unreadable call: {first}")
    return first


def _fewer_tokens(asked: int | None, room: int | None) -> int:
    if asked is None:
        return room or 0
    return room if room and room < asked else asked // 2


def _pause(failures: int, retry_after: float | None) -> float:
    backoff = min(FIRST_PAUSE * 2.0 ** (failures - 1), LONGEST_PAUSE) * _jitter.uniform(0.5, 1)
    return min(retry_after or 0, LONGEST_RETRY_AFTER) + backoff
