"""A position in a reply that only moves forward, which keeps the readers linear."""

import json
import re
from typing import Any, NoReturn

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded, MalformedCall
from pytest_bfcl.formats.auto.syntax import any_of

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class Cursor:
    """`sees`, `skip`, `expect`, `take` and `json` first pass over white space."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position

    def skip_space(self) -> None:
        space = _SPACE.match(self.text, self.position)
        self.position = space.end() if space else self.position

    @property
    def at_end(self) -> bool:
        self.skip_space()
        return self.position == len(self.text)

    def sees(self, *markers: str) -> bool:
        self.skip_space()
        return bool(any_of(*markers).match(self.text, self.position))

    def take(self, pattern: re.Pattern[str]) -> str | None:
        self.skip_space()
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found[0] if found else None

    def skip(self, *markers: str) -> bool:
        return self.take(any_of(*markers)) is not None

    def expect(self, marker: str) -> None:
        if marker.strip() and not self.skip(marker):
            self.fail(repr(marker.strip()))

    def until(self, pattern: re.Pattern[str], wanted: str) -> str:
        """The text before the pattern's next match, which is passed over too."""
        found = pattern.search(self.text, self.position)
        if not found:
            raise MalformedCall(f"the reply ends within a call, before {wanted.strip()!r}")
        passed, self.position = self.text[self.position : found.start()], found.end()
        return passed

    def json(self) -> Any:
        self.skip_space()
        try:
            value, self.position = _DECODER.raw_decode(self.text, self.position)
        except RecursionError:
            raise too_deep() from None
        except ValueError as cause:
            raise MalformedCall(f"a call is not valid JSON: {cause}") from None
        return value

    def fail(self, wanted: str) -> NoReturn:
        if self.at_end:
            raise MalformedCall(f"the reply ends within a call, before {wanted}")
        found = self.text[self.position : self.position + 30]
        raise MalformedCall(f"a call has {found!r} in place of {wanted}")


def too_deep() -> LimitExceeded:
    return LimitExceeded(f"the nesting of a value is over the limit of {limits.NESTING}")
