"""A scriptable OpenAI-compatible server on loopback."""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    """Anything but a well-formed completion.

    A `body` that is an iterator is streamed, and any other that is not bytes is sent as JSON.
    """

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


RESET = Response(0)
CUT_BODY = Response(200, b'{"id": "chat', {"Content-Length": "500"})


def error(status, message="injected fault", **headers):
    return Response(status, {"error": {"message": message}}, headers)


def calls(*pairs):
    """An assistant message with these (name, arguments) calls."""
    listed = [
        {
            "id": f"c{n}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(args)},
        }
        for n, (name, args) in enumerate(pairs)
    ]
    return {"role": "assistant", "content": None, "tool_calls": listed}


def question(request):
    return next(each["content"] for each in request["messages"] if each["role"] == "user")


class FakeServer(ThreadingHTTPServer):
    """`answer(request)` gives text, an assistant message or a Response."""

    request_queue_size = 256
    block_on_close = False

    def __init__(self, answer=lambda request: "No.", models=("m",)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.models = models
        # Responses to GET by their path. Any other path lists the models.
        self.pages = {}
        self.requests = []
        self.headers_seen = []
        self.dead = False
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.dead = True
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that hangs up is part of several tests."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        models = self.server.pages.get(self.path, self.server.models)
        if isinstance(models, Response):
            return self._send(models)
        listed = [each if isinstance(each, dict) else {"id": each} for each in models]
        return self._send(Response(200, {"data": listed}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers_seen.append(dict(self.headers))
        answer = self.server.answer(request)
        if not isinstance(answer, Response):
            message = (
                {"role": "assistant", "content": answer} if isinstance(answer, str) else answer
            )
            choice = {"message": message, "text": message.get("content")}
            choice["finish_reason"] = message.get("finish_reason", "stop")
            usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
            # Frameworks insist on these.
            about = {"id": "a", "object": "chat.completion", "created": 1, "model": "m"}
            answer = Response(200, about | {"choices": [choice | {"index": 0}], "usage": usage})
        self._send(answer)

    def _send(self, response):
        if response is RESET or self.server.dead:
            self.close_connection = True
            return
        body = response.body
        if isinstance(body, Iterator):
            self._stream(body)
            return
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(response.status)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (headers | response.headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = response is CUT_BODY

    def _stream(self, pieces):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for piece in pieces:
            if piece is RESET or self.server.dead:
                self.close_connection = True
                return
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *arguments):
        pass
