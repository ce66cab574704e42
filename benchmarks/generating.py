"""How long `pytest-bfcl generate` takes, and how varied its conversations are."""

import hashlib
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from pytest_bfcl import generate_cases, load_entries
from pytest_bfcl.cli import main
from pytest_bfcl.entries.reference import expected_functions


def functions(entries):
    return {name for entry in entries for turn in expected_functions(entry) for name in turn}


with tempfile.TemporaryDirectory() as folder:
    path, began = Path(folder, "fresh.yaml"), time.perf_counter()
    main(["generate", "--count=10000", "--seed=1", f"--out={path}"])
    seconds = time.perf_counter() - began
    print(f"{seconds:.1f} s, sha256 {hashlib.sha256(path.read_bytes()).hexdigest()}")

fresh, official = generate_cases(600, seed=1), functions(load_entries("multi_turn_base"))
print(f"{len({str(expected_functions(each)) for each in fresh})} sequences of functions in 600")
print(f"{len(functions(fresh) & official)} of the {len(official)} functions of multi_turn_base")

some = fresh[:200]
turns = [turn for entry in some for turn in entry.turns]
asked = [turn.messages[-1]["content"] for turn in turns]
print(f"{fmean(len(each.split()) for each in asked):.1f} words in a request, over 200")
print(f"{len({w for each in asked for w in re.findall('[a-z]+', each.lower())})} different words")
sentences = Counter(e for turn in turns for e in {*re.split(r"(?<=[.?!]) ", turn.reply)})
print(f"the commonest sentence is in {max(sentences.values()) / len(turns):.1%} of the replies")
sizes = [
    size
    for entry in some
    for turn, names in zip(entry.turns, expected_functions(entry), strict=True)
    for size in turn.groups or [1] * len(names)
]
print(f"{fmean(size > 1 for size in sizes):.1%} of the replies with calls have several")
mends = fmean(any(turn.steps != turn.groups for turn in entry.turns) for entry in some)
print(f"{mends:.1%} of the conversations mend an error")
