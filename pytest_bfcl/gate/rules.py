"""What the gate's rules are given, and what each of them gives back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.stats.baseline import Baseline

# A score that is 70 on paper must not miss a floor of 70 in binary.
ROUNDING = 1e-9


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
class EarlyStop:
    scope: str
    after: int
    # The groups that are within the margin, if the run stopped with a pass.
    cleared: Sequence[str] = ()


@dataclass(frozen=True)
class Evidence:
    rules: GateRules
    release: Release
    entries: Mapping[str, Entry]
    verdicts: Sequence[Verdict]
    baseline: Baseline | None = None
    # How many entries each category has in full.
    sizes: Mapping[str, int] = field(default_factory=dict)
    early_stop: EarlyStop | None = None
    # Where the own cases were loaded from, and the rows that could not be read. See `Baseline`.
    sources: Collection[str] = ()
    left_out: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def judged(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.status in ("passed", "failed")]

    @cached_property
    def requirements(self) -> list[Verdict]:
        """Those that both sides have judged."""
        required = (each for each in self.judged if self.entries[each.id].required)
        return [each for each in required if self.baseline and self.baseline.tally(each.id)[1]]


@dataclass(frozen=True)
class Ruling:
    rule: str
    status: Literal["passed", "failed", "undecided"]
    # The entries that it rests on.
    entries: tuple[str, ...] = ()
    # Why it is undecided, as part of a sentence.
    reason: str = ""
    # The scopes that it fails, if it is a rule on scopes.
    scopes: tuple[str, ...] = ()

    @classmethod
    def of_scopes(cls, rule: str, lost: Mapping[str, Sequence[str]]) -> "Ruling":
        """`lost` has the lost entries of each scope that fails."""
        entries = dict.fromkeys(key for each in lost.values() for key in each)
        return cls(rule, "failed" if lost else "passed", tuple(entries), scopes=tuple(lost))

    @classmethod
    def failing(cls, rule: str, entries: Collection[str], fails: bool | None = None) -> "Ruling":
        """By default, it fails if there is any such entry."""
        fails = bool(entries) if fails is None else fails
        return cls(rule, "failed" if fails else "passed", tuple(dict.fromkeys(entries)))
