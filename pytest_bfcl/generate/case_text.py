"""Writes generated cases as a YAML file that a person can read."""

import json
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any

import yaml

from pytest_bfcl.core.records import Json

HEADING = "# Written by `pytest-bfcl generate`."


def _flow(value: Any) -> str:
    """One line of YAML. A YAML writer would take longer than all the generating."""
    if isinstance(value, dict):
        pairs = (f"{_flow(key)}: {_flow(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    plain = json.dumps(value, ensure_ascii=False)
    # JSON is YAML, but for exponents and characters that cannot be printed.
    if plain.isprintable() and not (isinstance(value, float) and "e" in plain):
        return plain
    style = '"' if isinstance(value, str) else None
    return yaml.safe_dump([value], default_flow_style=True, default_style=style, width=inf)[1:-2]


def _lines(case: Json) -> Iterator[str]:
    for key, value in case.items():
        start = "  - " if key == "id" else "    "
        if key not in ("functions", "turns"):
            yield f"{start}{key}: {_flow(value)}"
            continue
        yield f"{start}{key}:"
        for item in value:
            for number, (name, each) in enumerate(item.items()):
                yield f"      {' ' if number else '-'} {name}: {_flow(each)}"


def case_file(cases: Iterable[Json]) -> str:
    lines = (line for case in cases for line in _lines(case))
    return "\n".join([HEADING, "version: 2", "sample: true", "cases:", *lines, ""])
