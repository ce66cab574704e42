"""Where the losses, or the gains, gather: on a backend, in a turn, or among long prompts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_bfcl.core.records import Entry, Json
from pytest_bfcl.explain.causes.findings import Finding, gathering, tested
from pytest_bfcl.explain.causes.pairing import PairedEntry
from pytest_bfcl.explain.causes.traits import NEVER

# By subject: how it reads in a sentence, and the first and the last of its turns.
TURNS = {
    "1": ("in the first turn", 1, 1),
    "2+": ("after the first turn", 2, NEVER),
    "4+": ("after the third turn", 4, NEVER),
}
PROMPTS = {
    "long_single_turn": "in the quarter of single-turn entries with the longest prompts",
    "long_multi_turn": "in the quarter of multi-turn entries with the longest prompts",
}
# What a name, a type and their punctuation take up.
_SCHEMA_CHARACTERS = 50
# An entry in a group, or one turn of it: the entry, whether it changed there, and its unit.
_Exposure = tuple[PairedEntry, bool, object]


def places(pairs: Sequence[PairedEntry]) -> Iterator[Finding]:
    """Each place is held against entries of its own kind, or all would gather where those do."""
    talks = [each for each in pairs if each.entry.kind == "multi_turn"]
    for kind in ("multi_turn", "agentic"):
        alike = [each for each in pairs if each.entry.kind == kind]
        used = [{backend.name for backend in each.entry.backends} for each in alike]
        for name in sorted(set().union(*used)):
            yield _among_entries("backend", name, alike, [name in names for names in used])
    for subject, (_, first, last) in TURNS.items():
        yield _among_turns(subject, range(first, last + 1), talks)
    single = [each for each in pairs if not each.entry.interactive]
    for subject, alike in zip(PROMPTS, (single, talks), strict=True):
        if any(each.drop for each in alike):
            lengths = [_prompt_length(each.entry) for each in alike]
            limit = sorted(lengths)[max(len(lengths) * 3 // 4 - 1, 0)]
            yield _among_entries("prompt_length", subject, alike, [n > limit for n in lengths])


def _prompt_length(entry: Entry) -> tuple[bool, int]:
    """By the entry alone, since a conversation that goes wrong also changes its length."""
    said = (len(str(each.get("content"))) for turn in entry.turns for each in turn.messages)
    padded = any(backend.long_context for backend in entry.backends)
    return padded, sum(said) + sum(map(_doc_length, entry.all_functions))


def _doc_length(doc: Json) -> int:
    """An estimate, at a tenth of the cost of spelling the whole schema."""
    length = _SCHEMA_CHARACTERS + len(str(doc.get("description")))
    for schema in doc.get("parameters", {}).get("properties", {}).values():
        described = schema.get("description") if isinstance(schema, dict) else ""
        length += _SCHEMA_CHARACTERS + len(str(described))
    return length


def _among_entries(
    name: str, subject: str, pairs: Sequence[PairedEntry], members: Sequence[bool]
) -> Finding:
    sides: tuple[list[_Exposure], list[_Exposure]] = [], []
    for pair, member in zip(pairs, members, strict=True):
        sides[not member].append((pair, bool(pair.drop), pair.scenario))
    untested = [pair for pair, changed, _ in sides[0] if pair.change and not changed]
    return replace(_gathered(name, subject, *sides), untested=untested)


def _among_turns(subject: str, turns: range, pairs: Sequence[PairedEntry]) -> Finding:
    """A conversation can be lost in each turn that it reaches."""
    sides: tuple[list[_Exposure], list[_Exposure]] = [], []
    for pair in pairs:
        # A baseline without behaviours does not say in which turns it failed.
        if pair.drop and pair.turn is None:
            continue
        for turn in range(1, min(pair.turn or NEVER, len(pair.entry.turns)) + 1):
            sides[turn not in turns].append((pair, turn == pair.turn, (pair.scenario, turn)))
    return _gathered("turn", subject, *sides)


def _gathered(
    name: str, subject: str, inside: Sequence[_Exposure], outside: Sequence[_Exposure]
) -> Finding:
    """The group must have moved, and more than the rest: either alone is often chance."""
    changed = [pair for pair, hit, _ in inside if hit]
    lost, gained = ([each for each in changed if each.drop * sign > 0] for sign in (1, -1))
    finding = tested(name, subject, lost, gained)
    sign = 1 if len(lost) >= len(gained) else -1

    def tally(exposures: Sequence[_Exposure]) -> tuple[int, int]:
        # Only what passed can be lost, and only what failed can be gained.
        at_risk = [
            (unit, hit)
            for pair, hit, unit in exposures
            if pair.drop * sign > 0 or (not pair.drop and pair.passed == (sign > 0))
        ]
        return len({unit for unit, hit in at_risk if hit}), len({unit for unit, _ in at_risk})

    (hits, size), (other_hits, others) = tally(inside), tally(outside)
    p = gathering(hits, size, hits + other_hits, size + others)
    excess = 1 - other_hits * size / (others * hits) if others and hits else 0.0
    return replace(finding, p=max(finding.p, min(2 * p, 1.0)), excess=excess)
