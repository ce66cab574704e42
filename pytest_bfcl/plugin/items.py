"""Runs an entry's item: waits for the engine's verdict, and makes the item's report from it."""

from collections.abc import Generator
from contextlib import nullcontext
from types import ModuleType

import pytest

from pytest_bfcl.api import ModelUnderTest
from pytest_bfcl.core.errors import Fault, RunAborted, WrongAnswer
from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.judging.trials import Judged
from pytest_bfcl.plugin import pytest_internals
from pytest_bfcl.plugin.client import RunClient
from pytest_bfcl.plugin.collection import entry_of
from pytest_bfcl.reports.failure import printable

# Attributes of a report, which cross to xdist's controller with it.
OF_ENTRY = "bfcl_of_entry"
# The item failed because its entry did, and for no other reason.
BY_VERDICT = "bfcl_by_verdict"


class Items:
    def __init__(self, client: RunClient) -> None:
        self._client = client
        self._entry: Entry | None = None
        self._outcome: Judged | RunAborted | None = None
        catalog = client.catalog
        self._model = ModelUnderTest(catalog.model, catalog.selection.version, self._converse)

    def fixtures(self) -> ModuleType:
        """A plugin with the real fixture. It has no arguments to look up for each item."""

        @pytest.fixture(scope="session")
        def bfcl_model() -> ModelUnderTest:
            """The model of --bfcl-model, with `converse(entry)` and `ask(question, functions)`."""
            return self._model

        plugin = ModuleType("bfcl-fixtures")
        vars(plugin)["bfcl_model"] = bfcl_model
        return plugin

    def _converse(self, entry: Entry) -> Transcript:
        __tracebackhide__ = True
        judged = self._outcome if entry is self._entry else self._client.judged(entry, False)
        if not isinstance(judged, Judged):
            raise judged or RunAborted("no test is running")
        if judged.verdict.status == "skipped":
            pytest.skip(judged.verdict.message)
        return judged.transcript

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        """Waits before the test begins, so that the wait counts against no test's time limit."""
        self._entry = None if item.config.getoption("setuponly") else entry_of(item)
        try:
            self._outcome = self._client.judged(self._entry, True) if self._entry else None
        except RunAborted as cause:
            self._outcome = cause
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Generator[None]:
        """A fault is raised here, because only a failed setup is a pytest error."""
        yield
        if self._entry:
            self._converse(self._entry)
        if isinstance(self._outcome, Judged) and self._outcome.verdict.status == "error":
            raise Fault(self._outcome.verdict.message)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        cause = call.excinfo.value if call.excinfo else None
        # The message says it all, and a traceback would cost more than the rest of the item.
        told = isinstance(cause, Fault) or bool(self._entry and isinstance(cause, WrongAnswer))
        with pytest_internals.without_exception(call) if told else nullcontext():
            report = yield
        if self._entry:
            setattr(report, OF_ENTRY, True)
        if isinstance(cause, RunAborted):
            pytest_internals.stop_session(item.session, "the benchmark run has ended")
            report.outcome = "skipped"
            report.longrepr = (str(item.path), 1, "Skipped: the run ended before it")
        elif told:
            report.outcome = "failed"
            report.longrepr = _printable_lines(cause) if isinstance(cause, Fault) else str(cause)
            if isinstance(self._outcome, Judged) and not (verdict := self._outcome.verdict):
                setattr(report, BY_VERDICT, True)
                if self._client.catalog.gated:
                    reason = f"left to the gate: {verdict.kind}"
                    pytest_internals.mark_as_expected_failure(report, reason)
        return report


def _printable_lines(fault: Fault) -> str:
    """A provider's fault holds its traceback, whose lines must stay lines."""
    return "\n".join(map(printable, str(fault).split("\n")))
