"""Of all that differs between a passing and a failing conversation, what explains the failure."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from pytest_bfcl.core.records import Entry, MadeCall, Transcript
from pytest_bfcl.core.replies import CONTROL_TOKEN
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.explain.blame import Blame, blame
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.tools.toolbox import may_block

# A step, and a call in it or None for the reply as a whole. Both count from 0.
Place = tuple[int, int | None]
_Key = Callable[[MadeCall], Hashable]


class Parting(NamedTuple):
    """A side has no place where it lacks what the other has."""

    turn: int
    passing: Place | None
    failing: Place | None
    # What differs: "call", "result", "order" or "words".
    kind: str


def _value(value: object) -> Hashable:
    """40 is 40.0, and keys have no order."""
    if isinstance(value, dict):
        return frozenset((repr(key), _value(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_value, value))
    return value if isinstance(value, int | float | str) and value == value else repr(value)


def _by_value(made: MadeCall) -> Hashable:
    return made.turn, made.call.name, made.call.misnamed, _value(made.call.arguments)


def _by_result(made: MadeCall) -> Hashable:
    return _by_value(made), made.result


def _by_spelling(made: MadeCall) -> Hashable:
    return made.turn, made.call.name, frozenset(map(repr, made.call.arguments.items()))


def _unmatched(calls: Sequence[MadeCall], others: Sequence[MadeCall], key: _Key) -> list[MadeCall]:
    """Within a turn, neither the order nor the spread over replies counts."""
    left, found = Counter(map(key, others)), []
    # Of two equal calls, the other side's is like the one that went through.
    for each in sorted(calls, key=lambda made: made.failed):
        left[key(each)] -= 1
        if left[key(each)] < 0:
            found.append(each)
    return sorted(found, key=lambda made: made.position)


def _place(made: MadeCall | None) -> Place | None:
    return (made.step, made.place) if made else None


def _function(made: MadeCall) -> str:
    return CONTROL_TOKEN.split(made.call.name)[0]


def parting(
    passing: Transcript, failing: Transcript, turn: int | None = None, found: Blame | None = None
) -> Parting | None:
    """`turn` is the one that failed, and `found` its blame. No later turn is looked at."""
    last = turn if turn is not None else max(len(passing.turns), len(failing.turns)) - 1
    good, bad = ([e for e in side.made_calls if e.turn <= last] for side in (passing, failing))
    candidates = []
    for rank, key in enumerate((_by_value, _by_spelling, _by_result)):
        kind = "result" if key is _by_result else "call"
        lacking, extra = _unmatched(good, bad, key), _unmatched(bad, good, key)
        for made in (*extra, *lacking):
            is_extra = any(made is each for each in extra)
            others = (e for e in (lacking if is_extra else extra) if e.turn == made.turn)
            partner = _partner(made, list(others), alone=not made.result)
            sides = (partner, made) if is_extra else (made, partner)
            # Without a failed turn to go by, the first difference is as good as any.
            weight = _weight(made, is_extra, found, last) if turn is not None else (made.turn,)
            order = (weight[0], rank, *weight[1:], made.position)
            candidates.append((order, Parting(made.turn, _place(sides[0]), _place(sides[1]), kind)))
    if candidates:
        return min(candidates, key=lambda each: each[0])[1]
    return next(_of_order_or_words(passing, failing, last, turn is None), None)


def _weight(made: MadeCall, is_extra: bool, found: Blame | None, turn: int) -> tuple[int, ...]:
    """Lower for a call that says more about the failure."""
    at_fault = bool(found and is_extra and made.position == (found.turn, found.step, found.call))
    wanted = found.missing.partition("(")[0] if found else ""
    missed = not is_extra and made.turn == turn and made.call.name == wanted
    refused = made.failed
    if at_fault or (missed and not refused):
        return 0, not at_fault
    named = bool(found and _function(made) == found.function)
    return 1, refused, turn - made.turn, not named, is_extra


def _partner(made: MadeCall, others: Sequence[MadeCall], alone: bool) -> MadeCall | None:
    """The other side's try at the same thing. In a single reply, any call that is left is one."""

    def likeness(other: MadeCall) -> tuple[bool, int]:
        given = other.call.arguments
        same = sum(given.get(key) == each for key, each in made.call.arguments.items())
        return _function(other) == _function(made), same

    best = max(others, key=likeness, default=None)
    return best if best and (alone or likeness(best)[0]) else None


def _of_order_or_words(
    passing: Transcript, failing: Transcript, last: int, earliest: bool
) -> Iterator[Parting]:
    """Both made the same calls. Words vary from run to run, so the failed turn's come first."""
    turns = range(last + 1) if earliest else range(last, -1, -1)
    for turn in turns:
        good, bad = ([e for e in side.made_calls if e.turn == turn] for side in (passing, failing))
        steps = [side.turns[turn] if turn < len(side.turns) else () for side in (passing, failing)]
        endings = [each[-1].reply if each and not each[-1].calls else None for each in steps]
        said = [
            e and (e.text or "", [(c.name, c.arguments) for c in e.tool_calls]) for e in endings
        ]
        moved = [pair for pair in zip(good, bad, strict=True) if len({*map(_by_value, pair)}) > 1]
        for pair in moved[:1]:
            yield Parting(turn, _place(pair[0]), _place(pair[1]), "order")
        if said[0] != said[1] or (turn == last and passing.failure != failing.failure):
            places = [(len(each) - 1, None) if each else None for each in steps]
            yield Parting(turn, places[0], places[1], "words")


def failure_of(entry: Entry, transcript: Transcript) -> tuple[int | None, Blame | None]:
    """The failed turn and the blame of a baseline's trial. A team's tools are not run for that."""
    if may_block(entry) and entry.interactive:
        return None, None
    verdict = judge_transcript(entry, transcript)
    return turn_that_failed(transcript, verdict), blame(entry, transcript, verdict)


def turn_that_failed(transcript: Transcript, verdict: Verdict) -> int:
    return verdict.turn if verdict.turn is not None else max(len(transcript.turns) - 1, 0)
