"""What a model does differently from its baseline, and which of that goes with the losses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import Entry, Json, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.explain.causes.behaviours import BEHAVIOURS
from pytest_bfcl.explain.causes.findings import Finding
from pytest_bfcl.explain.causes.pairing import PairedEntry, paired_entries
from pytest_bfcl.explain.causes.places import PROMPTS, TURNS
from pytest_bfcl.explain.causes.search import search
from pytest_bfcl.explain.causes.traits import traits_line
from pytest_bfcl.stats.baseline import Baseline

__all__ = ["Cause", "find_causes", "traits_line"]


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

    def to_json(self) -> Json:
        fields = ("name", "subject", "more", "fewer", "p", "text")
        return {name: getattr(self, name) for name in fields}


def find_causes(
    entries: Mapping[str, Entry],
    verdicts: Iterable[Verdict],
    baseline: Baseline,
    traits: Mapping[str, Sequence[str]],
) -> list[Cause]:
    """`traits` has the `traits_line` of each trial of this run. The strongest cause comes first."""
    pairs = list(paired_entries(entries, verdicts, baseline, traits))
    found = (_cause(each, _fates(pairs)) for each in search(pairs))
    return [each for each in found if each.entries]


def _fates(pairs: Iterable[PairedEntry]) -> tuple[int, int]:
    """How many were lost, and how many gained."""
    drops = [each.drop for each in pairs]
    return sum(each > 0 for each in drops), sum(each < 0 for each in drops)


def _cause(finding: Finding, whole: tuple[int, int]) -> Cause:
    pairs = sorted((each for each in finding.pairs if each.drop), key=lambda each: each.drop < 0)
    numbers = len(finding.more), len(finding.fewer), finding.p
    ids = tuple(each.entry.id for each in pairs)
    return Cause(
        finding.name, finding.subject, *numbers, _text(finding, whole), ids, *_fates(pairs)
    )


def _shares(pairs: Iterable[PairedEntry], whole: tuple[int, int]) -> str:
    def share(number: int, total: int, fate: str) -> str:
        if total == 1:
            return f"the one {fate} entry"
        return f"{'all' if number == total else f'{number:,} of the'} {total:,} {fate} entries"

    parts = zip(_fates(pairs), whole, ("lost", "gained"), strict=True)
    return ", and ".join(share(*each) for each in parts if each[0])


def _text(finding: Finding, whole: tuple[int, int]) -> str:
    if where := _where(finding):
        lost, gained = _fates(finding.pairs)
        what = "Losses" if lost > gained else "Gains"
        return f"{what} gather {where}: {_shares(finding.pairs, whole)}."
    what = BEHAVIOURS.get(finding.name) or f"Calls {shorten(finding.subject, 100)}"
    sides = {"more": finding.more, "less": finding.fewer}
    # The direction that goes with more of the changed entries leads.
    (how, leading), (_, other) = sorted(sides.items(), key=lambda each: -sum(_fates(each[1])))
    counts = zip(_fates(other), ("lost", "gained"), strict=True)
    rest = " and ".join(f"{number:,} {fate}" for number, fate in counts if number)
    opposite = f" It is the other way round in {rest}." if rest else ""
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
