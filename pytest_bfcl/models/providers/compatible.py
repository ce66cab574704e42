"""Self-hosted, OpenAI-compatible servers, over plain aiohttp: a tenth of an SDK's CPU time."""

import asyncio
import json
import urllib.request
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import aiohttp

from pytest_bfcl.core.errors import (
    BfclError,
    Fault,
    RunAborted,
    TransientFault,
    Unreachable,
    UsageError,
)
from pytest_bfcl.core.records import Json, Reply
from pytest_bfcl.formats.prompts import Messages, Prompt
from pytest_bfcl.models.profile import Profile, public_url
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.listing import find_model, is_transformers, read_listing
from pytest_bfcl.models.providers.openai_wire import read_completion, sampling_fields
from pytest_bfcl.models.providers.prefix_cache import PREFIX_CACHING, CacheWatch, is_off_in_metrics
from pytest_bfcl.models.providers.statuses import OldTokenizer, error_for
from pytest_bfcl.models.providers.streaming.chat import USAGE_OPTIONS, ChatAssembler
from pytest_bfcl.models.providers.streaming.reader import (
    StreamReader,
    read_whole,
    unasked_stream_hint,
)

_CONNECT_SECONDS = 10
_LISTING_SECONDS = 10
_METRICS_SECONDS = 2
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Fields of vLLM's completions endpoint that other servers may refuse.
_TOKEN_FIELDS = ("add_special_tokens", "stop_token_ids", "skip_special_tokens")
# By `owned_by`: servers that accept `add_special_tokens` and pay no heed to it.
_ALWAYS_ADD_SPECIAL_TOKENS = ("llamacpp", "sglang")
# `transformers serve` decodes greedily at any temperature, unless the checkpoint or this says so.
_DO_SAMPLE = {"generation_config": json.dumps({"do_sample": True})}

# Ollama's `owned_by`, and the fields with which its own API refuses a prompt that is too long.
_OLLAMA, _DO_NOT_CUT = "library", {"truncate": False, "shift": False}


class CompatibleProvider(Provider):
    adapts_concurrency = True
    can_stream = True
    may_cut_prompts = True

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self._address = urlsplit(url or "")
        base = self._address.path.rstrip("/")
        self._urls = {
            path: urlunsplit(self._address._replace(path=f"{base}/{path}"))
            for path in ("models", "completions", "chat/completions")
        }
        metrics = f"{base.removesuffix('/v1')}/metrics"
        self._urls["metrics"] = urlunsplit(self._address._replace(path=metrics))
        self._facts: Json = {}
        self._cache = CacheWatch()
        self._sampling = sampling_fields(profile)
        self._shown_url = public_url(url or "")
        self._model = self._checkpoint = profile.model
        self._takes_token_fields = True
        self._heeds_add_special_tokens = True
        self._needs_do_sample = False
        self._asks_for_usage = profile.stream
        self._adds_prefix: dict[str, bool] = {}
        self._measuring = asyncio.Lock()
        self._session: aiohttp.ClientSession | None = None
        self._headers = {"Content-Type": "application/json"}
        key = profile.api_key("OPENAI_API_KEY")
        if key and not self._address.username:
            self._headers["Authorization"] = f"Bearer {key}"
        self._headers |= profile.request_headers()
        # Looked up once: aiohttp's `trust_env` does it again for every request.
        host = self._address.hostname or ""
        direct = host in _LOOPBACK or urllib.request.proxy_bypass(host)
        self._proxy = None if direct else urllib.request.getproxies().get(self._address.scheme)

    async def open(self) -> Json:
        self._session = aiohttp.ClientSession(
            headers=self._headers,
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=4),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        listed = await self._list_models()
        if any(each.get("owned_by") in _ALWAYS_ADD_SPECIAL_TOKENS for each in listed):
            self._heeds_add_special_tokens = False
        self._needs_do_sample = bool(self._sampling.get("temperature")) and is_transformers(listed)
        listing = find_model(self.profile, listed, self._shown_url)
        self._model = listing["id"]
        if listing.get("owned_by") == _OLLAMA:
            self._sampling = _DO_NOT_CUT | self._sampling
        self._checkpoint = str(listing.get("root") or self.profile.model)
        meta = listing.get("meta")
        context = listing.get("max_model_len") or (isinstance(meta, dict) and meta.get("n_ctx"))
        facts = {
            "url": self._shown_url,
            "model": self._model,
            "root": listing.get("root"),
            "owned_by": listing.get("owned_by"),
            "context_length": context,
        }
        self._facts = {name: fact for name, fact in facts.items() if fact}
        if facts["owned_by"] == "vllm" and is_off_in_metrics(await self._metrics()):
            self._facts[PREFIX_CACHING] = False
        return self._facts

    async def _metrics(self) -> bytes:
        """Empty where a proxy keeps them to itself."""
        try:
            return (await asyncio.wait_for(self._send("metrics"), _METRICS_SECONDS))[1]
        except (asyncio.TimeoutError, BfclError):
            return b""

    async def _list_models(self) -> list[Json]:
        try:
            status, body, _ = await asyncio.wait_for(self._send("models"), _LISTING_SECONDS)
        except asyncio.TimeoutError:
            raise Unreachable(f"{self._shown_url} did not answer in {_LISTING_SECONDS} s") from None
        if status == 401:
            raise error_for(status, body.decode(errors="replace"))
        if status in (502, 503, 504):
            raise TransientFault(f"{self._shown_url} is not ready: HTTP {status}")
        return read_listing(body)

    async def alive(self) -> bool:
        try:
            await self._list_models()
        except Fault:
            return False
        return True

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        if prompt.prefix and not self._heeds_add_special_tokens:
            await self._measure(prompt.prefix)
        with_token_fields = prompt.text is not None and self._takes_token_fields
        with_do_sample, with_usage_options = self._needs_do_sample, self._asks_for_usage
        path = "chat/completions" if prompt.text is None else "completions"
        request = self._body(prompt, max_tokens)
        stream = StreamReader(ChatAssembler()) if self.profile.stream else None
        status, body, headers = await self._send(path, request, stream)
        if status == 200:
            completion = _parsed(body)
            reply = read_completion(completion, prompt)
            self._cache.add(prompt, completion.get("usage"))
            if self._cache.is_off:
                self._facts[PREFIX_CACHING] = False
            return stream.timed(reply) if stream else reply
        text = body.decode(errors="replace")
        refused = text if status in (400, 422) else ""
        if with_token_fields and any(field in refused for field in _TOKEN_FIELDS):
            self._takes_token_fields = self._heeds_add_special_tokens = False
        elif with_do_sample and any(field in refused for field in _DO_SAMPLE):
            self._needs_do_sample = False
        elif with_usage_options and any(field in refused for field in USAGE_OPTIONS):
            self._asks_for_usage = False
        else:
            raise self._error(status, text, headers)
        return await self.complete(prompt, max_tokens)

    def _error(self, status: int, text: str, headers: Mapping[str, str]) -> BfclError:
        error = error_for(status, text, headers)
        if isinstance(error, OldTokenizer):
            return RunAborted(f"{error}. {_tokenizer_advice(self.profile, self._checkpoint)}")
        return error

    async def _measure(self, prefix: str) -> None:
        """Whether a server puts the prefix before a prompt depends on its tokenizer, so ask it."""
        async with self._measuring:
            if prefix not in self._adds_prefix:
                bare, prefixed = [await self._count_tokens(text) for text in ("a", f"{prefix}a")]
                # "a" is one token, so the rest of `bare` is what the server adds.
                unknown = not bare or not prefixed
                self._adds_prefix[prefix] = unknown or 0 < prefixed - bare <= bare - 1

    async def _count_tokens(self, text: str) -> int:
        request = json.dumps({"model": self._model, "prompt": text, "max_tokens": 1})
        status, body, headers = await self._send("completions", request.encode())
        if status != 200:
            raise self._error(status, body.decode(errors="replace"), headers)
        try:
            return int(json.loads(body)["usage"]["prompt_tokens"])
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            return 0

    def _body(self, prompt: Prompt, max_tokens: int | None) -> bytes:
        fields: Json = {"model": self._model, "max_tokens": max_tokens}
        encoded = ""
        if prompt.text is None:
            given = prompt.messages
            messages = given if isinstance(given, Messages) else Messages(given)
            encoded = f', "messages": {messages.json}'
            encoded += f', "tools": {prompt.tools.json}' if prompt.tools else ""
            if self.profile.template_variables:
                fields["chat_template_kwargs"] = self.profile.template_variables
        else:
            added = prompt.prefix if self._adds_prefix.get(prompt.prefix) else ""
            fields["prompt"] = prompt.text.removeprefix(added)
            if self._heeds_add_special_tokens:
                fields["add_special_tokens"] = False
            if self._takes_token_fields:
                # The markers around a call are special tokens in many vocabularies.
                fields["skip_special_tokens"] = False
            if self._takes_token_fields and prompt.stop_token_ids:
                fields["stop_token_ids"] = prompt.stop_token_ids
        if self._needs_do_sample:
            fields |= _DO_SAMPLE
        if self.profile.stream:
            fields["stream"] = True
        if self._asks_for_usage:
            fields |= USAGE_OPTIONS
        if prompt.stop:
            fields["stop"] = prompt.stop
        body = json.dumps(fields | self._sampling)
        return f"{body[:-1]}{encoded}}}".encode()

    async def _send(
        self, path: str, body: bytes | None = None, stream: StreamReader | None = None
    ) -> tuple[int, bytes, Mapping[str, str]]:
        assert self._session is not None
        url = self._urls[path]
        method = "GET" if body is None else "POST"
        try:
            async with self._session.request(
                method, url, data=body, proxy=self._proxy, allow_redirects=False
            ) as response:
                read = stream.read if stream and response.status == 200 else read_whole
                received = await read(response.content.iter_any())
                return response.status, received, response.headers
        except aiohttp.ClientSSLError as cause:
            raise RunAborted(f"no secure connection to {self._shown_url}: {cause}") from None
        except aiohttp.InvalidURL:
            raise UsageError(f"{self._shown_url!r} is not a valid URL") from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as cause:
            why = getattr(cause, "strerror", None) or "timed out"
            raise Unreachable(f"cannot connect to {self._shown_url}: {why}") from None
        except (aiohttp.ClientError, OSError) as cause:
            raise TransientFault(f"the connection broke: {type(cause).__name__}") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def _tokenizer_advice(profile: Profile, checkpoint: str) -> str:
    from pytest_bfcl.servers.codegeex4_tokenizer import is_codegeex4
    from pytest_bfcl.servers.programs import serve_command

    launch = replace(profile.launch, trust_remote_code=True)
    if checkpoint != profile.model:
        launch = replace(launch, args=(*launch.args, "--served-model-name", profile.model))
    served = replace(profile, model=checkpoint, launch=launch)
    if is_codegeex4(served):
        return f"Start the server like this instead: {serve_command(served)}"
    return "Start the server with --tokenizer, and a tokenizer that needs no code of its own."


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        start = body[:200].decode(errors="replace")
        hint = unasked_stream_hint(body)
        raise TransientFault(f"the response is not JSON{hint}: {start}") from None
