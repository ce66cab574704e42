"""One trial of an agent: its calls and its words go through the one turn loop."""

import copy
import json
import threading
from dataclasses import replace
from itertools import count
from typing import Any

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import BfclError, Fault, LimitExceeded, ReplyError
from pytest_bfcl.core.limits import CALLS_IN_A_REPLY
from pytest_bfcl.core.records import CallOutcome, Json, Reply, ToolCall
from pytest_bfcl.entries.pydantic_models import as_json
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.tools.toolbox import Toolbox, ToolResult

ACKNOWLEDGED = "The call was accepted."
_ACKNOWLEDGEMENT = ToolResult(CallOutcome("done", ACKNOWLEDGED), ACKNOWLEDGED)


class TrialOver(BaseException):
    """Ends an agent that calls on. Not an Exception, which a framework would show to its model."""


def _jsonable(value: Any) -> Any:
    try:
        return list(value) if isinstance(value, set | frozenset) else as_json(value)
    except TypeError:
        return str(value)


class Trial:
    """Safe on any thread. In a single-turn entry, all calls and the words count as one reply."""

    def __init__(self, talk: Conversation) -> None:
        self.talk, self._lock, self._numbers = talk, threading.RLock(), count()
        # What ended the run from inside a call, and must not be lost in the agent's code.
        self.abort: BfclError | None = None
        self._made: list[tuple[ToolCall, CallOutcome]] = []
        self._toolbox: Toolbox | None = None
        self._prompt = talk.prompt

    def question(self) -> tuple[list[Json], list[Json]]:
        """The messages so far, and the docs of the functions on offer."""
        with self._lock:
            self._prompt = self.talk.prompt
            return copy.deepcopy(list(self._prompt.messages)), self.docs

    @property
    def docs(self) -> list[Json]:
        return [each["function"] for each in self._prompt.tools]

    def call(self, name: str, arguments: Json) -> Any:
        """What the tool returned, as JSON values. If it raised, the text that a model is told."""
        with self._lock:
            result = self.result_of(name, arguments)
            try:
                value = json.loads(json.dumps(result.value, default=_jsonable))
            except (TypeError, ValueError, RecursionError):
                value = None
            return result.text if value is None else value

    def result_of(self, name: str, arguments: Json) -> ToolResult:
        """Raises TrialOver."""
        text = json.dumps(arguments, default=_jsonable)
        with self._lock:
            call, talk = ToolCall(f"call{next(self._numbers):05}", name, text), self.talk
            try:
                result = None if talk.done else self._run(call)
            except BfclError as cause:
                self.abort, result = cause, None
            if result is None or talk.done:
                raise TrialOver("the trial has ended, at a limit or with an error")
            return result

    def _run(self, call: ToolCall) -> ToolResult | None:
        talk = self.talk
        if talk.entry.interactive:
            return talk.results[0] if talk.answer(Reply(tool_calls=(call,))).outcomes else None
        try:
            if len(self._made) >= CALLS_IN_A_REPLY:
                raise LimitExceeded(f"the agent made over {CALLS_IN_A_REPLY:,} calls")
            result = self._run_once(call)
        except (LimitExceeded, Fault) as cause:
            talk.end(cause)
            return None
        self._made.append((call, result.outcome))
        return result

    def _run_once(self, call: ToolCall) -> ToolResult:
        entry = self.talk.entry
        code = entry.code or tuple(each for each in entry.backends if not each.official)
        read = NativeFormat().read(Reply(tool_calls=(call,)), entry).calls if code else ()
        if read:
            self._toolbox = self._toolbox or Toolbox(replace(entry, backends=code))
            if self._toolbox.has_code(read[0].name):
                return self._toolbox.run(read[0])
        return _ACKNOWLEDGEMENT

    def say(self, words: str, seconds: float) -> None:
        with self._lock:
            if not self.talk.done:
                calls = tuple(call for call, _ in self._made)
                outcomes = tuple(outcome for _, outcome in self._made)
                self.talk.answer(Reply(words, calls, latency=seconds), outcomes)

    def end(self, cause: ReplyError | Fault) -> None:
        with self._lock:
            if not self.talk.done:
                self.talk.end(cause)

    def close(self) -> None:
        self.talk.done = True
        self.talk.close()
        if self._toolbox:
            self._toolbox.close()
            self._toolbox.end_thread()
