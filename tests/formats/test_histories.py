"""What a model said earlier goes back to it in a form that the server takes."""

import json
from dataclasses import replace

import pytest
from fake_server import calls, error
from hypothesis import given
from hypothesis import strategies as st
from model_support import converse, json_server, official, reference_steps
from server_responses import ended, refusal

from pytest_bfcl import Episode
from pytest_bfcl.core.errors import Fault, HistoryRefused
from pytest_bfcl.formats.history import LOSSLESS, mended
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.models import client
from pytest_bfcl.models.profile import Profile

ENTRY = official("multi_turn_base_0")
BROKEN = calls(("cd", {}))
BROKEN["tool_calls"][0]["function"]["arguments"] = '{"folder": '


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(client, "LONGEST_PAUSE", 0.001)


def right_messages():
    replies = [reply for _, reply in reference_steps(ENTRY, NativeFormat())]
    return [
        calls(*((c.name, json.loads(c.arguments)) for c in reply.tool_calls))
        if reply.tool_calls
        else {"content": reply.text}
        for reply in replies
    ]


def talk(messages, refuses=lambda message: False, response=None):
    """Returns the verdict, the histories that the server took, and how many it refused."""
    left, taken = iter(messages), []

    def answer(request):
        if any(map(refuses, request.body["messages"])):
            return response
        taken.append(request.body["messages"])
        return ended("stop", **next(left))

    with json_server(answer) as server:
        outcome = converse(Profile("m", "m", base_url=(server.url,)), [ENTRY])
    return outcome.verdicts[0], taken, len(server.posts) - len(taken)


def has_several_calls(message):
    return len(message.get("tool_calls", ())) > 1


def has_broken_call(message):
    return message.get("tool_calls") == BROKEN["tool_calls"]


def is_empty(message):
    return message["role"] == "assistant" and not (message["content"] or "tool_calls" in message)


@pytest.mark.parametrize(
    "response",
    [
        refusal(400, "This model only supports single tool-calls at once!"),
        refusal(500, "Jinja Exception: parallel tool calls are not supported"),
        refusal(422, "Template error"),
    ],
)
def test_several_calls_go_back_one_by_one(response):
    verdict, taken, refused = talk(right_messages(), has_several_calls, response)
    _, whole, _ = talk(right_messages())
    assert (verdict.passed, refused) == (True, 1)
    for key in ("tool_calls", "tool_call_id"):
        mended_parts, parts = ([p for m in h[-1] for p in m.get(key, ())] for h in (taken, whole))
        assert mended_parts == parts


@pytest.mark.parametrize(
    ("response", "refusals"),
    [
        (refusal(500, "Failed to parse tool call arguments as JSON: unexpected end"), 1),
        (refusal(400, "invalid tool call arguments"), 1),
        (refusal(400, "Expecting value: line 1 column 12 (char 11)"), 1),
        (refusal(500, "Expecting value: line 1 column 12 (char 11)"), 1),
        ((500, b"Internal Server Error"), client.ATTEMPTS),
    ],
)
def test_a_broken_call_goes_back_as_text(response, refusals):
    messages = [each if "tool_calls" in each else BROKEN for each in right_messages()]
    verdict, taken, refused = talk(messages, has_broken_call, response)
    assert (verdict.passed, refused) == (True, refusals)
    assert {"role": "assistant", "content": 'cd({"folder": )'} in taken[-1]


@pytest.mark.parametrize(
    "response",
    [
        refusal(400, "Assistant message must have either content or tool_calls, but not none."),
        refusal(500, "the message at position 3 with role 'assistant' must not be empty"),
        refusal(400, "Bad request"),
    ],
)
def test_an_empty_reply_goes_back_as_a_word(response):
    messages = [each if "tool_calls" in each else {"content": ""} for each in right_messages()]
    verdict, _, refused = talk(messages, is_empty, response)
    assert (verdict.passed, refused) == (True, 1)


def test_a_history_that_cannot_be_mended_fails_its_entry():
    response = refusal(400, "Invalid 'messages[1].tool_calls[0].function.name': no match")
    with pytest.raises(HistoryRefused, match=r"function\.name"):
        talk([calls(("c d", {}))], lambda message: "tool_calls" in message, response)


def test_any_refusal_right_after_a_broken_call_fails_the_entry():
    with pytest.raises(HistoryRefused, match=r"after an unreadable call.*Bad request"):
        talk([BROKEN], lambda m: m["role"] == "assistant", refusal(400, "Bad request"))


def test_a_refusal_that_no_mend_ends_is_a_fault():
    with pytest.raises(Fault, match="HTTP 400: no tool role"):
        talk(right_messages(), lambda m: m["role"] == "tool", refusal(400, "no tool role"))


def test_mended_histories_are_counted_in_one_warning(bfcl, serve):
    def answer(request):
        if any(map(has_several_calls, request["messages"])):
            return error(400, "This model only supports single tool-calls at once!")
        return "Done." if request["messages"][-1]["role"] == "tool" else calls(*[("pwd", {})] * 2)

    run = bfcl("--bfcl-ids=multi_turn_base_0,multi_turn_base_1", server=serve(answer))
    [warning] = run.summary["warnings"]
    assert (run.code, warning.endswith("in 2 conversations.")) == (1, True)


def test_a_template_that_takes_one_call_gets_one_at_a_time():
    template = (
        "{{ tools }}{% for m in messages %}{% if m.tool_calls and m.tool_calls | length > 1 %}"
        "{{ raise_exception('one call at once') }}{% endif %}<{{ m.role }}>{% endfor %}"
    )
    episode = Episode(ENTRY, "hermes", chat_template=template)
    episode.step('<tool_call>\n{"name": "pwd", "arguments": {}}\n</tool_call>' * 2)
    assert episode.prompt.text.endswith("<user><assistant><tool><assistant><tool>")


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_reasoning_goes_back_within_its_turn(field):
    _, taken, _ = talk([each | {field: f"Thought {n}."} for n, each in enumerate(right_messages())])
    for key in ("reasoning", "reasoning_content"):
        thoughts = [[each[key] for each in history if key in each] for history in taken[:4]]
        assert thoughts == [[], ["Thought 0."], [], ["Thought 2."]]


@pytest.mark.parametrize("said", ["property 'reasoning' is unsupported", "Bad request"])
def test_a_server_that_refuses_reasoning_gets_none(said):
    messages = [each | {"reasoning": "Hm."} for each in right_messages()]
    verdict, _, _ = talk(messages, lambda message: "reasoning" in message, refusal(400, said))
    assert verdict.passed


def test_an_own_call_without_arguments_goes_back_as_json():
    episode = Episode(replace(ENTRY, rules="lenient"))
    episode.step({"tool_calls": [{"function": {"name": "pwd", "arguments": ""}}]})
    assert episode.prompt.messages[1]["tool_calls"][0]["function"]["arguments"] == "{}"


@given(st.lists(st.tuples(st.sampled_from(["", "Said."]), st.integers(0, 3), st.booleans())))
def test_mends_lose_nothing(replies):
    history = []
    for turn, (text, number, answered) in enumerate(replies):
        message = calls(*((f"f{turn}_{n}_", {}) for n in range(number))) | {"content": text}
        results = [{"role": "tool", "content": f"r{turn}_{n}_"} for n in range(number * answered)]
        history += [{"role": "user", "content": "Go."}, message, *results]
    after = mended(history, LOSSLESS)
    assert not any(
        has_several_calls(m) or (not m["content"] and not m["tool_calls"]) for m in after
    )
    assert str(after).count("Said.") == str(history).count("Said.")
    for turn, (_, number, answered) in enumerate(replies):
        for n in range(number):
            assert [str(after).count(f"{x}{turn}_{n}_") for x in "fr"] == [1, answered]
    assert mended(after, LOSSLESS) == after
