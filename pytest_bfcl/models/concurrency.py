"""Finds out how many requests in flight a self-hosted server puts to use.

The limit is doubled for as long as that raises the server's throughput. Replies are counted in
rounds of as many as the limit, so that a round lasts about as long as one request.
"""

import asyncio
import heapq
import itertools
import statistics
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_FEWEST_AT_START, _MOST_AT_START = 4, 32
# vLLM works on no more than this at once, unless it is told to.
_MOST_FOR_A_REPLICA = 1024
# Until a reply has come, the server is taken to answer one request at a time, each this slowly.
_ASSUMED_SECONDS = 15
_WORTHWHILE_GAIN = 1.1
# If twice the requests take nearly twice as long, they only queue, whatever a round's count says.
_QUEUEING_SLOWDOWN = 1.65
# New conversations begin with prompts that are not cached, so a gain may show only later.
_ROUNDS_TO_SHOW_A_GAIN = 2
# The work changes in the course of a run, so a higher limit is tried again, ever more rarely.
_FIRST_PAUSE_IN_ROUNDS, _LONGEST_PAUSE_IN_ROUNDS = 6, 64
_SHORTEST_ROUND = 8
# The share of the time limit that the slowest request is expected to stay under.
_SAFE_SHARE = 0.6
# Fewer refusals than this share of a round may be chance.
_REFUSED_SHARE = 0.2


@dataclass
class _Round:
    began: float
    latencies: list[float] = field(default_factory=list)
    refusals: int = 0


class AdaptiveLimit:
    """`limit` is the number of requests to keep in flight. All times are on one clock."""

    def __init__(self, timeout: float, replicas: int = 1) -> None:
        self._timeout = timeout
        self.most = min(_MOST_FOR_A_REPLICA * replicas, _spare_sockets())
        start = _MOST_AT_START
        while start > _FEWEST_AT_START and start * _ASSUMED_SECONDS > timeout:
            start //= 2
        # The highest limit that has been seen to help, with its replies a second and its latency.
        self._proven = self.limit = min(start * replicas, self.most)
        self._throughput = self._latency = 0.0
        self._rounds_left, self._pause = 0, _FIRST_PAUSE_IN_ROUNDS
        self._round: _Round | None = None
        self._lowered_at = float("-inf")

    def replied(self, sent: float, now: float) -> None:
        current = self._round = self._round or _Round(sent)
        current.latencies.append(now - sent)
        if len(current.latencies) >= max(self.limit, _SHORTEST_ROUND) and now > current.began:
            self._round = _Round(now)
            self._end_round(current, now)

    def timed_out(self, sent: float, now: float) -> None:
        # A request from before the limit was last lowered says nothing about the present one.
        if sent >= self._lowered_at:
            self._lower(now)

    def refused(self, sent: float, now: float) -> None:
        """The server has answered that it is too busy."""
        current = self._round = self._round or _Round(sent)
        current.refusals += sent >= self._lowered_at
        if current.refusals > max(self.limit * _REFUSED_SHARE, _SHORTEST_ROUND):
            self._lower(now)

    def _lower(self, now: float) -> None:
        self._hold(min(self._proven, max(1, self.limit // 2)))
        self._round, self._lowered_at = _Round(now), now

    def _hold(self, limit: int) -> None:
        self._proven = self.limit = limit
        self._rounds_left, self._pause = self._pause, min(self._pause * 4, _LONGEST_PAUSE_IN_ROUNDS)

    def _end_round(self, ended: _Round, now: float) -> None:
        seconds = now - ended.began
        throughput = len(ended.latencies) / seconds
        # The earlier ones were partly sent under the limit before.
        usual = statistics.median(ended.latencies[len(ended.latencies) // 2 :])
        self._rounds_left -= 1
        if usual > self._timeout * _SAFE_SHARE and ended.began > self._lowered_at:
            self._lower(now)
            return
        if self.limit > self._proven:
            gains = throughput >= self._throughput * _WORTHWHILE_GAIN
            if not gains or usual > self._latency * _QUEUEING_SLOWDOWN:
                if self._rounds_left <= 0:
                    self._hold(self._proven)
                return
            self._proven, self._rounds_left, self._pause = self.limit, 0, _FIRST_PAUSE_IN_ROUNDS
        self._throughput, self._latency = throughput, usual
        # If the server is full already, twice the requests make each wait for one more round.
        slowest = max(ended.latencies) + seconds
        if self._rounds_left <= 0 and slowest <= self._timeout * _SAFE_SHARE:
            self.limit, self._rounds_left = min(self.limit * 2, self.most), _ROUNDS_TO_SHOW_A_GAIN


def _spare_sockets() -> int:
    """Each request takes a file descriptor, and the tools and the run folder need some too."""
    if sys.platform == "win32":
        return _MOST_FOR_A_REPLICA
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if allowed == resource.RLIM_INFINITY else max(1, allowed * 3 // 4)


class Slots:
    """A semaphore whose size may change. Waiting here counts against no request's time limit."""

    def __init__(self, size: Callable[[], int]) -> None:
        self._size, self._taken = size, 0
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._serials = itertools.count()

    @asynccontextmanager
    async def taken(self, rank: int) -> AsyncIterator[None]:
        """The lowest `rank` goes first."""
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (rank, next(self._serials), granted))
        self._grant()
        try:
            await granted
            yield
        finally:
            self._taken -= not granted.cancelled()
            # Later, so that this conversation's next request can take the slot over.
            granted.get_loop().call_soon(self._grant)

    def _grant(self) -> None:
        while self._waiting and self._taken < self._size():
            *_, granted = heapq.heappop(self._waiting)
            if not granted.cancelled():
                self._taken += 1
                granted.set_result(None)
