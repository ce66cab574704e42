"""Maps the result files of 2024, from before BFCL v3, to the entries that v3 kept."""

import re

from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.benchmark.official import category_of
from pytest_bfcl.entries.benchmark.releases import get_release

LEGACY_VERSIONS = ("v1", "v2")
SUCCESSOR = "v3"


def current_id(row: Json, category: str, position: int, version: str) -> str:
    """The earliest files number their rows in `idx`, or not at all."""
    given = str(row.get("id", row.get("idx", position)))
    name, _, number = given.rpartition("_")
    # The first release called `relevance` what is now `irrelevance`.
    name = re.sub("^relevance$", "irrelevance", name or category.lower())
    name = get_release(version).canonical(
        re.sub("^executable", "exec", name).removesuffix("_function")
    )
    return (
        f"{name}_{number}" if category_of(version, f"{name}_{number}") else f"{category}_{number}"
    )
