"""Fetches a page that a model asks for, and turns it into the form that it asks for."""

import subprocess
import sys
import time

from pytest_bfcl.core.errors import Fault
from pytest_bfcl.tools import addresses, sender

CONVERSION_SECONDS = 20.0
# Many sites turn away a client that does not look like a browser.
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Language": "en",
}


def fetch_page(url: str) -> str:
    """Raises Fault. The time limit covers all redirects, and the address rule each of them."""
    deadline = time.monotonic() + sender.SECONDS
    for _ in range(sender.REDIRECTS + 1):
        seconds = deadline - time.monotonic()
        response = sender.get(url, _HEADERS, seconds, addresses.public_addresses)
        if response.status >= 400:
            raise Fault(f"the server answered with status {response.status}")
        if not response.redirect:
            return response.text
        url = response.redirect
    raise Fault(f"there are more than {sender.REDIRECTS} redirects")


def convert_page(html: str, mode: str) -> str:
    """In a process that can be stopped: Python's HTML parser takes hours on some broken pages."""
    command = [sys.executable, "-m", "pytest_bfcl.tools.page_text", mode]
    page = html.encode(errors="replace")
    try:
        done = subprocess.run(
            command, input=page, capture_output=True, timeout=CONVERSION_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise Fault("the page took too long to convert") from None
    except subprocess.CalledProcessError:
        raise Fault("the page could not be converted") from None
    return done.stdout.decode()
