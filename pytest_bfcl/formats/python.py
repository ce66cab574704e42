"""BFCL's prompting format: functions in the system prompt, and calls like `[f(a=1), g(b="x")]`."""

import json
from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.literals import odd_names
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.formats import variants
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.history import phases_of
from pytest_bfcl.formats.java_and_js import parse_foreign_call
from pytest_bfcl.formats.python_syntax import parse_python_calls
from pytest_bfcl.formats.schemas import shown_functions


class PythonFormat(Format):
    def system_text(self, entry: Entry) -> str:
        if self.style.system is None:
            return variants.stock_system_prompt(entry)
        text = super().system_text(entry)
        if "{functions}" in self.style.system + (self.style.user or ""):
            return text
        return f"{text}\n\n{self.function_list(shown_functions(entry))}"

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        if reply.text is None:
            raise ReplyError("the reply has no text")
        text = reply.text.strip("`\n ")
        text = text if text.startswith("[") else f"[{text}"
        text = text if text.endswith("]") else f"{text}]"
        if entry.variant:
            return variants.parse(text, entry.variant)
        if entry.language != "python":
            return parse_foreign_call(text[1:-1], entry.language)
        # The executable categories were retired before v4, so their last official reader is v3's.
        retired = entry.rules.quirks and entry.kind == "executable"
        if retired or get_release(entry.version).strips_all_brackets:
            text = text.strip("[]'")
        odd = () if entry.rules.quirks else odd_names(entry.all_functions)
        return parse_python_calls(text, entry.rules.exact, odd)

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        if entry.variant:
            return Reply(variants.write(calls, entry.variant))
        spell = str if entry.language == "python" else _foreign_source
        return Reply(f"[{', '.join(map(spell, calls))}]")

    def call_code(self, call: Call) -> str:
        return _rewritten_call(call.name, call.arguments)

    def step_messages(self, step: Step) -> list[Json]:
        messages = [{"role": "assistant", "content": step.reply.text or ""} | phases_of(step.reply)]
        results = [
            {"role": "tool", "name": call.code or str(call), "content": result}
            for call, result in zip(step.calls, step.results, strict=False)
        ]
        return [*messages, {"role": "user", "content": repr(results)}] if results else messages


def _foreign_source(call: Call) -> str:
    """Quotes arguments that are already source text. The parser unescapes nothing."""

    def quoted(text: object) -> str:
        # A worked example may hold other values, which both languages spell as JSON does.
        if not isinstance(text, str):
            return json.dumps(text, ensure_ascii=False, default=str)
        quote = next((each for each in "\"'" if each not in text), "")
        return f"{quote}{text}{quote}"

    return f"{call.name}({', '.join(f'{k}={quoted(v)}' for k, v in call.arguments.items())})"


def _rewritten_call(name: object, arguments: dict[Any, Any]) -> str:
    return f"{name}({', '.join(f'{key}={_rewritten(value)}' for key, value in arguments.items())})"


def _rewritten(value: Any) -> str:
    """The official harness takes any dict of dicts for a nested call, and fails on an empty one."""
    if not isinstance(value, dict):
        return repr(value)
    if not value:
        raise ReplyError("an argument is {}, which the official harness cannot rewrite as a call")
    if all(isinstance(inner, dict) for inner in value.values()):
        return _rewritten_call(*next(iter(value.items())))
    return "{" + ", ".join(f"'{key}': {_rewritten(inner)}" for key, inner in value.items()) + "}"
