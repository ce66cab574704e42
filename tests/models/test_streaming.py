"""Streamed replies, through every provider, from loopback servers."""

import itertools
import json
import threading
import time
from dataclasses import replace

import pytest
import server_responses as responses
from anthropic import Anthropic
from fake_server import RESET, Response
from hosted_apis import (
    ALL,
    ANTHROPIC,
    OPENAI,
    RESPONSES,
    Api,
    for_each,
    refusal,
    right_replies,
    set_keys,
)
from model_support import QUESTION, converse, json_server, official
from stream_stand_ins import DONE, as_stream, chat_events, chunk, encoded, events_of

from pytest_bfcl.core.errors import (
    BfclError,
    BrokenStream,
    ContextOverflow,
    Fault,
    LimitExceeded,
    MalformedCall,
    RunAborted,
    TimedOut,
    TransientFault,
)
from pytest_bfcl.core.records import Reply, ToolCall
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models import client

SELF_HOSTED = Api("m", "/v1/chat/completions")
for_each_protocol = for_each(SELF_HOSTED, OPENAI, RESPONSES, ANTHROPIC)
CALL = Reply("Let me see.", (ToolCall("", "ls", '{"a": true}'),))


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    set_keys(monkeypatch)
    monkeypatch.setattr(client, "ATTEMPTS", 3)
    monkeypatch.setattr(client, "LONGEST_PAUSE", 0.001)
    monkeypatch.setattr(client, "LONGEST_RETRY_AFTER", 0)


def ask(api, *answers, entry=QUESTION, **changes):
    """The outcome or the error, and the bodies sent. The last answer is given again and again."""
    left = itertools.chain(answers, itertools.repeat(answers[-1]))
    with json_server(lambda _: next(left)) as server:
        try:
            outcome = converse(api.profile(server.origin, **{"stream": True} | changes), [entry])
        except BfclError as cause:
            outcome = cause
    return outcome, [request.body for request in server.posts]


def ask_slowly(api, serve, events, **changes):
    server = serve(lambda _: Response(body=(e if e is RESET else encoded(e) for e in events())))
    return converse(api.profile(server.url, stream=True, **changes)).replies[0]


def untimed(replies):
    """Also without the form of an empty list of calls, which a stream does not carry."""
    return [
        replace(reply, latency=0, time_to_first_token=0, listed_no_calls=False) for reply in replies
    ]


@for_each(SELF_HOSTED, *ALL)
def test_streaming_changes_no_reply_and_no_history(api):
    entries = [official("parallel_multiple_0"), official("multi_turn_base_0")]
    replies, api = right_replies(entries), replace(api, check=lambda body: None)
    whole, asked = api.talk(entries, replies)
    streaming = replace(api, reply=lambda *given: as_stream(events_of(api.reply(*given))))
    streamed, asked_to_stream = streaming.talk(entries, replies, stream=True)

    assert all(streamed.verdicts)
    assert untimed(streamed.replies) == untimed(whole.replies)
    assert all(0 < reply.time_to_first_token < reply.latency for reply in streamed.replies)
    assert not any(reply.time_to_first_token for reply in whole.replies)
    added = {"stream": True}
    if api.path.endswith("completions"):
        added["stream_options"] = {"include_usage": True}
    assert [each.body for each in asked_to_stream] == [each.body | added for each in asked]
    assert not any("stream" in each.body for each in asked)


def test_the_anthropic_stand_in_streams_what_the_sdk_understands():
    body = ANTHROPIC.reply(CALL, 1)
    with json_server(lambda _: as_stream(events_of(body))) as server:
        sdk = Anthropic(base_url=server.origin)
        with sdk, sdk.messages.stream(model="m", max_tokens=9, messages=[]) as stream:
            assert stream.get_final_message().model_dump(exclude_none=True) == body


def test_the_completions_endpoint_streams_text():
    texts = [
        {"choices": [{"text": each, "finish_reason": None}]} for each in ("[f(", ")]<e", "nd>")
    ]
    stream = as_stream([*texts, {"choices": [{"text": "", "finish_reason": "stop"}]}])
    outcome, [sent] = ask(
        SELF_HOSTED, stream, entry=Prompt(QUESTION, (), text="a", stop=("<end>",))
    )
    assert (outcome.replies[0].text, sent["prompt"], sent["stream"]) == ("[f()]", "a", True)


@for_each_protocol
def test_a_stream_that_ends_early_is_asked_again_and_never_scored(api):
    events = events_of(api.reply(CALL, 1))
    ending = ('"finish_reason": "stop"', "response.completed", "message_delta")
    end = next(n for n, e in enumerate(events) if any(w in json.dumps(e) for w in ending))
    outcome, sent = ask(api, as_stream([]), as_stream(events[:end]), as_stream(events))
    assert (outcome.replies[0].tool_calls[0].arguments, len(sent)) == ('{"a": true}', 3)
    outcome, _ = ask(api, as_stream([*events[:end], DONE]))
    assert type(outcome) is BrokenStream
    assert "no finish reason" in str(outcome)


def test_failed_requests_and_broken_streams_do_not_use_up_each_others_tries():
    busy, broken = (503, {"error": "Busy."}), as_stream([chunk(content="N")])
    answer = as_stream([chunk("stop", content="No.")])
    outcome, _ = ask(SELF_HOSTED, busy, busy, broken, broken, busy, answer)
    assert outcome.replies[0].text == "No."
    outcome, sent = ask(SELF_HOSTED, *[busy, broken] * 9, answer)
    assert (type(outcome), len(sent)) == (BrokenStream, 2 * client.ATTEMPTS)


@for_each_protocol
def test_a_connection_that_breaks_is_a_fault_unless_the_reply_was_complete(api, serve):
    events = events_of(api.reply(CALL, 1))
    with pytest.raises(TransientFault, match="connection"):
        ask_slowly(api, serve, lambda: [*events[:4], RESET])
    assert ask_slowly(api, serve, lambda: [*events, RESET]).text == CALL.text


@for_each(SELF_HOSTED, ANTHROPIC)
def test_a_connection_that_stays_open_after_the_end_is_not_waited_for(api, serve):
    over = threading.Event()

    def events():
        yield from events_of(api.reply(CALL, 1))
        over.wait(60)

    assert ask_slowly(api, serve, events, timeout=30).text == CALL.text
    over.set()


ERROR = {"message": "The engine died.", "code": 400}
ERROR_EVENTS = {
    "vllm": (SELF_HOSTED, {"error": ERROR}),
    "vllm, older": (SELF_HOSTED, {"object": "error", **ERROR}),
    "transformers": (SELF_HOSTED, {"error": ERROR["message"]}),
    "llama.cpp, older": (SELF_HOSTED, b"error: %b\n\n" % json.dumps(ERROR).encode()),
    "plain words": (SELF_HOSTED, b"event: error\ndata: The engine died.\n\n"),
    "openrouter": (OPENAI, {"choices": [{"error": ERROR, "finish_reason": "error"}]}),
    "responses": (RESPONSES, {"type": "error", **ERROR}),
    "responses, failed": (RESPONSES, {"type": "response.failed", "response": {"error": ERROR}}),
    "anthropic": (ANTHROPIC, {"type": "error", "error": ERROR | {"code": None}}),
}


@pytest.mark.parametrize(("api", "error"), ERROR_EVENTS.values(), ids=list(ERROR_EVENTS))
def test_an_error_event_is_asked_again_though_the_stream_goes_on(api, error):
    events = events_of(api.reply(CALL, 1))
    outcome, sent = ask(api, as_stream([*events[:4], error, *events[4:]]))
    assert (type(outcome), len(sent)) == (BrokenStream, 3)
    assert "The engine died." in str(outcome)


def _streamed(status, body):
    if "error" in body:
        error = body["error"]
        code = {"status_code": status} if isinstance(error, dict) else {}
        return as_stream([chunk(content=""), {"error": error | code if code else error}, DONE])
    return as_stream(chat_events(body))


@pytest.mark.parametrize(
    ("response", "meaning", "asked"),
    [
        pytest.param(response, meaning, asked, id=f"{meaning.__name__}: {name}")
        for table, meaning, asked in [
            (responses.MALFORMED_CALLS, MalformedCall, 1),
            (responses.OVERFLOWS, ContextOverflow, 1),
            ({n: r for n, r in responses.WITHHELD.items() if r[0] == 200}, Fault, 1),
            (responses.TRANSIENT, TransientFault, 3),
        ]
        for name, response in table.items()
        if name not in ("gemini, no message", "no reason")
    ],
)
def test_a_response_means_the_same_in_a_stream(response, meaning, asked):
    outcome, sent = ask(SELF_HOSTED, _streamed(*response))
    kind = TransientFault if type(outcome) is BrokenStream else type(outcome)
    assert (kind, len(sent)) == (meaning, asked)


@pytest.mark.parametrize("response", responses.ANSWERS.values(), ids=list(responses.ANSWERS))
def test_an_answer_without_a_call_passes_irrelevance(response):
    outcome, _ = ask(SELF_HOSTED, _streamed(*response))
    assert all(outcome.verdicts)
    assert outcome.replies[0].time_to_first_token


@pytest.mark.parametrize(("begun", "mended"), [("", True), ("I", False)])
def test_an_error_after_the_first_token_is_not_about_the_history(begun, mended):
    history = Prompt(QUESTION, ({"role": "assistant", "content": ""}, *QUESTION.turns[0].messages))
    failing = as_stream([chunk(content=begun), {"error": ERROR}])
    _, sent = ask(SELF_HOSTED, failing, as_stream([chunk("stop", content="No.")]), entry=history)
    assert (sent[1] != sent[0]) == mended


@for_each_protocol
def test_arguments_that_lose_a_piece_are_judged_as_they_came(api):
    events = events_of(api.reply(CALL, 1))
    last_piece = [n for n, e in enumerate(events) if '"e}"' in str(encoded(e))][-1]
    garbled = as_stream(events[:last_piece] + events[last_piece + 1 :])
    no_call = as_stream(events_of(api.reply(Reply("No."), 2)))
    outcome, sent = ask(api, garbled, no_call, entry=official("multi_turn_base_0"))
    assert outcome.replies[0].tool_calls[0].arguments == '{"a": tru'
    assert outcome.verdicts[0].status == "failed"
    if api is not SELF_HOSTED:
        api.check(sent[1])


@pytest.mark.parametrize("kept", ["output_item|delta", "output_item", "added|delta", "completed"])
def test_the_responses_api_behind_a_gateway_that_drops_parts(kept):
    body = RESPONSES.reply(CALL, 1)
    events = [e for e in events_of(body) if any(word in e["type"] for word in kept.split("|"))]
    ending = {"type": "response.completed", "response": body | {"output": []}}
    outcome, _ = ask(RESPONSES, as_stream([*events, ending]))
    [reply] = outcome.replies
    assert (reply.text, reply.tool_calls[0].arguments) == (CALL.text, '{"a": true}')


@for_each(SELF_HOSTED, OPENAI)
def test_refused_stream_options_are_left_out_from_then_on(api):
    refused = 422, {"detail": [{"type": "extra_forbidden", "loc": ["body", "stream_options"]}]}
    no_call = as_stream([chunk("stop", content="No.")])
    _, sent = ask(api, refused, no_call, entry=official("multi_turn_base_0"))
    assert [("stream_options" in each, each["stream"]) for each in sent[:3]] == [
        (True, True),
        *[(False, True)] * 2,
    ]


@for_each(SELF_HOSTED, OPENAI)
@pytest.mark.parametrize(
    ("stream", "answer", "kind", "advice"),
    [
        (False, refusal("This model only support stream mode"), RunAborted, "Pass "),
        (False, refusal("Stream must be set to true"), RunAborted, "Pass "),
        (False, as_stream([chunk("stop"), DONE]), TransientFault, "it is a stream"),
        (True, refusal("Cannot use tools with stream", 500), RunAborted, "Leave out "),
        (True, refusal("You must be verified to stream this model"), RunAborted, "Leave out "),
    ],
)
def test_a_server_that_insists_on_one_way_gets_advice(api, stream, answer, kind, advice):
    outcome, _ = ask(api, answer, stream=stream)
    assert type(outcome) is kind
    assert advice in str(outcome)


@for_each_protocol
def test_the_first_token_is_not_the_first_event_nor_the_last(api, serve):
    def events():
        for event in events_of(api.reply(CALL, 1)):
            if any(f'"{piece}"' in str(encoded(event)) for piece in ("Thi", "e}")):
                time.sleep(0.1)
                yield b": ping\n\n"
                time.sleep(0.4 * ("e}" in str(event)))
            yield event

    reply = ask_slowly(api, serve, events)
    assert 0.1 <= reply.time_to_first_token <= reply.latency - 0.1


@for_each(SELF_HOSTED, OPENAI)
def test_limits_of_time_and_size_hold_while_reading(api, serve):
    def drip():
        while True:
            yield chunk(content="a")
            time.sleep(0.02)

    with pytest.raises(TimedOut):
        ask_slowly(api, serve, drip, timeout=0.15)
    with pytest.raises(LimitExceeded):
        ask_slowly(api, serve, lambda: itertools.repeat(chunk(content="a" * 9999)))
