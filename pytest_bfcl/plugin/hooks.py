"""Hooks for a `conftest.py` or another plugin. They are called on the controller only."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pytest_bfcl.api.result import Result
    from pytest_bfcl.formats.base import Format
    from pytest_bfcl.models.providers.base import Provider
    from pytest_bfcl.tools.web_search import SearchEngine


@pytest.hookspec
def pytest_bfcl_providers(config: pytest.Config) -> dict[str, type[Provider]] | None:
    """Returns providers by the names that a profile's `provider` may then use."""


@pytest.hookspec
def pytest_bfcl_formats(config: pytest.Config) -> dict[str, type[Format]] | None:
    """Returns formats by the names that --bfcl-format and a profile's `format` may then use."""


@pytest.hookspec(firstresult=True)
def pytest_bfcl_search_engine(config: pytest.Config) -> SearchEngine | None:
    """Returns `search(keywords, region)` to use in place of SerpAPI.

    That gives a list of dicts with `title`, `href` and `body`.
    """


@pytest.hookspec
def pytest_bfcl_run_finished(config: pytest.Config, result: Result) -> None:
    """Called once the run's files are written. `result.metrics` suits an experiment tracker."""
