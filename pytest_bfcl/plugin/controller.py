"""Starts and ends the engine's run at the right moments of a pytest session."""

import signal
import threading
from collections.abc import Generator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pytest_bfcl.api.result import Result
from pytest_bfcl.core.collector import no_more_collections, rare_collections
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.judging.trials import Judged
from pytest_bfcl.plugin import bridge
from pytest_bfcl.plugin.client import Catalog, Collected
from pytest_bfcl.plugin.gate_reports import INTERRUPTED, OF_RUN, report_gate
from pytest_bfcl.plugin.html import HtmlReport
from pytest_bfcl.plugin.items import BY_VERDICT
from pytest_bfcl.plugin.pacing import Pacer
from pytest_bfcl.plugin.pytest_internals import stop_session
from pytest_bfcl.plugin.settings import (
    paths_given,
    pytest_options,
    read_settings,
    refuse_history_options,
    usage_errors,
)
from pytest_bfcl.plugin.terminal import Terminal
from pytest_bfcl.reports.writing import write_details, write_summary
from pytest_bfcl.run.baselines import save_baseline
from pytest_bfcl.run.plan import Plan
from pytest_bfcl.run.run import Ending, Run

# With xdist's large default, a worker would wait for entries far down the run's queue.
_ITEMS_AT_A_TIME = 16
_RUNS_NOTHING = ("collectonly", "setuponly", "setupplan", "showfixtures")


class Controller:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._collected: Collected | None = None
        self._begun = self._started = self._interrupted = False
        self._failures = self._other_failures = 0
        self._crashed: set[str] = set()
        self._reported: set[str | None] = set()
        self._active = not any(map(config.getoption, _RUNS_NOTHING))
        tuning = self._tuning = ExitStack()
        config.add_cleanup(tuning.close)
        tuning.enter_context(rare_collections())
        with usage_errors():
            plan = self._plan = Plan(*read_settings(config))
            if plan.rules.gate:
                refuse_history_options(config)
            if not paths_given(config):
                plan.selection.require_ids(plan.candidates)
            self.catalog = Catalog(
                plan.manifest.settings["model"],
                plan.selection,
                plan.perturbation,
                plan.entries,
                plan.manifest.sizes,
                paths_given(config),
                bool(plan.config.changed.keys() & {"category", "cases", "ids", "replay", "resume"}),
                gated=plan.rules.gate is not None,
                shuffled=plan.config.stop_early,
            )
            bridge.register_item_roles(config, self)
            if self._active:
                self._register(Run(plan, config.invocation_params.dir / "reports"))

    def _register(self, run: Run) -> None:
        config, self._run = self._config, run
        config.add_cleanup(run.close)
        assert run.folder
        self._pacer = Pacer(run.ended)
        self._terminal, self._html = Terminal(config), HtmlReport(config, run.folder)
        for name, plugin in (("run", self), ("terminal", self._terminal), ("html", self._html)):
            config.pluginmanager.register(plugin, f"bfcl-{name}")
        if getattr(config.option, "maxschedchunk", 0) is None:
            stops = config.getoption("maxfail") or self.catalog.shuffled
            config.option.maxschedchunk = 1 if stops else _ITEMS_AT_A_TIME
        if threading.current_thread() is threading.main_thread():
            # A cancelled CI job gets the same partial report and clean end as Ctrl-C.
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)

            def restore() -> None:
                signal.signal(signal.SIGTERM, before)

            config.add_cleanup(restore)

    def announce(self, collected: Collected) -> None:
        if collected.problem and not self._active:
            raise pytest.UsageError(collected.problem)
        self._collected = self._collected or collected

    def judged(self, entry: Entry, scored: bool) -> Judged:
        if not scored:
            return self._run.converse(entry).result()
        # With -x, the first failure must be seen before more is asked.
        if not self._config.getoption("maxfail"):
            self._pacer.wait()
        return self._run.judged(entry.id).result()

    def _begin(self) -> None:
        collected, plan = self._collected, self._plan
        if collected is None or self._begun:
            return
        self._begun = True
        with usage_errors():
            if collected.problem:
                raise UsageError(collected.problem)
            plan.warnings += [note for note in collected.notes if note not in plan.warnings]
            from_files = {entry.id for entry in collected.entries}
            known = [*(e for e in plan.entries if e.id not in from_files), *collected.entries]
            place = {each: index for index, each in enumerate(collected.items.values())}
            entries = sorted((e for e in known if e.id in place), key=lambda e: place[e.id])
            if self.catalog.gated and not entries and not plan.config.shard:
                raise UsageError(
                    "the gate has nothing to judge: no entry is selected. Beside a path, name "
                    "entries with --bfcl-category. Or leave --bfcl-baseline and --bfcl-min out."
                )
            if entries or collected.more_questions or plan.config.shard:
                options = plan.manifest.options | pytest_options(self._config, collected.files)
                plan.manifest = replace(plan.manifest, options=options)
                plan.choose(entries, collected.sizes)
                self._run.begin(self._terminal.tell, collected.skipped, collected.more_questions)
                self._run.execute_on_thread(
                    self._terminal.progress(plan.config.progress), self._pacer.measure
                )
                self._started = True

    @cached_property
    def _catalog_message(self) -> str:
        return bridge.catalog_message(self.catalog)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        channel = node.workerinput["bfcl"] = node.gateway.newchannel()
        bridge.serve_worker(channel, self._catalog_message, self._run, self.announce)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self) -> None:
        self._begin()

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport, sched: Any) -> None:
        """The verdict is safe here, so another worker gets one try at showing it."""
        if self._collected and crashitem in self._collected.items.keys() - self._crashed:
            self._crashed.add(crashitem)
            with suppress(NotImplementedError):
                sched.mark_test_pending(crashitem)
                report.outcome = "rerun"  # type: ignore[assignment]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if not session.testsfailed or self._config.getoption("continue_on_collection_errors"):
            self._begin()
        try:
            return (yield)
        except KeyboardInterrupt as cause:
            # pytest's and xdist's ways of stopping on purpose are subclasses of it.
            if type(cause) is KeyboardInterrupt or not self._run.cut_short:
                raise
            return True
        finally:
            if self._run.cut_short:
                # The scoreboard says why, so pytest need not.
                stop_session(session, "")

    def pytest_keyboard_interrupt(self) -> None:
        self._interrupted = True

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._other_failures += report.failed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._reported.add(self._collected.items.get(report.nodeid) if self._collected else None)
        if report.failed and not hasattr(report, OF_RUN):
            self._failures += 1
            self._other_failures += not hasattr(report, BY_VERDICT)
            if self._failures == self._config.getoption("maxfail"):
                self._run.stop(Ending.MAXFAIL, self._reported)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> Generator[None]:
        if not self._started:
            with self._html.discarded():
                return (yield)
        broken = exitstatus == pytest.ExitCode.INTERNAL_ERROR
        why = INTERRUPTED if self._interrupted else "pytest failed" if broken else None
        run = self._terminal.run = self._run.finish(why)
        self._html.run = run if run.entries else None
        report_gate(session, run)
        if not broken and (run.entries or run.no_result):
            session.exitstatus = run.exit_code or int(bool(self._other_failures))
        elif not broken and self.catalog.selection.shard and not self._other_failures:
            # More shards than entries is no mistake of the job that got none.
            session.exitstatus = pytest.ExitCode.OK
        with self._terminal.reporting_write_errors(session):
            write_details(run)
            if path := self._plan.config.save_baseline:
                self._terminal.notes.append(
                    save_baseline(run, Path(path), self._plan.config.accept_drop)
                )
        with self._terminal.reporting_write_errors(session):
            yield
            self._terminal.notes += self._html.finish()
        with self._terminal.reporting_write_errors(session):
            write_summary(run, int(session.exitstatus))
        if run.entries:
            self._config.hook.pytest_bfcl_run_finished(config=self._config, result=Result(run))
        if not paths_given(self._config):
            # pytest is about to search all objects ten times for the garbage of a user's tests.
            self._tuning.callback(no_more_collections())
        return None
