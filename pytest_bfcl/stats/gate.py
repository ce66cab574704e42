"""Decides whether a run is worse than its baseline, or under a floor."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry, Json, Status, Verdict
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.lasting import lasting, losses_that_fail
from pytest_bfcl.stats.matching import CaseChanges, case_changes
from pytest_bfcl.stats.pairs import Pair, corrected_chances, pairs_of, scenario_drops
from pytest_bfcl.stats.power import Power, estimate_power
from pytest_bfcl.stats.scores import SELECTED, Scoreboard, parts_of, score, summary_names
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
    # The own cases whose change lasted.
    lasting_losses: tuple[str, ...] = ()
    lasting_gains: tuple[str, ...] = ()
    # Those alone fail the scope.
    lost_too_many: bool = False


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
    # The cases with `must_pass` that did not.
    must_pass_failed: tuple[str, ...] = ()
    cases: CaseChanges = field(default_factory=CaseChanges)
    # How often own cases were asked again.
    rechecks: int = 0
    # For each own category, the most lasting losses that would have passed.
    tolerated: dict[str, int] = field(default_factory=dict)
    # Lasting gains without which a scope would fail, over a failure that was never asked again.
    unproven_gains: tuple[str, ...] = ()

    @property
    def failures(self) -> list[Comparison | Floor]:
        tests: list[Comparison | Floor] = [*self.comparisons, *self.floors]
        return [each for each in tests if each.failed]

    @property
    def passed(self) -> bool:
        return self.decided and not (self.depends_on or self.failures or self.must_pass_failed)

    @property
    def lasting_losses(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.comparisons for key in each.lasting_losses))

    @property
    def lasting_gains(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.comparisons for key in each.lasting_gains))

    @property
    def lost(self) -> list[str]:
        """The lost entries of the scopes that failed, and those that had to pass."""
        lost = (key for each in self.comparisons if each.failed for key in each.lost)
        return list(dict.fromkeys([*self.must_pass_failed, *lost]))


def group_scopes(release: Release, entries: Collection[Entry]) -> dict[str, frozenset[str]]:
    """The whole selection and each group on the scoreboard, as the categories that count in it."""
    official = {entry.category for entry in entries if entry.official}
    groups = {
        name: frozenset(official.intersection(mean.categories))
        for name, mean in release.summaries.items()
        if name in release.groups
    }
    everything = frozenset(entry.category for entry in entries)
    twins = {name: frozenset([name]) for name in TWIN_CATEGORIES if name in everything}
    whole = {SELECTED: everything.difference(twins) or everything}
    return whole | {name: found for name, found in groups.items() if found} | twins


def require_floors_can_run(rules: GateRules, release: Release, entries: Collection[Entry]) -> None:
    """`entries` are those that are going to be judged."""
    categories = {entry.category for entry in entries}
    official = {entry.category for entry in entries if entry.official}
    available = {*categories, *summary_names(release, official), *([SELECTED] if entries else [])}
    available |= {part for entry in entries for part in parts_of(entry)}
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


class BlindGate(UsageError):
    pass


def require_can_fail(
    rules: GateRules,
    release: Release,
    entries: Sequence[Entry],
    baseline: Baseline | None,
    repeats: int,
) -> None:
    """Refuses a gate that would pass even if all of these entries failed."""
    if any(rules.floors.values()) or any(each.must_pass for each in entries):
        return
    if baseline is None:
        raise BlindGate(
            f"{setting('min')}: any score holds a floor of 0. Raise it, or take it away."
        )
    one: tuple[Status, ...] = ("failed",)
    failed = [Verdict(e.id, e.category, "failed", trial_statuses=one * repeats) for e in entries]
    by_id = {entry.id: entry for entry in entries}
    if any(each.failed for each in _compare(rules, release, by_id, failed, baseline)):
        return
    pairs = pairs_of(by_id, failed, baseline)
    passed = len({pair.scenario for pair in pairs if pair.before[0]})
    share = sum(pair.drop for pair in pairs) / len(pairs)
    tests = len(set(scopes_of(release, by_id, pairs).values()))
    needed = max(math.ceil(math.log2(tests / rules.level)), passed + 1)
    if share and share * 100 < rules.min_drop:
        fix = f"The baseline scored {share:.0%} on them, so lower {setting('min_drop')}."
    else:
        size = (
            f", which takes about {math.ceil(needed / passed * len(pairs)):,} like these"
            if passed
            else ""
        )
        fix = (
            f"It needs at least {needed} entries of different scenarios that the baseline passed"
            f"{size}, and has {passed}. Select more, or add {setting('strict')} or a floor."
        )
    raise BlindGate(f"this gate would pass even if every entry failed. {fix}")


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
    required = [each for each in verdicts if entries[each.id].must_pass]
    broken = (v.id for v in required if "failed" in (v.status, *v.trial_statuses, *v.rechecks))
    result = GateResult(rules, floors, early_stop=early_stop, must_pass_failed=tuple(broken))
    if baseline:
        result = _against_baseline(result, release, entries, verdicts, baseline, settings)
    unscored = [each for each in verdicts if each.status in ("error", "skipped")]
    if early_stop or not unscored or result.lost:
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
    worst = [_as_failed(v) if v.status in ("error", "skipped") else v for v in verdicts]
    at_worst = _compare(rules, release, entries, worst, baseline) if baseline else ()
    at_stake = {entry_id for each in at_worst if each.failed for entry_id in each.lost}
    at_stake |= {each.id for each in required if not each.passed}
    for floor in failed_floors("skipped", "failed"):
        name = release.canonical(floor.name)
        parts = release.summaries[name].categories if name in release.summaries else [name]
        at_stake |= {
            v.id
            for v in unscored
            if name == SELECTED
            or v.category in (floor.name, *parts)
            or name in parts_of(entries[v.id])
        }
    # Even an entry that the baseline failed can tip the test, by adding to its scenario.
    named = [each.id for each in unscored if each.id in at_stake] or [each.id for each in unscored]
    return replace(result, depends_on=tuple(named)) if at_stake else result


def _as_failed(verdict: Verdict) -> Verdict:
    trials: list[Status] = ["passed" if e == "passed" else "failed" for e in verdict.trial_statuses]
    return replace(verdict, status="failed", trial_statuses=tuple(trials))


def _floors(rules: GateRules, release: Release, board: Scoreboard | None) -> tuple[Floor, ...]:
    scores = board.scores | board.twins if board else {}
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
    judged = [each for each in verdicts if each.status in ("passed", "failed")]
    pairs = pairs_of(entries, judged, baseline)
    comparisons = _compare(rules, release, entries, judged, baseline, result.early_stop)
    own = Counter(pair.category for pair in pairs if entries[pair.id].is_own)
    power = Power()
    if pairs and rules.strict:
        power = Power(100 / len(pairs) if any(pair.before[0] for pair in pairs) else None)
    elif pairs:
        tests = len(set(scopes_of(release, entries, pairs).values()))
        whole = [each for each in pairs if not entries[each.id].twin] or pairs
        power = estimate_power(whole, rules.level / tests, rules.min_drop)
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
        cases=case_changes(baseline, entries.values()),
        rechecks=sum(len(each.rechecks) for each in verdicts),
        tolerated={name: losses_that_fail(size, rules.min_drop) - 1 for name, size in own.items()},
        unproven_gains=_unproven_gains(rules, comparisons, baseline),
    )


def _unproven_gains(
    rules: GateRules, comparisons: Sequence[Comparison], baseline: Baseline
) -> tuple[str, ...]:
    found: list[str] = []
    for each in comparisons:
        gains = each.lasting_gains
        once = [key for key in gains if key not in baseline.habits and baseline.counts[key][1] == 1]
        net = len(each.lasting_losses) - len(gains) + len(once)
        if not each.failed and net >= losses_that_fail(each.paired, rules.min_drop):
            found += once
    return tuple(dict.fromkeys(found))


def scopes_of(
    release: Release, entries: Mapping[str, Entry], pairs: Sequence[Pair]
) -> dict[str, frozenset[str]]:
    scopes = group_scopes(release, [entries[pair.id] for pair in pairs])
    # A run that stopped early may have got no further than some twins.
    if scopes[SELECTED].issubset(TWIN_CATEGORIES) and not all(e.twin for e in entries.values()):
        del scopes[SELECTED]
    return scopes | {pair.category: frozenset([pair.category]) for pair in pairs}


def _compare(
    rules: GateRules,
    release: Release,
    entries: Mapping[str, Entry],
    verdicts: Sequence[Verdict],
    baseline: Baseline,
    early_stop: EarlyStop | None = None,
) -> tuple[Comparison, ...]:
    pairs = pairs_of(entries, verdicts, baseline)
    losses, gains = map(set, lasting(entries, verdicts, baseline))
    scopes = scopes_of(release, entries, pairs) if pairs else {}
    tests = corrected_chances(pairs, scopes.values())
    comparisons = []
    for name, categories in scopes.items():
        found, p_value, p_of_gain = tests[categories]
        lost = tuple(pair.id for pair in found if pair.drop > 0 or pair.id in losses)
        lasted = [tuple(pair.id for pair in found if pair.id in each) for each in (losses, gains)]
        net = len(lasted[0]) - len(lasted[1])
        # A part of a category says nothing about a tenth of the whole.
        too_many = not early_stop and net >= losses_that_fail(len(found), rules.min_drop)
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
        figures = (change, low, high, p_value, significant, failed or too_many)
        comparisons.append(
            Comparison(name, len(found), lost, gained, *figures, lasted[0], lasted[1], too_many)
        )
    return tuple(comparisons)
