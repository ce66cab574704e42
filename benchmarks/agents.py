"""What pytest-bfcl adds to a trial of an agent that answers at once."""

import json
import tempfile
import time
from pathlib import Path

from pytest_bfcl import evaluate

SIZE, SHOP = 2_000, Path(__file__).parents[1] / "examples/agents/shop.py"
TURN = {"question": "What does tea cost?", "expect": {"price": {"item": "tea"}}}
KINDS = {
    "a single turn, with no code": ([{"name": "price", "parameters": {"item": "str"}}], TURN),
    "a single turn on a class": ("shop:Shop", TURN),
    "a conversation on a class": ("shop:Shop", {"turns": [TURN]}),
}


def agent(messages, tools):
    return str(tools["price"](item="tea"))


async def async_agent(messages, tools):
    return agent(messages, tools)


with tempfile.TemporaryDirectory() as folder:
    Path(folder, "shop.py").write_text(SHOP.read_text())
    for name, (functions, case) in KINDS.items():
        cases = [{"id": f"n{number}"} | case for number in range(SIZE)]
        (path := Path(folder, "a.yaml")).write_text(
            json.dumps({"functions": functions, "cases": cases})
        )
        for each in (agent, async_agent):
            began = time.perf_counter()
            assert evaluate(agent=each, cases=path, progress=0).metrics["selected"] == 100
            print(f"{name}, {each.__name__}: {(time.perf_counter() - began) / SIZE * 1000:.1f} ms")
