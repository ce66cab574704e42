"""Pairs a run's own cases with the baseline's by their messages and answers, and names changes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pytest_bfcl.core.case_digests import CaseDigest, case_digest, tool_digests
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.stats.baseline import Baseline

_T = TypeVar("_T")


@dataclass(frozen=True)
class CaseChanges:
    """The ids of own cases. Those of the first two kinds are still compared."""

    other_tools: tuple[str, ...] = ()
    other_system_prompt: tuple[str, ...] = ()
    rewritten: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    # No ids, but each tool that differs, with the part that does.
    tools: tuple[str, ...] = ()


def _parts(stored: str | None) -> CaseDigest | None:
    """An earlier release's digest has no parts, so all that it tells is that the case differs."""
    parts = (stored or "").split()
    return CaseDigest(*parts) if len(parts) == len(CaseDigest._fields) else None


def matched(baseline: Baseline, entries: Sequence[Entry]) -> Baseline:
    """The baseline under these entries' ids, without the verdicts on cases that were rewritten."""
    now = {entry.id: case_digest(entry) for entry in entries if not entry.official}
    baseline = _under_new_ids(baseline, now)
    counts = dict(baseline.counts)
    for entry in (each for each in entries if each.id in counts):
        stored = baseline.digests.get(entry.id)
        before, after = _parts(stored), now.get(entry.id)
        if (stored or after) and not (before and after and before[:2] == after[:2]):
            del counts[entry.id]
        elif before and after and before.rules != after.rules:
            comparison = "official" if after.rules == "strict" else "exact"
            raise UsageError(
                f"the baseline {baseline.origin} judged {entry.id} by the {comparison} comparison, "
                f"and this run does not. Use {setting('compare', comparison)}, or record a new "
                f"one with {setting('save_baseline')} and {setting('accept_drop')}."
            )
    return replace(baseline, counts=counts)


def _under_new_ids(baseline: Baseline, now: Mapping[str, CaseDigest]) -> Baseline:
    """An id that was made from a case's tools or prompt changes with them."""
    gone, come = defaultdict(list), defaultdict(list)
    for key, stored in baseline.digests.items():
        if key not in now and (parts := _parts(stored)):
            gone[baseline.categories.get(key), parts.question, parts.answer].append(key)
    for key in now.keys() - baseline.digests.keys():
        come[now[key][:2]].append(key)
    names = {
        old[0]: come[same[1:]][0]
        for same, old in gone.items()
        if len(old) == len(come.get(same[1:], ())) == 1
    }
    if len(set(names.values())) < len(names) or not names:
        return baseline

    def renamed(by_id: Mapping[str, _T]) -> dict[str, _T]:
        return {names.get(key, key): each for key, each in by_id.items()}

    return replace(
        baseline,
        counts=renamed(baseline.counts),
        digests=renamed(baseline.digests),
        categories=renamed(baseline.categories),
        habits=renamed(baseline.habits),
        transcripts=renamed(baseline.transcripts),
        traits=baseline.traits and renamed(baseline.traits),
    )


def case_changes(baseline: Baseline, entries: Collection[Entry]) -> CaseChanges:
    """`baseline` has been `matched`."""
    own = {entry.id: entry for entry in entries if not entry.official}
    paired = {
        key: (before, case_digest(entry))
        for key, entry in own.items()
        if key in baseline.counts and (before := _parts(baseline.digests.get(key)))
    }
    other_tools = tuple(k for k, (one, other) in paired.items() if one.functions != other.functions)
    return CaseChanges(
        other_tools,
        tuple(key for key, (one, other) in paired.items() if one.system != other.system),
        tuple(key for key in own if key in baseline.digests and key not in baseline.counts),
        tuple(key for key in own if key not in baseline.digests),
        tuple(key for key in baseline.digests if key not in own),
        tuple(_changed_tools(baseline.tools, tool_digests(own.values())) if other_tools else ()),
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
