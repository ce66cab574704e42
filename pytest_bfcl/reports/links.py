"""Addresses within the HTML report."""

import re

from pytest_bfcl.explain.causes import Cause

REPORT = "report.html"
_NOT_PLAIN = re.compile(r"[^\w.:-]", re.ASCII)


def link(view: str = "entries", **filters: str) -> str:
    """Builds a link as scripts/address.js does. It avoids `%`, which pytest-html would decode."""
    pairs = (
        f"{key}={_NOT_PLAIN.sub(lambda found: f'~{ord(found[0]):x}~', value)}"
        for key, value in filters.items()
    )
    return "#" + "&".join([view, *pairs])


def cause_key(cause: Cause) -> str:
    """Names a cause in the page's address."""
    place = "elsewhere" if cause.elsewhere else ""
    return ":".join(filter(None, [cause.name, cause.subject, place]))
