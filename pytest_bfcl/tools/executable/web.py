"""The 19 functions that ask a web service. Each only describes what it would send and read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from pytest_bfcl.tools.executable.services import (
    GEOCODE_HOST,
    RAPID_KEY,
    Request,
    key_variable,
    placeholder,
)

_HISTORY_LENGTH = 10
_COVID = "covid-193.p.rapidapi.com"
_YAHOO = "yahoo-finance15.p.rapidapi.com"


@dataclass(frozen=True, slots=True)
class WebValue:
    """A value still to be fetched. Two are equal when any response would make them so."""

    request: Request
    # The keys and indexes that lead to it in the response.
    path: tuple[str | int, ...] = ()
    form: Literal["as is", "lat and lon", "number", "last items"] = "as is"
    factor: float = 1
    # The field that stands in where the service has no value, as for a private address.
    otherwise: str = ""

    def derive(self, response: Any) -> Any:
        """Raises LookupError, TypeError or ValueError if the response does not hold the value."""
        try:
            return self._derive(response)
        except LookupError:
            if not self.otherwise:
                raise
            return response[self.otherwise]

    def _derive(self, value: Any) -> Any:
        for step in self.path:
            value = value[step]
        match self.form:
            case "lat and lon":
                return [value["lat"], value["lon"]]
            case "number":
                return self.factor * float(value)
            case "last items" if isinstance(value, dict):
                return dict(list(value.items())[-_HISTORY_LENGTH:])
            case "last items":
                return value[-_HISTORY_LENGTH:]
        return value

    def __repr__(self) -> str:
        place = ".".join(map(str, self.path)) or "the response"
        if self.form in ("lat and lon", "last items"):
            place = f"{self.form} of {place}"
        factor = f"{self.factor} * " if self.factor != 1 else ""
        return f"<{factor}{place} from {self.request}>"


WEB_FUNCTIONS: dict[str, Callable[..., WebValue]] = {}


def _offered(function: Callable[..., WebValue]) -> Callable[..., WebValue]:
    WEB_FUNCTIONS[function.__name__] = function
    return function


def _request(host: str, *segments: object, scheme: str = "https", **query: object) -> Request:
    path = "/" + "/".join(quote(_text(segment), safe=":") for segment in segments)
    pairs = tuple((name, _text(value)) for name, value in query.items())
    if key_variable(host) != RAPID_KEY:
        return Request(scheme, host, path, pairs)
    headers = (("x-rapidapi-key", placeholder(RAPID_KEY)), ("x-rapidapi-host", host))
    return Request(scheme, host, path, pairs, headers)


def _text(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise TypeError(f"expected text or a number, not {type(value).__name__}")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _degrees(value: object) -> float:
    """One spelling for `90`, `90.0` and `"90.00"`, which are the same place to a service."""
    return float(_text(value)) + 0.0


def _key(host: str) -> str:
    return placeholder(key_variable(host) or "")


@_offered
def get_weather_data(coordinates: Any) -> WebValue:
    if not isinstance(coordinates, list | tuple):
        raise TypeError("coordinates must be a list")
    latitude, longitude = map(_degrees, coordinates)
    request = _request(
        "api.open-meteo.com",
        "v1",
        "forecast",
        latitude=latitude,
        longitude=longitude,
        current="temperature_2m",
        temperature_unit="fahrenheit",
    )
    return WebValue(request, ("current", "temperature_2m"))


@_offered
def get_coordinates_from_city(city_name: str) -> WebValue:
    request = _request(GEOCODE_HOST, "search", q=city_name, api_key=_key(GEOCODE_HOST))
    return WebValue(request, (0,), "lat and lon")


@_offered
def convert_currency(amount: float, from_currency: str, to_currency: str) -> WebValue:
    if not isinstance(amount, int | float):
        raise TypeError(f"amount must be a number, not {type(amount).__name__}")
    host = "v6.exchangerate-api.com"
    request = _request(host, "v6", _key(host), "latest", from_currency)
    return WebValue(request, ("conversion_rates", _text(to_currency)), "number", float(amount))


@_offered
def find_term_on_urban_dictionary(term: str) -> WebValue:
    request = _request("mashape-community-urban-dictionary.p.rapidapi.com", "define", term=term)
    return WebValue(request, ("list", 0, "definition"))


def _ip_lookup(ip_address: str) -> Request:
    return _request("ip-api.com", "json", ip_address, scheme="http")


@_offered
def get_coordinate_by_ip_address(ip_address: str) -> WebValue:
    return WebValue(_ip_lookup(ip_address), (), "lat and lon", otherwise="message")


@_offered
def get_zipcode_by_ip_address(ip_address: str) -> WebValue:
    return WebValue(_ip_lookup(ip_address), ("zip",), otherwise="message")


def _covid(country: str, *path: str) -> WebValue:
    return WebValue(_request(_COVID, "statistics", country=country), ("response", 0, *path))


@_offered
def get_covid_death_by_country(country: str) -> WebValue:
    return _covid(country, "deaths", "total")


@_offered
def get_active_covid_case_by_country(country: str) -> WebValue:
    return _covid(country, "cases", "active")


def _product(asin: str, field: str) -> WebValue:
    host = "real-time-amazon-data.p.rapidapi.com"
    return WebValue(_request(host, "product-details", asin=asin, country="US"), ("data", field))


@_offered
def get_rating_by_amazon_ASIN(ASIN: str) -> WebValue:
    return _product(ASIN, "product_star_rating")


@_offered
def get_price_by_amazon_ASIN(ASIN: str) -> WebValue:
    return _product(ASIN, "product_price")


@_offered
def get_product_name_by_amazon_ASIN(ASIN: str) -> WebValue:
    return _product(ASIN, "product_title")


def _markets(*segments: str, **query: Any) -> Request:
    return _request(_YAHOO, "api", "v1", "markets", *segments, **query)


@_offered
def get_company_name_by_stock_name(stock_name: str) -> WebValue:
    return WebValue(_markets("search", search=stock_name), ("body", 0, "name"))


@_offered
def get_stock_price_by_stock_name(stock_name: str) -> WebValue:
    request = _markets("stock", "quotes", ticker=stock_name)
    return WebValue(request, ("body", 0, "regularMarketPrice"), "number")


@_offered
def get_stock_history(stock_name: str, interval: str, diffandsplits: str = "true") -> WebValue:
    query = {"symbol": stock_name, "interval": interval, "diffandsplits": diffandsplits}
    return WebValue(_markets("stock", "history", **query), ("body",), "last items")


@_offered
def retrieve_city_based_on_zipcode(zipcode: str) -> WebValue:
    return WebValue(_request("ziptasticapi.com", zipcode, scheme="http"), ("city",))


@_offered
def retrieve_holiday_by_year(year: str, country: str) -> WebValue:
    return WebValue(_request("date.nager.at", "api", "v3", "publicholidays", year, country))


@_offered
def get_time_zone_by_coord(long: str, lat: str) -> WebValue:
    host = "timezone-by-location.p.rapidapi.com"
    request = _request(host, "timezone", lat=_degrees(lat), lon=_degrees(long), c=1, s=0)
    return WebValue(request, ("Zones", 0, "TimezoneId"))


def _movie(title: str, field: str) -> WebValue:
    host = "www.omdbapi.com"
    return WebValue(_request(host, t=title, apikey=_key(host)), (field,))


@_offered
def get_movie_rating(movie_name: str) -> WebValue:
    return _movie(movie_name, "Rated")


@_offered
def get_movie_director(movie_name: str) -> WebValue:
    return _movie(movie_name, "Director")
