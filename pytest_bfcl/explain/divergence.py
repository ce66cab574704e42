"""Where two conversations on one entry first part."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from pytest_bfcl.core.records import Call, Reply, Step, Transcript

Position = tuple[int, int, int | None]
_NO_STEP = Step(Reply())


def first_difference(old: Transcript, new: Transcript) -> Position | None:
    """The turn, step and call, counted from 0. All calls before it are the same on both sides.

    One side may have no call or step there. Wording varies from run to run, so it counts only where
    no call differs, and then the call is None.
    """
    turns = list(enumerate(zip_longest(old.turns, new.turns, fillvalue=())))
    # Equal values first: 40 for 40.0, or two calls in one step for one in each, seldom matter.
    unlike = [(turn, pair) for turn, pair in turns if _calls(pair[0]) != _calls(pair[1])]
    searches: list[tuple[Sequence[tuple[int, tuple[Sequence[Step], Sequence[Step]]]], _Key]]
    searches = [(unlike, lambda call: call), (turns, _spelling)]
    for searched, key in searches:
        for turn, pair in searched:
            for step, (one, other) in enumerate(zip_longest(*pair, fillvalue=_NO_STEP)):
                calls = zip_longest(map(key, one.calls), map(key, other.calls))
                for index, (ours, theirs) in enumerate(calls):
                    if ours != theirs:
                        return turn, step, index
    for turn, pair in turns:
        for step, steps in enumerate(zip_longest(*pair)):
            if _said(steps[0]) != _said(steps[1]):
                return turn, step, None
    if old.failure != new.failure and turns:
        turn, pair = turns[-1]
        return turn, max(map(len, pair)), None
    return None


_Key = Callable[[Call], object]


def _calls(steps: Sequence[Step]) -> list[Call]:
    return [call for step in steps for call in step.calls]


def _spelling(call: Call) -> object:
    return call.name, call.misnamed, {key: repr(value) for key, value in call.arguments.items()}


def _said(step: Step | None) -> object:
    if step is None or step.calls:
        return bool(step)
    return step.reply.text or "", [(call.name, call.arguments) for call in step.reply.tool_calls]
