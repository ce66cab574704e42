"""CodeGeeX4: functions listed in the system text, and a json fence for each call."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.errors import LimitExceeded, ReplyError
from pytest_bfcl.core.literals import Evaluator
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step, Turn
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.glm4 import PREFIX, with_glm_tokens
from pytest_bfcl.formats.history import phases_of
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.formats.reading import as_calls, read_json, read_python
from pytest_bfcl.formats.schemas import shown_functions

INSTRUCTION = """\
你是编程助手 CodeGeeX。请阅读用户的请求，从下列函数中挑选能完成它的函数并调用。

# Note
- 调用函数时只输出 JSON，不加说明；JSON 含 "name"（函数名）和 "arguments"（参数）两个字段。
- 每次调用单独写在一个 ```json 代码块里；需要几次调用，就写几个代码块。
- 参数的名称和类型以函数定义为准，不要编造用户没有提供的值。
- 没有合适的函数，或缺少必需的参数时，不要输出 JSON，直接用文字说明原因。
- 收到函数的返回结果后，可以继续调用；任务完成后，用文字回答。"""
_NEW_FUNCTIONS = "现在还可以使用下列函数，请继续完成刚才的请求。"

_FENCE = re.compile(r"```[ \t]*(?:json\b|(?=\s{0,8}[\[({]))", re.IGNORECASE)
# A whole block in another language, whose closing fence opens nothing.
_OTHER_BLOCK = r"```[ \t]*(?!json\b)[a-z][\w+#-]{0,20}[ \t]*\n(?:[^`]|`(?!``))*(?:```(?!json\b))?"
_BLOCK = re.compile(f"(?P<other>{_OTHER_BLOCK})|{_FENCE.pattern}", re.IGNORECASE)
# A string ends with its line at the latest, so that a stray quote cannot swallow the rest.
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|```|[()]""")
_SQUARE = {"(": "[", ")": "]"}
_OTHER_ARGUMENT_KEYS = ("parameters", "params", "args")
_JSON_WORDS = {"true": True, "false": False, "null": None}


@once_per_doc
def _section(doc: Json) -> str:
    schema = json.dumps(doc.get("parameters", {}), ensure_ascii=False)
    return (
        f"### Name\n{doc['name']}\n\n### Description\n{doc.get('description', '')}\n\n"
        f"### Parameters\n```json\n{schema}\n```"
    )


class CodeGeeX4Format(Format):
    stock = False

    def function_list(self, functions: Sequence[Json], first: int = 1) -> str:
        sections = (f"## Function {n}\n\n{_section(doc)}" for n, doc in enumerate(functions, first))
        return "\n\n".join(["# Functions", *sections])

    def system_text(self, entry: Entry) -> str:
        text = INSTRUCTION if self.style.system is None else self.style.system
        if "{functions}" not in text + (self.style.user or ""):
            text = text.rstrip() + "\n\n{functions}"
        return self._filled(text, shown_functions(entry))

    def turn_messages(self, entry: Entry, turn: Turn) -> list[Json]:
        if not turn.new_functions:
            return list(turn.messages)
        first = entry.all_functions.index(turn.new_functions[0]) + 1
        text = f"{_NEW_FUNCTIONS}\n\n{self.function_list(turn.new_functions, first)}"
        return [{"role": "user", "content": text}, *turn.messages]

    def step_messages(self, step: Step) -> list[Json]:
        message = {"role": "assistant", "content": (step.reply.text or "").strip()}
        # A chat endpoint without tool support knows no role for results.
        role = "user" if self.style.chat else "observation"
        results = [{"role": role, "content": "\n".join(step.results)}] if step.results else []
        return [message | phases_of(step.reply), *results]

    def frame(self, prompt: Prompt) -> Prompt:
        if self.style.chat or self.template:
            return super().frame(prompt)
        turns = "".join(f"<|{each['role']}|>\n{each['content']}" for each in prompt.messages)
        return with_glm_tokens(prompt, f"{PREFIX}{turns}<|assistant|>\n")

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        text = (reply.text or "").strip()
        if text.startswith(("{", "[")) and not _FENCE.search(text):
            text = f"```json{text}"
        pairs = []
        for value in _fenced_values(text):
            for each in value if isinstance(value, list | tuple) else [value]:
                # Other JSON, such as a result quoted in the final answer, is no call.
                if isinstance(each, dict) and "name" in each and _is_call(each, entry):
                    given = each.get("arguments", {})
                    pairs.append((each["name"], _value(given) if isinstance(given, str) else given))
        return as_calls(pairs)

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        objects = ({"name": call.name, "arguments": call.arguments} for call in calls)
        fences = (f"```json\n{json.dumps(each, ensure_ascii=False)}\n```" for each in objects)
        return Reply("\n".join(fences))


def _is_call(value: Json, entry: Entry) -> bool:
    """Raises ReplyError for a call whose arguments are not under `arguments`."""
    if "arguments" in value:
        return True
    offered = any(doc["name"] == value["name"] for doc in entry.all_functions)
    others = [key for key in value if key != "name"]
    # With a description, the object is a function's definition, quoted in an explanation.
    if others and "description" not in value:
        misnamed = [key for key in others if key in _OTHER_ARGUMENT_KEYS]
        if offered or misnamed:
            key = (misnamed or others)[0]
            raise ReplyError(f"the call has {key!r} in place of 'arguments'", "malformed_call")
    return offered and not others


def _fenced_values(text: str) -> Iterator[Any]:
    position = 0
    while opening := _BLOCK.search(text, position):
        if opening["other"]:
            position = opening.end()
            continue
        closings = (each for each in _TOKEN.finditer(text, opening.end()) if each[0] == "```")
        end = next((each.start() for each in closings), len(text))
        yield _value(text[opening.end() : end].strip())
        position = end + len("```")


def _value(source: str) -> Any:
    """JSON, or the looser spelling with single quotes and round brackets for lists."""
    try:
        return read_json(source)
    except ReplyError as strict:
        squared = _TOKEN.sub(lambda token: _SQUARE.get(token[0], token[0]), source)
        try:
            return read_python(squared, Evaluator({}, _JSON_WORDS))
        except LimitExceeded:
            raise
        except Exception:
            raise strict from None
