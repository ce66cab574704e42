"""What a reply holds is read once, and the same for every reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_bfcl import Call, Entry, Reply, ToolCall
from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.records import Holds, Turn
from pytest_bfcl.formats import FORMATS

AREA = {"name": "geo.area", "parameters": {"properties": {"base": {}}, "required": ["base"]}}
ENTRY = Entry("e", "c", (Turn(({"role": "user", "content": "?"},)),), (AREA,), NO_CALL)


def holds(reply, format="native"):
    return FORMATS[format]().read(Reply(reply) if isinstance(reply, str) else reply, ENTRY).holds


@pytest.mark.parametrize("format", ["native", "python", "hermes"])
@pytest.mark.parametrize(
    "text",
    [
        "I could use geo.area(base, height), but you gave no base.",
        "There is `geo.area()`, which needs a base.",
        "The tool geo.area cannot do that: it needs a base.",
        "En voi auttaa tässä.",
        "It is sqrt(16) = 4 [1], or f(x) at x=2.",
        '{"answer": 5, "name": "Ida"}',
        "Use <b>bold</b> here.",
        "Action: none needed",
    ],
)
def test_words(text, format):
    assert holds(text, format) == Holds.WORDS


@pytest.mark.parametrize(
    "text",
    [
        "Sure! [geo.area(…)]",
        "Sure! geo_area(3, 4) does it.",
        "Calling: get_it(a=1)",
        "One moment.\n```python\ngeo.area(b)\n```",
        "One moment: geo.area()",
        "Let me see. [geo.ar",
        '<TOOLCALL>[{"name": "x"',
        '<functioncall> {"name": "x"}',
        "<function=geo.area>",
        '<invoke name="x">',
        "<geo.area base='3'/>",
        '{"name": "other", "arguments": {}}',
        '{"tool": "geo.area", "base": 3}',
        '{"geo.area": {"base": 3}}',
        '{"base": 3}',
        'geo_area\n{"side": 3}',
        "Thought: easy\nAction: geo.area",
        "Action: x\nAction Input: 3",
        "<|channel|>commentary to=geo.area",
        "[TOOL_CALLS]x[ARGS]{}",
        "<|tool_call>call:x{}",
        "<｜tool▁calls▁begin｜>",
    ],
)
def test_attempts(text):
    assert holds(Reply(text, output_tokens=9)) == Holds.FOREIGN_CALL


@pytest.mark.parametrize(
    ("reply", "format", "expected"),
    [
        (" \n", "python", Holds.EMPTY),
        ("```\n[]\n```", "python", Holds.EMPTY_LIST),
        (Reply("[geo.area(base=", cut_off=True), "python", Holds.BROKEN_CALL | Holds.CUT_OFF),
        (Reply("I would", cut_off=True), "python", Holds.WORDS | Holds.CUT_OFF),
        (Reply(None, (ToolCall("1", "x", "{'a'}"),)), "native", Holds.BROKEN_CALL),
        (Reply("", reasoning="geo.area(base=3)"), "native", Holds.EMPTY | Holds.CALL_IN_REASONING),
        (Reply("No.", reasoning="geo.area(base=3)? No."), "native", Holds.WORDS),
    ],
)
def test_several_can_hold_at_once(reply, format, expected):
    assert holds(reply, format) == expected


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from([name for name in FORMATS if name != "native"]),
    st.dictionaries(st.sampled_from(["base", "b"]), st.integers() | st.text(), min_size=1),
    st.sampled_from(["", "Sure! ", "Let me check.\n"]),
)
def test_a_call_in_any_text_format_is_an_attempt_to_any_other(format, arguments, words):
    text = FORMATS[format]().spell([Call("geo.area", arguments)], ENTRY).text
    assert holds(words + text) & Holds.ATTEMPT
