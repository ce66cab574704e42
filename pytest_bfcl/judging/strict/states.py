"""Compares the states of two worlds, and proves that they share nothing."""

from itertools import islice

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Changes, Difference
from pytest_bfcl.core.wording import ABSENT, shorten
from pytest_bfcl.judging.differences import MOST_DIFFERENCES, text_difference
from pytest_bfcl.tools.toolbox import Toolbox

# The places of a state now, and before the first call.
State = tuple[dict[str, str], dict[str, str]]


def state_differences(expected: State, actual: State) -> tuple[Difference, ...]:
    """A value that two fresh worlds do not share, such as a random id, may stay as it was."""
    (wanted, wanted_first), (made, made_first) = expected, actual
    if wanted == made:
        return ()
    found = (
        text_difference(at, wanted.get(at, ABSENT), made.get(at, ABSENT))
        for at in wanted | made
        if wanted.get(at) != made.get(at)
        and (wanted.get(at), made.get(at)) != (wanted_first.get(at), made_first.get(at))
    )
    return tuple(islice(found, MOST_DIFFERENCES))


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
