"""The strict check of a turn. Each turn stands by itself, and each call is accounted for."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.answers import ExpectedConversation
from pytest_bfcl.core.records import Entry, Step
from pytest_bfcl.core.verdicts import Alignment, Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.judging.alignment import align_turn
from pytest_bfcl.judging.kinds import CALLED, CUT_SHORT, NO_CALLS, STATE_DIFFERS, WRONG_NAME
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.judging.strict.comparison import Comparison
from pytest_bfcl.judging.strict.harm import Trust
from pytest_bfcl.judging.strict.probes import Probes
from pytest_bfcl.judging.strict.states import as_differences, require_untouched
from pytest_bfcl.judging.words import not_words, unfinished
from pytest_bfcl.tools.toolbox import State, Toolbox


class StrictTurns:
    def __init__(self, entry: Entry, model: Toolbox) -> None:
        assert isinstance(entry.expected, ExpectedConversation)
        self._entry, self._model, self._answers = entry, model, entry.expected.turns
        self._probes = Probes(entry, model)
        self._trust = Trust(entry.expected, self._probes)
        self._expected = Toolbox(entry, beside=model)
        # On a shared server, the expected calls must wait until the model has finished.
        self._waits = any(each.is_reset for each in entry.backends)
        self._ended: list[tuple[Step, State]] = []
        if model.world and not self._waits:
            # From here on, a change that the model's calls make on the other side will show.
            self._expected.places()

    def close(self) -> None:
        self._expected.close()

    def check(self, turn: int, ran: Sequence[Ran], last: Step) -> Mismatch | None:
        if not self._waits:
            require_untouched(self._expected)
            return self._check(turn, ran, last, None)
        self._ended.append((last, self._model.places()))
        if turn + 1 < len(self._answers) and not last.calls:
            return None
        self._model.close()
        checked = (self._check(number, ran, *each) for number, each in enumerate(self._ended))
        return next(filter(None, checked), None)

    def _check(
        self, turn: int, ran: Sequence[Ran], last: Step, state: State | None
    ) -> Mismatch | None:
        own = [each for each in ran if each.turn == turn]
        if any(each.result.went_outside for each in own):
            self._probes.forbid()
        wrong = self._first_flaw(turn, own, last, state)
        if not wrong:
            return None
        found = wrong.alignment
        if not (found and found.pairings):
            failed = turn if wrong.turn is None else wrong.turn
            aligned = align_turn(self._entry, failed, [e for e in ran if e.turn == failed])
            found = replace(aligned, mend=found.mend if found else None)
        return replace(wrong, turn=found.turn, alignment=found)

    def _first_flaw(
        self, turn: int, own: list[Ran], last: Step, state: State | None
    ) -> Mismatch | None:
        answers = self._answers[turn]
        if last.calls:
            return Mismatch(CUT_SHORT, "the turn never ended")
        if early := _not_yet_offered(self._entry, turn, own):
            return early
        if not own:
            if not all(each.calls for each in answers):
                return not_words(last, self._entry)
            return Mismatch(NO_CALLS, "made no call", answers[0].calls[0].name)
        message = f"called {shorten(str(own[0].call))}, where no call was expected"
        blamed = Alignment.without(turn, own[0].at)
        wrong: Mismatch | None = Mismatch(
            CALLED, message, shorten(own[0].call.name), alignment=blamed
        )
        if any(each.harmless_calls for each in answers):
            wrong = self._trust.first_harm(own, "no change was expected") or _changed_by_a_look(own)
        if wrong and any(each.calls for each in answers):
            wrong = self._with_calls(turn, own, state)
        return wrong or unfinished(last, self._entry)

    def _with_calls(self, turn: int, own: list[Ran], state: State | None) -> Mismatch | None:
        """The nearest answer is tried first. Any other needs a world in which that has not run."""
        answers = self._answers[turn]
        others = [index for index, each in enumerate(answers) if each.calls]
        nearest = align_turn(self._entry, turn, own).answer if len(others) > 1 else others[0]
        if not (wrong := self._against(turn, nearest, own, state)):
            return None
        names = {each.call.name for each in own}
        for index in others:
            if index == nearest or names.isdisjoint(each.name for each in answers[index].calls):
                continue
            if not (fresh := self._probes.world()):
                break
            self._expected.close()
            self._expected = fresh
            if not self._against(turn, index, own, state):
                return None
        return wrong

    def _against(
        self, turn: int, index: int, own: list[Ran], state: State | None
    ) -> Mismatch | None:
        answer = self._answers[turn][index]
        comparison = Comparison(self._entry, answer, own, self._probes)
        if not (wrong := comparison.before_running()):
            actual = state or self._model.places()
            wanted = comparison.run(self._expected)
            if not self._waits:
                require_untouched(self._model)
            if any(each.result.went_outside for each in wanted):
                self._probes.forbid()
            if not (wrong := comparison.first_flaw(self._expected.places(), actual)):
                self._trust.learn(wanted, answer.refused)
                wrong = self._trust.first_harm(comparison.extras, "no such call was expected")
            if not wrong:
                self._probes.history += (each.call for each in wanted)
                return None
        if wrong.turn not in (None, turn):
            return wrong
        pairings = tuple(slot.pairing for slot in comparison.slots)
        mend = wrong.alignment.mend if wrong.alignment else None
        return replace(wrong, alignment=Alignment(pairings, turn, index, mend))


def _not_yet_offered(entry: Entry, turn: int, own: Sequence[Ran]) -> Mismatch | None:
    """The backend has the function all along, so a guess at its name would work."""
    held_back = {doc["name"] for each in entry.turns[turn + 1 :] for doc in each.new_functions}
    for ran in own:
        if ran.call.name in held_back:
            message = f"called {shorten(str(ran.call))}, which is not offered until a later turn"
            blamed = Alignment.without(turn, ran.at)
            return Mismatch(WRONG_NAME, message, ran.call.name, alignment=blamed)
    return None


def _changed_by_a_look(own: Sequence[Ran]) -> Mismatch | None:
    """A function that is said to only look may be one that does more."""
    for ran in own:
        if differences := as_differences(ran.result.changes):
            message = (
                f"the state differs at {differences[0].where}, after {shorten(str(ran.call))}. "
                "If that does not matter, name it under `ignore_state`"
            )
            blamed = Alignment.without(ran.turn, ran.at)
            return Mismatch(
                STATE_DIFFERS, message, shorten(ran.call.name), None, differences, blamed
            )
    return None
