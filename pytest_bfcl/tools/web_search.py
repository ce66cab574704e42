"""The tools of the web-search categories: a search engine, and pages from the public web."""

import importlib.util
import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import BfclError, Fault, RunAborted
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.tools import pages, sender
from pytest_bfcl.tools.executable.services import read_key, without_key

# `search(keywords, region)` gives the hits, best first, each with `title`, `href` and `body`.
SearchEngine = Callable[[str, str], list[Json]]

BACKEND = "WebSearchAPI"
SERPAPI_KEY = "SERPAPI_API_KEY"
SERPAPI_URL = "https://serpapi.com/search"
_SEARCH_SECONDS = 60.0
_NO_SEARCHES_LEFT = re.compile(r"out of searches|searches (per|for the) month", re.IGNORECASE)

# Protocol: the official tools' wording, which reaches the model.
_NO_RESULTS = "Failed to retrieve the search results from server. Please try again later."
_INVALID_URL = "Invalid URL: {}"
_UNSUPPORTED_MODE = "Unsupported mode: {}"
_FETCH_FAILED = "An error occurred while fetching {}: {}"


def has_web_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("bs4", "html2text"))


def serpapi(keywords: str, region: str) -> list[Json]:
    """DuckDuckGo through SerpAPI, as on the leaderboard."""
    key = read_key(SERPAPI_KEY)
    if not key:
        raise RunAborted(f"web search needs a key: set {SERPAPI_KEY}")
    query = {"engine": "duckduckgo", "q": keywords, "kl": region, "api_key": key}
    url = f"{SERPAPI_URL}?{urlencode(query, errors='replace')}"
    try:
        response = sender.with_retries(lambda: _ask_serpapi(url))
    except RunAborted:
        raise
    except Fault as cause:
        raise Fault(f"SerpAPI gave no answer: {cause}") from None
    if response.status in (401, 403):
        raise RunAborted(f"SerpAPI refused the key (status {response.status}): check {SERPAPI_KEY}")
    if response.status in (400, 414):
        # The model's doing: no keywords, far too many, or an unknown region.
        return []
    if response.status == 429:
        raise Fault(
            "SerpAPI's hourly limit of searches is reached (status 429). Continue later with "
            f"{setting('resume')}, or choose a plan with a higher limit."
        )
    if response.status != 200:
        raise Fault(f"SerpAPI answered with status {response.status}")
    try:
        hits = json.loads(without_key(response.text, key, SERPAPI_KEY)).get("organic_results", [])
        return [
            {"title": hit.get("title", ""), "href": hit["link"], "body": hit.get("snippet", "")}
            for hit in hits
            if "link" in hit
        ]
    except (ValueError, TypeError, AttributeError):
        raise Fault("SerpAPI answered with something other than search results") from None


def _ask_serpapi(url: str) -> sender.Response:
    """Status 429 means either the hourly limit or an empty account, which no retry can mend."""
    response = sender.get(url, {}, _SEARCH_SECONDS)
    if response.status == 429 and _NO_SEARCHES_LEFT.search(response.text):
        raise RunAborted(
            f"the SerpAPI account of {SERPAPI_KEY} has no searches left. Add searches to it, then "
            f"continue with {setting('resume')}."
        )
    return response


class WebSearchAPI:
    """Its public methods are the tools. Unless it is `live`, they send nothing."""

    def __init__(self, show_snippet: bool, live: bool, search: SearchEngine | None = None) -> None:
        self._fields = ("title", "href", "body") if show_snippet else ("title", "href")
        self._live = live
        self._search = search or serpapi

    def search_engine_query(
        self, keywords: str, max_results: int | None = 10, region: str | None = "wt-wt"
    ) -> list[Json] | Json:
        if not self._live:
            return _offline()
        # A bad `max_results` raises here, before a search is paid for.
        wanted = slice(max_results)
        wanted.indices(0)
        hits = self._hits(str(keywords), str(region or "wt-wt"))
        return hits[wanted] if hits else {"error": _NO_RESULTS}

    def fetch_url_content(self, url: str, mode: str = "raw") -> Json:
        if not url.startswith(("http://", "https://")):
            raise ValueError(_INVALID_URL.format(url))
        if not self._live:
            return _offline()
        if mode in ("markdown", "truncate") and not has_web_extra():
            raise Fault(f"web search needs the extra `web`: {install_hint('web')}")
        try:
            return {"content": _content(url, mode)}
        except Fault as cause:
            return {"error": _FETCH_FAILED.format(url, cause)}

    def _hits(self, keywords: str, region: str) -> list[Json]:
        """An engine's failure is a Fault: as a tool result, it would become a wrong answer."""
        try:
            hits: Any = self._search(keywords, region)
        except BfclError:
            raise
        except Exception as cause:
            # Only its type, for the message of an HTTP error often quotes a URL with the key.
            raise Fault(f"the search engine raised {type(cause).__name__}") from cause
        try:
            return [{field: hit[field] for field in self._fields} for hit in hits]
        except (KeyError, TypeError):
            raise Fault(
                "the search engine must return a list of dicts with `title`, `href` and `body`"
            ) from None


def _offline() -> Json:
    return {"error": f"The web cannot be reached without {setting('live_apis')}."}


def _content(url: str, mode: str) -> str:
    if mode not in ("raw", "markdown", "truncate"):
        raise Fault(_UNSUPPORTED_MODE.format(mode))
    page = pages.fetch_page(url)
    content = page if mode == "raw" else pages.convert_page(page, mode)
    # Over this limit the entry would fail, and the size of a page is not the model's doing.
    if len(json.dumps({"content": content})) > limits.TOOL_RESULT_CHARACTERS:
        raise Fault("the page is too long")
    return content
