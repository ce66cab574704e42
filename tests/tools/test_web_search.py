"""The web-search tools, against loopback stand-ins."""

import itertools
import json
import time
from dataclasses import replace

import pytest
from web_stand_in import stand_in

from pytest_bfcl.conversation import Conversation
from pytest_bfcl.core.errors import Fault, RunAborted
from pytest_bfcl.core.records import Call, Reply
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.tools import addresses, pages, sender, web_search
from pytest_bfcl.tools.toolbox import Toolbox
from pytest_bfcl.tools.web_search import WebSearchAPI

KEY = "serp-secret"
HITS = [{"title": f"t{n}", "link": f"https://example.test/{n}", "snippet": "s"} for n in range(12)]
TOOLS = WebSearchAPI(show_snippet=True, live=True)


@pytest.fixture
def server(monkeypatch):
    with stand_in() as server:
        monkeypatch.setenv("SERPAPI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(web_search, "SERPAPI_URL", f"{server.url}/search")
        monkeypatch.setattr(sender, "RETRY_PAUSES", (0, 0))
        yield server


@pytest.fixture
def site(server, monkeypatch):
    """The stand-in as `site.test`, with the address rule lifted."""
    server.lookups = []
    monkeypatch.setattr(addresses, "resolve", lambda h: server.lookups.append(h) or ["127.0.0.1"])
    monkeypatch.setattr(addresses, "is_public", lambda address: True)
    server.url = f"http://site.test:{server.server_port}"
    return server


def entry_of(category="web_search_base", live=True):
    return replace(load_category("v4", category)[0], live=live)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_public_addresses(address):
    assert addresses.is_public(address)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1"),
        *("169.254.1.1", "100.64.0.1", "192.0.0.9", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "2001:db8::1"),
        *("::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"),
        *("", "localhost", "2130706433"),
    ],
)
def test_other_addresses(address):
    assert not addresses.is_public(address)


def test_one_private_address_rules_a_host_out(monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda host: ["8.8.8.8", "10.0.0.1"])
    with pytest.raises(Fault, match="not a public address"):
        addresses.public_addresses("site.test")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
def test_a_page_on_loopback_is_refused(server, host):
    result = TOOLS.fetch_url_content(f"http://{host}:{server.server_port}/")
    assert "not a public address" in result["error"]
    assert not server.seen


def test_a_page_comes_from_the_address_that_was_checked(site):
    site.answer = lambda request: (200, b"caf\xe9", {"Content-Type": "text/html; charset=latin-1"})
    assert TOOLS.fetch_url_content(f"{site.url}/a b?c=d") == {"content": "café"}
    assert site.lookups == ["site.test"]
    assert site.seen[0].headers["Host"] == f"site.test:{site.server_port}"
    assert (site.seen[0].path, site.seen[0].query) == ("/a%20b", {"c": "d"})


def test_a_redirect_is_followed_and_checked(site, monkeypatch):
    site.answer = lambda r: (200, "here") if r.path == "/new" else (302, "", {"Location": "/new"})
    assert TOOLS.fetch_url_content(site.url) == {"content": "here"}
    verdicts = iter([True, False])
    monkeypatch.setattr(addresses, "is_public", lambda address: next(verdicts))
    assert "not a public address" in TOOLS.fetch_url_content(site.url)["error"]
    assert [request.path for request in site.seen] == ["/", "/new", "/"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, ""), "status 404"),
        ((200, b"a", {"Content-Type": "text/html; charset=unknown"}), "a header is not valid"),
        ((200, b"a", {"Content-Type": "text/html; charset=Punycode"}), "is in punycode"),
        ((302, "", {"Location": "/"}), "more than 10 redirects"),
        ((302, "", {"Location": "file:///nothing"}), "only http:// and https://"),
        ((302, "", {"Location": "http://["}), "not valid"),
        ((200, itertools.repeat(b"x" * 65536)), "over the limit"),
        ((200, "é" * 1_000_000), "too long"),
        ((200, "cut", {"Content-Length": "100"}), "broken"),
    ],
)
def test_a_page_that_fails_is_a_tool_result(site, answer, message):
    site.answer = lambda request: answer
    error = TOOLS.fetch_url_content(site.url)["error"]
    assert error.startswith(f"An error occurred while fetching {site.url}: ")
    assert message in error


def test_a_trickling_page_runs_out_of_time(site, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS", 0.3)
    site.answer = lambda request: (200, (time.sleep(0.02) or b"x" for _ in range(500)))
    assert "timed out" in TOOLS.fetch_url_content(site.url)["error"]


@pytest.mark.skipif(not web_search.has_web_extra(), reason="needs the extra `web`")
def test_modes(site, monkeypatch):
    site.answer = lambda request: (200, "<style>a{}</style><h1>Tïtle</h1><p> Text </p>")
    assert TOOLS.fetch_url_content(site.url, "truncate") == {"content": "Tïtle\nText"}
    assert TOOLS.fetch_url_content(site.url, "markdown")["content"].startswith("# Tïtle\n\nText")
    assert TOOLS.fetch_url_content(site.url, "pdf")["error"].endswith("Unsupported mode: pdf")
    monkeypatch.setattr(pages, "CONVERSION_SECONDS", 0.001)
    assert "too long to convert" in TOOLS.fetch_url_content(site.url, "markdown")["error"]


def test_only_http_urls():
    result = Toolbox(entry_of()).run(Call("fetch_url_content", {"url": "file:///nothing"})).text
    assert result == "Error during execution: Invalid URL: file:///nothing"


def test_search(server):
    server.answer = lambda request: (200, {"organic_results": HITS})
    hits = TOOLS.search_engine_query("a b")
    assert (len(hits), hits[0]) == (10, {"title": "t0", "href": HITS[0]["link"], "body": "s"})
    query = {"engine": "duckduckgo", "q": "a b", "kl": "wt-wt", "api_key": KEY}
    assert server.seen[0].query == query
    call = Call("search_engine_query", {"keywords": "a", "max_results": 1})
    result = Toolbox(entry_of("web_search_no_snippet")).run(call).text
    assert result == str([{"title": "t0", "href": HITS[0]["link"]}])


@pytest.mark.parametrize("answer", [(200, {"error": "no results"}), (400, {"error": "region"})])
def test_a_search_without_hits_is_a_tool_result(server, answer):
    server.answer = lambda request: answer
    assert list(TOOLS.search_engine_query("a")) == ["error"]


def test_a_busy_service_is_tried_again(server):
    answers = iter([(429, ""), (503, ""), (200, {"organic_results": HITS[:1]})])
    server.answer = lambda request: next(answers)
    assert len(TOOLS.search_engine_query("a")) == 1
    assert len(server.seen) == 3


@pytest.mark.parametrize("answer", [(429, KEY), (500, KEY), (200, KEY), (200, [KEY])])
def test_a_service_that_fails_makes_the_entry_an_error(server, answer):
    server.answer = lambda request: answer
    conversation = Conversation(entry_of(), FORMATS["python"]())
    conversation.answer(Reply("[search_engine_query(keywords='a')]"))
    verdict = judge_transcript(conversation.entry, conversation.transcript)
    assert (verdict.status, verdict.message[:7]) == ("error", "SerpAPI")
    assert KEY not in verdict.message


def test_an_account_with_no_searches_left_aborts_the_run_at_once(server):
    server.answer = lambda request: (429, {"error": "Your account has run out of searches."})
    with pytest.raises(RunAborted, match=r"no searches left.*--bfcl-resume"):
        TOOLS.search_engine_query("a")
    assert len(server.seen) == 1


def test_the_hourly_limit_is_retried_and_then_an_error_of_the_entry(server):
    server.answer = lambda request: (429, {"error": "You have exceeded the hourly searches."})
    with pytest.raises(Fault, match="hourly limit") as caught:
        TOOLS.search_engine_query("a")
    assert not isinstance(caught.value, RunAborted)
    assert len(server.seen) == 3


def test_a_wrong_or_missing_key_aborts_the_run(server, monkeypatch):
    server.answer = lambda request: (401, {"error": KEY})
    with pytest.raises(RunAborted, match=r"check SERPAPI_API_KEY$"):
        TOOLS.search_engine_query("a")
    monkeypatch.delenv("SERPAPI_API_KEY")
    with pytest.raises(RunAborted, match="set SERPAPI_API_KEY"):
        TOOLS.search_engine_query("a")
    assert len(server.seen) == 1


def test_a_replacement_engine(server):
    def search(keywords, region):
        return [{"title": keywords, "href": region, "body": "b", "rank": 1}]

    conversation = Conversation(entry_of(), FORMATS["python"](), search=search)
    step = conversation.answer(Reply("[search_engine_query(keywords='a', region='fr-fr')]"))
    assert step.results == (str([{"title": "a", "href": "fr-fr", "body": "b"}]),)
    assert not server.seen


@pytest.mark.parametrize("search", [lambda *_: 1 / 0, lambda *_: [{"title": "t"}], lambda *_: None])
def test_a_replacement_engine_that_fails_is_a_fault(search):
    with pytest.raises(Fault, match="the search engine"):
        WebSearchAPI(True, True, search).search_engine_query("a")


def test_nothing_is_sent_unless_the_entry_is_live(site):
    toolbox = Toolbox(entry_of(live=False))
    calls = [("search_engine_query", {"keywords": "a"}), ("fetch_url_content", {"url": site.url})]
    for call in calls:
        assert "--bfcl-live-apis" in json.loads(toolbox.run(Call(*call)).text)["error"]
    assert not site.seen
    assert not site.lookups
