"""Simulates the gate on a team's own cases, and on baselines that are saved over themselves."""

import argparse
import random
from dataclasses import replace
from statistics import fmean

from gate_simulation import ENTRIES, RELEASE, World, row, verdict

from pytest_bfcl import Entry, Verdict
from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.best_so_far import best_so_far
from pytest_bfcl.stats.gate import GateRules, decide
from pytest_bfcl.stats.lasting import RECHECKS, needs_rechecks
from pytest_bfcl.stats.scores import Scoreboard

RATES = (0.02, 0.06, 0.2)


def suite(size):
    return {f"n{n}": Entry(f"n{n}", "own", (), (), NO_CALL) for n in range(size)}


def run(draw, entries, rate, broken=0, baseline=None, is_saved=False):
    """The first `broken` cases always fail, and each other trial fails at this rate."""
    verdicts = []
    for number, key in enumerate(entries):
        chance = 1 if number < broken else rate
        first, *later = (
            "failed" if draw.random() < chance else "passed" for _ in range(RECHECKS + 1)
        )
        found = Verdict(key, "own", first)
        again = needs_rechecks(found, baseline, is_saved)
        verdicts.append(replace(found, rechecks=tuple(later)) if again else found)
    return verdicts


def saved(entries, verdicts):
    # Without digests, which only say whether a case was edited.
    known = dict.fromkeys(entries, next(iter(ENTRIES.values())))
    return Baseline.of("", {"version": "v4"}, known, verdicts)


def gate(entries, verdicts, baseline):
    return decide(GateRules(), RELEASE, entries, verdicts, Scoreboard({}, {}, {}, {}), baseline, {})


def single(runs):
    row(
        "cases", "noise", "false alarms", "extra requests", "caught", "caught, against a run folder"
    )
    for size in (5, 20, 50, 200):
        for rate in RATES:
            draw, entries, results = random.Random(0), suite(size), []
            for _ in range(runs):
                file, folder = (
                    saved(entries, run(draw, entries, rate, 0, None, s)) for s in (1, 0)
                )
                trials = ((file, 0), (file, size // 5), (folder, size // 5))
                results.append(
                    [gate(entries, run(draw, entries, rate, n, b), b) for b, n in trials]
                )
            alarms, caught, less = (
                f"{fmean(not r[n].passed for r in results):.1%}" for n in range(3)
            )
            row(
                size,
                f"{rate:.0%}",
                alarms,
                f"{fmean(r[0].rechecks for r in results):.1f}",
                caught,
                less,
            )


def saves(entries, next_run, times):
    """Whether each gate passed, where the baseline is saved over itself after each pass."""
    baseline = saved(entries, next_run(0, None))
    for number in range(1, times + 1):
        verdicts = next_run(number, baseline)
        yield (passed := gate(entries, verdicts, baseline).passed)
        if passed:
            baseline = best_so_far(baseline, saved(entries, verdicts), RELEASE, entries, verdicts)


def rolling(runs):
    row("suite", "false alarms over 50 saves", "2 more lost at each save: fails by the fifth")
    draw, entries, chains = random.Random(0), suite(100), range(runs // 5)
    for rate in RATES:

        def losing(step, rate=rate):
            return lambda number, baseline: run(draw, entries, rate, step * number, baseline, True)

        alarms = fmean(not each for _ in chains for each in saves(entries, losing(0), 50))
        caught = fmean(not all(saves(entries, losing(2), 5)) for _ in range(runs))
        row(f"100 own cases, {rate:.0%} noise", f"{alarms:.1%}", f"{caught:.1%}")

    def official(world):
        return lambda *_: [verdict(key, *each) for key, each in world.counts(1).items()]

    alarms = fmean(not e for _ in chains for e in saves(ENTRIES, official(World(draw)), 50))
    row("600 of BFCL's entries", f"{alarms:.1%}", "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("parts", nargs="*", metavar="single|rolling")
    options = parser.parse_args()
    for part in (single, rolling):
        if part.__name__ in (options.parts or [part.__name__]):
            part(options.runs)
