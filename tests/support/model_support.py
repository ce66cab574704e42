"""Drives models at library level, against loopback servers that speak any JSON protocol."""

import asyncio
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.records import Entry, Turn
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.providers.reference import ReferenceProvider

QUESTION = Entry(
    "question", "own", (Turn(({"role": "user", "content": "Hi."},)),), (), ExpectedRelevance(False)
)


def official(entry_id):
    entries = load_category("v4", entry_id.rpartition("_")[0])
    return next(entry for entry in entries if entry.id == entry_id)


def reference_steps(entry, format):
    """Each prompt of the conversation, with the reply that the ground truth gives to it."""
    provider = ReferenceProvider(None)
    provider.format = format
    conversation, steps = Conversation(entry, format), []

    async def talk():
        while not conversation.done:
            prompt = conversation.prompt
            steps.append((prompt, await provider.complete(prompt, None)))
            conversation.answer(steps[-1][1])

    asyncio.run(talk())
    return steps


@dataclass
class Outcome:
    transcripts: list = field(default_factory=list)
    verdicts: list = field(default_factory=list)
    servers: list = field(default_factory=list)
    told: list = field(default_factory=list)

    @property
    def replies(self):
        return [step.reply for transcript in self.transcripts for step in transcript.steps]


def converse(profile, entries=(QUESTION,), logs=Path(), **options):
    """One entry after the other. Faults are raised. A Prompt among them is sent as it is."""
    model, outcome = Model(profile, **options), Outcome()

    async def talk(client):
        try:
            await client.open()
            outcome.servers = client.servers
            model.format.prepare()
            for entry in entries:
                given = entry if isinstance(entry, Prompt) else None
                conversation = Conversation(given.entry if given else entry, model.format)
                with client.route(conversation.entry) as route:
                    while not conversation.done:
                        conversation.answer(await client.ask(given or conversation.prompt, route))
                transcript = conversation.transcript
                outcome.transcripts.append(transcript)
                outcome.verdicts.append(judge_transcript(conversation.entry, transcript))
        finally:
            await client.close()

    with model.connect(logs, outcome.told.append) as client:
        asyncio.run(talk(client))
    return outcome


@dataclass
class Request:
    path: str
    headers: object
    body: object


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.gets.append(Request(self.path, self.headers, None))
        self._respond({"data": self.server.models})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, self.headers, body)
        self.server.posts.append(request)
        self._respond(self.server.answer(request))

    def _respond(self, answer):
        status, body, *headers = answer if isinstance(answer, tuple) else (200, answer)
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        given = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (given | dict(*headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, address):
        """A client may hang up in the middle of a response."""


@contextmanager
def json_server(answer, models=()):
    """`answer(request)` gives a body, or `(status, body)`, or `(status, body, headers)`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.gets, server.posts = answer, [], []
        server.models = [{"id": each} if isinstance(each, str) else each for each in models]
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.origin}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def completion(text, prompt_tokens=7):
    """Reads as a reply of the chat endpoint and of the completions endpoint."""
    choice = {"text": text, "message": {"role": "assistant", "content": text}}
    return {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 1}}
