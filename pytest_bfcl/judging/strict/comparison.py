"""One turn's calls beside one answer.

A call of the model's is an expected one, or is harmless, or takes the place of an expected one
where a probe shows that the state would have told the difference.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_bfcl.core.answers import Answer
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.patterns.matching import without_offer
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.schemas.validation import violations
from pytest_bfcl.core.verdicts import Alignment, Mend, Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.judging.differences import text_difference
from pytest_bfcl.judging.kinds import NO_MATCH, RESULT_MISSING, STATE_DIFFERS, UNFIT, WRONG_ORDER
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.judging.strict.harm import outline
from pytest_bfcl.judging.strict.pairing import Slot, in_models_order, pair_calls
from pytest_bfcl.judging.strict.probes import Probes
from pytest_bfcl.judging.strict.states import id_swapper, state_differences
from pytest_bfcl.judging.strict.variations import NOTHING, is_respelling
from pytest_bfcl.tools.refusals import ERROR_PREFIX
from pytest_bfcl.tools.toolbox import State, Toolbox


class Comparison:
    """Ask `before_running`, then `run`, then `first_flaw`. `extras` are left to be judged."""

    def __init__(self, entry: Entry, answer: Answer, own: Sequence[Ran], probes: Probes) -> None:
        self._entry, self._answer, self._own, self._probes = entry, answer, own, probes
        self.slots = pair_calls(entry, answer, own)
        self._order = self.slots if answer.ordered else in_models_order(self.slots)
        self._lacking = [slot for slot in self.slots if not slot.matches]
        self._wanted: dict[Slot, Ran] = {}
        matched = {slot.made.at for slot in self.slots if slot.matches and slot.made}
        self.extras = [each for each in own if each.at not in matched]

    def before_running(self) -> Mismatch | None:
        """A value that a matcher does not accept is not handed to the tools a second time."""
        for slot in self._lacking:
            wrong = slot.made and slot.pattern.unmatched(slot.made.call)
            if wrong:
                return self._at(slot, wrong)
        return None

    def run(self, toolbox: Toolbox) -> list[Ran]:
        for slot in self._order:
            call = slot.call
            self._wanted[slot] = Ran(self._own[0].turn, call, toolbox.run(call))
        return list(self._wanted.values())

    @property
    def _calls(self) -> list[Call]:
        return [each.call for each in self._wanted.values()]

    def first_flaw(self, expected: State, actual: State) -> Mismatch | None:
        """Raises Fault if the expected calls themselves do not work."""
        if wrong := self._refused() or self._without_effect():
            return wrong
        for slot in self._lacking:
            if slot.made and not slot.counts and state_differences(expected, actual):
                return self._unmet(slot)
            if not self._wanted[slot].result.changes and not self._is_looked_up(slot):
                return self._state(expected, actual) or self._unmet(slot)
        return (
            self._out_of_order(expected)
            or self._state(expected, actual)
            or self._unproven(expected)
        )

    def _refused(self) -> Mismatch | None:
        """A dead backend refuses every call alike, and so would pass any."""
        if self._answer.refused:
            return self._not_refused()
        for slot, wanted in self._wanted.items():
            if wanted.result.done:
                continue
            if slot.pattern.free and not slot.made:
                return self._unmet(slot)
            written = [each.example for each in self.slots]
            played = self._probes.play(written) if written != self._calls else None
            why = shorten(wanted.result.text.removeprefix(ERROR_PREFIX))
            if played and all(each.done for each in played.results):
                moved = self._order != self.slots
                message = f"{shorten(str(wanted.call))} is refused at that point: {why}"
                return self._at(slot, Mismatch(WRONG_ORDER if moved else NO_MATCH, message), moved)
            raise Fault(
                f"the reference call {shorten(str(wanted.call))} failed: {why}. Mend the tool or "
                "the case. If the tool is meant to refuse it, give the turn `refused: true`."
            )
        return None

    def _not_refused(self) -> Mismatch | None:
        if not all(each.result.changes for each in self._wanted.values()):
            return None
        for slot in (each for each in self.slots if each.call != each.example):
            message = f"{shorten(str(slot.call))} went through, where a refusal was expected"
            return self._at(slot, Mismatch(NO_MATCH, message))
        raise Fault(
            "the turn has `refused: true`, but each of its expected calls changed the state. "
            "Mend the tool, or remove `refused`."
        )

    def _without_effect(self) -> Mismatch | None:
        """The tool may have refused a value that a matcher took over, in words of its own."""
        for index, (slot, wanted) in enumerate(self._wanted.items()):
            result, calls = wanted.result, self._calls
            idle = result.has_state and not (result.changes or result.read_only)
            if self._answer.refused or not idle or wanted.call == slot.example:
                continue
            if played := self._probes.play([*calls[:index], slot.example]):
                example = Ran(wanted.turn, slot.example, played.results[index])
                if example.result.changes and outline(example) != outline(wanted):
                    message = f"{shorten(str(wanted.call))} had no effect: {shorten(result.text)}"
                    return self._at(slot, Mismatch(NO_MATCH, message))
        return None

    def _is_looked_up(self, slot: Slot) -> bool:
        """Two looks may find the same by chance, so they must also name the same thing."""
        wanted = self._wanted[slot]
        for ran in self.extras if wanted.result.read_only else ():
            ours, theirs = wanted.call.arguments, ran.call.arguments
            alike = ours.keys() == theirs.keys() and all(
                is_respelling(each, theirs[key]) for key, each in ours.items()
            )
            same = ran.result.done and ran.result.compared == wanted.result.compared
            if alike and same and ran.result.read_only:
                return True
        return False

    def _out_of_order(self, expected: State) -> Mismatch | None:
        order = in_models_order(self.slots)
        if order == self.slots or not (self._answer.ordered or self._order_matters(expected)):
            return None
        early, late = next(pair for pair in zip(order, self.slots, strict=True) if len({*pair}) > 1)
        message = f"{shorten(early.example.code)} must come after {shorten(late.example.code)}"
        return self._at(early, Mismatch(WRONG_ORDER, message), too_soon=True)

    def _order_matters(self, expected: State) -> bool:
        """BFCL's backends have a current folder and a login, and their cases list steps in turn."""
        if not all(each.result.simulated for each in self._wanted.values()):
            return False
        if not (played := self._probes.play([self._wanted[slot].call for slot in self.slots])):
            return True
        results = zip((self._wanted[e].result for e in self.slots), played.results, strict=True)
        if any(one.text != other.text for one, other in results if not other.changes):
            return True
        return _unnumbered(played.state) != _unnumbered(expected)

    def _state(self, expected: State, actual: State) -> Mismatch | None:
        if not (differences := state_differences(expected, actual)):
            return None
        where = differences[0].where
        there = next(
            (each for each in self.extras if where in map(shorten, each.result.changes)), None
        )
        message = f"the state differs at {where}"
        message += f", after {shorten(str(there.call))}" if there else ""
        if "._" in where or (there and there.result.read_only):
            message += ". If that does not matter, name it under `ignore_state`"
        wrong = Mismatch(STATE_DIFFERS, message, self._own[-1].call.name, None, differences)
        for slot in self._lacking:
            changes = self._wanted[slot].result.changes
            changed = map(shorten, [*changes, *map(id_swapper(expected, actual), changes)])
            if slot.made is there if there else where in changed:
                return self._at(slot, wrong)
        return _blaming(wrong, there.call.name, Mend("remove", (there.at,))) if there else wrong

    def _unproven(self, expected: State) -> Mismatch | None:
        """The states are equal, which says nothing of an argument that they do not record."""
        writes = [slot for slot in self._lacking if self._wanted[slot].result.changes]
        if not writes:
            return None
        places = {at for slot in writes for at in self._wanted[slot].result.changes}
        route = [
            each
            for each in self.extras
            if each.result.changes and (each.result.simulated or places >= {*each.result.changes})
        ]
        for ran in route:
            parameters = self._entry.parameters(ran.call.name)
            if unfit := next(violations(ran.call.arguments, parameters), None):
                return _blaming(
                    Mismatch(UNFIT, str(unfit)), ran.call.name, Mend("replace", (ran.at,))
                )
        for slot in writes:
            if not route or (self._answer.ordered and not slot.counts):
                return self._unmet(slot)
            calls, index = self._calls, list(self._wanted).index(slot)
            for name, given in self._in_doubt(slot, route, len(writes)):
                if not self._probes.state_shows(calls, index, name, given, expected):
                    return self._unmet(slot)
        # What a look finds depends on what was done before it.
        for slot, wanted in self._wanted.items():
            is_look = slot.matches and wanted.result.shows_all and not wanted.result.changes
            if is_look and slot.made and slot.made.result.compared != wanted.result.compared:
                return self._unmet(slot)
        self.extras = [each for each in self.extras if each not in route]
        return None

    def _in_doubt(self, slot: Slot, route: list[Ran], slots: int) -> Iterator[tuple[str, object]]:
        """The arguments that the model gave otherwise. With another function, that is all."""
        namesakes = [each for each in route if each.call.name == slot.pattern.name]
        if slot.made in namesakes and len(route) == slots:
            namesakes = [slot.made]
        for ran in namesakes:
            for name in dict.fromkeys(each.argument for each in slot.pattern.all_flaws(ran.call)):
                yield name, ran.call.arguments.get(name, NOTHING)
        if len(namesakes) < len(route) and (not namesakes or len(route) > slots):
            for name, value in self._wanted[slot].call.arguments.items():
                given = (e.call.arguments[name] for e in route if name in e.call.arguments)
                other = next(given, NOTHING)
                yield name, NOTHING if other == value else other

    def _unmet(self, slot: Slot) -> Mismatch:
        wanted, code, ran = self._wanted[slot], shorten(slot.example.code), slot.made
        if ran is None:
            return self._at(slot, Mismatch(RESULT_MISSING, f"the call {code} is missing"))
        if flaw := slot.pattern.first_flaw(ran.call):
            message = f"no call matches {code}; nearest: {flaw.message}"
            return self._at(slot, replace(flaw, kind=NO_MATCH, message=message))
        if not ran.result.done:
            why = shorten(ran.result.text.removeprefix(ERROR_PREFIX))
            return self._at(slot, Mismatch(NO_MATCH, f"{shorten(str(ran.call))} failed: {why}"))
        texts = wanted.result.compared, ran.result.compared
        differences = (text_difference(f"result of {code}", *texts),)
        message = f"no call returned what {code} returns"
        return self._at(slot, Mismatch(RESULT_MISSING, message, differences=differences))

    def _at(self, slot: Slot, wrong: Mismatch, too_soon: bool = False) -> Mismatch:
        """Names the model's try at this expected call, or else its absence."""
        if slot.made and not (slot.made.result.done or self._answer.refused):
            # Allowing a spelling that the tool refused would not make the turn pass.
            wrong = replace(wrong, message=without_offer(wrong.message))
        if not slot.made:
            mend = Mend("insert", (), (slot.index,))
        elif too_soon:
            mend = Mend("move", (slot.made.at,), (slot.index,))
        elif not (slot.made.result.done or slot.pattern.first_flaw(slot.made.call)):
            mend = Mend("repeat", (slot.made.at,), (slot.index,))
        else:
            mend = Mend("replace", (slot.made.at,), (slot.index,))
        return _blaming(wrong, slot.pattern.name, mend)


def _blaming(wrong: Mismatch, function: str, mend: Mend) -> Mismatch:
    return replace(wrong, function=shorten(function), alignment=Alignment((), mend=mend))


def _unnumbered(state: State) -> Counter[tuple[str, str]]:
    """The same for two states in which ids were only counted up in another order."""
    return Counter((re.sub(r"\[\d+\]", "[]", at), value) for at, value in state[0].items())
