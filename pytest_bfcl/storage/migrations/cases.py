"""Own cases of formats 1 and 2, which held their answers as BFCL's lists where they could."""

from dataclasses import replace
from typing import Any

from pytest_bfcl.core import answers
from pytest_bfcl.core.patterns.allowed import from_allowed
from pytest_bfcl.core.patterns.matchers import MATCHER, OneOf, pattern_from_json
from pytest_bfcl.core.records import Backend, Entry, Json, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.entries.reference import written_call
from pytest_bfcl.storage.migrations.digests import allowed_if_omitted


def upgraded_case(row: Json, turns: tuple[Turn, ...], functions: tuple[Json, ...]) -> Entry:
    name, stored = row["expected"]
    own = row["verbatim"]
    entry = Entry(
        row["id"],
        row["category"],
        turns,
        functions,
        answers.NO_CALL,
        row["version"],
        row["language"],
        tuple(Backend(**each) for each in row["backends"]),
        rules=Rules.STRICT if row.get("exact") else Rules.LENIENT if own else Rules.BFCL,
        bfcl_prompt=not own,
        variant=row["variant"],
        uses_web=row["uses_web"],
        live=row["live"],
        scenario=row.get("scenario", ""),
    )
    expected = _own_answer(entry, name, stored) if own else None
    entry = replace(entry, expected=expected or _unchanged_answer(name, stored))
    return entry.as_published() if row["official"] else entry


def _unchanged_answer(name: str, stored: Json) -> answers.Expected:
    match name:
        case "ExpectedCalls":
            return answers.ExpectedCalls(tuple(map(tuple, stored["calls"])), stored["style"])
        case "ExpectedResults":
            return answers.ExpectedResults(tuple(stored["calls"]), tuple(stored["match_types"]))
        case "ExpectedRequest":
            return answers.ExpectedRequest(stored["call"], stored["response"])
        case "ExpectedTurns":
            return answers.ExpectedTurns(tuple(map(tuple, stored["turns"])))
        case "ExpectedText":
            return answers.ExpectedText(tuple(stored["answers"]))
    return answers.ExpectedRelevance(stored["should_call"])


def _own_answer(entry: Entry, name: str, stored: Json) -> answers.Expected | None:
    if name == "ExpectedCalls":
        whole = [stored, *(each for _, each in stored.get("otherwise", ()))]
        return answers.ExpectedReply(tuple(_reply_answer(entry, each) for each in whole))
    if name != "ExpectedTurns":
        return None
    turns = []
    for index, calls in enumerate(stored["turns"]):
        plain = {"calls": calls, "patterns": [{}] * len(calls), "ordered": False}
        choices = stored["answers"][index] if "answers" in stored else ()
        turns.append(tuple(_turn_answer(entry, each) for each in choices or [plain]))
    return answers.ExpectedConversation(tuple(turns), tuple(stored.get("ignored", ())))


def _reply_answer(entry: Entry, stored: Json) -> answers.Answer:
    calls = tuple(_call_pattern(entry, *each) for each in stored.get("calls", ()))
    return answers.Answer(calls, stored.get("ordered", False), stored.get("should_call", False))


def _call_pattern(entry: Entry, name: str, allowed: dict[str, list[Any]]) -> answers.CallPattern:
    parameters, patterns = entry.parameters(name), {}
    for key, values in allowed.items():
        schema, required = parameters.of_key(key), key in parameters.required
        if isinstance(values[0], dict) and MATCHER in values[0]:
            first = pattern_from_json(values[0])
            wraps = isinstance(first, OneOf) and not first.optional and len(first.value) == 1
            patterns[key] = first.value[0] if wraps else first
        elif required or values != allowed_if_omitted(schema):
            patterns[key] = from_allowed(values, required, schema)
    return answers.CallPattern(name, patterns)


def _turn_answer(entry: Entry, stored: Json) -> answers.Answer:
    calls = (written_call(entry, code) for code in stored["calls"])
    patterns = (
        answers.CallPattern(call.name, call.arguments | pattern_from_json(free), call.code)
        for call, free in zip(calls, stored["patterns"], strict=True)
    )
    return answers.Answer(tuple(patterns), stored["ordered"])
