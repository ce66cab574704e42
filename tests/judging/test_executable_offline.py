"""The executable categories, offline."""

import ast
import json
import time
from dataclasses import replace

import pytest

from pytest_bfcl.core.answers import ExpectedRequest, ExpectedResults
from pytest_bfcl.core.literals import Evaluator, parse_expression
from pytest_bfcl.core.records import Backend, Call, Entry, Reply, Transcript, Turn
from pytest_bfcl.entries.benchmark.executable import WEB_FUNCTION_NAMES
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import EXECUTABLE
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.tools import sender
from pytest_bfcl.tools.executable.local import LOCAL_FUNCTIONS
from pytest_bfcl.tools.executable.web import WEB_FUNCTIONS
from pytest_bfcl.tools.keys import missing_key


@pytest.fixture(autouse=True)
def nothing_is_sent(monkeypatch):
    monkeypatch.setattr(sender, "get", lambda *_: pytest.fail("a request was sent offline"))


def entries(version="v4"):
    return {entry.id: entry for name in EXECUTABLE for entry in load_category(version, name)}


def entry_of(*calls, match="exact_match", **traits):
    matches = (match,) * len(calls) if isinstance(match, str) else match
    docs = tuple({"name": name, "parameters": {}} for name in ("sell", "echo"))
    return Entry("case_0", "case", (Turn(()),), docs, ExpectedResults(calls, matches), **traits)


def judge(entry, reply, format="python"):
    step = FORMATS[format]().read(Reply(reply) if isinstance(reply, str) else reply, entry)
    return judge_transcript(entry, Transcript(entry.id, ((step,),)))


def reference_calls(entry):
    expected = entry.expected
    for source in [expected.call] if isinstance(expected, ExpectedRequest) else expected.calls:
        node = parse_expression(source)
        name = ast.unparse(node.func)
        doc = next(doc for doc in entry.functions if doc["name"] == name)
        nodes = dict(zip(doc["parameters"]["properties"], node.args, strict=False))
        nodes |= {keyword.arg: keyword.value for keyword in node.keywords}
        yield Call(name, {key: Evaluator().evaluate(value) for key, value in nodes.items()})


@pytest.mark.parametrize("version", ["v3", "v4"])
@pytest.mark.parametrize("format", ["native", "python"])
def test_every_reference_answer_passes_in_reverse_order(version, format):
    verdicts = [
        judge(entry, FORMATS[format]().spell([*reference_calls(entry)][::-1], entry), format)
        for entry in entries(version).values()
    ]
    assert len(verdicts) == 310
    assert [verdict for verdict in verdicts if not verdict] == []


def test_the_functions_are_those_that_the_reference_calls_use():
    used = {call.name for entry in entries().values() for call in reference_calls(entry)}
    assert used == {*LOCAL_FUNCTIONS, *WEB_FUNCTIONS, "requests.get"}
    assert (len(LOCAL_FUNCTIONS), set(WEB_FUNCTIONS)) == (32, WEB_FUNCTION_NAMES)
    assert sum(entry.uses_web for entry in entries().values()) == 106 + 70


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("calc_binomial_probability(4, 2, 0.5)", 0.375),
        ("get_prime_factors(360)", [2, 2, 2, 3, 3, 5]),
        ("get_fibonacci_sequence(1)", [0]),
        ("get_fibonacci_number(7)", 8),
        ("math_lcm(4, 6.0)", 12),
        ("maxPoints([[0, 0], [0, 0], [0, 1], [0, 2], [1, 1]])", 4),
        ("mortgage_calculator(1200, 0, 1)", 100),
        ("polygon_area([(0, 0), (2, 0), (2, 2), (0, 2)])", 4),
        ("linear_regression([0, 1], [1, 3], 4)", 9),
        ("estimate_derivative('lambda t: math.sin(t) + t**2', 0)", 1),
    ],
)
def test_local_values(source, value):
    found = Evaluator(LOCAL_FUNCTIONS).evaluate(parse_expression(source))
    assert found == pytest.approx(value, rel=1e-4)


def test_other_arguments_with_the_same_result_pass():
    assert judge(entry_of("math_gcd(a=12, b=18)"), "[math_gcd(a=6, b=600)]")


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        ("[math_gcd(a=5, b=10)]", "executable_checker:wrong_result", "returned 5, expected 6"),
        ("[math_gcd(a='12', b=18)]", "executable_checker:execution_error", "a must be a number"),
        ("[math_gcd(a=12)]", "executable_checker:execution_error", "'b'"),
        ("[open(file='x')]", "executable_checker:execution_error", "no such function"),
        ("[f(), g()]", "simple_exec_checker:wrong_count", "made 2 calls, expected 1"),
        ("It is six.", "executable_decoder:decoder_failed", "no call could be read"),
        ("[]", "executable_decoder:wrong_output_format", "made no call"),
    ],
)
def test_wrong_answers(reply, kind, message):
    verdict = judge(entry_of("math_gcd(a=12, b=18)", rules="lenient"), reply)
    assert (verdict.status, verdict.kind, verdict.function) == ("failed", kind, "math_gcd")
    assert message in verdict.message


def test_a_call_matches_only_one_reference_call():
    entry = entry_of("math_factorial(n=3)", "math_factorial(n=4)")
    verdict = judge(entry, "[math_factorial(n=3), math_factorial(n=3)]")
    assert verdict.kind == "executable_checker:cannot_find_match"
    assert [(each.expected, each.actual) for each in verdict.differences] == [("24", "6")]


@pytest.mark.parametrize(
    ("match", "reference", "reply", "passes"),
    [
        ("real_time_match", "calculate_mean([100])", "calculate_mean(numbers=[119])", True),
        ("real_time_match", "calculate_mean([100])", "calculate_mean(numbers=[79])", False),
        ("real_time_match", "calculate_mean([-100])", "calculate_mean(numbers=[-110])", True),
        ("structural_match", "sort_array([1, 2])", "sort_array(array=[8, 9])", True),
        ("structural_match", "sort_array([1, 2])", "sort_array(array=[1])", False),
        ("structural_match", "sort_array([1, 2])", "math_factorial(n=2)", False),
    ],
)
def test_match_types(match, reference, reply, passes):
    assert judge(entry_of(reference, match=match), reply).passed is passes


@pytest.mark.parametrize(
    "reply",
    [
        "math_factorial(n=10**9)",
        "get_fibonacci_number(n=10**9)",
        "calculate_permutations(n=10**9, k=10**8)",
        "calc_binomial_probability(n=10**9, k=10**8, p=3)",
        "get_prime_factors(number=2**127 - 1)",
        "calculate_future_value(present_value=1, interest_rate=1, periods=10**12)",
        "mat_mul(matA=[[1]] * 4000, matB=[[1] * 4000])",
        "maxPoints(points=[[1, 2]] * 3000)",
        "calculate_mean(numbers=[1] * 100000)",
        "estimate_derivative(function='lambda x: 9**9**9', x=1)",
        "calculate_investment_value(initial_investment=1, annual_contribution=1, years=10**12, "
        "annual_return=0, inflation_rate=[], adjust_for_inflation=False)",
    ],
)
def test_vast_work_is_a_quick_failure(reply):
    start = time.process_time()
    assert judge(entry_of("math_factorial(n=3)"), reply).kind == "limit_exceeded"
    assert time.process_time() - start < 2


def test_a_list_is_not_repeated_by_a_number():
    reply = "calculate_electrostatic_potential_energy(charge=[1], voltage=10**12)"
    assert "charge must be a number" in judge(entry_of("math_factorial(n=3)"), reply).message


def test_a_lambda_is_not_run_as_code(tmp_path):
    function = f"lambda x: open({str(tmp_path / 'made')!r}, 'w')"
    verdict = judge(entry_of("math_gcd(1, 1)"), f"estimate_derivative(function={function!r}, x=1)")
    assert "name 'open' is not defined" in verdict.message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("reference", "reply", "passes"),
    [
        ("get_weather_data([90.0, 0.0])", "get_weather_data(coordinates=(90, 0))", True),
        ("get_weather_data([90.0, 0.0])", "get_weather_data(coordinates=[0, 90])", False),
        ("get_time_zone_by_coord('1.50', '2')", "get_time_zone_by_coord(long=1.5, lat=2)", True),
        ("get_movie_rating('Up')", "get_movie_director(movie_name='Up')", False),
        ("get_movie_rating('Up')", "get_movie_rating(movie_name='\\ud800')", False),
        (
            "retrieve_city_based_on_zipcode('123')",
            "retrieve_city_based_on_zipcode(zipcode=123)",
            True,
        ),
        (
            "get_stock_history('A', '1d', 'true')",
            "get_stock_history(stock_name='A', interval='1d')",
            True,
        ),
        (
            "convert_currency(5, 'EUR', 'JPY')",
            "convert_currency(amount=6, from_currency='EUR', to_currency='JPY')",
            False,
        ),
    ],
)
def test_a_web_function_must_send_and_derive_the_same(reference, reply, passes):
    verdict = judge(entry_of(reference, match="structural_match"), reply)
    assert verdict.status == ("passed" if passes else "failed")


@pytest.mark.parametrize(
    ("entry_id", "change", "where"),
    [
        ("rest_0", {"timeout": 5, "verify": True, "auth": None}, None),
        ("rest_0", {"params": {"lat": "48.86", "lon": 2.29, "c": 1}}, None),
        ("rest_0", {"params": {"lat": 48.8584, "lon": 2.2945}}, "parameter c"),
        ("rest_0", {"params": {"lat": 48.8584, "lon": -2.2945, "c": 1}}, "parameter lon"),
        ("rest_0", {"params": {"lon": 2.2945, "c": 1}}, "parameter lat"),
        ("rest_0", {"headers": {}}, "header x-rapidapi-key"),
        ("rest_0", {"url": "https://example.test/timezone"}, "the URL"),
        ("rest_6", {"params": {"country": "Peru"}}, "parameter country"),
        ("rest_34", {"url": "http://ip-api.com/json/?fields=country,query", "params": None}, None),
        ("rest_58", {"params": {"t": "barbie", "apikey": "OMDB-API-KEY"}}, None),
        ("rest_58", {"params": {"t": "Barbie", "apikey": "mine"}}, "parameter apikey"),
    ],
)
def test_rest_is_judged_by_its_request(entry_id, change, where):
    entry = entries()[entry_id]
    (call,) = reference_calls(entry)
    verdict = judge(entry, str(replace(call, arguments=call.arguments | change)))
    assert [each.where for each in verdict.differences[:1]] == ([where] if where else [])
    assert verdict.passed is (where is None)


@pytest.mark.parametrize(
    "change",
    [{"lat": 1}, {"url": 7}, {"url": "x"}, {"headers": [1]}, {"params": 3}, {"cert": "None"}],
    ids=json.dumps,
)
def test_rest_fails_where_requests_would_raise(change):
    entry = entries()["rest_0"]
    (call,) = reference_calls(entry)
    verdict = judge(entry, str(replace(call, arguments=call.arguments | change)))
    assert verdict.kind == "executable_checker_rest:execution_error"


def test_missing_key(monkeypatch):
    for name in ("RAPID_API_KEY", "OMDB_API_KEY", "SERPAPI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    both = entry_of("get_movie_rating('Up')", "get_price_by_amazon_ASIN('B0')")
    assert missing_key(both) == "OMDB_API_KEY"
    monkeypatch.setenv("OMDB_API_KEY", "k")
    assert missing_key(both) == missing_key(entries()["rest_0"]) == "RAPID_API_KEY"
    assert missing_key(load_category("v4", "web_search_base")[0]) == "SERPAPI_API_KEY"
    assert missing_key(entry_of("math_factorial(3)", "get_weather_data([1, 2])")) is None


SHOP = """
class Shop:
    def __init__(self):
        self.sold = 0

    def sell(self, items):
        self.sold += len(items)
        items.clear()
        return self.sold

    def echo(self, value):
        return value
"""


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "executable_shop.py").write_text(SHOP)
    return (Backend("executable_shop:Shop", folder=str(tmp_path)),)


def test_own_functions_replace_the_built_in_ones(shop):
    entry = entry_of("sell(['a', 'b'])", backends=shop)
    assert judge(entry, "sell(items=['c', 'd'])")
    assert "returned 1, expected 2" in judge(entry, "sell(items=['c'])").message
    assert "no such function" in judge(entry, "math_factorial(n=2)").message
    assert not judge(entry_of("echo('a (b)')", backends=shop), "echo(value='a(b)')")


def test_own_calls_are_paired_in_the_best_way(shop):
    matches = ("structural_match", "exact_match")
    entry = entry_of("echo(1)", "echo(2)", match=matches, backends=shop)
    assert judge(entry, "[echo(value=2), echo(value=3)]")


def test_a_reference_call_that_raises_is_an_error(shop):
    verdict = judge(entry_of("sell(3)", backends=shop), "sell(items=[])")
    assert verdict.status == "error"
    assert "the reference call sell(3) failed: TypeError" in verdict.message
