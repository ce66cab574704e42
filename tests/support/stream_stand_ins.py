"""The events in which each API streams a body."""

import json

DONE = b"data: [DONE]\n\n"


def encoded(event):
    """Bytes stay as they are. An event with a type is named after it."""
    if isinstance(event, bytes):
        return event
    name = f"event: {event['type']}\n" if "type" in event else ""
    data = json.dumps(event, ensure_ascii=False)
    return f"{name}data: {data}\n\n".encode(errors="backslashreplace")


def pieces(text, size=3):
    return [text[start : start + size] for start in range(0, len(text or ""), size)]


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def call_chunk(index=None, id=None, name=None, arguments=None, **more):
    piece = {"index": index, "id": id, "function": {"name": name, "arguments": arguments}}
    return chunk(tool_calls=[{key: each for key, each in piece.items() if each is not None} | more])


def chat_events(body):
    [choice] = body["choices"]
    message = choice["message"]
    yield chunk(role="assistant", content="")
    for key in ("reasoning", "reasoning_content", "content", "refusal"):
        yield from (chunk(**{key: piece}) for piece in pieces(message.get(key)))
    for index, call in enumerate(message.get("tool_calls") or ()):
        more = {key: call[key] for key in call.keys() & {"type", "extra_content"}}
        yield call_chunk(index, call["id"], call["function"]["name"], "", **more)
        yield from (call_chunk(index, arguments=p) for p in pieces(call["function"]["arguments"]))
    reasons = {key: each for key, each in choice.items() if key.endswith("finish_reason")}
    yield {"choices": [{"index": 0, "delta": {}, **reasons}]}
    yield {"choices": [], "usage": body.get("usage")}
    yield DONE


def responses_events(body):
    yield {"type": "response.created", "response": body | {"status": "in_progress", "output": []}}
    for index, item in enumerate(body["output"]):
        if item["type"] == "function_call":
            kind, text, empty = "function_call_arguments", item["arguments"], {"arguments": ""}
        elif item["type"] == "message":
            kind, text, empty = "output_text", item["content"][0]["text"], {"content": []}
        else:
            kind, text, empty = (
                "reasoning_summary_text",
                item["summary"][0]["text"],
                {"summary": []},
            )
        at = {"output_index": index}
        yield {"type": "response.output_item.added", **at, "item": item | empty}
        yield from ({"type": f"response.{kind}.delta", **at, "delta": p} for p in pieces(text))
        yield {"type": "response.output_item.done", **at, "item": item}
    yield {"type": f"response.{body['status']}", "response": body}


def anthropic_events(body):
    usage = body["usage"]
    start = body | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    yield {"type": "message_start", "message": start}
    yield {"type": "ping"}
    for index, block in enumerate(body["content"]):
        if block["type"] == "tool_use":
            text = json.dumps(block["input"]) if block["input"] else ""
            empty, texts = {"input": {}}, [("input_json", "partial_json", text)]
        else:
            empty = {key: "" for key in ("text", "thinking", "signature") if key in block}
            texts = [(key, key, block[key]) for key in empty]
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        for kind, key, text in texts:
            for piece in [text] if key == "signature" else ["", *pieces(text)]:
                delta = {"type": f"{kind}_delta", key: piece}
                yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    counts = {"input_tokens": None, "output_tokens": usage["output_tokens"]}
    yield {"type": "message_delta", "delta": {"stop_reason": body["stop_reason"]}, "usage": counts}
    yield {"type": "message_stop"}


def events_of(body):
    if "choices" in body:
        return list(chat_events(body))
    return list(responses_events(body) if "output" in body else anthropic_events(body))


def as_stream(events):
    """For `json_server`."""
    return 200, b"".join(map(encoded, events)), {"Content-Type": "text/event-stream"}
