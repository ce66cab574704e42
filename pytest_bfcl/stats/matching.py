"""Pairs a run's own cases with the baseline's by their messages and answers, and names changes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import TypeVar

from pytest_bfcl.core.case_digests import CaseDigest, case_digest, tool_digests, with_tool_names
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import TWIN_CATEGORIES
from pytest_bfcl.stats.baseline import Baseline

_T = TypeVar("_T")
# Each way to pair so few renamed tools is tried, on so many cases.
_FEW_TOOLS, _TRIED = 4, 200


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
    baseline = _under_new_ids(_after_renames(baseline, entries, now), entries, now)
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


def _after_renames(
    baseline: Baseline, entries: Sequence[Entry], now: Mapping[str, CaseDigest]
) -> Baseline:
    """A case that only calls a tool by its new name is still the same case."""
    stored = {parts[:2] for each in baseline.digests.values() if (parts := _parts(each))}
    own = [each for each in entries if each.id in now and now[each.id][:2] not in stored]

    def matches(former: Mapping[str, str]) -> int:
        return sum(case_digest(with_tool_names(e, former))[:2] in stored for e in own[:_TRIED])

    guesses = _former_names(baseline.tools, tool_digests(entries)) if own else []
    if not (former := max(guesses, key=matches, default=None)):
        return baseline
    today = {case_digest(with_tool_names(e, former))[:2]: now[e.id][:2] for e in own}

    def current(stored: str) -> str:
        parts = _parts(stored)
        return " ".join([*today.get(parts[:2], parts[:2]), *parts[2:]]) if parts else stored

    return replace(baseline, digests={key: current(e) for key, e in baseline.digests.items()})


def _former_names(before: Mapping[str, str], now: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """Ways to pair the new tools with those that are gone: by likeness, and if few, every way."""
    gone, new = [e for e in before if e not in now], [e for e in now if e not in before]
    left, former = list(gone), {}
    for name in new[: len(gone)]:
        parts = set(now[name].split())
        former[name] = max(left, key=lambda each: len(parts & {*before[each].split()}))
        left.remove(former[name])
    yield former
    if 0 < len(gone) <= _FEW_TOOLS and len(new) <= _FEW_TOOLS:
        for order in permutations([*gone, *[""] * (len(new) - len(gone))], len(new)):
            yield {name: old for name, old in zip(new, order, strict=True) if old}


def _under_new_ids(
    baseline: Baseline, entries: Sequence[Entry], now: Mapping[str, CaseDigest]
) -> Baseline:
    """An id that was made from a case's tools or prompt changes with them."""
    gone, come = defaultdict(list), defaultdict(list)
    for key, stored in baseline.digests.items():
        if key not in now and (parts := _parts(stored)):
            gone[baseline.categories.get(key, ""), parts.question, parts.answer].append(key)
    # A twin may have its original's question and answer.
    for entry in (each for each in entries if each.id in now and each.id not in baseline.digests):
        come[(entry.category * bool(entry.twin), *now[entry.id][:2])].append(entry.id)
    names: dict[str, str] = {}
    for (category, question, answer), old in gone.items():
        new = come.get((category * (category in TWIN_CATEGORIES), question, answer), [])
        names |= {old[0]: new[0]} if len(old) == len(new) == 1 else {}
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
