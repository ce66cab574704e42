"""What ties a twin to its original. A twin is a changed copy of an entry, with a true answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

KINDS = ("values", "names", "crowd", "flaky")
_ID = re.compile(rf"(.+)\+({'|'.join(KINDS)})(?:-([1-9][0-9]{{0,30}}))?", re.DOTALL)


class Renamed(NamedTuple):
    """What a backend calls a function and its parameters, which are listed by their new names."""

    function: str
    parameters: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Twin:
    kind: str
    # The original's id and category, and whether it is one of the release's entries.
    original: str
    category: str
    of_official: bool
    # Each word that was replaced, with what took its place. An added tool replaces "".
    changes: tuple[tuple[str, str], ...] = ()
    # By the name under which a conversation's tool is offered.
    renamed: Mapping[str, Renamed] = field(default_factory=dict)
    # The first call of each tool that the answer needs fails.
    flaky: bool = False


class TwinId(NamedTuple):
    original: str
    kind: str
    seed: int

    @classmethod
    def read(cls, text: str) -> "TwinId | None":
        found = _ID.fullmatch(text)
        return cls(found[1], found[2], int(found[3] or 0)) if found else None

    def __str__(self) -> str:
        return f"{self.original}+{self.kind}" + (f"-{self.seed}" if self.seed else "")


def twin_category(kind: str) -> str:
    return f"twins/{kind}"


TWIN_CATEGORIES = tuple(map(twin_category, KINDS))
