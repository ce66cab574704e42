"""Places in a conversation, and sentences about them."""

from dataclasses import dataclass

from pytest_bfcl.core.records import MadeCall
from pytest_bfcl.core.wording import shorten


@dataclass(frozen=True, slots=True)
class Blame:
    """Where an entry went wrong. Positions count from 0, and `text` counts turns from 1."""

    turn: int
    step: int
    # The index in that step. None where the point is a missing call, or the reply as a whole.
    call: int | None
    # The expected call that was not made, as text.
    missing: str
    # The function to count the failure under.
    function: str
    text: str
    # A turn just before the failed one that expected no call, and in which the model made one.
    idle_turn: int | None = None
    # The expected call that is missing, where an earlier call is blamed for that.
    lacking: str = ""
    out_of_order: bool = False
    # The point is a reply whose call cannot be read.
    unread: bool = False


def blamed(made: MadeCall, text: str, function: str = "") -> Blame:
    return Blame(*made.position, "", function or shorten(made.call.name), text)


def brief(shown: object) -> str:
    """Short enough to stand in a sentence."""
    return shorten(str(shown), 120)


def sentence(message: str) -> str:
    """A verdict's message as a sentence."""
    if message.startswith(("made ", "called ", "gave ")):
        message = f"the model {message}"
    first = message.partition(" ")[0]
    return f"{first.capitalize() if first.isalpha() else first}{message[len(first) :].rstrip('.')}."
