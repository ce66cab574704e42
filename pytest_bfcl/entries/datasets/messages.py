"""Reads a data set's conversation, in any of the usual shapes, as a list of one shape."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.datasets.bad_rows import ODD_SHAPE, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded, split_tagged

_ROLES = {
    spelling: role
    for role, spellings in {
        "system": "system developer",
        "user": "user human",
        "assistant": "assistant gpt model bot",
        "call": "function_call tool_call tool_use",
        "result": "tool function observation ipython tool_response tool_result "
        "function_response function_call_output",
        "thinking": "reasoning thinking redacted_thinking",
        "text": "text input_text output_text refusal",
    }.items()
    for spelling in spellings.split()
}
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")
_CONTENT_KEYS = ("content", "value", "text", "output", "refusal")


@dataclass(slots=True)
class RecordedCall:
    name: str
    arguments: Json
    id: Any = None


@dataclass(slots=True)
class Message:
    """`role` is system, user or assistant. An assistant's message holds its calls' results."""

    role: str
    text: str
    calls: list[RecordedCall] = field(default_factory=list)
    # Each with the id of its call, if the row gives one.
    results: list[tuple[Any, str]] = field(default_factory=list)
    # OpenAI's `weight: 0` marks a reply that is not to be learnt.
    is_example: bool = True


def read_messages(written: Any) -> list[Message]:
    """An assistant's messages in a row, with no result between them, are one reply."""
    if not isinstance(written, list):
        raise BadRow(ODD_SHAPE, "the conversation is not a list")
    messages: list[Message] = []
    for piece in (piece for each in written for piece in _pieces(each)):
        last = messages[-1] if messages else None
        if piece.results:
            if not last or not last.calls:
                raise BadRow("tool result without a call")
            last.results += piece.results
        elif last and last.role == piece.role == "assistant" and not last.results:
            last.text = "\n".join(filter(None, (last.text, piece.text)))
            last.calls += piece.calls
            last.is_example &= piece.is_example
        else:
            messages.append(piece)
    return messages


def _first(mapping: Json, keys: tuple[str, ...]) -> Any:
    for key in keys:
        if (value := mapping.get(key)) is not None:
            return value
    return None


def _pieces(written: Any) -> Iterator[Message]:
    if isinstance(written, str):
        written = decoded(written, "a message")
    if not isinstance(written, dict):
        raise BadRow(ODD_SHAPE, "a message is not a mapping")
    spelling = str(written.get("role") or written.get("from") or written.get("type"))
    role, content = _ROLES.get(spelling.strip().lower()), _first(written, _CONTENT_KEYS)
    if role == "call":
        yield Message("assistant", *_called(written if content is None else content))
    elif role == "result":
        yield _result(written, content)
    elif role in ("system", "user", "assistant"):
        yield from _spoken(role, written, content)
    elif role != "thinking":
        raise BadRow("unknown role", spelling)


def _spoken(role: str, written: Json, content: Any) -> Iterator[Message]:
    texts, calls, has_results = [], [], False
    for part in content if isinstance(content, list) else [content]:
        if not isinstance(part, dict):
            texts.append(_as_text(part))
            continue
        kind, inner = _ROLES.get(str(part.get("type") or "text")), _first(part, _CONTENT_KEYS)
        if kind == "text" and isinstance(inner, str):
            texts.append(inner)
        elif kind == "call":
            calls += read_calls(inner or part)
        elif kind == "result":
            has_results = True
            yield _result(part, inner)
        elif kind != "thinking":
            raise BadRow("content that is not text", str(part.get("type") or ""))
    text = "\n".join(texts)
    if role == "assistant":
        text, blocks = split_tagged(_without_thinking(text), "tool_call")
        listed = decoded(written.get("tool_calls") or written.get("function_call"), "the calls")
        # A row may have its calls both as data and in the text.
        calls = read_calls(listed) or calls or [c for b in blocks for c in _tagged_calls(b)]
        yield Message(role, text, calls, is_example=written.get("weight") != 0)
    elif role == "user" and text.lstrip().startswith("<tool_response>"):
        yield _result(written, text)
    elif text or not has_results:
        yield Message(role, text)


def _without_thinking(text: str) -> str:
    return text.rpartition("</think>")[2].strip() if "</think>" in text else text


def _called(content: Any) -> tuple[str, list[RecordedCall]]:
    """Reads a message whose role says that it is a call."""
    if not isinstance(content, str):
        return "", read_calls(content)
    content = _without_thinking(content) if content.lstrip().startswith("<") else content
    words, blocks = (
        ("", []) if content.startswith(("{", "[")) else split_tagged(content, "tool_call")
    )
    return words if blocks else "", [c for each in blocks or [content] for c in _tagged_calls(each)]


def _tagged_calls(text: str) -> list[RecordedCall]:
    if calls := read_calls(decoded(text, "a call")):
        return calls
    raise BadRow(ODD_SHAPE, "a call is empty")


def read_calls(written: Any) -> list[RecordedCall]:
    if not written:
        return []
    return [_call(each) for each in (written if isinstance(written, list) else [written])]


def _call(written: Any) -> RecordedCall:
    outer = decoded(written, "a call")
    call = decoded(outer.get("function") or outer, "a call") if isinstance(outer, dict) else None
    if not isinstance(call, dict):
        raise BadRow(ODD_SHAPE, "a call is not a mapping")
    arguments = decoded(_first(call, _ARGUMENT_KEYS), "a call's arguments") or {}
    if not isinstance(arguments, dict):
        raise BadRow(ODD_SHAPE, "a call's arguments are not a mapping")
    # Many Hermes rows close the brace of `arguments` too late, after the function's name.
    name = call.get("name") or arguments.pop("name", None)
    if not isinstance(name, str):
        raise BadRow(ODD_SHAPE, "a call has no name")
    return RecordedCall(name, arguments, _first(outer, ("call_id", "id")))


def _result(written: Json, content: Any) -> Message:
    if isinstance(content, list) and content and all(map(_is_text_part, content)):
        content = "\n".join(_first(part, _CONTENT_KEYS) for part in content)
    text = _as_text(content)
    if "</tool_response>" in text:
        # LLaMA-Factory leaves the outermost tags to the chat template.
        opened = text if text.lstrip().startswith("<tool_response>") else f"<tool_response>{text}"
        results = list(map(_tagged_result, split_tagged(opened, "tool_response")[1]))
    else:
        results = [(_first(written, ("tool_call_id", "tool_use_id", "call_id")), text)]
    return Message("result", "", results=results)


def _is_text_part(part: Any) -> bool:
    is_text = isinstance(part, dict) and _ROLES.get(str(part.get("type"))) == "text"
    return is_text and isinstance(_first(part, _CONTENT_KEYS), str)


def _tagged_result(block: str) -> tuple[Any, str]:
    """Hermes wraps a result with the name of its function."""
    try:
        wrapped = decoded(block, "a result") if "content" in block else None
    except BadRow:
        wrapped = None
    if isinstance(wrapped, dict) and wrapped.keys() - {"tool_call_id"} == {"name", "content"}:
        return wrapped.get("tool_call_id"), _as_text(wrapped["content"])
    return None, block.strip()


def _as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def results_in_order(message: Message) -> list[str]:
    """One result for each call, as every API wants."""
    calls, results = message.calls, message.results
    by_id = {str(key): text for key, text in results}
    if len(by_id) == len(results) == len(calls) and by_id.keys() == {str(c.id) for c in calls}:
        return [by_id[str(call.id)] for call in calls]
    texts = [text for _, text in results]
    if len(texts) == 1 < len(calls):
        try:
            listed = decoded(texts[0], "a result")
        except BadRow:
            listed = None
        if isinstance(listed, list) and len(listed) == len(calls):
            return list(map(_as_text, listed))
    texts[len(calls) - 1 :] = ["\n".join(texts[len(calls) - 1 :])] * (len(texts) >= len(calls))
    return texts + ["(no result)"] * (len(calls) - len(texts))
