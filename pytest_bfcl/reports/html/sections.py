"""The headings under which the pages group their scores."""

from pytest_bfcl.entries.benchmark.releases import Release
from pytest_bfcl.stats.scores import Score

# A category stands under the first of these groups that has it.
_SECTIONS = {
    "executable": "Executable",
    "non_live": "Non-live",
    "live": "Live",
    "multi_turn": "Multi-turn",
    "agentic": "Agentic",
    "all": "Format sensitivity",
}
_OWN = "Own cases"


def section_of(release: Release, score: Score) -> str:
    if score.kind == "summary":
        return "Summary"
    groups = release.groups
    titles = (title for group, title in _SECTIONS.items() if score.name in groups.get(group, ()))
    return next(titles, _OWN) if score.official else _OWN
