"""Scores Granite 4.0 350M in this process, and prints the leaderboard's scores beside ours."""

import argparse
import sys
import time

from pytest_bfcl import RunAborted, UsageError, evaluate

SOURCE = "the BFCL leaderboard's table of April 2026, row Granite-4.0-350m (FC)"
# In percent, as the Gorilla team published them at https://gorilla.cs.berkeley.edu/leaderboard.html
PUBLISHED = {
    "multiple": 84.5,
    "parallel": 70.0,
    "parallel_multiple": 55.5,
    "live_simple": 61.24,
    "live_multiple": 42.36,
    "live_parallel": 68.75,
    "live_parallel_multiple": 33.33,
    "live_relevance": 81.25,
    "multi_turn_base": 5.0,
    "multi_turn_miss_func": 0.5,
    "multi_turn_miss_param": 2.5,
    "multi_turn_long_context": 2.0,
}


def table(scores):
    yield f"{'category':24} {'entries':>7} {'ours':>7} {'published':>9}  difference"
    for name, score in scores.items():
        apart = round((score.percent - PUBLISHED[name]) / 100 * score.total)
        difference = f"{apart:+} {'entry' if abs(apart) == 1 else 'entries'}" if apart else "none"
        yield f"{name:24} {score.total:7} {score.percent:7.2f} {PUBLISHED[name]:9.2f}  {difference}"
    yield f"The published scores are from {SOURCE}."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("categories", help="their names, with commas between")
    names = parser.parse_args().categories.split(",")
    if unknown := [each for each in names if each not in PUBLISHED]:
        parser.error(f"no published score for {unknown[0]}. Choose from: {', '.join(PUBLISHED)}")
    folder = time.strftime("reports/reproduce-%Y%m%d-%H%M%S")
    try:
        result = evaluate("granite", category=names, out=folder)
    except (UsageError, RunAborted) as cause:
        sys.exit(str(cause))
    print(*table({name: result.scores[name] for name in names}), sep="\n")
    print(f"Every reply is in {folder}/report.html")


if __name__ == "__main__":
    main()
