"""What the terminal, the Markdown summary and the HTML report say around the ranked list."""

from pytest_bfcl.core.wording import count
from pytest_bfcl.explain.priorities import Priority
from pytest_bfcl.run.finished import FinishedRun

MOST_PRIORITIES = 5


def heading(run: FinishedRun) -> str:
    return f"What to fix first, in points of {run.priorities[0].score}"


def disputed_failures(run: FinishedRun) -> int:
    return sum(each.status == "failed" and each.id in run.disputed for each in run.verdicts)


def disputed_note(run: FinishedRun) -> str:
    if run.no_result or not (number := disputed_failures(run)):
        return ""
    return (
        f"Disputed, and so not in this list: {count(number, 'failed entry')}. Most of the "
        "objections are a model's labels, and the scores count these entries as usual."
    )


def prefix(priority: Priority) -> str:
    return "Set-up: " if priority.setup else ""
