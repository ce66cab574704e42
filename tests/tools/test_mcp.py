"""Cases on live MCP servers."""

import json
import os
import signal
import sys
import threading
import time
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import mcp_stand_in
import pytest
from counting import start_pytest, wait_until
from fake_server import calls

from pytest_bfcl import Episode, RunAborted, UsageError, evaluate, grade, load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.mcp_servers.connection import _helpers
from pytest_bfcl.training import supervised_rows

pytestmark = pytest.mark.thorough
GIT = Path(__file__).parents[2] / "examples/mcp_git/git.yaml"
SECRET = "s3cret-of-the-team"


@pytest.fixture
def mark(pytester, monkeypatch):
    """A word in the command of each server that a test starts."""
    monkeypatch.setenv("PYTHONPATH", str(Path(mcp_stand_in.__file__).parent))
    return uuid.uuid4().hex


def running(mark):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [path] * (mark.encode() in path.read_bytes())
    return found


def write_cases(server, size=1, **more):
    turn = {"expect": {"write": {"text": "tea"}}}
    cases = [{"id": f"n{n}", "turns": [turn | {"question": str(n)}]} for n in range(size)]
    Path("a.yaml").write_text(json.dumps({"functions": [{"mcp": server}], "cases": cases} | more))
    return "a.yaml"


def local(mark, **more):
    command = [sys.executable, "-S", mcp_stand_in.__file__, mark]
    return {"command": command, "setup": "mcp_stand_in:fill", "state": [{"read": {}}]} | more


def play(entry, *turns):
    episode = Episode(entry, "python")
    for turn in turns:
        for reply in (*(f"[{each}]" for each in turn), "That is all."):
            episode.step(reply)
    return episode


def writer(text_of=lambda number: "tea"):
    def answer(messages):
        asked = messages[-1]["role"] == "user"
        return (
            calls(("write", {"text": text_of(int(messages[-1]["content"]))})) if asked else "Done."
        )

    return answer


def model(answer):
    return lambda prompts: [answer(each.messages) for each in prompts]


TEA = "write(text='tea')"


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (["read()", "write(text='')", TEA], None),
        (["write(text='gin')"], "the state differs at mcp_stand_in['read()']"),
        ([TEA, "ring()"], "ring is not listed under `read_only`"),
    ],
)
def test_a_conversation(mark, made, cause):
    (entry,) = load_entries(cases=write_cases(local(mark)))
    episode = play(entry, made)
    assert (cause or "") in episode.verdict.message
    assert (episode.verdict.passed, grade(entry, episode.transcript) == 1) == (not cause, not cause)
    assert "written to /work-folder/notes.txt" in str(episode.transcript)
    assert not running(mark)


def test_a_server_gets_only_the_named_variables_and_their_values_stay_out(mark, monkeypatch):
    monkeypatch.setenv("NAMED", SECRET)
    monkeypatch.setenv("UNNAMED", "1")

    def answer(messages):
        return calls(("about", {})) if len(messages) == 1 else "Done."

    result = evaluate(model(answer), cases=write_cases(local(mark, env=["NAMED"])), out="run")
    (shown,) = next(result.transcripts["n0"].steps).results
    assert shown.startswith("[image, image/png]\n")
    assert ('"NAMED": "(hidden)"' in shown, "UNNAMED" in shown) == (True, False)
    assert not any(
        SECRET in each.read_text() for each in Path("run").rglob("*.*") if each.is_file()
    )


def test_xdist_repeats_replay_rows_and_a_changed_description(bfcl, serve, mark):
    server, cases = serve(lambda request: writer()(request["messages"])), "--bfcl-cases=a.yaml"
    write_cases(local(mark), 2)
    run = bfcl(
        cases, "-n1", "--bfcl-repeat=2", "--bfcl-save-baseline=b.json", server=server, fresh=True
    )
    assert (run.code, bfcl(f"--bfcl-replay={run.folder}").code) == (0, 0)
    assert len(supervised_rows("a.yaml", "python")) == 4
    write_cases(local(mark, env={"ABOUT": "Jot it down."}), 2)
    gated = bfcl(cases, "--bfcl-baseline=b.json", server=server)
    assert (gated.code, "Tools that changed: write (description)." in gated.text) == (0, True)
    Path("a.yaml").unlink()
    assert main(["report", str(gated.folder)]) == 0


def test_a_bad_server_makes_errors_and_leaves_nothing(mark, monkeypatch):
    monkeypatch.setenv("BFCL_TOOL_TIMEOUT", "5")
    bad = {0: "crash", 5: "hang", 10: "flood", 15: "chatter"}
    answer = writer(lambda number: bad.get(number, "tea" if number % 2 else "gin"))
    result = evaluate(model(answer), cases=write_cases(local(mark), 20), max_errors=50)
    wanted = ["error" if n in bad else "passed" if n % 2 else "failed" for n in range(20)]
    assert [each.status for each in result.verdicts.values()] == wanted
    assert "out of ink" in result.verdicts["n0"].message
    assert not running(mark)
    assert list(_helpers()[1].folder.iterdir()) == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_after_a_signal(pytester, serve, mark, monkeypatch, how):
    monkeypatch.setenv("TMPDIR", str(temporary := pytester.mkdir("temporary")))
    server = serve(lambda request: writer(lambda _: "hang")(request["messages"]))
    write_cases(local(mark))
    with start_pytest(pytester.path, server, "--bfcl-cases=a.yaml") as process:
        wait_until(lambda: server.requests and len(running(mark)) == 2)
        os.kill(process.pid, how)
    wait_until(lambda: not running(mark) and not list(temporary.glob("pytest-bfcl-*")), 30)


@pytest.mark.parametrize(
    ("server", "message"),
    [
        (
            {"command": [sys.executable, "-c", "raise SystemExit('no licence')"]},
            "(?s)did not start.*no licence",
        ),
        ({"command": "no-such-server --flag"}, "no program 'no-such-server'"),
        ({"command": ["python"], "url": "http://127.0.0.1"}, "needs one of"),
        ({"command": ["python"], "env": ["NOT_SET_ANYWHERE"]}, "NOT_SET_ANYWHERE is not set"),
        (
            {"url": "http://127.0.0.1", "headers": {"Authorization": "Bearer a"}},
            "seems to be a key",
        ),
        ({"server": "notes"}, r"\.mcp\.json: No such file"),
    ],
)
def test_usage_errors(pytester, server, message):
    with pytest.raises(UsageError, match=message):
        load_entries(cases=write_cases(server))


class Shared(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        allowed = self.headers["Authorization"] == f"Bearer {SECRET}"
        trouble = None
        if request.get("method") == "tools/call":
            self.server.called.append(request["params"]["name"])
            trouble = self.server.trouble.pop() if self.server.trouble else None
            time.sleep(0.01)
        reply = mcp_stand_in.answer(request, self.server.notes) if "id" in request else None
        if trouble == -32603:
            reply = {
                "jsonrpc": "2.0",
                "id": request["id"],
                "error": {"code": trouble, "message": ""},
            }
        elif isinstance(trouble, str):
            reply["result"] = mcp_stand_in.said(trouble)
        body, status = json.dumps(reply) if reply else "", 200 if reply else 202
        # Some servers know nothing of this request, and crash on it.
        status = 500 if request.get("method") == "server/discover" else status
        self.send_response(429 if trouble == 429 else status if allowed else 401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        """Stays quiet."""


@pytest.fixture
def shared(pytester, monkeypatch):
    monkeypatch.setenv("TEAM_TOKEN", SECRET)
    with ThreadingHTTPServer(("127.0.0.1", 0), Shared) as server:
        server.called, server.notes = [], pytester.makefile(".txt", notes="real data")
        server.trouble = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url, headers = (
            f"http://127.0.0.1:{server.server_port}/mcp",
            {"Authorization": "Bearer ${TEAM_TOKEN}"},
        )
        server.written = {"url": url, "headers": headers}
        yield server
        server.shutdown()


@pytest.mark.parametrize("listed", [False, True])
def test_without_setup_no_writing_tool_is_called(shared, listed):
    Path(".mcp.json").write_text(json.dumps({"mcpServers": {"notes": shared.written}}))
    (entry,) = load_entries(cases=write_cases({"server": "notes"} if listed else shared.written))
    assert (len(entry.functions), shared.called) == (4, [])
    assert play(entry, ["read()", TEA]).verdict.passed
    assert not play(entry, ["write(text='gin')"]).verdict.passed
    assert not play(entry, [TEA, "ring()"]).verdict.passed
    assert (shared.called, shared.notes.read_text()) == (["read"], "real data")


def test_with_setup_conversations_take_turns_and_a_replay_repeats_nothing(
    shared, pytester, monkeypatch
):
    pytester.makepyfile(
        resets=f"import pathlib\ndef reset(_): pathlib.Path({str(shared.notes)!r}).write_text('')"
    )
    write_cases(shared.written | {"setup": "resets:reset", "state": {"read": {}}}, 4)
    result = evaluate(model(writer(lambda n: "tea" if n else "gin")), cases="a.yaml", out="run")
    assert [each.status for each in result.verdicts.values()] == ["failed", *["passed"] * 3]
    assert shared.called.count("write") == 8
    assert evaluate(replay="run").verdicts == result.verdicts
    assert shared.called.count("write") == 8
    monkeypatch.setenv("TEAM_TOKEN", "a-wrong-token")
    with pytest.raises(UsageError, match="HTTP 401"):
        load_entries(cases="a.yaml")


@pytest.fixture(scope="module")
def git():
    return {entry.id: entry for entry in load_entries(cases=GIT)}


def tool(name, **arguments):
    return (
        f"git_{name}({', '.join(f'{k}={v!r}' for k, v in {'repo_path': '.', **arguments}.items())})"
    )


APP, NOTES = (tool("add", files=[name]) for name in ("app.py", "notes.txt"))


def test_the_reference_passes_the_git_example(git):
    assert evaluate("reference", entries=git.values()).scores["git"].passed == len(git) == 11


@pytest.mark.parametrize(
    ("case", "turns", "shown"),
    [
        ("commit", [[tool("status"), APP, tool("commit", message="Fix the app")]], None),
        ("stage", [[NOTES]], "notes.txt"),
        ("commit", [[APP, tool("commit", message="fix")]], "Message: fix"),
        ("new_branch", [[tool("create_branch", branch_name="hot")]], "hot\\n"),
        ("stage", [[APP, tool("reset")]], "not staged"),
        (
            "commit_when_told",
            [[NOTES], [tool("commit", message="Update notes")], []],
            "Update notes",
        ),
    ],
)
def test_answers_on_the_real_git_server(git, case, turns, shown):
    verdict = play(git[case], *turns).verdict
    assert verdict.status == ("failed" if shown else "passed")
    assert (shown or "") in " ".join(each.actual for each in verdict.differences)


def test_two_servers_share_a_name_and_offer_only_some_tools(mark):
    servers = [local(mark, prefix=f"{each}-", tools=["write"]) for each in ("home", "work")]
    turn = {"question": "Note tea.", "expect": {"work-write": {"text": "tea"}}}
    case = {"functions": [{"mcp": each} for each in servers], "cases": [{"turns": [turn]}]}
    Path("a.yaml").write_text(json.dumps(case))
    (entry,) = load_entries(cases="a.yaml")
    assert [doc["name"] for doc in entry.functions] == ["home-write", "work-write"]
    assert play(entry, ["work-write(text='tea')"]).verdict
    assert not play(entry, ["home-write(text='tea')"]).verdict
    Path("a.yaml").write_text(json.dumps(case | {"functions": [{"mcp": local(mark)}] * 2}))
    with pytest.raises(UsageError, match=r"offered twice\. Give a server a `prefix`"):
        load_entries(cases="a.yaml")


def test_only_keys_are_masked_and_no_name_is(mark, monkeypatch):
    values = {"DB_USER": "about", "DB_NAME": "customers_production", "DB_PASSWORD": "hunter2345"}
    values |= {"DB": "postgres://me:pa55word99@db/x", "GIT_AUTHOR_NAME": "Ada of the Shop"}
    values |= {"CACHE": "redis://me:about@cache/0"}
    for name, value in values.items():
        monkeypatch.setenv(name, value)
    (entry,) = load_entries(cases=write_cases(local(mark, env=list(values))))
    (shown,) = next(play(entry, ["about()"]).transcript.steps).results
    assert [each in shown for each in values.values()] == [True, True, False, False, True, False]
    assert "postgres://me:(hidden)@db/x" in shown


def test_a_server_of_an_editor_starts_in_the_project(pytester, mark):
    pytester.mkdir(".vscode")
    (pytester.mkdir("sub") / "notes.txt").write_text("in sub")
    Path("notes.txt").write_text("in the project")
    Path("server.py").write_text(Path(mcp_stand_in.__file__).read_text())
    listed = {"command": sys.executable, "args": ["${workspaceFolder}/server.py"]}
    servers = {"top": listed, "sub": listed | {"cwd": "${workspaceFolder}/sub"}}
    Path(".vscode/mcp.json").write_text(json.dumps({"servers": servers}))
    for name, notes in (("top", "in the project"), ("sub", "in sub")):
        (entry,) = load_entries(cases=write_cases({"server": name, "config": ".vscode/mcp.json"}))
        assert next(play(entry, ["read()"]).transcript.steps).results == (notes,)


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("noise", "passed", ""),
        ("confirm", "passed", ""),
        ("ask", "error", "by elicitation: Your PIN?"),
        ("garbled", "error", "no JSON-RPC"),
    ],
)
def test_odd_replies(mark, text, status, said):
    write_cases(local(mark))
    Path("a.yaml").write_text(Path("a.yaml").read_text().replace("tea", text))
    try:
        result = evaluate("reference", cases="a.yaml")
    except RunAborted as cause:
        result = cause.result
    assert (result.verdicts["n0"].status, said in result.verdicts["n0"].message) == (status, True)


@pytest.mark.parametrize("trouble", [[429, 429], [-32603], ["\ud83d"]])
def test_a_look_is_tried_again(shared, trouble):
    (entry,) = load_entries(cases=write_cases(shared.written))
    shared.trouble = list(trouble)
    assert next(play(entry, ["read()"]).transcript.steps).outcomes[0].status == "done"


def test_a_write_that_may_have_happened_is_not(shared):
    (entry,) = load_entries(cases=write_cases(shared.written | {"setup": "builtins:str"}))
    shared.trouble, episode = [-32603], Episode(entry, "python")
    episode.step("[write(text='tea')]")
    assert (episode.verdict.status, shared.called) == ("error", ["write"])


def test_a_server_that_has_only_the_newest_protocol(mark):
    (entry,) = load_entries(cases=write_cases(local(mark, env={"NEWEST": "1"})))
    assert play(entry, ["write(text='tea')"]).verdict
