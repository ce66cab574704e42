"""An expected call as BFCL publishes it."""

from typing import Any

from pytest_bfcl.core.answers import OPTIONAL
from pytest_bfcl.core.records import Entry, Problem
from pytest_bfcl.entries.expectations import call_text, choices
from pytest_bfcl.judging.expected_calls import ExpectedCall
from pytest_bfcl.judging.official.arguments import check_argument


class ListedCall(ExpectedCall):
    """With BFCL's lists of allowed values, and so by the official checker's reading of schemas."""

    def __init__(self, entry: Entry, name: str, allowed: dict[str, list[Any]]) -> None:
        super().__init__(entry, name)
        parameters = entry.parameters(name).written
        self._allowed, self._properties = allowed, parameters.get("properties", {})
        self.required = parameters.get("required", ())
        self.needed = [key for key, values in allowed.items() if OPTIONAL not in values]
        self.permitted = allowed.keys() & self._properties

    def problem(self, argument: str, value: Any) -> Problem | None:
        return check_argument(
            self.entry, value, self._properties[argument], self._allowed[argument]
        )

    def allowed(self, argument: str, given: bool = False) -> str:
        values = self._allowed.get(argument, [])
        return choices([each for each in values if each != OPTIONAL] if given else values)

    def __str__(self) -> str:
        return call_text(self.name, {key: choices(each) for key, each in self._allowed.items()})
