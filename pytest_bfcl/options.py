"""Every flag, once: its spelling, help and type. Each is also an ini key, as `bfcl_max_errors`."""

import math
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pytest_bfcl.errors import UsageError


def _number(kind: type, low: float, high: float = math.inf) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            if low <= (value := kind(text.removesuffix("%"))) <= high and math.isfinite(value):
                return value
        except (ValueError, OverflowError):
            pass
        upper = f"to {high:g}" if high < math.inf else "up"
        raise ValueError(f"a {'whole ' if kind is int else ''}number from {low:g} {upper}")

    return parse


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return text.lower()

    return parse


def _shard(text: str) -> list[int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise ValueError("I/N with I from 1 to N, like 1/4")
    return [int(found[1]), int(found[2])]


def _floor(text: str) -> tuple[str, float]:
    name, _, minimum = text.rpartition("=")
    try:
        if name.strip():
            return name.strip(), _PERCENT(minimum.strip())
    except ValueError:
        pass
    raise ValueError("NAME=PERCENT with a percentage from 0 to 100, like multi_turn=45")


_PERCENT = _number(float, 0, 100)
_COUNT = _number(int, 1)
_SECONDS = _number(float, 0.001)


class Option:
    """One with no `metavar` is a switch. Of one that takes `many`, commas may part the values."""

    def __init__(
        self,
        name: str,
        metavar: str | None,
        help: str,
        parse: Callable[[str], Any] = str,
        many: bool = False,
    ) -> None:
        self.name, self.metavar, self.help, self.parse, self.many = name, metavar, help, parse, many
        self.key = f"bfcl_{name}"
        self.word = name.replace("_", "-")
        self.flag = f"--bfcl-{self.word}"

    @property
    def declaration(self) -> dict[str, Any]:
        """For argparse. Values stay text there, so that flags and ini keys are checked alike."""
        if self.metavar is None:
            return {"action": "store_true", "default": None, "help": self.help}
        action = "append" if self.many else "store"
        return {"action": action, "metavar": self.metavar, "help": self.help}

    def value(self, given: Any, origin: str, folder: Path) -> Any:
        if self.metavar is None:
            return bool(given)
        texts: Sequence[str] = given if self.many else [given]
        if self.many and self.metavar.endswith(",..."):
            texts = [part for text in texts for part in text.split(",") if part.strip()] or [""]
        values = [self._parsed(text.strip(), origin, folder) for text in texts]
        return values if self.many else values[0]

    def _parsed(self, text: str, origin: str, folder: Path) -> Any:
        try:
            if not text:
                raise ValueError(self.metavar)
            if self.metavar in ("PATH", "DIR", "FILE"):
                return os.path.normpath(folder / Path(text).expanduser())
            return self.parse(text)
        except ValueError as wanted:
            raise UsageError(f"{origin} takes {wanted}, not {text!r}.") from None


GATE_OPTIONS = (
    Option("baseline", "PATH", "fail on a regression against this run folder or baseline file"),
    Option("min", "NAME=PERCENT,...", "fail if this score is under this floor", _floor, many=True),
    Option(
        "alpha",
        "LEVEL",
        "the gate's chance of a false alarm (default: 0.05)",
        _number(float, 1e-9, 0.5),
    ),
    Option("min_drop", "POINTS", "the smallest drop that fails the gate (default: 0)", _PERCENT),
    Option("strict", None, "fail the gate on any lost entry"),
    Option("save_baseline", "FILE", "write this run as a baseline to commit"),
    Option(
        "max_errors", "PERCENT", "share of entries that may end in an error (default: 1)", _PERCENT
    ),
    Option("score_only", None, "wrong answers do not fail the command"),
)
OPTIONS = (
    Option("model", "NAME", "run the benchmark on this profile, or any model that a server knows"),
    Option("base_url", "URL", "the server, ending in /v1; repeat it for replicas", many=True),
    Option("served_name", "NAME", "the name, hub id or folder of the model, if not the profile's"),
    Option(
        "format", "NAME", "native (default), python, codegeex4, hermes, llama3-json, xlam, glm4"
    ),
    Option("temperature", "T", "for sampling (default: 0)", _number(float, 0)),
    Option("max_tokens", "N", "the longest reply (default: 4096 on self-hosted servers)", _COUNT),
    Option("timeout", "SECONDS", "time limit of a request (default: 600)", _SECONDS),
    Option("time_limit", "SECONDS", "time limit of the whole run", _SECONDS),
    Option("concurrency", "N", "requests in flight (default: 64; 8 for hosted APIs)", _COUNT),
    Option(
        "serve",
        "ENGINE",
        "start vllm, sglang, llama.cpp or transformers, and stop it afterwards",
        _one_of("vllm", "sglang", "llama.cpp", "transformers"),
    ),
    Option("serve_args", "ARGS", "further arguments for that server, as one string"),
    Option("profiles", "FILE", "your model profiles (default: bfcl.yaml)"),
    Option("version", "v3|v4", "the benchmark's version (default: v4)", _one_of("v3", "v4")),
    Option("wheel", "FILE", "the benchmark's bfcl-eval wheel, on a machine with no network"),
    Option(
        "category",
        "NAME,...",
        "categories and groups (default: all but format_sensitivity)",
        many=True,
    ),
    Option("cases", "PATH", "your own cases, in place of the default selection", many=True),
    Option(
        "ids", "IDS", "only these entries: ids with commas between, or a file of them", many=True
    ),
    Option("sample", "N", "N entries of each category, the same on every machine", _COUNT),
    Option("seed", "N", "chooses the sample and the random order (default: 0)", _number(int, 0)),
    Option("shard", "I/N", "a stable Nth of the selection; see `pytest-bfcl merge`", _shard),
    Option("live_apis", None, "let tools reach the web"),
    Option("out", "DIR", "the run folder (default: a new one under reports/)"),
    Option("resume", "DIR", "finish the run in this folder"),
    Option("replay", "PATH", "judge a run folder or official result files again, with no model"),
    Option(
        "replay_names",
        "dots|underscores",
        "how the replayed run offered dotted function names (default: inferred)",
        _one_of("dots", "underscores"),
    ),
    *GATE_OPTIONS,
    Option("stop_early", None, "run in random order, and stop once sure of a regression"),
    Option("list", None, "list the profiles, formats and categories, and exit"),
    Option("show_prompt", "ID", "print the first request of this entry, and exit"),
)
