"""Says now and then how far a run has come, and what it is waiting for."""

import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

from pytest_bfcl.core.wording import count
from pytest_bfcl.run.run import Run

_ON_A_TERMINAL, _IN_A_LOG = 10.0, 30.0


class Progress:
    """A `tick` for a run. `show` may return False for "not now", and is then asked again."""

    def __init__(
        self, show: Callable[[str], bool | None], seconds: float | None, terminal: bool
    ) -> None:
        self._show = show
        self._seconds = (_ON_A_TERMINAL if terminal else _IN_A_LOG) if seconds is None else seconds
        self._shown = time.monotonic()
        self._replies = 0

    def __call__(self, run: Run) -> None:
        now = time.monotonic()
        due = 0 < self._seconds <= now - self._shown and len(run.verdicts) < len(run.plan.entries)
        if due and self._show(self._line(run, now)) is not False:
            self._shown, self._replies = now, run.responder.replies

    def _line(self, run: Run, now: float) -> str:
        statuses = Counter(each.status for each in list(run.verdicts.values()))
        done = statuses.total() - statuses["skipped"]
        waiting = run.responder.in_flight
        parts = [f"{done:,} of {count(len(run.plan.entries) - statuses['skipped'], 'entry')} done"]
        if done:
            parts.append(f"{statuses['passed'] / done:.1%} passed")
        parts += [count(statuses["error"], "error"), f"{count(len(waiting), 'request')} in flight"]
        # A conversation takes about as long as it has turns, and the long ones come first.
        turns = Counter[str]()
        for entry in run.plan.entries:
            turns[getattr(run.verdicts.get(entry.id), "status", "open")] += len(entry.turns)
        if done:
            held = turns["passed"] + turns["failed"] + turns["error"]
            left = (now - run.began) * turns["open"] / held
            parts.append(f"about {timedelta(seconds=round(left))} left")
        line = f"BFCL: {', '.join(parts)}."
        if run.responder.replies > self._replies or run.plan.config.replay:
            return line
        if not waiting:
            return f"{line} Waiting for {'tools' if run.scheduler.busy else 'the model to open'}."
        talk, since = next(iter(waiting.items()))
        return f"{line} Waiting for the model's reply to {talk.entry.id}, for {now - since:.0f} s."
