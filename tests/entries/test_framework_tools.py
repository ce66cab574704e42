"""The tool objects of agent frameworks, under `functions`."""

import json
from pathlib import Path

import pytest

from pytest_bfcl import Episode, UsageError, load_entries

pytestmark = pytest.mark.thorough
BODY = '''
    """Adds a note.

    Args:
        text: Its words.
    """
    NOTES.append(text if text != "context" else context.deps)
    return "Added."
'''
TOOLS = {
    "langchain": "from langchain_core.tools import tool\n"
    "from langchain_core.runnables import RunnableConfig\n"
    f"@tool('note', parse_docstring=True)\ndef add(text: str, context: RunnableConfig):{BODY}",
    "pydantic": "from pydantic_ai import RunContext, Tool\n"
    f"def plain(context: RunContext[int], text: str):{BODY}add = Tool(plain, name='note')",
    "pydantic_plain": "from pydantic_ai import RunContext\n"
    f"async def note(context: RunContext[int], text: str):{BODY}add = note",
    "openai": "from agents import RunContextWrapper, function_tool\n"
    f"@function_tool(name_override='note')\ndef add(context: RunContextWrapper, text: str):{BODY}",
}


def load(module, path):
    Path("tools.py").write_text(module)
    turn = {"question": "Note tea.", "expect": {"note": {"text": "tea"}}}
    Path("a.yaml").write_text(json.dumps({"functions": path, "cases": [{"turns": [turn]}]}))
    return load_entries(cases="a.yaml")[0]


@pytest.mark.parametrize(
    ("framework", "path"),
    [*((each, "tools:ALL") for each in TOOLS), ("langchain", "tools:add"), ("openai", "tools:add")],
)
def test_a_tool_gives_its_schema_and_runs(pytester, framework, path):
    entry = load(f"NOTES = []\n{TOOLS[framework]}\nALL = [add]", path)
    ((text,),) = (doc["parameters"]["properties"].values() for doc in entry.functions)
    assert (text["type"], text["description"]) == ("string", "Its words.")
    for given, status, said in (
        ("tea", "passed", ""),
        ("milk", "failed", "NOTES"),
        ("context", "error", "uses its argument 'context'"),
    ):
        episode = Episode(entry, "python")
        episode.step(f"[note(text='{given}')]")
        if not episode.done:
            episode.step("Noted.")
        assert (episode.verdict.status, said in episode.verdict.message) == (status, True)


def test_what_is_no_tool_is_refused_by_name(pytester):
    with pytest.raises(UsageError, match="tools:add is openai-agents's WebSearchTool"):
        load("from agents import WebSearchTool\nadd = WebSearchTool()", "tools:add")
