"""Decides whether a call that was not asked for is known to be harmless."""

from collections.abc import Sequence

from pytest_bfcl.core.answers import ExpectedConversation
from pytest_bfcl.core.verdicts import Alignment, Mismatch
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.judging.kinds import CALLED
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.judging.strict.probes import Probes
from pytest_bfcl.judging.strict.states import as_differences
from pytest_bfcl.judging.strict.variations import NOTHING


class Trust:
    """What the expected calls so far have shown of how much the state sees."""

    def __init__(self, expected: ExpectedConversation, probes: Probes) -> None:
        self._lists_looks, self._probes = expected.read_only is not None, probes
        # An expected call that should have changed something, and seemed not to.
        self._unseen: Ran | None = None
        # By their function, the expected calls that changed the state.
        self._writes: dict[str, list[Ran]] = {}
        # The calls that were let through for no other reason than an unchanged state.
        self._excused: list[Ran] = []

    def learn(self, wanted: Sequence[Ran], meant_to_refuse: bool) -> None:
        for each in wanted:
            result = each.result
            if result.changes:
                self._writes.setdefault(each.call.name, []).append(each)
            elif result.done and not (result.read_only or result.simulated or meant_to_refuse):
                self._unseen = self._unseen or each

    def first_harm(self, extras: Sequence[Ran], where: str) -> Mismatch | None:
        """Also looks again at what was excused before the state turned out to miss something."""
        for ran in (*(self._excused if self._unseen else ()), *extras):
            if why := self._harm(ran):
                message = f"called {shorten(str(ran.call))}, where {where}: {why}"
                alignment = Alignment.without(ran.turn, ran.at)
                function, changes = shorten(ran.call.name), as_differences(ran.result.changes)
                return Mismatch(CALLED, message, function, ran.turn, changes, alignment)
        return None

    def _harm(self, ran: Ran) -> str:
        result, name = ran.result, ran.call.name
        if result.read_only:
            return ""
        if result.changes:
            return f"it changed {shorten(next(iter(result.changes)))}"
        if not result.done:
            return ""
        unlisted = f"{shorten(name)} is not listed under `read_only`"
        if result.shows_all and name in self._writes and not result.simulated:
            return self._hidden_effect(ran)
        if self._lists_looks:
            return unlisted
        if not (result.shows_all and result.uses_state):
            return f"no state shows that it is harmless, and {unlisted}"
        if self._unseen and not result.simulated:
            return (
                f"the state does not show what {shorten(self._unseen.call.name)} does, so it may "
                f"have missed this call too, and {unlisted}"
            )
        self._excused.append(ran)
        return ""

    def _hidden_effect(self, ran: Ran) -> str:
        """Its function is known to write. So the call was refused, or wrote what was there."""
        writes = self._writes[ran.call.name]
        unknown = "no probe could show that it had no effect"
        if not (alone := self._probes.play([ran.call])):
            return unknown
        accepted = [*writes, *(ran._replace(result=e) for e in alone.results if e.changes)]
        if outline(ran) not in map(outline, accepted):
            return ""
        # It was accepted, and the state was already so. That is all, if the state shows all of it.
        example = ran.call if alone.results[0].changes else writes[-1].call
        if not (played := alone if example is ran.call else self._probes.play([example])):
            return unknown
        for name in ran.call.arguments:
            if not self._probes.state_shows([example], 0, name, NOTHING, played.state):
                return f"it was accepted, and the state does not show its argument {shorten(name)}"
        return ""


def outline(ran: Ran) -> str:
    """Its result without its own arguments, which many results repeat."""
    text = ran.result.compared
    for value in sorted(map(str, ran.call.arguments.values()), key=len, reverse=True):
        text = text.replace(value, "") if value else text
    return text
