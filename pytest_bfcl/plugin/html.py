"""Puts the report at the top of a pytest-html page, in which other tests keep their rows."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from pytest_bfcl.plugin.gate_reports import OF_RUN
from pytest_bfcl.plugin.items import BY_VERDICT, OF_ENTRY
from pytest_bfcl.reports.links import REPORT
from pytest_bfcl.reports.text import title
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.storage.folder import RunFolder


class HtmlReport:
    """Must be made before pytest-html's own `pytest_configure`."""

    def __init__(self, config: pytest.Config, folder: RunFolder) -> None:
        self.run: FinishedRun | None = None
        self._config = config
        self._folder = folder
        self._page: Any = None
        self._moved = getattr(config.option, "htmlpath", None)
        self._path = Path(self._moved).resolve() if self._moved else folder.path / REPORT
        if hasattr(config.option, "htmlpath"):
            config.option.htmlpath = self._moved or str(self._path)
            config.option.self_contained_html = True

    @contextmanager
    def discarded(self) -> Iterator[None]:
        """No run began: an empty page must not fill its folder, nor replace an earlier page."""
        if self._moved:
            yield
            return
        earlier = self._path.read_bytes() if self._path.exists() else None
        plugins = self._config.pluginmanager
        # Too late to keep it from writing the page, but not from announcing it.
        for plugin in plugins.get_plugins():
            if type(plugin).__module__.startswith("pytest_html."):
                plugins.unregister(plugin)
        yield
        if earlier is None:
            self._path.unlink(missing_ok=True)
        else:
            self._path.write_bytes(earlier)

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_report_title(self, report: Any) -> None:
        self._page = report

    @pytest.hookimpl(optionalhook=True, trylast=True)
    def pytest_html_results_table_row(self, report: pytest.TestReport, cells: list[str]) -> None:
        """An entry is shown by the report itself, unless its test failed for some other reason."""
        ours = hasattr(report, OF_ENTRY) and (not report.failed or hasattr(report, BY_VERDICT))
        if ours or hasattr(report, OF_RUN):
            cells.clear()
        # pytest-html takes a node id for markup, and a case file may have had a hand in it.
        start = f'<td class="col-testId">{report.nodeid}'
        for index, cell in enumerate(cells):
            if isinstance(cell, str) and cell.startswith(start):
                escaped = html.escape(report.nodeid, quote=False)
                cells[index] = f'<td class="col-testId">{escaped}{cell.removeprefix(start)}'

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_summary(self, prefix: list[str]) -> None:
        if self.run:
            from pytest_bfcl.reports.html import report_fragment

            self._page.title = title(self.run)
            prefix.insert(0, report_fragment(self.run))

    def finish(self) -> list[str]:
        """Lines that say where things are."""
        if self.run and self._page is None:
            from pytest_bfcl.reports.html import report_page

            self._folder.write(REPORT, report_page(self.run))
        elsewhere = [f"Run folder: {self._folder.path}"] if self._moved else []
        return [*elsewhere, f"Report: {self._path}"]
