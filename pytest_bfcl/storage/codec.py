"""Records to JSON and back, for run folders and for xdist's channel.

The text is pure ASCII, so the lone surrogates that models emit survive files and execnet.
"""

import hashlib
import json
import math
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, get_args

from pytest_bfcl.core.records import (
    Backend,
    Call,
    Difference,
    Entry,
    Expected,
    ExpectedCalls,
    ExpectedRequest,
    ExpectedTurns,
    Json,
    Problem,
    Reply,
    Step,
    ToolCall,
    Transcript,
    Turn,
    Verdict,
)

_EXPECTED = {kind.__name__: kind for kind in get_args(Expected)}
_LATER_FIELDS = ("ordered", "otherwise", "answers", "ignored")
_COMPACT = json.JSONEncoder(separators=(",", ":"))
_TAG = "$python"
_UNTAG: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "float": float,
    "bytes": bytes.fromhex,
    "complex": lambda parts: complex(*parts),
    "ellipsis": lambda _: ...,
}


def dumps(value: Any) -> str:
    return _COMPACT.encode(value)


def digest(value: Any) -> str:
    return hashlib.sha256(dumps(value).encode()).hexdigest()[:12]


def with_implied(settings: Json) -> Json:
    """A run that asked a model and recorded no `stream` is from a release that could not stream."""
    return {"stream": False} | settings if "provider" in settings else settings


def _fields(record: Any) -> Json:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _tagged(value: Any) -> Any:
    """Arguments are Python values, and checks tell a tuple from a list."""
    if isinstance(value, float) and not math.isfinite(value):
        # JSON has no NaN and no infinity.
        return {_TAG: ["float", repr(value)]}
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if isinstance(value, dict):
        if _TAG not in value and all(isinstance(key, str) for key in value):
            return {key: _tagged(item) for key, item in value.items()}
        return {_TAG: ["dict", [_tagged(list(pair)) for pair in value.items()]]}
    if isinstance(value, tuple | set):
        return {_TAG: [type(value).__name__, _tagged(list(value))]}
    if isinstance(value, bytes):
        return {_TAG: ["bytes", value.hex()]}
    if isinstance(value, complex):
        return {_TAG: ["complex", _tagged([value.real, value.imag])]}
    return {_TAG: ["ellipsis", None]} if value is ... else repr(value)


def _untagged(value: Any) -> Any:
    if isinstance(value, list):
        return [_untagged(item) for item in value]
    if not isinstance(value, dict):
        return value
    if _TAG in value:
        kind, content = value[_TAG]
        return _UNTAG[kind](_untagged(content))
    return {key: _untagged(item) for key, item in value.items()}


def _without_empty(row: Json) -> Json:
    return {key: value for key, value in row.items() if value}


def _problem_to_json(problem: Problem | None) -> Json | None:
    return _fields(problem) if problem else None


def _problem_from_json(row: Json | None) -> Problem | None:
    return Problem(**row) if row else None


def _step_to_json(step: Step) -> Json:
    reply = step.reply
    calls = [
        {"name": call.name, "arguments": _tagged(call.arguments), "source": call.source}
        | ({"misnamed": True} if call.misnamed else {})
        for call in step.calls
    ]
    return {"text": reply.text} | _without_empty(
        {
            "tool_calls": [[call.id, call.name, call.arguments] for call in reply.tool_calls],
            "reasoning": reply.reasoning,
            "cut_off": reply.cut_off,
            "input_tokens": reply.input_tokens,
            "output_tokens": reply.output_tokens,
            "latency": round(reply.latency, 4),
            "time_to_first_token": round(reply.time_to_first_token, 4),
            "listed_no_calls": reply.listed_no_calls,
            "calls": calls,
            "results": step.results,
            "unreadable": _problem_to_json(step.unreadable),
        }
    )


def _step_from_json(row: Json) -> Step:
    reply = Reply(
        row["text"],
        tuple(ToolCall(*call) for call in row.get("tool_calls", ())),
        row.get("reasoning", ""),
        row.get("cut_off", False),
        row.get("input_tokens", 0),
        row.get("output_tokens", 0),
        row.get("latency", 0.0),
        row.get("listed_no_calls", False),
        time_to_first_token=row.get("time_to_first_token", 0.0),
    )
    calls = tuple(
        Call(call["name"], _untagged(call["arguments"]), call["source"], "misnamed" in call)
        for call in row.get("calls", ())
    )
    results = tuple(row.get("results", ()))
    return Step(reply, calls, results, _problem_from_json(row.get("unreadable")))


def transcript_to_json(transcript: Transcript) -> Json:
    turns = [[_step_to_json(step) for step in turn] for turn in transcript.turns]
    endings = {
        "failure": _problem_to_json(transcript.failure),
        "fault": _problem_to_json(transcript.fault),
        "repeat": transcript.repeat,
        "ended_early": transcript.ended_early,
    }
    return {"id": transcript.entry_id, "turns": turns} | _without_empty(endings)


def transcript_from_json(row: Json) -> Transcript:
    return Transcript(
        row["id"],
        tuple(tuple(_step_from_json(step) for step in turn) for turn in row["turns"]),
        _problem_from_json(row.get("failure")),
        _problem_from_json(row.get("fault")),
        row.get("repeat", 0),
        row.get("ended_early", False),
    )


def verdict_to_json(verdict: Verdict) -> Json:
    always = ("id", "category", "status", "kind", "message", "trials", "passes")
    row: Json = {name: getattr(verdict, name) for name in always}
    if verdict.turn is not None:
        row["turn"] = verdict.turn
    details = {
        "function": verdict.function,
        "differences": [_fields(difference) for difference in verdict.differences],
        "trial_statuses": verdict.trial_statuses,
    }
    return row | _without_empty(details)


def verdict_from_json(row: Json) -> Verdict:
    stored = {name: value for name, value in row.items() if name not in ("trials", "passes")}
    stored["differences"] = tuple(Difference(**each) for each in row.get("differences", ()))
    stored["trial_statuses"] = tuple(row.get("trial_statuses", ()))
    return Verdict(**stored)


def entry_digest(entry: Entry) -> str:
    """Tells apart own cases that share an id. Where their files lie does not count."""
    turns = [(turn.messages, turn.new_functions) for turn in entry.turns]
    backends = [(backend.name, backend.config) for backend in entry.backends]
    expected = _expected_to_json(entry.expected)[1]
    return digest([turns, entry.functions, expected, backends, *["exact"] * entry.exact])


def _expected_to_json(expected: Expected) -> list[Any]:
    """Fields that format 1 lacked are left out while unused, so that digests stay as they were."""
    later = _LATER_FIELDS if isinstance(expected, ExpectedCalls | ExpectedTurns) else ()
    row = {key: each for key, each in _fields(expected).items() if each or key not in later}
    if "otherwise" in row:
        row["otherwise"] = list(map(_expected_to_json, row["otherwise"]))
    return [type(expected).__name__, row]


def entries_to_json(entries: Iterable[Entry]) -> Json:
    """Function docs and preludes that entries share are stored once."""
    functions: dict[int, tuple[int, Json]] = {}
    preludes: Json = {}

    def numbered(docs: Iterable[Json]) -> list[int]:
        return [functions.setdefault(id(doc), (len(functions), doc))[0] for doc in docs]

    def row(entry: Entry) -> Json:
        prelude = entry.prelude[0].id if entry.prelude else ""
        if prelude and prelude not in preludes:
            preludes[prelude] = [row(each) for each in entry.prelude]
        return _fields(entry) | {
            "turns": [[turn.messages, numbered(turn.new_functions)] for turn in entry.turns],
            "functions": numbered(entry.functions),
            "expected": _expected_to_json(entry.expected),
            "backends": [_fields(backend) for backend in entry.backends],
            "prelude": prelude,
        }

    rows = [row(entry) for entry in entries]
    docs = [doc for _, doc in functions.values()]
    return {"functions": docs, "preludes": preludes, "entries": rows}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _expected_from_json(name: str, row: Json) -> Expected:
    kind = _EXPECTED[name]
    if kind is ExpectedCalls:
        others = tuple(_expected_from_json(*each) for each in row.get("otherwise", ()))
        row = row | {"calls": tuple(map(tuple, row["calls"])), "otherwise": others}
    elif kind is not ExpectedRequest:
        row = {key: _tuples(value) for key, value in row.items()}
    expected: Expected = kind(**row)
    return expected


def entries_from_json(packed: Json) -> list[Entry]:
    preludes: dict[str, tuple[Entry, ...]] = {}

    def docs(numbers: list[int]) -> tuple[Json, ...]:
        return tuple(packed["functions"][number] for number in numbers)

    def entry(row: Json) -> Entry:
        rebuilt: Json = {
            "turns": tuple(Turn(tuple(messages), docs(new)) for messages, new in row["turns"]),
            "functions": docs(row["functions"]),
            "expected": _expected_from_json(*row["expected"]),
            "backends": tuple(Backend(**backend) for backend in row["backends"]),
            "prelude": preludes.get(row["prelude"], ()),
        }
        return Entry(**(row | rebuilt))

    for name, rows in packed["preludes"].items():
        preludes[name] = tuple(map(entry, rows))
    return [entry(row) for row in packed["entries"]]
