"""Runs the benchmark from Python, with no pytest."""

import asyncio
import math
import os
import queue
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pytest_bfcl.agents.agent import Agent
from pytest_bfcl.api.judging import as_reply
from pytest_bfcl.api.prompting import detached, profiles_here, template_of
from pytest_bfcl.api.result import Result
from pytest_bfcl.core.errors import RunAborted, UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.records import Entry, Json, Reply
from pytest_bfcl.core.spelling import setting, spelled_as_keywords
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.in_memory.loading import engine_of
from pytest_bfcl.models.in_memory.provider import InMemoryProvider
from pytest_bfcl.models.in_memory.random_state import kept_random_state
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.profiles import find_profile, list_profiles
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.batching import BatchProvider
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.writing import write_run
from pytest_bfcl.run.baselines import save_baseline
from pytest_bfcl.run.config import OPTIONS
from pytest_bfcl.run.plan import Plan, PythonInputs
from pytest_bfcl.run.progress import Progress
from pytest_bfcl.run.run import Run
from pytest_bfcl.run.settings import combine
from pytest_bfcl.stats.baseline import Baseline

ModelFunction = Callable[[list[Prompt]], Any]
# Any stands for a transformers or PEFT model, or a `vllm.LLM`.
AnyModel = str | Path | Profile | Provider | ModelFunction | Any


def evaluate(model: AnyModel | None = None, **settings: Any) -> Result:
    """Runs the benchmark, and returns the result. Nothing is written unless `out` is given.

    `model` is a name, a Profile, a Provider, a transformers or PEFT model, a `vllm.LLM`, or a
    function from a list of prompts to a list of replies. The last three run on this thread. The
    settings are the flags' names without `--bfcl-`, and `entries`, `tokenizer`, `chat_template`
    and, for a model in memory, `profile`. `agent` takes the place of `model`.
    Wrong answers and a failed gate raise nothing.
    Raises UsageError for wrong usage, and RunAborted for a run that has no result.
    """
    with _prepared(model, settings) as (run, provider):
        caller = _CallerThread()
        if provider:
            provider.call = lambda *call: asyncio.wrap_future(caller.submit(*call))
        with _kept_if_interrupted(run):
            run.begin(partial(_tell, run))
            run.execute_on_thread(_progress(run))
            caller.serve_until(run.ended)
        return _result(run, provider)


async def evaluate_async(model: AnyModel | None = None, **settings: Any) -> Result:
    """`evaluate` on the caller's event loop. A model function may be `async`."""

    async def at_once(function: Callable[..., Any], *arguments: Any) -> Any:
        return function(*arguments)

    with _prepared(model, settings) as (run, provider):
        if provider:
            provider.call = at_once
        with _kept_if_interrupted(run):
            await asyncio.to_thread(run.begin, partial(_tell, run))
            await run.execute(_progress(run))
        return _result(run, provider)


def check_evaluation(model: AnyModel, settings: Json) -> None:
    """Raises the UsageError that `evaluate` would, without asking the model anything."""
    with _prepared(model, settings) as (run, _):
        run.begin(lambda _: None)
        if run.plan.model:
            run.plan.model.format.prepare()


@contextmanager
def _prepared(model: AnyModel | None, given: Json) -> Iterator[tuple[Run, BatchProvider | None]]:
    with spelled_as_keywords():
        given = {name: value for name, value in given.items() if value is not None}
        inputs = _python_inputs(model, given)
        for name in given.keys() - OPTIONS.keys():
            known = [*OPTIONS, "entries", "tokenizer", "chat_template", "profile"]
            raise UsageError(unknown_name("setting", name, known))
        values = {n: OPTIONS[n].value(each, setting(n), Path.cwd()) for n, each in given.items()}
        config = combine(values, {"profiles": str(path)} if (path := profiles_here()) else {})
        plan = Plan(config, inputs)
        plan.selection.require_ids(plan.candidates)
        plan.choose(plan.entries, {})
        if not plan.entries and not config.shard:
            raise UsageError("no entry is selected.")
        provider = plan.model.batches if plan.model else None
        with ExitStack() as stack:
            if isinstance(provider, InMemoryProvider):
                stack.enter_context(kept_random_state())
                stack.callback(provider.release)
            yield stack.enter_context(closing(Run(plan))), provider


def _python_inputs(model: AnyModel | None, given: Json) -> PythonInputs:
    """Takes out of `given` what cannot be written as a flag."""
    entries = given.pop("entries", None)
    entries = list(entries) if isinstance(entries, Iterable) else entries
    if entries is not None and not (entries and all(isinstance(e, Entry) for e in entries)):
        raise UsageError("`entries` takes a list of one or more entries, as `load_entries` gives.")
    if entries and "category" in given:
        raise UsageError("`entries` and `category` exclude each other. Keep one.")
    model = _in_memory(model, given) or model
    template = template_of(given.pop("chat_template", None), given.pop("tokenizer", None))
    if template and isinstance(model, InMemoryProvider) and model.profile.template_variables:
        variables = template.variables | model.profile.template_variables
        template = ChatTemplate(template.source, variables)
    inputs = PythonInputs(entries=entries or (), rows=_rows(given), template=template)
    if not isinstance(given.get("agent", ""), str):
        inputs = replace(inputs, agent=(agent := Agent(given["agent"])))
        given["agent"] = agent.name
    baselines = given.pop("baseline", [])
    baselines = baselines if isinstance(baselines, list | tuple) else [baselines]
    if paths := [each for each in baselines if not isinstance(each, Result | Baseline)]:
        given["baseline"] = paths
    results = dict.fromkeys(each for each in baselines if isinstance(each, Result))
    kept = [each for each in baselines if isinstance(each, Baseline)]
    inputs = replace(inputs, baselines=[*kept, *(each.finished.as_baseline() for each in results)])
    if isinstance(model, str | Path):
        given["model"] = str(model)
    elif model is not None:
        if not isinstance(model, Profile | Provider):
            model = _FunctionProvider(model)
        provider = model if isinstance(model, Provider) else None
        profile = model.profile if isinstance(model, Provider) else model
        given["model"] = profile.name
        inputs = replace(inputs, profile=profile, provider=provider)
    return inputs


def _rows(given: Json) -> Any:
    """Takes `cases` out of `given` if it is a data set, and not one or more paths."""
    if isinstance(cases := given.get("cases", ""), Iterator):
        cases = given["cases"] = list(cases)
    paths = cases if isinstance(cases, list | tuple | set) and cases else [cases]
    return None if all(isinstance(e, str | os.PathLike) for e in paths) else given.pop("cases")


def _in_memory(model: Any, given: Json) -> InMemoryProvider | None:
    """A profile lends such a model its prompts, format and sampling, and not its name."""
    profile = given.pop("profile", None)
    engine = engine_of(model, given.get("tokenizer"))
    if engine is None:
        if profile is not None:
            raise UsageError("`profile` is for a model in memory. Give a profile as the model.")
        return None
    if not isinstance(profile, Profile | None):
        path = Path(given["profiles"]).expanduser() if "profiles" in given else profiles_here()
        if profile not in (known := [each.name for each in list_profiles(path)]):
            raise UsageError(unknown_name("profile", profile, known))
        profile = find_profile(profile, path)
    profile = replace(profile or Profile("", ""), name=engine.name, model=engine.name)
    given["tokenizer"] = engine.tokenizer
    if profile.chat_template:
        given.setdefault("chat_template", read_text(profile.chat_template))
    return InMemoryProvider(profile, engine)


class _FunctionProvider(BatchProvider):
    max_tokens = None

    def __init__(self, function: ModelFunction) -> None:
        if not callable(function) or isinstance(function, type):
            raise UsageError(
                "a model is a name, a Profile, an instance of Provider, or a function from a list "
                f"of prompts to a list of replies, not {function!r:.80}."
            )
        name = getattr(function, "__name__", type(function).__name__).strip("<>")
        super().__init__(Profile(name, name, provider="function", timeout=math.inf))
        self._function = function

    def generate_batch(self, prompts: list[Prompt], max_tokens: int | None) -> Sequence[object]:
        return self._function(list(map(detached, prompts)))  # type: ignore[no-any-return]

    def read(self, answer: Any, prompt: Prompt) -> Reply:
        return as_reply(answer, prompt.entry)


class _CallerThread(Executor):
    """CUDA state and distributed collectives belong to the thread that called `evaluate`."""

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._calls = queue.SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *values: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._calls.put((future, partial(function, *values, **named)))
        return future

    def serve_until(self, ended: Future[Any]) -> None:
        ended.add_done_callback(lambda _: self._calls.put(None))
        for future, call in iter(self._calls.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except Exception as cause:
                    # No asyncio future can hold a StopIteration.
                    stops = isinstance(cause, StopIteration)
                    future.set_exception(RuntimeError(repr(cause)) if stops else cause)


def _tell(run: Run, line: str) -> None:
    if run.plan.config.progress != 0:
        print(printable(line), file=sys.stderr, flush=True)


def _progress(run: Run) -> Progress:
    return Progress(partial(_tell, run), run.plan.config.progress, sys.stderr.isatty())


@contextmanager
def _kept_if_interrupted(run: Run) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, asyncio.CancelledError):
        write_run(run.finish("interrupted"))
        raise


def _result(run: Run, provider: BatchProvider | None) -> Result:
    run.raise_usage_error()
    result = Result(run.finish())
    problem = result.finished.no_result
    try:
        write_run(result.finished)
        if path := run.plan.config.save_baseline:
            _tell(run, save_baseline(result.finished, Path(path), run.plan.config.accept_drop))
    except OSError as cause:
        problem = problem or f"cannot write {cause.filename or 'the reports'}: {cause.strerror}"
    if problem:
        aborted = RunAborted(problem)
        aborted.result = result
        raise aborted from (provider.failure if provider else None)
    return result
