"""Explains what the official readers drop without a word, which would leave a failure a riddle."""

import ast
import json
import re

from pytest_bfcl.core.literals import parse_expression
from pytest_bfcl.core.records import Mismatch, Step, Transcript

_LONGEST_TEXT = 20_000
_OPENING, _CLOSING = "<tool_call>", "</tool_call>"
_MEANT_AS_DATA = re.compile(r"\s*(?:[{[]|[\w.]+\()")


def reading_hint(wrong: Mismatch, transcript: Transcript) -> str:
    """Returns a clause to add to the message, or nothing."""
    steps = transcript.turns[wrong.turn or 0] if len(transcript.turns) > (wrong.turn or 0) else ()
    for step in steps:
        text = step.reply.text or ""
        is_text = len(text) <= _LONGEST_TEXT and not step.reply.tool_calls
        if is_text and (hint := _broken_block(text, step) or _positional(text, step)):
            return f"; {hint}"
    return ""


def _broken_block(text: str, step: Step) -> str:
    _, *rests = text.split(_OPENING)
    if len(rests) <= len(step.calls):
        return ""
    for block, closed, _ in (rest.partition(_CLOSING) for rest in rests):
        # Some formats have XML or a bare name between these tags.
        if not _MEANT_AS_DATA.match(block):
            continue
        try:
            json.loads(block.strip())
        except (ValueError, RecursionError) as cause:
            return f"the text inside {_OPENING} is not valid JSON ({cause}), so it is no call"
        if not closed:
            return f"{_OPENING} is never closed"
        if not block[0] == block[-1] == "\n":
            return f"the format hermes needs a line break after {_OPENING} and before {_CLOSING}"
    return ""


def _positional(text: str, step: Step) -> str:
    if not step.calls or "(" not in text:
        return ""
    try:
        tree = parse_expression(text.strip("`\n "))
    except SyntaxError:
        return ""
    nodes = tree.elts if isinstance(tree, ast.List | ast.Tuple) else [tree]
    if any(isinstance(node, ast.Call) and node.args for node in nodes):
        return "the reply has positional arguments, which are ignored: each needs name=value"
    return ""
