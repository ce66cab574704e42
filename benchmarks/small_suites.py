"""Simulates the gate on a team's own cases, and on baselines that are saved over themselves."""

import argparse
import random
from dataclasses import replace
from statistics import fmean
from unittest import mock

from gate_simulation import ENTRIES, RELEASE, World, row, verdict

from pytest_bfcl import Entry, Verdict
from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.gate.deciding import failures
from pytest_bfcl.gate.rechecks import is_settled, rechecks_due
from pytest_bfcl.gate.rules import Evidence, GateRules
from pytest_bfcl.gate.saving import best_so_far
from pytest_bfcl.stats.baseline import Baseline

RATES = (0.02, 0.06, 0.2)
SIZES = (5, 20, 50, 200)


def suite(size, required=False):
    return {f"n{n}": Entry(f"n{n}", "own", (), (), NO_CALL, required=required) for n in range(size)}


def run(draw, entries, failing, baseline=None, is_saved=False):
    """`failing` has each case's chance to fail a trial."""
    verdicts = []
    for entry, chance in zip(entries.values(), failing, strict=True):

        def trial(chance=chance):
            return "failed" if draw.random() < chance else "passed"

        found = Verdict(entry.id, "own", trial())
        saves = is_saved and not (baseline and is_settled(entry, found, baseline))
        due = rechecks_due(entry, found, baseline, saves)
        verdicts.append(
            replace(found, rechecks=tuple(trial() for _ in range(due))) if due else found
        )
    return verdicts


def saved(entries, verdicts):
    # Digests only say whether a case was edited, and would take most of the time.
    with mock.patch("pytest_bfcl.stats.baseline.case_digest", repr):
        return Baseline.of("", {"version": "v4"}, entries, verdicts)


def fails(entries, verdicts, baseline):
    return bool(failures(Evidence(GateRules(), RELEASE, entries, verdicts, baseline)))


def shares(runs, entries, before, afters):
    """For each of `afters`, how often the gate fails against a file, and against a run folder."""
    draw, failed, extra = random.Random(0), [], []
    for _ in range(runs):
        baselines = [saved(entries, run(draw, entries, before, None, s)) for s in (True, False)]
        later = [(run(draw, entries, each, b), b) for b in baselines for each in afters]
        failed.append([fails(entries, *each) for each in later])
        extra.append(sum(len(each.rechecks) for each in later[0][0]))
    return [f"{fmean(column):.1%}" for column in zip(*failed, strict=True)], f"{fmean(extra):.1f}"


def requirements(runs):
    row(
        "cases", "the usual trial", "rechecks", "false alarms", "one loss", "folder: alarms", "loss"
    )
    for size in SIZES:
        tenth = max(size // 10, 1)
        suites = {f"fails {rate:.0%}": [rate] * size for rate in (0, 0.02, 0.06)}
        for passing in (0.2, 0.5):
            name = f"fails 2%, and a tenth pass {passing:.0%}"
            suites[name] = [0.02] * (size - tenth) + [1 - passing] * tenth
        for name, before in suites.items():
            found, extra = shares(runs, suite(size, True), before, [before, [1, *before[1:]]])
            row(size, name, extra, *found)
    row("ten of 30 fall to half, with noise", "caught", "against a run folder")
    for rate in (0, 0.02, 0.06):
        found, _ = shares(runs, suite(30, True), [rate] * 30, [[0.5] * 10 + [rate] * 20])
        row(f"{rate:.0%}", *found)


def samples(runs):
    row("cases", "noise", "rechecks", "false alarms", "a fifth lost", "folder: alarms", "lost")
    for size in SIZES:
        for rate in RATES:
            before = [rate] * size
            after = [1] * (size // 5) + before[size // 5 :]
            found, extra = shares(runs, suite(size), before, [before, after])
            row(size, f"{rate:.0%}", extra, *found)


def saves(entries, next_run, times):
    """Whether each gate passed, where the baseline is saved over itself after each pass."""
    baseline = saved(entries, next_run(0, None))
    for number in range(1, times + 1):
        verdicts = next_run(number, baseline)
        yield (passed := not fails(entries, verdicts, baseline))
        if passed:
            baseline = best_so_far(baseline, saved(entries, verdicts), RELEASE, entries, verdicts)


def rolling(runs):
    row("suite", "false alarms over 50 saves", "2 more lost at each save: fails by the fifth")
    draw, chains = random.Random(0), range(runs // 5)
    for required in (True, False):
        entries = suite(100, required)
        for rate in RATES:

            def losing(step, rate=rate, entries=entries):
                def next_run(number, baseline):
                    failing = [1] * (step * number) + [rate] * (100 - step * number)
                    return run(draw, entries, failing, baseline, True)

                return next_run

            alarms = fmean(not each for _ in chains for each in saves(entries, losing(0), 50))
            caught = fmean(not all(saves(entries, losing(2), 5)) for _ in range(runs))
            kind = "requirements" if required else "cases of a sample"
            row(f"100 {kind}, {rate:.0%} noise", f"{alarms:.1%}", f"{caught:.1%}")

    def official(world):
        return lambda *_: [verdict(key, *each) for key, each in world.counts(1).items()]

    draw = random.Random(0)
    alarms = fmean(not e for _ in chains for e in saves(ENTRIES, official(World(draw)), 50))
    row("600 of BFCL's entries", f"{alarms:.1%}", "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("parts", nargs="*", metavar="requirements|samples|rolling")
    options = parser.parse_args()
    for part in (requirements, samples, rolling):
        if part.__name__ in (options.parts or [part.__name__]):
            part(options.runs)
