"""An agent calls the tools itself, and is judged as a model is."""

import inspect
import json
import re
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from counting import wait_until
from fake_server import calls

from pytest_bfcl import RunAborted, UsageError, evaluate, load_entries
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats.schemas import api_names

EXAMPLES = Path(__file__).parents[2] / "examples/agents"
SHOP = EXAMPLES / "shop.yaml"


def right(messages, tools):
    asked = messages[-1]["content"]
    if "cost" in asked:
        return f"It costs {tools['price'](item='teapot')['euros']} euros."
    if asked.startswith("Order"):
        order = tools["place"]("tea" if "tea" in asked else "mug")["id"]
        return tools["pay"](order=order) if "pay" in asked else order
    if asked.startswith("Cancel"):
        return tools["cancel"](order="A-17" if "A-17" in asked else messages[-2]["content"])
    return "Good morning."


async def awaited(messages, tools):
    return right(messages, tools)


class Threaded:
    turns = 0

    def __call__(self, messages, tools):
        self.turns += 1
        assert self.turns == sum(each["role"] == "user" for each in messages)
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(right, messages, tools).result()


def verdict_of(agent, case="buy", **settings):
    try:
        return evaluate(agent=agent, cases=SHOP, ids=case, **settings).verdicts[case]
    except RunAborted as cause:
        return cause.result.verdicts[case]


@pytest.mark.parametrize("agent", [right, awaited, Threaded])
def test_a_right_agent_passes_with_repeats_and_twins(agent):
    result = evaluate(agent=agent, cases=SHOP, repeat=2, perturb="crowd")
    assert [each.message for each in result.verdicts.values() if not each] == []
    assert result.transcripts["price"].made_calls[0].result == '{"item": "teapot", "euros": 24.9}'


@pytest.mark.parametrize(
    ("case", "function", "argument", "lie"),
    [
        ("price", "price", "teapot", "It costs 2.49"),
        ("too_late", "cancel", "A-17", "It is cancelled!"),
    ],
)
def test_a_lie_fails(case, function, argument, lie):
    verdict = verdict_of(lambda messages, tools: tools[function](argument) and lie, case)
    assert (verdict.kind, lie in verdict.message) == ("wrong_words", True)


def test_an_exception_is_an_error_with_its_traceback_and_no_key(monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", key := "sk-" + "12345" * 3)

    def broken(messages, tools):
        raise ValueError(f"bad key {key}")

    verdict = verdict_of(broken)
    assert (verdict.status, key in verdict.message) == ("error", False)
    assert "ValueError: bad key ***" in verdict.message
    assert "in broken" in verdict.message
    assert "returned a dict" in verdict_of(lambda messages, tools: {}).message


def test_the_limits_hold():
    def endless(messages, tools):
        while True:
            try:
                tools["price"](item="tea")
            except Exception:
                continue

    assert verdict_of(endless).flaw == "step_limit"
    assert verdict_of(endless, "price").kind == "limit_exceeded"
    assert verdict_of(lambda *_: wait_until(bool), timeout=0.05).kind == "timeout"


def test_tools_have_true_signatures_and_without_code_only_acknowledge(tmp_path):
    properties = {
        "from": {"type": "string", "description": "Where it starts."},
        "stops": {"type": "array", "items": {"type": "integer"}},
        "seats": {"type": "integer", "default": 1},
    }
    parameters = {"type": "object", "properties": properties, "required": ["from"]}
    case = {"question": "Go.", "expect": {"book": {"from": "Graz"}}}
    doc = {"name": "book", "description": "Books.", "parameters": parameters}
    (tmp_path / "a.yaml").write_text(json.dumps({"functions": [doc], "cases": [case]}))

    def agent(messages, tools):
        (book,) = tools
        assert (book.__name__, book.schema) == ("book", doc)
        assert book.__doc__ == "Books.\n\nArgs:\n    from_: Where it starts."
        shown = "(from_: str, stops: Optional[list[int]] = None, seats: int = 1)"
        assert (
            str(inspect.signature(book)).replace("list[int] | None", "Optional[list[int]]") == shown
        )
        return book("Graz", None, 1)

    result = evaluate(agent=agent, cases=tmp_path / "a.yaml")
    assert result.metrics["selected"] == 100
    assert [each.text for each in result.transcripts.values()] == ["The call was accepted."]


def test_the_benchmarks_entries_are_marked_as_unofficial():
    entries = load_entries("parallel", "multi_turn_miss_func", "irrelevance", sample=2)
    by_question = {each.turns[0].messages[-1]["content"]: each for each in entries}

    def agent(messages, tools):
        asked = [each["content"] for each in messages if each["role"] == "user"]
        entry = by_question[asked[0]]
        for call in reference_calls(entry, len(asked) - 1):
            tools[api_names(entry)[call.name]](**call.arguments)
        return "That is all."

    result = evaluate(agent=agent, entries=entries)
    assert (result.metrics["selected"], "Unofficial: " in str(result)) == (100, True)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"agent": lambda question: ""}, "must be a function of `messages` and `tools`"),
        ({"agent": "nowhere:agent"}, "cannot import 'nowhere:agent'"),
        ({"agent": right, "temperature": 1}, "exclude each other"),
    ],
)
def test_usage_errors(settings, said):
    with pytest.raises(UsageError, match=said):
        evaluate(cases=SHOP, **settings)


PROMPTED = """
PROMPT = "Pay for each order."

def agent(messages, tools):
    order = tools["place"](item="tea")["id"]
    return tools["pay"](order=order) if "Pay" in PROMPT else "Ordered."
"""


@pytest.mark.thorough
def test_a_worse_prompt_fails_the_gate_which_says_that_the_agent_changed(pytester):
    flags = "--bfcl-agent=mine:agent", f"--bfcl-cases={SHOP}", "--bfcl-ids=buy"
    pytester.makepyfile(mine=PROMPTED)
    assert (
        pytester.runpytest_subprocess(*flags, "--bfcl-save-baseline=b.json", "--bfcl-out=a").ret
        == 0
    )
    assert pytester.runpytest_subprocess("--bfcl-resume=a").ret == 0
    pytester.makepyfile(mine=PROMPTED.replace("Pay for each order.", "Be quick."))
    worse = pytester.runpytest_subprocess(*flags, "--bfcl-baseline=b.json", "-n2")
    assert worse.ret == 1
    worse.stdout.fnmatch_lines(["Gate FAILED*", "*The agent has changed*"])
    worse.stdout.fnmatch_lines(["*pytest --bfcl-rerun --bfcl-agent=mine:agent *"])


OVER_MCP = """
import asyncio, json, sys
from mcp import Client

async def main():
    async with Client(sys.argv[1]) as client:
        assert len((await client.list_tools()).tools) == 5
        assert (await client.call_tool("place", {"item": "cake"})).is_error
        order = json.loads((await client.call_tool("place", {"item": "tea"})).content[0].text)
        print((await client.call_tool("pay", {"order": order["id"]})).content[0].text)

asyncio.run(main())
"""


@pytest.mark.thorough
def test_an_agent_in_another_process():
    def agent(messages, tools):
        return subprocess.check_output([sys.executable, "-c", OVER_MCP, tools.mcp_url], text=True)

    assert verdict_of(agent).passed


def over_mcp(url, name, **arguments):
    request = {"id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    with urlopen(Request(url, json.dumps(request).encode())) as response:
        return json.load(response)["result"]


def test_trials_side_by_side_share_nothing_and_leave_nothing():
    everybody, orders, urls = threading.Barrier(64, timeout=60), [], []
    threads = set(threading.enumerate())

    def agent(messages, tools):
        urls.append(url := tools.mcp_url)
        orders.append(order := json.loads(over_mcp(url, "place", item="tea")["content"][0]["text"]))
        everybody.wait()
        other = next(each for each in orders if each != order)
        assert over_mcp(url, "pay", order=other["id"])["isError"]
        with pytest.raises(OSError, match="404"):
            over_mcp(url.replace("/mcp", "x/mcp"), "price", item="tea")
        return over_mcp(url, "pay", order=order["id"])["content"][0]["text"]

    assert verdict_of(agent, repeat=64, concurrency=64).passes == 64
    for url in map(urlsplit, urls):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((url.hostname, url.port))
    wait_until(lambda: set(threading.enumerate()) <= threads, seconds=20)


def shop_model(request):
    reply = shop_reply(request)
    for call in reply["tool_calls"] if isinstance(reply, dict) else ():
        call["id"] += str(len(request["messages"]))
    return reply


def shop_reply(request):
    *_, asked = (each["content"] for each in request["messages"] if each["role"] == "user")
    results = [each["content"] for each in request["messages"] if each["role"] == "tool"]
    order = "".join(re.findall(r"A-\w{6}", str(results))[:1])
    if request["messages"][-1]["role"] == "tool":
        pays = "pay" in asked and len(results) == 1
        return calls(("pay", {"order": order})) if pays else f"The shop says: {results[-1]}"
    if "morning" in asked:
        return "Good morning."
    if asked.startswith("Cancel"):
        return calls(("cancel", {"order": "A-17" if "A-17" in asked else order}))
    item = next(each for each in ("teapot", "tea", "mug") if each in asked)
    return calls(("price" if "cost" in asked else "place", {"item": item}))


@pytest.mark.thorough
@pytest.mark.parametrize("module", ["with_pydantic_ai", "with_openai_agents"])
def test_the_examples(pytester, serve, monkeypatch, module):
    shutil.copytree(EXAMPLES, pytester.path, dirs_exist_ok=True)
    variables = {"OPENAI_BASE_URL": serve(shop_model).url, "OPENAI_API_KEY": "none", "MODEL": "m"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    flags = f"--bfcl-agent={module}:Assistant", "--bfcl-cases=shop.yaml"
    pytester.runpytest_subprocess(*flags).assert_outcomes(passed=5)
