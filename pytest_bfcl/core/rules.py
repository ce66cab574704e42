"""How an entry is judged. Each entry is given its rules when it is loaded."""

from enum import Enum


class Rules(str, Enum):
    # The official checker.
    BFCL = "bfcl"
    # The official checker on an own case, for `compare: official`.
    LENIENT = "lenient"
    STRICT = "strict"

    def __str__(self) -> str:
        return str(self.value)

    @property
    def exact(self) -> bool:
        """Whether every character counts, and nothing in a reply may be dropped."""
        return self is Rules.STRICT

    @property
    def quirks(self) -> bool:
        """Whether the official checker's accidents apply, such as its greedy pairing of calls."""
        return self is Rules.BFCL

    @property
    def comparison(self) -> str:
        """As `compare` spells it."""
        return "exact" if self.exact else "official"
