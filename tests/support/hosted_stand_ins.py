"""Each hosted API's reply to a request, and the rules by which it would refuse one."""

import json
import re

from anthropic.types import Message
from openai.types.chat import ChatCompletion
from openai.types.responses import ResponseFunctionToolCall, ResponseReasoningItem

NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


def chat_reply(reply, number):
    calls = [
        {
            "id": f"c{number:04}{index:04}",
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments},
            "extra_content": {"google": {"thought_signature": "signed"}},
        }
        for index, call in enumerate(reply.tool_calls)
    ]
    message = {"role": "assistant", "content": reply.text, "reasoning_content": "Thinking."}
    choice = {
        "index": 0,
        "finish_reason": "stop",
        "message": message | {"tool_calls": calls or None},
    }
    usage = {"prompt_tokens": 30, "completion_tokens": 4, "total_tokens": 34}
    head = {"id": "r", "created": 0, "model": "m", "object": "chat.completion"}
    body = head | {"choices": [choice], "usage": usage}
    ChatCompletion.model_validate(body)
    return body


def check_chat(body, strict=False):
    assert body.get("tools") != []
    for tool in body.get("tools", ()):
        assert NAME.fullmatch(tool["function"]["name"])
        assert not strict or tool["function"].keys() == {"name", "description", "parameters"}
    waiting, previous, ids = [], None, []
    for message in body["messages"]:
        assert message.keys() <= {
            "role",
            "content",
            "tool_calls",
            "tool_call_id",
            "reasoning_content",
        }
        if message["role"] == "tool":
            assert message["tool_call_id"] == waiting.pop(0)
        else:
            assert not waiting
            waiting = [call["id"] for call in message.get("tool_calls", ())]
            ids += waiting
            assert not strict or message["content"] or waiting
            assert not strict or (previous, message["role"]) != ("tool", "user")
        previous = message["role"]
    assert not waiting
    assert len(ids) == len(set(ids))


def check_strict_chat(body):
    assert "max_completion_tokens" not in body
    check_chat(body, strict=True)


def responses_reply(reply, number):
    summary = [{"type": "summary_text", "text": "Thinking."}]
    thought = {"type": "reasoning", "id": "rs", "summary": summary, "encrypted_content": "signed"}
    calls = [
        {
            "type": "function_call",
            "call_id": f"c{number}_{n}",
            "name": c.name,
            "arguments": c.arguments,
        }
        for n, c in enumerate(reply.tool_calls)
    ]
    ResponseReasoningItem.model_validate(thought)
    for call in calls:
        ResponseFunctionToolCall.model_validate(call)
    content = [{"type": "output_text", "text": reply.text, "annotations": []}]
    said = [{"type": "message", "role": "assistant", "content": content}] if reply.text else []
    usage = {"input_tokens": 30, "output_tokens": 4}
    return {
        "status": "completed",
        "error": None,
        "output": [thought, *said, *calls],
        "usage": usage,
    }


def check_responses(body):
    assert body["store"] is False
    for tool in body.get("tools", ()):
        assert NAME.fullmatch(tool["name"])
        assert tool["strict"] is False
    items = body["input"]
    calls, results = (
        [item["call_id"] for item in items if item.get("type") == kind]
        for kind in ("function_call", "function_call_output")
    )
    assert calls == results == list(dict.fromkeys(calls))
    for item, following in zip(items, [*items[1:], {}], strict=True):
        assert item.get("role") in (None, "developer", "user", "assistant")
        if item.get("type") == "reasoning":
            assert following.get("type") in ("message", "function_call")


def anthropic_reply(reply, number):
    calls = [
        {
            "type": "tool_use",
            "id": f"t{number}_{n}",
            "name": c.name,
            "input": json.loads(c.arguments),
        }
        for n, c in enumerate(reply.tool_calls)
    ]
    said = [{"type": "text", "text": reply.text}] if reply.text else []
    thought = {"type": "thinking", "thinking": "Thinking.", "signature": "signed"}
    usage = {"input_tokens": 5, "cache_read_input_tokens": 25, "output_tokens": 4}
    head = {"id": "r", "type": "message", "role": "assistant", "model": "m"}
    body = head | {"content": [thought, *said, *calls], "stop_reason": "end_turn", "usage": usage}
    Message.model_validate(body)
    return body


def check_anthropic(body):
    assert body["max_tokens"]
    assert json.dumps(body).count('"cache_control"') <= 4
    for tool in body.get("tools", ()):
        assert tool.keys() <= {"name", "description", "input_schema", "cache_control"}
        assert NAME.fullmatch(tool["name"])
        assert all(
            re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", k) for k in tool["input_schema"]["properties"]
        )
    waiting, ids = [], []
    for index, message in enumerate(body["messages"]):
        blocks = message["content"]
        assert message["role"] == ("user", "assistant")[index % 2]
        assert blocks
        assert all(block["text"].strip() for block in blocks if block["type"] == "text")
        assert [block.get("tool_use_id") for block in blocks[: len(waiting)]] == waiting
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
        ids += waiting
    assert len(ids) == len(set(ids))
