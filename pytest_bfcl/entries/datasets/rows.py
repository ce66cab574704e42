"""Cuts a data set's row into cases, one for each of the assistant's turns."""

import marshal
import re
from collections import Counter
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import Expected
from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.records import CALLS, Entry, Json, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.entries.datasets.answer_columns import NO_WORDS, with_answer
from pytest_bfcl.entries.datasets.answers import Tool, expected_of, without_padding
from pytest_bfcl.entries.datasets.bad_rows import NO_ANSWER, NOT_TO_LEARN, ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded, split_system_prompt
from pytest_bfcl.entries.datasets.layouts import Layout, layout_of, unread_columns
from pytest_bfcl.entries.datasets.messages import (
    Message,
    is_off,
    joined,
    read_pieces,
    results_in_order,
    system_texts,
)
from pytest_bfcl.entries.functions import BadTool, listed_tools, read_tool
from pytest_bfcl.entries.loading import Loading

# Where TRL and LLaMA-Factory say whether a row's reply is a good one.
_ROW_MARKS = ("label", "kto_tag", "weight")
# Each case holds the messages before it, so a row's size grows with the square of this.
_MOST_MESSAGES = 2_000
_NO_METADATA: Json = {}
_USABLE_ID = re.compile(r"[\w.-]{1,80}")


class DatasetRowReader:
    """Reads the rows of one data set. Equal tools become one object, which is stored once."""

    def __init__(self, category: str, loading: Loading) -> None:
        self._category, self._loading = category, loading
        self._known: dict[bytes, Tool] = {}
        self.has_calls = False
        # How many rows have each column that may be part of the prompt, and is not read.
        self.unread: Counter[str] = Counter()

    @property
    def has_tools(self) -> bool:
        return bool(self._known)

    def entries(self, row: Any, source: str) -> tuple[list[Entry], list[BadRow]]:
        """The row's cases, and why other turns of it give none. Raises BadRow or LimitExceeded."""
        if not isinstance(row, dict):
            raise BadRow(ODD_SHAPE, "the row is not a mapping")
        if (
            any(key in row and is_off(row[key]) for key in _ROW_MARKS)
            or row.get("rejected") is True
        ):
            raise BadRow(NOT_TO_LEARN)
        layout = layout_of(row, self._loading.columns)
        pieces = _pieces(layout)
        for column in unread_columns(row, layout, self._loading.columns):
            self.unread[column] += 1
        lists: list[str] = []
        tools = self._tools(layout.tools)
        if pieces and pieces[0].role == "system":
            pieces[0].text, lists = split_system_prompt(pieces[0].text, not tools)
        tools = tools or {name: tool for each in lists for name, tool in self._tools(each).items()}
        functions = tuple([tool.doc for tool in tools.values()])
        messages = joined(pieces, functions)
        if layout.answer_column:
            messages = with_answer(messages, layout, functions)
        limits.require(len(messages), _MOST_MESSAGES, "the number of messages")
        self.has_calls = self.has_calls or any(each.calls for each in messages)
        cases, unread = _cases(messages, tools)
        given = "" if layout.id is None else str(layout.id)
        # A hash stays the same when rows are added or reordered.
        given = (
            given if _USABLE_ID.fullmatch(given) else digest([cases[-1][0].messages, sorted(tools)])
        )
        scenario = f"{self._category}_{given}"
        metadata = row["metadata"] if isinstance(row.get("metadata"), dict) else _NO_METADATA
        entries = [
            Entry(
                self._loading.distinct_id(f"{scenario}.{number}" if len(cases) > 1 else scenario),
                self._category,
                (turn,),
                functions,
                expected,
                self._loading.version,
                rules=Rules.STRICT,
                bfcl_prompt=False,
                scenario=scenario,
                source=source,
                metadata=metadata,
            )
            for number, (turn, expected) in enumerate(cases, 1)
        ]
        return entries, unread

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


def _pieces(layout: Layout) -> list[Message]:
    written = layout.messages
    # Without an answer beside it, a text can only be a conversation as JSON.
    is_json = isinstance(written, str) and written.lstrip().startswith(("[{", '"[', "[\n"))
    if isinstance(written, str) and layout.answer_column and not is_json:
        pieces = [Message("user", written)]
    elif written:
        pieces = read_pieces(decoded(written, "the conversation"))
    elif layout.answer_column:
        pieces = []
    else:
        raise BadRow(ODD_SHAPE, "the row has no conversation")
    if layout.system:
        own = [pieces.pop(0).text] if pieces and pieces[0].role == "system" else []
        texts = [text for each in layout.system for text in system_texts(each)]
        fresh = (text for text in dict.fromkeys(texts) if not (own and text in own[0]))
        pieces.insert(0, Message("system", "\n\n".join([*fresh, *own])))
    return pieces


def _cases(
    messages: list[Message], tools: dict[str, Tool]
) -> tuple[list[tuple[Turn, Expected]], list[BadRow]]:
    history: list[Json] = []
    cases, unread = [], []
    asked = masked = False
    for message in messages:
        if message.role != "assistant":
            asked = asked or (message.role == "user" and bool(message.text.strip()))
            if message.role == "system" and not message.text:
                continue
        elif not (asked and message.is_example):
            masked = masked or asked
            for call in message.calls:
                without_padding(call)
        elif message.doubt or not (message.calls or message.text.strip()):
            unread.append(message.doubt or BadRow("empty reply"))
        else:
            words = "" if message.text == NO_WORDS else message.text
            turn = Turn(tuple(history), (), words, message.reasoning)
            cases.append((turn, expected_of(message.calls, tools)))
        history.append({"role": message.role, "content": message.text})
        if message.calls and message is not messages[-1]:
            made = zip(message.calls, results_in_order(message), strict=True)
            history[-1][CALLS] = [[call.name, call.arguments, result] for call, result in made]
    if not cases:
        raise unread[0] if unread else BadRow(NOT_TO_LEARN if masked else NO_ANSWER)
    return cases, unread
