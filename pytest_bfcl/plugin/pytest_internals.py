"""Every use of pytest's private API. Each has a test, in `tests/plugin`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pytest
from _pytest.skipping import evaluate_skip_marks


def skip_reason(item: pytest.Item) -> str | None:
    """Why a `skip` or `skipif` mark will skip the item. pytest reports a broken mark later."""
    try:
        skip = evaluate_skip_marks(item)
    except pytest.fail.Exception:
        return None
    return skip.reason if skip else None


def items_of(session: pytest.Session, module: pytest.Module) -> Iterator[pytest.Item]:
    return session.genitems(module)


def give_argument(item: pytest.Item, name: str, value: object) -> None:
    """Spares pytest the fixture that it would set up and tear down for a parameter of the test."""
    if isinstance(item, pytest.Function):
        item.funcargs[name] = value


def stop_session(session: pytest.Session, why: str) -> None:
    """An empty reason takes a stop back, so that pytest does not announce it."""
    session.shouldstop = why


def mark_as_expected_failure(report: pytest.TestReport, reason: str) -> None:
    report.outcome = "skipped"
    report.wasxfail = reason


@contextmanager
def without_exception(call: pytest.CallInfo[None]) -> Iterator[None]:
    """While this holds, pytest makes the call's report without formatting a traceback."""
    failure, call.excinfo = call.excinfo, None
    try:
        yield
    finally:
        call.excinfo = failure


def failed_reports(reporter: Any) -> list[pytest.TestReport]:
    return [each for name in ("failed", "error") for each in reporter.stats.get(name, ())]


@contextmanager
def listing_only(reporter: Any, listed: Callable[[pytest.TestReport], bool]) -> Iterator[None]:
    """While this holds, the terminal's summary knows only of the failures that are `listed`."""
    everything = {n: reporter.stats[n] for n in ("failed", "error") if n in reporter.stats}
    reporter.stats.update({name: list(filter(listed, each)) for name, each in everything.items()})
    try:
        yield
    finally:
        reporter.stats.update(everything)
