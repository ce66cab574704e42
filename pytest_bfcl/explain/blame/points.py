"""Places in a conversation, and how the model's calls line up with the expected ones."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.records import Call, Entry, Transcript
from pytest_bfcl.core.wording import shorten
from pytest_bfcl.entries.benchmark.executable import function_name
from pytest_bfcl.entries.benchmark.official import prompt_texts
from pytest_bfcl.tools.toolbox import ERROR_PREFIX

_ERROR_KEY = re.compile(r"""["']error["']: ["']""")


@dataclass(frozen=True, slots=True)
class Blame:
    """Where an entry went wrong. Positions count from 0, and `text` counts turns from 1."""

    turn: int
    step: int
    # The index in that step. None where the point is a missing call, or the reply as a whole.
    call: int | None
    # The expected call that was not made, as text.
    missing: str
    # The function to count the failure under.
    function: str
    text: str
    # A turn just before the failed one that expected no call, and in which the model made one.
    idle_turn: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class MadeCall:
    """One of the model's calls, with its position and what it returned."""

    turn: int
    step: int
    index: int
    call: Call
    result: str

    @property
    def position(self) -> tuple[int, int, int]:
        return self.turn, self.step, self.index

    def blamed(self, text: str, function: str = "") -> Blame:
        return Blame(*self.position, "", function or shorten(self.call.name), text)

    def __str__(self) -> str:
        return brief(str(self.call))


def brief(text: str) -> str:
    """Short enough to stand in a sentence."""
    return shorten(text, 120)


def sentence(message: str) -> str:
    """A verdict's message as a sentence."""
    if message.startswith(("made ", "called ", "gave ")):
        message = f"the model {message}"
    first = message.partition(" ")[0]
    return f"{first.capitalize() if first.isalpha() else first}{message[len(first) :].rstrip('.')}."


def reports_error(result: str) -> bool:
    """The official backends return most of their errors, in a few spellings."""
    return result.startswith((ERROR_PREFIX, "Error")) or bool(_ERROR_KEY.search(result, 0, 60))


def hit_step_limit(entry: Entry, transcript: Transcript) -> bool:
    steps = transcript.turns[-1] if transcript.turns else ()
    if not (entry.interactive and steps and steps[-1].calls):
        return False
    return bool(len(steps) > prompt_texts(entry.version).MAXIMUM_STEP_LIMIT)


def made_calls(transcript: Transcript) -> list[MadeCall]:
    return [
        MadeCall(
            turn, number, index, call, step.results[index] if index < len(step.results) else ""
        )
        for turn, steps in enumerate(transcript.turns)
        for number, step in enumerate(steps)
        for index, call in enumerate(step.calls)
    ]


def reference_call(entry: Entry, source: str) -> Call:
    """Reads a reference call without running it. Arguments that are no literals are left out."""
    name = function_name(source)
    docs = (doc for doc in entry.all_functions if doc["name"] == name)
    parameters = next(docs, {}).get("parameters", {}).get("properties", ())
    arguments: dict[Any, Any] = {}
    with suppress(SyntaxError, ReplyError):
        if isinstance(node := parse_expression(source.strip()), ast.Call):
            named = [(keyword.arg, keyword.value) for keyword in node.keywords]
            for key, value in (*zip(parameters, node.args, strict=False), *named):
                with suppress(Exception):
                    arguments[key] = Evaluator().evaluate(value)
    return Call(name, arguments, source)


def differing_arguments(wanted: Call, call: Call) -> list[Any]:
    given = call.arguments
    return [
        key for key, value in wanted.arguments.items() if key not in given or given[key] != value
    ]


def line_up(wanted: Sequence[Call], made: Sequence[MadeCall]) -> list[MadeCall | None]:
    """For each expected call, the model's likest call of that function. None serves twice."""
    candidates = [
        (
            len(differing_arguments(call, each.call)),
            reports_error(each.result),
            each.call != call,
            index,
            order,
        )
        for index, call in enumerate(wanted)
        for order, each in enumerate(made)
        if each.call.name == call.name
    ]
    orders: dict[int, int] = {}
    for *_, index, order in sorted(candidates):
        if index not in orders and order not in orders.values():
            orders[index] = order
    return [made[orders[index]] if index in orders else None for index in range(len(wanted))]
