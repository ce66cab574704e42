"""Which entries are variants of one scenario. They move together, so statistics count them once."""

from pytest_bfcl.core.records import Entry
from pytest_bfcl.entries.benchmark.releases import MEMORY, MULTI_TURN, WEB_SEARCH

_FAMILIES = {"multi_turn": MULTI_TURN, "memory": MEMORY, "web_search": WEB_SEARCH}
_FAMILY_OF = {category: name for name, members in _FAMILIES.items() for category in members}


def scenario_of(entry: Entry) -> str:
    """Most entries are a scenario of their own."""
    if entry.is_own:
        return f"own {entry.scenario}" if entry.scenario else entry.original or entry.id
    if entry.variant:
        return entry.id.rpartition(":")[2]
    key, category = entry.original or entry.id, (entry.twin or entry).category
    if family := _FAMILY_OF.get(category):
        return family + key.removeprefix(category)
    return key
