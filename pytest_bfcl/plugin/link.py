"""What collecting and running items need from the run, in its process or in an xdist worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pytest_bfcl.benchmark.selection import Selection
from pytest_bfcl.records import Entry, Transcript


@dataclass(frozen=True)
class Catalog:
    """The entries that the flags select, before `-k` and its kin have their say."""

    model: str
    selection: Selection
    entries: Sequence[Entry]
    sizes: dict[str, int]
    paths_given: bool
    # The flags name what to run, so it runs beside any paths that are given.
    chosen: bool
    gated: bool
    shuffled: bool


@dataclass
class Plan:
    """What was collected in the end."""

    # Each item's node id and entry id, in running order.
    items: dict[str, str] = field(default_factory=dict)
    # Entries whose items bear a skip mark.
    on_demand: list[str] = field(default_factory=list)
    # From case files that were collected by name, with their categories' sizes.
    collected: list[Entry] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    # Some test asks the model questions of its own.
    other_askers: bool = False
    # A usage error, such as a broken case file.
    problem: str | None = None


class Link(Protocol):
    catalog: Catalog

    def announce(self, plan: Plan) -> None: ...

    def transcript(self, entry: Entry, scored: bool) -> Transcript | str:
        """Waits for it. Text is the reason why the entry is skipped. Raises RunAborted."""
