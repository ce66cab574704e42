"""What the search for causes finds, and the tests that it makes."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pytest_bfcl.explain.causes.pairing import PairedEntry

# Beyond this many changes, the normal curve stands in for the exact chance.
_EXACT_UP_TO = 300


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
    sizes = [abs(net) for net in nets.values() if net]
    p = 2 * _flip_tail(sizes, abs(len(more) - len(fewer)))
    return Finding(name, subject, more, fewer, min(p, 1.0), 2 * 0.5 ** len(sizes))


def _flip_tail(sizes: Iterable[int], observed: int) -> float:
    """The chance that the sizes add up to `observed` or more, if each sign is a coin's toss."""
    counts = Counter(sizes)
    total = sum(size * number for size, number in counts.items())
    if total > _EXACT_UP_TO:
        spread = math.sqrt(2 * sum(size**2 * number for size, number in counts.items()))
        return math.erfc((observed - 1) / spread) / 2
    # The chance of each sum of the sizes that come up negative, as far as that matters.
    chances = [1.0] + [0.0] * ((total - observed) // 2)
    for size in counts.elements():
        chances = [(a + b) / 2 for a, b in zip(chances, [0.0] * size + chances, strict=False)]
    return sum(chances)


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
