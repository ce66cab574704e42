"""Ends a run as soon as it is sure of a regression, or that no group has dropped by a margin."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.gate.comparisons import group_scopes
from pytest_bfcl.gate.rechecks import change
from pytest_bfcl.gate.rules import EarlyStop, GateRules
from pytest_bfcl.gate.tenth import losses_that_fail
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.scenarios import scenario_of
from pytest_bfcl.stats.scores import SELECTED
from pytest_bfcl.stats.statistics import RunningEvidence

_RELEVANCE = "relevance and irrelevance"


class _Watch:
    """Counts a scope's verdicts in its random order. The quickest to arrive are no fair sample."""

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        self.name, self.entries = name, entries
        self.counted = 0
        self.evidence = RunningEvidence()
        self.scenarios: set[str] = set()
        self.dropped = 0.0

    def arrivals(self, arrived: Mapping[str, Verdict]) -> Iterator[tuple[Entry, Verdict]]:
        while self.counted < len(self.entries) and self.entries[self.counted].id in arrived:
            entry = self.entries[self.counted]
            self.counted += 1
            yield entry, arrived[entry.id]

    @property
    def ids(self) -> set[str]:
        return {entry.id for entry in self.entries[: self.counted]}


class SequentialGate:
    """`entries` are all the selected ones, in random order. Each must get a verdict, if a skip."""

    def __init__(
        self, rules: GateRules, release: Release, entries: Sequence[Entry], baseline: Baseline
    ) -> None:
        self._rules, self._baseline = rules, baseline
        self._arrived: dict[str, Verdict] = {}
        scopes = group_scopes(release, entries)
        # Of scopes with the same categories, the last name is the most telling.
        named = {categories: name for name, categories in scopes.items()}
        self._alarms = [
            _Watch(name, [entry for entry in entries if entry.category in categories])
            for categories, name in named.items()
        ]
        self._threshold = len(self._alarms) / rules.level
        paired = [entry for entry in entries if baseline.share(entry.id) is not None]
        groups = _smallest_groups(scopes, paired) if rules.margin else {}
        self._undecided = [_Watch(name, members) for name, members in groups.items()]
        self._cleared: list[_Watch] = []
        # The entries whose verdicts have been counted, once the run is to stop.
        self.counted: set[str] = set()
        # Entries that can wait, since they cannot help an early pass. The caller empties this.
        self.needless = [
            e.id for e in entries if groups and baseline.share(e.id) is None and not e.must_pass
        ]
        # No early pass skips a requirement that could be lost.
        self._required = {
            each.id
            for each in entries
            if each.must_pass
            or (each.required and baseline.habit(each.id, required=True) == "passes")
        }
        self._awaited, self._size = set(self._required), len(entries)

    def add(self, verdict: Verdict) -> EarlyStop | None:
        self._arrived[verdict.id] = verdict
        if verdict.passed:
            self._awaited.discard(verdict.id)
        for watch in self._alarms:
            if self._is_regression(watch):
                self.counted = watch.ids
                return EarlyStop(watch.name, watch.counted)
        for watch in [each for each in self._undecided if self._is_within_margin(each)]:
            self._undecided.remove(watch)
            self._cleared.append(watch)
            self.needless += [
                e.id for e in watch.entries[watch.counted :] if e.id not in self._required
            ]
        if self._cleared and not self._undecided and not self._awaited:
            self.counted = self._required.union(*(watch.ids for watch in self._cleared))
            if len(self.counted) == self._size:
                return None
            return EarlyStop(SELECTED, len(self.counted), tuple(w.name for w in self._cleared))
        return None

    def _is_regression(self, watch: _Watch) -> bool:
        for entry, verdict in watch.arrivals(self._arrived):
            if (drop := self._baseline.drop(verdict)) is None:
                continue
            # Variants move together, so only a scenario's first is independent evidence.
            if (scenario := scenario_of(entry)) not in watch.scenarios:
                watch.scenarios.add(scenario)
                watch.evidence.add(drop, self._rules.min_drop / 100)
            if watch.evidence.e_value >= self._threshold or (self._rules.strict and drop > 0):
                return True
        return False

    def _is_within_margin(self, watch: _Watch) -> bool:
        """Every group must be cleared, so each is tested at the full level."""
        margin, size = (self._rules.margin or 0) / 100, len(watch.entries)
        for entry, verdict in watch.arrivals(self._arrived):
            # Had the whole group dropped by the margin, the entries still to come would drop by
            # this much. So the test holds for this very selection, whatever moves together in it.
            to_come = (size * margin - watch.dropped) / (size - watch.counted + 1)
            # An entry with no verdict counts as failed.
            drop = (self._baseline.share(entry.id) or 0) - verdict.passes / (verdict.trials or 1)
            watch.dropped += drop
            watch.evidence.add(-drop, -min(margin, to_come))
            # A group that has run in full gets the usual test, at the end of a whole run.
            if watch.evidence.e_value >= 1 / self._rules.alpha and watch.counted < size:
                return True
        return watch.counted == size and self._lost_next_to_nothing(watch)

    def _lost_next_to_nothing(self, watch: _Watch) -> bool:
        """Clears an own category that has run in full, and is too small for any bet to do so."""
        if not watch.entries[0].is_own:
            return False
        verdicts = [self._arrived[entry.id] for entry in watch.entries]
        unsure = sum(each.status in ("error", "skipped") for each in verdicts)
        lost = unsure + sum(change(each, self._baseline) > 0 for each in verdicts)
        within = watch.dropped * 100 < (self._rules.margin or 0) * len(verdicts)
        return within and lost < losses_that_fail(len(verdicts), self._rules.min_drop)


def _smallest_groups(
    scopes: Mapping[str, Collection[str]], entries: Sequence[Entry]
) -> dict[str, list[Entry]]:
    """Each entry goes to one group. Those that the scoreboard has in none form groups by kind."""
    group_of = {
        category: name
        for name, categories in sorted(scopes.items(), key=lambda each: -len(each[1]))
        for category in categories
        if name != SELECTED
    }
    groups = defaultdict(list)
    for entry in entries:
        # Alone, the 16 entries of live_relevance could never be cleared.
        other = _RELEVANCE if isinstance(entry.expected, ExpectedRelevance) else entry.category
        groups[group_of.get(entry.category, other) if entry.official else entry.category].append(
            entry
        )
    return groups
