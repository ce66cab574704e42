"""Writes the calls that a data set recorded as the run's format would have shown them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from pytest_bfcl.core.records import CALLS, Call, CallOutcome, Entry, Json, Step
from pytest_bfcl.formats.base import Format


def with_recorded_calls(messages: Sequence[Json], entry: Entry, format: Format) -> list[Json]:
    numbers = count()
    return [
        each
        for message in messages
        for each in (_written(message, entry, format, numbers) if CALLS in message else [message])
    ]


def _written(message: Json, entry: Entry, format: Format, numbers: Iterator[int]) -> Iterator[Json]:
    made, words = message[CALLS], message["content"]
    for group in [made] if format.several_calls_in_a_reply else [[each] for each in made]:
        calls = tuple(Call(name, arguments) for name, arguments, _ in group)
        reply = format.spell(calls, entry)
        if reply.tool_calls:
            # Some APIs want ids that differ over the whole conversation, of nine characters.
            listed = (replace(each, id=f"past{next(numbers):05}") for each in reply.tool_calls)
            reply, words = replace(reply, text=words or None, tool_calls=tuple(listed)), ""
        yield from format.step_messages(
            Step(reply, calls, tuple(CallOutcome("done", each[2]) for each in group))
        )
