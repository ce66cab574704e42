"""Twins of entries, to test on or to train on."""

from collections.abc import Iterable
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.generate.twins import CROWD, twin_of
from pytest_bfcl.run.config import OPTIONS


def perturb(
    entries: Iterable[Entry], kinds: str | Iterable[str], seed: int = 0, *, crowd: int = CROWD
) -> list[Entry]:
    """Returns a twin of each kind for each entry that can have one, and not the originals.

    The kinds are "values", "names", "crowd" and "flaky". `crowd` is the number of tools that a
    twin of that kind offers. Each twin's `original` is the id of the entry that it came from.
    """
    chosen = dict.fromkeys(OPTIONS["perturb"].value(kinds, "`kinds`", Path()))
    seed = OPTIONS["seed"].value(seed, "`seed`", Path())
    crowd = OPTIONS["crowd"].value(crowd, "`crowd`", Path())
    listed = list(entries) if isinstance(entries, Iterable) else [None]
    originals = [each for each in listed if isinstance(each, Entry)]
    if len(originals) < len(listed):
        raise UsageError("`perturb` takes a list of entries, as `load_entries` gives.")
    twins = (twin_of(entry, kind, seed, crowd) for entry in originals for kind in chosen)
    return [each for each in twins if each]
