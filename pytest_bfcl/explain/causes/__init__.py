"""What a model does differently from its baseline, and which of that goes with the losses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pytest_bfcl.core.records import Entry, Json, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.explain.causes.behaviours import BEHAVIOURS
from pytest_bfcl.explain.causes.findings import Finding
from pytest_bfcl.explain.causes.pairing import paired_entries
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
    # Those of both directions, the lost ones first.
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
    return [_cause(each) for each in search(pairs)]


def _cause(finding: Finding) -> Cause:
    pairs = sorted(finding.pairs, key=lambda each: (each.drop <= 0, each.drop == 0))
    lost, gained = (sum(each.drop * sign > 0 for each in pairs) for sign in (1, -1))
    numbers = len(finding.more), len(finding.fewer), finding.p
    ids = tuple(each.entry.id for each in pairs)
    text = _text(finding, lost, gained)
    return Cause(finding.name, finding.subject, *numbers, text, ids, lost, gained)


def _text(finding: Finding, lost: int, gained: int) -> str:
    if where := _where(finding):
        what = "Losses" if lost > gained else "Gains"
        return f"{what} gather {where}: {lost:,} lost and {gained:,} gained."
    what = BEHAVIOURS.get(finding.name) or f"The model calls {shorten(finding.subject, 100)}"
    more, fewer = len(finding.more), len(finding.fewer)
    if more > fewer:
        counts = f"in {more:,} more entries and {fewer:,} fewer"
    else:
        counts = f"in {fewer:,} fewer entries and {more:,} more"
    fates = f"{lost:,} {'was' if lost == 1 else 'were'} lost and {gained:,} gained"
    return f"{what} {counts}. Of those {more + fewer:,}, {fates}."


def _where(finding: Finding) -> str:
    match finding.name:
        case "backend":
            return f"in entries that use {shorten(finding.subject, 100)}"
        case "turn":
            return TURNS[finding.subject][0]
        case "prompt_length":
            return PROMPTS[finding.subject]
    return ""
