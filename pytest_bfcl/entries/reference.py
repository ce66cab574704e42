"""An entry's right answer as calls, which the reference model gives and explanations quote."""

import ast
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pytest_bfcl.core.answers import (
    OPTIONAL,
    CallPattern,
    ExpectedCalls,
    ExpectedConversation,
    ExpectedRelevance,
    ExpectedReply,
    ExpectedRequest,
    ExpectedResults,
    ExpectedTurns,
    main_answer,
)
from pytest_bfcl.core.literals import Evaluator, odd_names, parse_calls
from pytest_bfcl.core.patterns.examples import plain_value
from pytest_bfcl.core.patterns.matching import example, is_given, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Call, Entry, Json, parameters_of
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.schemas.validation import Violation, violations
from pytest_bfcl.entries.benchmark.executable import function_name

_JAVA_SUFFIXES = {"long": "L", "float": "f"}


def expected_code(entry: Entry) -> Sequence[Sequence[str]]:
    """For each turn, the calls that are run to judge it, as Python code."""
    match entry.expected:
        case ExpectedResults(calls=calls):
            return [calls]
        case ExpectedRequest(call=call):
            return [[call]]
        case ExpectedTurns(turns=turns):
            return turns
        case ExpectedConversation(turns=answers):
            return [[call.code for call in main_answer(each).calls] for each in answers]
    return []


def expected_functions(entry: Entry) -> list[Sequence[str] | None]:
    """For each turn, the function of each expected call. None where the entry leaves that open."""
    match entry.expected:
        case ExpectedCalls(calls=calls):
            return [[name for name, _ in calls]]
        case ExpectedReply(answers=answers):
            return [[call.name for call in main_answer(answers).calls]]
        case ExpectedRelevance(should_call=should_call):
            return [None if should_call else []]
    turns: list[Sequence[str] | None] = [[*map(function_name, e)] for e in expected_code(entry)]
    return turns or [None] * len(entry.turns)


def reference_calls(entry: Entry, turn: int = 0) -> list[Call]:
    match entry.expected:
        case ExpectedCalls(calls=calls):
            return [_allowed_call(entry, name, allowed) for name, allowed in calls]
        case ExpectedReply(answers=answers):
            return [example_call(e, entry.parameters(e.name)) for e in main_answer(answers).calls]
        case ExpectedConversation(turns=turns) if turn < len(turns):
            patterns = main_answer(turns[turn]).calls
            return [example_call(e, entry.parameters(e.name), optional=True) for e in patterns]
        case ExpectedRelevance(should_call=True):
            return [Call(doc["name"], _plain_arguments(entry, doc)) for doc in entry.functions[:1]]
    code = expected_code(entry)
    return [written_call(entry, each) for each in code[turn]] if turn < len(code) else []


def reference_replies(entry: Entry, turn: int, one_by_one: bool) -> list[list[Call]]:
    """The calls of each reply that has any, in a right answer to this turn."""
    calls = reference_calls(entry, turn)
    flaky = entry.twin and entry.twin.flaky
    tried = {name for e in expected_functions(entry)[:turn] for name in e or ()} if flaky else set()
    replies: list[list[Call]] = []
    for call in calls:
        if flaky and call.name not in tried:
            replies += [[call], [call]]
            tried.add(call.name)
        elif replies and not (one_by_one and entry.interactive):
            replies[-1].append(call)
        else:
            replies.append([call])
    return replies


def _plain_arguments(entry: Entry, doc: Json) -> Json:
    schema = parameters_of(doc)
    keys = () if entry.official else schema.required
    return {key: plain_value(schema.of_key(key)) for key in keys}


def unfit_answer(entry: Entry) -> Violation | None:
    """Finds an expected value that its schema forbids. What matchers make up does not count."""
    single = [entry.expected.answers] if isinstance(entry.expected, ExpectedReply) else []
    for answers in getattr(entry.expected, "turns", single):
        for call in main_answer(answers).calls:
            schema = entry.parameters(call.name)
            given = example_call(call, schema).arguments
            for each in violations(given, schema) if schema.has_constraints else ():
                if each.path and not matchers_in(call.arguments.get(each.path[0])):
                    return each
    return None


def example_call(pattern: CallPattern, parameters: Schema, optional: bool = False) -> Call:
    """A call that matches. With `optional`, it also has the arguments that it could leave out."""
    given = {
        key: example(each, parameters.of_key(key))
        for key, each in pattern.arguments.items()
        if is_given(each) and (optional or not may_be_left_out(each))
    }
    return Call(pattern.name, given, pattern.code)


def written_call(entry: Entry, code: str) -> Call:
    """Reads a call without running it. Arguments that are no literals are left out."""
    name, arguments = function_name(code), {}
    odd = () if entry.rules.quirks else odd_names(entry.all_functions)
    with suppress(SyntaxError):
        if isinstance(node := parse_calls(code.strip(), odd), ast.Call):
            by_place = zip(entry.parameters(name).properties, node.args, strict=False)
            for key, value in (*by_place, *((each.arg, each.value) for each in node.keywords)):
                with suppress(Exception):
                    arguments[key] = Evaluator().evaluate(value)
    return Call(name, arguments, code)


def _allowed_call(entry: Entry, name: str, allowed: dict[str, list[Any]]) -> Call:
    parameters, arguments = entry.parameters(name), {}
    for key, values in allowed.items():
        if values and (key in parameters.required or OPTIONAL not in values):
            schema = parameters.of_key(key)
            value = _first_value(values, schema)
            arguments[key] = value if entry.language == "python" else _literal(entry, value, schema)
    return Call(name, arguments)


def _first_value(allowed: list[Any], schema: Schema) -> Any:
    value = next((each for each in allowed if each != OPTIONAL), OPTIONAL)
    of_dicts = "object" in schema.items.types
    return list(map(_chosen, value)) if of_dicts and isinstance(value, list) else _chosen(value)


def _chosen(value: Any) -> Any:
    """Inside a dict, one level down, BFCL lists the allowed values of each key."""
    if not isinstance(value, dict) or not all(isinstance(v, list) for v in value.values()):
        return value
    given = {key: [v for v in values if v != OPTIONAL] for key, values in value.items()}
    return {key: values[0] for key, values in given.items() if values}


def _literal(entry: Entry, value: Any, schema: Schema) -> str:
    """A value as a Java or JavaScript literal. Text stands as it is: it may name a variable."""
    if isinstance(value, str):
        return value
    declared: str = schema.written.get("type", "")
    if entry.language == "javascript":
        return json.dumps(value, ensure_ascii=False) + ("n" if declared == "Bigint" else "")
    if isinstance(value, dict):
        puts = (f"put({json.dumps(key)}, {json.dumps(item)});" for key, item in value.items())
        return f"new HashMap<String, Object>() {{{{ {' '.join(puts)} }}}}"
    if not isinstance(value, list):
        return json.dumps(value) + _JAVA_SUFFIXES.get(declared, "")
    items = schema.items
    quoted = declared == "ArrayList" and items.written.get("type") in ("String", "char")
    listed = ", ".join(
        json.dumps(each) if quoted else _literal(entry, each, items) for each in value
    )
    if declared == "ArrayList":
        return f"new ArrayList<>({f'Arrays.asList({listed})' if value else ''})"
    return f"new Object[]{{{listed}}}"
