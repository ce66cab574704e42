"""Which key a live run of an entry needs."""

from pytest_bfcl.core.answers import ExpectedRequest, ExpectedResults
from pytest_bfcl.core.records import Entry
from pytest_bfcl.tools.executable.rest import reference_request
from pytest_bfcl.tools.executable.running import reference_hosts
from pytest_bfcl.tools.executable.services import key_variable, read_key
from pytest_bfcl.tools.web_search import BACKEND, SERPAPI_KEY


def missing_key(entry: Entry) -> str | None:
    """The environment variable that is needed and not set. Web search is taken to use SerpAPI."""
    return next((name for name in _needed_keys(entry) if name and not read_key(name)), None)


def _needed_keys(entry: Entry) -> list[str | None]:
    match entry.expected:
        case ExpectedRequest(call=code):
            return [key_variable(reference_request(code).host)]
        case ExpectedResults(calls=calls) if all(each.official for each in entry.backends):
            return [key_variable(host) for host in reference_hosts(calls)]
    return [SERPAPI_KEY for backend in entry.backends if backend.name == BACKEND]
