"""The strict judge of a conversation. Each turn stands by itself, and each call is accounted for.

A call of the model's is an expected one, or is harmless, or takes the place of an expected one
where the state shows that it did the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pytest_bfcl.core.answers import Answer, ExpectedConversation
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Alignment, Difference, Entry, Mismatch, Step
from pytest_bfcl.core.validation import violations
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.judging.calls import WRONG_ORDER
from pytest_bfcl.judging.expected_calls import UNFIT, PatternCall
from pytest_bfcl.judging.own_turns import CALLED, NO_MATCH, OwnTurnJudge
from pytest_bfcl.judging.pairing import pair_up
from pytest_bfcl.judging.state import MOST_DIFFERENCES, text_difference
from pytest_bfcl.judging.turns import (
    CUT_SHORT,
    NO_CALLS,
    RESULT_MISSING,
    STATE_DIFFERS,
    Ran,
    align_turn,
    require_success,
)
from pytest_bfcl.judging.words import not_words
from pytest_bfcl.tools.snapshots import Snapshot, as_leaf
from pytest_bfcl.tools.toolbox import UNAVAILABLE, Toolbox


class StrictTurnJudge(OwnTurnJudge):
    def __init__(self, entry: Entry, model: Toolbox) -> None:
        super().__init__(entry, model)
        assert isinstance(entry.expected, ExpectedConversation)
        self._answers, self._read_only = entry.expected.turns, entry.expected.read_only
        # On a shared server, the expected calls must wait until the model has finished.
        self._waits = any(each.is_reset for each in entry.backends)
        self._ended: list[tuple[Step, Snapshot | None]] = []

    def end_turn(self, last: Step) -> None:
        if not self._waits:
            super().end_turn(last)
            return
        try:
            self._ended.append((last, self.model.snapshot()))
        except Fault as cause:
            self._ended.append((last, None))
            self.fault = self.fault or cause
        self.turn += 1
        if self.turn == len(self._answers) or last.calls:
            self.model.close()
            self.turn = 0
            for step, _ in self._ended:
                super().end_turn(step)

    def check(self, last: Step) -> Mismatch | None:
        answers, own = self._answers[self.turn], self.own
        if last.calls:
            return Mismatch(CUT_SHORT, "the turn never ended")
        harmful = next(filter(self.harm, own), None)
        idle = [each for each in answers if not each.calls]
        if idle and (not own or (not harmful and any(each.harmless_calls for each in idle))):
            return not_words(last, self.entry)
        if len(idle) == len(answers):
            if harmful and any(each.harmless_calls for each in idle):
                return self.extra_call(harmful, "no change was expected")
            message = f"called {shorten(str(own[0].call))}, where no call was expected"
            return self.blaming(own[0], Mismatch(CALLED, message))
        if not own:
            return Mismatch(
                NO_CALLS, "made no call", next(a for a in answers if a.calls).calls[0].name
            )
        alignment = align_turn(self.entry, self.turn, self.ran)
        wanted = self.run_answer(answers[alignment.answer], alignment)
        if isinstance(wanted, Mismatch):
            return replace(wanted, alignment=alignment)
        require_success(wanted)
        wrong = _Comparison(self, answers[alignment.answer], wanted).first_flaw()
        at_fault = wrong.alignment.at_fault if wrong and wrong.alignment else None
        return wrong and replace(wrong, alignment=replace(alignment, at_fault=at_fault))

    def is_read_only(self, ran: Ran) -> bool:
        return ran.result.read_only or ran.call.name in (self._read_only or ())

    def harm(self, ran: Ran) -> str:
        """Why the call is not known to be harmless. Empty if it is."""
        result = ran.result
        if self.is_read_only(ran):
            return ""
        if result.changes:
            return f"it changed {shorten(next(iter(result.changes)))}"
        if result.refused or (result.shows_all and self._read_only is None):
            return ""
        unseen = "" if self._read_only is not None else "no state shows that it is harmless, and "
        return f"{unseen}{shorten(ran.call.name)} is not listed under `read_only`"

    def extra_call(self, ran: Ran, where: str = "no such call was expected") -> Mismatch:
        message = f"called {shorten(str(ran.call))}, where {where}: {self.harm(ran)}"
        changes = islice(ran.result.changes.items(), MOST_DIFFERENCES)
        differences = tuple(
            text_difference(at, old or ABSENT, new or ABSENT) for at, (old, new) in changes
        )
        return self.blaming(ran, Mismatch(CALLED, message, differences=differences))

    def blaming(self, ran: Ran, wrong: Mismatch) -> Mismatch:
        index = next(at for at, each in enumerate(self.ran) if each is ran)
        alignment = Alignment((), self.turn, at_fault=index)
        return replace(wrong, function=shorten(ran.call.name), alignment=alignment)

    def state_differences(self) -> tuple[Difference, ...]:
        """A value that two fresh instances do not share, such as an id, may stay as it was."""
        taken = self._ended[self.turn][1] if self._waits else None
        wanted, made = self.expected.snapshot().places, (taken or self.model.snapshot()).places
        firsts = (side.first_snapshot or Snapshot() for side in (self.expected, self.model))
        wanted_first, made_first = (each.places for each in firsts)
        found = (
            text_difference(at, wanted.get(at, ABSENT), made.get(at, ABSENT))
            for at in wanted | made
            if wanted.get(at) != made.get(at)
            and (wanted.get(at), made.get(at)) != (wanted_first.get(at), made_first.get(at))
        )
        return tuple(islice(found, MOST_DIFFERENCES))


class _Comparison:
    """One turn's calls beside the expected ones, which have been run."""

    def __init__(self, judge: StrictTurnJudge, answer: Answer, wanted: Sequence[Ran]) -> None:
        self._judge, self._ordered, self._wanted = judge, answer.ordered, wanted
        self._own = own = judge.own
        self._patterns = [PatternCall(judge.entry, each) for each in answer.calls]
        self._fits = [[self._does(index, ran) for ran in own] for index in range(len(wanted))]
        # Of two equal calls, the one that changed something is the expected one.
        order = sorted(range(len(own)), key=lambda at: not own[at].result.changes)
        found = pair_up(len(wanted), len(own), lambda i, j: self._fits[i][order[j]])
        paired = {order[each] for each in found if each is not None}
        self._lacking = [index for index, each in enumerate(found) if each is None]
        self._others = [each for at, each in enumerate(own) if at not in paired]

    def _does(self, index: int, ran: Ran) -> bool:
        wanted, judge = self._wanted[index], self._judge
        same_result = ran.result.compared == wanted.result.compared
        if ran.result.refused != wanted.result.refused or ran.result is UNAVAILABLE:
            return False
        if same_result and judge.is_read_only(wanted) and judge.is_read_only(ran):
            return True
        # What a look returns depends on when it is taken.
        is_look = wanted.result.shows_all or (
            wanted.result.has_state and judge.is_read_only(wanted)
        )
        stale = is_look and not wanted.result.changes and not same_result
        return not stale and not self._patterns[index].first_flaw(ran.call)

    def first_flaw(self) -> Mismatch | None:
        for index in self._lacking:
            if not self._wanted[index].result.changes:
                return self._state() or self._unmet(index)
        if self._ordered and not self._lacking and (wrong := self._out_of_order()):
            return wrong
        return self._state() or self._unproven() or self._harmful()

    def _state(self) -> Mismatch | None:
        if not (differences := self._judge.state_differences()):
            return None
        where = differences[0].where
        message = f"the state differs at {where}"
        if "._" in where:
            message += ". If that does not matter, name it under `ignore_state`"
        wrong = Mismatch(STATE_DIFFERS, message, self._own[-1].call.name, None, differences)
        changing = [each for each in self._others if each.result.changes]
        there = [each for each in changing if where in each.result.changes] or changing
        if there:
            message = message.replace(where, f"{where}, after {shorten(str(there[0].call))}", 1)
            return self._judge.blaming(there[0], replace(wrong, message=message))
        return (
            replace(wrong, function=self._wanted[self._lacking[0]].call.name)
            if self._lacking
            else wrong
        )

    def _namesake(self, index: int) -> Ran | None:
        """The model's most likely try at an expected call that it did not get right."""
        pattern = self._patterns[index]
        tries = (each for each in self._others if each.call.name == pattern.name)
        return min(
            tries, key=lambda e: (e.result.refused, len(pattern.all_flaws(e.call))), default=None
        )

    def _unmet(self, index: int) -> Mismatch:
        wanted, code = self._wanted[index], shorten(self._wanted[index].call.code)
        if (ran := self._namesake(index)) is None:
            return Mismatch(RESULT_MISSING, f"the call {code} is missing", wanted.call.name)
        if flaw := self._patterns[index].first_flaw(ran.call):
            message = f"no call matches {code}; nearest: {flaw.message}"
            return self._judge.blaming(ran, replace(flaw, kind=NO_MATCH, message=message))
        texts = wanted.result.compared, ran.result.compared
        differences = (text_difference(f"result of {code}", *texts),)
        message = f"no call returned what {code} returns"
        return self._judge.blaming(ran, Mismatch(RESULT_MISSING, message, differences=differences))

    def _out_of_order(self) -> Mismatch | None:
        position = -1
        for index, row in enumerate(self._fits):
            later = (at for at, fits in enumerate(row) if fits and at > position)
            if (position := next(later, -1)) < 0:
                this, before = (shorten(self._wanted[at].call.code) for at in (index, index - 1))
                wrong = Mismatch(WRONG_ORDER, f"{this} must come after {before}")
                return self._judge.blaming(self._own[row.index(True)], wrong)
        return None

    @property
    def _route(self) -> list[Ran]:
        """The model's calls that stand in for expected ones: they change the same attributes."""
        touched = {_top(at) for index in self._lacking for at in self._wanted[index].result.changes}
        return [each for each in self._others if touched & {*map(_top, each.result.changes)}]

    def _unproven(self) -> Mismatch | None:
        """Equal states say nothing of an argument that the state does not record."""
        route = self._route
        for index in self._lacking:
            wanted, pattern = self._wanted[index], self._patterns[index]
            if self._ordered or not route:
                return self._unmet(index)
            recorded = " ".join(f"{at} {each}" for at, each in wanted.result.changes.items())
            namesakes = [each for each in route if each.call.name == pattern.name]
            # A number may be reached in several steps, which the state only shows the sum of.
            in_steps = len(route) > len(self._lacking) or not namesakes
            for name in _in_doubt(pattern, wanted, namesakes):
                values = _leaves(wanted.call.arguments.get(name))
                texts = [e if isinstance(e, str) else as_leaf(e) for e in values]
                if in_steps:
                    texts = [each for each in values if isinstance(each, str)]
                unmentioned = name not in wanted.call.arguments
                if unmentioned or any(e.casefold() not in recorded.casefold() for e in texts):
                    return self._unmet(index)
        for ran in route:
            parameters = self._judge.entry.parameters(ran.call.name)
            if unfit := next(violations(ran.call.arguments, parameters), None):
                return self._judge.blaming(ran, Mismatch(UNFIT, str(unfit)))
        return None

    def _harmful(self) -> Mismatch | None:
        route = self._route
        extra = (each for each in self._others if all(each is not other for other in route))
        harmful = next(filter(self._judge.harm, extra), None)
        return harmful and self._judge.extra_call(harmful)


def _in_doubt(pattern: PatternCall, wanted: Ran, namesakes: Sequence[Ran]) -> set[str]:
    """The arguments that the model gave otherwise. With another function, that is all of them."""
    if not namesakes:
        return set(wanted.call.arguments)
    return {flaw.argument for each in namesakes for flaw in pattern.all_flaws(each.call)}


def _top(place: str) -> str:
    """`Cart.items` for `Cart.items['tea']`."""
    return ".".join(place.partition("[")[0].split(".")[:2])


def _leaves(value: Any) -> list[Any]:
    def walk(each: Any) -> Iterator[Any]:
        if isinstance(each, dict | list):
            for item in each.values() if isinstance(each, dict) else each:
                yield from walk(item)
        else:
            yield each

    return list(walk(value))
