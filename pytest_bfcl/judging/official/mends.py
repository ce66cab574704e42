"""Finds the call at fault in a failed turn, by experiment.

The model's calls are played again on fresh backends, each time with one change. A change counts
if it removes the difference that the verdict names, and brings no new one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pytest_bfcl.core.errors import BfclError
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.verdicts import Alignment, Mend, Mismatch
from pytest_bfcl.judging.kinds import NO_CALLS, RESULT_MISSING, STATE_DIFFERS
from pytest_bfcl.judging.official.state import state_differences
from pytest_bfcl.judging.protocol import Ran
from pytest_bfcl.tools.toolbox import Toolbox

_MOST_EXPERIMENTS = 12
_MOST_PLACES = 200


def missing_results(wanted: Sequence[Ran], results: Iterable[str]) -> list[Ran]:
    """A result from any turn so far counts, as often as it came."""
    available, missing = Counter(results), []
    for each in wanted:
        available[each.result.compared] -= 1
        if available[each.result.compared] < 0:
            missing.append(each)
    return missing


class _Experiment(NamedTuple):
    mend: Mend
    calls: list[Call]


class _Differences(NamedTuple):
    places: list[str]
    # The code of each expected call whose result is missing.
    results: list[str]


@dataclass
class FailedTurn:
    entry: Entry
    # It has run the expected calls of this turn.
    expected: Toolbox
    # All of the model's calls, and those of the turns just before that expected none.
    ran: Sequence[Ran]
    early: Sequence[Ran]
    wanted: Sequence[Ran]
    alignment: Alignment
    wrong: Mismatch

    @cached_property
    def own(self) -> list[Ran]:
        return [each for each in self.ran if each.turn == self.alignment.turn]

    @cached_property
    def partners(self) -> list[Ran | None]:
        return [None if e.made is None else self.ran[e.made] for e in self.alignment.pairings]

    def differences(self, calls: Iterable[Call]) -> _Differences:
        model, ignored = Toolbox(self.entry), getattr(self.entry.expected, "ignored", ())
        results = [model.run(call).compared for call in calls]
        found = state_differences(self.expected, model, ignored, _MOST_PLACES)
        places = [each.where for backend in found for each in backend]
        return _Differences(places, [e.call.code for e in missing_results(self.wanted, results)])

    def changed(
        self, without: Iterable[Ran] = (), inserted: Iterable[tuple[int, Call]] = ()
    ) -> list[Call]:
        """Each inserted call goes before the model's call with that index."""
        gone = {each.at for each in without}
        # A call that met an outage was never run.
        kept = [
            (each.at, 1, each.call)
            for each in self.ran
            if each.at not in gone and each.result.outcome.status != "fault"
        ]
        added = [(at, 0, call) for at, call in inserted]
        return [call for *_, call in sorted(kept + added, key=lambda each: each[:2])]

    def place_for(self, index: int) -> int:
        """Where an expected call belongs: after the model's calls for those before it."""
        first = self.own[0].at if self.own else len(self.ran)
        before = max([first, *(each.at + 1 for each in self.partners[:index] if each)])
        later = [each.at for each in self.partners[index + 1 :] if each and each.at >= before]
        return min(later, default=len(self.ran))


def find_mend(turn: FailedTurn) -> Mend | None:
    if turn.wrong.kind not in (NO_CALLS, STATE_DIFFERS, RESULT_MISSING):
        return None
    before = None
    for mend, calls in islice(_experiments(turn), _MOST_EXPERIMENTS):
        try:
            after = turn.differences(calls)
            if not (after.places or after.results):
                return mend._replace(passes=True)
            before = before or turn.differences(turn.changed())
        except (BfclError, RecursionError):
            continue
        if _removes_the_difference(turn.wrong, before, after):
            return mend
    return None


def _removes_the_difference(wrong: Mismatch, before: _Differences, after: _Differences) -> bool:
    if not set(after.places) <= set(before.places):
        return False
    if wrong.kind == STATE_DIFFERS:
        return wrong.differences[0].where not in after.places
    if wrong.kind == NO_CALLS:
        return False
    first = before.results[0]
    fewer = after.results.count(first) < before.results.count(first)
    return fewer and set(after.results) <= set(before.results)


def _experiments(turn: FailedTurn) -> Iterator[_Experiment]:
    """The likeliest come first. Each takes the turn's calls from the model or from the answer."""
    if not turn.own:
        yield from _for_silence(turn)
        return
    pairings = turn.alignment.pairings
    unlike = [index for index, each in enumerate(pairings) if each.message]
    absent = [index for index, each in enumerate(turn.partners) if each is None]
    yield from (_replacing(turn, [index]) for index in unlike)
    if len(absent) > 1:
        yield _inserting(turn, absent)
    yield from (_inserting(turn, [index]) for index in absent)
    for index, partner in enumerate(turn.partners):
        if partner and index not in unlike:
            yield from _for_a_right_call(turn, index, partner)
    # One wrong value, such as a file's name, may run through several calls.
    if len(unlike) > 1 and all(turn.partners[index] in turn.own for index in unlike):
        yield _replacing(turn, unlike)
    spare = [e for e in (*turn.early, *turn.own) if e not in turn.partners and e.result.done]
    # A turn with no call fails, whatever the state.
    spare = [each for each in spare if turn.own != [each]]
    early = [each for each in spare if each.turn < turn.alignment.turn]
    # Of equal calls with equal results, the last stands for all.
    distinct = {(str(each.call), each.result.text): each for each in spare}
    for each in sorted(distinct.values(), key=lambda each: -each.at):
        yield _Experiment(Mend("remove", (each.at,)), turn.changed([each]))
    if len(early) > 1:
        yield _Experiment(Mend("remove", tuple(each.at for each in early)), turn.changed(early))
    yield from (_inserting(turn, [index]) for index in unlike)


def _for_silence(turn: FailedTurn) -> Iterator[_Experiment]:
    """The turn has no call, perhaps because the model had made its calls already."""
    if soon := [each for each in turn.early if each in turn.partners]:
        later = turn.changed(soon, [(len(turn.ran), each.call) for each in soon])
        yield _Experiment(Mend("postpone", tuple(each.at for each in soon)), later)
    if absent := [index for index, each in enumerate(turn.partners) if each is None]:
        yield _inserting(turn, absent)


def _replacing(turn: FailedTurn, indexes: Sequence[int]) -> _Experiment:
    partners = [each for at in indexes if (each := turn.partners[at])]
    places = tuple(each.at for each in partners)
    calls = turn.changed(
        partners, zip(places, (turn.wanted[at].call for at in indexes), strict=True)
    )
    return _Experiment(Mend("replace", places, tuple(indexes)), calls)


def _inserting(turn: FailedTurn, indexes: Sequence[int]) -> _Experiment:
    calls = turn.changed((), [(turn.place_for(at), turn.wanted[at].call) for at in indexes])
    return _Experiment(Mend("insert", (), tuple(indexes)), calls)


def _for_a_right_call(turn: FailedTurn, index: int, partner: Ran) -> Iterator[_Experiment]:
    """It may have come too soon, or have been refused and never tried again."""
    place = turn.place_for(index)
    if not partner.result.done and turn.wanted[index].result.done:
        for at in dict.fromkeys([max(place, partner.at + 1), len(turn.ran)]):
            again = turn.changed((), [(at, partner.call)])
            yield _Experiment(Mend("repeat", (partner.at,), (index,)), again)
    elif any(each and each.at > partner.at for each in turn.partners[:index]):
        moved = turn.changed([partner], [(place, partner.call)])
        yield _Experiment(Mend("move", (partner.at,), (index,)), moved)
