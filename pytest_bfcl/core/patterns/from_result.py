"""Follows the values of `from_result`, such as random ids, of which each side has its own."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pytest_bfcl.core.answers import ExpectedConversation
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.patterns.matchers import FromResult, Latest
from pytest_bfcl.core.patterns.matching import matchers_in
from pytest_bfcl.core.records import Call, Entry
from pytest_bfcl.core.schemas.schema import Schema


def from_results_in(pattern: Any) -> list[FromResult]:
    return [each for each in matchers_in(pattern) if isinstance(each, FromResult)]


def sources_of(entry: Entry) -> dict[str, FromResult]:
    turns = entry.expected.turns if isinstance(entry.expected, ExpectedConversation) else ()
    # The code has each one's name between angle brackets, which is quicker to look for.
    calls = (call for turn in turns for answer in turn for call in answer.calls if "<" in call.code)
    return {each.source: each for call in calls for each in from_results_in(call.arguments)}


class Found:
    """The values that one side's results have given so far, by their source."""

    def __init__(self, sources: Iterable[FromResult]) -> None:
        self._sources = list(sources)
        self.values: dict[str, list[Any]] = {}

    @property
    def latest(self) -> dict[str, Any]:
        return {source: each[-1] for source, each in self.values.items()}

    def add(self, function: str, result: Any) -> None:
        for each in (each for each in self._sources if each.value[0] == function):
            with suppress(LookupError, TypeError, ValueError, RecursionError):
                value = result
                for step in each.value[1:]:
                    value = json.loads(value) if isinstance(value, str) else value
                    value = value[int(step)] if isinstance(value, list | tuple) else value[step]
                # As the model reads it, and so as text if it is a UUID.
                plain = json.loads(json.dumps(value, default=str))
                self.values.setdefault(each.source, []).append(plain)

    def in_terms_of(self, other: "Found", call: Call) -> Call:
        """The call with each of this side's values replaced by the other side's of that rank."""
        theirs = {
            str(mine): found
            for source, values in self.values.items()
            for mine, found in zip(values, other.values.get(source, ()), strict=False)
            if str(mine) != str(found)
        }

        def swapped(value: Any) -> Any:
            if str(value) in theirs:
                return str(theirs[str(value)]) if isinstance(value, str) else theirs[str(value)]
            if isinstance(value, dict):
                return {key: swapped(each) for key, each in value.items()}
            return list(map(swapped, value)) if isinstance(value, list) else value

        if not theirs:
            return call
        return replace(call, arguments={key: swapped(e) for key, e in call.arguments.items()})


def with_latest(call: Call, entry: Entry, latest: Mapping[str, Any]) -> Call:
    """An expected call with these values in the places that wait for them. Raises Fault."""

    def filled(value: Any, schema: Schema) -> Any:
        if isinstance(value, dict):
            return {key: filled(each, schema.of_key(key)) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each, schema.items) for each in value]
        if not isinstance(value, Latest):
            return value
        if value not in latest:
            raise Fault(f"no result has given {value}, which {call.name} needs. Fix `from_result`.")
        return FromResult.as_argument(latest[value], schema)

    return replace(call, arguments=filled(call.arguments, entry.parameters(call.name)))
