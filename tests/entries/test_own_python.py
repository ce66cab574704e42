"""Cases on a team's own functions and classes."""

import sys
import textwrap

import pytest

from pytest_bfcl.core.answers import ExpectedResults
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.entries.reference import expected_code

MODULE = '''
from __future__ import annotations
import dataclasses, enum
from typing import Annotated, Literal, TypedDict

class Size(enum.Enum):
    SMALL = "s"

class Place(TypedDict):
    city: str

@dataclasses.dataclass
class Node:
    name: str
    children: list[Node] = dataclasses.field(default_factory=list)

def hinted(
    a: list[float], b: Literal["x"] | None, c: Size, d: Place, e: Node, f: dict[str, int],
    g: Annotated[int, "A count."], h: int | str, i: OnlyForTypeCheckers, j, *rest, **more,
): ...

def send(code: str, grams: int = 100):
    """Send a parcel.

    Args:
        code: The post
            code.
    """

def positional(a, /): ...

class Safe:
    def __init__(self, pin: str): ...
    def unlock(self, pin: str): ...
    @staticmethod
    def maker(short: bool = True): ...
    @property
    def locked(self): ...
    def _reset(self): ...
'''
SAFE = "functions: [{import: 'own_tools:Safe', config: {pin: 007}}]"
SEND = "functions: ['own_tools:send'], question: q"


@pytest.fixture(autouse=True)
def restored_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_tools", None)


@pytest.fixture
def load(tmp_path):
    (tmp_path / "own_tools.py").write_text(MODULE, encoding="utf-8")

    def load(case):
        (tmp_path / "cases.yaml").write_text(f"- {{{textwrap.dedent(case)}}}", encoding="utf-8")
        return load_cases(tmp_path, "v4")[0]

    return load


def test_an_executable_case(load, tmp_path):
    entry = load(f"{SEND}, match: close, expect_results: [{{send: {{code: 007}}}}, send('1')]")
    sources = ("send(code='007')", "send('1')")
    assert entry.expected == ExpectedResults(sources, ("real_time_match",) * 2)
    assert [(each.name, each.folder) for each in entry.backends] == [
        ("own_tools:send", str(tmp_path.resolve()))
    ]
    assert entry.functions[0] == {
        "name": "send",
        "description": "Send a parcel.",
        "parameters": {
            "type": "object",
            "properties": {
                "code": {"type": "string", "description": "The post code."},
                "grams": {"type": "integer", "default": 100},
            },
            "required": ["code"],
        },
    }


def test_schemas_from_hints(load):
    entry = load("functions: ['own_tools:hinted'], question: q, expect: no call")
    text, children = {"type": "string"}, {"type": "array", "items": {"type": "object"}}
    assert entry.backends == ()
    assert entry.functions[0]["parameters"]["properties"] == {
        "a": {"type": "array", "items": {"type": "number"}},
        "b": {"type": ["string", "null"], "enum": ["x", None]},
        "c": {"type": "string", "enum": ["s"]},
        "d": {"type": "object", "properties": {"city": text}, "required": ["city"]},
        "e": {
            "type": "object",
            "properties": {"name": text, "children": children},
            "required": ["name"],
        },
        "f": {"type": "object", "additionalProperties": {"type": "integer"}},
        "g": {"type": "integer", "description": "A count."},
        "h": {"anyOf": [{"type": "integer"}, text]},
        "i": {},
        "j": {},
    }


def test_a_description_can_be_replaced(load):
    function = "{import: 'own_tools:send', description: 寄包裹}"
    entry = load(f"functions: [{function}], question: q, expect: any call")
    assert entry.functions[0]["description"] == "寄包裹"


def test_a_multi_turn_case_with_a_held_back_function(load):
    entry = load(
        f"{SAFE}, turns: [{{question: q, expect: no call}},"
        " {new_functions: [unlock], expect: {unlock: {pin: 007}}}]"
    )
    assert expected_code(entry) == [[], ["unlock(pin='007')"]]
    assert [backend.config for backend in entry.backends] == [{"pin": "007"}]
    names = [(doc["name"], list(doc["parameters"]["properties"])) for doc in entry.all_functions]
    assert names == [("maker", ["short"]), ("unlock", ["pin"])]
    assert (entry.turns[1].messages, len(entry.turns[1].new_functions)) == ((), 1)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("functions: ['own_tools:sent'], question: q, expect: no call", "cannot import"),
        ("functions: ['own_tools:enum'], question: q, expect: no call", "neither a function"),
        ("functions: ['own_tools:positional'], question: q, expect: no call", "by position only"),
        ("functions: ['own_tools:Safe'], question: q, expect: no call", "made without 'pin'"),
        (f"{SEND}, expect_results: send(", "no Python call"),
        (f"{SEND}, expect_results: send()", "requires 'code'"),
        (f"{SEND}, expect_results: send(code=abc)", "abc is no literal"),
        (f"{SEND}, expect_results: \"send('a', code='b')\"", "Give each once"),
        (f"{SEND}, expect_results: {{send: {{code: {{one_of: [a, b]}}}}}}", "takes one value"),
        (f"{SEND}, expect_results: send('a'), match: exakt", "Did you mean 'exact'"),
        (f"{SAFE}, turns: []", "any model would pass"),
        (f"{SAFE}, turns: [{{question: q, expect: any call}}]", "cannot be run"),
        (
            f"{SAFE}, turns: [{{question: q, expect: maker()}},"
            " {new_functions: [maker], expect: no call}]",
            "arrives in a later turn",
        ),
    ],
)
def test_refusals(load, case, message):
    with pytest.raises(UsageError, match=rf"cases\.yaml:1: .*{message}"):
        load(case)


@pytest.mark.parametrize("module", ["own_tools", "json"])
def test_each_folder_gets_its_own_module_of_a_name(tmp_path, module):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{module}.py").write_text(f"HOME = {name!r}", encoding="utf-8")
    assert [import_object(f"{module}:HOME", str(tmp_path / name)) for name in "ab"] == ["a", "b"]
