"""The gate's answer, with what a reader needs in order to weigh it."""

from dataclasses import dataclass, field

from pytest_bfcl.gate import faults, must_pass
from pytest_bfcl.gate.comparisons import Comparison
from pytest_bfcl.gate.floors import NAME as FLOORS
from pytest_bfcl.gate.floors import Floor
from pytest_bfcl.gate.matching import CaseChanges
from pytest_bfcl.gate.rules import EarlyStop, GateRules, Ruling


@dataclass(frozen=True)
class Coverage:
    """What was not compared, and what a pass could have missed."""

    left_out_for_errors: int = 0
    not_in_baseline: int = 0
    # How many of the baseline's entries this run did not select, by category.
    not_selected: dict[str, int] = field(default_factory=dict)
    # In points, for the sample. None if not even losing everything would have been significant.
    detectable_drop: float | None = None
    # What would catch a small drop, where this run could not.
    entries_needed: int | None = None
    trials_needed: int | None = None
    tolerated: dict[str, int] = field(default_factory=dict)
    unproven_gains: tuple[str, ...] = ()
    # The numbers of paired entries.
    requirements: int = 0
    sample: int = 0


@dataclass(frozen=True)
class GateResult:
    rules: GateRules
    rulings: tuple[Ruling, ...]
    floors: tuple[Floor, ...]
    early_stop: EarlyStop | None
    unsteady: tuple[str, ...]
    # How often own cases were asked again, and how many of those trials ended in an error.
    rechecks: int
    recheck_errors: int
    # The rest is empty without a baseline.
    comparisons: tuple[Comparison, ...] = ()
    cases: CaseChanges = field(default_factory=CaseChanges)
    coverage: Coverage = field(default_factory=Coverage)
    # Each as (the baseline's, this run's).
    differing_settings: dict[str, tuple[object, object]] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return all(each.status == "passed" for each in self.rulings)

    @property
    def undecided(self) -> Ruling | None:
        """Why there is no result."""
        return next((each for each in self.rulings if each.status == "undecided"), None)

    def ruling(self, rule: str) -> Ruling:
        return next((each for each in self.rulings if each.rule == rule), Ruling(rule, "passed"))

    @property
    def depends_on(self) -> tuple[str, ...]:
        """The entries with no verdict, if the answer depends on how they would have gone."""
        return self.ruling(faults.NAME).entries

    @property
    def must_pass_failed(self) -> tuple[str, ...]:
        return self.ruling(must_pass.NAME).entries

    @property
    def lasting_losses(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.comparisons for key in each.lasting_losses))

    @property
    def lasting_gains(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.comparisons for key in each.lasting_gains))

    @property
    def lost(self) -> list[str]:
        """The entries by which the gate failed. A floor fails by a score, and names none."""
        failed = (e for e in self.rulings if e.status == "failed" and e.rule != FLOORS)
        return list(dict.fromkeys(key for each in failed for key in each.entries))
