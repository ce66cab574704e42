"""A program that starts like an inference engine: `ENGINE_MODE` says how it goes on."""

import json
import os
import signal
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

MODE = os.environ.get("ENGINE_MODE", "")
FOLDER = Path(os.environ["ENGINE_FOLDER"])
RIGHT_TOKENS = '[200, {"tokens": [151329, 151331, 151333, 151335, 151336, 151337, 151338]}]'


class Handler(BaseHTTPRequestHandler):
    health_checks = 0

    def do_GET(self):
        Handler.health_checks += self.path == "/health"
        loading = MODE == "hangs" or Handler.health_checks < 2
        self.respond(503 if loading else 200, {"data": [{"id": sys.argv[2]}], "total_slots": 3})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/tokenize":
            return self.respond(*json.loads(os.environ.get("ENGINE_TOKENIZES", RIGHT_TOKENS)))
        (FOLDER / "asked").touch()
        if MODE == "stalls":
            time.sleep(600)
        text = f"authorization: {self.headers['Authorization']}"
        return self.respond(200, {"choices": [{"text": text, "message": {"content": text}}]})

    def respond(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


def main():
    deaf = "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(600)"
    worker = subprocess.Popen([sys.executable, "-c", deaf])
    if MODE == "deaf":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    record = {
        "arguments": sys.argv[1:],
        "pids": [os.getppid(), os.getpid(), worker.pid],
        "keys": [name for name in os.environ if name.endswith("_API_KEY")],
    }
    with (FOLDER / "starts.jsonl").open("a") as file:
        file.write(json.dumps(record) + "\n")
    print("\x1b[32mLoading weights 10%\rLoading weights 50%\x1b[0m")
    if MODE == "cannot cache" and "--enable-prefix-caching" in sys.argv:
        sys.exit("NotImplementedError: this model does not support prefix caching")
    if MODE == "dies":
        sys.exit(os.environ.get("ENGINE_LAST_WORDS", "CUDA out of memory"))
    host, port = (sys.argv[sys.argv.index(flag) + 1] for flag in ("--host", "--port"))
    HTTPServer((host, int(port)), Handler).serve_forever()


main()
