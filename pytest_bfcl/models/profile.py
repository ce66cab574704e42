"""A model's profile: where the model is, and how to talk to it."""

import base64
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.formats.prompts import Example

IN_PROCESS = "in-process"
ENGINE_NAMES = ("vllm", "sglang", "llama.cpp", "transformers", IN_PROCESS)
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SHORTEST_SECRET = 6
_PREFIX_LENGTH = 12


@dataclass(frozen=True)
class Launch:
    """How to start a server. `engine` is used when no server is given or found."""

    engine: str | None = None
    # The engine's executable, if it is neither in pytest's environment nor on PATH.
    program: str | None = None
    tensor_parallel: int | None = None
    gpu_memory: float | None = None
    context_length: int | None = None
    tool_parser: str | None = None
    reasoning_parser: str | None = None
    dtype: str | None = None
    # Adapter names and their folders or hub ids. The first is the one that is scored.
    lora: dict[str, str] = field(default_factory=dict)
    trust_remote_code: bool = False
    args: tuple[str, ...] = ()
    timeout: float = 1800


@dataclass(frozen=True)
class Prices:
    """Dollars for a million tokens."""

    input: float
    output: float


@dataclass(frozen=True)
class Profile:
    """One model's settings. The fields are the keys of a profile in `bfcl.yaml`."""

    name: str
    # The server's name for it, and the hub id or folder to launch. A base profile has none.
    model: str
    description: str = ""
    # Other names under which a server may list this same model.
    aliases: tuple[str, ...] = ()
    check_model: bool = True
    provider: str = "openai-compatible"
    format: str = "native"
    base_url: tuple[str, ...] = ()
    api_key_env: str | None = None
    api_version: str | None = None
    # `${NAME}` in a value is read from the environment.
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    # None leaves the field out of requests.
    temperature: float | None = 0
    # None, here and for `concurrency`, is the provider's default.
    max_tokens: int | None = None
    sampling: Json = field(default_factory=dict)
    extra_body: Json = field(default_factory=dict)
    concurrency: int | None = None
    timeout: float = 600
    system_prompt: str | None = None
    user_prompt: str | None = None
    examples: tuple[Example, ...] = ()
    chat_template: Path | None = None
    tokenizer: str | None = None
    template_variables: Json = field(default_factory=dict)
    endpoint: Literal["chat", "completions"] | None = None
    launch: Launch = field(default_factory=Launch)
    prices: Prices | None = None
    # Set for a server that the run found or started by itself, which is sent no key.
    keyless: bool = False
    stream: bool = False

    def api_key(self, default_variable: str | None = None) -> str | None:
        """Reads the key. `api_key_env` must be set if it is named; `default_variable` need not."""
        if self.keyless:
            return None
        variable = self.api_key_env or default_variable
        key = os.environ.get(variable or "", "").strip()
        if self.api_key_env and not key:
            raise UsageError(
                f"{self.name} needs a key: set {variable} in the environment or in .env"
            )
        if not key.isprintable() or not key.isascii():
            raise UsageError(f"{variable} holds characters that no key has. Set it again.")
        return key or None

    def request_headers(self) -> dict[str, str]:
        def value_of(found: re.Match[str]) -> str:
            if found[1] not in os.environ:
                raise UsageError(f"a header of {self.name} needs {found[1]}: set it, or use .env")
            return os.environ[found[1]]

        return {name: _VARIABLE.sub(value_of, text) for name, text in self.headers.items()}

    def redact(self, text: str) -> str:
        """Masks secrets, because servers quote keys in errors and libraries quote URLs."""
        named = [self.api_key_env or "", *_VARIABLE.findall(" ".join(self.headers.values()))]
        named += [name for name in os.environ if name.endswith(("_API_KEY", "_TOKEN"))]
        secrets = [os.environ.get(name, "").strip() for name in named]
        secrets += [word for value in self.headers.values() for word in value.split()[-1:]]
        for url in map(urlsplit, self.base_url):
            secrets += [value for _, value in parse_qsl(url.query)]
            secrets += [pair.partition("=")[2] for pair in url.query.split("&")]
            if url.username or url.password:
                login = unquote(f"{url.username}:{url.password or ''}")
                secrets += [url.password or "", login.partition(":")[2]]
                secrets.append(base64.b64encode(login.encode("latin-1", "replace")).decode())
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = _masked(text, secret)
        return text


def _masked(text: str, secret: str) -> str:
    """Masks the secret, even if the message was cut off in the middle of it."""
    before, *pieces = text.split(secret[:_PREFIX_LENGTH])
    rest = secret[_PREFIX_LENGTH:]
    after = (piece[len(os.path.commonprefix([piece, rest])) :] for piece in pieces)  # noqa: RUF071
    return "***".join([before, *after])


def public_url(url: str) -> str:
    """Drops the login and the query, which may hold a key."""
    parts = urlsplit(url)
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, "", ""))


def checked_url(url: str) -> str:
    """Validates the URL, and adds `/v1` to a bare host."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        shown = url.rpartition("@")[2].partition("?")[0]
        raise UsageError(f"{shown!r} is not a URL. Write it like http://localhost:8000/v1")
    return url if parts.path.strip("/") or parts.query else f"{url.rstrip('/')}/v1"
