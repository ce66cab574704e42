"""The digest by which baselines of formats 1 and 2 know an own case.

It covers the answer as those releases held it, so this module writes patterns that way again.
"""

import itertools
import math
from typing import Any

from pytest_bfcl.core import answers
from pytest_bfcl.core.answers import OPTIONAL
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.patterns.matchers import ANY_VALUE, AnyValue, OneOf, pattern_to_json
from pytest_bfcl.core.patterns.matching import Matcher, choices_of, matchers_in, may_be_left_out
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.entries.cases.values import spellings

_MOST_COMBINATIONS = 1_000
_LEFT_OUT: Any = object()


class _NoList(Exception):
    """Only a pattern can say what is allowed."""


def old_digest(entry: Entry) -> str:
    turns = [(turn.messages, turn.new_functions) for turn in entry.turns]
    backends = [(backend.name, backend.config) for backend in entry.backends]
    exact = ["exact"] if entry.rules.exact else []
    return digest([turns, entry.functions, pattern_to_json(_expected(entry)), backends, *exact])


def _expected(entry: Entry) -> Json:
    match expected := entry.expected:
        case answers.ExpectedReply():
            main = answers.main_answer(expected.answers)
            others = [_reply_answer(entry, each) for each in expected.answers if each is not main]
            return _reply_answer(entry, main)[1] | ({"otherwise": others} if others else {})
        case answers.ExpectedConversation():
            turns = [[call.code for call in answers.main_answer(e).calls] for e in expected.turns]
            choices = list(map(_turn_answers, expected.turns))
            later = {"answers": any(choices) and choices, "ignored": expected.ignored}
            return {"turns": turns} | {key: each for key, each in later.items() if each}
    return {name: getattr(expected, name) for name in expected.__match_args__}


def _turn_answers(choices: tuple[answers.Answer, ...]) -> list[Json]:
    written: list[Json] = [
        {
            "calls": [call.code for call in each.calls],
            "patterns": [
                {k: v for k, v in c.arguments.items() if matchers_in(v)} for c in each.calls
            ],
            "ordered": each.ordered,
        }
        for each in choices
    ]
    plain = len(written) == 1 and not written[0]["ordered"] and not any(written[0]["patterns"])
    return [] if plain else written


def _reply_answer(entry: Entry, answer: answers.Answer) -> tuple[str, Json]:
    if not answer.calls:
        return "ExpectedRelevance", {"should_call": answer.any_call}
    calls = []
    for call in answer.calls:
        schema, written = entry.parameters(call.name), _of_row if entry.scenario else _of_yaml
        allowed = {
            key: written(call.arguments[key], schema.of_key(key))
            if key in call.arguments
            else allowed_if_omitted(schema.of_key(key))
            for key in schema.properties
        }
        calls.append((call.name, allowed))
    style = answers.style_of(len(calls), len(entry.functions))
    return "ExpectedCalls", {"calls": calls, "style": style} | (
        {"ordered": True} if answer.ordered else {}
    )


def allowed_if_omitted(schema: Schema) -> list[Any]:
    defaults = [each for each in schema.usual if each not in (None, OPTIONAL)]
    values: list[Any] = []
    for each in defaults if "default" in schema.written else ():
        quoted_number = isinstance(each, str) and not isinstance(schema.defaults[0], str)
        if schema.allows_type_of(each) and each in (schema.enum or [each]) and not quoted_number:
            values = spellings(each) if isinstance(each, str) else _allowed(each, schema)
    return [*values, *([None] if "null" in schema.types else []), OPTIONAL]


def _as_pattern(pattern: Any) -> list[Any]:
    first = pattern if isinstance(pattern, Matcher) else OneOf([pattern])
    return [first, OPTIONAL] if may_be_left_out(pattern) else [first]


def _of_row(pattern: Any, schema: Schema) -> list[Any]:
    """For a data set's argument."""
    if may_be_left_out(pattern):
        return [None, OPTIONAL]
    scalar = isinstance(pattern, str | int | float) and pattern not in (OPTIONAL, ANY_VALUE)
    if not (scalar and schema.allows_type_of(pattern)):
        return _as_pattern(pattern)
    return [
        _widened(pattern, schema) if isinstance(pattern, int) and abs(pattern) < 2**53 else pattern
    ]


def _of_yaml(pattern: Any, schema: Schema) -> list[Any]:
    try:
        if not all(map(_fits_a_list, matchers_in(pattern))):
            raise _NoList
        if isinstance(pattern, AnyValue):
            values: list[Any] = [ANY_VALUE]
        else:
            choices = (each for choice in choices_of(pattern) for each in choices_of(choice))
            values = [value for each in choices for value in _allowed(each, schema)]
        others = [each for each in values if each is not None]
        by_key = any(type(e) is dict or (type(e) is list and dict in map(type, e)) for e in others)
        if by_key and len(set(map(type, others))) > 1:
            raise _NoList
    except (_NoList, OverflowError):
        return _as_pattern(pattern)
    allowed = [*others, None] if None in values else others
    return [*allowed, OPTIONAL] if may_be_left_out(pattern) else allowed


def _fits_a_list(matcher: Matcher) -> bool:
    return isinstance(matcher, OneOf) or (isinstance(matcher, AnyValue) and matcher.sample is ...)


def _widened(value: Any, schema: Schema) -> Any:
    return float(value) if type(value) is int and "number" in schema.types else value


def _allowed(pattern: Any, schema: Schema) -> list[Any]:
    if isinstance(pattern, dict | Matcher):
        return [_lists_by_key(pattern, schema)]
    if not isinstance(pattern, list):
        return [_widened(pattern, schema)]
    inner = [each for item in pattern for each in choices_of(item)]
    if schema.items.types == {"object"} or all(isinstance(each, dict | Matcher) for each in inner):
        mappings = [
            [_lists_by_key(each, schema.items) for each in choices_of(item)]
            + ([_LEFT_OUT] if may_be_left_out(item) else [])
            for item in pattern
        ]
        return list(map(_present, _combinations(mappings)))
    numbers = schema.items if schema.items.types == {"number"} else Schema({})
    return [[_widened(item, numbers) for item in each] for each in _alternatives(pattern)]


def _lists_by_key(pattern: Any, schema: Schema) -> Json:
    if not isinstance(pattern, dict):
        raise _NoList
    allowed = {
        key: ([ANY_VALUE, OPTIONAL] if may_be_left_out(each) else [ANY_VALUE])
        if isinstance(each, AnyValue)
        else [OPTIONAL if value is _LEFT_OUT else value for value in _alternatives(each)]
        for key, each in pattern.items()
    }
    for key in schema.properties:
        inner = schema.of_key(key)
        usual = [inner.written["default"]] if "default" in inner.written else []
        if "null" in inner.types and None not in usual:
            usual.append(None)
        if usual and key not in pattern:
            allowed[key] = [*usual, OPTIONAL]
    return allowed


def _alternatives(pattern: Any) -> list[Any]:
    if isinstance(pattern, OneOf):
        choices = pattern.value
        if choices and isinstance(choices[0], str) and spellings(choices[0]) == choices:
            # Below the top, a text had only the spelling that was typed.
            choices = choices[:1]
        values = [value for each in choices for value in _alternatives(each)]
        return [*values, _LEFT_OUT] if may_be_left_out(pattern) else values
    if isinstance(pattern, Matcher):
        raise _NoList
    if isinstance(pattern, list):
        return list(map(_present, _combinations(list(map(_alternatives, pattern)))))
    if not isinstance(pattern, dict):
        return [pattern]
    whole = _combinations(list(map(_alternatives, pattern.values())))
    return [{k: v for k, v in zip(pattern, e, strict=True) if v is not _LEFT_OUT} for e in whole]


def _combinations(options: list[list[Any]]) -> list[tuple[Any, ...]]:
    if math.prod(map(len, options)) > _MOST_COMBINATIONS:
        raise _NoList
    return list(itertools.product(*options))


def _present(values: tuple[Any, ...]) -> list[Any]:
    return [each for each in values if each is not _LEFT_OUT]
