"""A loopback server that plays a fair model: the reference's calls one by one, some wrong.

Prints its base URL. A reply depends only on the request, so both harnesses get the same ones.
"""

import argparse
import asyncio
import json
import random
import socket

from aiohttp import web
from mutations import call

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats import FORMATS

WRONG_SHARE = {"ast": 0.3, "multi_turn": 0.08}
NO_CALL = {"role": "assistant", "content": "That is all that I can do."}


def key_of(messages, tools):
    asked = tuple(each["content"] for each in messages if each["role"] == "user")
    replies = sum(each["role"] == "assistant" for each in messages)
    return asked, replies, tuple(tool["function"]["name"] for tool in tools)


def message_with(calls, entry):
    listed = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in FORMATS["native"]().spell(calls, entry).tool_calls
    ]
    return {"role": "assistant", "content": None, "tool_calls": listed} if calls else NO_CALL


def script():
    draw, replies = random.Random(0), {}
    for entry in load_entries("ast", "multi_turn"):
        episode = Episode(entry)
        while not episode.done:
            prompt = episode.prompt
            calls = reference_calls(entry, prompt.turn)
            if entry.interactive:
                calls = calls[prompt.step : prompt.step + 1]
            if calls and draw.random() < WRONG_SHARE[entry.kind]:
                calls[0] = call(draw, entry, calls[0], as_python=False)
            key = key_of(prompt.messages, prompt.tools)
            episode.step(replies.setdefault(key, message_with(calls, entry)))
    return replies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--name", required=True, help="the model to list")
    parser.add_argument("--latency", type=float, default=0)
    parser.add_argument("--slots", type=int, default=4096)
    options = parser.parse_args()
    replies, slots = script(), asyncio.Semaphore(options.slots)

    async def complete(request):
        body = json.loads(await request.read())
        if options.latency:
            async with slots:
                await asyncio.sleep(options.latency)
        message = replies.get(key_of(body["messages"], body.get("tools", ())), NO_CALL)
        usage = {"prompt_tokens": request.content_length // 4, "completion_tokens": 20}
        return web.json_response({"choices": [{"index": 0, "message": message}], "usage": usage})

    async def models(request):
        return web.json_response({"data": [{"id": options.name}]})

    app = web.Application(client_max_size=1 << 26)
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/v1/models", models)])
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None, backlog=2048)


if __name__ == "__main__":
    main()
