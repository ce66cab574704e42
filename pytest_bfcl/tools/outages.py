"""The passing failures of a flaky twin's tools."""

from collections.abc import Sequence

from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.entries.reference import expected_functions

OUTAGE = '{"error": "The service was briefly unavailable, so this call had no effect. Try again."}'


class Outages:
    """Only a call that the turn needs can fail, so a failure never hides a harmful call."""

    def __init__(self, entry: Entry) -> None:
        self._needed = expected_functions(entry) if entry.twin and entry.twin.flaky else []
        self._tried: set[str] = set()

    def calls_that_run(self, calls: Sequence[Call], turn: int) -> int:
        """How many of a reply's calls go through. Those after a failure may depend on it."""
        needed = self._needed[turn] if turn < len(self._needed) else None
        if not needed:
            return len(calls)
        firsts = (
            at for at, e in enumerate(calls) if e.name in needed and e.name not in self._tried
        )
        running = next(firsts, len(calls))
        self._tried.update(each.name for each in calls[running:] if each.name in needed)
        return running
