"""Loads the retired executable categories, which the wheels keep among their unused data."""

import json
from collections.abc import Iterable

from pytest_bfcl.core.answers import ExpectedRequest, ExpectedResults
from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.entries.benchmark.rows import entry_from_row, read_category, read_rows

WEB_FUNCTION_NAMES = frozenset(
    [
        "convert_currency",
        "find_term_on_urban_dictionary",
        "get_active_covid_case_by_country",
        "get_company_name_by_stock_name",
        "get_coordinate_by_ip_address",
        "get_coordinates_from_city",
        "get_covid_death_by_country",
        "get_movie_director",
        "get_movie_rating",
        "get_price_by_amazon_ASIN",
        "get_product_name_by_amazon_ASIN",
        "get_rating_by_amazon_ASIN",
        "get_stock_history",
        "get_stock_price_by_stock_name",
        "get_time_zone_by_coord",
        "get_weather_data",
        "get_zipcode_by_ip_address",
        "retrieve_city_based_on_zipcode",
        "retrieve_holiday_by_year",
    ]
)
_FOLDER = "unused_datasets"
_REFERENCE_REQUESTS = "executable_eval_sanity_check/api_status_check_ground_truth_rest.json"


def function_name(code: str) -> str:
    """Returns the name of the function in a call that is given as Python text."""
    return code.partition("(")[0].strip()


def needs_web(calls: Iterable[str]) -> bool:
    return any(function_name(code) in WEB_FUNCTION_NAMES for code in calls)


def load_executable(version: str, category: str) -> tuple[Entry, ...]:
    rows = read_category(version, category, f"{_FOLDER}/question/")
    answers = read_category(version, category, f"{_FOLDER}/possible_answer/")
    if category == "rest":
        requests = read_rows(version, f"{_FOLDER}/{_REFERENCE_REQUESTS}")
        return tuple(_rest(version, *each) for each in zip(rows, answers, requests, strict=True))
    return tuple(_results(version, category, *each) for each in zip(rows, answers, strict=True))


def _results(version: str, category: str, row: Json, answer: Json) -> Entry:
    calls = tuple(answer["ground_truth"])
    # The data has a row with more match types than calls.
    expected = ExpectedResults(calls, tuple(answer["execution_result_type"][: len(calls)]))
    uses_web = needs_web(calls)
    return entry_from_row(version, category, row, expected, uses_web=uses_web)


def _rest(version: str, row: Json, answer: Json, request: Json) -> Entry:
    expected = ExpectedRequest(request["ground_truth"], json.loads(answer["ground_truth"]))
    return entry_from_row(version, "rest", row, expected, uses_web=True)
