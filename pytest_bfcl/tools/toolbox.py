"""One entry's tools: the only things that a model's call can reach."""

import copy
import inspect
import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from functools import cache, lru_cache, partial
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import BfclError
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.records import Backend, Call, Entry
from pytest_bfcl.tools import memory, official, web_search
from pytest_bfcl.tools.own import open_own, own_tools, without_fields
from pytest_bfcl.tools.tool_thread import ToolThread
from pytest_bfcl.tools.web_search import SearchEngine
from pytest_bfcl.tools.work import WorkMeter

ERROR_PREFIX = "Error during execution: "
_Safeguard = Callable[[], AbstractContextManager[None]]
_SAFEGUARDS: dict[str, _Safeguard] = {
    official.FILE_SYSTEM: official.bounded_steps,
    "MathAPI": official.own_precision,
}
# Each call is run for the model and again for the check, and many entries share their calls.
_parsed = lru_cache(maxsize=4096)(parse_expression)
_SHORT = 500


def runs_own_code(entry: Entry) -> bool:
    return not all(backend.official for backend in entry.backends)


def may_block(entry: Entry) -> bool:
    """Whether the entry's tools are slow enough to be kept off the event loop."""
    embeds = any(backend.name == memory.VECTOR_BACKEND for backend in entry.backends)
    return entry.uses_web or embeds or runs_own_code(entry)


@cache
def _public_methods(backend_class: type) -> list[str]:
    members = inspect.getmembers(backend_class, inspect.isfunction)
    return [name for name, _ in members if not name.startswith("_")]


def as_text(result: object, ascii_only: bool = True) -> str:
    if type(result) is dict:
        try:
            return json.dumps(result, ensure_ascii=ascii_only)
        except (TypeError, ValueError):
            pass
    return str(result)


class Toolbox:
    """Fresh backends for one conversation, whose calls share its limits.

    `remembered` is the memory that earlier conversations left. A team's own tools are made and
    called on `thread`, by default a new one. Results lack the fields in which the `hidden`
    paths end.
    """

    def __init__(
        self,
        entry: Entry,
        remembered: str | None = None,
        search: SearchEngine | None = None,
        thread: ToolThread | None = None,
        hidden: Iterable[str] = (),
    ) -> None:
        self._hidden = {path.rpartition(".")[2] for path in hidden}
        self._entry = entry
        self._official = not runs_own_code(entry)
        self._tools: dict[str, Callable[..., Any]] = {}
        self._safeguards: dict[str, _Safeguard] = {}
        self.instances: dict[str, Any] = {}
        self.thread = None if self._official else thread or ToolThread()
        self._meter = WorkMeter()
        self._evaluator = Evaluator(self._tools)
        self._results = limits.Budget(
            limits.CONVERSATION_RESULT_CHARACTERS, "the length of a conversation's tool results"
        )
        for backend in entry.backends:
            if self.thread and not backend.official:
                instance = self.thread.run(partial(open_own, backend), f"making {backend.name}")
                offered = {doc["name"] for doc in entry.all_functions}
                tools = own_tools(backend, instance)
                self._tools |= {name: tools[name] for name in tools.keys() & offered}
            else:
                instance = self._open_official(backend, remembered, search)
                for name in _public_methods(instance.__class__):
                    self._tools[name] = self._meter.metered(instance, name)
                    if backend.name in _SAFEGUARDS:
                        self._safeguards[name] = _SAFEGUARDS[backend.name]
            if not inspect.isroutine(instance):
                self.instances[backend.name] = instance

    def _open_official(
        self, backend: Backend, remembered: str | None, search: SearchEngine | None
    ) -> Any:
        if memory.is_memory(backend):
            return memory.open_memory(self._entry.version, backend, remembered)
        if backend.name == web_search.BACKEND:
            show_snippet = backend.config.get("show_snippet", True)
            return web_search.WebSearchAPI(show_snippet, self._entry.live, search)
        return official.open_simulated(self._entry.version, backend)

    @property
    def instruction(self) -> str:
        """What the backends add to the system prompt: the memory's content."""
        return "".join(
            memory.memory_instruction(self._entry.version, backend, self.instances[backend.name])
            for backend in self._entry.backends
            if memory.is_memory(backend)
        )

    @property
    def remembered(self) -> str:
        """The memory's content, for the next conversation's toolbox."""
        (instance,) = self.instances.values()
        return memory.save_memory(instance)

    def run(self, call: Call) -> str:
        """What the model is told that its call returned or raised."""
        if self._official:
            return self.run_source(call.source or str(call))
        return self._bounded(lambda: self._invoke(call), [call.name], str(call))

    def run_source(self, source: str) -> str:
        # With a single bracket, there is no nested call to reach another tool.
        names = [source.partition("(")[0]] if source.count("(") == 1 else self._tools
        return self._bounded(lambda: self._evaluate(source), names, source)

    def _bounded(self, work: Callable[[], object], names: Iterable[str], source: str) -> str:
        self._meter.count_input(len(source))
        if self.thread:
            text = self.thread.run(partial(self._result, work, names), f"the call {source}")
        else:
            text = self._result(work, names)
        limits.require(len(text), limits.TOOL_RESULT_CHARACTERS, "the length of a tool's result")
        self._results.spend(len(text))
        return text

    def _invoke(self, call: Call) -> object:
        if call.misnamed or call.name not in self._tools:
            raise NameError(f"name {call.name!r} is not defined")
        # A tool may keep or change its arguments, and the transcript must stay as it was.
        return self._tools[call.name](**copy.deepcopy(call.arguments))

    def _evaluate(self, source: str) -> object:
        if self._official:
            source = official.close_gaps(source)
            name = source.partition("(")[0].split(".")[:2][-1]
            if name in official.REFUSED_NAMES:
                raise PermissionError(f"Function call {name} is not allowed.")
        try:
            expression = (_parsed if len(source) < _SHORT else parse_expression)(source)
        except SyntaxError as cause:
            raise ValueError(f"{cause.msg} (<string>, line {cause.lineno or 1})") from None
        return self._evaluator.evaluate(expression)

    def _result(self, work: Callable[[], object], names: Iterable[str]) -> str:
        # Python reads some odd spellings as a tool's name, so those get every safeguard.
        known = all(name in self._tools for name in names)
        needed = {self._safeguards.get(name) for name in (names if known else self._tools)}
        with ExitStack() as stack:
            for safeguard in filter(None, needed):
                stack.enter_context(safeguard())
            try:
                result = without_fields(work(), self._hidden) if self._hidden else work()
                return as_text(result, ascii_only=self._official)
            except BfclError:
                raise
            except Exception as cause:
                return f"{ERROR_PREFIX}{cause}"
