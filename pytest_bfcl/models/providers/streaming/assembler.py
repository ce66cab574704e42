"""What the assemblers of the APIs share."""

import json

from pytest_bfcl.core import limits
from pytest_bfcl.core.records import Json

# What an empty block, item or call counts as, so that their number is bounded too.
_SIZE_OF_A_PART = 100


class Assembler:
    """Takes the events of one reply in turn. An event of another shape may raise anything."""

    def __init__(self) -> None:
        # Characters of text, thinking and calls so far.
        self.generated = 0
        # The API has said that nothing follows.
        self.done = False
        self._size = limits.Budget(limits.RESPONSE_BYTES, "the response's size")
        self._answer = limits.Budget(limits.REPLY_CHARACTERS, "the number of characters in a reply")

    def error_in(self, event: Json) -> object:
        """The error that the event reports, if it does."""
        flat = "error" in (event.get("type"), event.get("object"))
        return event.get("error") or (flat and event)

    def add(self, event: Json) -> None:
        raise NotImplementedError

    def body(self) -> Json | None:
        """None if the stream never said why the reply ended."""
        raise NotImplementedError

    def append(self, pieces: list[str], piece: object, is_answer: bool = False) -> None:
        """Pieces are joined once, at the end. The answer is the text and the calls' arguments."""
        if not isinstance(piece, str | None):
            raise TypeError(piece)
        if piece:
            self._size.spend(len(piece))
            self._answer.spend(len(piece) * is_answer)
            self.generated += len(piece)
            pieces.append(piece)

    def keep(self, part: Json) -> Json:
        """Counts what is kept beside the generated text."""
        self._size.spend(_SIZE_OF_A_PART + len(json.dumps(part, ensure_ascii=False)))
        return part
