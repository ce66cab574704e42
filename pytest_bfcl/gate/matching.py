"""Pairs a run's own cases with the baseline's, by their ids or messages, and names what changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.entries.case_digests import CaseDigest, case_digest, tool_digests
from pytest_bfcl.stats.baseline import Baseline

_T = TypeVar("_T")
# Several cases may ask the same. What else they share tells them apart, the most of it first.
_ALIKE_IN = (
    ("question", "answer", "system", "functions"),
    ("question", "answer", "system"),
    ("question", "answer"),
    ("question", "system"),
    ("question", "functions"),
    ("question",),
)


@dataclass(frozen=True)
class CaseChanges:
    """The ids of own cases. Those of the first three kinds are still compared."""

    other_tools: tuple[str, ...] = ()
    other_system_prompt: tuple[str, ...] = ()
    rewritten: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    # No ids, but each tool that differs, with the part that does.
    tools: tuple[str, ...] = ()


def _parts(stored: str | None) -> CaseDigest | None:
    """An earlier release's digest has no parts, so all that it tells is that the case differs."""
    parts = (stored or "").split()
    return CaseDigest(*parts) if len(parts) == len(CaseDigest._fields) else None


def matched(baseline: Baseline, entries: Sequence[Entry]) -> Baseline:
    """The baseline under these entries' ids."""
    now = {entry.id: case_digest(entry) for entry in entries if not entry.official}
    baseline = _under_new_ids(baseline, entries, now)
    counts = dict(baseline.counts)
    for entry in (each for each in entries if each.id in counts):
        before = _parts(baseline.digests.get(entry.id))
        if (entry.id in baseline.digests) == entry.official:
            # One of BFCL's entries, and an edited copy of it.
            del counts[entry.id]
        elif before and before.rules != now[entry.id].rules:
            comparison = Rules(before.rules).comparison
            raise UsageError(
                f"the baseline {baseline.origin} judged {entry.id} by the {comparison} comparison, "
                f"and this run does not. Use {setting('compare', comparison)}, or record a new "
                f"one with {setting('save_baseline')} and {setting('accept_drop')}."
            )
    return replace(baseline, counts=counts)


def _under_new_ids(
    baseline: Baseline, entries: Sequence[Entry], now: Mapping[str, CaseDigest]
) -> Baseline:
    """An id that was made from a case's tools or prompt changes with them."""
    stored = ((key, _parts(each)) for key, each in baseline.digests.items() if key not in now)
    gone = {key: (baseline.categories.get(key, ""), parts) for key, parts in stored if parts}
    new = (each for each in entries if each.id in now and each.id not in baseline.digests)
    come = {each.id: (each.category, now[each.id]) for each in new}
    names: dict[str, str] = {}

    def groups(
        cases: Mapping[str, tuple[str, CaseDigest]], alike: Sequence[str]
    ) -> dict[object, list[str]]:
        found: dict[object, list[str]] = defaultdict(list)
        for key, (category, parts) in cases.items():
            # A twin may have its original's question and answer.
            kind = category if category in TWIN_CATEGORIES else ""
            found[(kind, *(getattr(parts, name) for name in alike))].append(key)
        return found

    for alike in _ALIKE_IN if gone and come else ():
        later = groups(come, alike)
        for shared, keys in groups(gone, alike).items():
            if len(keys) == len(later[shared]) == 1 or alike == _ALIKE_IN[-1]:
                for old, young in zip(keys, later[shared], strict=False):
                    names[old] = young
                    del gone[old], come[young]
    if not names:
        return baseline

    def renamed(by_id: Mapping[str, _T]) -> dict[str, _T]:
        return {names.get(key, key): each for key, each in by_id.items()}

    return replace(
        baseline,
        counts=renamed(baseline.counts),
        digests=renamed(baseline.digests),
        categories=renamed(baseline.categories),
        habits=renamed(baseline.habits),
        tallies=renamed(baseline.tallies),
        transcripts=renamed(baseline.transcripts),
        traits=baseline.traits and renamed(baseline.traits),
    )


def case_changes(
    baseline: Baseline, entries: Collection[Entry], deleted: Sequence[str]
) -> CaseChanges:
    """`baseline` has been `matched`."""
    own = {entry.id: entry for entry in entries if not entry.official}
    paired = {
        key: (before, case_digest(entry))
        for key, entry in own.items()
        if key in baseline.counts and (before := _parts(baseline.digests.get(key)))
    }
    other_tools = tuple(k for k, (one, other) in paired.items() if one.functions != other.functions)
    return CaseChanges(
        other_tools=other_tools,
        other_system_prompt=tuple(
            k for k, (old, now) in paired.items() if old.system != now.system
        ),
        rewritten=tuple(key for key, (old, now) in paired.items() if old[:2] != now[:2]),
        new=tuple(key for key in own if key not in baseline.counts),
        deleted=tuple(deleted),
        tools=tuple(
            _changed_tools(baseline.tools, tool_digests(own.values())) if other_tools else ()
        ),
    )


def _changed_tools(before: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for name in {**before, **now} if before else ():
        if name not in before or name not in now:
            yield f"{name} ({'new' if name in now else 'gone'})"
        elif before[name] != now[name]:
            parts = zip(
                ("description", "schema"), before[name].split(), now[name].split(), strict=False
            )
            yield f"{name} ({' and '.join(part for part, one, other in parts if one != other)})"
