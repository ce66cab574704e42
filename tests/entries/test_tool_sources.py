"""Tools from files, MCP servers, Python variables and pydantic models."""

import json
import sys

import pytest
import yaml
from fake_server import calls

from pytest_bfcl import Episode, UsageError, judge, load_entries
from pytest_bfcl.entries.type_expressions import read_type

SCHEMA = {"type": "object", "properties": {"rpm": {"type": "integer"}}, "required": ["rpm"]}
TOOL = {"name": "spin", "description": "Spin the wheel.", "inputSchema": SCHEMA}
MCP_TOOL = TOOL | {
    "title": "Spin",
    "_meta": {"ui": {"visible": True}},
    "execution": {"taskSupport": "forbidden"},
    "annotations": {"readOnlyHint": False},
    "icons": None,
    "outputSchema": {"type": "object"},
    "x-vendor": 1,
}
CASES = "cases: [{question: q, expect: {spin: {rpm: 80}}}]"
MODULE = f'''
import enum
from pydantic import BaseModel, Field

class Glaze(str, enum.Enum):
    CLEAR = "clear"

class Size(BaseModel):
    height: int = Field(description="In cm.")
    width: int = 10

class Pot(BaseModel):
    """Order a pot."""
    size: Size
    glaze: Glaze = Glaze.CLEAR
    marks: list[str] = Field(default_factory=list)

def volume(pot: Pot, spares: list[Size] | None = None) -> int:
    return sum(each.height * each.width for each in [pot.size, *(spares or [])])

class Shelf:
    def __init__(self, first: Size):
        self.sizes = [first]
    def put(self, size: Size):
        self.sizes.append(size)
        return size

TOOLS = [{{"type": "function", "function": {TOOL!r}}}]
AS_TEXT = {json.dumps([TOOL])!r}
MIXED = [*TOOLS, Pot, volume]
NUMBERS = [1, 2]
'''


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "own_pottery.py").write_text(MODULE)

    def load(functions, cases=CASES):
        (tmp_path / "cases.yaml").write_text(f"functions: {functions}\n{cases}")
        (entry,) = load_entries(cases=tmp_path)
        return entry

    yield load
    sys.modules.pop("own_pottery", None)


def assert_spins(entry):
    assert judge(entry, calls(("spin", {"rpm": 80})))
    assert not judge(entry, calls(("spin", {"rpm": 8})))
    assert entry.functions[0]["parameters"]["required"] == ["rpm"]
    assert entry.functions[0].keys() == {"name", "description", "parameters"}


@pytest.mark.parametrize(
    "tool",
    [
        MCP_TOOL,
        {"name": "spin", "parameters": SCHEMA | {"required": []}, "required": ["rpm"]},
        {"name": "spin", "parameters": {"rpm": "int", "hours": "int"}, "required": ["rpm"]},
        {"name": "spin", "parameters": {"rpm": "int", "hours": {"type": "int, optional"}}},
        {"name": "spin", "parameters": {"rpm": "int", "hours": "Optional[List[int]]"}},
    ],
)
def test_tools_as_other_programs_write_them(load, tmp_path, tool):
    assert_spins(load(json.dumps([tool])))
    (tmp_path / "tools.json").write_text(json.dumps([tool]))
    assert_spins(load("tools.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["tools.json", "my tools.yaml"])
@pytest.mark.parametrize(
    "content",
    [
        [MCP_TOOL],
        {"tools": [MCP_TOOL], "nextCursor": None},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [MCP_TOOL]}},
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_file_of_tools(load, tmp_path, name, content, encoding):
    text = json.dumps(content, indent=2) if name.endswith("json") else yaml.safe_dump(content)
    (tmp_path / name).write_text(f"\n{text}\n\n", encoding=encoding, newline="\r\n")
    assert_spins(load(name))


@pytest.mark.parametrize(
    "odd",
    [
        {"anyOf": [{"type": "string"}, {"type": "null"}], "default": None, "title": "Odd"},
        {"$ref": "#/properties/rpm"},
        {"type": "array", "items": [{"type": "number"}, {"type": "number"}]},
        {"type": "object", "additionalProperties": {}, "propertyNames": {"type": "string"}},
        {"type": "integer", "default": "none", "exclusiveMinimum": 0},
        {"type": "string", "enum": ["a", None], "require": True},
        {"type": "uuid"},
        {"not": {}},
        True,
    ],
)
def test_the_schemas_of_mcp_servers(load, odd):
    schema = SCHEMA | {"$schema": "draft-07", "properties": SCHEMA["properties"] | {"type": odd}}
    assert_spins(load(json.dumps([MCP_TOOL | {"inputSchema": schema}])))


@pytest.mark.parametrize("variable", ["TOOLS", "AS_TEXT", "MIXED"])
def test_a_variable_of_tools(load, variable):
    assert_spins(load(f"own_pottery:{variable}"))


@pytest.mark.parametrize(
    ("functions", "content", "message"),
    [
        ("missing.json", "[]", "cases.yaml:1: there is no file .*missing.json"),
        ("tools.json", "[]", "holds no tools"),
        ("tools.json", '[{"description": "x"}]', "tools.json:1: .*has no name"),
        ("tools.json", json.dumps([TOOL, TOOL]), "offered twice"),
        ("own_pottery:NUMBERS", "[]", "not a tool or a list of tools"),
        ("[{name: spin, parameters: {rpm: int}, required: [rmp]}]", "[]", "Did you mean 'rpm'"),
        ("[{name: spin, descripton: x, parameters: {rpm: int}}]", "[]", "mean 'description'"),
    ],
)
def test_tools_that_are_refused(load, tmp_path, functions, content, message):
    (tmp_path / "tools.json").write_text(content)
    with pytest.raises(UsageError, match=message):
        load(functions)


def test_a_pydantic_model_as_a_tool(load):
    entry = load("own_pottery:Pot", "cases: [{question: q, expect: {Pot: {size: {height: 5}}}}]")
    (doc,) = entry.functions
    size = doc["parameters"]["properties"]["size"]
    assert doc["description"] == "Order a pot."
    assert size["properties"]["height"] == {"description": "In cm.", "type": "integer"}
    assert judge(entry, "[Pot(size={'height': 5, 'width': 10}, glaze='clear', marks=[])]", "python")
    assert not judge(entry, "[Pot(size={'height': 5, 'width': 11})]", "python")


def test_pydantic_arguments_arrive_as_instances(load):
    answer = "{volume: {pot: {size: {height: 2}}, spares: [{height: 1}]}}"
    entry = load("own_pottery:volume", f"cases: [{{question: q, expect_results: {answer}}}]")
    assert judge(entry, "[volume(pot={'size': {'height': 3}})]", "python")
    assert not judge(entry, "[volume(pot={'size': {'height': 2}})]", "python")
    invalid = judge(entry, "[volume(pot={'size': {}})]", "python")
    assert invalid.message.endswith("size.height: Field required")


def test_pydantic_models_in_a_conversation(load):
    shelf = "[{import: 'own_pottery:Shelf', config: {first: {height: 1}}}]"
    entry = load(shelf, "cases: [turns: [{question: q, expect: {put: {size: {height: 2}}}}]]")
    episode = Episode(entry, "python")
    step = episode.step("[put(size={'height': 2, 'width': 10})]")
    episode.step("Done.")
    assert step.results == ('{"height": 2, "width": 10}',)
    assert episode.verdict


@pytest.mark.parametrize(
    ("text", "schema", "optional"),
    [
        ("str, optional", {"type": "string"}, True),
        ("int, default=5", {"type": "integer"}, True),
        (
            "List[Tuple[float, float]]",
            {"type": "array", "items": read_type("List[float]")[0]},
            False,
        ),
        ("Optional[int]", {"type": ["integer", "null"]}, True),
        ("int or str", {"anyOf": [{"type": "integer"}, {"type": "string"}]}, False),
        ("Dict[str, Any]", {"type": "object"}, False),
        ("Callable[[float], float]", None, False),
        ("a few words", None, False),
    ],
)
def test_types_as_docstrings_spell_them(text, schema, optional):
    assert read_type(text) == (schema, optional)


def test_a_test_may_offer_a_pydantic_model(bfcl, serve, pytester):
    pytester.makepyfile("""
        import pydantic

        class Spin(pydantic.BaseModel):
            rpm: int

        def test_it(bfcl_model):
            assert bfcl_model.ask("Spin it.", [Spin]).calls[0].arguments == {"rpm": 80}
    """)
    server = serve(lambda request: calls((request["tools"][0]["function"]["name"], {"rpm": 80})))
    bfcl(pytester.path, server=server).result.assert_outcomes(passed=1)
