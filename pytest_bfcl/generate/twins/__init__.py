"""Makes twins. Each maker returns None where it cannot be sure that the answer stays true."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.patterns.from_result import sources_of
from pytest_bfcl.core.records import Entry
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.core.twins import Twin, TwinId, twin_category
from pytest_bfcl.entries.reference import expected_code
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.generate.twins.crowd import crowded
from pytest_bfcl.generate.twins.edits import Edit, asked_text
from pytest_bfcl.generate.twins.names import renamed
from pytest_bfcl.generate.twins.values import with_other_values

CROWD = 64


def _flaky(entry: Entry) -> Edit | None:
    is_flaky = entry.twin and entry.twin.flaky
    needs_tools = entry.kind == "multi_turn" and any(expected_code(entry))
    return Edit(flaky=True) if needs_tools and not is_flaky else None


def twin_of(entry: Entry, kind: str, seed: int = 0, crowd: int = CROWD) -> Entry | None:
    """Depends on nothing but its arguments, so every selection and shard gets the same twin."""
    if entry.variant or entry.kind == "agentic":
        return None
    # A check, or words, may hold the very names and values that these would change.
    in_words = kind == "values" and any(turn.says or turn.if_asked for turn in entry.turns)
    if kind in ("values", "names") and (entry.check or in_words or sources_of(entry)):
        return None
    key = str(TwinId(entry.id, kind, seed))
    # An own case's id may change with its tools, and its twin must still pair with a baseline's.
    name = str(TwinId(asked_text(entry), kind, seed)) if entry.is_own else key
    draw = random.Random(name.encode(errors="backslashreplace"))
    makers: dict[str, Callable[[], Edit | None]] = {
        "values": lambda: with_other_values(entry, draw),
        "names": lambda: renamed(entry, seed),
        "crowd": lambda: crowded(entry, draw, crowd),
        "flaky": lambda: _flaky(entry),
    }
    if (edit := makers[kind]()) is None:
        return None
    # A twin of a twin keeps what its tools do.
    before = entry.twin or Twin(kind, entry.id, entry.category, entry.official)
    tools = edit.renamed or before.renamed, edit.flaky or before.flaky
    old_names = {each.function: name for name, each in before.renamed.items()}
    new_names = {old_names.get(e.function, e.function): name for name, e in edit.renamed.items()}
    return replace(
        entry,
        id=key,
        category=twin_category(kind),
        turns=edit.turns or entry.turns,
        functions=entry.functions if edit.functions is None else edit.functions,
        expected=edit.expected or entry.expected,
        never=tuple(new_names.get(each, each) for each in entry.never),
        must_pass=False,
        required=False,
        twin=Twin(kind, entry.id, before.category, before.of_official, edit.changes, *tools),
    )


@dataclass(frozen=True)
class Perturbation:
    """The twins that a run asks for."""

    kinds: Sequence[str] = ()
    seed: int = 0
    crowd: int = CROWD

    def added_to(
        self, entries: Iterable[Entry], selection: Selection, stored: Mapping[str, Entry] = {}
    ) -> list[Entry]:
        """Each of the narrowed entries, then its twins. The id of a twin selects that twin alone.

        A twin that is `stored` is not made again.
        """
        result, by_id = [], selection.twins_by_id
        for entry in entries:
            named = by_id.get(entry.id, [])
            kept = not named or selection.lists(entry.id)
            kinds = self.kinds if kept and not entry.twin else ()
            usual = [TwinId(entry.id, kind, self.seed) for kind in kinds]
            if kept:
                result.append(entry)
            for key in dict.fromkeys([*usual, *named]):
                if twin := stored.get(str(key)) or twin_of(entry, key.kind, key.seed, self.crowd):
                    result.append(twin)
                elif key in named:
                    raise UsageError(f"{setting('ids')}: {entry.id} has no {key.kind} twin.")
        return result
