"""One blocking GET, bounded in time and size, for every tool that reaches the web."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from pytest_bfcl.core.errors import Fault, TimedOut, TransientFault, Unreachable

if TYPE_CHECKING:
    from yarl import URL

SECONDS = 20.0
BODY_BYTES = 3_000_000
REDIRECTS = 10
RETRY_PAUSES: tuple[float, ...] = (1, 4, 10)
_CONNECT_SECONDS = 7
_REDIRECT_STATUSES = (301, 302, 303, 307, 308)

# Given a host, the only addresses that a request to it may connect to.
Locate = Callable[[str], Sequence[str]]


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    text: str
    # The absolute URL that it redirects to, if it does.
    redirect: str = ""

    @property
    def worth_retrying(self) -> bool:
        return self.status == 429 or self.status >= 500


def get(
    url: str, headers: Mapping[str, str], seconds: float, locate: Locate | None = None
) -> Response:
    """Follows no redirect. Raises Fault, whose message never quotes the URL: it may hold a key."""
    import aiohttp

    try:
        # On a thread of its own, for the caller's may have an event loop already.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(_on_new_loop, url, headers, seconds, locate).result()
    except asyncio.TimeoutError:
        raise TimedOut("the request timed out") from None
    except aiohttp.ClientSSLError:
        raise Fault("no verified TLS connection could be made") from None
    except (ValueError, LookupError):
        raise Fault("the URL or a header is not valid") from None
    except OSError as cause:
        raise Unreachable(f"the connection failed ({type(cause).__name__})") from None
    except aiohttp.ClientError as cause:
        raise TransientFault(f"the response was broken ({type(cause).__name__})") from None


def with_retries(send: Callable[[], Response]) -> Response:
    """The first response that is neither 429 nor 5xx, or else the outcome of the last try."""
    for pause in RETRY_PAUSES:
        with suppress(TransientFault):
            if not (response := send()).worth_retrying:
                return response
        time.sleep(pause)
    return send()


def _on_new_loop(
    url: str, headers: Mapping[str, str], seconds: float, locate: Locate | None
) -> Response:
    # Not `asyncio.run`, which would wait for a name lookup that has outlasted the time limit.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(asyncio.wait_for(_get(url, headers, locate), seconds))
    finally:
        loop.close()


async def _get(text: str, headers: Mapping[str, str], locate: Locate | None) -> Response:
    import aiohttp
    from yarl import URL

    url = URL(text)
    if url.scheme not in ("http", "https") or not url.raw_host:
        raise Fault("only http:// and https:// URLs can be fetched")
    if locate is None:
        return await _exchange(text, url, headers, trust_env=True)
    *spares, last = await asyncio.to_thread(locate, url.raw_host)
    # The URL gets the address, so that neither a second lookup nor a proxy can choose another.
    headers = {**headers, "Host": url.origin().raw_authority.removesuffix(_default_port(url))}
    options = {"server_hostname": url.raw_host} if url.scheme == "https" else {}
    for address in spares:
        with suppress(aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return await _exchange(text, url.with_host(address), headers, False, **options)
    return await _exchange(text, url.with_host(last), headers, False, **options)


def _default_port(url: "URL") -> str:
    return ":443" if url.scheme == "https" else ":80"


async def _exchange(
    origin: str, url: "URL", headers: Mapping[str, str], trust_env: bool, **options: Any
) -> Response:
    import aiohttp

    timeout = aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS)
    async with (
        aiohttp.ClientSession(timeout=timeout, trust_env=trust_env) as session,
        session.get(url, headers=headers, allow_redirects=False, **options) as response,
    ):
        if response.status in _REDIRECT_STATUSES and "Location" in response.headers:
            return Response(response.status, "", urljoin(origin, response.headers["Location"]))
        body = bytearray()
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > BODY_BYTES:
                raise Fault(f"the response is over the limit of {BODY_BYTES:,} bytes")
        if "punycode" in (response.charset or "").lower():
            raise Fault("the response is in punycode, which takes too long to decode")
        return Response(response.status, body.decode(response.charset or "utf-8", "replace"))
