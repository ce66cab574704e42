"""The entries on which the benchmark itself may be at fault. No score depends on this."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pytest_bfcl.core.answers import ExpectedCalls, ExpectedTurns
from pytest_bfcl.core.files.yamlfiles import load_yaml
from pytest_bfcl.core.records import Entry, Reply, Step, Transcript
from pytest_bfcl.entries.benchmark.releases import MEMORY, WEB_SEARCH
from pytest_bfcl.entries.reference import reference_calls
from pytest_bfcl.judging import judge_transcript


class Dispute(NamedTuple):
    objection: str
    labelled_by: str
    # The release that it was made to, and where it was published.
    version: str
    source: str = ""


@cache
def objections() -> dict[tuple[str, str], list[Dispute]]:
    """By the release in which they hold, and the id that their authors gave."""
    found = defaultdict(list)
    for group in load_yaml(Path(__file__).with_name("disputed.yaml")):
        unchanged = set(group.get("unchanged_in_v4", "").split())
        for objection, ids in group["objections"].items():
            dispute = Dispute(objection, group["labelled_by"], group["version"], group["source"])
            versions = group["version"].split(" and ")
            for key in ids.split():
                for version in [*versions, "v4"] if key in unchanged else versions:
                    found[version, key].append(dispute)
    return dict(found)


def _published_id(entry: Entry) -> str:
    """Several categories ask the questions of one file."""
    for family, categories in (("memory", MEMORY), ("web_search", WEB_SEARCH)):
        if entry.category in categories:
            return family + entry.id.removeprefix(entry.category)
    return entry.id.rpartition(":")[2]


def _own_answer_fails(entry: Entry) -> str:
    """Why `reference` cannot pass it. A conversation's calls are its check, so they need no run."""
    if isinstance(entry.expected, ExpectedTurns):
        asked, answered = len(entry.turns), len(entry.expected.turns)
        return f"it has {asked} turns, and answers for {answered}" if asked != answered else ""
    if not isinstance(entry.expected, ExpectedCalls):
        return ""
    reply = Step(Reply(), tuple(reference_calls(entry)))
    return judge_transcript(entry, Transcript(entry.id, ((reply,),))).message


def disputes(entry: Entry) -> list[Dispute]:
    if not entry.official:
        return []
    found = list(objections().get((entry.version, _published_id(entry)), ()))
    if why := _own_answer_fails(entry):
        objection = f"its own answer fails the official check ({why})"
        found.append(Dispute(objection, "the model `reference`", entry.version))
    return found
