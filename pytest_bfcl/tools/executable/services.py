"""The web services of the executable categories, and the only way to send them a request."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import quote, quote_plus, urlencode, urlsplit

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, get_release
from pytest_bfcl.entries.benchmark.wheel import cached_path
from pytest_bfcl.tools import sender

RAPID_KEY = "RAPID_API_KEY"
GEOCODE_HOST = "geocode.maps.co"
GEOCODE_PAUSE = 2.0
_KEYS = {
    GEOCODE_HOST: "GEOCODE_API_KEY",
    "v6.exchangerate-api.com": "EXCHANGERATE_API_KEY",
    "www.omdbapi.com": "OMDB_API_KEY",
}
# The questions of 2024 had no `YOUR-`, and result files from then still have none.
_OLD_PLACEHOLDER = re.compile(r"(?<![\w-])(?:RAPID|GEOCODE|EXCHANGERATE|OMDB)-API-KEY")
_GEOCODING = threading.Lock()

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Request:
    """A GET request. It holds a placeholder for its key, so that it can be shown to anyone."""

    scheme: str
    # With the port and the user name, where the URL has them.
    host: str
    path: str
    query: Pairs = ()
    # Names are in lower case.
    headers: Pairs = ()

    @property
    def endpoint(self) -> str:
        return f"{self.scheme}://{self.host}{self.path}"

    def __str__(self) -> str:
        return f"{self.endpoint}?{urlencode(self.query)}" if self.query else self.endpoint


def key_variable(host: str) -> str | None:
    """The environment variable that holds the key for this host, if it needs one."""
    return RAPID_KEY if host.endswith(".p.rapidapi.com") else _KEYS.get(host)


def placeholder(variable: str) -> str:
    """What the questions call the key."""
    return f"YOUR-{variable.replace('_', '-')}"


def with_current_placeholders(text: str) -> str:
    return _OLD_PLACEHOLDER.sub(r"YOUR-\g<0>", text)


def read_key(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def without_key(text: str, key: str, stand_in: str) -> str:
    for spelling in (key, quote(key, safe=""), quote_plus(key)):
        text = text.replace(spelling, stand_in)
    return text


def send(request: Request) -> sender.Response:
    """Puts the host's own key in, and takes it out of the response again.

    The caller makes sure that the entry names the host. Raises Fault if there is no answer.
    """
    url, headers = str(request), dict(request.headers)
    key = mark = ""
    if variable := key_variable(request.host):
        key, mark = read_key(variable), placeholder(variable)
        if not key:
            raise Fault(f"{request.host} needs a key: set {variable}")
        # A key never travels in the clear, whichever scheme was asked for.
        url = "https" + url.removeprefix(request.scheme).replace(mark, quote(key, safe=""))
        headers = {name: value.replace(mark, key) for name, value in headers.items()}
    try:
        response = sender.with_retries(lambda: _follow(request.host, url, headers))
    except Fault as cause:
        raise type(cause)(f"{request.host} gave no answer: {cause}") from None
    if response.status == 429:
        raise Fault(f"{request.host} answers 429: its rate limit or quota is used up")
    text = without_key(response.text, key, mark) if key else response.text
    return sender.Response(response.status, text)


def describe_status(request: Request, status: int) -> str:
    variable = key_variable(request.host)
    hint = f"; check {variable}" if variable and status in (401, 403) else ""
    return f"{request.host} answered with status {status}{hint}"


def _follow(host: str, url: str, headers: dict[str, str]) -> sender.Response:
    """Follows redirects within the host, and none from https to http."""
    for _ in range(sender.REDIRECTS):
        with _turn(host):
            response = sender.get(url, headers, sender.SECONDS)
        target = urlsplit(response.redirect)
        if target.netloc != host or target.scheme not in ("https", urlsplit(url).scheme):
            break
        url = response.redirect
    return response


@contextmanager
def _turn(host: str) -> Iterator[None]:
    """Spaces out the requests to the geocoder, over all of this user's processes."""
    with ExitStack() as stack:
        if host == GEOCODE_HOST:
            import filelock

            stack.enter_context(_GEOCODING)
            # Where the cache cannot be written, each process keeps the pace by itself.
            with suppress(OSError):
                cache = cached_path(get_release(DEFAULT_VERSION)).parent
                stack.enter_context(filelock.FileLock(cache / "geocode.lock"))
            time.sleep(GEOCODE_PAUSE)
        yield
