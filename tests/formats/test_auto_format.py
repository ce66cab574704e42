"""The format `auto` learns a syntax from a chat template, and reads replies by it."""

import json
import string

import pytest
from chat_templates import JSON, TAGS, TEMPLATES, WITHOUT_TOOLS, template
from hypothesis import given, settings
from hypothesis import strategies as st
from model_support import official, reference_steps

from pytest_bfcl import Call, Entry, Episode, Reply, UsageError, judge, render_prompt
from pytest_bfcl.api.prompting import format_of
from pytest_bfcl.core import limits
from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.core.records import Turn
from pytest_bfcl.formats.auto.syntax import MARKER, Syntax

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)
each_syntax = pytest.mark.parametrize("name", TEMPLATES)
TRIANGLE = official("simple_python_0")
RIGHT = Call("calculate_triangle_area", {"base": 10, "height": 5})
USER = {"role": "user", "content": "Hi."}
SYSTEM = {"role": "system", "content": "Be brief."}


def auto(source):
    return format_of("auto", source)


def entry_with(properties, messages=(USER,)):
    parameters = {"type": "object", "properties": properties}
    doc = {"name": "f.g", "description": "Does it.", "parameters": parameters}
    return Entry(
        "own",
        "own",
        (Turn(messages),),
        (doc,),
        ExpectedRelevance(True),
        rules="lenient",
        bfcl_prompt=False,
    )


def written(source, *calls):
    return auto(source).write(calls, TRIANGLE).text


def test_the_prompt_is_the_template_with_the_tools():
    prompt = render_prompt(TRIANGLE, "auto", chat_template=JSON)
    tools, question = json.dumps(prompt.tools), TRIANGLE.turns[0].messages[0]["content"]
    assert prompt.text == f"<|tools|>{tools}<|stop|><|user|>{question}<|stop|><|assistant|>"
    assert prompt.stop == ("<|stop|>",)
    assert {"<do>", "</do>", "<muse>"} <= set(prompt.markers)


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("json", 'Sure.\n<do>\n{"with": {"height": 5, "base": 10}, "tool": "NAME"}\n</do><|stop|>'),
        ("json list", '[RUN] [{"name": "NAME", "arguments": "{\\"base\\":10,\\"height\\":5}"}]'),
        ("bare json", '<|python_tag|>{"name": "NAME", "parameters": {"base": 10, "height": 5}}'),
        ("name and json", '<|plan|><|do|>NAME#7<|with|>{"base":10,"height":5}<|done|><|planned|>'),
        ("own quotes", "<do>NAME{base: 10, height: 5, unit:<q>units<q>}</do>"),
        ("tags", "<do=NAME><set=base>10</set> <set=height>\n5\n</set></do>"),
        ("pythonic", "<|run|>[NAME(base=10, height=5, unit='units')]<|ran|>"),
        ("pythonic, all quoted", '[NAME(base="10", height=5)]'),
    ],
)
def test_a_reply_may_differ_from_the_template_in_layout(name, reply):
    reply = reply.replace("NAME", RIGHT.name)
    assert judge(TRIANGLE, reply, "auto", chat_template=TEMPLATES[name]).passed


words = st.text(string.ascii_letters + string.digits + " \n'\\{}[],:é東", max_size=12)
leaves = {
    "string": words,
    "integer": st.integers(-(10**20), 10**20),
    "number": st.floats(allow_nan=False, allow_infinity=False),
    "boolean": st.booleans(),
}
KINDS = {name: ({"type": name}, values) for name, values in leaves.items()}
KINDS["rows"] = (
    {
        "type": "array",
        "items": {"type": "object", "properties": {name: KINDS[name][0] for name in leaves}},
    },
    st.lists(st.fixed_dictionaries({}, optional=leaves), max_size=2),
)
ALL_KINDS = entry_with({name: schema for name, (schema, _) in KINDS.items()})
arguments = st.fixed_dictionaries({}, optional={name: each for name, (_, each) in KINDS.items()})


@seeded
@given(st.lists(arguments, min_size=1, max_size=3))
def test_what_a_template_writes_is_read_back(listed):
    calls = [Call("f.g", each) for each in listed]
    for source in TEMPLATES.values():
        step = auto(source).read(Reply(written(source, *calls)), ALL_KINDS)
        assert repr(list(step.calls)) == repr(calls), source


@each_syntax
@seeded
@given(st.data())
def test_no_text_crashes_a_reader(name, data):
    format, whole = auto(TEMPLATES[name]), written(TEMPLATES[name], RIGHT, RIGHT)
    pieces = [*MARKER.findall(whole), *MARKER.split(whole), *"{}[]()\"',=\\\n", "<muse>", "\ud800"]
    text = "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=12)))
    step = format.read(Reply(text), TRIANGLE)
    # Any other exception would be kept as the reason, under the general kind.
    reason = step.unreadable
    assert step.calls or reason.kind == "malformed_call" or "no tool calls" in reason.message


@each_syntax
def test_a_cut_off_call_is_malformed_and_words_are_no_call(name):
    source = TEMPLATES[name]
    text = written(source, RIGHT)
    for end in range(text.index("base"), len(text)):
        assert judge(TRIANGLE, text[:end], auto(source)).kind == "malformed_call", text[:end]
    assert judge(official("irrelevance_0"), "No {tool} fits [this], as 1 < 2.", auto(source))


@each_syntax
def test_a_conversation_from_the_ground_truth_passes(name):
    entry, format = official("multi_turn_miss_func_0"), auto(TEMPLATES[name])
    episode = Episode(entry, format)
    for prompt, reply in reference_steps(entry, format):
        episode.step(reply)
        last = prompt.text
    assert episode.verdict.passed
    assert '<|tool|>{"current_working_directory": "document"}' in last


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        ({"type": "string"}, "5", "5"),
        ({"type": "string"}, " true ", " true "),
        ({"type": "integer"}, "5", 5),
        ({"type": "integer"}, "five", "five"),
        ({"type": "boolean"}, "True", True),
        ({"type": "array"}, "['a', None]", ["a", None]),
        ({"type": "array"}, "[__import__('os')]", "[__import__('os')]"),
        ({"type": ["string", "null"]}, "null", None),
        ({"type": ["string", "null"]}, "5", "5"),
        ({"anyOf": [{"type": "number"}, {"type": "string"}]}, "5", 5),
        ({"enum": ["1", "2"]}, "1", "1"),
        ({}, "2.5", 2.5),
        ({"type": "string"}, "a </set> b", "a </set> b"),
    ],
)
def test_text_gets_its_type_from_the_schema(schema, text, value):
    step = auto(TAGS).read(Reply(f"<do=f.g><set=a>{text}</set></do>"), entry_with({"a": schema}))
    assert repr(step.calls[0].arguments) == repr({"a": value})


OPENS_THINKING = JSON.replace("<|assistant|>{% endif %}", "<|assistant|><muse>{% endif %}")


@pytest.mark.parametrize(("source", "opening"), [(JSON, "<muse>"), (OPENS_THINKING, "")])
def test_a_call_in_the_thinking_does_not_count(source, opening):
    thought = "Perhaps " + written(JSON, Call("other", {}))
    format = auto(source)
    step = format.read(Reply(f"{opening}{thought}</muse>{written(JSON, RIGHT)}"), TRIANGLE)
    assert (step.calls, step.reply.reasoning) == ((RIGHT,), thought)
    assert not format.read(Reply(opening + thought, cut_off=True), TRIANGLE).calls


@each_syntax
def test_the_limits_on_a_reply_hold(name):
    format = auto(TEMPLATES[name])
    deep = json.loads("[" * 70 + "1" + "]" * 70)
    many = [Call("f.g", {})] * (limits.CALLS_IN_A_REPLY + 1)
    texts = [written(TEMPLATES[name], *each) for each in ([Call("f.g", {"rows": deep})], many)]
    for text in (*texts, "x" * (limits.REPLY_CHARACTERS + 1)):
        with pytest.raises(LimitExceeded):
            format.read(Reply(text), ALL_KINDS)


def test_a_template_without_tools_gets_the_python_prompt():
    prompts = [render_prompt(TRIANGLE, n, chat_template=WITHOUT_TOOLS) for n in ("auto", "python")]
    assert prompts[0].text == prompts[1].text
    assert judge(TRIANGLE, f"[{RIGHT}]<|stop|>", auto(WITHOUT_TOOLS)).passed
    assert "`python` prompt" in auto(WITHOUT_TOOLS).notes[0]


def test_tools_that_a_template_leaves_out_are_listed():
    source = JSON.replace("if tools", "if false")
    text = render_prompt(TRIANGLE, "auto", chat_template=source).text
    assert RIGHT.name in text
    assert '<do>{"tool": "function_name"' in text


@pytest.mark.parametrize(
    "source",
    [
        JSON.replace("if tools", "if tools and messages[0].role != 'system'"),
        JSON.replace("in messages", "in messages if message.role != 'system'"),
        WITHOUT_TOOLS.replace("in messages", "in messages if message.role != 'system'"),
        JSON + "{{ raise_exception('No system role') if messages[0].role == 'system' }}",
    ],
    ids=["hides the tools", "drops it", "drops the python prompt", "refuses it"],
)
def test_nothing_is_lost_with_a_system_message(source):
    text = render_prompt(entry_with({}, (SYSTEM, USER)), "auto", chat_template=source).text
    assert "Be brief.\n\nHi." in text
    assert "Does it." in text


def test_results_reach_a_template_without_the_tool_role():
    format = auto(JSON.replace("in messages", "in messages if message.role != 'tool'"))
    second = reference_steps(official("multi_turn_base_0"), format)[1][0]
    assert '<|user|>{"current_working_directory": "document"}' in second.text
    assert "tool results" in format.notes[0]


def test_a_schema_that_a_template_refuses_is_completed():
    strict = (
        "{% for each in tools[0].function.parameters.properties.values() %}"
        "{{ each.description + '/' + (each.default if each.enum else '') }}{% endfor %}"
    )
    entry = entry_with({"a": {"enum": [1, 2], "default": 1}})
    assert render_prompt(entry, "auto", chat_template=strict + JSON).text.startswith("/1<|tools|>")


def test_a_template_with_one_call_to_a_turn_gets_one():
    format = auto(JSON.replace("in message.tool_calls", "in message.tool_calls[:1]"))
    entry = official("multi_turn_base_0")
    episode = Episode(entry, format)
    episode.step(written(JSON, Call("pwd", {}), Call("ls", {})))
    roles = [each["role"] for each in episode.prompt.messages]
    assert roles == ["user", "assistant", "tool", "assistant", "tool"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (template("<do>{{ name }} {{ arguments.values() | join(' ') }}</do>"), "<do>get_weather"),
        (template("<do>{{ each.function | tojson | replace('7', '8') }}</do>"), "no reader"),
        (template(""), "shows the tools but writes no calls"),
        (JSON.replace("message.content", "message.content[0].text"), "never see the question"),
        ("{{ raise_exception('Images only') }}", "Images only"),
    ],
    ids=["no keys", "lossy", "no calls", "no question", "error"],
)
def test_a_template_that_fails_the_round_trip_is_refused(source, cause):
    with pytest.raises(UsageError, match=f"(?s){cause}.*native.*python"):
        Episode(TRIANGLE, "auto", chat_template=source)


def test_auto_without_a_template_says_what_to_give():
    with pytest.raises(UsageError, match="`tokenizer` or `chat_template`"):
        judge(TRIANGLE, "Hi.", "auto")


@each_syntax
def test_a_syntax_is_stored_whole(name):
    syntax = auto(TEMPLATES[name]).syntax
    assert Syntax.from_json(json.loads(json.dumps(syntax.to_json()))) == syntax


@pytest.mark.parametrize(
    "stored", [[], {"kind": "new"}, {"kind": "json", "opening": 1}, {"kind": "json", "new": ""}]
)
def test_a_damaged_syntax_is_refused(stored):
    with pytest.raises(UsageError, match="damaged"):
        Syntax.from_json(stored)
