"""Where a hosted API has rules or endings of its own."""

import json
from dataclasses import replace

import pytest
from hosted_apis import (
    ANTHROPIC,
    COMPATIBLE,
    OPENAI,
    RESPONSES,
    for_each_protocol,
    refusal,
    right_replies,
    set_keys,
)
from model_support import QUESTION, json_server, official

from pytest_bfcl.core.answers import ExpectedCalls
from pytest_bfcl.core.errors import (
    Fault,
    MalformedCall,
    RunAborted,
    TransientFault,
)
from pytest_bfcl.core.records import Reply, ToolCall
from pytest_bfcl.entries.benchmark.official import load_category


@pytest.fixture(autouse=True)
def _keys(monkeypatch):
    set_keys(monkeypatch)


def test_anthropic_gets_no_thinking_that_was_signed_with_other_tools():
    entries = [official("multi_turn_miss_func_0")]
    outcome, requests = ANTHROPIC.talk(entries, right_replies(entries))
    assert all(outcome.verdicts)
    tools = [len(request.body["tools"]) for request in requests]
    assert tools[0] < tools[-1]
    assert [json.dumps(request.body).count('"signature"') for request in requests] == [
        tools[:index].count(number) for index, number in enumerate(tools)
    ]


def test_gemini_gets_only_string_enums():
    size = {"type": "integer", "enum": [1, 2], "description": "Size."}
    properties = {
        "enum": {"type": "string", "enum": ["a"]},
        "flag": {"type": "boolean", "enum": ["True"]},
        "pots": {"type": "array", "items": {"type": "dict", "properties": {"size": size}}},
    }
    function = {"name": "plant", "parameters": {"type": "dict", "properties": properties}}
    entry = replace(QUESTION, functions=(function,))
    mistral, gemini = (
        api.talk([entry], [Reply("No.")])[1][0].body["tools"][0]["function"]["parameters"]
        for api in COMPATIBLE[:2]
    )
    assert mistral["properties"]["pots"]["items"]["properties"]["size"] == size
    assert gemini["properties"]["enum"] == properties["enum"]
    assert "enum" not in gemini["properties"]["flag"]
    assert gemini["properties"]["pots"]["items"]["properties"]["size"] == {
        "type": "integer",
        "description": "Size. Allowed values: [1, 2].",
    }


@for_each_protocol
def test_long_names_are_shortened_and_mapped_back(api):
    names = [f"{'garden.' * 6}{kind}{'.of_the_week' * 4}" for kind in ("rose", "weed")]
    parameters = {"type": "dict", "properties": {}}
    entry = replace(
        QUESTION,
        functions=tuple({"name": name, "parameters": parameters} for name in names),
        expected=ExpectedCalls(((names[1], {}),)),
    )
    in_full = Reply(tool_calls=(ToolCall("c", names[1].replace(".", "_"), "{}"),))
    outcome, _ = api.talk([entry] * 2, [*right_replies([entry]), in_full])
    assert all(outcome.verdicts)


def test_a_model_that_takes_tools_only_through_responses():
    said = "Function tools with reasoning_effort are not supported. Please use /v1/responses."
    with pytest.raises(RunAborted, match="openai-responses"):
        OPENAI.talk([QUESTION], [refusal(said)])


def incomplete(reason):
    return {"status": "incomplete", "incomplete_details": {"reason": reason}}


REFUSAL_PART = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}


@pytest.mark.parametrize(
    ("api", "changes", "error"),
    [
        (ANTHROPIC, {"stop_reason": "refusal"}, Fault),
        (ANTHROPIC, {"stop_reason": "pause_turn"}, TransientFault),
        (ANTHROPIC, {"stop_reason": "new_reason", "content": []}, Fault),
        (ANTHROPIC, {"stop_reason": "tool_use"}, MalformedCall),
        (ANTHROPIC, {"stop_reason": "schema_enforcement_failed"}, MalformedCall),
        (RESPONSES, incomplete("content_filter"), Fault),
        (RESPONSES, incomplete("reasoning_deadline_exceeded"), TransientFault),
        (RESPONSES, {"output": [REFUSAL_PART]}, Fault),
        (RESPONSES, {"output": [], "usage": {"output_tokens": 50}}, MalformedCall),
    ],
)
def test_a_reply_that_is_no_answer(api, changes, error):
    body = api.reply(Reply("I would"), 0) | changes
    with json_server(lambda request: body) as server, pytest.raises(error) as caught:
        api.send_once(server.origin)
    assert type(caught.value) is error


@pytest.mark.parametrize(
    ("api", "changes"),
    [(ANTHROPIC, {"stop_reason": "max_tokens"}), (RESPONSES, incomplete("max_output_tokens"))],
)
def test_a_reply_at_max_tokens_is_marked(api, changes):
    outcome, _ = api.talk([QUESTION], [(200, api.reply(Reply("I would"), 0) | changes)])
    assert outcome.replies[0].cut_off


def test_anthropic_gets_parameter_names_that_it_accepts():
    [entry] = [e for e in load_category("v4", "live_simple") if "año_vehiculo" in str(e.functions)]
    call = ToolCall("", entry.functions[0]["name"].replace(".", "_"), '{"a_o_vehiculo": 2024}')
    outcome, _ = ANTHROPIC.talk([entry], [Reply(tool_calls=(call,))])
    assert outcome.transcripts[0].calls[0].arguments == {"año_vehiculo": 2024}
