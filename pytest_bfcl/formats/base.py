"""What every format does. A new one overrides `parse` and `write`, and what else differs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded, NoCallSeen, ReplyError, UsageError, unknown_name
from pytest_bfcl.core.records import Call, Entry, Json, Problem, Reply, Step, Turn
from pytest_bfcl.core.replies import holdings
from pytest_bfcl.entries.benchmark.official import prompt_texts
from pytest_bfcl.formats.chat_template import ChatTemplate, JsonText
from pytest_bfcl.formats.history import phases_of
from pytest_bfcl.formats.prompts import Example, Prompt, PromptStyle, Tools
from pytest_bfcl.formats.schemas import api_names, shown_functions


def with_system_text(messages: Sequence[Json], text: str) -> list[Json]:
    """Puts `text` before the conversation's own system prompt, in one message."""
    if not text:
        return list(messages)
    if messages and messages[0]["role"] == "system":
        return [{"role": "system", "content": f"{text}\n\n{messages[0]['content']}"}, *messages[1:]]
    return [{"role": "system", "content": text}, *messages]


class Format:
    """How functions and a conversation are put to a model, and how its calls are read."""

    # Functions are offered under names that tool APIs accept, and mapped back in replies.
    renames_functions = False
    several_calls_in_a_reply = True
    # The prompt is one that the official harness would send.
    stock = True

    def __init__(self, style: PromptStyle | None = None) -> None:
        self.style = style or PromptStyle()

    @staticmethod
    def named(name: str) -> "type[Format]":
        """The class of a built-in format, for a format of your own to derive from."""
        from pytest_bfcl.formats import ALL_FORMATS

        if name not in ALL_FORMATS:
            raise UsageError(unknown_name("format", name, ALL_FORMATS))
        return ALL_FORMATS[name]

    def shown_functions(self, entry: Entry) -> Tools:
        """The functions that are offered from the start, as the official harness words them."""
        return Tools(shown_functions(entry))

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        """The calls in a reply. Any exception means that it cannot be read as calls."""
        raise NotImplementedError

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        """The reply that makes these calls, for the reference model and worked examples."""
        raise UsageError(f"{type(self).__name__} needs a `write` method to spell out calls")

    def call_code(self, call: Call) -> str:
        """The call as the official harness rewrites it for its backends."""
        arguments = ",".join(f"{name}={value!r}" for name, value in call.arguments.items())
        return f"{call.name}({arguments})"

    def read(self, reply: Reply, entry: Entry) -> Step:
        """Parses within the limits. Raises LimitExceeded, and nothing else."""
        size = len(reply.text or "") + sum(len(call.arguments) for call in reply.tool_calls)
        limits.require(size, limits.REPLY_CHARACTERS, "the number of characters in a reply")
        try:
            calls = self.parse(reply, entry)
            limits.require(len(calls), limits.CALLS_IN_A_REPLY, "the number of calls in a reply")
            for call in calls:
                limits.require_shallow(call.arguments)
            if (
                entry.interactive
                and entry.bfcl_prompt
                and all(backend.official for backend in entry.backends)
            ):
                calls = [Call(call.name, call.arguments, self.call_code(call)) for call in calls]
        except LimitExceeded:
            raise
        except Exception as cause:
            kind = cause.kind if isinstance(cause, ReplyError) else ReplyError.kind
            message = cause.msg if isinstance(cause, SyntaxError) else str(cause)
            problem = Problem(kind, message[:300] or type(cause).__name__)
            own_syntax = not isinstance(cause, NoCallSeen)
            holds = holdings(Step(reply, unreadable=problem), entry, own_syntax)
            return Step(reply, unreadable=problem, holds=holds)
        found = tuple(_under_own_names(calls, entry) if self.renames_functions and calls else calls)
        return Step(reply, found, holds=holdings(Step(reply, found), entry))

    def spell(self, calls: Sequence[Call], entry: Entry) -> Reply:
        """`write`, under the names that the model was offered."""
        names = api_names(entry) if self.renames_functions else {}
        return self.write([replace(c, name=names.get(c.name, c.name)) for c in calls], entry)

    def spell_with_words(self, calls: Sequence[Call], words: str, entry: Entry) -> Reply:
        """`spell`, after these words if the format has room for them."""
        bare = self.spell(calls, entry)
        worded = replace(bare, text="\n".join(filter(None, (words, bare.text))))
        return worded if words and self.read(worded, entry).calls == tuple(calls) else bare

    def generated(self, prompt: Prompt, step: Step) -> str:
        """What follows `prompt.text` to give this step, thinking included: a text to train on."""
        reasoning, opened = step.reply.reasoning, (prompt.text or "").rstrip().endswith("<think>")
        text, opening = step.reply.text or "", "" if opened else "<think>\n"
        return f"{opening}{reasoning}\n</think>\n\n{text}" if opened or reasoning else text

    def turn_end(self, prompt: Prompt, step: Step) -> str:
        """The token with which the model ends this reply, where `prompt.text` is what it saw."""
        from pytest_bfcl.formats.auto.derivation import dialect_of

        if "<|observation|>" in prompt.stop:
            return "<|observation|>" if step.calls else "<|user|>"
        if self.template is None:
            return ""
        try:
            dialect = dialect_of(self.template)
        except UsageError:
            # A format of its own may read a template that `auto` cannot.
            return ""
        after_call = dialect.syntax.call_stop if step.calls else ""
        return after_call or next(iter(dialect.ends or dialect.syntax.stops), "")

    def prepare(self) -> None:
        """Raises UsageError, before the first request, if prompts cannot be built."""
        _ = self.template

    @property
    def findings(self) -> Json:
        """What `prepare` found out about reading replies. A run stores it."""
        return {}

    def restore(self, findings: Json) -> None:
        """Takes a run's `findings` in place of `prepare`, to read its replies again."""

    @property
    def notes(self) -> list[str]:
        """What a run should say about its prompts, once they are prepared."""
        return []

    @cached_property
    def template(self) -> ChatTemplate | None:
        return self.style.template() if self.style.template else None

    def function_list(self, functions: Sequence[Json]) -> str:
        """What `{functions}` stands for in a profile's texts."""
        return json.dumps(functions, ensure_ascii=False)

    def system_text(self, entry: Entry) -> str:
        return self._filled(self.style.system or "", shown_functions(entry))

    def tools(self, entry: Entry, turn: int) -> Tools:
        """The functions that go beside the messages, from this turn on."""
        return Tools()

    def opening_messages(self, entry: Entry, messages: Sequence[Json]) -> list[Json]:
        messages = with_system_text(messages, self.system_text(entry))
        if self.style.stock:
            return messages
        first = next((i for i, each in enumerate(messages) if each["role"] != "system"), 0)
        question = self._user_text(messages[first]["content"], shown_functions(entry))
        examples = [each for example in self.style.examples for each in self._show(example, entry)]
        opening = messages[first] | {"content": question}
        return [*messages[:first], *examples, opening, *messages[first + 1 :]]

    def turn_messages(self, entry: Entry, turn: Turn) -> list[Json]:
        if not turn.new_functions:
            return list(turn.messages)
        if turn.messages:
            announcement = {"role": "user", "content": self.function_list(turn.new_functions)}
            return [announcement, *turn.messages]
        template = prompt_texts(entry.version).DEFAULT_USER_PROMPT_FOR_ADDITIONAL_FUNCTION_PROMPTING
        return [{"role": "user", "content": template.format(functions=list(turn.new_functions))}]

    def step_messages(self, step: Step) -> list[Json]:
        """A reply and its tool results, as the next request shows them."""
        results = [
            {"role": "tool", "name": call.name, "content": JsonText(result)}
            for call, result in zip(step.calls, step.results, strict=False)
        ]
        message = {"role": "assistant", "content": step.reply.text or ""} | phases_of(step.reply)
        return [message, *results]

    def frame(self, prompt: Prompt) -> Prompt:
        """Turns the messages into one text, where that is the client's job."""
        if self.template is None:
            return prompt
        return self.templated(prompt, self.template, None)

    def templated(
        self, prompt: Prompt, template: ChatTemplate, tools: Tools | None, ascii_json: bool = True
    ) -> Prompt:
        # The official handlers escape non-ASCII text in JSON, which a team's own cases are spared.
        text = template.render(prompt.messages, tools, ascii_json and prompt.entry.bfcl_prompt)
        start = template.variables.get("bos_token") or ""
        return replace(prompt, text=text, prefix=start if text.startswith(start) else "")

    def _filled(self, text: str, functions: Sequence[Json]) -> str:
        if "{functions}" not in text:
            return text
        return text.replace("{functions}", self.function_list(functions))

    def _user_text(self, question: str, functions: Sequence[Json]) -> str:
        parts = (self.style.user or "{question}").split("{question}")
        return question.join(self._filled(part, functions) for part in parts)

    def _show(self, example: Example, entry: Entry) -> list[Json]:
        reply = self.write(example.calls, entry) if example.calls else Reply(example.assistant)
        question = {"role": "user", "content": self._user_text(example.user, example.functions)}
        return [question, *self.step_messages(Step(reply, example.calls))]


def _under_own_names(calls: list[Call], entry: Entry) -> list[Call]:
    offered = api_names(entry)
    if all(offered.get(call.name) == call.name for call in calls):
        return calls
    own = {api_name: name for name, api_name in offered.items() if api_name != name}
    return [
        replace(call, name=own[call.name])
        if call.name in own
        else replace(call, misnamed=offered.get(call.name, call.name) != call.name)
        for call in calls
    ]
