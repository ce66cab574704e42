"""A team's own tools, written in the ways that people write Python, in whole runs."""

import gc
import threading

import pytest
from fake_server import calls, question

from pytest_bfcl.core.errors import RunAborted, TimedOut
from pytest_bfcl.tools.tool_thread import ToolThread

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

class Stored:
    def __init__(self):
        self._db = sqlite3.connect(":memory:")
        self._db.execute("create table names (name)")
    def add(self, name: str): self._db.execute("insert into names values (?)", [name])
    @property
    def names(self): return self._db.execute("select * from names").fetchall()

class Hangs:
    def add(self, name: str): return name == "right" or threading.Event().wait()

class HangsWhenMade:
    def __init__(self): threading.Event().wait()
    def add(self, name: str): pass

class Receipt:
    def __init__(self, name): self.name = name

class PythonInputs:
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
        *((tool, MULTI_TURN) for tool in ("Handles", "Stored", "Cancelled")),
        *(
            (t, case)
            for t in ("PythonInputs", "Decorated", "Exits")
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


@pytest.mark.parametrize("case", [MULTI_TURN, EXECUTABLE], ids=["multi-turn", "executable"])
@pytest.mark.parametrize(("tool", "right"), [("Hangs", "passed"), ("HangsWhenMade", "error")])
def test_a_tool_that_hangs_makes_its_entry_an_error(run_with, monkeypatch, tool, right, case):
    monkeypatch.setenv("BFCL_TOOL_TIMEOUT", "1")
    run = run_with(tool, case)
    assert run.statuses == {"right": right, "wrong": "error"}
    assert "did not end within 1 s" in run.text


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setenv("BFCL_TOOL_TIMEOUT", "0.5")
    tools = ToolThread()
    thread = tools.run(threading.current_thread, "looking")

    def spin():
        while True:
            pass

    with pytest.raises(TimedOut, match="spinning did not end"):
        tools.run(spin, "spinning")
    thread.join(30)
    assert not thread.is_alive()


def test_the_thread_ends_with_its_tools():
    thread = ToolThread().run(threading.current_thread, "looking")
    gc.collect()
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.parametrize("text", ["0", "-1", "nan", "soon"])
def test_a_wrong_time_limit_is_named(monkeypatch, text):
    monkeypatch.setenv("BFCL_TOOL_TIMEOUT", text)
    with pytest.raises(RunAborted, match=f"BFCL_TOOL_TIMEOUT is '{text}'"):
        ToolThread()
