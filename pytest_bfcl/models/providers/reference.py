"""A model that answers from the ground truth, in the run's format: the pipeline's self-check."""

import ast
import json
from typing import Any

from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.patterns import example, from_allowed, matcher_name
from pytest_bfcl.core.records import (
    OPTIONAL,
    Call,
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedText,
    ExpectedTurns,
    Json,
    Reply,
)
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.type_names import json_type
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.providers.base import Provider

_JAVA_SUFFIXES = {"long": "L", "float": "f"}
# The reference model has no checkpoint, so this stands in for its chat template.
REFERENCE_TEMPLATE = (
    "{{ tools | map('string') | list }}"
    "{% for message in messages %}<|{{ message.role }}|>{{ message.content }}"
    "{% for call in message.tool_calls %}<call>{{ call.function | tojson }}</call>{% endfor %}"
    "<|end|>{% endfor %}{% if add_generation_prompt %}<|assistant|>{% endif %}"
)


class ReferenceProvider(Provider):
    concurrency = 8
    max_tokens = None
    # Set by the model that opens it.
    format: Format

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        entry = prompt.entry
        if isinstance(entry.expected, ExpectedText):
            return Reply(f"The answer is {next(iter(entry.expected.answers), 'noted')}.")
        calls = reference_calls(entry, prompt.turn)
        if entry.interactive and not self.format.several_calls_in_a_reply:
            calls = calls[prompt.step : prompt.step + 1]
        elif prompt.step:
            calls = []
        return self.format.spell(calls, entry) if calls else Reply("There is nothing to call.")


def reference_calls(entry: Entry, turn: int = 0) -> list[Call]:
    match entry.expected:
        case ExpectedCalls(calls=calls):
            return [_allowed_call(entry, name, allowed) for name, allowed in calls]
        case ExpectedRelevance(should_call=True):
            return [Call(doc["name"], {}) for doc in entry.functions[:1]]
        case ExpectedResults(calls=sources):
            return [written_call(entry, source) for source in sources]
        case ExpectedRequest(call=source):
            return [written_call(entry, source)]
        case ExpectedTurns(turns=turns) if turn < len(turns):
            return [written_call(entry, source) for source in turns[turn]]
    return []


def _parameters(entry: Entry, name: str) -> Json:
    docs = (doc["parameters"] for doc in entry.all_functions if doc["name"] == name)
    return next(docs, {"properties": {}})


def written_call(entry: Entry, source: str) -> Call:
    node = parse_expression(source)
    assert isinstance(node, ast.Call)
    name = ast.unparse(node.func)
    given = [
        *zip(_parameters(entry, name)["properties"], node.args, strict=False),
        *((keyword.arg, keyword.value) for keyword in node.keywords),
    ]
    return Call(name, {key: Evaluator().evaluate(value) for key, value in given})


def _allowed_call(entry: Entry, name: str, allowed: dict[str, list[Any]]) -> Call:
    parameters = _parameters(entry, name)
    required = parameters.get("required", ())
    arguments = {}
    for key, values in allowed.items():
        if values and (key in required or OPTIONAL not in values):
            schema = parameters["properties"].get(key, {})
            if entry.verbatim:
                known = Schema(schema, parameters)
                pattern = (
                    values[0] if matcher_name(values[0]) else from_allowed(values, True, known)
                )
                value = example(pattern, known)
            else:
                value = _first_value(values, schema)
            arguments[key] = value if entry.language == "python" else _source(entry, value, schema)
    return Call(name, arguments)


def _first_value(allowed: list[Any], schema: Json) -> Any:
    value = next((each for each in allowed if each != OPTIONAL), OPTIONAL)
    items = schema.get("items")
    of_dicts = isinstance(items, dict) and json_type(items.get("type")) == "object"
    return list(map(_chosen, value)) if of_dicts and isinstance(value, list) else _chosen(value)


def _chosen(value: Any) -> Any:
    """Inside a dict, one level down, BFCL lists the allowed values of each key."""
    if not isinstance(value, dict) or not all(isinstance(v, list) for v in value.values()):
        return value
    given = {key: [v for v in values if v != OPTIONAL] for key, values in value.items()}
    return {key: values[0] for key, values in given.items() if values}


def _source(entry: Entry, value: Any, schema: Json) -> str:
    """A value as a Java or JavaScript literal. Text stands as it is: it may name a variable."""
    if isinstance(value, str):
        return value
    declared: str = schema.get("type", "")
    if entry.language == "javascript":
        return json.dumps(value, ensure_ascii=False) + "n" * (declared == "Bigint")
    if isinstance(value, dict):
        puts = (f"put({json.dumps(key)}, {json.dumps(item)});" for key, item in value.items())
        return f"new HashMap<String, Object>() {{{{ {' '.join(puts)} }}}}"
    if not isinstance(value, list):
        return json.dumps(value) + _JAVA_SUFFIXES.get(declared, "")
    items = schema.get("items", {})
    quoted = declared == "ArrayList" and items.get("type") in ("String", "char")
    listed = ", ".join(
        json.dumps(each) if quoted else _source(entry, each, items) for each in value
    )
    if declared == "ArrayList":
        return f"new ArrayList<>({f'Arrays.asList({listed})' if value else ''})"
    return f"new Object[]{{{listed}}}"
