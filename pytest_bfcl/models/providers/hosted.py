"""What the hosted APIs share. Their makers' SDKs bring the address, the headers and the proxy."""

import json
import re
from types import ModuleType
from typing import Any

from pytest_bfcl.core.errors import (
    BfclError,
    Fault,
    RunAborted,
    TimedOut,
    TransientFault,
    Unreachable,
    UsageError,
)
from pytest_bfcl.core.records import Json, Reply
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile, public_url
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.openai_wire import sampling_fields
from pytest_bfcl.models.providers.statuses import error_for, error_text
from pytest_bfcl.models.providers.streaming.assembler import Assembler
from pytest_bfcl.models.providers.streaming.reader import (
    StreamReader,
    read_whole,
    unasked_stream_hint,
)

_LISTING_SECONDS = 10.0
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


class HostedProvider(Provider):
    """A subclass makes the SDK's client, and translates requests and responses as plain JSON."""

    concurrency = 8
    max_tokens: int | None = None
    chat_only = True
    can_stream = True
    may_cut_prompts = True
    assembler: type[Assembler]
    key_variable: str
    max_tokens_field: str

    def __init__(self, profile: Profile, url: str | None = None) -> None:
        super().__init__(profile, url)
        self.sdk = self.import_sdk()
        self._key = profile.api_key(self.key_variable)
        if not self._key:
            variable = self.key_variable or "`api_key_env` in its profile, and that variable"
            raise UsageError(
                f"{profile.name} needs a key: set {variable} in the environment or in .env"
            )
        self._headers = profile.request_headers()
        self.client: Any = None
        self._facts: Json = {"model": profile.model}
        # Fields of our own choosing that some models refuse, each with a word of the refusal.
        self.dispensable = {"temperature": "temperature"} if profile.temperature == 0 else {}

    def import_sdk(self) -> ModuleType:
        import openai

        return openai

    def make_client(self, **options: Any) -> Any:
        return self.sdk.AsyncOpenAI(base_url=self.url, **options)

    def request(self, prompt: Prompt) -> Json:
        raise NotImplementedError

    def send(self, body: Json) -> Any:
        """The SDK's streaming response. In `extra_body`, the body is spared the SDK's slow walk."""
        raise NotImplementedError

    def read(self, body: Any, prompt: Prompt) -> Reply:
        raise NotImplementedError

    async def open(self) -> Json:
        self.client = self.make_client(
            api_key=self._key,
            max_retries=0,
            timeout=self.profile.timeout,
            default_headers=self._headers,
            # A redirect would take a key in a header of its own to another host.
            http_client=self.sdk.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._facts["url"] = public_url(str(self.client.base_url)).rstrip("/")
        if not await self.alive():
            raise Unreachable(f"cannot connect to {self._facts['url']}")
        return self._facts

    async def alive(self) -> bool:
        """Any answer will do: a key may be good for requests and not for the listing."""
        try:
            async with self.client.models.with_streaming_response.list(timeout=_LISTING_SECONDS):
                return True
        except self.sdk.APIStatusError:
            return True
        except self.sdk.APIConnectionError:
            return False

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        settings = {self.max_tokens_field: max_tokens} if max_tokens else {}
        settings |= sampling_fields(self.profile)
        body = {"model": self.profile.model} | self.request(prompt) | settings
        stream = StreamReader(self.assembler()) if self.profile.stream else None
        if stream:
            body["stream"] = True
        for name in self._facts.get("refused_fields", ()):
            body.pop(name, None)
        try:
            received = await self._post(body, stream)
        except self.sdk.APIStatusError as refusal:
            response = refusal.response
            error = error_for(response.status_code, response.text, response.headers)
            if type(error) is not Fault or response.status_code not in (400, 422):
                raise error from None
            if not self._leave_out_refused(body, str(error)):
                raise _blaming_settings(error, settings) from None
            return await self.complete(prompt, max_tokens)
        reply = self._read_body(received, prompt)
        return stream.timed(reply) if stream else reply

    def _read_body(self, received: bytes, prompt: Prompt) -> Reply:
        try:
            return self.read(json.loads(received), prompt)
        except _MALFORMED:
            shown = error_text(received.decode(errors="replace"))
            hint = unasked_stream_hint(received)
            raise TransientFault(f"the response holds no reply{hint}: {shown}") from None

    def _leave_out_refused(self, body: Json, message: str) -> bool:
        """Notes it in the server's facts, which go into `summary.json`."""
        for name, word in self.dispensable.items():
            if name in body and _names(message, word):
                self._facts["refused_fields"] = sorted(
                    {name, *self._facts.get("refused_fields", ())}
                )
                return True
        return False

    async def _post(self, body: Json, stream: StreamReader | None) -> bytes:
        # Models emit lone surrogates and NaN, which the SDKs cannot encode.
        encoded = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        body = json.loads(encoded, parse_constant=str)
        read = stream.read if stream else read_whole
        try:
            async with self.send(body) as response:
                return await read(response.iter_bytes())
        except self.sdk.APITimeoutError:
            raise TimedOut(f"the request timed out: see {setting('timeout')}") from None
        except self.sdk.APIConnectionError as cause:
            why = type(cause.__cause__).__name__
            kind = Unreachable if why == "ConnectError" else TransientFault
            raise kind(f"no connection to {self._facts['url']}: {why}") from None
        except Exception as cause:
            # While a body is read, the SDKs let their HTTP library's errors through.
            if type(cause).__module__.startswith("httpx"):
                raise TransientFault(f"the connection broke: {type(cause).__name__}") from None
            raise

    async def close(self) -> None:
        if self.client:
            await self.client.close()


def _names(message: str, word: str) -> bool:
    """As a field of the request, and not as a tool's parameter that a schema error quotes."""
    about_tools = re.search(r"schema|tools[.\[]|function_declarations|messages[.\[]", message)
    return not about_tools and bool(re.search(rf"\b{re.escape(word)}\b", message, re.IGNORECASE))


def _blaming_settings(error: BfclError, settings: Json) -> BfclError:
    """A refused setting is in every request, so there is no use in going on."""
    for name in settings:
        if _names(str(error), name):
            return RunAborted(f"the API refuses `{name}` as set ({error}). Change or remove it.")
    return error
