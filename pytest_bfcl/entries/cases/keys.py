"""The keys of a case file, declared once for its reader, its JSON Schema and the manual."""

from typing import NamedTuple

from pytest_bfcl.core.records import Json

# Format 2 reads a matcher also where the schema would allow a mapping with such a key.
# Format 3 does so for `not` too.
FORMAT_VERSION = 3


class Key(NamedTuple):
    meaning: str
    # The JSON Schema of its value.
    shape: Json


def defined(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def one_or_more(shape: Json) -> Json:
    return {"anyOf": [shape, {"type": "array", "items": shape}]}


# `007` and `true` are text where text is wanted.
TEXT: Json = {"type": ["string", "number", "boolean"]}
_TEXTS = one_or_more(TEXT)
_MAPPING: Json = {"type": ["object", "null"]}

CONVERSATION_KEYS = {
    "read_only": Key("The functions that only look, so that extra calls are harmless.", _TEXTS),
    "ignore_state": Key("Fields of states and results that are not compared.", _TEXTS),
    "ignore_text": Key("Regular expressions for text in them that is not compared.", _TEXTS),
}
# A case's own takes the place of the file's.
SHARED_KEYS = {
    "functions": Key(
        "The functions on offer. A case may pick from the file's by name.",
        one_or_more(defined("function")),
    ),
    "system": Key("A system prompt.", {"type": [*TEXT["type"], "null"]}),
    "category": Key("The default is the file's stem, without `test_` or `.bfcl`.", TEXT),
    "compare": Key("`exact`, the default, or `official`.", {"enum": ["exact", "official"]}),
    "must_pass": Key("With `true`, any failed trial fails the gate.", {"type": "boolean"}),
    "never": Key("Functions that may not even be tried.", _TEXTS),
    "check": Key(
        "Your function, as `module:name`, which is given the transcript.",
        {"type": ["string", "null"]},
    ),
    "metadata": Key(
        "A mapping of your own. The scoreboard groups by its `difficulty` and `skills`.", _MAPPING
    ),
    **CONVERSATION_KEYS,
}
FILE_KEYS = {
    "cases": Key("The list of cases.", defined("cases")),
    "version": Key(
        "The version of this file format, from 1 to 3. Most files need none.",
        {"type": "integer", "minimum": 1, "maximum": FORMAT_VERSION},
    ),
    "sample": Key(
        "With `true`, the gate takes the cases for a sample, and not for requirements.",
        {"type": "boolean"},
    ),
    **SHARED_KEYS,
}
QUESTION_KEYS = {
    "question": Key("One user message.", TEXT),
    "messages": Key("In its place, a list of `{role, content}`.", one_or_more(defined("message"))),
}
_ANSWER_KEYS = {
    "expect": Key(
        "The right calls, `no call`, `any call`, or in a turn `no change`.", defined("answer")
    ),
    "says": Key("One or more text matchers for the last words.", one_or_more(defined("words"))),
    "reply": Key("The words of a right reply, for supervised rows.", TEXT),
}
CASE_KEYS = {
    "id": Key("The default is the category with a hash of the messages and function names.", TEXT),
    **QUESTION_KEYS,
    **_ANSWER_KEYS,
    "expect_results": Key("Calls whose results the model's calls must give.", defined("answer")),
    "match": Key(
        "How those results are compared: `exact`, the default, `close` or `structure`.",
        {"enum": ["exact", "close", "structure"]},
    ),
    "turns": Key(
        "The turns of a conversation.", {"type": "array", "items": defined("turn"), "minItems": 1}
    ),
    **SHARED_KEYS,
}
TURN_KEYS = {
    **QUESTION_KEYS,
    **_ANSWER_KEYS,
    "if_asked": Key("What the user answers if the model asks before it acts.", TEXT),
    "refused": Key(
        "With `true`, the tool is meant to refuse an expected call.", {"type": "boolean"}
    ),
    "steps": Key(
        "For training rows: the expected functions of each reply, and any `{slip: call}` between.",
        {"type": "array"},
    ),
    "new_functions": Key(
        "Functions that are held back until this turn, which then needs no question. "
        "An earlier call of one fails the case.",
        _TEXTS,
    ),
}
MESSAGE_KEYS = {
    "role": Key("Who speaks.", {"enum": ["system", "user", "assistant", "tool"]}),
    "content": Key("What is said.", {"type": [*TEXT["type"], "null"]}),
    "name": Key("The speaker's or the tool's name.", TEXT),
    "tool_calls": Key("An earlier reply's calls, as the OpenAI API has them.", {"type": "array"}),
    "tool_call_id": Key("The call that a tool's message answers.", TEXT),
}
IMPORT_KEYS = {
    "import": Key("`module:name`, or `bfcl:Name` for one of BFCL's backends.", TEXT),
    "config": Key("The arguments of a class's constructor, or a backend's state.", _MAPPING),
    "tools": Key("Of a class or a backend, only these functions are offered.", _TEXTS),
    "description": Key("Replaces a function's own.", TEXT),
    "parameters": Key("Replaces a function's own.", {}),
}
MCP_KEYS = {
    "command": Key("The program and its arguments. A script may lie beside the file.", _TEXTS),
    "env": Key(
        "With `command`: variables to hand on, or a mapping whose values may hold `${NAME}`.", {}
    ),
    "cwd": Key("With `command`: where it starts, in the fresh folder or beside the file.", TEXT),
    "url": Key("A server that speaks streamable HTTP.", TEXT),
    "headers": Key("With `url`. Write a key as `Bearer ${NAME}`.", _MAPPING),
    "server": Key("A server's name in the file `config`.", TEXT),
    "config": Key("The default is `.mcp.json`.", TEXT),
    "setup": Key("A function, as `module:name`, that is first given a fresh folder.", TEXT),
    "state": Key("Calls whose results are the server's state.", one_or_more({"type": "object"})),
    "tools": Key("Only these of its tools are offered.", _TEXTS),
    "prefix": Key("Goes before each tool's name, to tell two servers' tools apart.", TEXT),
    "name": Key("What messages call the server.", TEXT),
}
