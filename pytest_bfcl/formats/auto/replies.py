"""Takes the end-of-turn token and the thinking off a reply."""

import re
from dataclasses import replace

from pytest_bfcl.core.records import Reply
from pytest_bfcl.core.replies import without_arguments
from pytest_bfcl.formats.auto.readers import calls_start
from pytest_bfcl.formats.auto.syntax import PYTHON_PROMPT, Syntax, any_of

_RECIPIENT = "to=functions."
# In a message's header, gpt-oss may name a function without its namespace.
_BARE_RECIPIENT = re.compile(
    r"(?:^|(?<=<\|channel\|>)\w{1,20}?|(?<=<\|start\|>)assistant) ?to=(?!functions\.)(?=\w)"
)


def unwrapped(syntax: Syntax, reply: Reply) -> Reply:
    """The reply with only its words and calls as `text`. A second pass changes nothing."""
    if not reply.text:
        return reply
    text = _before_stop(syntax, reply.text)
    if syntax.opening == _RECIPIENT:
        text = _BARE_RECIPIENT.sub(r"\g<0>functions.", text)
    thoughts, text = _split_thinking(syntax, text)
    never_closed = syntax.prompt_opens_thinking and not (thoughts or reply.reasoning)
    if never_closed and reply.cut_off and _words_before_calls(syntax, text).strip():
        thoughts, text = [text], ""
    if opening := any_of(syntax.answer_opening).search(_words_before_calls(syntax, text)):
        text = text[opening.end() :]
    if syntax.answer_closing and _words_before_calls(syntax, text) == text:
        text = text.partition(syntax.answer_closing)[0]
    reasoning = "\n".join(filter(None, (reply.reasoning, *map(str.strip, thoughts))))
    return replace(reply, text=text, reasoning=reasoning)


def words_of(syntax: Syntax, text: str) -> str:
    """What a reply says before its calls."""
    words = _words_before_calls(syntax, text)
    marker = any_of(*syntax.markers).search(words)
    return words[: marker.start() if marker else None].strip()


def _words_before_calls(syntax: Syntax, text: str) -> str:
    return text if syntax.kind == PYTHON_PROMPT else text[: calls_start(syntax, text)]


def _before_stop(syntax: Syntax, text: str) -> str:
    for stop in syntax.stops:
        text = text.partition(stop)[0]
    # Where each call is a turn of its own, several are written as turns in a row.
    if syntax.call_stop and syntax.several_calls:
        text = text.partition(syntax.call_stop)[0]
    return text


def _split_thinking(syntax: Syntax, text: str) -> tuple[list[str], str]:
    if not syntax.thinking_closing:
        return [], text
    opening, closing = any_of(syntax.thinking_opening), any_of(syntax.thinking_closing)
    thoughts, position = [], 0
    masked = without_arguments(text) if closing.search(text) or opening.search(text) else text
    if end := closing.search(masked):
        before = text[: end.start()]
        # Some prompts open the thinking only after a tool's result. With channels, none does.
        may_be_open = not syntax.answer_opening and _words_before_calls(syntax, before) == before
        if syntax.prompt_opens_thinking or may_be_open:
            thoughts, position = [opening.sub("", before)], end.end()
    while start := opening.search(masked, position):
        before = text[position : start.start()]
        if _words_before_calls(syntax, before) != before:
            break
        end = closing.search(masked, start.end())
        thoughts.append(text[start.end() : end.start() if end else None])
        position = end.end() if end else len(text)
    return thoughts, text[position:].lstrip("\n") if thoughts else text
