"""The hosted providers, through their real SDKs, against loopback servers."""

import json
import socket
import sys
from dataclasses import replace

import hosted_stand_ins as apis
import pytest
from hosted_apis import (
    ALL,
    ANTHROPIC,
    COMPATIBLE,
    KEY,
    OPENAI,
    RESPONSES,
    for_each,
    for_each_protocol,
    refusal,
    right_replies,
    set_keys,
)
from model_support import QUESTION, converse, json_server, official

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import (
    ContextOverflow,
    LimitExceeded,
    RunAborted,
    TransientFault,
    Unreachable,
    UsageError,
)
from pytest_bfcl.core.records import Call, Reply, ToolCall
from pytest_bfcl.formats.prompts import Example
from pytest_bfcl.models.profiles import find_profile


@pytest.fixture(autouse=True)
def _keys(monkeypatch):
    set_keys(monkeypatch)


@for_each(*ALL)
def test_conversations_pass_and_thinking_goes_back(api):
    entries = [official("parallel_multiple_0"), official("multi_turn_base_0")]
    outcome, requests = api.talk(entries, right_replies(entries))

    assert all(outcome.verdicts)
    assert {(r.reasoning, r.input_tokens, r.output_tokens) for r in outcome.replies} == {
        ("Thinking.", 30, 4)
    }
    last = requests[-1]
    assert last.path == api.path
    sent_key = last.headers["x-api-key"] or last.headers["Authorization"].removeprefix("Bearer ")
    assert sent_key == f"{KEY}-{api.name[:6]}"
    assert '"signed"' in json.dumps(last.body)
    assert json.dumps(last.body).count("Thinking.") == len(requests) - 2


@for_each_protocol
@pytest.mark.parametrize("format", ["python", "codegeex4"])
def test_text_formats_go_as_messages(api, format):
    entries = [official("multi_turn_base_0")]
    outcome, requests = api.talk(entries, right_replies(entries, format), format=format)
    assert all(outcome.verdicts)
    assert "tools" not in requests[-1].body


@for_each_protocol
def test_odd_histories_are_mended(api):
    """Empty replies, calls that cannot be read, worked examples, and two user messages in a row."""
    broken = Reply(tool_calls=(ToolCall("", "ls", "{" if api is not ANTHROPIC else "{}"),))
    entry = official("multi_turn_base_0")
    entry = replace(
        entry,
        turns=(replace(entry.turns[0], messages=entry.turns[0].messages * 2), *entry.turns[1:]),
    )
    examples = (Example("List.", calls=(Call("ls", {}),)),) * 2
    replies = [Reply(""), broken, Reply("lone \ud800 half"), *[Reply(" ")] * 9]
    outcome, _ = api.talk([entry], replies, examples=examples)

    assert len(outcome.transcripts[0].turns) == len(entry.turns)
    assert outcome.verdicts[0].status == "failed"


@pytest.mark.parametrize(
    ("api", "field"),
    [
        (OPENAI, "max_completion_tokens"),
        (RESPONSES, "max_output_tokens"),
        (ANTHROPIC, "max_tokens"),
        (COMPATIBLE[0], "max_tokens"),
    ],
)
def test_settings_reach_the_request(api, field):
    settings = {"sampling": {"top_p": 0.5}, "extra_body": {"own": 1}, "headers": {"X-Team": "a"}}
    _, [request] = api.talk([QUESTION], [Reply("Hi.")], max_tokens=77, **settings)
    assert request.body.items() >= {field: 77, "temperature": 0, "top_p": 0.5, "own": 1}.items()
    assert request.headers["X-Team"] == "a"


def test_azure_with_an_api_version_addresses_the_deployment(monkeypatch):
    with json_server(lambda request: apis.chat_reply(Reply("Hi."), 0)) as server:
        monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", f"{server.origin}/openai/")
        converse(replace(find_profile("azure", None), model="mine", api_version="2024-10-21"))
    [request] = server.posts
    assert request.path == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert request.headers["api-key"] == f"{KEY}-azure"


@for_each_protocol
def test_a_refused_default_temperature_is_left_out_and_recorded(api):
    refused = refusal("Unsupported value: 'temperature' does not support 0 with this model.")
    outcome, requests = api.talk([QUESTION] * 2, [refused, Reply("a"), Reply("b")])
    assert ["temperature" in request.body for request in requests] == [True, False, False]
    assert outcome.servers[0]["refused_fields"] == ["temperature"]

    with pytest.raises(RunAborted, match="refuses `temperature`"):
        api.talk([QUESTION], [refused], temperature=0.7)


def test_a_model_that_does_not_reason_is_not_asked_for_reasoning():
    refused = refusal("Encrypted content is not supported with this model.")
    _, requests = RESPONSES.talk([QUESTION], [refused, Reply("Hi.")])
    assert ["include" in request.body for request in requests] == [True, False]


@for_each_protocol
@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (refusal(f"Incorrect API key provided: {KEY}-openai", 401), RunAborted),
        ((400, [{"error": {"message": "API key not valid."}}]), RunAborted),
        (refusal("Your credit balance is too low to access the API."), RunAborted),
        ((429, {"error": {"code": "insufficient_quota"}}), RunAborted),
        ((307, {}, {"Location": "/elsewhere"}), RunAborted),
        (refusal("prompt is too long: 210000 tokens > 200000 maximum"), ContextOverflow),
        (refusal("Your input exceeds the context window of this model."), ContextOverflow),
    ],
)
def test_final_errors(api, answer, error):
    with pytest.raises(error) as caught:
        api.talk([QUESTION], [answer])
    assert KEY not in str(caught.value)


@for_each_protocol
@pytest.mark.parametrize(
    ("answer", "retry_after"),
    [
        ((429, {}, {"Retry-After": "7"}), 7),
        (refusal("Overloaded", 529), None),
        ((200, b"<html>"), None),
        ((200, {"id": "nothing else"}), None),
        ((200, b"{", {"Content-Length": 99, "Connection": "close"}), None),
    ],
)
def test_the_sdk_leaves_retries_to_the_client(api, answer, retry_after):
    with json_server(lambda request: answer) as server, pytest.raises(TransientFault) as caught:
        api.send_once(server.origin)
    assert (len(server.posts), caught.value.retry_after) == (1, retry_after)


@for_each_protocol
def test_a_response_is_bounded(api, monkeypatch):
    monkeypatch.setattr(limits, "RESPONSE_BYTES", 1000)
    with pytest.raises(LimitExceeded):
        api.talk([QUESTION], [Reply("a" * 1000)])


@for_each_protocol
def test_a_closed_port_is_unreachable(api):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable):
            api.send_once(f"http://127.0.0.1:{unused.getsockname()[1]}")


@for_each(*ALL)
def test_a_missing_key_is_named(api, monkeypatch):
    variable = find_profile(api.name, None).api_key_env
    monkeypatch.delenv(variable)
    with pytest.raises(UsageError, match=f"set {variable}"):
        api.talk([QUESTION], [])


def test_openais_key_never_goes_to_another_maker():
    with pytest.raises(UsageError, match="`api_key_env`"):
        COMPATIBLE[0].talk([QUESTION], [], api_key_env=None)


def test_a_missing_sdk_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)
    with pytest.raises(UsageError, match=r'pip install .*\[anthropic\]"'):
        ANTHROPIC.talk([QUESTION], [])
