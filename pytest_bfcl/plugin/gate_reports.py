"""The run's own outcome as test reports, so that the JUnit file agrees with the exit code."""

from collections.abc import Iterator

import pytest

from pytest_bfcl.reports import commands, gate_words
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.run.finished import FinishedRun

# An attribute of these reports.
OF_RUN = "bfcl_of_run"
INTERRUPTED = "interrupted"
_NODE = "bfcl_gate"


def _failures(run: FinishedRun) -> Iterator[tuple[str, list[str]]]:
    if run.no_result:
        # Without a gate, an entry's error is an error already, and Ctrl-C is pytest's to report.
        if run.gate or run.ending.aborted not in (None, INTERRUPTED):
            yield "result", [f"no result: {run.no_result}"]
    elif gate := run.gate:
        for key in gate.must_pass_failed:
            yield f"must_pass[{key}]", [f"{key} must pass, and did not"]
        for floor in gate.floors:
            if floor.failed:
                yield f"floor[{floor.name}]", [gate_words.describe_failure(gate, floor)]
        for each in gate.comparisons:
            if each.failed:
                rerun = f"rerun them: {commands.rerun_lost(run)}"
                failing = set(gate.lost)
                ids = [key for key in each.lost if key in failing]
                own = [key for key in ids if run.entries[key].required]
                lost = [*map(str, gate_words.case_details(run, own)), "lost entries:", *ids, rerun]
                yield f"regression[{each.scope}]", [gate_words.describe_failure(gate, each), *lost]


def report_gate(session: pytest.Session, run: FinishedRun) -> None:
    failures = dict(_failures(run))
    for name, lines in (failures or ({"gate": []} if run.gate else {})).items():
        text = "\n".join(map(printable, lines)) or None
        # A failed setup is an error, which is what having no result is.
        phases = {"setup" if run.no_result else "call": text, "teardown": None}
        for when, failure in phases.items():
            outcome = "failed" if failure else "passed"
            location = (_NODE, None, name)
            report = pytest.TestReport(f"{_NODE}::{name}", location, {}, outcome, failure, when)  # type: ignore[arg-type]
            setattr(report, OF_RUN, True)
            session.config.hook.pytest_runtest_logreport(report=report)
