"""How long `pytest-bfcl generate` takes, and how varied its conversations are."""

import hashlib
import tempfile
import time
from pathlib import Path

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
