"""Looks for every question at once, in one pass over a training file.

Questions and files are compared as `reading.letters`, and lengths count its bytes. A long question
is looked up by its seeds, which are short runs of its letters, and then compared with the text
around them. A short question must fill whole fields, or it would occur everywhere.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress, count
from pathlib import Path

from pytest_bfcl.core.records import Entry
from pytest_bfcl.overlap.reading import FIELD_END, LINE_END, letters, read_reduced, reduced

LONG_QUESTION = 32
# A near copy has this share of the question's letters, in runs of at least `_RUN`.
NEAR_COPY = 0.8
# How far from a generic question the description of its function may stand.
NEARBY = 10_000

_RUN = 5
_SEED = 10
# Seeds are looked up at every third letter of the file.
_STRIDE = 3
# A seed that more questions share is a stock phrase.
_CROWDED = 4
# A question with fewer words, such as "hi", is generic: any chat data has it.
_FEWEST_WORDS = 3
# In a script that has no spaces, two characters count as a word.
_WORD = re.compile(r"[^\W\x00-\u0dff]{2}|[^\s\u0e00-\uffff]+")


@dataclass(frozen=True)
class Occurrence:
    path: Path
    line: int
    exact: bool


@dataclass(eq=False, slots=True)
class _LongQuestion:
    text: bytes
    ids: list[str]
    # How many seeds must be seen close together before the text is compared.
    needed: int = 1
    # The seeds seen so far, and the position up to which more of them count.
    seen: int = 0
    until: int = -1
    found: bool = False


@dataclass
class _Block:
    """A piece of a file, which starts with the end of the piece before it."""

    marked: bytes
    first_line: int
    _present: dict[bytes, bool] = field(default_factory=dict)

    @cached_property
    def text(self) -> bytes:
        return letters(self.marked)

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(map(len, self.marked.replace(FIELD_END, b"").split(LINE_END))))

    def line(self, position: int) -> int:
        return self.first_line + bisect_right(self._line_ends, position)

    def has_near(self, position: int, wanted: bytes) -> bool:
        if wanted not in self._present:
            self._present[wanted] = wanted in self.text
        span = max(position - NEARBY, 0), position + NEARBY
        return self._present[wanted] and self.text.find(wanted, *span) >= 0


def _questions(entry: Entry) -> list[str]:
    messages = (message for turn in entry.turns for message in turn.messages)
    return [str(each["content"]) for each in messages if each["role"] == "user"]


def _is_generic(question: str) -> bool:
    return len(_WORD.findall(question)) < _FEWEST_WORDS


def _descriptions(entry: Entry) -> list[bytes]:
    """Any of these tells the entry's own "hi" from every other."""
    texts = (letters(reduced(str(doc.get("description", "")))) for doc in entry.functions)
    return [text[:LONG_QUESTION] for text in texts if len(text) >= _SEED]


def _seeds(text: bytes) -> list[tuple[bytes, int]]:
    # No step shares a factor with `_STRIDE`, so a copy meets a third of the seeds.
    step = 1 if len(text) < 80 else 2 if len(text) < 200 else 4
    return [(text[at : at + _SEED], at) for at in range(0, len(text) - _SEED + 1, step)]


def _fewest_met(seeds: list[tuple[bytes, int]]) -> int:
    """How many seeds an exact copy meets, wherever in the file it starts."""
    counts = Counter(at % _STRIDE for _, at in seeds)
    return min(counts[offset] for offset in range(_STRIDE))


def _shared(question: bytes, text: bytes) -> float:
    """The share of the question that lies in runs which the text has too."""
    runs = {text[at : at + _RUN] for at in range(len(text) - _RUN + 1)}
    covered = end = 0
    for at in range(len(question) - _RUN + 1):
        if question[at : at + _RUN] in runs:
            covered += at + _RUN - max(at, end)
            end = at + _RUN
    return covered / len(question)


class Search:
    """After `read`, `found` has the first occurrence of each entry, by id."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.found: dict[str, Occurrence] = {}
        long: dict[bytes, list[str]] = defaultdict(list)
        # For each short question, its entries. One of an entry's texts, if any, must be near.
        self._short: dict[bytes, list[tuple[str, list[bytes]]]] = defaultdict(list)
        for entry in entries:
            questions = _questions(entry)
            for question in questions:
                text = letters(reduced(question))
                if len(text) >= LONG_QUESTION:
                    long[text].append(entry.id)
                elif text and len(questions) == 1 and not _is_generic(question):
                    self._short[text].append((entry.id, []))
                elif text and (descriptions := _descriptions(entry)):
                    self._short[text].append((entry.id, descriptions))
        self._starts = {text[: end + 1] for text in self._short for end in range(len(text))}
        self._long = [_LongQuestion(text, ids) for text, ids in long.items()]
        self._index = self._indexed()
        self._margin = max(2 * NEARBY, 2 * max(map(len, long), default=0))

    def _indexed(self) -> dict[bytes, list[tuple[_LongQuestion, int]]]:
        uses = Counter(seed for each in self._long for seed, _ in _seeds(each.text))
        index = defaultdict(list)
        for question in self._long:
            seeds = _seeds(question.text)
            rare = [each for each in seeds if uses[each[0]] <= _CROWDED]
            if 2 * _fewest_met(rare) >= _fewest_met(seeds):
                seeds = rare
            # A question that repeats itself is listed under a seed only once.
            seeds = list(dict(reversed(seeds)).items())
            question.needed = max(_fewest_met(seeds) // 4, 1)
            for seed, at in seeds:
                index[seed].append((question, at))
        return dict(index)

    def read(self, path: Path) -> None:
        for block in self._blocks(path):
            for entry_id, at, exact in (*self._find_short(block), *self._find_long(block)):
                self.found.setdefault(entry_id, Occurrence(path, block.line(at), exact))

    def _blocks(self, path: Path) -> Iterator[_Block]:
        """Blocks overlap by more than a question, so each copy is whole in one of them."""
        marked, line = LINE_END, 0
        for piece in read_reduced(path):
            marked += re.sub(rb"\|\|+", FIELD_END, piece)
            yield _Block(marked, line)
            # A letter may have a mark beside it.
            line += marked.count(LINE_END, 0, -2 * self._margin)
            marked = marked[-2 * self._margin :]
        yield _Block(marked + LINE_END, line)

    def _find_short(self, block: _Block) -> Iterator[tuple[str, int, bool]]:
        fields = block.marked.replace(LINE_END, FIELD_END).split(FIELD_END)
        # The first and the last may be parts of a field.
        starts = list(accumulate(filter(None, map(len, fields[1:-1])), initial=len(fields[0])))
        fields = list(filter(None, fields[1:-1]))
        for first in compress(count(), map(self._starts.__contains__, fields)):
            # A question has marks of its own, and so may fill several fields.
            for text in accumulate(fields[first : first + LONG_QUESTION]):
                if text not in self._starts:
                    break
                for entry_id, near in self._short.get(text, ()):
                    if entry_id not in self.found and (
                        not near or any(block.has_near(starts[first], each) for each in near)
                    ):
                        yield entry_id, starts[first], True

    def _find_long(self, block: _Block) -> Iterator[tuple[str, int, bool]]:
        text = block.text
        for question in self._long:
            question.until = -1
        places = range(0, len(text) - _SEED + 1, _STRIDE)
        met = list(map(self._index.get, [text[at : at + _SEED] for at in places]))
        for at, questions in compress(zip(places, met, strict=True), met):
            for question, offset in questions or ():
                if question.found:
                    continue
                if at > question.until:
                    question.seen, question.until = 0, at + len(question.text)
                question.seen += 1
                if question.seen < question.needed:
                    continue
                question.seen, size = 0, len(question.text)
                # Words may have been added to the copy.
                start, end = max(at - offset - size // 4, 0), at - offset + size + size // 4
                around = text[start : max(end, 0)]
                exact = question.text in around
                if exact or _shared(question.text, around) >= NEAR_COPY:
                    question.found = True
                    yield from ((entry_id, at, exact) for entry_id in question.ids)
