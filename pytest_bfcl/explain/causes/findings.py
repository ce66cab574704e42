"""What the search for causes finds, and the tests that it makes."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_bfcl.explain.causes.pairing import PairedEntry
from pytest_bfcl.stats.statistics import sign_flip_test


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that was tested, with the entries that changed in either direction."""

    name: str
    subject: str
    more: Sequence[PairedEntry]
    fewer: Sequence[PairedEntry]
    p: float
    # The lowest p that so many changes could give.
    lowest_p: float
    # How much of a place's changes is beyond what it would have at the rate of the rest.
    excess: float = 1.0
    # A place's other entries, which changed only in trials that the tests leave out.
    untested: Sequence[PairedEntry] = ()

    @property
    def pairs(self) -> Sequence[PairedEntry]:
        """Those of both directions, the prevailing one first.

        One direction alone would flatter a behaviour that comes and goes with the verdict.
        """
        larger, smaller = sorted([self.more, self.fewer], key=len, reverse=True)
        return [*larger, *smaller]


def tested(
    name: str, subject: str, more: Sequence[PairedEntry], fewer: Sequence[PairedEntry]
) -> Finding:
    """Two-sided. The variants of a scenario move together, so they change sides as one."""
    nets = Counter(each.scenario for each in more)
    nets.subtract(each.scenario for each in fewer)
    moves = [net if len(more) > len(fewer) else -net for net in nets.values() if net]
    p = min(2 * sign_flip_test(moves), 1.0)
    return Finding(name, subject, more, fewer, p, 2 * 0.5 ** len(moves))


def gathering(hits: int, size: int, all_hits: int, total: int) -> float:
    """Fisher's chance of `hits` or more in a group of `size`, if they fell anywhere alike."""

    def log_ways(among: int, chosen: int) -> float:
        return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)

    scale = log_ways(total, size)
    tail = (
        math.exp(log_ways(all_hits, inside) + log_ways(total - all_hits, size - inside) - scale)
        for inside in range(hits, min(size, all_hits) + 1)
    )
    return min(sum(tail), 1.0)
