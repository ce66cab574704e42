"""How large a drop a gate would have caught, and what it would take to catch a small one."""

import bisect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pytest_bfcl.stats.pairs import Pair, scenario_drops
from pytest_bfcl.stats.statistics import NORMAL

# The drop, in points, for which advice is given.
SMALL_DROP = 3
# A little over the stated 4 times in 5, because the noise is itself an estimate.
_POWER = 0.85
_MOST_ENTRIES, _MOST_REPEATS = 1_000_000, 16


@dataclass(frozen=True)
class Power:
    """Each field is None where no value would do."""

    # In points.
    detectable_drop: float | None = None
    # Either of these would catch a small drop. `trials` is for each entry, on each side.
    entries: int | None = None
    trials: int | None = None


def estimate_power(pairs: Sequence[Pair], level: float, min_drop: float) -> Power:
    """The drop in mind makes every trial that would have passed fail with one and the same chance.

    `level` is the p-value that the whole selection must reach. The sums are taken as normal.
    """
    size, passing = len(pairs), sum(pair.before[0] / pair.before[1] for pair in pairs)
    before = sum(pair.before[1] for pair in pairs) / size
    after = sum(pair.after[1] for pair in pairs) / size
    drops = scenario_drops(pairs)
    scenarios, noise = len(drops), sum(each * each for each in drops)
    alarm, sure = NORMAL.inv_cdf(1 - level), NORMAL.inv_cdf(_POWER)

    def caught(points: float, scale: float = 1, trials: float | None = None) -> bool:
        lost = points / 100 * size * scale
        if lost > passing * scale:
            return False
        fewer = 2 / trials / (1 / before + 1 / after) if trials else 1
        asked = trials or after
        variance = noise * scale * fewer + lost / asked
        # The test takes the drop itself for noise too.
        seen = variance + lost**2 / (scenarios * scale)
        needed = max(alarm * math.sqrt(seen) + 0.5 / asked, min_drop / 100 * size * scale)
        return lost - sure * math.sqrt(variance) >= needed

    tenths = _first(range(1, int(passing / size * 1000) + 1), lambda each: caught(each / 10))
    if tenths and tenths <= SMALL_DROP * 10:
        return Power(tenths / 10)
    return Power(
        tenths / 10 if tenths else None,
        _first(range(100, _MOST_ENTRIES, 100), lambda each: caught(SMALL_DROP, each / size)),
        _first(range(2, _MOST_REPEATS + 1), lambda each: caught(SMALL_DROP, trials=each)),
    )


def _first(values: range, holds: Callable[[int], bool]) -> int | None:
    index = bisect.bisect_left(values, True, key=holds)
    return values[index] if index < len(values) else None
