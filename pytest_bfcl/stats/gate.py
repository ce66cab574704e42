"""Decides whether a run is worse than its baseline, or under a floor."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry, Json, Status, Verdict
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.pairs import Pair, corrected_chances, pairs_of, scenario_drops
from pytest_bfcl.stats.power import Power, estimate_power
from pytest_bfcl.stats.scores import SELECTED, Scoreboard, score, summary_names
from pytest_bfcl.stats.statistics import change_interval

# A score that is 70 on paper must not miss a floor of 70 in binary.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class GateRules:
    alpha: float = 0.05
    # In points.
    min_drop: float = 0.0
    strict: bool = False
    stop_early: bool = False
    floors: dict[str, float] = field(default_factory=dict)
    # In points. The run passes as soon as it is sure that no group has dropped by this much.
    margin: float | None = None

    @property
    def level(self) -> float:
        """A run that may stop early is tested twice over, and each test gets half."""
        return self.alpha / 2 if self.stop_early else self.alpha


@dataclass(frozen=True)
class Comparison:
    """One scope against the baseline. `change` and its 95% interval are in points."""

    scope: str
    paired: int
    lost: tuple[str, ...]
    gained: tuple[str, ...]
    change: float
    low: float
    high: float
    # For a drop, corrected for the number of scopes.
    p_value: float
    # More than noise, in either direction.
    significant: bool
    failed: bool


@dataclass(frozen=True)
class Floor:
    name: str
    minimum: float
    percent: float | None

    @property
    def failed(self) -> bool:
        return self.percent is not None and self.percent < self.minimum - _ROUNDING


@dataclass(frozen=True)
class EarlyStop:
    scope: str
    after: int
    # The groups that are within the margin, if the run stopped with a pass.
    cleared: Sequence[str] = ()


@dataclass(frozen=True)
class GateResult:
    rules: GateRules
    floors: tuple[Floor, ...]
    # The rest is empty without a baseline.
    comparisons: tuple[Comparison, ...] = ()
    left_out_for_errors: int = 0
    not_in_baseline: int = 0
    # In points; None if not even losing everything would have been significant.
    detectable_drop: float | None = None
    # Each as (the baseline's, this run's).
    differing_settings: dict[str, tuple[object, object]] = field(default_factory=dict)
    early_stop: EarlyStop | None = None
    # What would catch a small drop, where this run could not.
    entries_needed: int | None = None
    trials_needed: int | None = None
    # How many of the baseline's entries this run did not select, by category.
    not_selected: dict[str, int] = field(default_factory=dict)
    # Entries with no verdict, if the gate's answer depends on how they would have gone.
    depends_on: tuple[str, ...] = ()
    # A run with no result passes no gate.
    decided: bool = True

    @property
    def failures(self) -> list[Comparison | Floor]:
        tests: list[Comparison | Floor] = [*self.comparisons, *self.floors]
        return [each for each in tests if each.failed]

    @property
    def passed(self) -> bool:
        return self.decided and not self.depends_on and not self.failures

    @property
    def lost(self) -> list[str]:
        """The lost entries of the scopes that failed."""
        failed = (each for each in self.comparisons if each.failed)
        return list(dict.fromkeys(entry_id for each in failed for entry_id in each.lost))


def group_scopes(release: Release, entries: Collection[Entry]) -> dict[str, frozenset[str]]:
    """The whole selection and each group on the scoreboard, as the categories that count in it."""
    official = {entry.category for entry in entries if entry.official}
    groups = {
        name: frozenset(official.intersection(mean.categories))
        for name, mean in release.summaries.items()
        if name in release.groups
    }
    everything = frozenset(entry.category for entry in entries)
    return {SELECTED: everything} | {name: found for name, found in groups.items() if found}


def require_floors_can_run(rules: GateRules, release: Release, entries: Collection[Entry]) -> None:
    """`entries` are those that are going to be judged."""
    categories = {entry.category for entry in entries}
    official = {entry.category for entry in entries if entry.official}
    available = {*categories, *summary_names(release, official), *([SELECTED] if entries else [])}
    for name in rules.floors:
        if name in available or release.canonical(name) in available:
            continue
        known = {*release.categories, *release.summaries, *available, SELECTED}
        if release.canonical(name) not in known:
            raise UsageError(f"{setting('min')}: {unknown_name('score', name, known)}")
        needs = release.summaries[name].categories if name in release.summaries else [name]
        absent = ", ".join(each for each in needs if each not in official)
        raise UsageError(
            f"{setting('min')}: this run has no score {name!r}, because it does not run "
            f"{absent}. Select that too, or take the floor away."
        )


def decide(
    rules: GateRules,
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
    scoreboard: Scoreboard,
    baseline: Baseline | None,
    settings: Json,
    early_stop: EarlyStop | None = None,
) -> GateResult:
    floors = _floors(rules, release, None if early_stop else scoreboard)
    result = GateResult(rules, floors, early_stop=early_stop)
    if baseline:
        result = _against_baseline(result, release, entries, verdicts, baseline, settings)
    unscored = [each for each in verdicts if each.status in ("error", "skipped")]
    if early_stop or not unscored or any(each.failed for each in result.comparisons):
        return result
    sizes = {name: each.size for name, each in scoreboard.categories.items()}

    def failed_floors(old: str, new: Status) -> list[Floor]:
        trials = (new,) * settings.get("repeat", 1)
        changed = [
            replace(each, status=new, trial_statuses=trials) if each.status == old else each
            for each in verdicts
        ]
        board = score(release, entries, changed, sizes) if rules.floors else None
        return [each for each in _floors(rules, release, board) if each.failed]

    # A failure stands only without those entries, and a pass only if all of them had failed.
    if failed_floors("error", "skipped"):
        return result
    at_worst = (
        _compare(rules, release, entries, pairs_of(entries, verdicts, baseline)) if baseline else ()
    )
    at_stake = {entry_id for each in at_worst if each.failed for entry_id in each.lost}
    for floor in failed_floors("skipped", "failed"):
        name = release.canonical(floor.name)
        parts = release.summaries[name].categories if name in release.summaries else [name]
        at_stake |= {
            v.id for v in unscored if name == SELECTED or v.category in (floor.name, *parts)
        }
    # Even an entry that the baseline failed can tip the test, by adding to its scenario.
    named = [each.id for each in unscored if each.id in at_stake] or [each.id for each in unscored]
    return replace(result, depends_on=tuple(named)) if at_stake else result


def _floors(rules: GateRules, release: Release, board: Scoreboard | None) -> tuple[Floor, ...]:
    scores = board.scores if board else {}
    found = (
        (name, scores.get(name) or scores.get(release.canonical(name))) for name in rules.floors
    )
    return tuple(
        Floor(name, rules.floors[name], each.percent if each else None) for name, each in found
    )


def _against_baseline(
    result: GateResult,
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
    baseline: Baseline,
    settings: Json,
) -> GateResult:
    rules = result.rules
    pairs = pairs_of(entries, (v for v in verdicts if v.status in ("passed", "failed")), baseline)
    comparisons = _compare(rules, release, entries, pairs, result.early_stop)
    power = Power()
    if pairs and rules.strict:
        power = Power(100 / len(pairs) if any(pair.before[0] for pair in pairs) else None)
    elif pairs:
        tests = len(set(_scopes(release, entries, pairs).values()))
        power = estimate_power(pairs, rules.level / tests, rules.min_drop)
    ran = [each.id for each in verdicts if each.status != "skipped"]
    new = sum(each not in baseline.counts for each in ran)
    before = baseline.settings
    return replace(
        result,
        comparisons=comparisons,
        left_out_for_errors=len(ran) - len(pairs) - new,
        not_in_baseline=new,
        detectable_drop=power.detectable_drop,
        entries_needed=power.entries,
        trials_needed=power.trials,
        differing_settings={
            n: (before[n], v) for n, v in settings.items() if before.get(n, v) != v
        },
        not_selected=baseline.not_among(entries),
    )


def _scopes(
    release: Release, entries: Mapping[str, Entry], pairs: Sequence[Pair]
) -> dict[str, frozenset[str]]:
    scopes = group_scopes(release, [entries[pair.id] for pair in pairs])
    return scopes | {pair.category: frozenset([pair.category]) for pair in pairs}


def _compare(
    rules: GateRules,
    release: Release,
    entries: Mapping[str, Entry],
    pairs: Sequence[Pair],
    early_stop: EarlyStop | None = None,
) -> tuple[Comparison, ...]:
    scopes = _scopes(release, entries, pairs) if pairs else {}
    tests = corrected_chances(pairs, scopes.values())
    comparisons = []
    for name, categories in scopes.items():
        found, p_value, p_of_gain = tests[categories]
        lost = tuple(pair.id for pair in found if pair.drop > 0)
        gained = tuple(pair.id for pair in found if pair.drop < 0)
        drops = scenario_drops(found)
        # Rounded, so that shares which cancel on paper do so in binary too.
        change = round(-sum(drops), 9) / len(found) * 100 + 0.0
        low, high = (100 * bound for bound in change_interval(drops, len(found)))
        significant = min(p_value, p_of_gain) <= rules.level
        if rules.strict:
            failed = bool(lost)
        elif early_stop:
            failed = not early_stop.cleared and categories == scopes[early_stop.scope]
        else:
            failed = p_value <= rules.level and -change >= rules.min_drop - _ROUNDING
        figures = (change, low, high, p_value, significant, failed)
        comparisons.append(Comparison(name, len(found), lost, gained, *figures))
    return tuple(comparisons)
