"""Counts the rows of a data set that no model could pass."""

from collections import Counter

from pytest_bfcl.core.errors import UsageError

BROKEN_JSON = "broken JSON"
ODD_SHAPE = "unknown shape"
_LONGEST_DETAIL = 100


class BadRow(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.cause, self.detail = cause, detail


class BadRows:
    """`unit` is what a row's number counts: "line" in a file, "index" in a list."""

    def __init__(self, origin: str, unit: str) -> None:
        self._origin, self._unit = origin, unit
        self._counts: Counter[str] = Counter()
        self._firsts: dict[str, str] = {}

    def add(self, number: int, problem: BadRow) -> None:
        self._counts[problem.cause] += 1
        if problem.cause not in self._firsts:
            detail = f": {problem.detail[:_LONGEST_DETAIL]}" if problem.detail else ""
            self._firsts[problem.cause] = f"{self._unit} {number}{detail}"

    def summary(self, rows: int) -> str | None:
        """Raises UsageError if over half of the rows are bad."""
        bad = self._counts.total()
        causes = "; ".join(
            f"{times:,} {cause} (first at {self._firsts[cause]})"
            for cause, times in self._counts.most_common()
        )
        if 2 * bad > rows:
            raise UsageError(
                f"{self._origin}: no model could pass {bad:,} of its {rows:,} rows, which is over "
                f"half: {causes}. Fix or remove those rows."
            )
        left_out = f"left out {bad:,} of {rows:,} rows, which no model could pass"
        return f"{self._origin}: {left_out}: {causes}." if bad else None
