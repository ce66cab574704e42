"""The executable categories with `live` set, against a loopback stand-in for every service."""

import time
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from web_stand_in import stand_in

from pytest_bfcl.core.answers import ExpectedResults
from pytest_bfcl.core.records import Entry, Reply, Transcript, Turn
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.tools import sender
from pytest_bfcl.tools.executable import services

KEYS = {
    "RAPID_API_KEY": "rapid-secret",
    "GEOCODE_API_KEY": "geocode-secret",
    "OMDB_API_KEY": "omdb-secret",
    "EXCHANGERATE_API_KEY": "exchange-secret",
}
MOVIE = "get_movie_rating(movie_name='Up')"


@pytest.fixture
def web(monkeypatch):
    """Every request goes to the stand-in, and `origins` tells where it was meant to go."""
    real_get = sender.get

    def get(url, headers, seconds):
        parts = urlsplit(url)
        server.origins.append(f"{parts.scheme}://{parts.netloc}")
        response = real_get(f"{server.url}{parts.path}?{parts.query}", headers, seconds)
        return replace(response, redirect=response.redirect.replace(server.url, server.origins[-1]))

    for name, key in KEYS.items():
        monkeypatch.setenv(name, key)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(sender, "get", get)
    monkeypatch.setattr(sender, "RETRY_PAUSES", (0,))
    monkeypatch.setattr(services, "GEOCODE_PAUSE", 0)
    with stand_in() as server:
        server.origins = []
        yield server


def judge(entry, text):
    entry = replace(entry, live=True)
    step = FORMATS["python"]().read(Reply(text), entry)
    verdict = judge_transcript(entry, Transcript(entry.id, ((step,),)))
    assert "secret" not in repr(verdict)
    return verdict


def entry_of(call, match="exact_match"):
    return Entry("case_0", "case", (Turn(()),), (), ExpectedResults((call,), (match,)))


def rest_entry(index):
    return load_category("v4", "rest")[index]


@pytest.mark.parametrize(
    ("call", "path", "response", "value"),
    [
        ("get_weather_data([1, 2])", "/v1/forecast", {"current": {"temperature_2m": 5.5}}, 5.5),
        ("get_coordinates_from_city('X')", "/search", [{"lat": "1", "lon": "2"}], ["1", "2"]),
        (
            "convert_currency(3, 'EUR', 'JPY')",
            "/v6/exchange-secret/latest/EUR",
            {"conversion_rates": {"JPY": 2}},
            6.0,
        ),
        ("get_zipcode_by_ip_address('a')", "/json/a", {"message": "private"}, "private"),
        ("get_coordinate_by_ip_address('a')", "/json/a", {"lat": 1, "lon": 2}, [1, 2]),
        (
            "get_stock_history('A', '1d')",
            "/api/v1/markets/stock/history",
            {"body": {str(day): day for day in range(12)}},
            {str(day): day for day in range(2, 12)},
        ),
        ("retrieve_holiday_by_year(2020, 'FR')", "/api/v3/publicholidays/2020/FR", [7], [7]),
    ],
)
def test_values_come_from_the_response(web, call, path, response, value):
    web.answer = lambda request: (200, response)
    verdict = judge(entry_of(call), "math_factorial(n=4)")
    assert verdict.differences[0].expected == repr(value)
    assert [request.path for request in web.seen] == [path]


def test_the_key_goes_in_at_send_time_and_an_equal_request_is_sent_once(web):
    web.answer = lambda request: (200, {"list": [{"definition": "bright"}]})
    call = "find_term_on_urban_dictionary(term='lit')"
    assert judge(entry_of(call), call)
    (request,) = web.seen
    assert (request.query, request.headers["X-RapidAPI-Key"]) == ({"term": "lit"}, "rapid-secret")


@pytest.mark.parametrize(("amount", "passes"), [(110, True), (130, False)])
def test_the_match_type_applies(web, amount, passes):
    web.answer = lambda request: (200, {"conversion_rates": {"JPY": 2}})
    entry = entry_of("convert_currency(100, 'EUR', 'JPY')", "real_time_match")
    reply = f"convert_currency(amount={amount}, from_currency='EUR', to_currency='JPY')"
    assert judge(entry, reply).passed is passes


def test_a_key_that_the_service_echoes_is_taken_out(web):
    web.answer = lambda request: (200, {"Rated": request.query["t"]})
    verdict = judge(entry_of(MOVIE), "get_movie_rating(movie_name='YOUR-OMDB-API-KEY')")
    assert verdict.differences[0].actual == "'YOUR-OMDB-API-KEY'"


def test_another_service_gets_neither_a_request_nor_a_foreign_key(web):
    web.answer = lambda request: (200, {"Rated": "G"})
    assert not judge(entry_of(MOVIE), "get_weather_data(coordinates=[1, 2])")
    judge(entry_of(MOVIE), "get_movie_rating(movie_name='YOUR-RAPID-API-KEY')")
    assert set(web.origins) == {"https://www.omdbapi.com"}
    assert web.seen[-1].query["t"] == "YOUR-RAPID-API-KEY"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((503, ""), "status 503"),
        ((401, ""), "check OMDB_API_KEY"),
        ((429, ""), "rate limit"),
        ((200, "<html>"), "does not hold"),
        ((200, b"x" * (sender.BODY_BYTES + 1)), "over the limit"),
        ((302, "", {"Location": "https://example.test/"}), "status 302"),
    ],
)
def test_a_service_that_fails_the_reference_call_is_an_error(web, answer, message):
    web.answer = lambda request: answer
    verdict = judge(entry_of(MOVIE), MOVIE)
    assert verdict.status == "error"
    assert message in verdict.message
    assert set(web.origins) == {"https://www.omdbapi.com"}


def test_a_slow_service_is_an_error(web, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS", 0.1)
    web.answer = lambda request: time.sleep(0.5) or (200, {"Rated": "G"})
    verdict = judge(entry_of(MOVIE), MOVIE)
    assert (verdict.status, verdict.kind) == ("error", "timeout")


def test_a_retry_and_a_redirect_within_the_host(web):
    answers = iter([(500, ""), (301, "", {"Location": "/moved"}), (200, {"Rated": "G"})])
    web.answer = lambda request: next(answers)
    assert judge(entry_of(MOVIE), MOVIE)
    assert [request.path for request in web.seen] == ["/", "/", "/moved"]


def test_a_service_that_fails_only_the_models_call_is_a_wrong_answer(web):
    web.answer = lambda request: (200, {"Rated": "G"}) if request.query["t"] == "Up" else (404, "")
    assert judge(entry_of(MOVIE), "get_movie_rating(movie_name='Down')").status == "failed"


def test_no_request_without_the_key(web, monkeypatch):
    monkeypatch.delenv("OMDB_API_KEY")
    assert "set OMDB_API_KEY" in judge(entry_of(MOVIE), MOVIE).message
    assert not web.seen


def test_geocoding_keeps_its_pace(web, monkeypatch):
    monkeypatch.setattr(services, "GEOCODE_PAUSE", 0.2)
    times = []
    web.answer = lambda request: times.append(time.monotonic()) or (200, [{"lat": 1, "lon": 2}])
    assert judge(
        entry_of("get_coordinates_from_city('A')"), "get_coordinates_from_city(city_name='B')"
    )
    assert times[1] - times[0] >= 0.2


def test_every_reference_request_passes_on_its_stored_response(web):
    for entry in load_category("v4", "rest"):
        web.answer = lambda request, entry=entry: (200, entry.expected.response)
        assert judge(entry, entry.expected.call)
    assert len(web.seen) == 70
    assert not any("YOUR-" in f"{each.path}{each.query}{each.headers}" for each in web.seen)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ((404, ""), "executable_checker_rest:wrong_status_code"),
        ((200, "<xml>"), "executable_checker_rest:response_format_error"),
        ((200, {}), "executable_checker_rest:wrong_type"),
        ((200, []), "value_error:exec_result_rest_count"),
        ((200, [{"other": 1}] * 5), "executable_checker_rest:wrong_key"),
    ],
)
def test_rest_is_judged_by_its_response(web, answer, kind):
    entry = rest_entry(65)
    reply = entry.expected.call.replace("/CA", "/XX")
    web.answer = lambda request: answer if "XX" in request.path else (200, entry.expected.response)
    assert judge(entry, reply).kind == kind
    web.answer = lambda request: answer
    assert judge(entry, reply).status == "error"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("//timezone-by-location.p.rapidapi.com", "//example.test"),
        (".com/timezone", ".com:8443/timezone"),
        (".com/timezone", ".com@example.test/timezone"),
        ("Host': 'timezone-by-location", "Host': 'another"),
    ],
)
def test_rest_goes_only_to_the_entrys_host(web, old, new):
    entry = rest_entry(0)
    assert "the host is" in judge(entry, entry.expected.call.replace(old, new)).message
    assert not web.origins


def test_rest_sends_a_key_over_https_and_no_other_header(web):
    entry = rest_entry(0)
    web.answer = lambda request: (200, entry.expected.response)
    reply = entry.expected.call.replace("https", "http")
    assert judge(entry, reply.replace("headers={", "headers={'Host': 'example.test', "))
    assert web.origins == ["https://timezone-by-location.p.rapidapi.com"]
    assert web.seen[0].headers["Host"] != "example.test"
