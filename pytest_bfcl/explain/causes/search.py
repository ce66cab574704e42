"""Tests every behaviour, function and place, and ranks those that stand out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pytest_bfcl.explain.causes.behaviours import BEHAVIOURS
from pytest_bfcl.explain.causes.findings import Finding, tested
from pytest_bfcl.explain.causes.pairing import PairedEntry
from pytest_bfcl.explain.causes.places import places
from pytest_bfcl.explain.causes.traits import Subject
from pytest_bfcl.stats.statistics import holm

# The chance of any finding at all between two runs that differ only by noise.
LEVEL = 0.05
# Each family of tests has its share of that, so that a thousand functions drown no behaviour.
_BEHAVIOUR_SHARE, _FUNCTION_SHARE, _PLACE_SHARE = 0.5, 0.3, 0.2
# With fewer changes than this, no sign test reaches the largest of those shares.
FEWEST_CHANGES = 7
# From the most telling to the least. A function that is never called also leaves turns silent.
_PLACES = ("backend", "turn", "prompt_length")
_ORDER = [*BEHAVIOURS, *_PLACES]
_ORDER.insert(_ORDER.index("step_limit"), "function")
# A more telling finding goes first if it accounts for this much of the leader's net losses.
_MOST = 0.75


def search(pairs: Sequence[PairedEntry]) -> list[Finding]:
    changes = list(_changes(pairs))
    findings = [
        *_significant((each for each in changes if each.name != "function"), _BEHAVIOUR_SHARE),
        *_significant((each for each in changes if each.name == "function"), _FUNCTION_SHARE),
        *_significant(places(pairs), _PLACE_SHARE),
    ]
    return _ranked(findings, improved=sum(each.drop for each in pairs) < 0)


def _changes(pairs: Sequence[PairedEntry]) -> Iterator[Finding]:
    more: dict[Subject, list[PairedEntry]] = defaultdict(list)
    fewer: dict[Subject, list[PairedEntry]] = defaultdict(list)
    for pair in pairs:
        for subject, move in pair.moves.items():
            if move:
                (more if move > 0 else fewer)[subject].append(pair)
    for subject in sorted({*more, *fewer}):
        yield tested(*subject, more[subject], fewer[subject])


def _significant(findings: Iterable[Finding], share: float) -> list[Finding]:
    """Holm's correction, over the tests that had enough changes to find anything."""
    able = [each for each in findings if each.lowest_p <= LEVEL * share]
    adjusted = zip(able, holm([each.p for each in able]), strict=True)
    return [replace(each, p=p / share) for each, p in adjusted if p <= LEVEL * share]


def _ranked(findings: Sequence[Finding], improved: bool) -> list[Finding]:
    """By net losses, where each entry counts for the first finding that it goes with.

    One fault shows in many ways, and this keeps its echoes from crowding out a second fault.
    """
    left = [(each, {pair for pair in each.pairs if pair.drop}) for each in findings]
    ranked = []

    def weight(pairs: Iterable[PairedEntry]) -> int:
        net = sum(1 if each.drop > 0 else -1 for each in pairs)
        return abs(net) if improved else net

    while left:
        left.sort(key=lambda item: (-weight(item[1]) * item[0].excess, item[0].p, item[0].subject))
        leading = left[0][1]
        enough = _MOST * weight(leading)
        rivals = [item for item in left if enough > 0 and weight(item[1] & leading) >= enough]
        best, taken = min(rivals or left[:1], key=lambda item: _ORDER.index(item[0].name))
        ranked.append(best)
        left = [(each, pairs - taken) for each, pairs in left if each is not best]
    return ranked
