"""The gate's false alarms and power, by running the gate itself on simulated checkpoints."""

import argparse
import random
import statistics

from pytest_bfcl import Verdict, load_entries
from pytest_bfcl.benchmark.releases import get_release
from pytest_bfcl.scoring.baseline import Baseline
from pytest_bfcl.scoring.gate import GateRules, SequentialGate, decide
from pytest_bfcl.scoring.scores import score

# Two equivalent runs of gpt-oss-120b on these categories differed in 97 of 600 entries.
CATEGORIES = ("multi_turn_base", "multi_turn_miss_func", "multi_turn_miss_param")
FLIP_RATE = 97 / 600
RELEASE = get_release("v4")
# An entry's status in the baseline and in the run: lost, gained, and the two ways to stay.
FATES = [("passed", "failed"), ("failed", "passed"), ("passed", "passed"), ("failed", "failed")]


def trial(draw, entries, drop):
    """Whether the plain gate fails, whether it does with --bfcl-stop-early, and when that stops."""
    steady = (1 - FLIP_RATE - drop) / 2
    fates = draw.choices(
        FATES, (FLIP_RATE / 2 + drop, FLIP_RATE / 2, steady, steady), k=len(entries)
    )
    order = draw.sample(list(entries.values()), len(entries))
    baseline = Baseline("", {}, {e.id: fate[0] for e, fate in zip(order, fates, strict=True)}, {})
    verdicts = [Verdict(e.id, e.category, fate[1]) for e, fate in zip(order, fates, strict=True)]
    board = score(RELEASE, entries, verdicts, dict.fromkeys(CATEGORIES, 200))

    def fails(rules):
        return not decide(rules, RELEASE, entries, verdicts, board, baseline, {}).passed

    early = GateRules(stop_early=True)
    stop = next(
        filter(None, map(SequentialGate(early, RELEASE, order, baseline).add, verdicts)), None
    )
    return (
        fails(GateRules()),
        bool(stop),
        bool(stop) or fails(early),
        stop.after if stop else len(order),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=4000)
    trials = parser.parse_args().trials
    draw, entries = random.Random(0), {entry.id: entry for entry in load_entries(*CATEGORIES)}
    print("| true drop | fails | stopped early | fails, early or at the end | median entries run |")
    for points in (0, 3, 5, 10):
        *rates, lengths = zip(
            *(trial(draw, entries, points / 100) for _ in range(trials)), strict=True
        )
        cells = " | ".join(f"{statistics.fmean(each):.1%}" for each in rates)
        print(f"| {points} points | {cells} | {statistics.median(lengths):.0f} |", flush=True)


if __name__ == "__main__":
    main()
