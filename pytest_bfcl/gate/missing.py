"""What is missing has not passed: cases of the baseline must not have become unreadable."""

from collections import Counter, defaultdict

from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TwinId
from pytest_bfcl.core.wording import count, named
from pytest_bfcl.entries.loading import OTHER_FILES
from pytest_bfcl.gate.rules import Evidence, Ruling
from pytest_bfcl.stats.baseline import Baseline

NAME = "missing"


def rule(evidence: Evidence) -> Ruling:
    baseline = evidence.baseline
    absent = _absent(evidence, baseline) if baseline else {}
    unread = [
        key
        for category, keys in absent.items()
        if baseline and _has_new_unreadable(evidence, baseline, category)
        for key in keys
    ]
    if not unread:
        return Ruling(NAME, "passed")
    reason = (
        f"{count(len(unread), 'case')} of the baseline can no longer be read: {named(unread)}. "
        "Mend what the warnings say was left out. To do without them, remove those rows, or save "
        f"a new baseline with {setting('accept_drop')}."
    )
    return Ruling(NAME, "undecided", tuple(unread), reason)


def deleted_cases(evidence: Evidence, baseline: Baseline) -> tuple[str, ...]:
    """Those that the same files no longer hold, as opposed to those that were not selected."""
    selected = Counter(each.category for each in evidence.entries.values())
    same_files = bool(evidence.sources) and {*evidence.sources} == {*baseline.sources}

    def ran_whole(category: str) -> bool:
        if category not in evidence.sizes:
            return same_files
        # A baseline of an earlier release does not say where its cases came from.
        loaded = same_files or bool(evidence.sources and not baseline.sources)
        return loaded and selected[category] >= evidence.sizes[category]

    absent = _absent(evidence, baseline)
    deleted = dict.fromkeys(
        key
        for category, keys in absent.items()
        if ran_whole(category) and not _has_new_unreadable(evidence, baseline, category)
        for key in keys
    )
    twins = ((key, TwinId.read(key)) for key in baseline.digests if key not in evidence.entries)
    return (*deleted, *(key for key, twin in twins if twin and twin.original in deleted))


def _absent(evidence: Evidence, baseline: Baseline) -> dict[str, list[str]]:
    """By their category, and without twins."""
    found = defaultdict(list)
    for key, category in baseline.categories.items():
        if key not in evidence.entries and not TwinId.read(key):
            found[category].append(key)
    return found


def _has_new_unreadable(evidence: Evidence, baseline: Baseline, category: str) -> bool:
    # A file that is no longer taken for a data set takes its whole category along.
    place = category if category in evidence.sizes else OTHER_FILES
    now = Counter(evidence.left_out.get(place, ()))
    return bool(now - Counter(baseline.left_out.get(place, ())))
