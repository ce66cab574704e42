"""Compares the states of two worlds, and proves that they share nothing."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Changes
from pytest_bfcl.core.verdicts import Difference
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.judging.differences import MOST_DIFFERENCES, text_difference
from pytest_bfcl.tools.toolbox import State, Toolbox


def state_differences(expected: State, actual: State) -> tuple[Difference, ...]:
    """A value that two fresh worlds do not share, such as a random id, may stay as it was."""
    (wanted, wanted_first, _), (made, made_first, _) = expected, actual
    if wanted == made:
        return ()
    wanted = _with_ids_of(actual, expected) if expected.found else wanted
    found = (
        text_difference(at, wanted.get(at, ABSENT), made.get(at, ABSENT))
        for at in wanted | made
        if wanted.get(at) != made.get(at)
        and (wanted.get(at), made.get(at)) != (wanted_first.get(at), made_first.get(at))
    )
    return tuple(islice(found, MOST_DIFFERENCES))


def id_swapper(expected: State, actual: State) -> Callable[[str], str]:
    """Puts the other side's value in the place of each that `from_result` has found."""
    others = {
        str(one): str(other)
        for source, values in expected.found.items()
        for one, other in zip(values, actual.found.get(source, ()), strict=False)
        if one != other and str(one)
    }
    ids = "|".join(map(re.escape, sorted(others, key=len, reverse=True)))
    whole = re.compile(rf"(?<![^\W_])(?:{ids})(?![^\W_])")
    return partial(whole.sub, lambda found: others[found[0]]) if others else str


def _with_ids_of(actual: State, expected: State) -> dict[str, str]:
    """A number may be an id in one place, and a count or an index in another."""
    swapped, made = id_swapper(expected, actual), actual.now
    places = ((swapped(at) if swapped(at) in made else at, e) for at, e in expected.now.items())
    return {at: each if made.get(at) == each else swapped(each) for at, each in places}


def as_differences(changes: Changes) -> tuple[Difference, ...]:
    shown = islice(changes.items(), MOST_DIFFERENCES)
    return tuple(text_difference(at, old or ABSENT, new or ABSENT) for at, (old, new) in shown)


def require_untouched(idle: Toolbox) -> None:
    """For a side that ran no call while the other did."""
    for place in idle.unexplained_changes():
        raise Fault(
            f"the case cannot be judged: {shorten(place)} changed on one side while only the "
            "other side's calls ran, so the model and the expected calls share it. Give each "
            "instance its own, by making it in `__init__` or, for an MCP server, in its working "
            "folder. If it changes by itself, as a clock does, name it under `ignore_state`."
        )
