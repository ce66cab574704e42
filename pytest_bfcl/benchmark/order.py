"""The order in which entries keep a server busiest, and the order in which people read them."""

import re
from collections.abc import Hashable, Iterable

from pytest_bfcl.records import Entry


def prefix_key(entry: Entry) -> Hashable:
    """Equal for entries whose prompts start alike: with the same functions, or the same memory."""
    if entry.prelude:
        return entry.prelude[0].id
    return entry.variant, tuple(doc["name"] for doc in entry.functions)


def longest_first(entries: Iterable[Entry]) -> list[Entry]:
    """Long conversations first, so that a run has no idle tail; then alike prompts together."""
    first_seen: dict[Hashable, int] = {}

    def rank(entry: Entry) -> tuple[int, int]:
        return -len(entry.turns), first_seen.setdefault(prefix_key(entry), len(first_seen))

    return sorted(entries, key=rank)


def natural_order(entry_id: str) -> list[str]:
    """Sorts `simple_9` before `simple_10`."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", entry_id)]
