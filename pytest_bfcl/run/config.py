"""Every setting of a run, declared once. Flags, ini keys and keywords all come from here.

pytest loads this module in every project, so it imports nothing heavy.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from enum import Flag, auto
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import KINDS
from pytest_bfcl.run.options import (
    COUNT,
    PERCENT,
    SECONDS,
    Option,
    number,
    one_of,
    parse_column,
    parse_floor,
    parse_shard,
)

_ENGINE = one_of("vllm", "sglang", "llama.cpp", "transformers", "in-process")


class Role(Flag):
    """What a setting is for. Commands that treat several settings alike ask for a role."""

    NONE = 0
    # Says whom to ask and how, so the command that reruns an entry repeats it.
    ASKS = auto()
    # Takes the place of the profile's field of that name.
    PROFILE = auto()
    # Needs a model, and so goes with no replay.
    LIVE = auto()
    # Decides the entries and their trials, so a resumed run and each shard must keep it.
    SELECTS = auto()
    # Decides what is done with the verdicts, so `pytest-bfcl merge` takes it too.
    GATES = auto()
    NEEDS_BASELINE = auto()
    # Would refuse or spoil a rerun of a few entries, or change which ones that asks.
    WHOLE_RUN = auto()


def _option(
    metavar: str | None,
    help: str,
    parse: Callable[[str], Any] = str,
    default: Any = None,
    role: Role = Role.NONE,
) -> Any:
    """A default of `()` makes a setting that may be repeated."""
    option = (metavar, help, parse, default == ())
    return field(default=default, metadata={"option": option, "role": role})


def _switch(help: str, role: Role = Role.NONE) -> Any:
    return _option(None, help, default=False, role=role)


@dataclass(frozen=True)
class RunConfig:
    """Holds values that `Option.value` has checked. None leaves a choice to the profile."""

    model: str | None = _option(
        "NAME", "run the benchmark on this profile or served model", role=Role.ASKS
    )
    agent: str | None = _option(
        "MODULE:NAME",
        "run this function or class, which calls the tools itself, in place of a model",
        role=Role.ASKS | Role.LIVE,
    )
    base_url: Sequence[str] = _option(
        "URL",
        "the server, ending in /v1; repeat it for replicas",
        default=(),
        role=Role.ASKS | Role.LIVE,
    )
    served_name: str | None = _option(
        "NAME", "the model's name, hub id or folder on the server", role=Role.ASKS | Role.LIVE
    )
    format: str | None = _option(
        "NAME",
        "how calls are asked for and read: native (default), auto, python, codegeex4, hermes, "
        "llama3-json, xlam or glm4",
        role=Role.ASKS | Role.PROFILE,
    )
    temperature: float | None = _option(
        "T",
        "the sampling temperature (default: 0)",
        number(float, 0),
        role=Role.ASKS | Role.PROFILE,
    )
    max_tokens: int | None = _option(
        "N",
        "the most tokens in a reply (default: 4096 if self-hosted)",
        COUNT,
        role=Role.ASKS | Role.PROFILE,
    )
    stream: bool = _switch(
        "ask for streamed replies, and record the time to the first token",
        role=Role.ASKS | Role.PROFILE | Role.LIVE,
    )
    timeout: float | None = _option(
        "SECONDS", "time limit of a request (default: 600)", SECONDS, role=Role.ASKS | Role.PROFILE
    )
    time_limit: float | None = _option("SECONDS", "time limit of the whole run", SECONDS)
    concurrency: int | None = _option(
        "N",
        "requests in flight (default: as many as raise the throughput; 8 if hosted)",
        COUNT,
        role=Role.PROFILE,
    )
    serve: str | None = _option(
        "ENGINE",
        "start a server for the run: vllm, sglang, llama.cpp or transformers. in-process loads "
        "the model with no server",
        _ENGINE,
        role=Role.ASKS | Role.LIVE,
    )
    serve_args: str = _option(
        "ARGS", "further arguments for that server", default="", role=Role.ASKS
    )
    profiles: str | None = _option(
        "FILE", "the file of your model profiles (default: bfcl.yaml)", role=Role.ASKS
    )
    version: str | None = _option(
        "v3|v4", "the BFCL version (default: v4)", one_of("v3", "v4"), role=Role.ASKS
    )
    wheel: str | None = _option(
        "FILE", "the bfcl-eval wheel, on a machine with no network", role=Role.ASKS
    )
    category: Sequence[str] = _option(
        "NAME,...",
        "run these categories and groups (default: all but format_sensitivity)",
        default=(),
        role=Role.SELECTS | Role.WHOLE_RUN,
    )
    cases: Sequence[str] = _option(
        "PATH",
        "run your own cases or data set, and of the benchmark only the categories named",
        default=(),
        role=Role.ASKS | Role.SELECTS | Role.WHOLE_RUN,
    )
    columns: Sequence[tuple[str, str]] = _option(
        "NAME=PATH,...",
        "where a data set has its messages, tools, answer, system and id",
        parse_column,
        (),
        role=Role.SELECTS,
    )
    compare: str | None = _option(
        "exact|official",
        "how all your own cases are judged (default: as each file says, else exact)",
        one_of("exact", "official"),
        role=Role.ASKS | Role.SELECTS,
    )
    ids: Sequence[str] = _option(
        "IDS",
        "run only these entries: ids with commas between, or a file of ids",
        default=(),
        role=Role.SELECTS | Role.WHOLE_RUN,
    )
    sample: int | None = _option(
        "N",
        "run N entries of each category, the same ones on every machine",
        COUNT,
        role=Role.SELECTS | Role.WHOLE_RUN,
    )
    seed: int = _option(
        "N", "chooses the sample and the order (default: 0)", number(int, 0), 0, role=Role.SELECTS
    )
    shard: Sequence[int] | None = _option(
        "I/N",
        "run part I of N, and join the parts with `pytest-bfcl merge`",
        parse_shard,
        role=Role.SELECTS | Role.WHOLE_RUN,
    )
    perturb: Sequence[str] = _option(
        "KIND,...",
        "also run a changed twin of each entry: values, names, crowd or flaky",
        one_of(*KINDS),
        (),
        role=Role.SELECTS | Role.WHOLE_RUN,
    )
    crowd: int | None = _option(
        "N",
        "the number of tools in a crowd twin (default: 64)",
        number(int, 2, 512),
        role=Role.ASKS | Role.SELECTS,
    )
    live_apis: bool = _switch("let tools reach the web", role=Role.ASKS)
    out: str | None = _option(
        "DIR", "the run folder (default: a new one under reports/)", role=Role.WHOLE_RUN
    )
    resume: str | None = _option(
        "DIR", "finish the run in this folder", role=Role.LIVE | Role.WHOLE_RUN
    )
    progress: float | None = _option(
        "SECONDS",
        "time between progress lines; 0 for none (default: 10 on a terminal, else 30)",
        number(float, 0),
    )
    replay: str | None = _option(
        "PATH", "judge a run folder or official result files again, with no model", role=Role.ASKS
    )
    replay_names: str | None = _option(
        "dots|underscores",
        "how the replayed run offered dotted function names (default: inferred)",
        one_of("dots", "underscores"),
        role=Role.ASKS,
    )
    repeat: int | None = _option(
        "N",
        "ask each entry N times, and score the mean (default: 1)",
        number(int, 1, 100),
        role=Role.ASKS | Role.SELECTS | Role.WHOLE_RUN,
    )
    baseline: Sequence[str] = _option(
        "PATH",
        "fail on a regression against this run or file; repeat it to pool runs",
        default=(),
        role=Role.GATES | Role.NEEDS_BASELINE | Role.WHOLE_RUN,
    )
    min: Sequence[tuple[str, float]] = _option(
        "NAME=PERCENT,...",
        "fail if this score is under this floor",
        parse_floor,
        (),
        role=Role.GATES | Role.WHOLE_RUN,
    )
    alpha: float = _option(
        "LEVEL",
        "the gate's chance of a false alarm (default: 0.05)",
        number(float, 1e-9, 0.5),
        0.05,
        role=Role.GATES | Role.WHOLE_RUN,
    )
    min_drop: float = _option(
        "POINTS",
        "the smallest drop, or share of lost cases, that fails the gate (default: 0)",
        number(float, 0, 100),
        0.0,
        role=Role.GATES | Role.WHOLE_RUN,
    )
    strict: bool = _switch(
        "fail the gate on any lost entry", role=Role.GATES | Role.NEEDS_BASELINE | Role.WHOLE_RUN
    )
    save_baseline: str | None = _option(
        "FILE", "write this run as a baseline to commit", role=Role.GATES | Role.WHOLE_RUN
    )
    accept_drop: bool = _switch(
        "save the baseline as this run is, also where it is worse", role=Role.GATES | Role.WHOLE_RUN
    )
    max_errors: float = _option(
        "PERCENT",
        "the share of entries that may end in an error (default: 1)",
        PERCENT,
        1.0,
        role=Role.GATES,
    )
    score_only: bool = _switch(
        "wrong answers do not fail the command", role=Role.GATES | Role.WHOLE_RUN
    )
    stop_early: bool = _switch(
        "run in random order, and stop once sure of a regression",
        role=Role.NEEDS_BASELINE | Role.WHOLE_RUN,
    )
    margin: float | None = _option(
        "POINTS",
        "when stopping early, also pass once sure that no group dropped by this many points",
        number(float, 0.01, 50),
        role=Role.NEEDS_BASELINE | Role.WHOLE_RUN,
    )

    def __post_init__(self) -> None:
        if self.margin and not self.stop_early:
            raise UsageError(f"{setting('margin')} needs {setting('stop_early')}.")
        if self.accept_drop and not self.save_baseline:
            raise UsageError(f"{setting('accept_drop')} needs {setting('save_baseline')}.")
        for name in ("baseline", "min", "save_baseline") if self.shard else ():
            if getattr(self, name):
                raise UsageError(
                    f"a shard has only a part of the entries, and so decides nothing. Leave "
                    f"{setting(name)} out, and give it to `pytest-bfcl merge`."
                )
        for name in ("strict", "min") if self.margin else ():
            if getattr(self, name):
                raise UsageError(
                    f"{setting(name)} needs every entry, and {setting('margin')} passes on a part "
                    "of them. Keep one."
                )
        for name, floor in self.min:
            if dict(self.min)[name] != floor:
                raise UsageError(f"{setting('min')} gives {name} two floors. Keep one.")

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}


OPTIONS = {each.name: Option(each.name, *each.metadata["option"]) for each in fields(RunConfig)}


def settings_with(role: Role) -> list[str]:
    return [each.name for each in fields(RunConfig) if role in each.metadata["role"]]
