"""Judges mutated replies with our checks and with the official checker, and lists what differs."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mutations import stored_reply
from official import MODELS, official_command, official_environment

from pytest_bfcl import load_entries
from pytest_bfcl.core.records import Transcript
from pytest_bfcl.formats import FORMATS
from pytest_bfcl.judging import judge_transcript
from pytest_bfcl.storage.recordings import stored_transcript

# Each group's share of the replies.
SHARES = {"python_ast": 0.55, "non_python": 0.3, "format_sensitivity": 0.1, "multi_turn": 0.05}


def mutated(total, seed):
    draw = random.Random(seed)
    for group, share in SHARES.items():
        entries = load_entries(group)
        for _ in range(round(total * share)):
            entry = draw.choice(entries)
            name = "python" if entry.variant else draw.choice(list(MODELS))
            format = FORMATS[name]()
            if entry.interactive:
                bent = draw.randrange(len(entry.turns))
                turns = range(len(entry.turns))
                result = [[stored_reply(draw, entry, format, t, int(t == bent))] for t in turns]
            else:
                result = stored_reply(draw, entry, format, changes=draw.choice([1, 1, 2]))
            yield entry, name, result


def our_kind(entry, name, result):
    format, stored = FORMATS[name](), stored_transcript(entry, {"result": result})
    turns = tuple(tuple(format.read(step.reply, entry) for step in turn) for turn in stored.turns)
    return judge_transcript(entry, Transcript(entry.id, turns)).kind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cases = list(mutated(options.replies, options.seed))
    rows = ([MODELS[name], entry.category, entry.id, result] for entry, name, result in cases)
    with tempfile.TemporaryDirectory() as root:
        judged = subprocess.run(
            official_command("judge"),
            input="".join(f"{json.dumps(row)}\n" for row in rows),
            env=official_environment(Path(root)) | {"PYTHONWARNINGS": "ignore"},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    outcomes = Counter()
    for (entry, name, result), official in zip(cases, judged.stdout.splitlines(), strict=True):
        ours = our_kind(entry, name, result)
        if official == "crash" and ours:
            outcomes["crash the official checker, and fail here"] += 1
        elif ours == official:
            outcomes["fail alike" if ours else "pass alike"] += 1
        else:
            outcomes["DIFFER"] += 1
            print(f"{entry.id} {name} {result!r}: official {official!r}, ours {ours!r}")
    print(f"{len(cases):,} replies:", "; ".join(f"{n:,} {what}" for what, n in outcomes.items()))
    return bool(outcomes["DIFFER"])


if __name__ == "__main__":
    sys.exit(main())
