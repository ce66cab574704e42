"""Reads what data sets keep inside text: JSON, Python literals and Hermes-style tags."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pytest_bfcl.entries.datasets.bad_rows import BROKEN_JSON, BadRow
from pytest_bfcl.entries.datasets.calls_in_text import DECODER, Unreadable, loose_value

# Stands for a tag or a tagged block, in a system prompt that is being cleared of them.
_MARK = "\0"
_TAG = re.compile(r"</?(?:tools|tool_call|tool_response)>")
_SENTENCE = re.compile(r"(?:[^\n.。]|\.(?!\s)|(?<=[:：])\n(?=[\0{]))*[.。]?\s*")
_BARE_LIST = re.compile(r'\[\s{0,20}\{\s{0,20}"(?:name|type|description)"')
_OF_A_TOOL = {"parameters", "function", "input_schema", "inputSchema"}
_ABOUT_CALLS = re.compile(
    r"\[\w{1,40}\(\w{1,40}=[^\n\]]{0,200}\]|(?:return|only) the function call|NO other text"
)
_ABOUT_TAGS = re.compile(r"\0|['\"]FunctionCall['\"]|^# Tools\s*$")


def decoded(value: Any, what: str) -> Any:
    """A field may be JSON as text, even twice over. Empty text is None."""
    while isinstance(value, str):
        text = value.strip()
        if not text:
            return None
        try:
            value = DECODER.decode(text)
        except ValueError:
            try:
                return loose_value(text)
            except Unreadable:
                raise BadRow(BROKEN_JSON, f"in {what}") from None
    return value


def split_tagged(text: str, tag: str) -> tuple[str, list[str]]:
    """Returns the text outside the tags, and that inside each. A last tag may be left open."""
    outside, *rest = text.split(f"<{tag}>")
    if not rest:
        return text, []
    parts = [each.partition(f"</{tag}>") for each in rest]
    return (outside + "".join(after for _, _, after in parts)).strip(), [p[0] for p in parts]


def split_system_prompt(text: str, lacks_tools: bool) -> tuple[str, list[str]]:
    """Returns a system prompt without what it says about tags, and the text of its tool lists.

    The run's format lists the tools and explains calls in its own way.
    """
    lists = [each for each in split_tagged(text, "tools")[1] if _holds_data(each)]
    if not lists and "<tool_call>" not in text:
        return _without_bare_list(text) if lacks_tools else (text, [])
    for tag in ("tools", "tool_call"):
        text = "".join(_marked(text, tag))
    return _unmarked_sentences(text), lists


def _without_bare_list(text: str) -> tuple[str, list[str]]:
    """ToolACE and BFCL's own prompt list the tools as JSON, among sentences on how to call them."""
    if not (start := _BARE_LIST.search(text)):
        return text, []
    try:
        listed, end = DECODER.raw_decode(text, start.start())
    except ValueError:
        return text, []
    if not all(isinstance(each, dict) and each.keys() & _OF_A_TOOL for each in listed):
        return text, []
    rest = _ABOUT_CALLS.sub(_MARK, f"{text[: start.start()]}{_MARK}{text[end:]}")
    return _unmarked_sentences(rest), [text[start.start() : end]]


# Without their tools, a data set's system prompts are mostly the same.
@lru_cache(maxsize=64)
def _unmarked_sentences(text: str) -> str:
    sentences = _SENTENCE.findall(_TAG.sub(_MARK, text))
    return "".join(each for each in sentences if not _ABOUT_TAGS.search(each)).strip()


def _holds_data(block: str) -> bool:
    return block.strip().removeprefix("\\n").startswith(("[", "{"))


def _marked(text: str, tag: str) -> Iterator[str]:
    first, *rest = text.split(f"<{tag}>")
    yield first
    for each in rest:
        block, closed, after = each.partition(f"</{tag}>")
        yield f"{_MARK}\n{after}" if closed and _holds_data(block) else _MARK + each
