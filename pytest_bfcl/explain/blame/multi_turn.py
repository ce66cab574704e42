"""The call at fault in a conversation, which is often in a turn before the one that failed."""

from collections import Counter
from dataclasses import replace

from pytest_bfcl.core.errors import BfclError
from pytest_bfcl.core.patterns import matchers_in
from pytest_bfcl.core.records import Alignment, Entry, MadeCall, Transcript, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.reference import expected_code, reference_calls
from pytest_bfcl.explain.blame.points import Blame, blamed, brief, sentence
from pytest_bfcl.explain.blame.state import Departure, departures
from pytest_bfcl.judging.expected_calls import own_answers
from pytest_bfcl.tools.outages import OUTAGE
from pytest_bfcl.tools.toolbox import may_block, reports_error


def blame_unfinished(transcript: Transcript) -> Blame:
    """The step limit ended the last turn."""
    made = [each for each in transcript.made_calls if each.turn == len(transcript.turns) - 1]
    text, times = Counter(str(each.call) for each in made).most_common(1)[0]
    if times > 2:
        again = [each for each in made if str(each.call) == text][1]
        return blamed(
            again, f"The model called {brief(again.call)} {times} times, up to the step limit."
        )
    return blamed(
        made[-1], f"The model was still calling at the step limit, last {brief(made[-1].call)}."
    )


def blame_turns(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame | None:
    if verdict.turn is None or verdict.alignment is None:
        return None
    if (at_fault := verdict.alignment.at_fault) is not None:
        return blamed(transcript.made_calls[at_fault], sentence(verdict.message))
    if not _has_fixed_calls(entry, verdict.turn):
        return _blame_by_verdict(transcript, verdict, verdict.turn)
    turn = _FailedTurn(entry, transcript, verdict, verdict.alignment)
    if not turn.own:
        return turn.with_early_calls(turn.blame_silence())
    found = turn.blame_state() if "state" in verdict.kind else turn.blame_result()
    return turn.with_early_calls(found or turn.blame_first_unlike())


def _has_fixed_calls(entry: Entry, turn: int) -> bool:
    answers = own_answers(entry, turn)
    free = any(a.ordered or matchers_in([call.arguments for call in a.calls]) for a in answers)
    return bool(expected_code(entry)[turn]) and len(answers) < 2 and not free


def _blame_by_verdict(transcript: Transcript, verdict: Verdict, turn: int) -> Blame:
    """The turn has no fixed calls to line the model's up with."""
    text = sentence(verdict.message)
    made = (each for each in transcript.made_calls if each.turn == turn)
    if named := [each for each in made if each.call.name == verdict.function]:
        return blamed(named[-1], text)
    return Blame(turn, max(len(transcript.turns[turn]) - 1, 0), None, "", verdict.function, text)


class _FailedTurn:
    """The turn that the verdict names, with the turns before it that expected no call.

    The check skips such turns, so what the model does in them shows only in this one.
    """

    def __init__(
        self, entry: Entry, transcript: Transcript, verdict: Verdict, alignment: Alignment
    ) -> None:
        self.entry, self.code, self.verdict = entry, expected_code(entry), verdict
        self.turn = turn = alignment.turn
        self.steps = transcript.turns[turn]
        self.made = [each for each in transcript.made_calls if each.turn <= turn]
        checked = max((number for number in range(turn) if self.code[number]), default=-1)
        checked = turn if entry.rules == "strict" else checked
        self.early = [each for each in self.made if checked < each.turn < turn]
        self.own = [each for each in self.made if each.turn == turn]
        self.wanted, self.pairings = reference_calls(entry, turn), alignment.pairings
        self.partners = [None if e.made is None else self.made[e.made] for e in self.pairings]

    def blame_silence(self) -> Blame:
        """The turn has no call, perhaps because the model had made its calls already."""
        if self.early:
            partners = [each for each in self.partners if each]
            first = partners[-1] if partners else self.early[-1]
            soon = self._at(first, f"was made too soon, and turn {self.turn + 1} then has no call")
            return replace(soon, lacking=self.wanted[0].code)
        for call in reversed(self.wanted):
            asked = {each for turn in self.code[: self.turn] for each in turn}
            before = [each for each in self.made if each.call == call]
            if before and call.code not in asked and before[-1].turn == self.turn - 1:
                why = f"was made a turn too soon, and turn {self.turn + 1} then has no call"
                return self._at(before[-1], why)
        return self._missing(0)

    def blame_state(self) -> Blame | None:
        # A team's own tools may have effects, so they are not run for the sake of a report.
        if may_block(self.entry):
            return None
        code = [each for turn in self.code[: self.turn + 1] for each in turn]
        places = [each.where for each in self.verdict.differences]
        try:
            found = departures(self.entry, places, self.made, code)
        except (BfclError, RecursionError, ValueError):
            return None
        earlier = len(code) - len(self.wanted)
        if caused := [(each.made, each) for each in found if each.made]:
            # The verdict names the first place, so the blame must speak of that one too.
            made, departure = min(caused, key=lambda e: (e[1].where != places[0], e[0].position))
            changed = self._changed(made, departure)
            if departure.where == places[0] or brief(departure.where) not in changed.text:
                return changed
            return replace(
                changed, text=f"{changed.text} {brief(places[0])} is not as expected either."
            )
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
        for later in range(self.turn + 1, len(self.code)):
            if made.call in reference_calls(self.entry, later):
                return self._at(made, f"changed {where} too soon: turn {later + 1} expects it")
        if departure.untouched:
            return self._at(made, f"changed {where}, which the expected calls leave alone")
        if departure.spoiled:
            return self._at(made, f"changed {where}, which was as expected until then")
        return self._at(made, f"made {where} differ")

    def blame_result(self) -> Blame | None:
        places = [each.where for each in self.verdict.differences]
        for index, call in enumerate(self.wanted):
            if f"result of {shorten(call.code)}" in places:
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
        return blamed(self.own[-1], sentence(self.verdict.message))

    def _unmet(self, index: int) -> Blame:
        """An expected call's effect or result is lacking."""
        partner = self.partners[index]
        if partner is None:
            return self._missing(index)
        if unlike := self._unlike(index):
            return self._at(partner, f"is not the expected call: {unlike}")
        if before := self._flaw_before(index):
            return before
        if partner.result == OUTAGE:
            return self._at(partner, "was told to try again, and the model did not")
        if reports_error(partner.result):
            return self._at(partner, f"failed: {brief(partner.result)}")
        expected = brief(self.wanted[index].code)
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
                early = self._at(this, f"came before {brief(partner.call)}, and should follow it")
                return replace(early, out_of_order=True)
        return None

    def _unlike(self, index: int) -> str:
        wanted = self.wanted[index]
        keys = [key for key in wanted.arguments if key in self.pairings[index].wrong]
        return f"{keys[0]} should be {brief(repr(wanted.arguments[keys[0]]))}" if keys else ""

    def _missing(self, index: int) -> Blame:
        call = self.wanted[index]
        later = [each.step for each in self.partners[index:] if each and each.turn == self.turn]
        step = min(later, default=max(len(self.steps) - 1, 0))
        text = f"The call {brief(call.code)} is missing from turn {self.turn + 1}."
        return Blame(self.turn, step, None, call.code, call.name, text)

    def _at(self, made: MadeCall, why: str, function: str = "") -> Blame:
        idle = "" if self.code[made.turn] else " which expected no call,"
        return blamed(made, f"In turn {made.turn + 1},{idle} {brief(made.call)} {why}.", function)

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
            found = replace(self._at(last, why, found.function), lacking=found.missing)
        if found.turn == self.turn:
            also = f"The model also acted in turn {last.turn + 1}, which expected no call."
            return replace(found, text=f"{found.text} {also}", idle_turn=last.turn)
        return replace(found, idle_turn=found.turn)
