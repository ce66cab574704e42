"""What collecting and running items need from the run, in its process or in an xdist worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pytest_bfcl.core.records import Entry
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.generate.twins import Perturbation
from pytest_bfcl.judging.trials import Judged


@dataclass(frozen=True)
class Catalog:
    """The entries that the flags select, before pytest's own options, such as `-k`, narrow them."""

    model: str
    selection: Selection
    perturbation: Perturbation
    entries: Sequence[Entry]
    sizes: dict[str, int]
    paths_given: bool
    # The flags name what to run, so it runs beside any paths that are given.
    chosen: bool
    gated: bool
    shuffled: bool


@dataclass
class Collected:
    """What pytest collected in the end."""

    # Each item's node id and entry id, in running order.
    items: dict[str, str] = field(default_factory=dict)
    # The reason for each entry whose items are all skipped by a mark.
    skipped: dict[str, str] = field(default_factory=dict)
    # Case files that were collected as tests: their paths, entries and categories' sizes.
    files: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    # What their readers had to say.
    notes: list[str] = field(default_factory=list)
    # Some test asks the model questions of its own.
    more_questions: bool = False
    # A usage error, such as a broken case file.
    problem: str | None = None


class RunClient(Protocol):
    catalog: Catalog

    def announce(self, collected: Collected) -> None: ...

    def judged(self, entry: Entry, scored: bool) -> Judged:
        """Waits for the entry's transcript and verdict. Raises RunAborted."""
