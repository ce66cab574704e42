"""The frozen records of what a model is asked, and of what it did: Entry and Transcript."""

import enum
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from pytest_bfcl.core import answers
from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.twins import Twin
from pytest_bfcl.core.verdicts import Verdict

Json = dict[str, Any]
Kind = Literal["ast", "executable", "multi_turn", "agentic"]
Language = Literal["python", "java", "javascript"]
# For each place in a state, the text of its value before and after. None where there was none.
Changes = Mapping[str, tuple[str | None, str | None]]

# In a data set's earlier assistant message, the key of its `[function, arguments, result]` lists.
CALLS = "recorded_calls"
# Begins the name of a backend that is an MCP server. No Python module has such a name.
MCP = "(mcp):"
# Stands for an MCP server's fresh folder in results and arguments, wherever it lies.
WORK_FOLDER = "/work-folder"
# In a run's settings: an agent's `provider`, and the key of the digest of its source file.
AGENT, AGENT_SOURCE = "agent", "agent_source"
_KINDS: dict[type, Kind] = {
    answers.ExpectedCalls: "ast",
    answers.ExpectedRelevance: "ast",
    answers.ExpectedReply: "ast",
    answers.ExpectedResults: "executable",
    answers.ExpectedRequest: "executable",
    answers.ExpectedTurns: "multi_turn",
    answers.ExpectedConversation: "multi_turn",
    answers.ExpectedText: "agentic",
}


@once_per_doc
def parameters_of(doc: Json) -> Schema:
    return Schema(doc.get("parameters"))


@dataclass(frozen=True, slots=True)
class Call:
    """One call that a model made, under the name that the entry gives the function."""

    name: str
    arguments: dict[Any, Any]
    # The call as Python code, which is what the official backends are handed.
    code: str = field(default="", compare=False, repr=False)
    # The function was offered under another spelling, so this name matches nothing.
    misnamed: bool = field(default=False, repr=False)
    # The values of `from_result` when it was run. None where that is not known.
    latest: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"{self.name}({arguments})"


@dataclass(frozen=True, slots=True)
class Turn:
    messages: tuple[Json, ...]
    # Functions that are held back until this turn.
    new_functions: tuple[Json, ...] = ()
    # The words and the thinking of a right reply, for training rows. No verdict depends on them.
    reply: str = field(default="", compare=False)
    reasoning: str = field(default="", compare=False)
    # Also for those rows. Each reply with calls is a number of expected calls, or a slip's code.
    steps: tuple[int | str, ...] = field(default=(), compare=False)
    # Text matchers, all of which the turn's last words must pass.
    says: tuple[Any, ...] = ()
    # What the user answers, once, if the model asks before it has made the expected calls.
    if_asked: str = ""

    @property
    def groups(self) -> tuple[int, ...]:
        """The steps without slips, which a changed copy of the case might not refuse."""
        return tuple(each for each in self.steps if isinstance(each, int))


@dataclass(frozen=True, slots=True)
class Backend:
    """A class of the release by name, a team's class or function as `module:name`, or a server."""

    name: str
    config: Json = field(default_factory=dict)
    long_context: bool = False
    # Where to look for the module before `sys.path`: the case file's folder.
    folder: str = ""

    @property
    def official(self) -> bool:
        return ":" not in self.name

    @property
    def is_mcp(self) -> bool:
        return self.name.startswith(MCP)

    @property
    def shared(self) -> bool:
        """An MCP server that has one state for everybody, and perhaps real data."""
        return self.is_mcp and "command" not in self.config

    @property
    def is_reset(self) -> bool:
        """A shared server that `setup` resets, so that calls may write to it."""
        return self.shared and "setup" in self.config


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Entry:
    """One question with its functions and its expected answer. Holds only JSON values."""

    id: str
    category: str
    turns: tuple[Turn, ...]
    functions: tuple[Json, ...]
    expected: answers.Expected
    # The release whose prompts and backends apply.
    version: str = "v4"
    language: Language = "python"
    backends: tuple[Backend, ...] = ()
    rules: Rules = Rules.BFCL
    # Functions reach the model with the notes that BFCL adds to descriptions, and not as written.
    bfcl_prompt: bool = True
    # Conversations that fill the memory first. They are not scored.
    prelude: tuple["Entry", ...] = ()
    # The prompt variant, in `format_sensitivity`.
    variant: str = ""
    # Its tools need the web, and may reach it only if `live`.
    uses_web: bool = False
    live: bool = False
    # Own cases that were cut from one conversation share this, and count as one in statistics.
    scenario: str = ""
    # A failure in any trial fails the gate.
    must_pass: bool = False
    # Written as a requirement, so the gate lets no gain make up for its loss.
    required: bool = False
    # Functions that may not even be tried.
    never: tuple[str, ...] = ()
    # The team's own function that is given the transcript, which is found as a backend is.
    check: Backend | None = None
    # The code of a single-turn case's functions, which only an agent's calls run.
    code: tuple[Backend, ...] = ()
    # Where an own case is written: a file with its line, or with its row.
    source: str = ""
    # Whatever the case's author wants to keep with it. No verdict depends on it.
    metadata: Mapping[str, Any] = field(default_factory=dict)
    # Set if it is a changed copy of another entry.
    twin: Twin | None = None
    # For a benchmark entry and whatever is made from one, the `content` that the release has.
    published: tuple[Any, ...] | None = None
    # Part of the release, and so of its summary scores. An edited copy is not.
    official: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", Rules(self.rules))
        object.__setattr__(
            self, "official", bool(self.published) and self.published == self.content
        )

    @property
    def content(self) -> tuple[Any, ...]:
        """All that decides the prompts and the verdict."""
        asked = self.turns, self.functions, self.bfcl_prompt, self.variant, self.language
        earlier = tuple(each.content for each in self.prelude)
        judged = self.expected, self.backends, self.rules, self.twin, self.never, self.check
        return self.id, self.category, self.version, *asked, earlier, *judged

    @property
    def original(self) -> str | None:
        """The id of the entry that a twin was made from."""
        return self.twin.original if self.twin else None

    @property
    def is_own(self) -> bool:
        """A team's own case, or the twin of one."""
        return not (self.official or (self.twin and self.twin.of_official))

    def as_published(self) -> "Entry":
        return replace(self, published=self.content)

    @property
    def kind(self) -> Kind:
        return _KINDS[type(self.expected)]

    @property
    def interactive(self) -> bool:
        """Whether the model sees what its calls return, and goes on."""
        return self.kind in ("multi_turn", "agentic")

    def parameters(self, function: str) -> Schema:
        """If two functions have that name, the first counts. An unknown one allows anything."""
        doc = next((doc for doc in self.all_functions if doc["name"] == function), None)
        return parameters_of(doc) if doc else Schema({})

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


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    message: str


class Holds(enum.Flag):
    """What a reply holds apart from its calls. Several can hold at once."""

    # Text with no attempt to call.
    WORDS = 1
    # An attempt that the format took for a call, and could not read.
    BROKEN_CALL = 2
    # An attempt in a syntax that the format does not read, or among words.
    FOREIGN_CALL = 4
    CALL_IN_REASONING = 8
    EMPTY = 16
    # `[]`, which some prompts ask for where no function fits.
    EMPTY_LIST = 32
    CUT_OFF = 64
    ATTEMPT = BROKEN_CALL | FOREIGN_CALL


class CallOutcome(NamedTuple):
    """What came of a call. A "fault" is no doing of the model's, as when a tool is down."""

    status: Literal["done", "refused", "fault"]
    # What the model is told.
    text: str
    # Only the strict judge watches for these.
    changes: Changes = {}  # noqa: RUF012


@dataclass(frozen=True, slots=True)
class Step:
    """One reply, the calls read from it, and what those returned."""

    reply: Reply
    calls: tuple[Call, ...] = ()
    outcomes: tuple[CallOutcome, ...] = ()
    # Why the reply could not be read as calls.
    unreadable: Problem | None = None
    # Set by the format that read the reply. `replies.holdings` gives it for any step.
    holds: Holds | None = field(default=None, compare=False, repr=False)
    # The reply was a question, and the turn went on with this answer of the user's.
    answered: str = ""

    @property
    def results(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.outcomes)


class MadeCall(NamedTuple):
    """One of the model's calls, with its place in the conversation and what it returned."""

    turn: int
    step: int
    place: int
    call: Call
    # None if the call was not run.
    outcome: CallOutcome | None

    @property
    def result(self) -> str:
        return self.outcome.text if self.outcome else ""

    @property
    def failed(self) -> bool:
        return bool(self.outcome and self.outcome.status != "done")

    @property
    def position(self) -> tuple[int, int, int]:
        return self.turn, self.step, self.place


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
    # The verdict, once there is one, so that no call runs again. An edited copy has none.
    judged: tuple[Entry, Verdict] | None = field(default=None, init=False, repr=False)

    def with_verdict(self, entry: Entry, verdict: Verdict) -> "Transcript":
        object.__setattr__(copy := replace(self), "judged", (entry, verdict))
        return copy

    @property
    def made_calls(self) -> list[MadeCall]:
        return [
            MadeCall(turn, number, place, call, next(iter(step.outcomes[place:]), None))
            for turn, steps in enumerate(self.turns)
            for number, step in enumerate(steps)
            for place, call in enumerate(step.calls)
        ]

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
