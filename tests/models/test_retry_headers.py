"""The headers with which a server says whether to ask again, and when."""

import pytest
from hosted_apis import ANTHROPIC, OPENAI, RESPONSES, Api, for_each, refusal, set_keys
from model_support import QUESTION, converse, json_server

from pytest_bfcl.core.errors import (
    ContextOverflow,
    Fault,
    MalformedCall,
    RunAborted,
    TransientFault,
)
from pytest_bfcl.core.records import Reply
from pytest_bfcl.models import client

pytestmark = for_each(Api("m", "/v1/chat/completions"), OPENAI, RESPONSES, ANTHROPIC)


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    set_keys(monkeypatch)
    monkeypatch.setattr(client, "LONGEST_PAUSE", 0.001)
    monkeypatch.setattr(client, "LONGEST_RETRY_AFTER", 0)


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {"retry-after-ms": "250"}, 0.25),
        (503, {"Retry-After-Ms": "1500", "Retry-After": "2"}, 1.5),
        (429, {"retry-after-ms": "0", "Retry-After": "2"}, 0),
        (429, {"retry-after-ms": "soon", "Retry-After": "7"}, 7),
        (429, {"retry-after-ms": "-5", "Retry-After": "7"}, 7),
        (503, {"retry-after-ms": "nan"}, None),
        (400, {"retry-after-ms": "250", "x-should-retry": "true"}, 0.25),
    ],
)
def test_milliseconds_come_before_seconds(api, status, headers, seconds):
    answer = (*refusal("Later.", status), headers)
    with json_server(lambda _: answer) as server, pytest.raises(TransientFault) as caught:
        api.send_once(server.origin)
    assert caught.value.retry_after == seconds


@pytest.mark.parametrize(("status", "advice"), [(400, "true"), (404, "true"), (500, "maybe")])
def test_the_same_request_is_sent_again(api, status, advice):
    refused = (*refusal("Not now.", status), {"x-should-retry": advice})
    answers = iter([refused, api.reply(Reply("Hi."), 1)])
    with json_server(lambda _: next(answers)) as server:
        outcome = converse(api.profile(server.origin), [QUESTION])
    first, second = server.posts
    assert (outcome.replies[0].text, first.body) == ("Hi.", second.body)


@pytest.mark.parametrize(
    ("answer", "advice", "error"),
    [
        (refusal("Broken for good.", 500), "false", Fault),
        (refusal("Too large for your limit.", 429), "false", Fault),
        (refusal("Wrong key.", 401), "false", RunAborted),
        (refusal("Failed to parse input at pos 12", 500), "true", MalformedCall),
        (refusal("prompt is too long: 210000 tokens > 200000 maximum"), "true", ContextOverflow),
    ],
)
def test_asked_only_once(api, answer, advice, error):
    response = (*answer, {"X-Should-Retry": advice})
    with json_server(lambda _: response) as server, pytest.raises(error) as caught:
        converse(api.profile(server.origin), [QUESTION])
    assert (type(caught.value), len(server.posts)) == (error, 1)
