"""The baseline file, which a team commits."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.stats.baseline import HABITS, MOST_TRIALS, Baseline
from pytest_bfcl.stats.statistics import Counts
from pytest_bfcl.storage.migrations.runs import upgraded_settings

# Version 2 may give an entry as "3/4", and version 3 has other digests of own cases. A file is
# written in the lowest version that holds it.
FORMAT_VERSION = 3
COUNTS_OF: dict[str, Counts] = {"passed": (1, 1), "failed": (0, 1), "error": (0, 0)}
_STATUS_OF = {counts: status for status, counts in COUNTS_OF.items()}


def read_baseline_file(path: Path) -> Baseline:
    stored = read_json(path)
    try:
        version = stored["baseline_format"]
        if version > FORMAT_VERSION:
            raise UsageError(f"{path} has baseline format {version}. Upgrade pytest-bfcl.")
        counts = {key: _counts(path, key, each) for key, each in stored["entries"].items()}
        listed = stored.get("own_categories", {}).items()
        categories = {key: category for category, ids in listed for key in ids}
        traits = _traits(stored["behaviours"], counts) if "behaviours" in stored else None
        habits = {k: each for k, each in stored.get("asked_again", {}).items() if each in HABITS}
        tallies = {k: _counts(path, k, each) for k, each in stored.get("all_trials", {}).items()}
        left_out = {name: each.split() for name, each in stored.get("left_out", {}).items()}
        sources = list(map(str, stored.get("sources", ())))
        tools = {name: str(each) for name, each in stored.get("tools", {}).items()}
        _ = stored["settings"]["version"], stored["own_cases"].keys()
    except (KeyError, TypeError, AttributeError):
        raise UsageError(
            f"{path} is not a baseline. Write one with {setting('save_baseline')}."
        ) from None
    return Baseline(
        str(path),
        upgraded_settings(stored["settings"]),
        counts,
        stored["own_cases"],
        categories,
        traits=traits,
        habits=habits,
        tallies=tallies,
        sources=sources,
        left_out=left_out,
        tools=tools,
    )


def baseline_text(baseline: Baseline) -> str:
    """Sorted, an entry to a line, so that a diff shows what changed."""
    single = all(each in _STATUS_OF for each in baseline.counts.values())
    entries = sorted(baseline.counts.items())
    own_categories = defaultdict(list)
    for key, category in sorted(baseline.categories.items()):
        own_categories[category].append(key)
    stored = {
        "baseline_format": FORMAT_VERSION if baseline.digests else 1 if single else 2,
        "settings": dict(sorted(baseline.settings.items())),
        "entries": {k: _STATUS_OF[c] if single else f"{c[0]}/{c[1]}" for k, c in entries},
        "own_cases": dict(sorted(baseline.digests.items())),
        "own_categories": own_categories,
    }
    if baseline.sources:
        stored["sources"] = baseline.sources
    if baseline.left_out:
        stored["left_out"] = {name: " ".join(each) for name, each in baseline.left_out.items()}
    if baseline.tallies:
        stored["all_trials"] = {k: f"{n}/{of}" for k, (n, of) in sorted(baseline.tallies.items())}
    if baseline.tools:
        stored["tools"] = baseline.tools
    if baseline.habits:
        stored["asked_again"] = dict(sorted(baseline.habits.items()))
    if baseline.traits is not None:
        stored["behaviours"] = {
            key: " | ".join(lines) if len(set(lines)) > 1 else lines[0]
            for key, lines in sorted(baseline.traits.items())
            if any(lines)
        }
    return json.dumps(stored, indent=1) + "\n"


def _traits(stored: Mapping[str, str], counts: Mapping[str, Counts]) -> dict[str, list[str]]:
    """A single line stands for every trial."""
    traits = {}
    for key, (_, trials) in counts.items():
        lines = [line.strip() for line in stored.get(key, "").split("|", MOST_TRIALS)]
        traits[key] = (lines * MOST_TRIALS if len(lines) == 1 else lines)[
            : min(trials, MOST_TRIALS)
        ]
    return traits


def _counts(path: Path, entry_id: str, stored: object) -> Counts:
    found = re.fullmatch(r"(\d{1,6})/(\d{1,6})", str(stored))
    if found and int(found[1]) <= int(found[2]):
        return int(found[1]), int(found[2])
    if str(stored) not in COUNTS_OF:
        raise UsageError(
            f"{path}: the status of {entry_id} is none of {', '.join(COUNTS_OF)}, "
            'nor passes and trials such as "3/4".'
        )
    return COUNTS_OF[str(stored)]
