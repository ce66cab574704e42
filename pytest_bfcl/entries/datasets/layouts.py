"""Finds a row's conversation, tools and answer among its columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.entries.datasets.spans import SPAN_INPUT, SPAN_OUTPUT

# Where each part of a row may stand. A layout adds its names here, and the first found wins.
_CONVERSATIONS = ("messages", "conversations", "conversation", "contents", SPAN_INPUT)
_QUESTIONS = ("prompt", "query", "input")
_TOOLS = ("tools", "functions", "gen_ai.tool.definitions", "toolConfig", "model_request_parameters")
_SYSTEM = (
    *("system", "instructions", "system_prompt", "systemPrompt", "system_message"),
    *("systemInstruction", "system_instruction", "gen_ai.system_instructions"),
)
# These hold the assistant's next turn, so words in them mean that no call is right.
_NEXT_TURNS = ("chosen", "completion", SPAN_OUTPUT)
# These may hold a task's final result, which says nothing of the calls that lead to it.
_ANSWERS = (
    *("expected_tools", "expectedTools", "expected_action", "expected_tool_calls"),
    *("expected_output", "answers", "ground_truth"),
)
# These count only where the conversation itself ends without an answer.
_LAST_RESORTS = ("expected", "ideal", "target", "answer", "output", "response")
_WRAPPERS = ("item", "responses_create_params", "reward_model", "extra_info", "attributes")
# A column of such a name may have been shown to the model.
_OF_A_PROMPT = re.compile(
    r"system|instruct|context|prompt|preamble|history|document|persona|developer|polic|question|"
    r"query|^input$|messages|conversation",
    re.IGNORECASE,
)
_NOTABLE = frozenset((*_NEXT_TURNS, *_ANSWERS, *_LAST_RESORTS))
_MOST_SHOWN = 30


class Layout(NamedTuple):
    messages: Any
    tools: Any
    # What each column with a system prompt holds.
    system: list[Any]
    id: Any
    # The column of the answer, if it has one, and its value.
    answer_column: str = ""
    answer: Any = None
    # Text in that column that holds no call is a reply in words.
    is_next_turn: bool = False
    is_last_resort: bool = False


def _at(value: Any, path: str) -> Any:
    """A key may itself hold dots."""
    if isinstance(value, list):
        step, _, rest = path.partition(".")
        found = dict(enumerate(value)).get(int(step)) if step.isdecimal() else None
        return _at(found, rest) if rest else found
    if not isinstance(value, dict):
        return None
    if path in value:
        return value[path]
    keys = (key for key in value if path.startswith(f"{key}."))
    inner = (_at(value[key], path[len(key) + 1 :]) for key in keys)
    return next((each for each in inner if each is not None), None)


def unwrapped(row: Json) -> Json:
    """Evals, the Responses API and verl keep some of the columns one level down."""
    if row.keys().isdisjoint(_WRAPPERS):
        return row
    flat: Json = {}
    for name in _WRAPPERS:
        if isinstance(inner := row.get(name), dict):
            # verl's `extra_info` may hold anything, such as a task's final answer.
            keys = _TOOLS if name == "extra_info" else inner
            flat |= {key: inner[key] for key in keys if inner.get(key) is not None}
    return flat | {key: each for key, each in row.items() if each is not None}


def _first(row: Json, keys: Iterable[str]) -> Any:
    for key in keys:
        if value := row.get(key):
            return value
    return None


def layout_of(row: Json, columns: Mapping[str, str]) -> Layout:
    """`columns` gives the path of each part that is not where it usually is."""
    flat = unwrapped(row)
    messages = _first(flat, _CONVERSATIONS) or _first(flat, _QUESTIONS)
    system = [flat[key] for key in _SYSTEM if flat.get(key)]
    layout = Layout(messages, _first(flat, _TOOLS), system, flat.get("id"))
    if not _NOTABLE.isdisjoint(flat):
        named = (*_NEXT_TURNS, *_ANSWERS, *_LAST_RESORTS)
        if key := next((key for key in named if flat.get(key) is not None), None):
            layout = Layout(*layout[:4], key, flat[key], key in _NEXT_TURNS, key in _LAST_RESORTS)
    if not columns:
        return layout
    given = {name: _at(row, path) for name, path in columns.items()}
    if "system" in columns:
        given["system"] = [given["system"]] if given["system"] else []
    if "answer" in columns:
        given |= {"answer_column": columns["answer"], "is_next_turn": True, "is_last_resort": False}
    return layout._replace(**given)


@lru_cache(maxsize=256)
def _prompt_like(keys: tuple[Any, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if _OF_A_PROMPT.search(str(key)))


def unread_columns(row: Json, layout: Layout, columns: Mapping[str, str]) -> Iterator[str]:
    """Those with words that may have been part of the prompt, and are not in the case."""
    flat = unwrapped(row)
    for key in _prompt_like(tuple(flat)):
        value = flat[key]
        is_read = any(value is each for each in (*layout, *layout.system))
        if not value or is_read or any(path.startswith(key) for path in columns.values()):
            continue
        # An id or a label has no spaces, and a copy of the question adds nothing.
        sample = value if isinstance(value, str) else repr(value).replace(", ", "")
        if (" " in sample or not sample.isascii()) and repr(value)[1:-1] not in repr(layout[:3]):
            yield key


def is_dataset_row(row: Json, columns: Mapping[str, str]) -> bool:
    if "messages" in columns:
        return _at(row, columns["messages"]) is not None
    if "question" in row and "function" in row:
        return False
    layout = layout_of(row, columns)
    if isinstance(layout.messages, list) or _first(unwrapped(row), _CONVERSATIONS):
        return isinstance(layout.messages, list | str)
    return bool(layout.answer_column) and bool(layout.messages or layout.answer_column == "chosen")


def _paths(value: Json, above: str = "") -> Iterator[tuple[str, Any]]:
    for key, each in value.items():
        if isinstance(each, dict) and above.count(".") < 2 and not {"role", "name"} & each.keys():
            yield from _paths(each, f"{above}{key}.")
        elif each is not None:
            yield f"{above}{key}", each


def missing_column(rows: Iterable[Json], columns: Mapping[str, str]) -> str | None:
    rows = list(rows)
    return next((p for p in columns.values() if all(_at(row, p) is None for row in rows)), None)


def columns_hint(rows: Iterable[Json]) -> str:
    """Lists the columns of the first rows, with a guess at what they hold."""
    seen = {path: each for row in rows for path, each in _paths(row)}
    signs = {
        "answer": ("answer", "expect", "target", "gold", "truth", "label", "call", "response"),
        "tools": ("tool", "function", "api"),
        "messages": ("messag", "conversa", "dialog", "chat", "turn", "question", "prompt", "quer"),
    }
    guess: dict[str, str] = {}
    for name, words in signs.items():
        free = (path for path in seen if path not in guess.values())
        found = next((path for path in free if any(w in path.lower() for w in words)), None)
        guess[name] = found or "PATH"
    proposal = ",".join(f"{name}={path}" for name, path in reversed(guess.items()))
    listed = ", ".join(path[:60] for path in list(seen)[:_MOST_SHOWN]) or "none"
    return f"Its columns are: {listed}. Say which is which, as in {setting('columns', proposal)}."
