"""Orders entries for a server's throughput, and for reading."""

import re
from collections.abc import Hashable, Iterable

from pytest_bfcl.core.records import Entry


def prefix_key(entry: Entry) -> Hashable:
    """Groups entries whose prompts start alike, because they share functions or a memory."""
    if entry.prelude:
        return entry.prelude[0].id
    return entry.variant, tuple(doc["name"] for doc in entry.functions)


def longest_first(entries: Iterable[Entry]) -> list[Entry]:
    """Starts long conversations first, to avoid an idle tail, and keeps similar ones together."""
    first_seen: dict[Hashable, int] = {}

    def rank(entry: Entry) -> tuple[int, int]:
        return -len(entry.turns), first_seen.setdefault(prefix_key(entry), len(first_seen))

    return sorted(entries, key=rank)


def natural_order(entry_id: str) -> list[str]:
    """Sorts `simple_9` before `simple_10`."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", entry_id)]
