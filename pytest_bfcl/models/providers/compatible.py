"""Self-hosted, OpenAI-compatible servers, over plain aiohttp: a tenth of an SDK's CPU time."""

import asyncio
import json
import urllib.request
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import aiohttp

from pytest_bfcl import limits
from pytest_bfcl.errors import Fault, RunAborted, TransientFault, Unreachable, UsageError
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile, public_url
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.listing import find_model
from pytest_bfcl.models.providers.openai_wire import read_completion, sampling_fields
from pytest_bfcl.models.providers.statuses import error_for
from pytest_bfcl.records import Json, Reply

_CONNECT_SECONDS = 10
_LISTING_SECONDS = 10
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Fields of vLLM's completions endpoint that other servers may refuse.
_TOKEN_FIELDS = ("add_special_tokens", "stop_token_ids")


class CompatibleProvider(Provider):
    concurrency = 64

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self._address = urlsplit(url or "")
        self._shown_url = public_url(url or "")
        self._model = profile.model
        self._takes_token_fields = True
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
        listing = find_model(self.profile, await self._list_models(), self._shown_url)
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
        try:
            return [each for each in json.loads(body)["data"] if isinstance(each["id"], str)]
        except (ValueError, LookupError, TypeError, RecursionError):
            # Not every server lists its models.
            return []

    async def alive(self) -> bool:
        try:
            await self._list_models()
        except Fault:
            return False
        return True

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        with_token_fields = prompt.text is not None and self._takes_token_fields
        path = "chat/completions" if prompt.text is None else "completions"
        status, body, retry_after = await self._send(path, self._body(prompt, max_tokens))
        if status != 200:
            text = body.decode(errors="replace")
            if with_token_fields and status in (400, 422) and any(f in text for f in _TOKEN_FIELDS):
                self._takes_token_fields = False
                return await self.complete(prompt, max_tokens)
            raise error_for(status, text, retry_after)
        try:
            completion = json.loads(body)
        except (ValueError, RecursionError):
            start = body[:200].decode(errors="replace")
            raise TransientFault(f"the response is not JSON: {start}") from None
        return read_completion(completion, prompt)

    def _body(self, prompt: Prompt, max_tokens: int | None) -> bytes:
        fields: Json = {"model": self._model, "max_tokens": max_tokens}
        if prompt.text is None:
            fields["messages"] = prompt.messages
        elif self._takes_token_fields:
            fields |= {"prompt": prompt.text, "add_special_tokens": False}
            if prompt.stop_token_ids:
                fields["stop_token_ids"] = prompt.stop_token_ids
        else:
            # This server adds the special tokens itself.
            fields["prompt"] = prompt.text.removeprefix(prompt.prefix)
        if prompt.stop:
            fields["stop"] = prompt.stop
        body = json.dumps(fields | sampling_fields(self.profile))
        if prompt.tools and prompt.text is None:
            body = f'{body[:-1]}, "tools": {prompt.tools.json}}}'
        return body.encode()

    async def _send(self, path: str, body: bytes | None = None) -> tuple[int, bytes, Any]:
        assert self._session is not None
        url = urlunsplit(self._address._replace(path=f"{self._address.path.rstrip('/')}/{path}"))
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
