"""The `crowd` twin: the same question among many tools that have nothing to do with it.

The added tools are those of the release's curated entries. One is related, and so left out, if it
shares a telling word or a topic with the entry.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Entry, Json, Language
from pytest_bfcl.core.schemas.schema import standard
from pytest_bfcl.entries.benchmark.official import load_category
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.entries.reference import expected_functions
from pytest_bfcl.generate.twins.edits import WORD, Edit, asked_text, word_set, word_table

_STEM = 5
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9_]")
# Topics whose tools work on figures that they are given. No question about the world needs one.
_SELF_CONTAINED = {"#mathematics", "#physics", "#chemistry", "#biology", "#statistics", "#music"}
_LOOKS_UP = re.compile(r"search|find|get|fetch|retriev|look|info|quer|detail", re.IGNORECASE)


def _stem(word: str) -> str:
    return (word[:-1] if len(word) > 3 and word.endswith("s") else word)[:_STEM]


@cache
def _topics() -> dict[str, list[str]]:
    topics = defaultdict(list)
    for topic, words in word_table("topics").items():
        for word in words:
            topics[_stem(word)].append(f"#{topic}")
    return dict(topics)


def _subjects(text: str) -> frozenset[str]:
    """The stems of its telling words, and its topics."""
    words = {each.lower() for each in WORD.findall(text)} - word_set("empty_words")
    stems = {_stem(each) for each in words if len(each) > 2 and not each.isdigit()}
    return frozenset(stems.union(*(_topics().get(each, ()) for each in stems)))


@once_per_doc
def _subjects_of(doc: Json) -> frozenset[str]:
    return _subjects(f"{doc['name']} {doc.get('description', '')}")


def _spelling(name: str) -> str:
    """Two names with the same are one name to a tool API, or to a reader."""
    return _NOT_IN_NAMES.sub("_", name).lower()


class _Pool:
    def __init__(self, version: str, language: Language) -> None:
        python, java, javascript = get_release(version).simple
        names = {"java": [java], "javascript": [javascript]}.get(language, [python, "multiple"])
        entries = (entry for name in names for entry in load_category(version, name))
        by_name = {_spelling(doc["name"]): doc for entry in entries for doc in entry.functions}
        self.docs = list(by_name.values())
        self.numbers = {name: number for number, name in enumerate(by_name)}
        self.by_subject: dict[str, set[int]] = defaultdict(set)
        self.calculators = set()
        for number, doc in enumerate(self.docs):
            for subject in (subjects := _subjects_of(doc)):
                self.by_subject[subject].add(number)
            if subjects & _SELF_CONTAINED and not _LOOKS_UP.search(doc["name"]):
                self.calculators.add(number)

    def unrelated(self, subjects: Iterable[str], only_calculators: bool) -> set[int]:
        offered = self.calculators if only_calculators else set(range(len(self.docs)))
        return offered.difference(*(self.by_subject.get(each, ()) for each in subjects))


_pool = cache(_Pool)


@once_per_doc
def _as_own(doc: Json) -> Json:
    """BFCL's type names and dots would set an added tool apart from a team's own."""
    name = _NOT_IN_NAMES.sub("_", doc["name"])
    return doc | {"name": name, "parameters": standard(doc["parameters"])}


def _is_english(text: str) -> bool:
    """Words of another language would seem unrelated to every tool."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    common = sum(each in word_set("english") for each in words)
    return (common * 6 >= len(words) or len(words) <= 2) and sum(
        map(str.isascii, words)
    ) * 10 >= len(words) * 9


def crowded(entry: Entry, draw: random.Random, size: int) -> Edit | None:
    docs, wanted, text = entry.all_functions, expected_functions(entry), asked_text(entry)
    choices = getattr(entry.expected, "answers", ())
    # Where any call passes, so would that of an added tool.
    if entry.expected == ExpectedRelevance(True) or any(each.any_call for each in choices):
        return None
    declines = not all(wanted) or not all(each.calls for each in choices)
    # What an entry with a right call is about also shows in that function's words.
    needed = [doc for doc in docs if any(doc["name"] in (each or ()) for each in wanted)]
    if not _is_english(text) and (declines or not all(doc["name"].isascii() for doc in needed)):
        return None
    subjects = _subjects(text).union(*map(_subjects_of, docs if declines else needed))
    pool = _pool(entry.version, entry.language)
    free = pool.unrelated(subjects, only_calculators=declines)
    free -= {pool.numbers.get(_spelling(doc["name"]), -1) for doc in docs}
    number = min(size - len(docs), len(free))
    if number < 1:
        return None
    added = [pool.docs[each] for each in draw.sample(sorted(free), number)]
    if not entry.bfcl_prompt or entry.interactive:
        added = list(map(_as_own if not entry.bfcl_prompt else _undotted, added))
    functions = [*entry.functions, *added]
    draw.shuffle(functions)
    return Edit(functions=tuple(functions), changes=tuple(("", doc["name"]) for doc in added))


@once_per_doc
def _undotted(doc: Json) -> Json:
    return doc | {"name": _NOT_IN_NAMES.sub("_", doc["name"])}
