"""Plays a conversation again on the simulated backends, and watches the places that differ."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_bfcl.core.records import Entry, MadeCall
from pytest_bfcl.core.wording import ABSENT
from pytest_bfcl.tools.official import FILE_SYSTEM
from pytest_bfcl.tools.outages import OUTAGE
from pytest_bfcl.tools.toolbox import Toolbox

# The index of a call in its list, and the value that it left.
_Change = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Departure:
    """Why one place differs: a call of the model's, or else a reference call that it lacks."""

    where: str
    made: MadeCall | None = None
    # An index into the reference calls.
    lacking: int | None = None
    # No reference call changes this place.
    untouched: bool = False
    # The place already held its right value before `made`.
    spoiled: bool = False


def departures(
    entry: Entry, places: Sequence[str], made: Sequence[MadeCall], code: Sequence[str]
) -> list[Departure]:
    """`places` are as a verdict's differences spell them. The entry's backends are official."""
    model, reference = Toolbox(entry), Toolbox(entry)
    made = [each for each in made if each.result != OUTAGE]
    ours = _watch(model, places, model.run, [each.call for each in made])
    theirs = _watch(reference, places, reference.run_code, code)
    found = (_departure(where, ours[where], theirs[where], made) for where in places)
    return [each for each in found if each]


def _watch(
    toolbox: Toolbox, places: Sequence[str], run: Callable[[Any], object], calls: Sequence[Any]
) -> dict[str, list[_Change]]:
    changes = {where: [(-1, _value_at(toolbox, where))] for where in places}
    for index, call in enumerate(calls):
        run(call)
        for where, history in changes.items():
            if (value := _value_at(toolbox, where)) != history[-1][1]:
                history.append((index, value))
    return changes


def _departure(
    where: str, ours: Sequence[_Change], theirs: Sequence[_Change], made: Sequence[MadeCall]
) -> Departure | None:
    values, wanted = [value for _, value in ours], [value for _, value in theirs]
    if values[-1] == wanted[-1]:
        return None
    if values == wanted[: len(values)]:
        return Departure(where, lacking=theirs[len(values)][0])
    if wanted[-1] in values[len(wanted) > 1 :]:
        culprit = ours[_last(values, [wanted[-1]]) + 1][0]
        return Departure(where, made[culprit], untouched=len(wanted) == 1, spoiled=True)
    if values[-1] in wanted:
        lacking = theirs[_last(wanted, [values[-1]]) + 1][0]
        return Departure(where, lacking=lacking)
    return Departure(where, made[ours[_last(values, wanted) + 1][0]])


def _last(values: Sequence[str], among: Sequence[str]) -> int:
    return max(index for index, value in enumerate(values) if value in among)


def _value_at(toolbox: Toolbox, where: str) -> str:
    name, _, rest = where.partition(".")
    value: Any = next((e.state()[name] for e in toolbox.sessions if name in e.state()), None)
    rest = f".{rest}"
    while rest:
        parts = _parts(value)
        fitting = [key for key in parts if rest.startswith(key) and _ends_at(rest, len(key))]
        if not fitting:
            return ABSENT
        key = max(fitting, key=len)
        value, rest = parts[key], rest[len(key) :]
    if name == FILE_SYSTEM and hasattr(value, "contents"):
        # What is in a folder has places of its own, and may be circular.
        return "(a folder)"
    return repr(value.content if name == FILE_SYSTEM and hasattr(value, "content") else value)


def _ends_at(path: str, end: int) -> bool:
    """A file's name may hold dots, so `/notes` is no step on the way to `/notes.txt`."""
    if path[0] == "/":
        return path[end:] in ("", ".content") or path[end] == "/"
    return path[end : end + 1] in ("", ".", "[", "/")


def _parts(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return {f"[{key!r}]": item for key, item in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": item for index, item in enumerate(value)}
    if hasattr(value, "contents"):
        return {f"/{name}": item for name, item in value.contents.items()}
    return {f".{name}": item for name, item in getattr(value, "__dict__", {}).items()}
