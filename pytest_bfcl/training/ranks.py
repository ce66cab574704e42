"""Shares an evaluation among the processes of a distributed training.

The first rank runs it: the tools, the verdicts, the gate and the files. It deals each batch of
prompts out to all ranks, itself included. So every rank takes part in every exchange, whatever
fails, and none is left waiting.
"""

import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch.distributed as dist

from pytest_bfcl.api.result import Result
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.in_memory.engine import Engine, Outcome, Request, Until

# The ranks exchange their replies this often, so that none waits long for another.
_SECONDS_PER_ROUND = 0.2
# Ranks that make up one engine must take the same steps, so they count them and read no clock.
_STEPS_PER_ROUND = 16
# One group's requests by their ids. None stands for one that it was sent in the round before.
_Share = dict[int, Request | None]


class _Ending(NamedTuple):
    result: Result | None
    problem: str = ""


def _distributed() -> bool:
    return bool(dist.is_available() and dist.is_initialized() and dist.get_world_size() > 1)


def is_first_rank() -> bool:
    return not _distributed() or dist.get_rank() == 0


def from_first_rank(value: Any = None) -> Any:
    box = [value]
    if _distributed():
        dist.broadcast_object_list(box, src=0)
    return box[0]


def on_all_ranks(run: Callable[[Engine], Result], engine: Engine, group_size: int = 1) -> _Ending:
    """Every rank calls this, and gets the same result or the same problem.

    `group_size` neighbouring ranks make up one engine, and must be given the same prompts.
    """
    shared = _SharedEngine(engine, group_size) if _distributed() else None
    if shared and not is_first_rank():
        while not isinstance(message := from_first_rank(), _Ending):
            shared.generate_share(message)
        return message
    try:
        ending = _Ending(run(shared or engine))
    except Exception as cause:
        ending = _Ending(None, f"{type(cause).__name__}: {cause}")
    # The folder is this process's own.
    portable = ending.result and Result(replace(ending.result.finished, folder=None))
    from_first_rank(ending._replace(result=portable))
    return ending


class _SharedEngine(Engine):
    def __init__(self, engine: Engine, group_size: int) -> None:
        self._engine, self._group_size = engine, group_size
        self.library, self.name = engine.library, engine.name
        self.tokenizer, self.context_length = engine.tokenizer, engine.context_length
        self.prefix_caching = engine.prefix_caching
        self._groups = range(dist.get_world_size() // group_size)
        self.concurrency = engine.concurrency * len(self._groups)
        # The group that has each conversation's prefix cached, or has begun a single prompt.
        self._homes: dict[str | int, int] = {}
        # The ids that were dealt in the round before, and this rank's requests among them.
        self._dealt: set[int] = set()
        self._own: dict[int, Request] = {}

    def check(self, sampling: Json) -> None:
        self._engine.check(sampling)

    def generate(self, requests: Sequence[Request], until: Until = bool) -> list[Outcome]:
        """Returns after one round, since the other ranks cannot ask `until`."""
        shares = self._deal(requests)
        outcomes = self.generate_share(from_first_rank(shares))
        done: dict[int, Outcome] = {}
        for rank, outcome in enumerate(outcomes):
            if isinstance(outcome, str):
                raise RuntimeError(f"on rank {rank}, {outcome}")
            done |= outcome
        return [done[each.id] for each in requests]

    def _deal(self, requests: Sequence[Request]) -> list[_Share]:
        """Longest first, each to its conversation's group, or to the one with the fewest tokens."""
        groups = self._groups
        shares: list[_Share] = [{} for _ in groups]
        loads = [0 for _ in groups]
        for request in sorted(
            requests, key=lambda each: (each.owner not in self._homes, -len(each.tokens))
        ):
            group = self._homes.setdefault(request.owner, min(groups, key=loads.__getitem__))
            shares[group][request.id] = None if request.id in self._dealt else request
            loads[group] += len(request.tokens)
        self._dealt = {each.id for each in requests}
        return shares

    def generate_share(self, shares: list[_Share]) -> list[Any]:
        """Returns, for each rank, its completions by their ids or the text of its exception."""
        share = shares[dist.get_rank() // self._group_size]
        outcome: dict[int, Outcome] | str
        try:
            self._own = {key: request or self._own[key] for key, request in share.items()}
            completions = self._engine.generate(list(self._own.values()), self._end_of_round())
            outcome = dict(zip(self._own, completions, strict=True))
        except Exception as cause:
            outcome = f"{type(cause).__name__}: {cause}"
        outcomes: list[Any] = [None] * dist.get_world_size()
        dist.all_gather_object(outcomes, outcome)
        return outcomes

    def _end_of_round(self) -> Until:
        if self._group_size > 1:
            steps = itertools.count(1)
            return lambda _: next(steps) >= _STEPS_PER_ROUND
        deadline = time.monotonic() + _SECONDS_PER_ROUND
        return lambda _: time.monotonic() > deadline
