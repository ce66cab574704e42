"""A loopback server that stands in for the web, and remembers what it was asked."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        seen = SimpleNamespace(
            path=url.path, query=dict(parse_qsl(url.query)), headers=self.headers
        )
        self.server.seen.append(seen)
        status, body, headers = (*self.server.answer(seen), {})[:3]
        if isinstance(body, dict | list):
            body = json.dumps(body)
        if isinstance(body, str):
            body = body.encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in():
    """Its `answer` maps a request to `(status, body)` or `(status, body, headers)`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.seen, server.answer = [], lambda request: (200, {})
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
