"""What needs no official harness: growth with size, the API's rate, and the idle plugin's cost."""

import argparse
import json
import statistics
import time
from pathlib import Path

from measuring import OWN_SERVER, measure_pytest, median, scratch, serving

from pytest_bfcl import judge, load_entries
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.formats import FORMATS


def own_cases():
    with scratch() as folder, serving(OWN_SERVER, "--name=m") as url:
        for size, in_flight in ((5_000, 64), (50_000, 64), (50_000, 512)):
            lines = ["functions: [{name: echo, parameters: {number: int}}]", "cases:"]
            # The server knows no answer, so every second case fails.
            expectations = ("no call", "{echo: {number: 1}}")
            lines += [
                f"- {{question: Say {n}., expect: {expectations[n % 2]}}}" for n in range(size)
            ]
            (folder / "many.yaml").write_text("\n".join(lines))
            asking = ["--bfcl-model=m", f"--bfcl-base-url={url}", f"--bfcl-concurrency={in_flight}"]
            cost = measure_pytest(folder, *asking, "--bfcl-cases=many.yaml")
            summary = json.loads(max(folder.glob("reports/*/summary.json")).read_text())
            assert summary["counts"]["passed"] == summary["counts"]["failed"] == size / 2
            print(f"{size:,} own cases, {in_flight} in flight: {cost}", flush=True)


def api():
    entries = load_entries("ast")
    for name in ("native", "python"):
        format = FORMATS[name]()
        # Each entry gets its own answer, and then the answer to the entry before it.
        right = [format.spell(reference_calls(entry), entry) for entry in entries]
        pairs = [*zip(entries, right, strict=True), *zip(entries[1:], right, strict=False)]
        started = time.perf_counter()
        passed = sum(judge(entry, reply, name).passed for entry, reply in pairs * 5)
        rate = 5 * len(pairs) / (time.perf_counter() - started)
        print(f"judge, {name}: {rate:,.0f} replies a second, {passed / 5 / len(pairs):.0%} right")


def idle():
    with scratch() as folder:
        Path(folder, "test_other.py").write_text("def test_other(): pass")
        pairs = [
            (measure_pytest(folder), measure_pytest(folder, "-p", "no:bfcl")) for _ in range(101)
        ]
    # Pair by pair, for the machine drifts by more than the plugin costs.
    added = statistics.median(loaded.seconds - unloaded.seconds for loaded, unloaded in pairs)
    without = median([unloaded for _, unloaded in pairs]).seconds
    print(f"idle plugin: {added * 1000:+.0f} ms, on {without * 1000:.0f} ms without it")


PARTS = {"own-cases": own_cases, "api": api, "idle": idle}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
    for part in parser.parse_args().parts or PARTS:
        PARTS[part]()
