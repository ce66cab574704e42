"""The Responses API labels a message as commentary or as the final answer."""

from dataclasses import replace

import pytest
from hosted_apis import RESPONSES, refusal, right_replies, set_keys
from model_support import QUESTION, official
from openai.types.responses import EasyInputMessage, ResponseOutputMessage
from stream_stand_ins import as_stream, events_of

from pytest_bfcl.core.records import Reply, ToolCall

COMMENTARY = "Let me check."
whole_and_streamed = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


@pytest.fixture(autouse=True)
def _keys(monkeypatch):
    set_keys(monkeypatch)


def message(text, phase):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    head = {"type": "message", "id": "msg", "role": "assistant", "status": "completed"}
    item = head | {"content": content, "phase": phase}
    ResponseOutputMessage.model_validate(item)
    return item


def commented(reply, number, signed=False):
    body = RESPONSES.reply(replace(reply, text=None), number)
    thought, *calls = body["output"]
    final = [message(reply.text, "final_answer")] if reply.text else []
    return body | {
        "output": [thought] * signed + [message(COMMENTARY, "commentary"), *final, *calls]
    }


def talk(entry, replies, stream=False, signed=False, **changes):
    def respond(reply, number):
        body = commented(reply, number, signed)
        return as_stream(events_of(body)) if stream else body

    return replace(RESPONSES, reply=respond).talk([entry], replies, stream=stream, **changes)


def said_by_the_model(request):
    items = [item for item in request.body["input"] if item.get("role") == "assistant"]
    for item in items:
        (ResponseOutputMessage if "id" in item else EasyInputMessage).model_validate(item)
    return [
        (item.get("phase"), item["content"][0]["text"] if "id" in item else item["content"])
        for item in items
    ]


@whole_and_streamed
def test_commentary_is_kept_and_not_judged(stream):
    answer = "[math.factorial(number=5)]"
    outcome, _ = talk(official("simple_python_1"), [Reply(answer)], stream, format="python")
    assert all(outcome.verdicts)
    assert [(r.text, r.reasoning) for r in outcome.replies] == [(answer, COMMENTARY)]


@whole_and_streamed
def test_commentary_alone_is_the_text(stream):
    outcome, _ = talk(QUESTION, [Reply()], stream)
    assert [(r.text, r.reasoning) for r in outcome.replies] == [(COMMENTARY, "")]


@whole_and_streamed
@pytest.mark.parametrize("signed", [False, True], ids=["no reasoning", "encrypted reasoning"])
@pytest.mark.parametrize("format", ["native", "python", "codegeex4"])
def test_every_phase_goes_back(format, signed, stream):
    entry = official("multi_turn_base_0")
    replies = right_replies([entry], format)
    outcome, requests = talk(entry, replies, stream, signed, format=format)

    assert all(outcome.verdicts)
    expected = [
        (phase, text)
        for reply in replies[: len(requests) - 1]
        for phase, text in (("commentary", COMMENTARY), ("final_answer", reply.text))
        if text
    ]
    assert {phase for phase, _ in expected} == {"commentary", "final_answer"}
    assert said_by_the_model(requests[-1]) == expected


def test_phases_outlast_reasoning_that_the_api_refuses():
    entry = official("multi_turn_base_0")
    first, *rest = right_replies([entry])
    refused = refusal("The encrypted_content could not be verified.")
    _, requests = talk(
        entry, [replace(first, tool_calls=first.tool_calls[:1]), refused, *rest], signed=True
    )
    kinds = [[item.get("type") for item in each.body["input"]] for each in requests[1:3]]
    assert ["reasoning" in each for each in kinds] == [True, False]
    assert said_by_the_model(requests[2]) == [("commentary", COMMENTARY)]


def test_a_broken_call_goes_back_after_its_commentary():
    broken = Reply(tool_calls=(ToolCall("", "ls", "{"),))
    _, requests = talk(official("multi_turn_base_0"), [broken, *[Reply("No.")] * 9], signed=True)
    assert said_by_the_model(requests[1]) == [("commentary", COMMENTARY), (None, "ls({)")]


@pytest.mark.parametrize("kept_in", ["output_item.added", "output_item.done", "completed"])
def test_a_stream_may_give_the_phase_only_once(kept_in):
    def respond(reply, number):
        events = events_of(commented(reply, number))
        for event in events:
            if "item" in event and not event["type"].endswith(kept_in):
                event["item"] = event["item"] | {"phase": None}
        if kept_in != "completed":
            body = events[-1]["response"]
            events[-1]["response"] = body | {
                "output": [i | {"phase": None} for i in body["output"]]
            }
        return as_stream(events)

    outcome, _ = replace(RESPONSES, reply=respond).talk([QUESTION], [Reply("Hi.")], stream=True)
    assert [(r.text, r.reasoning) for r in outcome.replies] == [("Hi.", COMMENTARY)]
