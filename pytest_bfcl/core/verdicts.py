"""The frozen records of a judgement: the verdict, and what it says about the model's calls."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pytest_bfcl.core.flaws import Flaw

Status = Literal["passed", "failed", "error", "skipped"]
# The kind of a selected entry's verdict when the run ended before it.
NOT_RUN = "not_run"


@dataclass(frozen=True, slots=True)
class Difference:
    """One argument, result or piece of state that is not as expected, for people to read."""

    where: str
    expected: str
    actual: str


class Pairing(NamedTuple):
    """Which of the model's calls answers an expected one."""

    # Its index in `Transcript.calls`. None if the expected call is missing.
    made: int | None
    # The arguments that are wrong, missing or unexpected.
    wrong: tuple[str, ...] = ()
    # The first thing that is wrong with it, if anything is.
    message: str = ""


class Mend(NamedTuple):
    """A change to the model's calls that removes the difference which the verdict names."""

    # "repeat" makes a call once more, and "postpone" moves calls from an earlier turn to this one.
    action: Literal["remove", "replace", "insert", "repeat", "move", "postpone"]
    # Indexes in `Transcript.calls`, and among the turn's expected calls.
    made: tuple[int, ...] = ()
    expected: tuple[int, ...] = ()
    # In a replay, the whole turn then passed.
    passes: bool = False


@dataclass(frozen=True, slots=True)
class Alignment:
    """How the model's calls stand to the nearest answer, in the first turn that failed."""

    pairings: tuple[Pairing, ...]
    turn: int = 0
    # That answer's index, where an own case has several.
    answer: int = 0
    # In a conversation, where the judge has found one.
    mend: Mend | None = None

    @classmethod
    def without(cls, turn: int, made: int) -> "Alignment":
        """Blames the call with this index, which should not have been made, and pairs none."""
        return cls((), turn, mend=Mend("remove", (made,)))


@dataclass(frozen=True, slots=True)
class Mismatch:
    """What a check finds wrong. `kind` is the official error type where there is one."""

    kind: str
    message: str
    function: str = ""
    # Counted from 0.
    turn: int | None = None
    differences: tuple[Difference, ...] = ()
    alignment: Alignment | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """The outcome for one entry. It is true only if the entry passed."""

    id: str
    category: str
    status: Status
    kind: str = ""
    message: str = ""
    function: str = ""
    turn: int | None = None
    differences: tuple[Difference, ...] = ()
    # The status of each trial, where the entry was asked several times.
    trial_statuses: tuple[Status, ...] = ()
    # The statuses of further trials, which only tell the gate whether this verdict lasts.
    rechecks: tuple[Status, ...] = field(default=(), compare=False, repr=False)
    # Of a failure, for explanations and partial credit.
    alignment: Alignment | None = field(default=None, compare=False, repr=False)
    flaw: Flaw | None = field(default=None, compare=False)

    @property
    def trials(self) -> int:
        return len(self.trial_statuses) or int(self.status != "skipped")

    @property
    def passes(self) -> int:
        return (self.trial_statuses or (self.status,)).count("passed")

    @property
    def rechecked(self) -> tuple[int, int]:
        """The passes and trials among the rechecks. One that ended in an error is neither."""
        return self.rechecks.count("passed"), len(self.rechecks) - self.rechecks.count("error")

    @property
    def tally(self) -> tuple[int, int]:
        """The passes and trials, rechecks included."""
        passes, trials = self.rechecked
        return self.passes + passes, self.trials + trials

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed
