"""Checks that a model can know each expected value of a conversation."""

import re
from collections.abc import Iterator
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


def _is_known(value: Any, requests: str, shown: str) -> bool:
    """`shown` has the results so far, and the function's description with its defaults."""
    if isinstance(value, dict):
        if _CHOICE in value:
            return any(_is_known(each, requests, shown) for each in value[_CHOICE])
        return all(_is_known(each, requests, shown) for k, each in value.items() if k not in _FREE)
    if isinstance(value, list):
        return all(_is_known(each, requests, shown) for each in value)
    # A switch is asked for in words, which no program can check.
    if isinstance(value, bool) or value is None:
        return True
    # Where a free text begins and ends is clear only if it is quoted.
    if isinstance(value, str) and len(value.split()) > 2:
        return f'"{value}"' in requests or value in shown
    return _has(requests, value) or _has(shown, value)


def unfair(draft: Draft) -> Iterator[str]:
    """Yields what is wrong with it."""
    requests, results, seen = draft.system, "", list[DraftCall]()
    docs = [each.doc for turn in draft.turns for each in turn.calls]
    for turn in draft.turns:
        requests += f"\n{turn.question}"
        if not turn.question.strip() or tries_to_call(turn.question, docs):
            yield "a request is empty, or reads as a call"
        if turn.withheld is not None and _has(f"{requests}\n{results}", turn.withheld):
            yield "the value that the user leaves out is known"
        for made in turn.calls:
            shown = f"{results}\n{_described(made.doc)}"
            for key, value in made.arguments.items():
                if not _is_known(value, requests, shown):
                    yield f"{key} of {made.doc['name']} is in no request, result or description"
            if not made.look and any(made[:3] == each[:3] for each in seen):
                yield f"the answer of {made.doc['name']} is known from an earlier turn"
            results += f"\n{made.result}"
        seen += turn.calls
