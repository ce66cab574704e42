"""The frozen records that pass between the layers: Entry → Transcript → Verdict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal

Json = dict[str, Any]
Kind = Literal["ast", "executable", "multi_turn", "agentic"]
Language = Literal["python", "java", "javascript"]
Status = Literal["passed", "failed", "error", "skipped"]

# Among an argument's allowed values, BFCL's mark for "may be left out".
OPTIONAL = ""
# Ours, in a team's own cases, for "any value of the declared type".
ANY_VALUE = "(any value)"
# In a data set's earlier assistant message, the key of its `[function, arguments, result]` lists.
CALLS = "recorded_calls"


def is_list_of_mappings(allowed: object) -> bool:
    """Whether an answer is a list whose items each give the allowed values of their keys."""
    if not (isinstance(allowed, list) and allowed and all(type(each) is dict for each in allowed)):
        return False
    return all(isinstance(values, list) for each in allowed for values in each.values())


@dataclass(frozen=True, slots=True)
class Call:
    """One call that a model made, under the name that the entry gives the function."""

    name: str
    arguments: dict[Any, Any]
    # The call as Python text, which is what the official backends are handed.
    source: str = field(default="", compare=False, repr=False)
    # The function was offered under another spelling, so this name matches nothing.
    misnamed: bool = field(default=False, repr=False)

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"{self.name}({arguments})"


@dataclass(frozen=True, slots=True)
class ExpectedCalls:
    """Calls, each as `(function, {argument: allowed values})`."""

    calls: tuple[tuple[str, dict[str, list[Any]]], ...]
    # Decides only which official error type a failure gets.
    style: Literal["simple", "multiple", "parallel"] = "simple"
    ordered: bool = False
    # Other whole answers that pass too.
    otherwise: tuple["ExpectedCalls | ExpectedRelevance", ...] = ()


@dataclass(frozen=True, slots=True)
class ExpectedRelevance:
    """Any call at all, or none."""

    should_call: bool


@dataclass(frozen=True, slots=True)
class ExpectedResults:
    """What these calls, given as Python text, return when they are run."""

    calls: tuple[str, ...]
    match_types: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ExpectedRequest:
    """An HTTP request as Python text, and a response that the service once gave to it."""

    call: str
    response: Any


@dataclass(frozen=True, slots=True)
class ExpectedTurns:
    """The state and results that these calls, given as Python text, leave after each turn."""

    turns: tuple[tuple[str, ...], ...]
    # For a turn with matchers, an order or a choice: each whole answer that passes, with its
    # `calls`, each call's `patterns` by argument, and whether the calls are `ordered`.
    answers: tuple[tuple[Json, ...], ...] = ()
    # Fields of the state and of results that are not compared.
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ExpectedText:
    """A final message that holds one of these answers."""

    answers: tuple[str, ...]


Expected = (
    ExpectedCalls
    | ExpectedRelevance
    | ExpectedResults
    | ExpectedRequest
    | ExpectedTurns
    | ExpectedText
)
_KINDS: dict[type, Kind] = {
    ExpectedCalls: "ast",
    ExpectedRelevance: "ast",
    ExpectedResults: "executable",
    ExpectedRequest: "executable",
    ExpectedTurns: "multi_turn",
    ExpectedText: "agentic",
}


@dataclass(frozen=True, slots=True)
class Turn:
    messages: tuple[Json, ...]
    # Functions that are held back until this turn.
    new_functions: tuple[Json, ...] = ()


@dataclass(frozen=True, slots=True)
class Backend:
    """A class of the release by name, or a team's class or function as `module:name`."""

    name: str
    config: Json = field(default_factory=dict)
    long_context: bool = False
    # Where to look for the module before `sys.path`: the case file's folder.
    folder: str = ""

    @property
    def official(self) -> bool:
        return ":" not in self.name


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Entry:
    """One question with its functions and its expected answer. Holds only JSON values."""

    id: str
    category: str
    turns: tuple[Turn, ...]
    functions: tuple[Json, ...]
    expected: Expected
    # The release whose prompts and backends apply.
    version: str = "v4"
    language: Language = "python"
    backends: tuple[Backend, ...] = ()
    # Part of the release, and so of its summary scores.
    official: bool = False
    # Functions reach the model as written, without the notes that BFCL adds to descriptions.
    verbatim: bool = False
    # Conversations that fill the memory first. They are not scored.
    prelude: tuple["Entry", ...] = ()
    # The prompt variant, in `format_sensitivity`.
    variant: str = ""
    # Its tools need the web, and may reach it only if `live`.
    uses_web: bool = False
    live: bool = False
    # Own cases that were cut from one conversation share this, and count as one in statistics.
    scenario: str = ""
    # An own case whose text is compared letter by letter.
    exact: bool = False

    @property
    def kind(self) -> Kind:
        return _KINDS[type(self.expected)]

    @property
    def interactive(self) -> bool:
        """Whether the model sees what its calls return, and goes on."""
        return isinstance(self.expected, ExpectedTurns | ExpectedText)

    @property
    def all_functions(self) -> tuple[Json, ...]:
        return (*self.functions, *(doc for turn in self.turns for doc in turn.new_functions))

    def __repr__(self) -> str:
        return f"<Entry {self.id}>"


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A call as an API reports it; `arguments` is JSON text."""

    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Reply:
    """What a model sent back for one request."""

    text: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    reasoning: str = ""
    cut_off: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    latency: float = 0.0
    # The API sent `tool_calls: []`, which officially is zero calls rather than unreadable text.
    listed_no_calls: bool = False
    # What an API wants back with the next request, such as signed thinking. Never stored.
    provider_state: Any = field(default=None, compare=False, repr=False)
    # In seconds, like `latency`. Only a streamed reply has one.
    time_to_first_token: float = 0.0

    @property
    def carry(self) -> Any:
        return self.provider_state


def _accept_carry(init: Callable[..., None]) -> None:
    """`carry` is the released name of `provider_state`, and keeps working."""

    @wraps(init)
    def accepting(reply: Reply, *values: Any, **fields: Any) -> None:
        if "carry" in fields:
            fields["provider_state"] = fields.pop("carry")
        init(reply, *values, **fields)

    Reply.__init__ = accepting  # type: ignore[method-assign,assignment]


_accept_carry(Reply.__init__)


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    message: str


@dataclass(frozen=True, slots=True)
class Step:
    """One reply, the calls read from it, and what those returned."""

    reply: Reply
    calls: tuple[Call, ...] = ()
    results: tuple[str, ...] = ()
    # Why the reply could not be read as calls.
    unreadable: Problem | None = None


# Without slots, so that a cache can refer to it weakly.
@dataclass(frozen=True, eq=False)
class Transcript:
    """A model's side of one entry: the steps of each turn."""

    entry_id: str
    turns: tuple[tuple[Step, ...], ...] = ()
    # Ended by the model's doing, such as a limit or the context length: the entry fails.
    failure: Problem | None = None
    # Ended by a fault: the entry is an error.
    fault: Problem | None = None
    # Which of the entry's trials this is, counted from 0.
    repeat: int = 0
    # A turn had failed, so the later ones were not asked.
    ended_early: bool = False

    @property
    def steps(self) -> Iterator[Step]:
        return (step for turn in self.turns for step in turn)

    @property
    def calls(self) -> list[Call]:
        return [call for step in self.steps for call in step.calls]

    @property
    def text(self) -> str:
        """The text of the last reply."""
        steps = list(self.steps)
        return (steps[-1].reply.text or "") if steps else ""


@dataclass(frozen=True, slots=True)
class Difference:
    """One argument, result or piece of state that is not as expected, for people to read."""

    where: str
    expected: str
    actual: str


@dataclass(frozen=True, slots=True)
class Mismatch:
    """What a check finds wrong. `kind` is the official error type where there is one."""

    kind: str
    message: str
    function: str = ""
    # Counted from 0.
    turn: int | None = None
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """The outcome for one entry. It is true only if the entry passed."""

    id: str
    category: str
    status: Status
    kind: str = ""
    message: str = ""
    function: str = ""
    turn: int | None = None
    differences: tuple[Difference, ...] = ()
    # The status of each trial, where the entry was asked several times.
    trial_statuses: tuple[Status, ...] = ()

    @property
    def trials(self) -> int:
        return len(self.trial_statuses) or int(self.status != "skipped")

    @property
    def passes(self) -> int:
        return (self.trial_statuses or (self.status,)).count("passed")

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed
