"""Judges a conversation as it goes, so that no call runs twice.

When a turn ends, its expected calls run in sessions of their own, and the two live states are
compared. This is the official check; `own_turns` adds what own cases can say.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from pytest_bfcl.core.errors import Fault, LimitExceeded, RunAborted, TimedOut
from pytest_bfcl.core.records import Alignment, Call, Difference, Entry, Mismatch, Pairing, Step
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging.expected_calls import expected_calls, own_answers, pairings
from pytest_bfcl.judging.state import state_differences
from pytest_bfcl.tools.official import bounded_steps
from pytest_bfcl.tools.toolbox import (
    ERROR_PREFIX,
    Toolbox,
    ToolResult,
    reports_error,
    runs_own_code,
)

# Protocol: the official error types.
CUT_SHORT = "multi_turn:force_terminated"
NO_CALLS = "multi_turn:empty_turn_model_response"
STATE_DIFFERS = "multi_turn:instance_state_mismatch"
RESULT_MISSING = "multi_turn:execution_response_mismatch"


class Ran(NamedTuple):
    """A call of the model's, or an expected one, and what came of it."""

    turn: int
    call: Call
    result: ToolResult


def align_turn(entry: Entry, turn: int, ran: Sequence[Ran]) -> Alignment:
    """`ran` has all of the model's calls. Runs nothing.

    Officially, a turn that expects no call is not judged, so its calls may answer the next turn's.
    """
    code = expected_code(entry)
    since = max((number for number in range(turn) if code[number]), default=-1)
    since = turn if entry.rules == "strict" else since
    own = [index for index, each in enumerate(ran) if each.turn == turn]
    places = [*own, *(index for index, each in enumerate(ran) if since < each.turn < turn)]
    # A model may get a call wrong and then right, so those that went through are paired first.
    places.sort(key=lambda index: reports_error(ran[index].result.text))
    calls = [ran[index].call for index in places]

    def aligned(answer: int) -> Alignment:
        wanted = expected_calls(entry, turn, answer)
        paired = (
            pairing._replace(made=places[pairing.made])
            if pairing.made is not None and calls[pairing.made].name == each.name
            else Pairing(None)
            for each, pairing in zip(wanted, pairings(wanted, calls), strict=True)
        )
        return Alignment(tuple(paired), turn, answer)

    def nearness(alignment: Alignment) -> tuple[bool, int, int]:
        made = [each for each in alignment.pairings if each.made is not None]
        right = sum(not each.flaw for each in made)
        if right < len(alignment.pairings):
            return False, right, 2 * len(made) - len(alignment.pairings)
        # A look that one answer has and another spares is harmless, whatever it returned.
        results = (ran[each.made or 0].result for each in made)
        return True, sum(bool(e.changes) or not e.shows_all for e in results), -right

    with_calls = [index for index, each in enumerate(own_answers(entry, turn)) if each.calls]
    return max(map(aligned, with_calls or [0]), key=nearness)


class TurnJudge:
    """Is told of each call of the model's and of each turn's end. The first failure stands."""

    def __init__(self, entry: Entry, model: Toolbox) -> None:
        self.entry, self.model = entry, model
        self.ran: list[Ran] = []
        self.turn = 0
        self.mismatch: Mismatch | None = None
        # The case is at fault. The conversation goes on, so that its replies can be judged again.
        self.fault: Fault | None = None
        self.code = expected_code(entry)

    @cached_property
    def expected(self) -> Toolbox:
        return Toolbox(self.entry, beside=self.model)

    def close(self) -> None:
        if "expected" in vars(self):
            self.expected.close()

    def add(self, calls: Sequence[Call], results: Sequence[ToolResult]) -> None:
        self.ran += (Ran(self.turn, *each) for each in zip(calls, results, strict=True))

    def end_turn(self, last: Step) -> None:
        if not (self.mismatch or self.fault) and self.turn < len(self.code):
            try:
                wrong = self.check(last)
            except LimitExceeded as cause:
                wrong = Mismatch(cause.kind, str(cause))
            except (RunAborted, TimedOut):
                raise
            except Fault as cause:
                wrong, self.fault = None, cause
            if wrong:
                alignment = wrong.alignment or align_turn(self.entry, self.turn, self.ran)
                self.mismatch = replace(wrong, turn=self.turn, alignment=alignment)
        self.turn += 1

    @property
    def own(self) -> list[Ran]:
        """The model's calls in this turn."""
        return [each for each in self.ran if each.turn == self.turn]

    def check(self, last: Step) -> Mismatch | None:
        # What a model does in a turn that expects no call shows in the next one, if there is one.
        if not (code := self.code[self.turn]):
            return None
        if not self.own:
            return Mismatch(NO_CALLS, "made no call", function_name(code[0]))
        calls = (Call(function_name(each), {}, each) for each in code)
        return self.compare([Ran(self.turn, e, self.expected.run_code(e.code)) for e in calls])

    def compare(self, wanted: Sequence[Ran]) -> Mismatch | None:
        """The states must be equal, and the model must have had each expected result."""
        if runs_own_code(self.entry):
            require_success(wanted)
        missing = _missing_results(wanted, self.ran)
        blamed = (missing[0] if missing else self.ran[-1]).call.name
        if wrong := self.compare_states(shorten(blamed)):
            return wrong
        if not missing:
            return None
        message = f"no call returned what {shorten(missing[0].call.code)} returns"
        differences = tuple(_result_difference(each, self.ran) for each in missing)
        return Mismatch(RESULT_MISSING, message, blamed, None, differences)

    def compare_states(self, function: str = "") -> Mismatch | None:
        expected = self.expected
        differences = self.model.on_thread(
            lambda: self._state_differences(expected), "reading the tools' state"
        )
        if not differences:
            return None
        message = f"the state differs at {differences[0].where}"
        return Mismatch(STATE_DIFFERS, message, function, None, differences)

    def _state_differences(self, expected: Toolbox) -> tuple[Difference, ...]:
        ignored = getattr(self.entry.expected, "ignored", ())
        for theirs, ours in zip(expected.sessions, self.model.sessions, strict=True):
            # Counting steps slows a comparison down.
            with bounded_steps() if ours.tangled else nullcontext():
                for (name, one), other in zip(
                    theirs.state().items(), ours.state().values(), strict=True
                ):
                    if differences := state_differences(name, one, other, ignored):
                        return differences
        return ()


def require_success(wanted: Sequence[Ran]) -> None:
    """A broken tool fails alike for every argument, and so would pass any call."""
    for _, call, result in wanted:
        if result.raised:
            problem = shorten(result.text.removeprefix(ERROR_PREFIX))
            raise Fault(
                f"the reference call {shorten(call.code)} failed: {problem}. "
                "A tool that is meant to refuse it must return its refusal."
            )


def _missing_results(wanted: Sequence[Ran], ran: Sequence[Ran]) -> list[Ran]:
    """A result from any turn so far counts, as often as it came."""
    available = Counter(each.result.compared for each in ran)
    missing = []
    for each in wanted:
        available[each.result.compared] -= 1
        if available[each.result.compared] < 0:
            missing.append(each)
    return missing


def _result_difference(wanted: Ran, ran: Sequence[Ran]) -> Difference:
    results = (each.result.compared for each in ran if each.call.name == wanted.call.name)
    unlike = [each for each in results if each != wanted.result.compared]
    actual = shorten(unlike[-1]) if unlike else ABSENT
    where = f"result of {shorten(wanted.call.code)}"
    return Difference(where, shorten(wanted.result.compared), actual)
