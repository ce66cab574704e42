"""What a model does differently from its baseline, and which of that goes with the losses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.explain.causes.behaviours import BEHAVIOURS, FEWER_CALLS
from pytest_bfcl.explain.causes.findings import Finding
from pytest_bfcl.explain.causes.pairing import PairedEntry, paired_entries
from pytest_bfcl.explain.causes.places import PROMPTS, TURNS
from pytest_bfcl.explain.causes.search import search
from pytest_bfcl.explain.causes.traits import traits_line
from pytest_bfcl.gate.comparisons import group_scopes
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.scores import SELECTED

__all__ = ["Cause", "cause_groups", "find_causes", "traits_line"]


@dataclass(frozen=True, slots=True)
class Cause:
    """A difference from the baseline that chance does not explain. It is an association."""

    # A behaviour, `function`, or a place: `backend`, `turn` or `prompt_length`.
    name: str
    # Which function or place. Empty for a behaviour.
    subject: str
    # The entries that show it only now, and only in the baseline. For a place: lost and gained.
    more: int
    fewer: int
    # Corrected for the number of tests.
    p: float
    text: str
    # The lost and gained ones of both directions, the lost first.
    entries: tuple[str, ...]
    lost: int
    gained: int
    # It was found outside the scopes that failed the gate.
    elsewhere: bool = False

    def to_json(self) -> Json:
        fields = ("name", "subject", "more", "fewer", "p", "text")
        return {name: getattr(self, name) for name in fields}


class Group(NamedTuple):
    """Entries whose causes are looked for together."""

    # How a sentence says which they are. Empty if they are all.
    where: str
    entries: Mapping[str, Entry]


def cause_groups(
    release: Release, entries: Mapping[str, Entry], failed: Sequence[str]
) -> list[Group]:
    """The scopes that have failed come first. Twins count only if theirs is one of them."""
    originals = {key: each for key, each in entries.items() if not each.twin} or entries
    scopes = group_scopes(release, list(entries.values()))
    failing = {name: scopes.get(name, frozenset([name])) for name in failed if name != SELECTED}
    categories = frozenset().union(*failing.values())
    inside = {key: each for key, each in entries.items() if each.category in categories}
    outside = {key: each for key, each in originals.items() if key not in inside}
    if not inside or inside.keys() == originals.keys():
        return [Group("", originals)]
    name = next((key for key, each in failing.items() if each == categories), None)
    label = name or "the scopes that failed"
    return [Group(f" in {label}", inside), Group(f" outside {label}", outside)]


def find_causes(
    groups: Sequence[Group],
    verdicts: Sequence[Verdict],
    baseline: Baseline,
    traits: Mapping[str, Sequence[str]],
    changes: Mapping[str, int],
) -> list[Cause]:
    """`traits` has the `traits_line` of each trial. In a group, the strongest cause comes first."""
    found: list[Cause] = []
    for number, (where, entries) in enumerate(groups):
        pairs = list(paired_entries(entries, verdicts, baseline, traits, changes))
        whole = _Whole(*_fates(pairs), where)
        found += (replace(_cause(each, whole), elsewhere=number > 0) for each in search(pairs))
    return [each for each in found if each.entries]


class _Whole(NamedTuple):
    lost: int
    gained: int
    where: str


def _fates(pairs: Iterable[PairedEntry]) -> tuple[int, int]:
    """How many were lost, and how many gained."""
    changes = [each.change for each in pairs]
    return changes.count(1), changes.count(-1)


def _cause(finding: Finding, whole: _Whole) -> Cause:
    changed = (each for each in (*finding.pairs, *finding.untested) if each.change)
    pairs = sorted(changed, key=lambda each: each.change < 0)
    numbers = len(finding.more), len(finding.fewer), finding.p
    ids = tuple(each.entry.id for each in pairs)
    text = _text(finding, pairs, whole)
    return Cause(finding.name, finding.subject, *numbers, text, ids, *_fates(pairs))


def _shares(pairs: Iterable[PairedEntry], whole: _Whole) -> str:
    def share(number: int, total: int, fate: str) -> str:
        if total == 1:
            return f"the one {fate} entry"
        return f"{'all' if number == total else f'{number:,} of the'} {total:,} {fate} entries"

    parts = zip(_fates(pairs), whole[:2], ("lost", "gained"), strict=True)
    return ", and ".join(share(*each) for each in parts if each[0]) + whole.where


def _text(finding: Finding, changed: Sequence[PairedEntry], whole: _Whole) -> str:
    if where := _where(finding):
        what = "Losses" if len(finding.more) > len(finding.fewer) else "Gains"
        return f"{what} gather {where}: {_shares(changed, whole)}."
    what = BEHAVIOURS.get(finding.name) or f"Calls {shorten(finding.subject, 100)}"
    sides = {"more": finding.more, "less": finding.fewer}
    # The direction that goes with more of the changed entries leads.
    (how, leading), (_, other) = sorted(sides.items(), key=lambda each: -sum(_fates(each[1])))
    counts = zip(_fates(other), ("lost", "gained"), strict=True)
    rest = " and ".join(f"{number:,} {fate}" for number, fate in counts if number)
    opposite = f" It is the other way round in {rest}." if rest else ""
    if finding.name == FEWER_CALLS:
        what = what if how == "more" else what.replace("fewer", "more")
        return f"{what}: {_shares(leading, whole)}.{opposite}"
    return f"{what} {how} often: {_shares(leading, whole)}.{opposite}"


def _where(finding: Finding) -> str:
    match finding.name:
        case "backend":
            return f"in entries that use {shorten(finding.subject, 100)}"
        case "turn":
            return TURNS[finding.subject][0]
        case "prompt_length":
            return PROMPTS[finding.subject]
    return ""
