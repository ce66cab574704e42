"""What the official judge and the strict judge have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from pytest_bfcl.core.records import Call, Entry, Step, Transcript
from pytest_bfcl.core.verdicts import Mismatch
from pytest_bfcl.judging.expected_calls import ExpectedCall
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult


class Ran(NamedTuple):
    """A call of the model's, or an expected one, and what came of it."""

    turn: int
    call: Call
    result: ToolResult
    # Of a model's call, its index in `Transcript.calls`.
    at: int = -1


class TurnCheck(Protocol):
    def check(self, turn: int, ran: Sequence[Ran], last: Step) -> Mismatch | None:
        """Is asked as each turn ends, until one fails. `ran` has all calls so far. Raises Fault."""

    def close(self) -> None: ...


class Judge(Protocol):
    def expected_calls(self, entry: Entry, turn: int, answer: int) -> Sequence[ExpectedCall]: ...

    def check_reply(self, entry: Entry, transcript: Transcript) -> Mismatch | None:
        """For any entry but a conversation whose calls are checked."""

    def turn_check(self, entry: Entry, model: Toolbox) -> TurnCheck: ...
