"""Reads the tools in a JSON or YAML file, or in a Python variable."""

import json
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_json_records
from pytest_bfcl.core.files.yamlfiles import Located, load_yaml
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.written_functions import read_function
from pytest_bfcl.entries.functions import BadTool, listed_tools, read_tool
from pytest_bfcl.entries.pydantic_models import as_json

TOOL_FILE_SUFFIXES = (".json", ".jsonl", ".yaml", ".yml")


def read_tool_file(path: Path) -> list[Json]:
    """People write YAML, so it is checked for typos. JSON comes from a program."""
    if path.suffix.lower() in (".yaml", ".yml"):
        tools = listed_tools(load_yaml(path) or [])
        places = (tool.where() if isinstance(tool, Located) else f"{path}:1" for tool in tools)
        nodes = (YamlNode(*each, "a function") for each in zip(tools, places, strict=True))
        docs = list(map(read_function, nodes))
    else:
        records = read_json_records(path)
        docs = [doc for line, each in records for doc in read_tools(each, f"{path}:{line}")]
    if not docs:
        raise UsageError(f"{path}: holds no tools. List them, or save a `tools/list` result.")
    return docs


def read_tools(value: Any, where: str) -> list[Json]:
    """`value` is one tool or several: JSON values or text, pydantic models, or an SDK's objects."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, default=as_json)
        return list(map(read_tool, listed_tools(json.loads(text))))
    except (BadTool, TypeError, ValueError, RecursionError) as cause:
        raise UsageError(f"{where}: not a tool or a list of tools ({cause}).") from None
