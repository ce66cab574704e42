"""Transcripts and verdicts to JSON and back, for run folders and for xdist's channel."""

import math
from collections.abc import Callable
from itertools import islice
from typing import Any

from pytest_bfcl.core.flaws import Flaw
from pytest_bfcl.core.records import (
    Call,
    CallOutcome,
    Holds,
    Json,
    Problem,
    Reply,
    Step,
    ToolCall,
    Transcript,
)
from pytest_bfcl.core.verdicts import Alignment, Difference, Mend, Pairing, Verdict
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.tools.outages import OUTAGE
from pytest_bfcl.tools.refusals import is_refusal

# Of a run folder. Version 3 has own answers as patterns, and a file for the run's outcome.
# Version 4 has each call's outcome, each failure's flaw, and more keys of a case.
FORMAT_VERSION = 4
_MOST_CHANGES = 6
_HOLDS = {
    "words": Holds.WORDS,
    "broken_call": Holds.BROKEN_CALL,
    "foreign_call": Holds.FOREIGN_CALL,
    "call_in_reasoning": Holds.CALL_IN_REASONING,
    "empty": Holds.EMPTY,
    "empty_list": Holds.EMPTY_LIST,
    "cut_off": Holds.CUT_OFF,
}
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


def without_empty(row: Json) -> Json:
    return {key: value for key, value in row.items() if value}


def _problem_to_json(problem: Problem | None) -> Json | None:
    return {"kind": problem.kind, "message": problem.message} if problem else None


def _problem_from_json(row: Json | None) -> Problem | None:
    return Problem(row["kind"], row["message"]) if row else None


def _changes_to_json(outcome: CallOutcome) -> Json:
    """The first few, for people to read. A judge runs the calls again."""
    first = islice(outcome.changes.items(), _MOST_CHANGES)
    return {shorten(at): [each and shorten(each) for each in sides] for at, sides in first}


def _status_of_old_result(text: str) -> Any:
    """Before format 4, only the text was stored."""
    return "fault" if text == OUTAGE else "refused" if is_refusal(text) else "done"


def _step_to_json(step: Step) -> Json:
    reply = step.reply
    calls = [
        {"name": call.name, "arguments": _tagged(call.arguments), "source": call.code}
        | ({"misnamed": True} if call.misnamed else {})
        for call in step.calls
    ]
    return {"text": reply.text} | without_empty(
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
            "outcomes": [each.status for each in step.outcomes],
            "changes": any(each.changes for each in step.outcomes)
            and list(map(_changes_to_json, step.outcomes)),
            "unreadable": _problem_to_json(step.unreadable),
            "answered": step.answered,
            "holds": step.holds and [name for name, each in _HOLDS.items() if each in step.holds],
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
    texts = row.get("results", ())
    statuses = row.get("outcomes") or map(_status_of_old_result, texts)
    changes = row.get("changes") or [{}] * len(texts)
    outcomes = tuple(
        CallOutcome(status, text, {at: (old, new) for at, (old, new) in changed.items()})
        for status, text, changed in zip(statuses, texts, changes, strict=True)
    )
    holds = Holds(sum(_HOLDS[name].value for name in row["holds"])) if "holds" in row else None
    unreadable = _problem_from_json(row.get("unreadable"))
    return Step(reply, calls, outcomes, unreadable, holds, row.get("answered", ""))


def transcript_to_json(transcript: Transcript) -> Json:
    turns = [[_step_to_json(step) for step in turn] for turn in transcript.turns]
    endings = {
        "failure": _problem_to_json(transcript.failure),
        "fault": _problem_to_json(transcript.fault),
        "repeat": transcript.repeat,
        "ended_early": transcript.ended_early,
    }
    return {"id": transcript.entry_id, "turns": turns} | without_empty(endings)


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
    row: Json = {
        "id": verdict.id,
        "category": verdict.category,
        "status": verdict.status,
        "kind": verdict.kind,
        "message": verdict.message,
        "trials": verdict.trials,
        "passes": verdict.passes,
    }
    if verdict.turn is not None:
        row["turn"] = verdict.turn
    aligned = verdict.alignment
    details = {
        "function": verdict.function,
        "differences": [
            {"where": each.where, "expected": each.expected, "actual": each.actual}
            for each in verdict.differences
        ],
        "trial_statuses": verdict.trial_statuses,
        "pairing": aligned
        and {
            "turn": aligned.turn,
            "answer": aligned.answer,
            "calls": aligned.pairings,
            "mend": aligned.mend and aligned.mend._asdict(),
        },
        "flaw": verdict.flaw and verdict.flaw.value,
    }
    return row | without_empty(details)


def _mend_from_json(paired: Json) -> Mend | None:
    if mend := paired.get("mend"):
        return Mend(mend["action"], tuple(mend["made"]), tuple(mend["expected"]), mend["passes"])
    # Format 3 named one call.
    if (made := paired.get("at_fault")) is None:
        return None
    answered = tuple(index for index, each in enumerate(paired["calls"]) if each[0] == made)
    return Mend("replace" if answered else "remove", (made,), answered)


def verdict_from_json(row: Json) -> Verdict:
    if paired := row.get("pairing"):
        calls = tuple(Pairing(made, tuple(wrong), why) for made, wrong, why in paired["calls"])
        paired = Alignment(calls, paired["turn"], paired["answer"], _mend_from_json(paired))
    differences = row.get("differences", ())
    return Verdict(
        row["id"],
        row["category"],
        row["status"],
        row.get("kind", ""),
        row.get("message", ""),
        row.get("function", ""),
        row.get("turn"),
        tuple(Difference(each["where"], each["expected"], each["actual"]) for each in differences),
        tuple(row.get("trial_statuses", ())),
        alignment=paired,
        flaw=Flaw(row["flaw"]) if "flaw" in row else None,
    )
