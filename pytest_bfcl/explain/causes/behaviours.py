"""What a model did in one entry, in a few words that can be counted and stored."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from pytest_bfcl.core.errors import ContextOverflow, HistoryRefused, LimitExceeded, MalformedCall
from pytest_bfcl.core.records import Call, Entry, Holds, Json, Step, Transcript, parameters_of
from pytest_bfcl.core.replies import CONTROL_TOKEN, holdings
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.verdicts import Verdict
from pytest_bfcl.entries.reference import expected_functions
from pytest_bfcl.judging.endings import hit_step_limit

FEWER_CALLS = "fewer_calls"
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
    "repeated_call": "Repeats its last call",
    "unreadable_call": "A call cannot be read",
    "unknown_function": "Calls a function that was not offered",
    "unknown_argument": "A call has an argument that its function does not take",
    "missing_argument": "A call lacks a required argument",
    "step_limit": "Keeps calling up to the step limit",
    "empty_reply": "A reply is empty",
    "no_call": "Makes no call where one is expected",
    "unwanted_call": "Makes a call where none is expected",
    "too_few_calls": "A reply holds only some of the expected calls",
    "too_many_calls": "A reply holds more calls than expected",
    "tool_error": "A tool returns an error",
    "wrong_value": "An argument has a wrong value",
    # It is no trait of one trial, and follows from the numbers of calls in two.
    FEWER_CALLS: "Ends the turn that decides after fewer calls than the baseline made",
}
_FAILURES = {
    ContextOverflow.kind: "context_overflow",
    HistoryRefused.kind: "history_refused",
    LimitExceeded.kind: "limit_exceeded",
    MalformedCall.kind: "unreadable_call",
}
_TEXT = Schema({"type": "string"})
# What a reply without a readable call holds instead. The first that applies counts.
_INSTEAD = {
    Holds.CUT_OFF: "cut_off",
    Holds.CALL_IN_REASONING: "call_in_reasoning",
    Holds.BROKEN_CALL: "unreadable_call",
    Holds.FOREIGN_CALL: "call_as_text",
    Holds.EMPTY: "empty_reply",
}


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
    held = (holdings(step, entry) for step in steps if not step.calls)
    others = (next((name for flag, name in _INSTEAD.items() if flag in each), "") for each in held)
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
    if any(each.status != "done" for step in steps for each in step.outcomes):
        yield "tool_error"
    for call in calls:
        yield from flaws_of_call(entry, call, offered)


def flaws_of_call(entry: Entry, call: Call, offered: Mapping[str, Json]) -> Iterator[str]:
    if call.name not in offered or call.misnamed:
        yield "control_token" if CONTROL_TOKEN.search(call.name) else "unknown_function"
        return
    parameters = parameters_of(offered[call.name])
    if any(name not in call.arguments for name in parameters.required):
        yield "missing_argument"
    for name, value in call.arguments.items():
        if name not in parameters.properties:
            yield "unknown_argument"
        # Java and JavaScript arguments are source text, whatever their type.
        elif not _fits(value, parameters.of_key(name) if entry.language == "python" else _TEXT):
            yield "wrong_type"


def _fits(value: Any, schema: Schema) -> bool:
    if isinstance(value, list | tuple):
        return schema.allows("array") and all(_fits(item, schema.items) for item in value)
    inner = value.items() if isinstance(value, dict) else ()
    typed = value is None or schema.allows_type_of(value)
    return typed and all(_fits(item, schema.of_key(key)) for key, item in inner)
