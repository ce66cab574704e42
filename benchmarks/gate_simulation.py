"""The gate's false alarms and power, by running the gate itself on simulated checkpoints."""

import argparse
import random
import statistics
from statistics import NormalDist

from pytest_bfcl import Verdict, load_entries
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.gate.deciding import decide
from pytest_bfcl.gate.rules import Evidence, GateRules
from pytest_bfcl.gate.sequential import SequentialGate
from pytest_bfcl.stats.baseline import Baseline
from pytest_bfcl.stats.scenarios import scenario_of

# Two equivalent runs of gpt-oss-120b scored 53.5% on these categories, and differed in 97 of 600
# entries. A scenario's variants made the score's variance 1.9 times that of independent entries.
# A trial passes if a normal draw is over the threshold. These shares of its variance give the same.
CATEGORIES = ("multi_turn_base", "multi_turn_miss_func", "multi_turn_miss_param")
SCORE, OF_SCENARIO, OF_ENTRY, OF_TRIAL = 0.535, 0.66, 0.213, 0.127
RELEASE = get_release("v4")
ENTRIES = {entry.id: entry for entry in load_entries(*CATEGORIES)}
SCENARIOS = {entry_id: scenario_of(entry) for entry_id, entry in ENTRIES.items()}
PHI = NormalDist()


class World:
    """A model's strengths. With `shared_luck`, a scenario's variants share each trial's draw."""

    def __init__(self, draw, shared_luck=False):
        self.draw, self.shared_luck = draw, shared_luck
        ease = {name: draw.gauss(0, OF_SCENARIO**0.5) for name in dict.fromkeys(SCENARIOS.values())}
        self.ease = {
            key: PHI.inv_cdf(SCORE) + ease[name] + draw.gauss(0, OF_ENTRY**0.5)
            for key, name in SCENARIOS.items()
        }
        self.chances = {key: PHI.cdf(each / OF_TRIAL**0.5) for key, each in self.ease.items()}

    def counts(self, trials, points=0, broken=False):
        """A drop hits half of the scenarios: there it spoils some trials, or `broken` entries."""
        draw, hit = self.draw, set(self.draw.sample(sorted(set(SCENARIOS.values())), 100))
        exposed = sum(chance for key, chance in self.chances.items() if SCENARIOS[key] in hit)
        loss = points / 100 * len(ENTRIES) / exposed
        luck = {
            name: [draw.random() for _ in range(trials)]
            for name in dict.fromkeys(SCENARIOS.values())
        }
        counts = {}
        for key, chance in self.chances.items():
            if SCENARIOS[key] in hit:
                chance *= draw.random() >= loss if broken else 1 - loss
            draws = (
                luck[SCENARIOS[key]] if self.shared_luck else (draw.random() for _ in range(trials))
            )
            counts[key] = sum(each < chance for each in draws), trials
        return counts


def verdict(key, passes, trials):
    statuses = ("passed",) * passes + ("failed",) * (trials - passes)
    return Verdict(key, ENTRIES[key].category, statuses[-1], trial_statuses=statuses)


def gate(world, rules, baselines, repeats, points, broken=False):
    """The gate's result on one simulated run, and how many entries that needed."""
    baseline = Baseline("", {"version": "v4"}, world.counts(baselines))
    verdicts = [verdict(k, *each) for k, each in world.counts(repeats, points, broken).items()]
    stop = None
    if rules.stop_early:
        world.draw.shuffle(verdicts)
        sequential = SequentialGate(rules, RELEASE, [ENTRIES[v.id] for v in verdicts], baseline)
        if stop := next(filter(None, map(sequential.add, verdicts)), None):
            verdicts = verdicts[: stop.after]
    evidence = Evidence(rules, RELEASE, ENTRIES, verdicts, baseline, early_stop=stop)
    return decide(evidence), len(verdicts)


def share(runs, holds, *arguments, shared_luck=False, **keywords):
    draw = random.Random(0)
    results = [gate(World(draw, shared_luck), *arguments, **keywords) for _ in range(runs)]
    return f"{statistics.fmean(bool(holds(result)) for result, _ in results):.1%}", results


def fails(result):
    return not result.passed


def passes_early(result):
    return result.early_stop and result.early_stop.cleared


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def calibration(runs):
    draw, flips, effects = random.Random(0), [], []
    for _ in range(min(runs, 200)):
        world = World(draw)
        first, second = world.counts(1), world.counts(1)
        flips.append(sum(first[key] != second[key] for key in first))
        mean, sums = statistics.fmean(each[0] for each in first.values()), {}
        for key, (passed, _) in first.items():
            sums[SCENARIOS[key]] = sums.get(SCENARIOS[key], 0) + passed - mean
        effects.append(sum(each**2 for each in sums.values()) / (600 * mean * (1 - mean)))
    print(
        f"{statistics.fmean(flips):.0f} flips; {statistics.fmean(effects):.2f} times the variance"
    )


def power(runs):
    row("baselines", "repeats", "2 points", "3 points", "5 points", "3 points, entries broken")
    for design in ((baselines, repeats) for baselines in (1, 4) for repeats in (1, 2, 4)):
        rates = [share(runs, fails, GateRules(), *design, points)[0] for points in (2, 3, 5)]
        row(*design, *rates, share(runs, fails, GateRules(), *design, 3, broken=True)[0])


def false_alarms(runs):
    modes = [GateRules(), GateRules(stop_early=True), GateRules(stop_early=True, margin=5)]
    row("baselines", "repeats", "shared luck", "plain", "stop early", "margin 5")
    for design in ((1, 1), (4, 1), (1, 4), (4, 4)):
        for luck in (False, True):
            row(
                *design,
                luck,
                *(share(runs, fails, m, *design, 0, shared_luck=luck)[0] for m in modes),
            )


def margins(runs):
    row("baselines", "repeats", "margin", "passes early: no drop", "median entries", "that drop")
    for design in ((1, 1), (4, 4)):
        for margin in (5, 10):
            rules = GateRules(stop_early=True, margin=margin)
            good, results = share(runs, passes_early, rules, *design, 0)
            median = statistics.median(entries for _, entries in results)
            row(*design, margin, good, median, share(runs, passes_early, rules, *design, margin)[0])


def claims(runs):
    row("baselines", "repeats", "min drop", "median stated drop", "caught")
    for design, min_drop in (((1, 1), 0), ((1, 1), 8), ((4, 4), 0)):
        rules = GateRules(min_drop=min_drop)
        stated = statistics.median(
            r.coverage.detectable_drop for r, _ in share(51, fails, rules, *design, 0)[1]
        )
        row(*design, min_drop, stated, share(runs, fails, rules, *design, stated)[0])


PARTS = {each.__name__: each for each in (calibration, power, false_alarms, margins, claims)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
    parser.add_argument("--runs", type=int, default=500)
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part](options.runs)
