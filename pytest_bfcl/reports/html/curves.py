"""Each score as a curve over the compared runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_bfcl.run.compared import RankedModel
from pytest_bfcl.stats.scores import Score

_TICK_STEPS = (1, 2, 5, 10, 20, 25)
_MOST_TICKS = 5


@dataclass(frozen=True)
class Point:
    """Positions are percentages of the plot, from its top left corner."""

    run: RankedModel
    score: Score
    x: float
    y: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Curve:
    name: str
    # Each as (percent, y).
    ticks: list[tuple[int, float]]
    points: list[Point]


def curve(name: str, runs: Sequence[RankedModel]) -> Curve:
    """The axis spans the intervals, so that noise cannot pass for a trend."""
    scores = [run.scores[name] for run in runs]
    low, high = min(each.low or 0 for each in scores), max(each.high or 0 for each in scores)
    step = next(each for each in _TICK_STEPS if (high - low) / each < _MOST_TICKS)
    floor, ceiling = math.floor(low / step) * step, math.ceil(high / step) * step

    def y(percent: float | None) -> float:
        return round(100 * (ceiling - (percent or 0)) / (ceiling - floor), 2)

    def x(index: int) -> float:
        return round(100 * (index + 0.5) / len(runs), 2)

    points = [
        Point(run, each, x(index), y(each.percent), y(each.high), y(each.low))
        for index, (run, each) in enumerate(zip(runs, scores, strict=True))
    ]
    return Curve(name, [(tick, y(tick)) for tick in range(floor, ceiling + 1, step)], points)
