"""The HTML report."""

import html

from pytest_bfcl.reports.text import scoreboard_lines
from pytest_bfcl.runs.finished import FinishedRun


def report_fragment(run: FinishedRun) -> str:
    """What goes at the top of a pytest-html page."""
    lines = "\n".join(line for line, _ in scoreboard_lines(run))
    return f"<pre>{html.escape(lines)}</pre>"


def report_page(run: FinishedRun) -> str:
    """The same as a page of its own."""
    return f'<!DOCTYPE html><meta charset="utf-8">{report_fragment(run)}'
