"""A small MCP server with a notebook in its folder, over its standard streams or over HTTP.

It uses no SDK, so that it starts at once and can misbehave. A note's text may ask it to.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

TEXT = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
NOTHING = {"type": "object", "properties": {}}
LOOKS = {"annotations": {"readOnlyHint": True}}
TOOLS = [
    {"name": "write", "description": os.environ.get("ABOUT", "Add a note."), "inputSchema": TEXT},
    {"name": "ring", "description": "Ring the bell.", "inputSchema": NOTHING},
    {"name": "read", "description": "All notes.", "inputSchema": NOTHING, **LOOKS},
    {"name": "about", "description": "The server itself.", "inputSchema": NOTHING, **LOOKS},
]


def said(text, **more):
    return {"content": [{"type": "text", "text": text}], **more}


def misbehave(how):
    # A child of the server must not be left behind either.
    subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(99)", *sys.argv[1:]],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    if how == "crash":
        sys.exit("out of ink")
    while how != "hang":
        sys.stdout.write("x" * 100_000 if how == "flood" else "chatter\n")
    time.sleep(99)


def confirmed(needs_more):
    fields = {"sure": {"type": "boolean"}} | ({"pin": {"type": "string"}} if needs_more else {})
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    asked = {"message": "Your PIN?", "requestedSchema": schema}
    request = {"jsonrpc": "2.0", "id": "q", "method": "elicitation/create", "params": asked}
    print(json.dumps(request), flush=True)
    return json.loads(sys.stdin.readline())["result"].get("content") == {"sure": True}


def call(name, arguments, notes):
    text = arguments.get("text")
    if text in ("crash", "hang", "flood", "chatter"):
        misbehave(text)
    if text == "noise":
        print("saving... ", end="")
    if text in ("confirm", "ask") and not confirmed(needs_more=text == "ask"):
        return said("not confirmed", isError=True)
    if text == "garbled":
        return "written"
    if name == "write" and not text:
        return said("a note needs text", isError=True)
    if name == "write":
        notes.write_text(f"{notes.read_text()}{text}\n")
        return said(f"written to {notes}")
    if name == "about":
        picture = {"type": "image", "data": "AAAA", "mimeType": "image/png"}
        return {"content": [picture], "structuredContent": {"environment": dict(os.environ)}}
    return said(notes.read_text() if name == "read" else "rung")


def answer(request, notes):
    method, given = request.get("method"), request.get("params") or {}
    newest = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
    newest = newest if "NEWEST" in os.environ else {}
    if method == "server/discover" and newest:
        result = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
    elif method == "initialize" and not newest:
        info = {"name": "notes", "version": "1"}
        result = {"protocolVersion": given["protocolVersion"], "capabilities": {"tools": {}}}
        result["serverInfo"] = info
    elif method == "tools/list":
        start = int(given.get("cursor", 0))
        result = {"tools": TOOLS[start : start + 2]} | ({} if start else {"nextCursor": "2"})
    elif method == "tools/call":
        result = call(given["name"], given.get("arguments", {}), notes)
    else:
        return {"jsonrpc": "2.0", "id": request["id"], "error": {"code": -32601, "message": "no"}}
    return {"jsonrpc": "2.0", "id": request["id"], "result": result | newest if newest else result}


def fill(folder):
    (folder / "notes.txt").write_text("first\n")


if __name__ == "__main__":
    print("starting up", flush=True)
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            print(json.dumps(answer(request, Path("notes.txt").absolute())), flush=True)
