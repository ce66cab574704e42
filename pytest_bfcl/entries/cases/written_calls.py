"""Reads expected calls as mappings or as Python code, and checks them against their functions."""

import ast
import json
from collections.abc import Mapping

from pytest_bfcl.core.answers import CallPattern
from pytest_bfcl.core.errors import LimitExceeded, unknown_name
from pytest_bfcl.core.literals import Evaluator, odd_names, parse_calls
from pytest_bfcl.core.records import Call, Json, parameters_of
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode

# The values are BFCL's names for the ways to compare two results.
MATCH_TYPES = {"exact": "exact_match", "close": "real_time_match", "structure": "structural_match"}


def offered(node: YamlNode, name: str, functions: dict[str, Json]) -> Json:
    if not functions:
        node.refuse(f"{name!r} is expected, but the case offers no function. Add `functions`.")
    if name not in functions:
        node.refuse(unknown_name("function", name, functions))
    return functions[name]


def require_arguments(node: YamlNode, doc: Json, given: list[str]) -> None:
    """Refuses unknown arguments and missing required ones."""
    schema = parameters_of(doc)
    for name in given:
        if not schema.properties:
            node.refuse(f"{doc['name']} takes no arguments. Remove {name!r}.")
        if name not in schema.properties:
            is_key = isinstance(node.value, dict) and name in node.value
            place = node.field(name) if is_key else node
            place.refuse(unknown_name(f"argument of {doc['name']}:", name, schema.properties))
    for name in schema.required:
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


def read_code(node: YamlNode, functions: dict[str, Json], reader: PatternReader) -> tuple[str, ...]:
    """Calls that are run as they stand: mappings, Python code, or a list of either."""
    calls = []
    for each in node.one_or_more():
        if isinstance(each.value, str):
            calls.append(literal_call(each, functions).code)
            continue
        for doc, arguments in written_calls(each, functions):
            schema = parameters_of(doc)
            values = {
                key: reader.literal(arg, schema.of_key(key)) for key, arg in arguments.items()
            }
            calls.append(str(Call(doc["name"], values)))
            parse_call(YamlNode(calls[-1], each.where, each.label), functions)
    return tuple(calls)


def parse_call(node: YamlNode, functions: Mapping[str, Json] = {}) -> ast.Call:
    try:
        expression = parse_calls(node.text().strip(), odd_names(functions.values()))
    except SyntaxError:
        expression = None
    if not isinstance(expression, ast.Call):
        node.refuse(
            f"{node.text()!r:.80} is no Python call. Write it as function(argument=value), and "
            "inside [ ] put quotes around it."
        )
    return expression


def literal_call(node: YamlNode, functions: dict[str, Json]) -> CallPattern:
    call = parse_call(node, functions)
    doc = offered(node, ast.unparse(call.func), functions)
    names = list(parameters_of(doc).properties)
    given = [*names[: len(call.args)], *(keyword.arg or "**" for keyword in call.keywords)]
    if len(call.args) > len(names) or len(set(given)) < len(given):
        node.refuse(f"too many arguments for {doc['name']}. Give each once, by name.")
    require_arguments(node, doc, given)
    values = []
    for expression in [*call.args, *(keyword.value for keyword in call.keywords)]:
        try:
            # A model gives JSON values, so a tuple or a set is expected as a list.
            values.append(json.loads(json.dumps(Evaluator().evaluate(expression), default=sorted)))
        except (ArithmeticError, LimitExceeded, LookupError, NameError, TypeError, ValueError):
            node.refuse(
                f"{ast.unparse(expression):.80} is no literal. If it is text, put it in quotes."
            )
    return CallPattern(doc["name"], dict(zip(given, values, strict=True)), node.text().strip())
