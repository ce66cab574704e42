"""Shows progress, ends the output on the scoreboard, and spares it pages of wrong answers."""

import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from pytest_bfcl.core.wording import count
from pytest_bfcl.plugin.gate_reports import OF_RUN
from pytest_bfcl.plugin.items import BY_VERDICT
from pytest_bfcl.plugin.pytest_internals import failed_reports, listing_only
from pytest_bfcl.reports import commands, text
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.run.progress import Progress

# Failures are shown in full for a selection this small, or when they are this few.
_SMALL_SELECTION = 50
_FEW_FAILURES = 10


class Terminal:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self.run: FinishedRun | None = None
        self.notes: list[str] = []
        # Held while a test runs, for pytest then captures whatever another thread prints.
        self._test_running = threading.Lock()

    def tell(self, line: str) -> None:
        if reporter := self._config.pluginmanager.get_plugin("terminalreporter"):
            reporter.write_line(printable(line))
            reporter.flush()

    def progress(self, seconds: float | None) -> Progress:
        def show(line: str) -> bool:
            if free := self._test_running.acquire(blocking=False):
                self.tell(line)
                self._test_running.release()
            return free

        return Progress(show, seconds, sys.stdout.isatty())

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        with self._test_running:
            return (yield)

    @contextmanager
    def reporting_write_errors(self, session: pytest.Session) -> Iterator[None]:
        try:
            yield
        except OSError as cause:
            session.exitstatus = pytest.ExitCode.INTERRUPTED
            self.notes.append(
                f"Cannot write {cause.filename or 'the reports'}: {cause.strerror}. "
                f"Fix that, and run {self._resume_command()}"
            )

    def _resume_command(self) -> str:
        assert self.run
        return commands.resume_command(self.run)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        if hasattr(report, OF_RUN) and (report.failed or report.when == "call"):
            return "error" if report.when == "setup" else report.outcome, "", ""
        if report.outcome == "rerun":  # type: ignore[comparison-overlap]
            return "rerun", "R", "RERUN"
        return None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None]:
        if (run := self.run) is None:
            return (yield)
        wrong = sum(hasattr(each, BY_VERDICT) for each in failed_reports(terminalreporter))
        small = len(run.entries) <= _SMALL_SELECTION or wrong <= _FEW_FAILURES
        show = (small and not run.ending.aborted) or self._config.getoption("tbstyle") != "auto"

        def listed(report: pytest.TestReport) -> bool:
            return not hasattr(report, OF_RUN) and (show or not hasattr(report, BY_VERDICT))

        with listing_only(terminalreporter, listed):
            yield
        if run.entries or run.no_result:
            self._scoreboard(terminalreporter, run, 0 if show or run.no_result else wrong)
        return None

    def _scoreboard(self, reporter: Any, run: FinishedRun, hidden: int) -> None:
        reporter.write_sep("=", text.title(run), bold=True)
        moved = self._config.getoption("htmlpath", None)
        report = Path(moved) if moved else None
        for line, style in text.scoreboard_lines(run, report):
            reporter.write_line(line, **({style: True} if style else {}))
        wrong = [each.id for each in run.verdicts if each.status in ("failed", "error")]
        if hidden:
            self.tell(f"The report shows the {count(hidden, 'failure')}. To see one here:")
            self.tell(f"  {commands.rerun_command(run, wrong[0])}")
        elif wrong and len(run.entries) > 1 and not (run.gate or run.no_result):
            self.tell(f"To rerun one failure: {commands.rerun_command(run, wrong[0])}")
        if advice := commands.how_to_go_on(run):
            self.tell(advice)
        for note in self.notes:
            self.tell(note)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None]:
        """Has the last word where pytest's counts, or the scoreboard, would mislead."""
        yield
        reporter = self._config.pluginmanager.get_plugin("terminalreporter")
        if not (self.run and self.run.entries and reporter):
            return
        code, failures = int(session.exitstatus), len(failed_reports(reporter))
        if code == 0 and failures:
            self.tell("Exit code 0: with --bfcl-score-only, wrong answers do not fail the command.")
        elif code == 1 and not self.run.exit_code:
            self.tell("Exit code 1: the benchmark passed, but tests failed for other reasons.")
        elif code == 1 and not failures:
            self.tell("Exit code 1: the scoreboard has wrong answers or errors.")
        elif code == 2 and (not failures or not self.run.no_result):
            self.tell(f"Exit code 2: {self.run.no_result or 'not all files could be written'}.")
