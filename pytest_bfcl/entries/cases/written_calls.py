"""Reads the expected calls that will be run. They are kept as Python source."""

import ast

from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.patterns import matchers_in
from pytest_bfcl.core.records import Call, ExpectedRelevance, Json
from pytest_bfcl.core.schema import Schema
from pytest_bfcl.entries.cases.answers import offered, relevance, require_arguments, written_calls
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.values import refuse_matcher, single_value

# The values are BFCL's names for the ways to compare two results.
MATCH_TYPES = {"exact": "exact_match", "close": "real_time_match", "structure": "structural_match"}


def read_sources(
    node: YamlNode, functions: dict[str, Json], reader: PatternReader
) -> tuple[str, ...]:
    """Reads `{function: {argument: value}}`, Python text, or a list of either."""
    if expected := relevance(node):
        if expected != ExpectedRelevance(should_call=False):
            node.refuse("`any call` cannot be run. Write the calls, or `no call`.")
        return ()
    sources = []
    for each in node.one_or_more():
        if isinstance(each.value, str):
            sources.append(_checked_source(each, functions))
            continue
        for doc, arguments in written_calls(each, functions):
            schema = Schema(doc["parameters"], doc["parameters"])
            for key, argument in arguments.items():
                pattern = reader.read(argument, schema.of_key(key))
                for kind in sorted(matchers_in(pattern) - {"one_of", "example"}):
                    refuse_matcher(argument, kind)
            values = {key: single_value(arg, schema.of_key(key)) for key, arg in arguments.items()}
            sources.append(as_source(each, doc["name"], values))
    return tuple(sources)


def as_source(node: YamlNode, name: str, values: Json) -> str:
    source = str(Call(name, values))
    parse_call(YamlNode(source, node.where, node.label))
    return source


def parse_call(node: YamlNode) -> ast.Call:
    try:
        expression = parse_expression(node.text().strip())
    except SyntaxError:
        expression = None
    if not isinstance(expression, ast.Call):
        node.refuse(
            f"{node.text()!r:.80} is no Python call. Write it as function(argument=value), and "
            "inside [ ] put quotes around it."
        )
    return expression


def _checked_source(node: YamlNode, functions: dict[str, Json]) -> str:
    call = parse_call(node)
    doc = offered(node, ast.unparse(call.func), functions)
    names = list(doc["parameters"]["properties"])
    given = [*names[: len(call.args)], *(keyword.arg or "**" for keyword in call.keywords)]
    if len(call.args) > len(names) or len(set(given)) < len(given):
        node.refuse(f"too many arguments for {doc['name']}. Give each once, by name.")
    require_arguments(node, doc, given)
    for expression in [*call.args, *(keyword.value for keyword in call.keywords)]:
        try:
            Evaluator().evaluate(expression)
        except (ArithmeticError, LimitExceeded, LookupError, NameError, TypeError, ValueError):
            node.refuse(
                f"{ast.unparse(expression):.80} is no literal. If it is text, put it in quotes."
            )
    return node.text().strip()
