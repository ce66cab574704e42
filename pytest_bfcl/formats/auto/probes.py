"""Puts known conversations through a chat template, to see how it spells them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.records import Call, Json
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.schemas.type_names import SCALAR_TYPES
from pytest_bfcl.formats.auto.syntax import MARKER
from pytest_bfcl.formats.chat_template import ChatTemplate

# Words that no template has of its own. The keys are in alphabetical order, as some sort them.
QUESTION, WORDS, THOUGHT, RESULT = "ProbeQuestion", "ProbeWords", "ProbeThought", "ProbeResult"
NAME, OTHER_NAME = "probe_first", "probe.second"
KEY, OTHER_KEY = "probe_key_a", "probe_key_b"
VALUE, OTHER_VALUE = "ProbeValueA", "ProbeValueB"

_AWKWARD = 'She said "it\'s 5 > 3", {a: [1]} & <b>C:\\new</b>\n  naïve 東京 (x=1)'
HARD_CALLS = (
    Call(NAME, {KEY: _AWKWARD, OTHER_KEY: "42", "count": -7, "flag": False, "ratio": 2.5}),
    Call(OTHER_NAME, {"rows": [{"id": 1, "tags": ["a, b", _AWKWARD], "on": True}, {}], "none": []}),
    Call(NAME, {}),
    Call(OTHER_NAME, {KEY: "true", "table": {"inner": {"list": [[0.5, 2.5], []]}, "text": "7"}}),
)


def _schema(value: object) -> Json:
    schema: Json = {"description": "A value."}
    if isinstance(value, dict):
        properties = {key: _schema(each) for key, each in value.items()}
        return schema | {"type": "object", "properties": properties, "additionalProperties": {}}
    if isinstance(value, list):
        return schema | {"type": "array", "items": _schema(value[0] if value else "")}
    return schema | {"type": SCALAR_TYPES[type(value)]}


_PARAMETERS = _schema({k: v for call in HARD_CALLS for k, v in call.arguments.items()})
_PARAMETERS["required"] = []
SCHEMAS = dict.fromkeys((NAME, OTHER_NAME), Schema(_PARAMETERS))
_TOOLS = [
    {
        "type": "function",
        "function": {"name": name, "description": "A tool.", "parameters": schema.written},
    }
    for name, schema in SCHEMAS.items()
]
_USER = {"role": "user", "content": QUESTION}
_SYSTEM = {"role": "system", "content": "ProbeSystem"}


@dataclass(frozen=True)
class MessageShape:
    """How a template wants an assistant's message. The defaults are transformers' convention."""

    arguments_as_text: bool = False
    # Ids like `functions.name:0`, which some templates write in place of the name.
    named_ids: bool = False
    no_words: str | None = ""
    reasoning_key: str = "reasoning_content"
    needs_reasoning: bool = False
    words_beside_calls: bool = True
    # The template has no place for the role `tool`.
    results_from_user: bool = False

    def call_id(self, name: str, number: int) -> str:
        # Mistral's templates insist on nine letters and digits.
        return f"functions.{name}:{number}" if self.named_ids else f"call{number:05}"

    def assistant(self, words: str = "", calls: Sequence[Call] = (), reasoning: str = "") -> Json:
        message: Json = {"role": "assistant", "content": words}
        if reasoning or self.needs_reasoning:
            message[self.reasoning_key] = reasoning
        if calls:
            message["content"] = (self.words_beside_calls and words) or self.no_words
            message["tool_calls"] = [self._tool_call(*each) for each in enumerate(calls)]
        return message

    def results(self, calls: Sequence[Call], results: Sequence[str]) -> list[Json]:
        if self.results_from_user:
            return [{"role": "user", "content": "\n".join(results)}] if results else []
        return [
            {"role": "tool", "tool_call_id": self.call_id(c.name, n), "name": c.name, "content": r}
            for n, (c, r) in enumerate(zip(calls, results, strict=False))
        ]

    def _tool_call(self, number: int, call: Call) -> Json:
        as_text = self.arguments_as_text
        arguments = json.dumps(call.arguments, ensure_ascii=False) if as_text else call.arguments
        function = {"name": call.name, "arguments": arguments}
        return {"id": self.call_id(call.name, number), "type": "function", "function": function}


def common_prefix(first: str, second: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    return "".join(character for character, _ in pairs)


def shared_start(first: str, second: str) -> str:
    """Their common prefix, short of a marker in which they differ."""
    size = len(common_prefix(first, second))
    for text in (first, second):
        size = next((m.start() for m in MARKER.finditer(text) if m.start() < size < m.end()), size)
    return first[:size]


class Probe:
    """Renders what follows one question. Raises Fault where the template refuses."""

    def __init__(self, template: ChatTemplate) -> None:
        self._template = template
        self.source = template.source
        whole = template.render([_USER], _TOOLS, ascii_json=False)
        self.shows_question = QUESTION in whole
        self.shows_tools = NAME in whole or OTHER_NAME in whole
        self.generation_prompt = whole.rpartition(QUESTION)[2]

    @cached_property
    def mishandles_system(self) -> bool:
        """Whether a system message is dropped without an error, or makes the tools disappear."""
        try:
            whole = self._template.render([_SYSTEM, _USER], _TOOLS, ascii_json=False)
        except Fault:
            return False
        return _SYSTEM["content"] not in whole or (self.shows_tools and NAME not in whole)

    def after_question(self, *messages: Json, generation_prompt: bool = False) -> str:
        whole = self._template.render([_USER, *messages], _TOOLS, False, generation_prompt)
        return whole.partition(QUESTION)[2]

    def reply(self, *messages: Json) -> str:
        """What the messages add to the generation prompt, as far as they share it."""
        text = self.after_question(*messages)
        return text[len(shared_start(text, self.generation_prompt)) :]

    def attempt(self, *messages: Json) -> str:
        """`reply`, or nothing where the template refuses."""
        try:
            return self.reply(*messages)
        except Fault:
            return ""
