"""Gives the engine what pytest knows: the flags, the ini file, `.env` and what hooks add."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import dotenv
import pytest

from pytest_bfcl.core.errors import BfclError, RunAborted, UsageError
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.records import Json
from pytest_bfcl.plugin.flags import from_flags, from_ini
from pytest_bfcl.run.config import Role, RunConfig, settings_with
from pytest_bfcl.run.plan import PythonInputs
from pytest_bfcl.run.settings import combine
from pytest_bfcl.storage.folder import PYTEST_SELECTING

_OF_A_WHOLE_RUN = settings_with(Role.WHOLE_RUN)


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except RunAborted as cause:
        pytest.exit(f"NO RESULT: {cause}", pytest.ExitCode.INTERRUPTED)
    except BfclError as cause:
        raise pytest.UsageError(str(cause)) from None


def read_settings(config: pytest.Config) -> tuple[RunConfig, PythonInputs]:
    def nearby(name: str) -> list[Path]:
        folders = dict.fromkeys((config.invocation_params.dir, config.rootpath))
        return [folder / name for folder in folders if (folder / name).is_file()]

    def merged(results: list[dict[str, Any]]) -> dict[str, Any]:
        return {name: kind for result in reversed(results) for name, kind in result.items()}

    profiles = {"profiles": str(found[0])} if (found := nearby("bfcl.yaml")) else {}
    given, defaults = dict(from_flags(config)), profiles | dict(from_ini(config))
    if config.getoption("bfcl_rerun"):
        typed = dict(from_flags(config, only_typed=True))
        defaults |= {name: each for name, each in given.items() if name not in typed}
        given, defaults = typed, {n: e for n, e in defaults.items() if n not in _OF_A_WHOLE_RUN}
    settings = combine(given, defaults)
    for path in nearby(".env"):
        dotenv.load_dotenv(stream=io.StringIO(read_text(path)))
    return settings, PythonInputs(
        merged(config.hook.pytest_bfcl_formats(config=config)),
        merged(config.hook.pytest_bfcl_providers(config=config)),
        config.hook.pytest_bfcl_search_engine(config=config),
        project=config.rootpath,
    )


def paths_given(config: pytest.Config) -> bool:
    """Whether the user typed a test path. One that only `addopts` names does not count."""
    untyped = set(config.getini("addopts")) - set(map(str, config.invocation_params.args))
    return config.args_source == config.ArgsSource.ARGS and not untyped.issuperset(config.args)


def pytest_options(config: pytest.Config, case_files: list[str]) -> Json:
    """What a run folder must know of pytest's own selection, to rerun, resume and merge."""
    options = {
        "paths": list(config.args) if paths_given(config) else [],
        "case_files": case_files,
        **{name: config.getoption(name, None) for name in PYTEST_SELECTING},
    }
    return {name: value for name, value in options.items() if value}


def refuse_history_options(config: pytest.Config) -> None:
    """With these, an earlier run decides what the gate gets to see."""
    flags = {
        "lf": "--lf",
        "stepwise": "--sw",
        "stepwise_skip": "--sw-skip",
        "stepwise_reset": "--sw-reset",
    }
    for name, flag in flags.items():
        if config.getoption(name, False):
            raise UsageError(
                f"{flag} leaves entries out, so the gate could pass without seeing them. Leave out "
                f"{flag}, or else --bfcl-baseline and --bfcl-min."
            )
