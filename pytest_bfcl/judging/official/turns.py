"""The official check of a turn: the states are equal, and the model had each expected result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Call, Entry, Step
from pytest_bfcl.core.verdicts import Alignment, Difference, Mismatch
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.judging.alignment import align_turn
from pytest_bfcl.judging.differences import MOST_DIFFERENCES
from pytest_bfcl.judging.expected_calls import own_answers
from pytest_bfcl.judging.kinds import CALLED, NO_CALLS, RESULT_MISSING, STATE_DIFFERS
from pytest_bfcl.judging.official.mends import FailedTurn, find_mend, missing_results
from pytest_bfcl.judging.official.own_turns import out_of_order, run_patterns
from pytest_bfcl.judging.official.state import state_differences
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.tools.refusals import ERROR_PREFIX
from pytest_bfcl.tools.toolbox import Toolbox, runs_own_code


class OfficialTurns:
    """A turn that expects no call is not judged. What the model does in it shows in the next."""

    def __init__(self, entry: Entry, model: Toolbox) -> None:
        self._entry, self._model, self._code = entry, model, expected_code(entry)

    @cached_property
    def _expected(self) -> Toolbox:
        return Toolbox(self._entry, beside=self._model)

    def close(self) -> None:
        if "_expected" in vars(self):
            self._expected.close()

    def check(self, turn: int, ran: Sequence[Ran], last: Step) -> Mismatch | None:
        answers, own = own_answers(self._entry, turn), [each for each in ran if each.turn == turn]
        if not self._code[turn]:
            if any(each.harmless_calls for each in answers):
                return self._compare_states()
            if answers and own and not any(self._code[turn:]):
                name = shorten(own[0].call.name)
                return Mismatch(CALLED, f"called {name}, where no call was expected", name)
            return None
        if not own and not all(each.calls for each in answers):
            return self._compare_states()
        since = max((number for number in range(turn) if self._code[number]), default=-1)
        early = [each for each in ran if since < each.turn < turn]
        aligned = align_turn(self._entry, turn, [*own, *early]) if answers else None
        wanted = self._run_expected(turn, ran, aligned)
        if not own:
            wrong: Mismatch | None = Mismatch(
                NO_CALLS, "made no call", function_name(self._code[turn][0])
            )
        elif isinstance(wanted, Mismatch):
            wrong = wanted
        else:
            ordered = aligned and answers[aligned.answer].ordered
            wrong = out_of_order(wanted, [*early, *own]) if ordered else None
            wrong = wrong or self._compare(wanted, ran)
        if not wrong:
            return None
        aligned = aligned or align_turn(self._entry, turn, [*own, *early])
        # A team's own tools may have effects, so they are not run for the sake of an explanation.
        if not (isinstance(wanted, Mismatch) or runs_own_code(self._entry)):
            failed = FailedTurn(self._entry, self._expected, ran, early, wanted, aligned, wrong)
            aligned = replace(aligned, mend=find_mend(failed))
        return replace(wrong, alignment=aligned)

    def _run_expected(
        self, turn: int, ran: Sequence[Ran], aligned: Alignment | None
    ) -> list[Ran] | Mismatch:
        if runs_own_code(self._entry) and all(each.turn != turn for each in ran):
            return []
        if aligned:
            return run_patterns(self._entry, self._expected, ran, aligned)
        calls = (Call(function_name(each), {}, each) for each in self._code[turn])
        return [Ran(turn, each, self._expected.run_code(each.code)) for each in calls]

    def _compare(self, wanted: Sequence[Ran], ran: Sequence[Ran]) -> Mismatch | None:
        if runs_own_code(self._entry):
            _require_success(wanted)
        missing = missing_results(wanted, [each.result.compared for each in ran])
        blamed = (missing[0] if missing else ran[-1]).call.name
        if wrong := self._compare_states(shorten(blamed)):
            return wrong
        if not missing:
            return None
        message = f"no call returned what {shorten(missing[0].call.code)} returns"
        differences = tuple(_result_difference(each, ran) for each in missing)
        return Mismatch(RESULT_MISSING, message, blamed, None, differences)

    def _compare_states(self, function: str = "") -> Mismatch | None:
        ignored = getattr(self._entry.expected, "ignored", ())
        found = state_differences(self._expected, self._model, ignored, MOST_DIFFERENCES)
        differences = self._model.on_thread(lambda: next(found, []), "reading the tools' state")
        if not differences:
            return None
        message = f"the state differs at {differences[0].where}"
        return Mismatch(STATE_DIFFERS, message, function, None, tuple(differences))


def _require_success(wanted: Sequence[Ran]) -> None:
    """A broken tool fails alike for every argument, and so would pass any call."""
    for each in wanted:
        if each.result.raised:
            problem = shorten(each.result.text.removeprefix(ERROR_PREFIX))
            raise Fault(
                f"the reference call {shorten(each.call.code)} failed: {problem}. "
                "A tool that is meant to refuse it must return its refusal."
            )


def _result_difference(wanted: Ran, ran: Sequence[Ran]) -> Difference:
    results = (each.result.compared for each in ran if each.call.name == wanted.call.name)
    unlike = [each for each in results if each != wanted.result.compared]
    actual = shorten(unlike[-1]) if unlike else ABSENT
    where = f"result of {shorten(wanted.call.code)}"
    return Difference(where, shorten(wanted.result.compared), actual)
