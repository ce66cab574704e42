"""Category and summary scores, by the release's own formulas."""

import math
import operator
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.official import VARIANTS
from pytest_bfcl.entries.benchmark.releases import Mean, Release
from pytest_bfcl.stats.scenarios import scenario_of
from pytest_bfcl.stats.statistics import Counts, effective_size, wilson_interval

SELECTED = "selected"
# Summaries that the official harness does not have.
OURS = {
    "core": "v4's overall score without the agentic part",
    "executable": "the retired executable categories, by their formula of January 2025",
    SELECTED: "the share of the selected entries that passed",
}


@dataclass(frozen=True)
class Score:
    """`percent` and its 95% interval are None if nothing was scored."""

    name: str
    kind: Literal["category", "summary", "variant", "part", "twins"]
    percent: float | None
    low: float | None
    high: float | None
    passed: int
    # Errors count in the total; skipped entries do not.
    total: int
    errors: int
    skipped: int
    # How many entries there are in full.
    size: int
    judged_offline: int = 0
    # False for a team's own categories, and for the summaries that are ours.
    official: bool = True
    # `percent` is the mean over trials. With repeats, `passed` counts entries that always passed.
    passes: int = 0
    trials: int = 0
    # With repeats, the score if one passed trial is enough (pass@N), and if all must pass (pass^N).
    pass_any: float | None = None
    pass_all: float | None = None

    @property
    def partial(self) -> bool:
        return self.total < self.size


@dataclass(frozen=True)
class Spread:
    """How far the prompt variants of `format_sensitivity` lie apart, in points."""

    max_delta: float
    standard_deviation: float


@dataclass(frozen=True)
class Scoreboard:
    summaries: dict[str, Score]
    categories: dict[str, Score]
    variants: dict[str, Score]
    # Own cases by their difficulty and skills, and a data set's by whether they expect a call.
    parts: dict[str, Score]
    # By kind, such as `twins/names`. They count in no other score.
    twins: dict[str, Score] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, Score]:
        return self.summaries | self.categories | self.parts

    @property
    def spread(self) -> Spread | None:
        percents = [each.percent for each in self.variants.values() if each.percent is not None]
        if len(percents) < 2:
            return None
        return Spread(max(percents) - min(percents), statistics.stdev(percents))


def mean_of(part: str | Mean, share: Callable[[str], float], size: Callable[[str], int]) -> float:
    """Adds in the official order, so that a value on a rounding edge prints the same."""
    if isinstance(part, str):
        return share(part)
    weights = _weights(part, size)
    total = 0.0
    for each, weight in zip(part.parts, weights, strict=True):
        value = mean_of(each, share, size)
        total += value * (weight / sum(weights)) if part.weights else value * weight
    return total if part.weights else total / sum(weights)


def _weights(mean: Mean, size: Callable[[str], int]) -> Sequence[int]:
    return [*map(size, mean.categories)] if mean.pooled else mean.weights or [1] * len(mean.parts)


def _by_scenario(verdicts: Iterable[Verdict], entries: Mapping[str, Entry]) -> dict[str, Counts]:
    counts: dict[str, Counts] = {}
    for verdict in verdicts:
        if verdict.status != "skipped":
            passes, trials = counts.get(key := scenario_of(entries[verdict.id]), (0, 0))
            counts[key] = passes + verdict.passes, trials + verdict.trials
    return counts


def _tally(
    name: str, verdicts: Sequence[Verdict], entries: Mapping[str, Entry], size: int
) -> Score:
    counts = Counter(verdict.status for verdict in verdicts)
    passed, total = counts["passed"], len(verdicts) - counts["skipped"]
    scenarios = list(_by_scenario(verdicts, entries).values())
    passes, trials = sum(each[0] for each in scenarios), sum(each[1] for each in scenarios)
    percent = low = high = None
    if total:
        effective = effective_size(scenarios)
        percent = passes / trials * 100
        low, high = (
            100 * bound for bound in wilson_interval(passes * effective / trials, effective)
        )
    judged = [entries[verdict.id] for verdict in verdicts if verdict.status != "skipped"]
    return Score(
        name,
        "category",
        percent,
        low,
        high,
        passed,
        total,
        counts["error"],
        counts["skipped"],
        size,
        sum(entry.kind == "executable" and entry.uses_web and not entry.live for entry in judged),
        all(entries[verdict.id].official for verdict in verdicts),
        passes,
        trials,
        sum(each.passes > 0 for each in verdicts) / total * 100 if trials > total else None,
        passed / total * 100 if trials > total else None,
    )


def _summary(
    name: str,
    mean: Mean,
    categories: Mapping[str, Score],
    scenarios: Mapping[str, Mapping[str, Counts]],
) -> Score:
    parts = [categories[each] for each in mean.categories]

    def combined(share: Callable[[Score], float]) -> float:
        return mean_of(mean, lambda c: share(categories[c]), lambda c: categories[c].size)

    weights = {part.name: combined(partial(operator.is_, part)) for part in parts}
    # How much wider the interval is because variants of a scenario move together.
    together: dict[str, float] = defaultdict(float)
    apart = 0.0
    for part in parts:
        for key, (passes, trials) in scenarios[part.name].items():
            residual = (
                weights[part.name] * (passes - trials * part.passes / part.trials) / part.trials
            )
            together[key] += residual
            apart += residual**2
    widening = max(sum(each**2 for each in together.values()) / apart, 1) if apart else 1

    def margin(bound: str) -> float:
        """Combines the categories' intervals by recovering their variances (MOVER)."""
        gaps = (weights[p.name] * (p.percent - getattr(p, bound)) for p in parts)
        return math.sqrt(widening * sum(gap**2 for gap in gaps))

    percent = combined(lambda part: part.passes / part.trials) * 100
    summed = ("passed", "total", "errors", "skipped", "size", "judged_offline", "passes", "trials")
    figures = {each: sum(getattr(part, each) for part in parts) for each in summed}
    for each in ("pass_any", "pass_all") if all(p.trials > p.total for p in parts) else ():
        figures[each] = combined(operator.attrgetter(each))
    low, high = max(percent - margin("low"), 0.0), min(percent + margin("high"), 100.0)
    return Score(name, "summary", percent, low, high, official=name not in OURS, **figures)


def formula(release: Release, name: str) -> Mean:
    """Returns the formula of a summary, a subtotal or a single category."""
    return release.summaries.get(name) or release.subtotals.get(name) or Mean((name,))


def summary_names(release: Release, official_categories: Iterable[str]) -> list[str]:
    """A summary with a part missing is not shown."""
    present = set(official_categories)
    return [name for name, mean in release.summaries.items() if present >= set(mean.categories)]


def parts_of(entry: Entry) -> list[str]:
    """The further scores that an own case counts in."""
    if entry.official:
        return []
    level, skills = entry.metadata.get("difficulty"), entry.metadata.get("skills")
    parts = [f"difficulty/{level}"] if isinstance(level, int | str) else []
    parts += [f"skill/{each}" for each in skills] if isinstance(skills, list) else []
    # In chat data most turns are words, so one number would reward a model that never calls.
    if entry.scenario and entry.kind == "ast":
        parts.append(f"{entry.category}/{'no_call' if entry.expected == NO_CALL else 'call'}")
    return parts


def score(
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
    sizes: Mapping[str, int],
) -> Scoreboard:
    """`sizes` gives each category's full number of entries, in the order to show them."""
    of_twins = {name: [v for v in verdicts if v.category == name] for name in TWIN_CATEGORIES}
    twins = {
        name: replace(_tally(name, found, entries, len(found)), kind="twins")
        for name, found in of_twins.items()
        if found
    }
    verdicts = [each for each in verdicts if not entries[each.id].twin] or verdicts
    by_category, by_variant, by_part = defaultdict(list), defaultdict(list), defaultdict(list)
    for verdict in verdicts:
        by_category[verdict.category].append(verdict)
        by_variant[entries[verdict.id].variant].append(verdict)
        for part in parts_of(entries[verdict.id]):
            by_part[part].append(verdict)
    categories = {
        name: _tally(name, by_category[name], entries, size)
        for name, size in sizes.items()
        if name in by_category and name not in twins
    }
    scored = [name for name, each in categories.items() if each.official and each.total]
    scenarios = {name: _by_scenario(by_category[name], entries) for name in scored}
    summaries = {
        name: _summary(name, release.summaries[name], categories, scenarios)
        for name in summary_names(release, scored)
    }
    selected = _tally(SELECTED, verdicts, entries, len(verdicts))
    summaries[SELECTED] = replace(selected, kind="summary", official=False)
    variants = {
        name: replace(
            _tally(name, found, entries, sizes[found[0].category] // len(VARIANTS)), kind="variant"
        )
        for name in VARIANTS
        if (found := by_variant.get(name))
    }
    parts = {
        name: replace(_tally(name, found, entries, len(found)), kind="part")
        for name, found in sorted(by_part.items())
    }
    return Scoreboard(summaries, categories, variants, parts, twins)
