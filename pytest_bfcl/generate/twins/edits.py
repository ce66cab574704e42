"""What the makers of twins share: the form of their result, and how they read and change text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import Expected
from pytest_bfcl.core.files.yamlfiles import load_yaml
from pytest_bfcl.core.records import Entry, Json, Turn
from pytest_bfcl.core.twins import Renamed

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


@dataclass(frozen=True)
class Edit:
    """What a twin has in place of the original's. What is left out stays."""

    turns: tuple[Turn, ...] = ()
    functions: tuple[Json, ...] | None = None
    expected: Expected | None = None
    changes: tuple[tuple[str, str], ...] = ()
    renamed: Mapping[str, Renamed] = field(default_factory=dict)
    flaky: bool = False


@cache
def _vocabulary() -> Json:
    words: Json = load_yaml(Path(__file__).with_name("vocabulary.yaml"))
    return words


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(_vocabulary()[name].split())


@cache
def word_table(name: str) -> dict[str, list[str]]:
    """In the file, `_` stands for a space within a phrase."""
    return {
        key.replace("_", " "): [each.replace("_", " ") for each in listed.split()]
        for key, listed in _vocabulary()[name].items()
    }


@lru_cache(maxsize=65536)
def words_of_name(name: str) -> tuple[str, ...]:
    """Of `getUserId`, `get_user_id` and their kin."""
    return tuple(each.lower() for each in WORD.findall(name))


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def asked_text(entry: Entry) -> str:
    """All that the messages say, without the calls that a data set recorded in them."""
    contents = (each.get("content") for turn in entry.turns for each in turn.messages)
    return "\n".join(text for each in contents for text in texts_in(each))


def reworded(turn: Turn, change: Callable[[str], str]) -> Turn:
    """The thinking of a right reply is dropped, as it may reason from the old words."""
    messages = tuple(
        each | {"content": change(each["content"])}
        if isinstance(each.get("content"), str)
        else each
        for each in turn.messages
    )
    return replace(
        turn, messages=messages, reply=change(turn.reply), reasoning="", steps=turn.groups
    )
