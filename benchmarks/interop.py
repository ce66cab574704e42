"""Has the official `bfcl evaluate` judge the `result/` folder of one of our runs."""

import argparse
import csv
import shutil
import sys

from measuring import OWN_SERVER, measure, measure_pytest, scratch, serving
from official import MODELS, official_command, official_environment
from side_by_side import Scenario, require_same_verdicts


def tables(folder):
    """Without cost, which the official harness guesses from a GPU's price, and latency."""
    return {
        (path.name, column): cell
        for path in (folder / "score").glob("*.csv")
        for row in csv.DictReader(path.read_text("utf-8").splitlines())
        for column, cell in row.items()
        if not column.startswith(("Total Cost", "Latency"))
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default=OWN_SERVER, help="a command like benchmarks/server.py")
    model, scenario = MODELS["native"], Scenario()
    with serving(parser.parse_args().server, f"--name={model}") as url, scratch() as folder:
        ours, official = folder / "ours", folder / "official"
        asking = [f"--bfcl-model={model}", f"--bfcl-base-url={url}"]
        measure_pytest(folder, *asking, scenario.ours, f"--bfcl-out={ours}")
        shutil.copytree(ours / "result", official / "result")
        evaluate = official_command(
            "evaluate", "--model", model, "--test-category", scenario.official
        )
        measure(evaluate, official, official_environment(official, url), exit_codes=(0,))
        require_same_verdicts(ours, official)
        if differing := tables(ours).items() ^ tables(official).items():
            sys.exit(f"the tables differ: {sorted(differing)}")
        print(f"`bfcl evaluate` gives our verdicts, and our {len(tables(ours))} table cells")


if __name__ == "__main__":
    main()
