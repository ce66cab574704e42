"""Checks that a model can know each expected value of a conversation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.replies import tries_to_call
from pytest_bfcl.generate.drafts import Draft, DraftCall

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?!\w)")
# Matchers under which one known value is enough. The others allow any, or list what must be known.
_CHOICE, _FREE = "one_of", ("any", "regex", "within", "optional", "example")


def _has(text: str, value: Any) -> bool:
    if isinstance(value, str):
        return _has_word(text, value)
    return any(float(each) == value for each in _NUMBER.findall(text))


def _has_word(text: str, word: str) -> bool:
    start = text.find(word)
    while start >= 0:
        before, after = text[start - 1 : start], text[start + len(word) :][:1]
        if not (before.isalnum() and word[:1].isalnum()) and not (
            after.isalnum() and word[-1:].isalnum()
        ):
            return True
        start = text.find(word, start + 1)
    return False


@once_per_doc
def _described(doc: Json) -> str:
    return f"{doc.get('description')} {doc.get('parameters')}"


@dataclass
class Knowledge:
    """What a model has been told so far."""

    requests: str
    derived: Sequence[tuple[Any, str]]
    results: str = ""

    def unknown(self, call: DraftCall) -> list[str]:
        """The arguments whose values a model could not know."""
        shown = f"{self.results}\n{_described(call.doc)}"
        return [key for key, value in call.arguments.items() if not self._knows(value, shown)]

    def holds(self, value: Any) -> bool:
        return _has(f"{self.requests}\n{self.results}", value) or self._follows(value)

    def _follows(self, value: Any) -> bool:
        return any(each == value and words in self.requests for each, words in self.derived)

    def _knows(self, value: Any, shown: str) -> bool:
        """`shown` has the results so far, and the function's description with its defaults."""
        if self._follows(value):
            return True
        if isinstance(value, dict):
            if _CHOICE in value:
                return any(self._knows(each, shown) for each in value[_CHOICE])
            return all(self._knows(each, shown) for key, each in value.items() if key not in _FREE)
        if isinstance(value, list):
            return all(self._knows(each, shown) for each in value)
        # A switch is asked for in words, which no program can check.
        if isinstance(value, bool) or value is None:
            return True
        # Where a free text begins and ends is clear only if it is quoted.
        if isinstance(value, str) and len(value.split()) > 2:
            return any(f"{q}{value}{q}" in self.requests for q in "\"'") or value in shown
        return _has(self.requests, value) or _has(shown, value)


def unfair(draft: Draft) -> Iterator[str]:
    """Yields what is wrong with it."""
    known, seen = Knowledge(draft.system, draft.derived), list[DraftCall]()
    docs = [each.doc for turn in draft.turns for each in turn.calls]
    for turn in draft.turns:
        known.requests += f"\n{turn.question}"
        if not turn.question.strip() or tries_to_call(f"{turn.question}\n{turn.reply}", docs):
            yield "a request is empty, or it or its reply reads as a call"
        if turn.withheld is not None and known.holds(turn.withheld):
            yield "the value that the user leaves out is known"
        # A model that makes no slip sees none of their results.
        right, waiting = [each for each in turn.calls if not each.slip], ""
        for made in right:
            if not made.beside:
                known.results, waiting = known.results + waiting, ""
            for key in known.unknown(made):
                yield f"{key} of {made.doc['name']} is in no request, result or description"
            if not made.look and any(made[:3] == each[:3] for each in seen):
                yield f"the answer of {made.doc['name']} is known from earlier"
            waiting += f"\n{made.result}"
            seen.append(made)
        known.results += waiting
