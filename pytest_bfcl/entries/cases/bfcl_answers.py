"""Reads an answer in BFCL's format. Its shape decides which check applies."""

import ast
from typing import Any

from pytest_bfcl.core.answers import (
    OPTIONAL,
    Expected,
    ExpectedRelevance,
    ExpectedResults,
    ExpectedTurns,
)
from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.benchmark.rows import expected_calls
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.written_calls import (
    MATCH_TYPES,
    offered,
    parse_call,
    require_arguments,
)

_MATCH_KEY = "execution_result_type"


def read_answer(answer: YamlNode, row: YamlNode, category: str, functions: list[Json]) -> Expected:
    truth = answer.field("ground_truth")
    # If two functions have the same name, the checks use the first.
    docs = {doc["name"]: doc for doc in reversed(functions)}
    if truth.value is None:
        truth.refuse_shape("a list of calls", "Write [] where no call is expected.")
    if not truth.value:
        return ExpectedRelevance(should_call=False)
    if holder := next((node for node in (answer, row) if _MATCH_KEY in node.value), None):
        return _results(_code(truth, docs), holder.field(_MATCH_KEY))
    if "involved_classes" in row.value:
        return ExpectedTurns(tuple(_code(turn, docs) for turn in truth.items()))
    calls = []
    for each in truth.one_or_more():
        if not isinstance(each.value, dict) or not each.value:
            each.refuse_shape(
                "like {function: {argument: [allowed values]}}",
                f"Calls as text need `{_MATCH_KEY}` or `involved_classes`.",
            )
        for name, call in each.fields().items():
            _check_call(call, offered(call, name, docs))
            calls.append({name: call.value})
    return expected_calls(category, functions, calls)


def _code(node: YamlNode, docs: dict[str, Json]) -> tuple[str, ...]:
    for each in node.one_or_more():
        offered(each, ast.unparse(parse_call(each).func), docs)
    return tuple(each.text().strip() for each in node.one_or_more())


def _results(calls: tuple[str, ...], node: YamlNode) -> ExpectedResults:
    matches = tuple(each.text() for each in node.one_or_more())
    for match in matches:
        if match not in MATCH_TYPES.values():
            node.refuse(unknown_name(_MATCH_KEY, match, MATCH_TYPES.values()))
    if len(matches) == 1:
        matches *= len(calls)
    if len(matches) != len(calls):
        node.refuse(f"{node.label} has {len(matches)} items for {len(calls)} calls. Match them.")
    return ExpectedResults(calls, matches)


def _check_call(call: YamlNode, doc: Json) -> None:
    arguments = call.fields()
    for argument in arguments.values():
        _check_allowed(argument)
    # An argument that the function lacks does no harm where it may be left out.
    known = doc["parameters"]["properties"]
    given = [
        name for name, each in arguments.items() if name in known or OPTIONAL not in each.value
    ]
    require_arguments(call, doc, given)


def _check_allowed(node: YamlNode) -> None:
    if not isinstance(node.value, list) or not node.value:
        node.refuse_shape("a list of one or more allowed values", 'Add "" if it is optional.')
    for option in node.value:
        for mapping in option if isinstance(option, list) else [option]:
            _check_keys(node, mapping)


def _check_keys(node: YamlNode, mapping: Any) -> None:
    for key, values in mapping.items() if isinstance(mapping, dict) else ():
        if not isinstance(values, list):
            node.refuse(f"inside {node.label}, {key!r} must be a list of allowed values. Add [ ].")
