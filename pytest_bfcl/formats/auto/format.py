"""The format that follows the checkpoint's chat template."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import Fault, NoCallSeen, UsageError
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step, Turn, parameters_of
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.auto.conversations import alternating, plainer, with_unique_ids
from pytest_bfcl.formats.auto.derivation import Dialect, dialect_of
from pytest_bfcl.formats.auto.readers import read_calls
from pytest_bfcl.formats.auto.replies import unwrapped, words_of
from pytest_bfcl.formats.auto.syntax import PYTHON_PROMPT, Syntax
from pytest_bfcl.formats.history import one_call_per_message
from pytest_bfcl.formats.native import NativeFormat, offered_functions
from pytest_bfcl.formats.prompts import Prompt, PromptStyle, Tools
from pytest_bfcl.formats.python import PythonFormat
from pytest_bfcl.formats.schemas import as_tool, shown_functions
from pytest_bfcl.formats.templated import TemplatedFormat

# The keys under which a run stores the syntax: in a line for people, and in full.
SYNTAX, MARKERS = "syntax", "syntax_markers"
_LISTING = "You can call these functions:\n{functions}\n\nWrite a call like this:\n{sample}"
_SAMPLE = Call("function_name", {"parameter_name": "value"})


class AutoFormat(TemplatedFormat):
    def __init__(self, style: PromptStyle | None = None) -> None:
        super().__init__(style)
        self._python = PythonFormat(self.style)
        self._native = NativeFormat(self.style)

    @cached_property
    def _dialect(self) -> Dialect:
        if self.template is None:
            raise UsageError(
                f"{setting('format', 'auto')} needs the checkpoint's chat template. Give "
                "`tokenizer` or `chat_template`."
            )
        return dialect_of(self.template)

    @cached_property
    def syntax(self) -> Syntax:
        return self._dialect.syntax

    @property
    def _prompted(self) -> bool:
        return self.syntax.kind == PYTHON_PROMPT

    @property
    def several_calls_in_a_reply(self) -> bool:  # type: ignore[override]
        return self.syntax.several_calls

    def prepare(self) -> None:
        _ = self.syntax

    @property
    def findings(self) -> Json:
        return {SYNTAX: str(self.syntax), MARKERS: self.syntax.to_json()}

    def restore(self, findings: Json) -> None:
        if MARKERS not in findings:
            raise UsageError(
                f"{setting('format', 'auto')} replays only replies that were asked for with it, "
                f"as only those say their syntax. Name the replies' own {setting('format')}."
            )
        self.syntax = Syntax.from_json(findings[MARKERS])

    @property
    def notes(self) -> list[str]:
        probe, notes = self._dialect.probe, []
        if self._prompted:
            notes.append("has no place for tools, so the `python` prompt is used")
        elif not probe.shows_tools:
            notes.append("writes calls but leaves the tools out, so the system prompt lists them")
        if probe.mishandles_system:
            notes.append("mishandles system messages, so their text goes in the user's message")
        if self._dialect.shape.results_from_user:
            notes.append("has no place for tool results, so they are sent as the user's message")
        return [f"The chat template {each}." for each in notes]

    def read(self, reply: Reply, entry: Entry) -> Step:
        size = len(reply.text or "")
        limits.require(size, limits.REPLY_CHARACTERS, "the number of characters in a reply")
        reply = unwrapped(self.syntax, reply)
        return self._python.read(reply, entry) if self._prompted else super().read(reply, entry)

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        if reply.tool_calls:
            return self._native.parse(reply, entry)
        # Java and JavaScript arguments are offered as text, whatever their declared type.
        offered = (tool["function"] for tool in self._tools(entry, len(entry.turns)))
        schemas = {doc["name"]: parameters_of(doc) for doc in offered}
        if calls := read_calls(self.syntax, reply.text or "", schemas):
            return calls
        raise NoCallSeen

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        if self._prompted:
            return self._python.write(calls, entry)
        return Reply(self._dialect.write(calls))

    def generated(self, prompt: Prompt, step: Step) -> str:
        if self._prompted:
            return super().generated(prompt, step)
        reply = unwrapped(self.syntax, step.reply)
        text = reply.text or ""
        words = words_of(self.syntax, text) if step.calls else text
        message = self._dialect.shape.assistant(words, step.calls, reply.reasoning)
        if self.template and (self.syntax.several_calls or len(step.calls) < 2):
            # After a tool's result, a template may open the reply otherwise than after a question.
            messages = with_unique_ids([*prompt.messages, message], self._dialect.shape.call_id)
            whole = self.template.render(messages, prompt.tools or None, False, False)
            if prompt.text and whole.startswith(prompt.text):
                return self._dialect.without_end(whole[len(prompt.text) :])
        return self._dialect.write(step.calls, words, reply.reasoning)

    def _tools(self, entry: Entry, turn: int) -> Tools:
        functions = offered_functions(entry, turn)
        return Tools(as_tool(doc, doc["name"], entry.bfcl_prompt) for doc in functions)

    def tools(self, entry: Entry, turn: int) -> Tools:
        return Tools() if self._prompted else self._tools(entry, turn)

    def system_text(self, entry: Entry) -> str:
        if self._prompted:
            return self._python.system_text(entry)
        text = super().system_text(entry)
        listed = "{functions}" in f"{self.style.system}{self.style.user}"
        if self._dialect.probe.shows_tools or listed or not entry.functions:
            return text
        docs = [
            as_tool(d, d["name"], entry.bfcl_prompt)["function"] for d in shown_functions(entry)
        ]
        sample = self._dialect.bare([_SAMPLE]).strip()
        listing = _LISTING.format(functions=self.function_list(docs), sample=sample)
        return f"{text}\n\n{listing}" if text else listing

    def turn_messages(self, entry: Entry, turn: Turn) -> list[Json]:
        if self._prompted or not self._dialect.probe.shows_tools:
            return super().turn_messages(entry, turn)
        return self._native.turn_messages(entry, turn)

    def step_messages(self, step: Step) -> list[Json]:
        if self._prompted:
            return self._python.step_messages(step)
        shape, reply = self._dialect.shape, unwrapped(self.syntax, step.reply)
        text = reply.text or ""
        words = words_of(self.syntax, text) if step.calls else text
        # A worked example's calls are never run, and templates want a result for each call.
        results = step.results or ("OK",) * len(step.calls)
        message = shape.assistant(words, step.calls, reply.reasoning)
        return [message, *shape.results(step.calls, results)]

    def frame(self, prompt: Prompt) -> Prompt:
        syntax, messages = self.syntax, prompt.messages
        if not syntax.several_calls:
            messages = one_call_per_message(messages)
        if self._dialect.probe.mishandles_system and any(m["role"] == "system" for m in messages):
            messages = alternating(messages, keeps_system=False)
        prompt = replace(
            prompt,
            messages=with_unique_ids(messages, self._dialect.shape.call_id),
            stop=tuple(filter(None, (*syntax.stops, syntax.call_stop))),
            markers=syntax.markers,
        )
        try:
            return self._rendered(prompt)
        except Fault:
            for each in plainer(prompt):
                with suppress(Fault):
                    return self._rendered(each)
            raise

    def _rendered(self, prompt: Prompt) -> Prompt:
        assert self.template
        return self.templated(prompt, self.template, prompt.tools or None, ascii_json=False)
