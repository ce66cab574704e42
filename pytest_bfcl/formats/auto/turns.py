"""Finds what a template puts around any reply: thinking, and the end of the turn."""

import re
from dataclasses import replace

from pytest_bfcl.core.records import Call
from pytest_bfcl.formats.auto.probes import (
    KEY,
    NAME,
    THOUGHT,
    VALUE,
    WORDS,
    MessageShape,
    Probe,
    shared_start,
)
from pytest_bfcl.formats.auto.syntax import MARKER, Syntax

SIMPLE_CALL = Call(NAME, {KEY: VALUE})
_REASONING_KEYS = ("reasoning_content", "thinking", "reasoning", "thought")
# An end of turn that looks like no tag, such as `[e~[`.
_ODD_TOKEN = re.compile(r"^[^\w\s]\S{2,20}$")
_NEXT_QUESTION = {"role": "user", "content": "ProbeNext"}


def with_reasoning(probe: Probe, shape: MessageShape) -> MessageShape:
    """Adds the key under which the template takes reasoning, and whether words may go along."""
    for key in _REASONING_KEYS:
        trial = replace(shape, reasoning_key=key)
        if any(THOUGHT in each for each in _thoughtful_replies(probe, trial)):
            shape = trial
            break
    both = probe.attempt(shape.assistant(WORDS, [SIMPLE_CALL], THOUGHT))
    return replace(shape, words_beside_calls=0 <= both.find(WORDS) < both.find(VALUE))


def _thoughtful_replies(probe: Probe, shape: MessageShape) -> list[str]:
    """Some templates keep the reasoning only before an answer, and some only before a call."""
    messages = shape.assistant(WORDS, (), THOUGHT), shape.assistant("", [SIMPLE_CALL], THOUGHT)
    return [probe.attempt(each) for each in messages]


def turn_syntax(probe: Probe, shape: MessageShape, end_token: str) -> Syntax:
    """A syntax with all but the calls."""
    syntax = _thinking(probe, shape)
    answer = shape.assistant(WORDS)
    before, _, after = probe.attempt(answer).partition(WORDS)
    if syntax.thinking_closing:
        before = before.rpartition(syntax.thinking_closing)[2]
    if probe.after_question() == probe.generation_prompt:
        # The template always adds the generation prompt, which is no part of the reply.
        ending = MARKER.search(probe.generation_prompt)
        after = after.removesuffix(probe.generation_prompt[ending.end() if ending else 0 :])
    going_on = probe.attempt(answer, _NEXT_QUESTION).partition(WORDS)[2].partition("ProbeNext")[0]
    ends = MARKER.findall(shared_start(after, going_on))
    ends = ends or MARKER.findall(after)[:1] or _ODD_TOKEN.findall(after.strip())
    ends = ends or MARKER.findall(going_on)[:1]
    # An end that the thinking has too would stop the model before it answers.
    if syntax.thinking_closing in ends[-1:]:
        ends.append("")
    return replace(
        syntax,
        stops=tuple(dict.fromkeys(filter(None, [*ends[-1:], end_token]))),
        answer_opening=before.strip() if MARKER.search(before) else "",
        answer_closing=ends[0] if len(ends) > 1 else "",
    )


def _thinking(probe: Probe, shape: MessageShape) -> Syntax:
    prompt = probe.generation_prompt
    for text in _thoughtful_replies(probe, shape):
        before, found, after = text.partition(THOUGHT)
        if found and (closing := MARKER.match(after.lstrip())):
            # Where the reply does not open the thinking, the prompt has.
            opened = prompt.rstrip().removesuffix(closing[0])
            start = max((each.start() for each in MARKER.finditer(opened)), default=0)
            opening = before.strip() or opened[start:].strip()
            return _with_thinking(opening, closing[0], prompt)
    # A template that drops reasoning may still open it, or name its tags.
    for closing in MARKER.findall(probe.source):
        opening = closing.replace("/", "", 1)
        if closing[1] == "/" and "think" in closing.lower() and opening in probe.source + prompt:
            return _with_thinking(opening, closing, prompt)
    return _with_thinking("<think>", "</think>", prompt) if "<think>" in prompt else Syntax()


def _with_thinking(opening: str, closing: str, prompt: str) -> Syntax:
    opens = bool(opening) and prompt.rstrip().endswith(opening)
    return Syntax(thinking_opening=opening, thinking_closing=closing, prompt_opens_thinking=opens)
