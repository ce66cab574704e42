"""Counts what is left out of a data set."""

from collections import Counter

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.wording import count

BROKEN_JSON = "broken JSON"
ODD_SHAPE = "unknown shape"
NO_ANSWER = "no answer to a question"
UNREAD_CALL = "text that looks like a call and cannot be read"
# Nothing is wrong with such a row, so it never makes a file bad.
NOT_TO_LEARN = "marked as not to be learnt"
_LONGEST_DETAIL = 100


class BadRow(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.cause, self.detail = cause, detail


class _Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._firsts: dict[str, str] = {}

    def add(self, place: str, problem: BadRow) -> None:
        self.counts[problem.cause] += 1
        if problem.cause not in self._firsts:
            detail = f": {problem.detail[:_LONGEST_DETAIL]}" if problem.detail else ""
            self._firsts[problem.cause] = f"{place}{detail}"

    def __str__(self) -> str:
        return "; ".join(
            f"{times:,} {cause} (first at {self._firsts[cause]})"
            for cause, times in self.counts.most_common()
        )


class LeftOut:
    """`unit` is what a row's number counts: "line" or "row" in a file, "index" in a list."""

    def __init__(self, origin: str, unit: str) -> None:
        self._origin, self._unit = origin, unit
        self._rows, self._turns = _Tally(), _Tally()

    def add_row(self, number: int, problem: BadRow) -> None:
        self._rows.add(f"{self._unit} {number}", problem)

    def add_turn(self, number: int, problem: BadRow) -> None:
        self._turns.add(f"{self._unit} {number}", problem)

    def notes(self, rows: int, hint: str) -> list[str]:
        """Raises UsageError if over half of the rows are bad. `hint` speaks of the columns."""
        counts = self._rows.counts
        bad = counts.total() - counts[NOT_TO_LEARN]
        if 2 * bad > rows or counts.total() == rows:
            fix = hint if counts[ODD_SHAPE] or counts[NO_ANSWER] else "Fix or remove those rows."
            raise UsageError(
                f"{self._origin}: no case comes of {counts.total():,} of its {rows:,} rows, which "
                f"is over half: {self._rows}. {fix}"
            )
        notes = [f"left out {counts.total():,} of {rows:,} rows: {self._rows}"] if counts else []
        if turns := self._turns.counts.total():
            notes.append(f"left out {count(turns, 'turn')} of other rows: {self._turns}")
        return [f"{self._origin}: {each}." for each in notes]
