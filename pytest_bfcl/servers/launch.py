"""Finds or starts the server for a run, and ends one that it started."""

import http.client
import json
import os
import shutil
import socket
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import RunAborted, UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.models.profile import Profile, checked_url, public_url
from pytest_bfcl.models.providers.listing import find_model, read_listing
from pytest_bfcl.servers.codegeex4_tokenizer import REPLACEMENT, SPECIAL_TOKEN_IDS, is_codegeex4
from pytest_bfcl.servers.programs import HOST, USUAL_PORT, ServerProgram, program_for
from pytest_bfcl.servers.server_process import ServerProcess, running

USUAL_URL_VARIABLE = "BFCL_LOCAL_URL"
LOG_NAME = "server.log"
PROGRESS_SECONDS = 15.0
_POLL_SECONDS = 0.1
_ANSWER_SECONDS = 3.0
_POST_SECONDS = 30.0
_LOG_LINES_SHOWN = 30
_KILLED = 137
# NVIDIA, AMD, any GPU under WSL, and accelerators such as TPUs and Gaudi.
_GPU_DEVICES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "/dev/accel", "/dev/accel0")

Tell = Callable[[str], None]


@contextmanager
def served(
    profile: Profile, log_folder: Path | None, tell: Tell, look_first: bool
) -> Iterator[Profile]:
    """The profile with its server's URL and its name there.

    With `look_first`, a vLLM that already serves the model at its usual address is used.
    Without a `log_folder`, the server's log is a temporary file.
    """
    engine = program_for(profile)
    seen = ""
    # An adapter's name says nothing about its weights, so adapters always get a new server.
    if look_first and engine.name == "vllm" and not profile.launch.lora:
        found, seen = _find_running(profile)
        if found:
            tell(f"Using {found.model} at {public_url(found.base_url[0])}")
            yield found
            return
    port = _free_port()
    # A wrong option is named even where the engine is missing.
    engine.arguments(port)
    start = engine.find()
    if start is None:
        raise UsageError(_how_to_serve(engine, seen))
    for line in filter(None, [seen, *engine.warnings()]):
        tell(line)
    root = f"http://{HOST}:{port}"
    with ExitStack() as stack:
        folder = log_folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        log = folder / LOG_NAME
        kept = log_folder is not None
        tell(f"Starting {engine.name} for {engine.model}" + (f"; its log is {log}" if kept else ""))
        while True:
            server = stack.enter_context(running([*start, *engine.arguments(port)], log))
            launched = _Launched(engine, server, root, str(log) if kept else "its output")
            try:
                launched.wait_until_ready(tell)
                break
            except RunAborted:
                cause = "" if server.exit_code is None else server.cause_of_death()
                if not (plainer := engine.without_refused_default(cause)):
                    raise
            tell(f"{engine.name} has no prefix caching for this model, and is started without it")
            engine = plainer
        if is_codegeex4(profile):
            launched.check_special_tokens(tell)
        try:
            yield replace(
                engine.served_profile(),
                base_url=(f"{root}/v1",),
                headers={},
                keyless=True,
                concurrency=profile.concurrency or launched.slots(),
            )
        finally:
            if server.exit_code is not None:
                tell(launched.describe_exit("during the run"))


def _find_running(profile: Profile) -> tuple[Profile | None, str]:
    """The profile for the server at the usual address, or else a sentence on what is there."""
    url = checked_url(os.environ.get(USUAL_URL_VARIABLE) or f"http://{HOST}:{USUAL_PORT}/v1")
    shown = public_url(url)
    # The user did not give this address, so it is only sent a key that the profile names.
    key = profile.api_key()
    headers = ({"Authorization": f"Bearer {key}"} if key else {}) | profile.request_headers()
    status, body = _request(f"{url.rstrip('/')}/models", headers)
    if status is None:
        return None, f"No server answers at {shown}."
    listed = read_listing(body)
    if not listed:
        return None, f"What answers at {shown} lists no models (HTTP {status})."
    try:
        name = find_model(replace(profile, check_model=True), listed, shown)["id"]
    except UsageError:
        names = ", ".join(json.dumps(each["id"][:100]) for each in listed[:4])
        return None, f"The server at {shown} has {names}, and not {profile.model}."
    return replace(profile, model=name, base_url=(url,), keyless=key is None), ""


def has_gpu() -> bool:
    return any(Path(each).exists() for each in _GPU_DEVICES) or bool(shutil.which("nvidia-smi"))


def _no_gpu_advice() -> str:
    return (
        f"Pass {setting('base_url', 'URL')} for a server on another machine, or run `make demo` in "
        "a clone of pytest-bfcl to score a small model on the CPU."
    )


def _how_to_serve(engine: ServerProgram, seen: str) -> str:
    if engine.needs_gpu and not has_gpu():
        problem = (
            f"This machine has no GPU, so {engine.model} cannot be started here.\n"
            f"{_no_gpu_advice()}\n"
            f"On a machine with a GPU, {engine.how_to_install}, and repeat this."
        )
    else:
        problem = (
            f"{engine.name} is not installed, so {engine.model} cannot be started.\n"
            f"To have it started for you, {engine.how_to_install}, and repeat this."
        )
    return (
        f"{seen} {problem}\nOr start it wherever {engine.name} is installed:\n"
        f"    {engine.shell_command()}\n"
        f"and add {setting('base_url', f'http://{HOST}:{USUAL_PORT}/v1')} (for another machine, "
        "put its address in both)."
    ).lstrip()


@dataclass(frozen=True)
class _Launched:
    """A server that this run started. `root` is its URL without `/v1`."""

    engine: ServerProgram
    process: ServerProcess
    root: str
    log_name: str

    def wait_until_ready(self, tell: Tell) -> None:
        engine = self.engine
        started = told = time.monotonic()
        while True:
            ready = _request(f"{self.root}/health", {})[0] == 200
            now = time.monotonic()
            if self.process.exit_code is not None:
                raise RunAborted(self.describe_exit("before it was ready", self._advice()))
            if ready:
                tell(f"{engine.name} is ready after {now - started:.0f} s")
                return
            if now - started > engine.launch.timeout:
                raise RunAborted(
                    f"{engine.name} was not ready after {engine.launch.timeout:g} s. If it needs "
                    f"longer, raise `launch.timeout` in the profile.\n{self._log_end()}"
                )
            if now - told >= PROGRESS_SECONDS:
                told = now
                latest = engine.profile.redact("".join(self.process.last_lines(1)))
                tell(f"{engine.name} is loading ({now - started:.0f} s): {latest[:120]}")
            time.sleep(_POLL_SECONDS)

    def slots(self) -> int | None:
        """How many requests llama.cpp works on at once. More would only wait in its queue."""
        if self.engine.name != "llama.cpp":
            return None
        slots = _field(_request(f"{self.root}/props", {})[1], "total_slots")
        return slots if isinstance(slots, int) and slots > 0 else None

    def check_special_tokens(self, tell: Tell) -> None:
        """With other ids, CodeGeeX4 would get a garbled prompt and score low with no error."""
        engine, text = self.engine, "".join(SPECIAL_TOKEN_IDS)
        question: Json = {"prompt": text, "add_special_tokens": False}
        if engine.name == "llama.cpp":
            question = {"content": text}
        status, body = _request(f"{self.root}/tokenize", {}, question)
        found, wanted = _field(body, "tokens"), list(SPECIAL_TOKEN_IDS.values())
        if found == wanted:
            return
        if b"padding_side" in body:
            problem = "its code does not work with transformers 4.45 and later"
        elif isinstance(found, list):
            problem = f"it encodes {text} as {found[:20]}, and the model needs {wanted}"
        else:
            answer = f"HTTP {status}" if status else "no answer"
            tell(f"The ids of CodeGeeX4's special tokens are unchecked: /tokenize gave {answer}")
            return
        fix = "Use a checkpoint with the tokenizer of"
        if engine.tokenizer_flag:
            fix = f"In {setting('serve_args')}, set {engine.tokenizer_flag} to a copy of"
        raise RunAborted(
            f"{engine.name} has the wrong tokenizer for CodeGeeX4: {problem}. {fix} {REPLACEMENT}."
        )

    def describe_exit(self, when: str, advice: str = "") -> str:
        """The cause comes first, then any advice, then the end of the log."""
        code = self.process.exit_code
        cause = self.engine.profile.redact(self.process.cause_of_death())
        if code == _KILLED:
            cause = "it was killed, perhaps for lack of memory"
        first = f"{self.engine.name} ended {when}, with exit code {code}: {cause or 'no output'}"
        return "\n".join(filter(None, [first, advice, self._log_end()]))

    def _advice(self) -> str:
        advice = [self.engine.advice(self.process.cause_of_death())]
        # The start was tried anyway, because an engine may be built for the CPU.
        if self.engine.needs_gpu and not has_gpu():
            advice.append(f"This machine has no GPU. {_no_gpu_advice()}")
        return "\n".join(filter(None, advice))

    def _log_end(self) -> str:
        lines = "".join(f"\n    {line}" for line in self.process.last_lines(_LOG_LINES_SHOWN))
        return f"The end of {self.log_name}:{self.engine.profile.redact(lines)}"


def _field(body: bytes, name: str) -> Any:
    try:
        return json.loads(body)[name]
    except (ValueError, LookupError, TypeError):
        return None


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def _request(
    url: str, headers: dict[str, str], body: Json | None = None
) -> tuple[int | None, bytes]:
    """A GET, or a POST of `body`, with no proxy or redirect. No answer gives the status None."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    if url.startswith("https"):
        opener.add_handler(urllib.request.HTTPSHandler())
    try:
        request = urllib.request.Request(url, headers=headers)
        if body is not None:
            request.data = json.dumps(body).encode()
            request.add_header("Content-Type", "application/json")
        with opener.open(request, timeout=_POST_SECONDS if body else _ANSWER_SECONDS) as response:
            return response.status, response.read(limits.RESPONSE_BYTES)
    except (OSError, http.client.HTTPException):
        return None, b""
