"""Reads a data set's conversation, in any of the usual shapes, as a list of one shape."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pytest_bfcl.core.literals import odd_names
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.replies import split_thinking, tries_to_call
from pytest_bfcl.entries.datasets import calls_in_text
from pytest_bfcl.entries.datasets.bad_rows import ODD_SHAPE, UNREAD_CALL, BadRow
from pytest_bfcl.entries.datasets.embedded import decoded, split_tagged

_ROLES = {
    spelling: role
    for role, spellings in {
        "system": "system developer",
        "user": "user human",
        "assistant": "assistant gpt model bot ai",
        "call": "function_call tool_call tool_use tool-call",
        "result": "tool function observation ipython tool_response tool_result "
        "function_response function_call_output tool_call_response environment",
        "thinking": "reasoning thinking redacted_thinking",
        "text": "text input_text output_text refusal",
    }.items()
    for spelling in spellings.split()
}
# deepeval leaves these null where only the name of the function counts.
_GOLDEN_KEYS = ("input_parameters", "inputParameters")
_ID_KEYS = ("call_id", "toolUseId", "id")
_NAME_KEYS = ("name", "tool", "tool_name", "function_name", "toolName")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "params", "tool_input", *_GOLDEN_KEYS)
_CALL_KEYS = frozenset((*_NAME_KEYS, *_ARGUMENT_KEYS, *_ID_KEYS, "type", "index", "status"))
_CONTENT_KEYS = ("content", "value", "text", "output", "refusal", "parts")
_CALL_LIST_KEYS = ("tool_calls", "function_call", "function_calls", "toolCalls", "functionCall")
_THINKING_KEYS = ("reasoning_content", "reasoning", "thinking", "reasoningContent", "reasoningText")
# Gemini and Bedrock give a part no type, but put it under one of these keys.
_CALL_PARTS = ("functionCall", "function_call", "toolUse")
_RESULT_PARTS = ("functionResponse", "function_response", "toolResult")
_RESULT_KEYS = ("response", "result")
# LangChain's serialisers keep a message's fields under one of these.
_ENVELOPES = ("data", "kwargs")
# A reply that ended so is not what the model meant to say.
_UNFINISHED = ("length", "error", "content_filter")
# Where OpenAI, ms-swift, verl, axolotl and TRL say whether a turn is to be learnt.
_MARKS = ("weight", "loss", "loss_scale", "loss_mask", "trainable", "train", "training", "label")
_SPAN_MARKS = ("train_detail", "train_details")
_PLAIN_KEYS = frozenset(("role", "from", "type", "id", "name", *_CONTENT_KEYS, *_CALL_LIST_KEYS))


@dataclass(slots=True)
class RecordedCall:
    name: str
    arguments: Json
    id: Any = None
    # The arguments were a mapping and no text, so a table may have padded them with nulls.
    in_table: bool = False
    untyped: bool = False


@dataclass(slots=True)
class Message:
    """`role` is system, user or assistant. An assistant's message holds its calls' results."""

    role: str
    text: str
    calls: list[RecordedCall] = field(default_factory=list)
    # Each with the id of its call, if the row gives one.
    results: list[tuple[Any, str]] = field(default_factory=list)
    # False for a reply that is only history.
    is_example: bool = True
    reasoning: str = ""
    # Why it is not known what the reply does.
    doubt: BadRow | None = None


def is_off(mark: Any) -> bool:
    """A table may have turned the mark into a float or a text."""
    return mark is not None and str(mark).lower() in ("false", "0", "0.0", "no")


def read_pieces(written: Any) -> list[Message]:
    if not isinstance(written, list):
        raise BadRow(ODD_SHAPE, "the conversation is not a list")
    pieces: list[Message] = []
    for each in written:
        if type(each) is dict and "parts" in each and not each.get("role"):
            each = each | {"role": _role_of_parts(each["parts"], pieces)}
        pieces += _pieces(each)
    return pieces


def _role_of_parts(parts: Any, before: Sequence[Message]) -> str:
    """Gemini may leave it out."""
    keys = (
        {key for part in parts if type(part) is dict for key in part if part[key]}
        if type(parts) is list
        else set()
    )
    if not keys.isdisjoint(_RESULT_PARTS):
        return "user"
    answers = not keys.isdisjoint(_CALL_PARTS) or (before and before[-1].results)
    return "model" if answers else "user"


def system_texts(written: Any) -> list[str]:
    """Of a system prompt that is text, a part, a list of parts or a message. Raises BadRow."""
    if isinstance(written, str):
        if not written.startswith(('[{"', '{"')):
            return [written]
        try:
            return system_texts(json.loads(written))
        except (BadRow, ValueError):
            return [written]
    if isinstance(written, list):
        return [text for each in written for text in system_texts(each)]
    if isinstance(written, dict) and written.get("cachePoint"):
        return []
    if isinstance(written, dict) and (inner := _first(written, _CONTENT_KEYS)) is not None:
        return [inner] if isinstance(inner, str) else system_texts(inner)
    raise BadRow("system prompt that is not text", repr(written))


def joined(pieces: Iterable[Message], functions: Sequence[Json]) -> list[Message]:
    """An assistant's messages in a row, with no result between them, are one reply."""
    messages: list[Message] = []
    for piece in pieces:
        last = messages[-1] if messages else None
        if piece.text and piece.role == "assistant":
            read_calls_in_text(piece, functions)
        if piece.results:
            if not last or not last.calls:
                raise last.doubt if last and last.doubt else BadRow("tool result without a call")
            last.results += piece.results
        elif last and last.role == piece.role == "assistant" and not last.results:
            last.text = "\n".join(filter(None, (last.text, piece.text)))
            last.reasoning = "\n".join(filter(None, (last.reasoning, piece.reasoning)))
            last.calls += piece.calls
            last.is_example &= piece.is_example
            last.doubt = last.doubt or piece.doubt
        else:
            messages.append(piece)
    return messages


def read_calls_in_text(message: Message, functions: Sequence[Json]) -> None:
    """A row may have its calls both as data and in the text. The data then counts."""
    if not tries_to_call(message.text, functions):
        return
    try:
        words, written = calls_in_text.read_calls(message.text, odd_names(functions))
        calls = message.calls or read_calls(written, in_text=True)
        if words and tries_to_call(words, functions):
            raise calls_in_text.Unreadable
        message.text, message.calls = words, calls
    except (calls_in_text.Unreadable, BadRow):
        message.doubt = None if message.calls else BadRow(UNREAD_CALL, repr(message.text))


def _first(mapping: Json, keys: tuple[str, ...]) -> Any:
    for key in keys:
        if (value := mapping.get(key)) is not None:
            return value
    return None


def is_message(written: Any) -> bool:
    return isinstance(written, dict) and _spelled_role(written) in _ROLES


def _spelled_role(written: Json) -> str:
    spelling = str(written.get("role") or written.get("from") or written.get("type"))
    # The Responses API's assistant message may have no role.
    return "assistant" if spelling == "message" else spelling.strip().lower().replace(" ", "_")


def _pieces(written: Any) -> Iterator[Message]:
    if isinstance(written, str):
        written = decoded(written, "a message")
    if not isinstance(written, dict):
        raise BadRow(ODD_SHAPE, "a message is not a mapping")
    if "role" not in written and type(inner := _first(written, _ENVELOPES)) is dict:
        written = {"type": written.get("type")} | inner
    if type(extra := written.get("additional_kwargs")) is dict:
        written = extra | {key: each for key, each in written.items() if each or key not in extra}
    role, content = _ROLES.get(_spelled_role(written)), _first(written, _CONTENT_KEYS)
    if role == "call":
        yield _marked(_called(content or written), written)
    elif role == "result" and not _holds_results(content):
        yield _result(written, content)
    elif role == "result":
        yield from _spoken("user", written, content)
    elif role in ("system", "user", "assistant"):
        yield from _spoken(role, written, content)
    elif role == "thinking":
        yield Message("assistant", "", reasoning=_thinking(content or written.get("summary")))
    else:
        raise BadRow("unknown role", _spelled_role(written))


def _holds_results(content: Any) -> bool:
    """Whether a tool's message has parts that are results, each with the id of its call."""
    first = content[0] if type(content) is list and content else None
    return type(first) is dict and bool(
        first.get("type") in ("tool_call_response", "tool_result") or _first(first, _RESULT_PARTS)
    )


def _marked(message: Message, written: Json) -> Message:
    """Reads what stands beside an assistant's content."""
    if _PLAIN_KEYS.issuperset(written):
        return message
    spans = (each for key in _SPAN_MARKS for each in written.get(key) or () if type(each) is dict)
    marks = [*map(written.get, _MARKS), *(each.get("train") for each in spans)]
    message.is_example = not any(map(is_off, marks)) and written.get("rejected") is not True
    if written.get("finish_reason") in _UNFINISHED:
        message.doubt = BadRow("reply that did not finish", written["finish_reason"])
    message.reasoning = _thinking(_first(written, _THINKING_KEYS)) or message.reasoning
    others = written.keys() - _PLAIN_KEYS
    for key in others & {"invalid_tool_calls"} if message.calls else others:
        if written[key] and any(word in key.lower() for word in ("call", "action", "tool_use")):
            message.doubt = BadRow(UNREAD_CALL, f"under {key!r}")
    return message


def _thinking(written: Any) -> str:
    if isinstance(written, dict):
        return _thinking(_first(written, (*_THINKING_KEYS, *_CONTENT_KEYS)))
    if isinstance(written, list):
        return "\n".join(filter(None, map(_thinking, written)))
    return written.strip() if isinstance(written, str) else ""


def _spoken(role: str, written: Json, content: Any) -> Iterator[Message]:
    texts, calls, thoughts, has_results = [], [], [], False
    for part in content if isinstance(content, list) else [content]:
        if not isinstance(part, dict):
            texts.append(_as_text(part))
            continue
        kind, inner = _ROLES.get(str(part.get("type") or "text")), _first(part, _CONTENT_KEYS)
        if called := _first(part, _CALL_PARTS):
            calls += read_calls(called)
        elif answered := _first(part, _RESULT_PARTS):
            has_results = True
            yield _result(answered, None) if type(answered) is dict else _result({}, answered)
        elif part.get("cachePoint"):
            continue
        elif kind == "thinking" or part.get("thought") or part.get("reasoningContent"):
            thoughts.append(_thinking(part))
        elif kind == "text" and isinstance(inner, str):
            texts.append(inner)
        elif kind == "call":
            calls += read_calls(inner or part)
        elif kind == "result":
            has_results = True
            yield _result(part, inner)
        else:
            raise BadRow("content that is not text", str(part.get("type") or ""))
    text = "\n".join(texts)
    if role == "assistant":
        if "think>" in text:
            thinking, text = map(str.strip, split_thinking(text))
            thoughts.append(thinking)
        listed = next(filter(None, map(written.get, _CALL_LIST_KEYS)), None)
        calls = read_calls(decoded(listed, "the calls"), isinstance(listed, str)) or calls
        yield _marked(Message(role, text, calls, reasoning="\n".join(thoughts)), written)
    elif role == "user" and text.lstrip().startswith("<tool_response>"):
        yield _result(written, text)
    elif text or not has_results:
        yield Message(role, text)


def _called(content: Any) -> Message:
    """Reads a message whose role says that it is a call."""
    if not isinstance(content, str):
        return Message("assistant", "", read_calls(content))
    thinking, text = split_thinking(content)
    try:
        words, written = calls_in_text.read_calls(text)
    except calls_in_text.Unreadable:
        decoded(text, "a call")
        raise BadRow(ODD_SHAPE, "a call is empty") from None
    return Message(
        "assistant", words, read_calls(written, in_text=True), reasoning=thinking.strip()
    )


def read_calls(written: Any, in_text: bool = False) -> list[RecordedCall]:
    if not written:
        return []
    listed = written if isinstance(written, list) else [written]
    if isinstance(listed[0], dict) and len(listed) == 1 and listed[0].get("tool_calls"):
        return read_calls(listed[0]["tool_calls"], in_text)
    return [_call(each, in_text) for each in listed]


def _call(written: Any, in_text: bool) -> RecordedCall:
    outer = decoded(written, "a call")
    call = decoded(outer.get("function") or outer, "a call") if isinstance(outer, dict) else None
    if not isinstance(call, dict):
        raise BadRow(ODD_SHAPE, "a call is not a mapping")
    given = _first(call, _ARGUMENT_KEYS)
    arguments = decoded(given, "a call's arguments") or {}
    if not isinstance(arguments, dict):
        raise BadRow(ODD_SHAPE, "a call's arguments are not a mapping")
    # Many Hermes rows close the brace of `arguments` too late, after the function's name.
    name = _first(call, _NAME_KEYS) or arguments.pop("name", None)
    if not isinstance(name, str):
        raise BadRow(ODD_SHAPE, "a call has no name")
    if given is None and not call.keys().isdisjoint(_GOLDEN_KEYS):
        raise BadRow("call that does not give its arguments", name)
    if given is None and any(call[key] is not None for key in call.keys() - _CALL_KEYS):
        raise BadRow(ODD_SHAPE, "a call's arguments are under an unknown key")
    in_table = not (in_text or isinstance(given, str) or isinstance(written, str))
    number, untyped = _first(outer, _ID_KEYS), calls_in_text.UNTYPED in call
    return RecordedCall(name, arguments, number, in_table, untyped)


def _result(written: Json, content: Any) -> Message:
    content = _first(written, (*_RESULT_KEYS, "content")) if content is None else content
    if "toolUseId" in written and type(content) is list and all(type(e) is dict for e in content):
        content = "\n".join(_as_text(_first(part, ("json", "text"))) for part in content)
    if isinstance(content, list) and content and all(map(_is_text_part, content)):
        content = "\n".join(_first(part, _CONTENT_KEYS) for part in content)
    text = _as_text(content)
    if "</tool_response>" in text:
        # LLaMA-Factory leaves the outermost tags to the chat template.
        opened = text if text.lstrip().startswith("<tool_response>") else f"<tool_response>{text}"
        results = list(map(_tagged_result, split_tagged(opened, "tool_response")[1]))
    else:
        results = [(_first(written, ("tool_call_id", "tool_use_id", *_ID_KEYS)), text)]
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
    if len(texts) >= len(calls):
        texts[len(calls) - 1 :] = ["\n".join(texts[len(calls) - 1 :])]
    return texts + ["(no result)"] * (len(calls) - len(texts))
