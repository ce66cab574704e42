"""Cuts a data set's row into cases, one for each of the assistant's turns."""

import marshal
import re
from collections.abc import Iterator
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import Expected
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.records import CALLS, Entry, Json, Turn
from pytest_bfcl.entries.datasets.answers import Tool, expected_of
from pytest_bfcl.entries.datasets.bad_rows import ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded, split_system_prompt
from pytest_bfcl.entries.datasets.messages import (
    Message,
    read_calls,
    read_messages,
    results_in_order,
)
from pytest_bfcl.entries.functions import BadTool, listed_tools, read_tool
from pytest_bfcl.entries.loading import Loading

_CONVERSATION_KEYS = ("messages", "conversations", "conversation")
_TOOL_KEYS = ("tools", "functions")
# Each case holds the messages before it, so a row's size grows with the square of this.
_MOST_MESSAGES = 2_000
_NO_METADATA: Json = {}
_USABLE_ID = re.compile(r"[\w.-]{1,80}")


def is_dataset_row(row: Json) -> bool:
    if "question" in row and "function" in row:
        return False
    return (
        any(isinstance(row.get(key), list | str) for key in _CONVERSATION_KEYS)
        or row.keys() >= {"query", "answers"}
        or isinstance(row.get("prompt"), list)
    )


class DatasetRowReader:
    """Reads the rows of one data set. Equal tools become one object, which is stored once."""

    def __init__(self, category: str, loading: Loading) -> None:
        self._category, self._loading = category, loading
        self._known: dict[bytes, Tool] = {}

    def entries(self, row: Any, source: str) -> list[Entry]:
        """Raises BadRow or LimitExceeded."""
        if not isinstance(row, dict) or not is_dataset_row(row):
            raise BadRow(ODD_SHAPE, "the row has no `messages`, `conversations` or `query`")
        messages = _messages(row)
        limits.require(len(messages), _MOST_MESSAGES, "the number of messages")
        lists: list[str] = []
        if messages and messages[0].role == "system":
            messages[0].text, lists = split_system_prompt(messages[0].text)
        tools = self._tools(next((row[key] for key in _TOOL_KEYS if row.get(key)), None))
        tools = tools or {name: tool for each in lists for name, tool in self._tools(each).items()}
        cases = list(_cases(messages, tools))
        if not cases:
            raise BadRow("no answer to a question")
        given = "" if row.get("id") is None else str(row["id"])
        # A hash stays the same when rows are added or reordered.
        given = given if _USABLE_ID.fullmatch(given) else digest([cases[-1][0], sorted(tools)])
        scenario = f"{self._category}_{given}"
        functions = tuple(tool.doc for tool in tools.values())
        metadata = row["metadata"] if isinstance(row.get("metadata"), dict) else _NO_METADATA
        return [
            Entry(
                self._loading.distinct_id(f"{scenario}.{number}" if len(cases) > 1 else scenario),
                self._category,
                (Turn(history),),
                functions,
                expected,
                self._loading.version,
                rules="lenient",
                bfcl_prompt=False,
                scenario=scenario,
                source=source,
                metadata=metadata,
            )
            for number, (history, expected) in enumerate(cases, 1)
        ]

    def _tools(self, written: Any) -> dict[str, Tool]:
        tools: dict[str, Tool] = {}
        for each in listed_tools(decoded(written, "the tools") or []):
            # Several times faster than JSON. In version 2, equal values give equal bytes.
            key = marshal.dumps(each, 2)
            if (tool := self._known.get(key)) is None:
                tool = self._known[key] = Tool(_doc(each))
            tools.setdefault(tool.doc["name"], tool)
        return tools


def _doc(written: Any) -> Json:
    tool = decoded(written, "a tool")
    function = tool.get("function") or tool if isinstance(tool, dict) else None
    if isinstance(function, dict) and isinstance(function.get("parameters"), str):
        function["parameters"] = decoded(function["parameters"], "a tool's parameters")
    try:
        return read_tool(tool)
    except BadTool as cause:
        raise BadRow("unusable tool", str(cause)) from None


def _messages(row: Json) -> list[Message]:
    if key := next((key for key in _CONVERSATION_KEYS if row.get(key)), None):
        messages = read_messages(decoded(row[key], f"`{key}`"))
    elif isinstance(row.get("prompt"), list) and isinstance(row.get("completion"), list):
        messages = read_messages(row["prompt"] + row["completion"])
    elif isinstance(row.get("query"), str) and row.get("answers") is not None:
        calls = read_calls(decoded(row["answers"], "`answers`"))
        messages = [Message("user", row["query"]), Message("assistant", "", calls)]
    else:
        messages = []
    if isinstance(row.get("system"), str) and messages and messages[0].role != "system":
        messages.insert(0, Message("system", row["system"]))
    return messages


def _cases(
    messages: list[Message], tools: dict[str, Tool]
) -> Iterator[tuple[tuple[Json, ...], Expected]]:
    history: list[Json] = []
    asked = False
    for message in messages:
        if message.role == "assistant" and asked and message.is_example:
            yield tuple(history), expected_of(message.calls, tools)
        asked = asked or (message.role == "user" and bool(message.text.strip()))
        if message.role == "system" and not message.text:
            continue
        history.append({"role": message.role, "content": message.text})
        if message.calls and message is not messages[-1]:
            made = zip(message.calls, results_in_order(message), strict=True)
            history[-1][CALLS] = [[call.name, call.arguments, result] for call, result in made]
