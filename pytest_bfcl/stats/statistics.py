"""Intervals and tests on counts. Shares are between 0 and 1."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import NormalDist

NORMAL = NormalDist()
Z95 = 1.959964
# How much of its stake the sequential test bets that the next change is a loss.
_BETS = (0.15, 0.3, 0.45, 0.6, 0.9)
# A sum is worked out exactly up to this many steps. Beyond, it is close to normal.
_EXACT_STEPS = 20_000
# Every number of trials up to 16 divides this, so that shares become whole numbers.
_WHOLE = 720_720

# How many trials passed, and how many there were.
Counts = tuple[int, int]


def wilson_interval(passed: float, total: float) -> tuple[float, float]:
    centre = (passed + Z95**2 / 2) / (total + Z95**2)
    half = Z95 * math.sqrt(passed * (total - passed) / total + Z95**2 / 4) / (total + Z95**2)
    return 0.0 if passed == 0 else centre - half, 1.0 if passed == total else centre + half


def effective_size(scenarios: Sequence[Counts]) -> float:
    """How many independent trials these scenarios are worth. Single trials are worth one each."""
    passes, trials = map(sum, zip(*scenarios, strict=True))
    if trials == len(scenarios) or len(scenarios) == 1 or passes in (0, trials):
        return len(scenarios)
    share = passes / trials
    squares = sum((passed - share * tried) ** 2 for passed, tried in scenarios)
    # Few scenarios that happen to agree are no proof that their trials are independent.
    variance = (squares + (trials / len(scenarios)) ** 2 / 4) / trials**2
    return float(min(max(share * (1 - share) / variance, len(scenarios)), trials))


def change_interval(drops: Sequence[float], entries: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval for the change in a share, from each scenario's drop."""
    total, squares = sum(drops), sum(each * each for each in drops)
    change = -total / (entries + 2)
    half = Z95 * math.sqrt(squares + 1 - total**2 / (len(drops) + 2)) / (entries + 2)
    return max(change - half, -1.0), min(change + half, 1.0)


def sign_test(lost: int, gained: int) -> float:
    """The exact chance of this many losses or more, were each change a fair coin."""
    if lost <= 0:
        return 1.0
    changes = lost + gained
    ways = tail = math.comb(changes, lost)
    for losses in range(lost, changes):
        ways = ways * (changes - losses) // (losses + 1)
        tail += ways
    return tail / (1 << changes)


def sign_flip_test(drops: Iterable[float]) -> float:
    """The chance of so large a sum, were each drop as likely to have been a gain."""
    whole = [size for each in drops if (size := round(each * _WHOLE))]
    if len(set(map(abs, whole))) <= 1:
        return sign_test(sum(each > 0 for each in whole), sum(each < 0 for each in whole))
    unit = math.gcd(*whole)
    coins = [{0: 0.5, abs(each) // unit: 0.5} for each in whole]
    return _upper_tail(coins, sum(each // unit for each in whole if each > 0))


def permutation_test(entries: Iterable[tuple[Counts, Counts]]) -> float:
    """The chance that the first side has so many passes, were each entry's trials dealt at random.

    This is the exact form of the Cochran-Mantel-Haenszel test.
    """
    mixed = [(a, b) for a, b in entries if 0 < a[0] + b[0] < a[1] + b[1]]
    deals = [_hypergeometric(a[0] + b[0], a[1] + b[1], a[1]) for a, b in mixed]
    return _upper_tail(deals, sum(a[0] for a, _ in mixed))


@lru_cache(maxsize=1024)
def _hypergeometric(passes: int, trials: int, drawn: int) -> dict[int, float]:
    ways = math.comb(trials, drawn)
    possible = range(max(0, drawn - trials + passes), min(passes, drawn) + 1)
    return {
        n: math.comb(passes, n) * math.comb(trials - passes, drawn - n) / ways for n in possible
    }


def _upper_tail(parts: Sequence[Mapping[int, float]], observed: int) -> float:
    """The chance that a sum of independent whole numbers reaches `observed`."""
    sizes = sum(map(len, parts))
    if sizes * min(sum(max(each) - min(each) for each in parts), 2**sizes) > _EXACT_STEPS:
        mean = variance = 0.0
        for part in parts:
            middle = sum(value * chance for value, chance in part.items())
            mean += middle
            variance += sum((value - middle) ** 2 * chance for value, chance in part.items())
        return math.erfc((observed - 0.5 - mean) / math.sqrt(2 * variance)) / 2
    sums: Mapping[int, float] = {0: 1.0}
    for part in parts:
        following: dict[int, float] = defaultdict(float)
        for total, so_far in sums.items():
            for value, chance in part.items():
                following[total + value] += so_far * chance
        sums = following
    return min(sum(chance for total, chance in sums.items() if total >= observed), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false alarm among them stays at the level."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, p_values[index] * (len(p_values) - rank))
        adjusted[index] = min(highest, 1.0)
    return adjusted


class RunningEvidence:
    """Evidence that the mean of values from -1 to 1 is over a bound, valid at any stopping time.

    It is a mixture of bets, whose e-value is a supermartingale if the mean is not over the bound.
    By Ville's inequality, it then ever reaches 1/level with a chance of at most that level.
    """

    def __init__(self) -> None:
        self._logs = [0.0] * len(_BETS)

    def add(self, value: float, bound: float) -> None:
        excess = (value - bound) / (1 + bound)
        pairs = zip(self._logs, _BETS, strict=True)
        self._logs = [log + math.log1p(bet * excess) for log, bet in pairs]

    @property
    def e_value(self) -> float:
        return sum(math.exp(min(log, 700)) for log in self._logs) / len(_BETS)
