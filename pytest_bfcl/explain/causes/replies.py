"""What a reply without a readable call holds instead."""

import re

from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.records import Entry, Step
from pytest_bfcl.explain.diagnosis import CALL_MARKUP, left_a_call_in_reasoning

# A name that is being called, or that is quoted as in JSON.
_NAME = re.compile(
    r"""(?<![\w.])([\w.]{1,100})\(\s{0,8}(?:\w{1,80}\s?=|[)"'\d{\[])"""
    r"""|["']([\w.]{1,100})["']\s{0,8}[:,}]"""
)
_OPENS_A_CALL = re.compile(
    r"""\s*(?:```\w*\s*|<\|python_tag\|>)?(?:\[\s*(?:[\w.]+(?:\(|$)|[{"]|$)|\{|[\w.]+\(|<tool_c)"""
)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""", re.DOTALL)
# Only so much of a long text is searched, from either end.
_SEARCHED = 2000
# Why the native format cannot read a reply that is all text.
_NO_TOOL_CALLS = "the reply has no tool calls"


def instead_of_a_call(entry: Entry, step: Step) -> str | None:
    """The behaviour's name, or None for an answer in words."""
    reply = step.reply
    text = (reply.text or "").strip()
    # Result files do not say why a reply ended. A server that counts tokens does.
    unreported = not reply.output_tokens
    if reply.tool_calls:
        cut = unreported and _left_open(reply.tool_calls[-1].arguments)
        return "cut_off" if cut else "unreadable_call"
    if left_a_call_in_reasoning(entry, step):
        return "call_in_reasoning"
    if not text:
        # A result file keeps an empty list of calls, and drops the words that came with it.
        return None if reply.listed_no_calls and unreported else "empty_reply"
    opens = _OPENS_A_CALL.match(text, 0, _SEARCHED)
    if unreported and (opens or "<tool_call>" in text) and _left_open(text):
        return "cut_off"
    if step.unreadable and step.unreadable.kind == MalformedCall.kind:
        return "unreadable_call"
    if not _holds_a_call(entry, text):
        return None
    return "unreadable_call" if opens and _was_parsed(step, text) else "call_as_text"


def _was_parsed(step: Step, text: str) -> bool:
    """Whether the format took the text for calls, and failed on them."""
    if step.unreadable is None:
        return "<tool_call>" in text
    return step.unreadable.message != _NO_TOOL_CALLS


def _left_open(text: str) -> bool:
    if text.count("<tool_call>") > text.count("</tool_call>"):
        return True
    if len(text) > 10 * _SEARCHED:
        return not text.rstrip().endswith((")", "]", "}", ">", "`"))
    bare = _STRING.sub("", text)
    unclosed = sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
    # A reply that ends as a call does and lacks one bracket was miscounted, not cut.
    return unclosed > text.rstrip().endswith((")]", "}]", "}}", ">"))


def _holds_a_call(entry: Entry, text: str) -> bool:
    if "(" not in text and "{" not in text and "<" not in text and "[" not in text:
        return False
    if len(text) > 2 * _SEARCHED:
        text = f"{text[:_SEARCHED]}\n{text[-_SEARCHED:]}"
    if CALL_MARKUP.search(text):
        return True
    found = {(called or quoted).replace(".", "_") for called, quoted in _NAME.findall(text)}
    for doc in entry.all_functions if found else ():
        if doc["name"].replace(".", "_") in found:
            return True
        # Some servers leave only the arguments.
        required = doc.get("parameters", {}).get("required")
        if required and text.startswith("{") and found.issuperset(required):
            return True
    return False
