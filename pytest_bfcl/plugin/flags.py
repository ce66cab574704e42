"""Declares the options to pytest, and reads them from its command line and ini file."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import pytest

from pytest_bfcl.run.config import OPTIONS

# Each of these names one run, or asks for no run at all.
NOT_IN_INI = ("resume", "replay", "list", "show_prompt")
_SHOW_PROMPT = "--bfcl-show-prompt"
# These are no settings of a run, so `evaluate` and the ini file lack them.
COMMAND_FLAGS = {
    "--bfcl-list": (None, "list the profiles, formats and categories, and exit"),
    _SHOW_PROMPT: ("ID", "print an entry's first request, and exit"),
    "--bfcl-rerun": (None, "ignore the gate, selection and output of the ini file and addopts"),
}


def declare(parser: pytest.Parser) -> None:
    group = parser.getgroup("bfcl", "Berkeley Function Calling Leaderboard")
    for name, option in OPTIONS.items():
        group.addoption(option.flag, **option.declaration)
        if name not in NOT_IN_INI:
            kind: Any = (
                "bool" if option.metavar is None else "linelist" if option.many else "string"
            )
            parser.addini(f"bfcl_{name}", f"default for {option.flag}", type=kind)
    for flag, (metavar, help) in COMMAND_FLAGS.items():
        kind = {"metavar": metavar} if metavar else {"action": "store_true", "default": None}
        group.addoption(flag, help=help, **kind)


def asks_for_run(config: pytest.Config) -> bool:
    """Settings in the ini file, `addopts` too, leave a plain `pytest` as it is."""
    named = any(
        config.getoption(f"bfcl_{name}") is not None for name in ("model", "agent", *NOT_IN_INI)
    )
    return named or any(str(each).startswith("--bfcl-") for each in config.invocation_params.args)


def from_flags(config: pytest.Config, only_typed: bool = False) -> Iterator[tuple[str, Any]]:
    """Flags come from `addopts` first, and then from what the user typed."""
    typed = Counter(str(each).partition("=")[0] for each in config.invocation_params.args)
    for option in OPTIONS.values():
        given = config.getoption(f"bfcl_{option.name}")
        if given is None or (only_typed and not typed[option.flag]):
            continue
        if only_typed and option.many:
            given = given[-typed[option.flag] :]
        yield option.name, option.value(given, option.flag, config.invocation_params.dir)


def from_ini(config: pytest.Config) -> Iterator[tuple[str, Any]]:
    folder = config.inipath.parent if config.inipath else config.invocation_params.dir
    for option in OPTIONS.values():
        origin = f"bfcl_{option.name} in {config.inipath or '-o'}"
        try:
            given = option.name not in NOT_IN_INI and config.getini(f"bfcl_{option.name}")
        except (TypeError, ValueError) as cause:
            raise pytest.UsageError(f"{origin}: {cause}") from None
        if given:
            yield option.name, option.value(given, origin, folder)


def joined(arguments: Sequence[str]) -> list[str]:
    """`--bfcl-cases x` as `--bfcl-cases=x`, where x exists.

    pytest looks for its ini file before it knows our flags, and takes such an x for a test path.
    """
    takes_value = {_SHOW_PROMPT, *(each.flag for each in OPTIONS.values() if each.metavar)}
    result: list[str] = []
    for argument in arguments:
        if result and result[-1] in takes_value and os.path.exists(argument):  # noqa: PTH110
            result[-1] += f"={argument}"
        else:
            result.append(argument)
    return result
