"""Selects entries by the user's categories, cases, ids, sample and shard."""

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_json, read_text
from pytest_bfcl.core.patterns.from_result import sources_of
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TwinId
from pytest_bfcl.entries.benchmark.official import category_of, load_category
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, get_release


@dataclass(frozen=True)
class Selection:
    version: str = DEFAULT_VERSION
    categories: Sequence[str] = ()
    ids: Sequence[str] = ()
    sample: int | None = None
    seed: int = 0
    # Counted from 1.
    shard: Sequence[int] | None = None
    live: bool = False
    # How own cases are compared, whatever their files say.
    compare: str | None = None

    def candidates(
        self, own: Sequence[Entry] = (), default: Sequence[str] | None = None
    ) -> list[Entry]:
        """Loads the named categories, or else `default`, the own cases or the whole release."""
        release = get_release(self.version)
        own_names = dict.fromkeys(entry.category for entry in own)
        official: set[str | None] = set()
        for name in self.categories:
            if name not in own_names:
                if not release.expand(name):
                    known = [*release.categories, *release.groups, *own_names]
                    raise UsageError(unknown_name(f"{self.version} category", name, known))
                official.update(release.expand(name))
        if self.categories:
            # Own cases run beside official categories, unless some of them are named too.
            if default is not None or not own_names.keys().isdisjoint(self.categories):
                own = [entry for entry in own if entry.category in self.categories]
        elif default is not None:
            official.update(default)
        elif self.ids:
            own_ids = {entry.id for entry in own}
            ids = (getattr(TwinId.read(each), "original", each) for each in self.ids)
            others = (self._canonical_id(each) for each in ids if each not in own_ids)
            official.update(category_of(self.version, each) for each in others)
            official -= own_names.keys()
        elif not own:
            official.update(release.default_categories)
        names = [name for name in release.categories if name in official]
        entries = [*(entry for name in names for entry in load_category(self.version, name)), *own]
        require_distinct(entries)
        return entries

    def narrow(self, entries: Sequence[Entry]) -> list[Entry]:
        if self.ids:
            entries = [e for e in entries if self.lists(e.id) or e.id in self.twins_by_id]
        if self.sample:
            entries = _sample(entries, self.sample, self.seed)
        if self.shard:
            entries = _shard(entries, *self.shard)
        entries = self.compared(entries)
        return [replace(e, live=True) if self.live and e.uses_web else e for e in entries]

    @cached_property
    def _listed(self) -> set[str]:
        return {*self.ids, *map(self._canonical_id, self.ids)}

    def lists(self, entry_id: str) -> bool:
        return entry_id in self._listed

    @cached_property
    def twins_by_id(self) -> dict[str, list[TwinId]]:
        """The twins among `ids`, by the ids of their originals."""
        found = defaultdict(list)
        for each in filter(None, map(TwinId.read, sorted(self._listed))):
            found[each.original].append(each)
        return dict(found)

    def compared(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        if self.compare is None:
            return entries
        return [compared(e, self.compare) if e.is_own else e for e in entries]

    def require_ids(self, entries: Sequence[Entry]) -> None:
        known = {entry.id for entry in entries}
        for each in self.ids:
            spellings = [each, self._canonical_id(each)]
            spellings += [twin.original for twin in map(TwinId.read, spellings) if twin]
            if known.isdisjoint(spellings):
                example = f", such as {entries[0].id}" if entries else ""
                raise UsageError(
                    f"{setting('ids')}: no selected category of BFCL {self.version} has an entry "
                    f"{each!r}. Give ids as --collect-only lists them{example}, or a file of ids."
                )

    def _canonical_id(self, entry_id: str) -> str:
        category, _, number = entry_id.rpartition("_")
        return f"{get_release(self.version).canonical(category)}_{number}"


def compared(entry: Entry, comparison: str) -> Entry:
    """A file in BFCL's format has the official checker itself for its official comparison."""
    # That checker knows no state but an object's attributes.
    if any(each.is_mcp for each in entry.backends) or sources_of(entry):
        return entry
    lenient = Rules.BFCL if entry.bfcl_prompt else Rules.LENIENT
    return replace(entry, rules=Rules.STRICT if comparison == "exact" else lenient)


def require_distinct(entries: Sequence[Entry]) -> None:
    official = {entry.category for entry in entries if entry.official}
    summaries = get_release(entries[0].version).summaries if official else ()
    for name in {entry.category for entry in entries if not entry.official}:
        if name in official or name in summaries:
            raise UsageError(
                f"your own category {name!r} has the name of an official score in the same run. "
                "Rename it, or run it apart. An edited copy of a benchmark entry is your own too."
            )
    for entry_id, times in Counter(entry.id for entry in entries).items():
        if times > 1:
            raise UsageError(f"two cases have the id {entry_id!r}. Rename one, or run them apart.")


def shuffled_rank(entry_id: str, seed: object) -> bytes:
    """Returns a random sort key that is the same on every machine and Python version."""
    return hashlib.sha256(f"{seed}:{entry_id}".encode(errors="backslashreplace")).digest()


def _sample(entries: Sequence[Entry], size: int, seed: int) -> list[Entry]:
    ids_by_category = defaultdict(list)
    for entry in entries:
        ids_by_category[entry.category].append(entry.id)
    chosen = {
        entry_id
        for ids in ids_by_category.values()
        for entry_id in sorted(ids, key=lambda each: shuffled_rank(each, seed))[:size]
    }
    return [entry for entry in entries if entry.id in chosen]


def _shard(entries: Sequence[Entry], index: int, count: int) -> list[Entry]:
    """Round-robin. Twins stay with their original, and questions with their memory."""
    shards: dict[str, int] = {}
    return [
        entry
        for entry in entries
        if shards.setdefault(
            entry.original or (entry.prelude or [entry])[0].id, len(shards) % count
        )
        == index - 1
    ]


def read_ids(values: Iterable[str]) -> list[str]:
    """Each value lists ids, or names a file of them: one to a line, or the official JSON file."""
    ids: list[str] = []
    for value in values:
        if not value.lower().endswith((".json", ".txt")) and not os.path.isfile(value):  # noqa: PTH113
            ids += value.split(",")
        elif "[" in (text := read_text(Path(value))) or value.lower().endswith(".json"):
            ids += _ids_in_json(value)
        else:
            ids += re.split(r"[\n,]", text)
        if not any(each.strip() for each in ids):
            raise UsageError(f"{setting('ids')}: {value!r} lists no ids.")
    return [each.strip() for each in ids if each.strip()]


def _ids_in_json(path: str) -> list[str]:
    listed = read_json(Path(path))
    groups = listed.values() if isinstance(listed, dict) else [listed]
    if all(isinstance(ids, list) for ids in groups):
        return [str(each) for ids in groups for each in ids]
    raise UsageError(
        f'{path}: expected lists of ids, like {{"simple_python": ["simple_python_0"]}}'
    )
