"""A run in progress: it schedules the conversations, judges each once, and records the verdicts."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from contextvars import copy_context
from dataclasses import replace
from enum import Enum
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import RunAborted, UsageError
from pytest_bfcl.core.records import Entry, Transcript
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.verdicts import NOT_RUN, Status, Verdict
from pytest_bfcl.gate.rules import EarlyStop
from pytest_bfcl.gate.sequential import SequentialGate
from pytest_bfcl.judging.trials import Judged, Trial, skipped, summed_up
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.run.plan import Plan
from pytest_bfcl.run.scheduler import Job, Scheduler
from pytest_bfcl.run.turnstile import Turnstile
from pytest_bfcl.tools.toolbox import may_block

_ERRORS_IN_A_ROW = 20
_CLOSING_SECONDS = 10


class Ending(Enum):
    """Why a run has ended. The first three leave a result."""

    OVER = "the run is over"
    GATE_IS_SURE = "the gate is sure"
    MAXFAIL = "stopped at --maxfail"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


class Run:
    """Call `begin`, then `execute` or `execute_on_thread`, then `finish`, and always `close`.

    The folder is the one that the config names, or else a new one under `parent`, or none.
    """

    def __init__(self, plan: Plan, parent: Path | None = None) -> None:
        self.plan, self.responder = plan, plan.responder
        self.folder = plan.open_folder(parent)
        self.verdicts: dict[str, Verdict] = {}
        self.ended: Future[Ending] = Future()
        self._why = "the model was not started: no selected test asks for it"
        self._turnstile = Turnstile()
        self.scheduler = Scheduler(self._fail)
        self.responder.on_reply = self.scheduler.fill
        if plan.model and plan.model.batches:
            plan.model.batches.busy = lambda: self.scheduler.busy - self._turnstile.waiting
        self.began = time.monotonic()
        # By an entry's id and a trial's repeat.
        self._transcripts: dict[tuple[str, int], Transcript] = {}
        self._judged: dict[str, dict[int, Judged]] = {}
        # The statuses of the trials that only see whether an entry's verdict lasts.
        self._rechecked: dict[str, list[Status]] = defaultdict(list)
        self._outcomes: dict[str, Judged] = {}
        # Only for what somebody is waiting for: an entry's id, or a test's own question.
        self._futures: dict[object, Future[Judged]] = {}
        self._guard = threading.RLock()
        self._cleanup = ExitStack()
        self._loop: Future[asyncio.AbstractEventLoop] = Future()
        self._web = asyncio.Lock()
        self._usage_error: UsageError | None = None
        self._sequential: SequentialGate | None = None
        self._early_stop: EarlyStop | None = None
        self._errors = self._errors_in_a_row = self._replies_at_error = 0

    def begin(
        self,
        tell: Callable[[str], None],
        skips: Mapping[str, str] | None = None,
        more_questions: bool = False,
    ) -> None:
        """Makes the last checks, and finds or launches the server. Raises UsageError.

        `skips` gives the reason for each entry that is not to be asked. With `more_questions`,
        the model stays available for `converse` until the run is stopped.
        """
        self._more_questions = more_questions
        entries = self.plan.entries
        reasons = {e.id: (skips or {}).get(e.id) or self.responder.skip_reason(e) for e in entries}
        runnable = [entry for entry in entries if not reasons[entry.id]]
        self._sequential = self.plan.prepare_gate(runnable)
        for entry in entries:
            if (reason := reasons[entry.id]) and not self.ended.done():
                self._record(judged := skipped(entry, reason))
                self._watch(judged.verdict)
        self._queue = [Trial(entry, n) for entry in runnable for n in range(self.plan.repeats)]
        if self.folder and self.plan.config.resume:
            self._transcripts = self.folder.trial_transcripts(entries)
        self._asks = more_questions or not all(map(self._is_answered, runnable))
        try:
            if self.folder:
                self.folder.begin(self.plan.manifest, self.plan.entries)
            if self._asks:
                self.responder.connect(
                    self._cleanup, self.folder.path if self.folder else None, tell
                )
        except (RunAborted, UsageError) as cause:
            self._fail(cause)
        self.raise_usage_error()

    def raise_usage_error(self) -> None:
        """Some wrong usage shows only once the model is reached."""
        if self._usage_error:
            if self.folder:
                self.folder.forget_if_unused()
            raise self._usage_error

    async def execute(self, *ticks: Callable[["Run"], None]) -> None:
        """Returns once the run has ended. Until then, calls `ticks` a few times a second."""
        work = asyncio.ensure_future(self._work())
        ended = asyncio.wrap_future(self.ended)
        try:
            while not (await asyncio.wait([ended], timeout=0.25))[0]:
                for tick in ticks:
                    tick(self)
        finally:
            self._end(Ending.INTERRUPTED)
            work.cancel()
            await asyncio.gather(work, self.scheduler.cancel(), return_exceptions=True)
            await self.responder.close()

    def execute_on_thread(self, *ticks: Callable[["Run"], None]) -> None:
        """Starts `execute` on a loop of its own. Returns once requests are going out."""

        def run_loop() -> None:
            loop = asyncio.new_event_loop()
            loop.set_default_executor(ThreadPoolExecutor(self.responder.most_concurrency + 4))
            try:
                loop.run_until_complete(self.execute(*ticks))
            finally:
                loop.close()

        thread = threading.Thread(target=copy_context().run, args=[run_loop], daemon=True)
        thread.start()
        self._cleanup.callback(thread.join, _CLOSING_SECONDS)
        self._loop.exception()
        self.raise_usage_error()

    async def _work(self) -> None:
        try:
            if self._asks and not self.ended.done():
                await self.responder.open()
                self.plan.require_same_model(self.folder)
            for trial in self._queue:
                job = partial(self._run_trial, trial)
                self._schedule(trial.entry, trial.key, job, bool(self._finished(*trial)))
            with self._guard:
                if self.ended.done():
                    return
                self._loop.set_result(asyncio.get_running_loop())
            self.scheduler.start(lambda: self.responder.concurrency)
            self._stop_if_complete()
            if seconds := self.plan.config.time_limit:
                await asyncio.sleep(seconds)
                raise RunAborted(f"the run took over {seconds:g} s ({setting('time_limit')})")
        except Exception as cause:
            self._fail(cause)

    def _finished(self, entry: Entry, repeat: int = 0) -> Transcript | None:
        """What an earlier attempt left, unless that ended in an error."""
        transcript = self._transcripts.get((entry.id, repeat))
        return transcript if transcript and not transcript.fault else None

    def _is_answered(self, entry: Entry) -> bool:
        stored = [self._finished(entry, repeat) for repeat in range(self.plan.repeats)]
        if not (entry.is_own and all(stored)):
            return all(stored)
        trials = [Judged.of(entry, each) for each in stored if each]
        self._transcripts |= {(entry.id, n): each.transcript for n, each in enumerate(trials)}
        rechecks = self.plan.rechecks(entry, summed_up(trials).verdict)
        return all(self._finished(entry, repeat) for repeat in rechecks)

    def _schedule(self, entry: Entry, key: object, job: Job, stored: bool = False) -> None:
        prelude = None if stored else self.responder.prelude_job(entry, self._finished, self._keep)
        self.scheduler.add(key, job, prelude)
        if stored:
            self.scheduler.prioritize(key)

    async def _run_trial(self, trial: Trial) -> None:
        entry, repeat = trial
        stored = self._finished(entry, repeat)
        async with self._turnstile.passed(entry) if entry.backends else nullcontext():
            transcript = stored or await self.responder.transcript(entry, repeat)
            # A reply that was paid for is kept before a check can fail. A replay's tools run first.
            if not (stored or self.plan.config.replay):
                self._keep(transcript)
            judged = await self._judge(entry, transcript)
        if self.plan.config.replay:
            self._keep(judged.transcript)
        self._transcripts[trial.key] = judged.transcript
        with self._guard:
            if self.ended.done():
                return
            self._add(trial, judged)
        counts = repeat < self.plan.repeats and not entry.prelude and not self.plan.config.replay
        if transcript.fault and counts:
            self._count_error(transcript.fault.message)
        self._stop_if_complete()

    def _add(self, trial: Trial, judged: Judged) -> None:
        """An entry's verdict is recorded once its trials and its rechecks are all in."""
        entry, done = trial.entry, self._judged.setdefault(trial.entry.id, {})
        if trial.repeat < self.plan.repeats:
            done[trial.repeat] = judged
        else:
            self._rechecked[entry.id].append(judged.verdict.status)
        if len(done) < self.plan.repeats:
            return
        whole = summed_up([done[each] for each in sorted(done)])
        due, rechecks = self.plan.rechecks(entry, whole.verdict), self._rechecked.get(entry.id, [])
        if len(rechecks) == len(due):
            self._record(whole.rechecked(sorted(rechecks)))
        if rechecks:
            return
        for again in (Trial(entry, repeat) for repeat in due):
            self.scheduler.add(again.key, partial(self._run_trial, again))
            # A run that may stop early may never need them.
            if not self._sequential:
                self.scheduler.prioritize(again.key)
        self._outcomes.setdefault(entry.id, whole)
        self._watch(whole.verdict)

    async def _answer(self, entry: Entry, future: Future[Judged]) -> None:
        async with self._turnstile.passed(entry):
            judged = await self._judge(entry, await self.responder.transcript(entry, 0))
        with self._guard:
            if not self._futures.pop(future).done():
                future.set_result(judged)

    async def _judge(self, entry: Entry, transcript: Transcript) -> Judged:
        if entry.live:
            # Web services limit their callers' rates, and the check calls them too.
            async with self._web:
                return await asyncio.to_thread(Judged.of, entry, transcript)
        if may_block(entry):
            return await asyncio.to_thread(Judged.of, entry, transcript)
        return Judged.of(entry, transcript)

    def _keep(self, transcript: Transcript) -> None:
        if self.folder:
            self.folder.append(transcript)
        self._transcripts[transcript.entry_id, transcript.repeat] = transcript

    def _record(self, judged: Judged) -> None:
        verdict = self.verdicts[judged.verdict.id] = judged.verdict
        self._outcomes[verdict.id] = judged
        if waiting := self._futures.pop(verdict.id, None):
            waiting.set_result(judged)

    def _watch(self, verdict: Verdict) -> None:
        """Stops the run once the gate is sure."""
        if not (gate := self._sequential):
            return
        if stop := gate.add(verdict):
            self._early_stop = stop
            for key in gate.counted - self.verdicts.keys():
                self._record(self._outcomes[key])
            self.stop(Ending.GATE_IS_SURE, gate.counted)
        elif gate.needless and self._loop.done():
            self.scheduler.postpone(product(gate.needless, range(self.plan.repeats)))
            gate.needless.clear()

    def _count_error(self, message: str) -> None:
        """Ends a run that can no longer give a result, and shows no sign of recovering."""
        if self.responder.replies > self._replies_at_error:
            self._errors_in_a_row, self._replies_at_error = 0, self.responder.replies
        self._errors += 1
        self._errors_in_a_row += 1
        tolerated = self.plan.config.max_errors / 100 * len(self._queue)
        if self._errors > tolerated and self._errors_in_a_row >= _ERRORS_IN_A_ROW:
            raise RunAborted(
                f"{self._errors_in_a_row} entries in a row ended in an error: {message}"
            )

    def judged(self, entry_id: str) -> Future[Judged]:
        """An entry's outcome, which is moved to the front of the queue. Safe on any thread."""
        with self._guard:
            future: Future[Judged] = Future()
            if entry_id in self.verdicts:
                future.set_result(self._outcomes[entry_id])
            elif self.ended.done():
                future.set_exception(RunAborted(self._why))
            else:
                future = self._futures.setdefault(entry_id, future)
                # A run that may stop early chooses its own order.
                for repeat in () if self._sequential else reversed(range(self.plan.repeats)):
                    self._on_loop(self.scheduler.prioritize, (entry_id, repeat))
            return future

    def converse(self, entry: Entry) -> Future[Judged]:
        """The same for a test's own question, which is neither stored nor scored."""
        future: Future[Judged] = Future()
        with self._guard:
            if reason := self.responder.skip_reason(entry):
                future.set_result(skipped(entry, reason))
            elif self.ended.done() or not self._loop.done():
                future.set_exception(RunAborted(self._why))
            else:
                self._futures[future] = future
                self._on_loop(self._schedule, entry, future, partial(self._answer, entry, future))
                self._on_loop(self.scheduler.prioritize, future)
        return future

    def _on_loop(self, action: Callable[..., None], *arguments: object) -> None:
        self._loop.result().call_soon_threadsafe(action, *arguments)

    @property
    def cut_short(self) -> bool:
        return self.ended.done() and self.ended.result() is not Ending.OVER

    def _stop_if_complete(self) -> None:
        if len(self.verdicts) == len(self.plan.entries) and not self._more_questions:
            self._end(Ending.OVER)

    def stop(self, ending: Ending, keep: Container[object]) -> None:
        """Ends the run on purpose. Only the entries in `keep` count, however far others got."""
        with self._guard:
            for key, verdict in list(self.verdicts.items()):
                if key not in keep and verdict.status != "skipped":
                    del self.verdicts[key]
            self._end(ending)

    def _fail(self, cause: BaseException) -> None:
        if isinstance(cause, UsageError) and not self.ended.done():
            self._usage_error = cause
        self._end(Ending.FAILED, str(cause) if isinstance(cause, RunAborted) else repr(cause))

    def _end(self, ending: Ending, why: str = "") -> None:
        """The first reason stands. Whoever waits for what is unfinished is told it."""
        with self._guard:
            if not self.ended.done():
                self._why = why or ending.value
                self.ended.set_result(ending)
            futures: list[Future[Any]] = [self._loop, *self._futures.values()]
            for future in futures:
                if not future.done():
                    future.set_exception(RunAborted(self._why))

    def finish(self, interrupted: str | None = None) -> FinishedRun:
        self._end(Ending.OVER)
        self._cleanup.close()
        has_result = self.ended.result() not in (Ending.INTERRUPTED, Ending.FAILED)
        ending = replace(
            self.plan.rules,
            aborted=interrupted if has_result else self._why,
            early_stop=self._early_stop,
            servers=self.responder.servers,
            warnings=[*self.plan.warnings, *self.responder.warnings],
            rechecks={key: each.rechecks for key, each in self.verdicts.items() if each.rechecks},
            seconds=round(time.monotonic() - self.began, 2),
        )
        entries = self.plan.in_reading_order()
        verdicts = [
            self.verdicts[key]
            if key in self.verdicts
            else skipped(entry, "the run ended before it", NOT_RUN).verdict
            for key, entry in entries.items()
        ]
        trials = {
            key: [each for _, each in sorted(done.items())]
            for key, done in self._judged.items()
            if key in self.verdicts and self.plan.repeats > 1
        }
        kept = {k: each for (k, n), each in self._transcripts.items() if n < self.plan.repeats}
        # In the entries' order, and not in that in which they were finished.
        transcripts = {key: kept[key] for key in entries if key in kept} | kept
        transcripts |= {key: summed_up(each).transcript for key, each in trials.items()}
        manifest, baseline = self.plan.manifest, self.plan.baseline
        return FinishedRun(
            self.folder, manifest, ending, entries, verdicts, transcripts, baseline, trials
        ).with_losses_to_new_rules()

    def close(self) -> None:
        self._end(Ending.OVER)
        self._cleanup.close()
        if self.folder:
            self.folder.close()
