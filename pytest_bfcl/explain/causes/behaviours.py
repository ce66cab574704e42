"""What a model did in one entry, in a few words that can be counted and stored."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from pytest_bfcl.core.errors import ContextOverflow, HistoryRefused, LimitExceeded, MalformedCall
from pytest_bfcl.core.records import (
    Call,
    Entry,
    ExpectedCalls,
    ExpectedRelevance,
    ExpectedRequest,
    ExpectedResults,
    ExpectedText,
    ExpectedTurns,
    Json,
    Step,
    Transcript,
    Verdict,
)
from pytest_bfcl.core.type_names import json_type
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.explain.blame.points import hit_step_limit, reports_error
from pytest_bfcl.explain.causes.replies import instead_of_a_call
from pytest_bfcl.explain.diagnosis import CONTROL_TOKEN

# How each one reads in a sentence. Of two that go with the same losses, the earlier says more.
BEHAVIOURS = {
    "context_overflow": "The prompt is over the context length",
    "history_refused": "The server refuses one of the model's earlier replies",
    "limit_exceeded": "A reply or a tool call is over a size limit",
    "cut_off": "A reply is cut off before its end",
    "call_as_text": "A call is left in the reply's text",
    "call_in_reasoning": "A call is left in the reasoning",
    "control_token": "A control token leaks into a function name",
    "wrong_type": "An argument is not of its declared type",
    "repeated_call": "The model repeats the call that it has just made",
    "unreadable_call": "A call cannot be read",
    "unknown_function": "The model calls a function that was not offered",
    "unknown_argument": "A call has an argument that its function does not take",
    "missing_argument": "A call lacks a required argument",
    "step_limit": "The model keeps calling up to the step limit",
    "empty_reply": "A reply is empty",
    "no_call": "The model answers in words where a call is expected",
    "unwanted_call": "The model makes a call where none is expected",
    "too_few_calls": "A reply holds only some of the expected calls",
    "too_many_calls": "A reply holds more calls than expected",
    "tool_error": "A tool returns an error",
    "wrong_value": "An argument has a wrong value",
}
_FAILURES = {
    ContextOverflow.kind: "context_overflow",
    HistoryRefused.kind: "history_refused",
    LimitExceeded.kind: "limit_exceeded",
    MalformedCall.kind: "unreadable_call",
}
_TYPES: dict[str | None, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list, tuple),
    "object": (dict,),
}


def expected_functions(entry: Entry) -> list[Sequence[str] | None]:
    """For each turn, the function of each expected call. None where the entry leaves that open."""
    match entry.expected:
        case ExpectedCalls(calls=calls):
            return [[name for name, _ in calls]]
        case ExpectedRelevance(should_call=should_call):
            return [None if should_call else []]
        case ExpectedText():
            return [None] * len(entry.turns)
        case ExpectedResults(calls=sources):
            turns: Sequence[Sequence[str]] = [sources]
        case ExpectedRequest(call=source):
            turns = [[source]]
        case ExpectedTurns():
            turns = entry.expected.turns
    return [list(map(function_name, turn)) for turn in turns]


def behaviours(entry: Entry, transcript: Transcript, verdict: Verdict) -> dict[str, int]:
    """Each with the first turn that shows it, counted from 1."""
    found: dict[str, int] = {}
    offered = {doc["name"]: doc for doc in entry.functions}
    turns = zip(entry.turns, transcript.turns, expected_functions(entry), strict=False)
    for number, (turn, steps, wanted) in enumerate(turns, 1):
        offered |= {doc["name"]: doc for doc in turn.new_functions}
        for name in _in_turn(entry, steps, wanted, offered) if steps else ():
            found.setdefault(name, number)
    last = len(transcript.turns) or 1
    if verdict.kind in _FAILURES:
        found.setdefault(_FAILURES[verdict.kind], last)
    if verdict.kind.startswith("value_error"):
        found["wrong_value"] = last
    if hit_step_limit(entry, transcript):
        found["step_limit"] = last
    return found


def _in_turn(
    entry: Entry, steps: Sequence[Step], wanted: Sequence[str] | None, offered: Mapping[str, Json]
) -> Iterator[str]:
    calls = [call for step in steps for call in step.calls]
    # Such a reply ends its turn, except in a result file.
    others = (instead_of_a_call(entry, step) for step in steps if not step.calls)
    if any(step.reply.cut_off for step in steps):
        yield "cut_off"
    elif instead := list(filter(None, others)):
        yield from instead
    elif not calls and (wanted or wanted is None):
        yield "no_call"
    if calls and wanted is not None:
        if not wanted:
            yield "unwanted_call"
        elif not entry.interactive and len(calls) != len(wanted):
            yield "too_few_calls" if len(calls) < len(wanted) else "too_many_calls"
    if any(one == other for one, other in pairwise(calls)):
        yield "repeated_call"
    if any(reports_error(result) for step in steps for result in step.results):
        yield "tool_error"
    for call in calls:
        yield from _in_call(entry, call, offered)


def _in_call(entry: Entry, call: Call, offered: Mapping[str, Json]) -> Iterator[str]:
    if call.name not in offered or call.misnamed:
        yield "control_token" if CONTROL_TOKEN.search(call.name) else "unknown_function"
        return
    parameters = offered[call.name].get("parameters", {})
    properties = parameters.get("properties", {})
    if any(name not in call.arguments for name in parameters.get("required", ())):
        yield "missing_argument"
    for name, value in call.arguments.items():
        if name not in properties:
            yield "unknown_argument"
        # Java and JavaScript arguments are source text, whatever their type.
        elif not _fits(value, properties[name] if entry.language == "python" else {"type": "str"}):
            yield "wrong_type"


def _fits(value: Any, schema: Any) -> bool:
    if value is None or not isinstance(schema, dict):
        return True
    if type(value) not in _TYPES.get(json_type(schema.get("type")), (type(value),)):
        return False
    if isinstance(value, list | tuple):
        return all(_fits(item, schema.get("items")) for item in value)
    if isinstance(value, dict) and isinstance(inner := schema.get("properties"), dict):
        return all(_fits(item, inner.get(key)) for key, item in value.items())
    return True
