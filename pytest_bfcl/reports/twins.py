"""What the twins of a run say, for the terminal, the Markdown summary and the HTML report."""

from collections import Counter
from typing import NamedTuple

from pytest_bfcl.core.twins import twin_category
from pytest_bfcl.core.wording import count
from pytest_bfcl.reports.sentences import percent
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.stats.robustness import Robustness, twin_pairs

HEADINGS = ("twins", "entries", "original", "twin", "change", "95% interval")
# For each kind: how its twins differ, and what a drop on them suggests.
_MEANINGS = {
    "values": ("With other values", "it may remember answers"),
    "names": ("With other names for the tools", "it may remember names, and not read the tools"),
    "crowd": ("Among many unrelated tools", "it has trouble choosing among many"),
    "flaky": ("When tools fail once", "it gives up, or claims success"),
}


class TwinLine(NamedTuple):
    category: str
    cells: tuple[str, ...]
    meaning: str
    # How many twins did worse than their originals.
    worse: int


def _meaning(kind: str, each: Robustness) -> str:
    """Claims no more than the interval allows."""
    how, why = _MEANINGS[kind]
    alone = f" {count(each.without_twin, 'entry')} got no twin." if each.without_twin else ""
    if each.low is None or each.high is None:
        return f"No entry has a verdict both on itself and on a {kind} twin.{alone}"
    if each.high < 0:
        found = f"the model loses {-each.high:.1f} to {-each.low:.1f} points, so {why}"
    elif each.low > 0:
        found = f"the model gains {each.low:.1f} to {each.high:.1f} points"
    elif each.high - each.low > 50:
        found = "there are too few entries to tell a change from chance"
    else:
        found = f"chance could explain the change, and the loss is at most {-each.low:.1f} points"
    return f"{how}, {found}.{alone}"


def twin_lines(run: FinishedRun) -> list[TwinLine]:
    lines, pairs = [], twin_pairs(run.entries, run.verdicts) if run.robustness else []
    worse = Counter(each.category for each in pairs if each.drop > 0)
    for kind, each in run.robustness.items():
        scores = percent(each.original), percent(each.perturbed)
        moved = ("-", "")
        if each.entries:
            moved = f"{each.change:+.2f}", f"{each.low:+.1f} to {each.high:+.1f}"
        cells = (kind, f"{each.entries:,}", *scores, *moved)
        name = twin_category(kind)
        lines.append(TwinLine(name, cells, _meaning(kind, each), worse[name]))
    return lines
