"""One entry's tools: the only things that a model's call can reach."""

import copy
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import ExpectedConversation
from pytest_bfcl.core.errors import BfclError
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.patterns.from_result import Found, sources_of, with_latest
from pytest_bfcl.core.records import Call, CallOutcome, Changes, Entry
from pytest_bfcl.core.twins import Renamed
from pytest_bfcl.tools import memory, official
from pytest_bfcl.tools.bfcl_session import BfclSession
from pytest_bfcl.tools.conversions import without_fields
from pytest_bfcl.tools.mcp_session import McpSession
from pytest_bfcl.tools.outages import OUTAGE, Outages
from pytest_bfcl.tools.outside import watching_outside
from pytest_bfcl.tools.own import PythonSession
from pytest_bfcl.tools.refusals import ERROR_PREFIX, is_refusal
from pytest_bfcl.tools.session import ToolSession
from pytest_bfcl.tools.snapshots import Camera, without_text
from pytest_bfcl.tools.tool_thread import ToolThread
from pytest_bfcl.tools.watch import Watch
from pytest_bfcl.tools.web_search import SearchEngine
from pytest_bfcl.tools.work import WorkMeter
from pytest_bfcl.tools.worlds import World

# Many entries share their calls.
_parsed = lru_cache(maxsize=4096)(parse_expression)
_SHORT = 500
_T = TypeVar("_T")


class ToolResult(NamedTuple):
    outcome: CallOutcome
    # Its text without what the case ignores.
    compared: str
    raised: bool = False
    # The rest is known only where the toolbox is watched.
    read_only: bool = False
    # Nothing suggests that the call could have acted where the state does not see.
    shows_all: bool = False
    uses_state: bool = False
    # Its session has some state, or is one of BFCL's.
    has_state: bool = False
    simulated: bool = False
    # It wrote a file, started a program or used the network.
    went_outside: bool = False
    # What the tool returned, which may be a part of its state.
    value: Any = None
    # The values of `from_result` before the call, in a case that has any.
    latest: Mapping[str, Any] | None = None

    @property
    def text(self) -> str:
        return self.outcome.text

    @property
    def done(self) -> bool:
        return self.outcome.status == "done"

    @property
    def changes(self) -> Changes:
        return self.outcome.changes


class State(NamedTuple):
    # The value at each place, now and before the first call.
    now: dict[str, str]
    first: dict[str, str]
    # The values of `from_result` so far, by their source.
    found: dict[str, list[Any]]


UNAVAILABLE = ToolResult(CallOutcome("fault", OUTAGE), OUTAGE, raised=True)


def runs_own_code(entry: Entry) -> bool:
    return not all(backend.official for backend in entry.backends)


def may_block(entry: Entry) -> bool:
    """Whether the entry's tools are slow enough to be kept off the event loop."""
    embeds = any(backend.name == memory.VECTOR_BACKEND for backend in entry.backends)
    return entry.uses_web or embeds or runs_own_code(entry) or entry.check is not None


def as_text(result: object, official: bool = True) -> str:
    """The official harness writes only a dict as JSON."""
    if type(result) is dict or (type(result) is list and not official and _has_mappings(result)):
        with suppress(TypeError, ValueError):
            return json.dumps(
                result, ensure_ascii=official, default=None if official else _jsonable
            )
    return str(result)


def _has_mappings(items: list[Any]) -> bool:
    return any(isinstance(each, dict) for each in items)


def _jsonable(value: object) -> object:
    from pydantic_core import to_jsonable_python

    return to_jsonable_python(value, fallback=str)


def _as_backends_know_it(entry: Entry, renamed: Mapping[str, Renamed]) -> Entry:
    """All that a session reads of the functions is their names."""
    if not renamed:
        return entry

    def known(name: str) -> str:
        return renamed[name].function if name in renamed else name

    expected = entry.expected
    if isinstance(expected, ExpectedConversation) and expected.read_only:
        expected = replace(expected, read_only=tuple(map(known, expected.read_only)))
    docs = tuple({"name": known(doc["name"])} for doc in entry.all_functions)
    return replace(entry, turns=(), functions=docs, expected=expected)


class Toolbox:
    """A fresh session of each backend for one conversation, whose calls share its limits.

    `remembered` is the memory that earlier conversations left. A team's own tools are made and
    called on one thread, which a toolbox shares with the one that it stands `beside`.
    """

    def __init__(
        self,
        entry: Entry,
        remembered: str | None = None,
        search: SearchEngine | None = None,
        beside: "Toolbox | None" = None,
    ) -> None:
        self._entry = entry
        own = entry.expected if isinstance(entry.expected, ExpectedConversation) else None
        self._ignored = (own.ignored, own.ignored_text) if own else ((), ())
        self._hidden = {path.rpartition(".")[2] for path in self._ignored[0]}
        self._read_only = (own and own.read_only) or ()
        self._official = not runs_own_code(entry)
        self._thread: ToolThread | None = None
        if not self._official:
            self._thread = beside._thread if beside else ToolThread()
        self._meter = WorkMeter()
        self.found = Found(sources.values()) if (sources := sources_of(entry)) else None
        self._results = limits.Budget(
            limits.CONVERSATION_RESULT_CHARACTERS, "the length of a conversation's tool results"
        )
        self._renamed = entry.twin.renamed if entry.twin else {}
        self._outages = Outages(entry)
        plain = _as_backends_know_it(entry, self._renamed)
        in_python = any(not (each.official or each.is_mcp) for each in entry.backends)
        self.world = World() if in_python else None
        self.sessions: list[ToolSession] = []
        for backend in entry.backends:
            if backend.official:
                self.sessions.append(BfclSession(plain, backend, self._meter, remembered, search))
            elif backend.is_mcp:
                self.sessions.append(McpSession(backend, plain))
            else:
                assert self.world
                opening = partial(PythonSession, backend, plain, self.world)
                self.sessions.append(self.on_thread(opening, f"making {backend.name}"))
        offered = {each.function: name for name, each in self._renamed.items()}
        self._homes = {
            n: each for each in self.sessions for n in each.functions if n not in offered
        }
        self._homes |= {offered[n]: e for e in self.sessions for n in e.functions if n in offered}
        if not entry.bfcl_prompt:
            # A case may offer only some functions of a class or a server.
            names = {doc["name"] for doc in entry.all_functions}
            self._homes = {name: each for name, each in self._homes.items() if name in names}
        self._evaluator = Evaluator({name: partial(self._call, name) for name in self._homes})
        # The strict judge needs to know what each call changes.
        self._watch: Watch | None = None
        if own and entry.rules.exact:
            self._watch = Watch(self.sessions, self.world, Camera(*self._ignored))

    def has_code(self, function: str) -> bool:
        return function in self._homes

    def on_thread(self, work: Callable[[], _T], what: str) -> _T:
        """A team's objects may belong to their thread, as a sqlite connection does."""
        return self._thread.run(work, what) if self._thread else work()

    def close(self) -> None:
        for session in self.sessions:
            session.close()
        if self.world and self._thread:
            # The garbage collector would roll them back on a thread that sqlite refuses.
            for each in self.world.sessions.values():
                self._thread.submit(each.close)
            self.world.close()

    def end_thread(self) -> None:
        """Once it is closed, and so is each toolbox beside it."""
        if self._thread:
            self._thread.close()

    @property
    def instruction(self) -> str:
        """What the backends add to the system prompt: the memory's content."""
        return "".join(
            memory.memory_instruction(self._entry.version, backend, *session.state().values())
            for backend, session in zip(self._entry.backends, self.sessions, strict=True)
            if memory.is_memory(backend)
        )

    @property
    def remembered(self) -> str:
        """The memory's content, for the next conversation's toolbox."""
        (session,) = self.sessions
        return memory.save_memory(*session.state().values())

    def places(self) -> State:
        assert self._watch
        places = self.on_thread(self._watch.places, "reading the tools' state")
        return State(*places, copy.deepcopy(self.found.values) if self.found else {})

    def unexplained_changes(self) -> Changes:
        """What has changed though no call of this toolbox has run."""
        assert self._watch
        return self.on_thread(self._watch.unexplained_changes, "reading the tools' state")

    def run_reply(self, calls: Sequence[Call], turn: int) -> list[ToolResult]:
        """Runs the calls of one of the model's replies."""
        running = self._outages.calls_that_run(calls, turn)
        return [*map(self.run, calls[:running]), *[UNAVAILABLE] * (len(calls) - running)]

    def _call(self, name: str, /, *arguments: Any, **keywords: Any) -> object:
        function, parameters = self._renamed.get(name) or Renamed(name, {})
        for key in sorted(keywords.keys() & parameters.values()):
            raise TypeError(f"{name}() got an unexpected keyword argument {key!r}")
        keywords = {parameters.get(key, key): each for key, each in keywords.items()}
        return self._homes[name].call(function, *arguments, **keywords)

    def run(self, call: Call) -> ToolResult:
        if not self.found:
            return self._run_on_thread(call)
        latest = self.found.latest
        if (result := self._run_on_thread(with_latest(call, self._entry, latest))).done:
            self.found.add(call.name, result.value)
        return result._replace(latest=latest)

    def _run_on_thread(self, call: Call) -> ToolResult:
        if not self._watch or call.name not in self._homes:
            return self._run(call)
        return self.on_thread(partial(self._run_watched, call), f"the call {call}")

    def _run_watched(self, call: Call) -> ToolResult:
        home = self._homes[call.name]
        function = self._renamed[call.name].function if call.name in self._renamed else call.name
        assert self._watch
        self._watch.of(home)
        with ExitStack() as stack:
            in_python = isinstance(home, PythonSession)
            outside = stack.enter_context(watching_outside()) if in_python else []
            result = self._run(call)
        changes, after = self._watch.update(home), self._watch.of(home)
        # A call that did something was not refused, though it may report `status: denied`.
        done = result.done or bool(changes and not result.raised)
        visible = bool(after.places) and not (after.opaque or outside)
        return result._replace(
            outcome=CallOutcome("done" if done else "refused", result.text, changes),
            read_only=function in home.read_only or call.name in self._read_only,
            shows_all=visible and home.shows_all_state,
            uses_state=home.works_on_state(function),
            has_state=bool(after.places),
            simulated=home.simulated,
            went_outside=bool(outside),
        )

    def _run(self, call: Call) -> ToolResult:
        # An own case's calls are spared the official harness's rewriting.
        if self._official and self._entry.bfcl_prompt:
            return self.run_code(call.code or str(call))
        return self._bounded(lambda: self._invoke(call), [call.name], str(call))

    def run_code(self, code: str) -> ToolResult:
        # With a single bracket, there is no nested call to reach another tool.
        names = [code.partition("(")[0]] if code.count("(") == 1 else self._homes
        return self._bounded(lambda: self._evaluate(code), names, code)

    def _bounded(self, work: Callable[[], object], names: Iterable[str], code: str) -> ToolResult:
        self._meter.count_input(len(code))
        result = self.on_thread(partial(self._result, work, names), f"the call {code}")
        size = len(result.text)
        limits.require(size, limits.TOOL_RESULT_CHARACTERS, "the length of a tool's result")
        self._results.spend(size)
        return result

    def _invoke(self, call: Call) -> object:
        if call.misnamed or call.name not in self._homes:
            raise NameError(f"name {call.name!r} is not defined")
        # A tool may keep or change its arguments, and the transcript must stay as it was.
        return self._call(call.name, **copy.deepcopy(call.arguments))

    def _evaluate(self, code: str) -> object:
        if self._official:
            code = official.close_gaps(code)
            name = code.partition("(")[0].split(".")[:2][-1]
            if name in official.REFUSED_NAMES:
                raise PermissionError(f"Function call {name} is not allowed.")
        try:
            expression = (_parsed if len(code) < _SHORT else parse_expression)(code)
        except SyntaxError as cause:
            raise ValueError(f"{cause.msg} (<string>, line {cause.lineno or 1})") from None
        return self._evaluator.evaluate(expression)

    def _result(self, work: Callable[[], object], names: Iterable[str]) -> ToolResult:
        # Python reads some odd spellings as a tool's name, so those get every safeguard.
        known = all(name in self._homes for name in names)
        reached = [self._homes[name] for name in names] if known else self.sessions
        with ExitStack() as stack:
            for safeguard in {each.safeguard for each in reached if each.safeguard}:
                stack.enter_context(safeguard())
            try:
                return self._written(work())
            except BfclError:
                raise
            except Exception as cause:
                text = f"{ERROR_PREFIX}{cause}"
                return ToolResult(CallOutcome("refused", text), text, raised=True)

    def _written(self, value: Any) -> ToolResult:
        official = self._official and self._entry.bfcl_prompt
        text = as_text(value, official)
        compared = as_text(without_fields(value, self._hidden), official) if self._hidden else text
        outcome = CallOutcome("refused" if is_refusal(value) else "done", text)
        return ToolResult(outcome, without_text(compared, self._ignored[1]), value=value)
