"""The time to make the twins of `ast` and `multi_turn`, and the share of entries that get one."""

import time
from collections import Counter

from pytest_bfcl import load_entries, perturb
from pytest_bfcl.core.twins import KINDS

GROUPS = ("simple_python", "multiple", "ast", "multi_turn")

entries = load_entries("ast", "multi_turn")
members = {name: {each.id for each in load_entries(name)} for name in GROUPS}
print(f"| kind | seconds for {len(entries):,} | {' | '.join(GROUPS)} |")
for kind in KINDS:
    began = time.perf_counter()
    twins = perturb(entries, kind)
    seconds = time.perf_counter() - began
    covered = Counter(name for each in twins for name in GROUPS if each.original in members[name])
    shares = (f"{covered[name] / len(members[name]):.0%}" for name in GROUPS)
    print(f"| {kind} | {seconds:.1f} | {' | '.join(shares)} |")
