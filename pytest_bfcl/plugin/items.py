"""Runs an entry's item: waits for its transcript, and makes its report from its verdict."""

from collections.abc import Generator
from types import ModuleType

import pytest

from pytest_bfcl import codec
from pytest_bfcl.api import ModelUnderTest
from pytest_bfcl.checks import judge_transcript
from pytest_bfcl.errors import Fault, RunAborted, WrongAnswer
from pytest_bfcl.plugin.collection import BenchmarkFile, entry_of
from pytest_bfcl.plugin.link import Link
from pytest_bfcl.records import Entry, Transcript, Verdict
from pytest_bfcl.reports.failure import printable

# Attributes of a report. They hold plain text, and so cross to xdist's controller.
OF_ENTRY = "bfcl_of_entry"
VERDICT = "bfcl_verdict"
# The item failed because its entry did, and for no other reason.
BY_VERDICT = "bfcl_by_verdict"
_LEFT_TO_GATE = "left to the gate"


class Items:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._current: tuple[Entry, Transcript] | None = None
        self._model = ModelUnderTest(link.catalog.model, link.catalog.selection.version, self._hold)

    def fixtures(self) -> ModuleType:
        """A plugin with the real fixture. It has no arguments to look up for each item."""

        @pytest.fixture(scope="session")
        def bfcl_model() -> ModelUnderTest:
            """The model of --bfcl-model, with `converse(entry)` and `ask(question, functions)`."""
            return self._model

        plugin = ModuleType("bfcl-fixtures")
        vars(plugin)["bfcl_model"] = bfcl_model
        return plugin

    def _hold(self, entry: Entry) -> Transcript:
        if self._current and self._current[0] is entry:
            return self._current[1]
        return self._fetch(entry, scored=False)

    def _fetch(self, entry: Entry, scored: bool) -> Transcript:
        transcript = self._link.transcript(entry, scored)
        if isinstance(transcript, str):
            pytest.skip(transcript)
        return transcript

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        """Waits here rather than in the body, because only a failed setup is a pytest error."""
        self._current, entry = None, entry_of(item)
        if isinstance(item, pytest.Function) and isinstance(item.parent, BenchmarkFile):
            # Spares pytest the making and ending of fixtures whose values are at hand.
            item.funcargs.update(entry=entry, model=self._model, bfcl_model=self._model)
        yield
        if entry and not item.config.getoption("setuponly"):
            transcript = self._fetch(entry, scored=True)
            self._current = entry, transcript
            if transcript.fault:
                raise Fault(transcript.fault.message)
            # A live service that fails the reference call is an error too.
            if entry.live and (verdict := judge_transcript(entry, transcript)).status == "error":
                raise Fault(verdict.message)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        failure = call.excinfo
        cause = failure.value if failure else None
        entry = entry_of(item)
        told = isinstance(cause, Fault) or bool(entry and isinstance(cause, WrongAnswer))
        # The message says it all, and a traceback would cost more than the rest of the item.
        call.excinfo = None if told else failure
        try:
            report = yield
        finally:
            call.excinfo = failure
        if entry:
            setattr(report, OF_ENTRY, True)
        if isinstance(cause, RunAborted):
            item.session.shouldstop = "the benchmark run has ended"
            _skip(item, report, "the run ended before it")
            return report
        if told:
            report.outcome = "failed"
            report.longrepr = printable(str(cause)) if isinstance(cause, Fault) else str(cause)
        if entry and (verdict := self._verdict(entry, report)) is not None:
            setattr(report, VERDICT, codec.dumps(codec.verdict_to_json(verdict)))
            if told and not verdict.passed:
                setattr(report, BY_VERDICT, True)
                if self._link.catalog.gated:
                    report.outcome = "skipped"
                    report.wasxfail = f"{_LEFT_TO_GATE}: {verdict.kind}"
        return report

    def _verdict(self, entry: Entry, report: pytest.TestReport) -> Verdict | None:
        """Always the standard check's, whatever else a user's own test asserts."""
        if report.when == "teardown" or (report.when == "setup" and report.passed):
            return None
        if report.skipped and isinstance(report.longrepr, tuple):
            reason = report.longrepr[2].removeprefix("Skipped: ")
            return Verdict(entry.id, entry.category, "skipped", "skipped", reason)
        if self._current is None:
            return Verdict(entry.id, entry.category, "error", "setup", "the test's setup failed")
        return judge_transcript(*self._current)


def _skip(item: pytest.Item, report: pytest.TestReport, reason: str) -> None:
    report.outcome = "skipped"
    report.longrepr = (str(item.path), 1, f"Skipped: {reason}")
