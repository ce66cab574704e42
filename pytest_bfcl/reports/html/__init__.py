"""The HTML report: a scoreboard that needs no script, and the entries packed behind it."""

from pytest_bfcl.reports.html.entries import pack_entries
from pytest_bfcl.reports.html.overview import overview
from pytest_bfcl.reports.html.rendering import render
from pytest_bfcl.reports.text import title
from pytest_bfcl.run.finished import FinishedRun


def report_fragment(run: FinishedRun) -> str:
    """What goes at the top of a pytest-html page."""
    return render("report.html", **overview(run), chunks=pack_entries(run), hosted=True)


def report_page(run: FinishedRun) -> str:
    """The same as a page of its own."""
    context = overview(run) | {"chunks": pack_entries(run), "hosted": False}
    return render("page.html", content="report.html", title=title(run), **context)
