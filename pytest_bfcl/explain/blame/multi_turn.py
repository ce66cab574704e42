"""The call at fault in a conversation, which is often in a turn before the one that failed."""

from collections import Counter
from dataclasses import replace

from pytest_bfcl.core.errors import BfclError
from pytest_bfcl.core.records import Entry, ExpectedTurns, Transcript, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.explain.blame.points import (
    Blame,
    MadeCall,
    brief,
    differing_arguments,
    line_up,
    made_calls,
    reference_call,
    reports_error,
    sentence,
)
from pytest_bfcl.explain.blame.state import Departure, departures
from pytest_bfcl.tools.toolbox import may_block


def blame_unfinished(transcript: Transcript) -> Blame:
    """The step limit ended the last turn."""
    made = [each for each in made_calls(transcript) if each.turn == len(transcript.turns) - 1]
    text, times = Counter(str(each.call) for each in made).most_common(1)[0]
    if times > 2:
        again = [each for each in made if str(each.call) == text][1]
        return again.blamed(f"The model called {again} {times} times, up to the step limit.")
    return made[-1].blamed(f"The model was still calling at the step limit, last {made[-1]}.")


def blame_turns(
    entry: Entry, expected: ExpectedTurns, transcript: Transcript, verdict: Verdict
) -> Blame | None:
    if verdict.turn is None:
        return None
    if not expected.turns[verdict.turn] or (expected.answers and expected.answers[verdict.turn]):
        return _blame_by_verdict(transcript, verdict, verdict.turn)
    turn = _FailedTurn(entry, expected, transcript, verdict)
    if not turn.own:
        return turn.with_early_calls(turn.blame_silence())
    found = turn.blame_state() if "state" in verdict.kind else turn.blame_result()
    return turn.with_early_calls(found or turn.blame_first_unlike())


def _blame_by_verdict(transcript: Transcript, verdict: Verdict, turn: int) -> Blame:
    """The turn has no fixed calls to line the model's up with."""
    text = sentence(verdict.message)
    made = (each for each in made_calls(transcript) if each.turn == turn)
    if named := [each for each in made if each.call.name == verdict.function]:
        return named[-1].blamed(text)
    return Blame(turn, max(len(transcript.turns[turn]) - 1, 0), None, "", verdict.function, text)


class _FailedTurn:
    """The turn that the verdict names, with the turns before it that expected no call.

    The check skips such turns, so what the model does in them shows only in this one.
    """

    def __init__(
        self, entry: Entry, expected: ExpectedTurns, transcript: Transcript, verdict: Verdict
    ) -> None:
        self.entry, self.expected, self.verdict = entry, expected, verdict
        self.turn = turn = verdict.turn or 0
        self.steps = transcript.turns[turn]
        self.made = [each for each in made_calls(transcript) if each.turn <= turn]
        checked = max((number for number in range(turn) if expected.turns[number]), default=-1)
        self.early = [each for each in self.made if checked < each.turn < turn]
        self.own = [each for each in self.made if each.turn == turn]
        self.wanted = [reference_call(entry, source) for source in expected.turns[turn]]
        self.partners = line_up(self.wanted, [*self.own, *self.early])

    def blame_silence(self) -> Blame:
        """The turn has no call, perhaps because the model had made its calls already."""
        if self.early:
            partners = [each for each in self.partners if each]
            first = partners[-1] if partners else self.early[-1]
            return self._at(first, f"was made too soon, and turn {self.turn + 1} then has no call")
        for call in reversed(self.wanted):
            asked = {each for turn in self.expected.turns[: self.turn] for each in turn}
            before = [each for each in self.made if each.call == call]
            if before and call.source not in asked and before[-1].turn == self.turn - 1:
                why = f"was made a turn too soon, and turn {self.turn + 1} then has no call"
                return self._at(before[-1], why)
        return self._missing(0)

    def blame_state(self) -> Blame | None:
        # A team's own tools may have effects, so they are not run for the sake of a report.
        if may_block(self.entry):
            return None
        sources = [source for turn in self.expected.turns[: self.turn + 1] for source in turn]
        places = [each.where for each in self.verdict.differences]
        try:
            found = departures(self.entry, places, self.made, sources)
        except (BfclError, RecursionError, ValueError):
            return None
        earlier = len(sources) - len(self.wanted)
        if caused := [(each.made, each) for each in found if each.made]:
            made, departure = min(caused, key=lambda pair: pair[0].position)
            return self._changed(made, departure)
        lacking = [each.lacking - earlier for each in found if each.lacking is not None]
        lacking = [index for index in lacking if index >= 0]
        return self._unmet(min(lacking)) if lacking else None

    def _changed(self, made: MadeCall, departure: Departure) -> Blame:
        where = brief(departure.where)
        if made in self.partners and made.turn == self.turn:
            index = self.partners.index(made)
            if unlike := self._unlike(index):
                return self._at(made, f"made {where} differ: {unlike}")
            added = [key for key in made.call.arguments if key not in self.wanted[index].arguments]
            if named := [key for key in added if str(key) in departure.where]:
                return self._at(made, f"made {where} differ: {named[0]} should be left out")
            # The call is as expected, so something before it set it up wrongly.
            if before := self._flaw_before(index):
                return before
        earlier = (each for each in self.made if each.position < made.position)
        if any(each.call == made.call and not reports_error(each.result) for each in earlier):
            return self._at(made, f"repeats an earlier call, and made {where} differ")
        for later, sources in list(enumerate(self.expected.turns))[self.turn + 1 :]:
            if made.call in (reference_call(self.entry, source) for source in sources):
                return self._at(made, f"changed {where} too soon: turn {later + 1} expects it")
        if departure.untouched:
            return self._at(made, f"changed {where}, which the expected calls leave alone")
        if departure.spoiled:
            return self._at(made, f"changed {where}, which was as expected until then")
        return self._at(made, f"made {where} differ")

    def blame_result(self) -> Blame | None:
        places = [each.where for each in self.verdict.differences]
        for index, call in enumerate(self.wanted):
            if f"result of {shorten(call.source)}" in places:
                return self._unmet(index)
        return None

    def blame_first_unlike(self) -> Blame:
        """Without a trace of the state, the calls themselves are all there is to go by."""
        for index, partner in enumerate(self.partners):
            if partner is None or self._unlike(index):
                return self._unmet(index)
        extra = [each for each in (*self.early, *self.own) if each not in self.partners]
        if working := [each for each in extra if not reports_error(each.result)]:
            # Calls that only read tend to come first.
            return self._at(working[-1], "is not among the expected calls")
        return self.own[-1].blamed(sentence(self.verdict.message))

    def _unmet(self, index: int) -> Blame:
        """An expected call's effect or result is lacking."""
        partner = self.partners[index]
        if partner is None:
            return self._missing(index)
        if unlike := self._unlike(index):
            return self._at(partner, f"is not the expected call: {unlike}")
        if before := self._flaw_before(index):
            return before
        if reports_error(partner.result):
            return self._at(partner, f"failed: {brief(partner.result)}")
        expected = brief(self.wanted[index].source)
        return self._at(partner, f"did not have the effect or the result of {expected}")

    def _flaw_before(self, index: int) -> Blame | None:
        """An expected call that had to come before this one, and did not."""
        this = self.partners[index]
        assert this is not None
        for number in reversed(range(index)):
            partner = self.partners[number]
            if partner is None:
                if all(each.call != self.wanted[number] for each in self.made):
                    return self._missing(number)
            elif unlike := self._unlike(number):
                return self._at(partner, f"is not the expected call: {unlike}")
            elif partner.position > this.position:
                return self._at(this, f"came before {partner}, and should follow it")
        return None

    def _unlike(self, index: int) -> str:
        wanted, partner = self.wanted[index], self.partners[index]
        keys = differing_arguments(wanted, partner.call) if partner else []
        return f"{keys[0]} should be {brief(repr(wanted.arguments[keys[0]]))}" if keys else ""

    def _missing(self, index: int) -> Blame:
        call = self.wanted[index]
        later = [each.step for each in self.partners[index:] if each and each.turn == self.turn]
        step = min(later, default=max(len(self.steps) - 1, 0))
        text = f"The call {brief(call.source)} is missing from turn {self.turn + 1}."
        return Blame(self.turn, step, None, call.source, call.name, text)

    def _at(self, made: MadeCall, why: str, function: str = "") -> Blame:
        idle = "" if self.expected.turns[made.turn] else " which expected no call,"
        return made.blamed(f"In turn {made.turn + 1},{idle} {made} {why}.", function)

    def with_early_calls(self, found: Blame) -> Blame:
        """Adds that the model acted where it should have asked or declined."""
        if not self.early:
            return found
        last = next(
            (e for e in reversed(self.early) if not reports_error(e.result)), self.early[-1]
        )
        if found.missing:
            # A model that has worked around what it lacked takes the job for done.
            why = f"was made, and turn {self.turn + 1} then lacks {brief(found.missing)}"
            found = self._at(last, why, found.function)
        if found.turn == self.turn:
            also = f"The model also acted in turn {last.turn + 1}, which expected no call."
            return replace(found, text=f"{found.text} {also}", idle_turn=last.turn)
        return replace(found, idle_turn=found.turn)
