"""Conversations on the git server, beside the time that only starting those servers takes."""

import argparse
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pytest_bfcl import evaluate, load_entries
from pytest_bfcl.mcp_servers.connection import listed_tools
from pytest_bfcl.run.turnstile import MOST_CONVERSATIONS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--conversations", type=int, default=200)
size = parser.parse_args().conversations
entry = load_entries(cases=Path(__file__).parents[1] / "examples/mcp_git/git.yaml")[2]

# A tenth of the starts gives their rate. Each conversation has two servers.
began = time.perf_counter()
with ThreadPoolExecutor(MOST_CONVERSATIONS) as pool:
    list(pool.map(listed_tools, entry.backends * (size // 5), [60] * size))
starting = (time.perf_counter() - began) / (size // 5) * 2 * size

seconds = 0.0
for part in (size // 4, size - size // 4):
    began = time.perf_counter()
    copies = [replace(entry, id=f"n{number}") for number in range(part)]
    assert evaluate("reference", entries=copies, progress=0).metrics["selected"] == 100
    seconds += time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    print(f"after {part} conversations in one run: peak memory {peak:.0f} MB", flush=True)
print(f"{seconds:.0f} s, which is {seconds / starting:.2f} times the {starting:.0f} s of starts")
