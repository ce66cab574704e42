"""A team's own tools, written in the ways that people write Python, in whole runs."""

import pytest
from fake_server import calls, question

MODULE = """
import asyncio, enum, functools, sqlite3, sys, threading

class Broken:
    def add(self, name: str): return self.missing

class Hidden:
    def __init__(self): self._names = []
    def add(self, name: str): self._names.append(name)
    @property
    def names(self): return self._names

class Shared:
    names = []
    def add(self, name: str): self.names.append(name)

class Shadowed:
    last = "right"
    def add(self, name: str):
        if name != "right": self.last = name

Name = enum.Enum("Name", "right wrong")

class Enumerated:
    def add(self, name: str): self.last = Name[name]

class Handles:
    def __init__(self): self.db, self.lock = sqlite3.connect(":memory:"), threading.Lock()
    def add(self, name: str): return {"名": self.db.execute("select ?", [name]).fetchone()[0]}

class Receipt:
    def __init__(self, name): self.name = name

class Objects:
    def add(self, name: str): yield Receipt(name)

def logged(function):
    return functools.wraps(function)(lambda *given, **named: function(*given, **named))

class Decorated:
    @logged
    async def add(self, name: str): return name

class Exits:
    def add(self, name: str): return name == "right" or sys.exit(2)

class Cancelled:
    async def add(self, name: str):
        if name != "right": raise asyncio.CancelledError
"""
MULTI_TURN = "turns: [{{question: {id}, expect: {{add: {{name: right}}}}}}]"
EXECUTABLE = "question: {id}, expect_results: {{add: {{name: right}}}}"


@pytest.fixture
def run_with(bfcl, serve, pytester):
    """The model gives each case's id as the argument."""

    def answer(request):
        asked_just_now = request["messages"][-1]["role"] == "user"
        return calls(("add", {"name": question(request)})) if asked_just_now else "Done."

    def run(tool, case=MULTI_TURN, **keywords):
        pytester.makepyfile(shop=MODULE)
        cases = (f"- {{id: {id}, {case.format(id=id)}}}" for id in ("right", "wrong"))
        lines = [f"functions: ['shop:{tool}']", "cases:", *cases]
        (pytester.path / "cases.yaml").write_text("\n".join(lines))
        run.server = serve(answer)
        options = ["--bfcl-cases=cases.yaml", "--bfcl-time-limit=60"]
        return bfcl(*options, server=run.server, **keywords)

    return run


@pytest.mark.parametrize(
    ("tool", "case"),
    [
        *((tool, MULTI_TURN) for tool in ("Hidden", "Shared", "Shadowed", "Enumerated")),
        *((tool, MULTI_TURN) for tool in ("Handles", "Cancelled")),
        *(
            (t, case)
            for t in ("Objects", "Decorated", "Exits")
            for case in (MULTI_TURN, EXECUTABLE)
        ),
    ],
    ids=lambda value: value[:8],
)
def test_the_right_call_passes_and_a_wrong_one_fails(run_with, tool, case):
    assert run_with(tool, case).statuses == {"right": "passed", "wrong": "failed"}


def test_a_broken_tool_passes_nothing(run_with):
    run = run_with("Broken")
    assert (run.code, set(run.statuses.values())) == (2, {"error"})
    assert "no attribute 'missing'" in run.text


def test_a_tool_stays_on_its_thread_and_its_text_is_not_escaped(run_with):
    run_with("Handles")
    last = (request["messages"][-1] for request in run_with.server.requests)
    results = {each["content"] for each in last if each["role"] == "tool"}
    assert results == {'{"名": "right"}', '{"名": "wrong"}'}


@pytest.mark.parametrize("case", [MULTI_TURN, EXECUTABLE], ids=["multi-turn", "executable"])
def test_a_replay_without_the_module_has_no_result(run_with, bfcl, pytester, case):
    folder = run_with("Exits", case, fresh=True).folder
    (pytester.path / "shop.py").unlink()
    run = bfcl(f"--bfcl-replay={folder}", fresh=True)
    assert run.code == 2
    assert "cannot import 'shop:Exits'" in run.summary["no_result"]
