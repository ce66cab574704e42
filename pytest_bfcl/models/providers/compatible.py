"""Self-hosted, OpenAI-compatible servers, over plain aiohttp: a tenth of an SDK's CPU time."""

import asyncio
import json
import urllib.request
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import aiohttp

from pytest_bfcl import limits
from pytest_bfcl.errors import Fault, RunAborted, TransientFault, Unreachable, UsageError
from pytest_bfcl.formats.prompts import Messages, Prompt
from pytest_bfcl.models.profile import Profile, public_url
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.listing import find_model, read_listing
from pytest_bfcl.models.providers.openai_wire import read_completion, sampling_fields
from pytest_bfcl.models.providers.statuses import error_for
from pytest_bfcl.models.providers.strict_history import without_unanswered_calls
from pytest_bfcl.records import Json, Reply

_CONNECT_SECONDS = 10
_LISTING_SECONDS = 10
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Fields of vLLM's completions endpoint that other servers may refuse.
_TOKEN_FIELDS = ("add_special_tokens", "stop_token_ids")
# By `owned_by`: servers that accept `add_special_tokens` and pay no heed to it.
_ALWAYS_ADD_SPECIAL_TOKENS = ("llamacpp", "sglang")


class CompatibleProvider(Provider):
    concurrency = 64

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self._address = urlsplit(url or "")
        base = self._address.path.rstrip("/")
        self._urls = {
            path: urlunsplit(self._address._replace(path=f"{base}/{path}"))
            for path in ("models", "completions", "chat/completions")
        }
        self._sampling = sampling_fields(profile)
        self._shown_url = public_url(url or "")
        self._model = profile.model
        self._takes_token_fields = True
        self._heeds_add_special_tokens = True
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
        listing = find_model(self.profile, listed, self._shown_url)
        self._model = listing["id"]
        meta = listing.get("meta")
        context = listing.get("max_model_len") or (isinstance(meta, dict) and meta.get("n_ctx"))
        facts = {
            "url": self._shown_url,
            "model": self._model,
            "root": listing.get("root"),
            "owned_by": listing.get("owned_by"),
            "context_length": context,
        }
        return {name: fact for name, fact in facts.items() if fact}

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
        path = "chat/completions" if prompt.text is None else "completions"
        status, body, retry_after = await self._send(path, self._body(prompt, max_tokens))
        if status != 200:
            text = body.decode(errors="replace")
            if with_token_fields and status in (400, 422) and any(f in text for f in _TOKEN_FIELDS):
                self._takes_token_fields = self._heeds_add_special_tokens = False
                return await self.complete(prompt, max_tokens)
            # Officially a call with broken arguments stays in the history, which vLLM may refuse.
            # That is the model's doing, and must not make an error of its entry.
            mended = without_unanswered_calls(prompt.messages)
            if status == 400 and mended != list(prompt.messages):
                return await self.complete(replace(prompt, messages=mended), max_tokens)
            raise error_for(status, text, retry_after)
        try:
            completion = json.loads(body)
        except (ValueError, RecursionError):
            start = body[:200].decode(errors="replace")
            raise TransientFault(f"the response is not JSON: {start}") from None
        return read_completion(completion, prompt)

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
        status, body, retry_after = await self._send("completions", request.encode())
        if status != 200:
            raise error_for(status, body.decode(errors="replace"), retry_after)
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
            if self._takes_token_fields and prompt.stop_token_ids:
                fields["stop_token_ids"] = prompt.stop_token_ids
        if prompt.stop:
            fields["stop"] = prompt.stop
        body = json.dumps(fields | self._sampling)
        return f"{body[:-1]}{encoded}}}".encode()

    async def _send(self, path: str, body: bytes | None = None) -> tuple[int, bytes, Any]:
        assert self._session is not None
        url = self._urls[path]
        method = "GET" if body is None else "POST"
        try:
            async with self._session.request(
                method, url, data=body, proxy=self._proxy, allow_redirects=False
            ) as response:
                received = bytearray()
                while chunk := await response.content.readany():
                    received += chunk
                    limits.require(len(received), limits.RESPONSE_BYTES, "the response's size")
                return response.status, bytes(received), response.headers.get("Retry-After")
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
