"""Converts a case's expected calls to BFCL's answers, which list each argument's allowed values."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.patterns import as_allowed, matchers_in, may_be_left_out
from pytest_bfcl.core.records import ANY_VALUE, OPTIONAL, ExpectedCalls, ExpectedRelevance, Json
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.core.type_names import json_type
from pytest_bfcl.entries.benchmark.rows import expected_calls
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.values import (
    LEFT_OUT,
    alternatives,
    choices_in,
    combinations,
    is_optional,
    is_wildcard,
    mapping_fields,
    require_type,
    spellings,
)

Allowed = dict[str, list[Any]]
_SHOULD_CALL = {"no call": False, "any call": True}


def relevance(node: YamlNode) -> ExpectedRelevance | None:
    if node.value == []:
        return ExpectedRelevance(should_call=False)
    words = node.value.lower().replace("_", " ") if isinstance(node.value, str) else ""
    return ExpectedRelevance(_SHOULD_CALL[words]) if words in _SHOULD_CALL else None


def offered(node: YamlNode, name: str, functions: dict[str, Json]) -> Json:
    if not functions:
        node.refuse(f"{name!r} is expected, but the case offers no function. Add `functions`.")
    if name not in functions:
        node.refuse(unknown_name("function", name, functions))
    return functions[name]


def require_arguments(node: YamlNode, doc: Json, given: list[str]) -> None:
    """Refuses unknown arguments and missing required ones."""
    known = doc["parameters"]["properties"]
    for name in given:
        if not known:
            node.refuse(f"{doc['name']} takes no arguments. Remove {name!r}.")
        if name not in known:
            is_key = isinstance(node.value, dict) and name in node.value
            place = node.field(name) if is_key else node
            place.refuse(unknown_name(f"argument of {doc['name']}:", name, known))
    for name in doc["parameters"]["required"]:
        if name not in given:
            node.refuse(f"{doc['name']} requires {name!r}, so the expected call must give it.")


def written_calls(
    node: YamlNode, functions: dict[str, Json]
) -> list[tuple[Json, dict[str, YamlNode]]]:
    """Returns each function's doc and arguments, from `{function: {argument: value}}`."""
    if not isinstance(node.value, dict) or not node.value:
        node.refuse_shape("`no call`, `any call`, or calls like {function: {argument: value}}")
    calls = []
    for name, call in node.fields().items():
        doc = offered(call, name, functions)
        arguments = {} if call.value is None else call.fields()
        require_arguments(call, doc, list(arguments))
        calls.append((doc, arguments))
    return calls


def _is_keyword(node: YamlNode, keyword: str, functions: dict[str, Json]) -> bool:
    return isinstance(node.value, dict) and keyword in node.value and keyword not in functions


def whole_answers(node: YamlNode, functions: dict[str, Json]) -> list[YamlNode]:
    """Returns the items of `{one_of: [answer, ...]}`, or else the node itself."""
    if not _is_keyword(node, "one_of", functions):
        return [node]
    answers = node.fields(("one_of",))["one_of"].items()
    if not answers:
        node.refuse("`one_of` is empty, so nothing could pass. List the allowed answers.")
    return answers


def in_order(node: YamlNode, functions: dict[str, Json]) -> tuple[YamlNode, bool]:
    """Unwraps `{in_order: [call, ...]}`, and says whether it was there."""
    if not _is_keyword(node, "in_order", functions):
        return node, False
    calls = node.fields(("in_order",))["in_order"]
    return calls, len(calls.items()) > 1


def read_expected(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> ExpectedCalls | ExpectedRelevance:
    answers = [_answer(each, functions, reader) for each in whole_answers(node, functions)]
    if ExpectedRelevance(True) in answers and ExpectedRelevance(False) in answers:
        node.refuse("`any call` or `no call` would pass any model. Keep one.")
    main = next((each for each in answers if isinstance(each, ExpectedCalls)), None)
    if main is None:
        return answers[0]
    return replace(main, otherwise=tuple(each for each in answers if each is not main))


def _answer(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> ExpectedCalls | ExpectedRelevance:
    node, ordered = in_order(node, functions)
    if expected := relevance(node):
        if expected.should_call and not functions:
            node.refuse("a call is expected, but the case offers no function. Add `functions`.")
        return expected
    calls = [
        {doc["name"]: _allowed_arguments(doc, arguments, reader)}
        for each in node.one_or_more()
        for doc, arguments in written_calls(each, functions)
    ]
    return replace(expected_calls("", list(functions.values()), calls), ordered=ordered)


def _allowed_arguments(doc: Json, arguments: dict[str, YamlNode], reader: PatternReader) -> Allowed:
    parameters = doc["parameters"]
    allowed = {}
    for name, written in parameters["properties"].items():
        schema = Schema(written, parameters)
        if name not in arguments:
            allowed[name] = allowed_if_omitted(schema)
            continue
        pattern = reader.read(node := arguments[name], schema)
        if may_be_left_out(pattern) and name in parameters["required"]:
            node.refuse(f"{doc['name']} requires {name!r}, so it cannot be optional.")
        allowed[name] = as_allowed(pattern)
        # BFCL's lists are used wherever they can say it. Baselines know cases by them.
        if matchers_in(pattern) <= {"one_of", "any"}:
            with suppress(UsageError):
                allowed[name] = _as_bfcl_list(node, schema)
    return allowed


def _as_bfcl_list(node: YamlNode, schema: Schema) -> list[Any]:
    """Raises UsageError where only a pattern can say what is allowed."""
    if is_wildcard(node, schema):
        values, optional = [ANY_VALUE], is_optional(node)
    else:
        choices, optional = choices_in(node, schema)
        values = [value for choice in choices for value in _allowed(choice, schema)]
    return _in_checkable_order(node, values) + [OPTIONAL] * optional


def allowed_if_omitted(schema: Schema) -> list[Any]:
    """Allows an argument that the case omits to be left out, or to have its default."""
    values = []
    if (default := schema.written.get("default")) not in (None, OPTIONAL):
        try:
            values = _allowed(YamlNode(default, "", "the default"), schema)
        except UsageError:
            values = []  # Loose schemas have defaults such as "none" for a number.
    if "null" in schema.types:
        values.append(None)
    return [*values, OPTIONAL]


def _in_checkable_order(node: YamlNode, values: list[Any]) -> list[Any]:
    """Puts null last, because the check takes its type from the first allowed value."""
    others = [value for value in values if value is not None]
    if len({type(value) for value in others}) > 1 and any(map(_has_lists_by_key, others)):
        node.refuse(f"the choices for {node.label} mix mappings with other values. Keep one kind.")
    return others + [None] * (len(others) < len(values))


def _has_lists_by_key(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and dict in map(type, value))


def _allowed(node: YamlNode, schema: Schema) -> list[Any]:
    if isinstance(node.value, dict):
        return [_lists_by_key(node, schema)]
    items = schema.written.get("items")
    item_type = json_type(items.get("type")) if isinstance(items, dict) else None
    if isinstance(node.value, list) and (item_type == "object" or _holds_mappings(node, schema)):
        require_type(node, schema, "array")
        return combinations(node, [_mappings(item, schema.items) for item in node.items()])
    values = alternatives(node, schema)
    if isinstance(node.value, list) and item_type == "number":
        return [[_as_float(node, n) if type(n) is int else n for n in each] for each in values]
    if "number" in schema.types and type(values[0]) is int:
        return [_as_float(node, values[0])]
    if isinstance(values[0], str):
        return spellings(values[0])
    return values


def _holds_mappings(node: YamlNode, schema: Schema) -> bool:
    choices = (each for item in node.items() for each in choices_in(item, schema.items)[0])
    return all(isinstance(each.value, dict) for each in choices)


def _as_float(node: YamlNode, number: int) -> float:
    try:
        return float(number)
    except OverflowError:
        node.refuse(f"{node.label} is too large for a number. Declare it an integer.")


def _mappings(node: YamlNode, schema: Schema) -> list[Any]:
    choices, optional = choices_in(node, schema)
    return [_lists_by_key(choice, schema) for choice in choices] + [LEFT_OUT] * optional


def _lists_by_key(node: YamlNode, schema: Schema) -> Allowed:
    fields = mapping_fields(node, schema)
    allowed = {key: _of_key(field, schema.of_key(key)) for key, field in fields.items()}
    for key, written in schema.properties.items():
        usual = [written["default"]] if "default" in written else []
        if "null" in schema.of_key(key).types and None not in usual:
            usual.append(None)
        if usual and key not in fields:
            allowed[key] = [*usual, OPTIONAL]
    return allowed


def _of_key(node: YamlNode, schema: Schema) -> list[Any]:
    if is_wildcard(node, schema):
        return [ANY_VALUE] + [OPTIONAL] * is_optional(node)
    return [OPTIONAL if each is LEFT_OUT else each for each in alternatives(node, schema)]
