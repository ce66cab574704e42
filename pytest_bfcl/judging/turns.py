"""Follows a conversation as it goes, so that no call has to run twice."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.errors import Fault, LimitExceeded, RunAborted, TimedOut
from pytest_bfcl.core.records import Call, Entry, Step
from pytest_bfcl.core.verdicts import Mismatch
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging.protocol import Judge, Ran
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult


class Turns:
    """Is told of each call of the model's and of each turn's end. The first failure stands."""

    def __init__(self, judge: Judge, entry: Entry, model: Toolbox) -> None:
        self.expected = len(expected_code(entry))
        self.mismatch: Mismatch | None = None
        # The case is at fault. The conversation goes on, so that its replies can be judged again.
        self.fault: Fault | None = None
        self._check = judge.turn_check(entry, model)
        self._ran: list[Ran] = []
        self._turn = 0

    def add(self, calls: Sequence[Call], results: Sequence[ToolResult]) -> None:
        for call, result in zip(calls, results, strict=True):
            made = call if result.latest is None else replace(call, latest=result.latest)
            self._ran.append(Ran(self._turn, made, result, len(self._ran)))

    def end_turn(self, last: Step) -> None:
        if not (self.mismatch or self.fault) and self._turn < self.expected:
            try:
                wrong = self._check.check(self._turn, self._ran, last)
            except LimitExceeded as cause:
                wrong = Mismatch(cause.kind, str(cause))
            except (RunAborted, TimedOut):
                raise
            except Fault as cause:
                wrong, self.fault = None, cause
            if wrong:
                self.mismatch = replace(wrong, turn=self._turn) if wrong.turn is None else wrong
        self._turn += 1

    def close(self) -> None:
        self._check.close()
