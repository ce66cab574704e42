"""Experiments on fresh worlds, for when the calls alone leave a verdict in doubt."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.judging.strict.states import state_differences
from pytest_bfcl.judging.strict.variations import NOTHING, is_respelling, variations
from pytest_bfcl.tools.toolbox import State, Toolbox, ToolResult

# For one conversation. A doubt that is left after that many counts against the model.
_MOST_PROBES = 48


class Played(NamedTuple):
    results: list[ToolResult]
    state: State


class Probes:
    """`history` has the expected calls of the turns that have passed."""

    def __init__(self, entry: Entry, model: Toolbox) -> None:
        self._entry, self._model = entry, model
        self.history: list[Call] = []
        # A shared server has no fresh world.
        self._left = 0 if any(each.shared for each in entry.backends) else _MOST_PROBES

    def forbid(self) -> None:
        """The tools act outside their world, where a changed call could do harm."""
        self._left = 0

    def world(self) -> Toolbox | None:
        """As it was before this turn. The caller closes it."""
        if not self._left:
            return None
        self._left -= 1
        toolbox = Toolbox(self._entry, beside=self._model)
        try:
            for call in self.history:
                toolbox.run(call)
        except BaseException:
            toolbox.close()
            raise
        return toolbox

    def play(self, calls: Sequence[Call]) -> Played | None:
        """Plays these calls in the place of this turn's. None if there can be no probe."""
        if not (toolbox := self.world()):
            return None
        try:
            return Played([toolbox.run(call) for call in calls], toolbox.places())
        finally:
            toolbox.close()

    def state_shows(
        self, calls: Sequence[Call], index: int, name: str, given: Any, state: State
    ) -> bool:
        """Whether `state`, which these calls lead to, would be another for another argument.

        `given` is the model's value for the argument `name` of the call at `index`.
        """
        call = calls[index]
        expected = call.arguments.get(name, NOTHING)
        schema = self._entry.parameters(call.name).of_key(name)
        groups = list(variations(expected, given, schema))
        for values in groups:
            accepted = False
            for value in values:
                changed = Call(call.name, call.arguments | {name: value})
                if not (played := self.play([*calls[:index], changed, *calls[index + 1 :]])):
                    return False
                # A value that is refused shows that it is checked, and not that it is recorded.
                if played.results[index].changes:
                    if not state_differences(state, played.state):
                        return False
                    accepted = True
            # Each was refused, so the value names something that exists, such as a file.
            if not accepted and not (values and is_respelling(expected, given)):
                return False
        return bool(groups)
