"""The one rule for which values are keys, where masking anything else would change a verdict."""

import base64
import os
import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

NAMES_A_CREDENTIAL = re.compile(
    r"auth(?!or(?!i[sz]))|key|token|secret|(?<![a-z])(?:sig|pat(?![a-z]))|pass|code|cookie|credential",
    re.IGNORECASE,
)
# A placeholder such as `ollama`, or a word such as `postgres`, does not.
LOOKS_LIKE_A_KEY = re.compile(r".{12,}|(?=.*\d)(?=.*[A-Za-z]).{8,}|sk-.{3,}")


def without_keys(text: str) -> str:
    """For a message of a team's own code, which may quote any key in the environment."""
    named = (value for name, value in os.environ.items() if NAMES_A_CREDENTIAL.search(name))
    for key in sorted(filter(LOOKS_LIKE_A_KEY.fullmatch, named), key=len, reverse=True):
        text = text if key.startswith(os.sep) else text.replace(key, "***")
    return text


def credentials_in(address: str) -> Iterator[str]:
    """In each spelling that a server may echo. Text that is no URL has none."""
    try:
        url = urlsplit(address)
    except ValueError:
        return
    for name, _, value in (pair.partition("=") for pair in url.query.split("&")):
        if NAMES_A_CREDENTIAL.search(name):
            yield from (value, unquote(value))
    if url.password:
        login = unquote(f"{url.username}:{url.password}").encode("latin-1", "replace")
        yield from (url.password, unquote(url.password), base64.b64encode(login).decode())
        if not LOOKS_LIKE_A_KEY.fullmatch(url.password):
            # It may be a plain word elsewhere, so it counts only with the start of its URL.
            yield f"{url.scheme}://{url.username}:{url.password}"
