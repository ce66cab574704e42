"""What an entry expects. BFCL's answers keep their published form, and our own are patterns."""

from dataclasses import dataclass
from typing import Any, Literal

# Among an argument's allowed values, BFCL's mark for "may be left out".
OPTIONAL = ""
# Decides only which official error type a failure gets.
Style = Literal["simple", "multiple", "parallel"]


def style_of(calls: int, functions: int, category: str = "") -> Style:
    if "parallel" in category or calls != 1:
        return "parallel"
    return "multiple" if "multiple" in category or functions != 1 else "simple"


@dataclass(frozen=True, slots=True)
class ExpectedCalls:
    """BFCL's calls, each as `(function, {argument: allowed values})`."""

    calls: tuple[tuple[str, dict[str, list[Any]]], ...]
    style: Style = "simple"


@dataclass(frozen=True, slots=True)
class ExpectedRelevance:
    """Any call at all, or none."""

    should_call: bool


@dataclass(frozen=True, slots=True)
class ExpectedResults:
    """What these calls, given as Python code, return when they are run."""

    calls: tuple[str, ...]
    match_types: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ExpectedRequest:
    """An HTTP request as Python code, and a response that the service once gave to it."""

    call: str
    response: Any


@dataclass(frozen=True, slots=True)
class ExpectedTurns:
    """BFCL's conversation: the state and results that these calls leave after each turn."""

    turns: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class ExpectedText:
    """A final message that holds one of these answers."""

    answers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CallPattern:
    """A call of an own case, with a pattern for each argument that the case mentions."""

    name: str
    arguments: dict[str, Any]
    # In a conversation, a call that matches, as Python code.
    code: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """One whole answer of an own case. Without calls it is "no call", or else `any_call`."""

    calls: tuple[CallPattern, ...] = ()
    ordered: bool = False
    any_call: bool = False
    # "no change", in a conversation.
    harmless_calls: bool = False
    # The tools are meant to refuse one of these calls.
    refused: bool = False

    @property
    def in_words(self) -> str:
        """As a case file writes an answer without calls."""
        return "any call" if self.any_call else "no change" if self.harmless_calls else "no call"


@dataclass(frozen=True, slots=True)
class ExpectedReply:
    """An own case's single reply, which gives one of these answers."""

    answers: tuple[Answer, ...]


@dataclass(frozen=True, slots=True)
class ExpectedConversation:
    """An own case's conversation, with the answers that pass in each turn."""

    turns: tuple[tuple[Answer, ...], ...]
    # Fields of the state and of results that are not compared.
    ignored: tuple[str, ...] = ()
    # Regular expressions for text in them that is not compared.
    ignored_text: tuple[str, ...] = ()
    # The functions that only look. None where the case does not say.
    read_only: tuple[str, ...] | None = None


def main_answer(answers: tuple[Answer, ...]) -> Answer:
    """The one that the reference model gives."""
    return next((each for each in answers if each.calls), answers[0])


Expected = (
    ExpectedCalls
    | ExpectedRelevance
    | ExpectedResults
    | ExpectedRequest
    | ExpectedTurns
    | ExpectedText
    | ExpectedReply
    | ExpectedConversation
)
NO_CALL = ExpectedRelevance(should_call=False)
