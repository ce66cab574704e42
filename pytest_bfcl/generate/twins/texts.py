"""Finds the texts of a question that can change: cities, people, colours, ids and messages."""

import random
import re
from collections.abc import Callable, Iterator, Sequence

from pytest_bfcl.core.records import Entry
from pytest_bfcl.generate.twins.edits import texts_in, word_set, word_table
from pytest_bfcl.generate.twins.slots import Slot, Swap, is_number, is_unsaid

_ID = re.compile(r"([A-Za-z]{0,6}[-_]?)([0-9]{3,12})([A-Za-z]{0,3})")
_CAPITALISED = re.compile(r"(?<=[\w,;] )[A-Z][A-Za-z]+")
# The official backends' functions that keep their text, so that another one shows in the state.
_RECORDING = {
    *("send_message", "post_tweet", "comment", "create_ticket", "resolve_ticket", "echo"),
    *("mkdir", "touch"),
}


def _as_words(text: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w@/.-]){re.escape(text)}(?![\w@/-]|\.\w)", flags)


def text_swaps(
    entry: Entry, text: str, slots: Sequence[Slot], draw: random.Random
) -> Iterator[Swap]:
    if _may_depend_on_a_text(entry, text, slots):
        return
    finder, done = _Finder(entry, text, slots, draw), set[str]()
    for slot in slots:
        spelled = [e for e in slot.options if isinstance(e, str) and len(e) > 1 and e in text]
        if not (slot.free and spelled) or (old := max(spelled, key=len)) in done:
            continue
        done.add(old)
        if swap := finder.swap(slot, old):
            yield swap


def _may_depend_on_a_text(entry: Entry, text: str, slots: Sequence[Slot]) -> bool:
    """A time zone may follow from a city, and a length from a message. A date follows from none."""
    unsaid = [e for e in slots if is_unsaid(e, text) and not e.words & word_set("date_keys")]
    if not entry.interactive:
        return bool(unsaid)
    # A conversation takes its ids from results. BFCL's backends are known not to count letters.
    counts = any(is_number(value) for each in unsaid for value in each.options)
    return counts and not all(each.official for each in entry.backends)


class _Finder:
    def __init__(self, entry: Entry, text: str, slots: Sequence[Slot], draw: random.Random) -> None:
        self._entry, self._text, self._slots, self._draw = entry, text, slots, draw
        # No new value may be one that is there already.
        self._taken = "\n".join([text, *texts_in([each.options for each in slots])]).lower()

    def swap(self, slot: Slot, old: str) -> Swap | None:
        sorts: dict[str, Callable[[Slot, str], dict[str, str] | None]] = {
            "free_text": self._free_text
        }
        # A system prompt may have rules about places or people.
        has_rules = any(each["role"] == "system" for each in self._entry.turns[0].messages)
        if not (self._entry.interactive or has_rules):
            sorts = {"place": self._city, "person": self._person, "colour": self._colour} | sorts
            sorts["identifier"] = self._identifier
        fitting = (make for name, make in sorts.items() if slot.words & word_set(f"{name}_keys"))
        values = next(filter(None, (make(slot, old) for make in fitting)), None)
        if not values or not self._is_free(old, values):
            return None
        self._taken += f"\n{values[old].lower()}"
        return Swap(old, values[old], _as_words(old), values)

    def _is_free(self, old: str, values: dict[str, str]) -> bool:
        """The question has it only in this spelling, and no other value holds it."""
        mentions = len(_as_words(old).findall(self._text))
        if not mentions or self._text.lower().count(old.lower()) != mentions:
            return False
        rest = _as_words(old).sub("", self._text)
        if any(each != old and _as_words(each, re.IGNORECASE).search(rest) for each in values):
            return False
        uses = 0
        for slot in self._slots:
            texts = [str(each) for each in slot.options if isinstance(each, str) or is_number(each)]
            if not values.keys().isdisjoint(texts):
                if not (slot.free and all(each in values for each in slot.options)):
                    return False
                uses += 1
            elif any(old.lower() in e.lower() or (len(e) > 3 and e in old) for e in texts):
                return False
        return self._entry.interactive or mentions <= uses

    def _other(self, options: Sequence[str]) -> str | None:
        fresh = [each for each in options if each.lower() not in self._taken]
        return self._draw.choice(fresh) if fresh else None

    def _has_other_names(self, *known: str) -> bool:
        """A landmark, a team or a state would be tied to the value."""
        text = self._text
        for each in known:
            text = text.replace(each, "it")
        return any(
            each.lower() not in word_set("untied_names") for each in _CAPITALISED.findall(text)
        )

    def _city(self, slot: Slot, old: str) -> dict[str, str] | None:
        name = old.partition(",")[0].removesuffix(" City")
        table = next((t for t in map(word_table, ("us_cities", "world_cities")) if name in t), None)
        if not table or not (new := self._other([each for each in table if each != "New York"])):
            return None
        cities = [each for each in table if each in self._text]
        if self._has_other_names(old, *cities) or re.search(r"[0-9]+\.[0-9]{3}", self._text):
            return None
        # Another slot may hold the city's state or country, which the question leaves unsaid.
        if any(each.words & word_set("region_keys") and each.options for each in self._slots):
            return None
        regions = {*table[name], "US", "USA", "United States"}
        values = {}
        for option in filter(lambda each: isinstance(each, str), slot.options):
            _, *rest = (each.strip() for each in option.split(","))
            renamed = dict(zip(table[name], table[new], strict=False))
            if any(each not in renamed and each not in regions for each in rest):
                return None
            values[option] = ", ".join([new, *(renamed.get(each, each) for each in rest)])
        return values

    def _person(self, slot: Slot, old: str) -> dict[str, str] | None:
        """Only a name that stands for anybody: facts hang on that of somebody known."""
        first, _, last = old.partition(" ")
        names = next((e for e in word_table("first_names").values() if first in e), None)
        if not names or last not in ("", "Doe", "Smith") or self._text.count(first) != 1:
            return None
        new = self._other(names)
        return {old: f"{new} {last}".strip()} if new else None

    def _colour(self, slot: Slot, old: str) -> dict[str, str] | None:
        colours = sorted(word_set("colours"))
        if old.lower() not in colours or re.search(r"mix|rgb|hex|blend", self._taken):
            return None
        if not (new := self._other(colours)):
            return None
        spelled = [each for each in slot.options if str(each).lower() == old.lower()]
        return {each: new.title() if each.istitle() else new for each in spelled}

    def _identifier(self, slot: Slot, old: str) -> dict[str, str] | None:
        if not (found := _ID.fullmatch(old)) or slot.words & word_set("tied_numbers"):
            return None
        digits = found[2]
        # The first digit stays, and with it any leading zero.
        new = self._other([digits[0] + str(self._draw.randrange(10**12, 10**13))[1 : len(digits)]])
        return {old: found[1] + new + found[3]} if new else None

    def _free_text(self, slot: Slot, old: str) -> dict[str, str] | None:
        """A text in quotes is the user's own, and may say anything."""
        if not re.search(rf"""["'‘“]{re.escape(old)}[.,]?["'’”]""", self._text):
            return None
        if self._entry.interactive and not self._is_new_and_kept(slot, old):
            return None
        for found in re.finditer(r"[A-Z]?[a-z]+", old):
            if others := word_table("everyday_words").get(found[0].lower()):
                word = self._draw.choice(others)
                word = word.capitalize() if found[0].istitle() else word
                new = old[: found.start()] + word + old[found.end() :]
                return None if new.lower() in self._taken else {old: new}
        return None

    def _is_new_and_kept(self, slot: Slot, old: str) -> bool:
        """What a backend starts with cannot change, and what a team's code holds cannot be seen."""
        backends = self._entry.backends
        if old in repr([each.config for each in backends]):
            return False
        if all(each.official for each in backends):
            # A count of words or a search would change with the text.
            reading = any(each.function in ("wc", "grep", "find") for each in self._slots)
            return slot.function in _RECORDING and not reading
        return self._entry.rules.exact and " " in old and "name" not in slot.words
