"""Tells apart own cases that share an id, and says in which part they differ.

A digest covers what the case's author wrote. Where its file lies, and how this package holds it
in memory, do not count.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from pytest_bfcl.core import answers
from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.patterns.matchers import MATCHER, pattern_to_json
from pytest_bfcl.core.records import MCP, Backend, Entry


class CaseDigest(NamedTuple):
    question: str
    answer: str
    functions: str
    system: str
    rules: str

    def __str__(self) -> str:
        return " ".join(self)


def _in_any_order(value: Any) -> str:
    return digest(json.dumps(value, sort_keys=True))


_of_doc = once_per_doc(_in_any_order)


def case_digest(entry: Entry) -> CaseDigest:
    def said(by_system: bool) -> list[Any]:
        return [
            [m for m in t.messages if (m["role"] == "system") == by_system] for t in entry.turns
        ]

    arrivals = [[doc["name"] for doc in turn.new_functions] for turn in entry.turns]
    backends = sorted(map(_backend, entry.backends), key=str)
    return CaseDigest(
        _in_any_order([said(False), arrivals]),
        _in_any_order([_written(entry.expected), backends, *_demands(entry)]),
        digest(list(map(_of_doc, entry.all_functions))),
        _in_any_order([each for each in said(True) if each]),
        entry.rules.value,
    )


def _demands(entry: Entry) -> list[Any]:
    """Empty for a case without any, whose digest so stays that of earlier releases."""
    words = [[_pattern(pattern_to_json(turn.says)), turn.if_asked] for turn in entry.turns]
    asked = entry.never or entry.check or any(map(any, words))
    return [words, sorted(entry.never), entry.check and entry.check.name] if asked else []


def _backend(backend: Backend) -> list[Any]:
    """Where a server is reached and what it offers may change, and the case stays the same."""
    if backend.is_mcp:
        return [MCP, backend.config.get("setup"), backend.config.get("state")]
    return [backend.name, backend.config]


def tool_digests(entries: Iterable[Entry]) -> dict[str, str]:
    """By a tool's name, a digest of its descriptions and one of its schemas, over these cases."""
    written = (each for each in entries if not (each.official or each.scenario or each.twin))
    docs = {id(doc): doc for each in written for doc in each.all_functions}
    by_name = defaultdict(list)
    for doc in docs.values():
        by_name[doc["name"]].append(doc)
    return {
        name: " ".join(
            digest(sorted({_in_any_order(doc.get(key)) for doc in found}))
            for key in ("description", "parameters")
        )
        for name, found in sorted(by_name.items())
    }


def differs_in_rules_alone(one: Entry, other: Entry) -> bool:
    return one.rules != other.rules and case_digest(one)[:-1] == case_digest(other)[:-1]


def _written(expected: answers.Expected) -> Any:
    match expected:
        case answers.ExpectedReply():
            return sorted(map(_answer, expected.answers), key=_in_any_order)
        case answers.ExpectedConversation():
            turns = [list(map(_answer, each)) for each in expected.turns]
            left_out = {"ignore_state": expected.ignored, "ignore_text": expected.ignored_text}
            return {"turns": turns, "read_only": expected.read_only} | left_out
        case answers.ExpectedRelevance():
            return "any call" if expected.should_call else "no call"
        case answers.ExpectedCalls():
            return {"ground_truth": expected.calls}
        case answers.ExpectedTurns():
            return {"ground_truth": expected.turns}
        case answers.ExpectedResults():
            return {"results": expected.calls, "match": expected.match_types}
        case answers.ExpectedRequest():
            return {"request": expected.call, "response": expected.response}
        case answers.ExpectedText():
            return {"text": expected.answers}


def _answer(answer: answers.Answer) -> Any:
    calls = [{each.name: _pattern(pattern_to_json(each.arguments))} for each in answer.calls]
    if not calls:
        return answer.in_words
    written = {"in_order": calls} if answer.ordered else calls
    return {"refused": written} if answer.refused else written


def _pattern(pattern: Any) -> Any:
    """5.0 is 5, a choice of one is that one, and an example is no part of the answer."""
    if isinstance(pattern, list):
        return list(map(_pattern, pattern))
    if not isinstance(pattern, dict):
        return int(pattern) if isinstance(pattern, float) and pattern.is_integer() else pattern
    name = pattern.get(MATCHER)
    if name == "one_of" and len(pattern["value"]) == 1 and not pattern.get("optional"):
        return _pattern(pattern["value"][0])
    return {key: _pattern(each) for key, each in pattern.items() if not name or key != "example"}
