"""Fresh conversations to train on, as entries or as the cases of a file."""

import itertools
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, overload

from pytest_bfcl.api.evaluation import AnyModel, evaluate
from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION
from pytest_bfcl.entries.cases.keys import FORMAT_VERSION
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.yaml_cases import read_yaml_cases
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.generate.conversations import BASE, CATEGORIES, Recipe, conversation
from pytest_bfcl.generate.drafts import Draft
from pytest_bfcl.generate.fairness import unfair
from pytest_bfcl.generate.task_files import TaskFile, built_in, read_task_file

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
SETTINGS = ("tasks", "backends", "categories", "difficulty", "turns", "spare_tools", "writer")
_REWORD = (
    "Say this request in other words, as a person would type it. Keep its meaning, and keep each "
    "name, number and quoted text as it is. Answer with the request alone.\n\n{}"
)
_AT_A_TIME = 64


@dataclass(frozen=True)
class Generator:
    recipe: Recipe
    writer: AnyModel | None = None

    @classmethod
    def of(
        cls,
        seed: int = 0,
        *,
        tasks: Paths | None = None,
        backends: str | Iterable[str] | None = None,
        categories: str | Iterable[str] | None = None,
        difficulty: int | None = None,
        turns: int | None = None,
        spare_tools: int | None = None,
        writer: AnyModel | None = None,
    ) -> "Generator":
        for name, value, low, high in (
            ("seed", seed, 0, 10**18),
            ("difficulty", difficulty, 1, 3),
            ("turns", turns, 1, 8),
            ("spare_tools", spare_tools, 0, 1_000),
        ):
            if value is not None and not (type(value) is int and low <= value <= high):
                raise UsageError(
                    f"`{name}` takes a whole number from {low} to {high:,}, not {value!r}."
                )
        files = _files(tasks, backends)
        named = _names(categories, CATEGORIES, "category") or _possible(files, turns)
        recipe = Recipe(files, seed, DEFAULT_VERSION, named, difficulty, turns, spare_tools)
        return cls(recipe, writer)

    def drafts(self, count: int | None) -> Iterator[Draft]:
        if count is not None and not (type(count) is int and count > 0):
            raise UsageError(f"`count` takes a whole number from 1 up, not {count!r}.")
        made = (conversation(self.recipe, n) for n in itertools.islice(itertools.count(), count))
        while batch := list(itertools.islice(made, 1 if self.writer is None else _AT_A_TIME)):
            yield from batch if self.writer is None else _reworded(batch, self.writer)

    def entries(self, count: int | None) -> Iterator[Entry]:
        """They are read as their case file would be."""
        path = Path(self.recipe.files[0].folder, "generated.yaml")
        for draft in self.drafts(count):
            document = {"version": FORMAT_VERSION, "cases": [draft.as_case()]}
            node = YamlNode(document, f"generated, seed {self.recipe.seed}", "a case file")
            yield from read_yaml_cases(path, node, Loading(self.recipe.version, warnings.warn))


@dataclass(frozen=True)
class _Endless(Iterator[Entry]):
    entries: Iterator[Entry]

    def __next__(self) -> Entry:
        return next(self.entries)

    def __length_hint__(self) -> int:
        """`list` asks for this, and would go on until the memory is full."""
        raise UsageError(
            "`generate_cases` without a count never ends. Give it a count, or hand it to "
            "`BfclReward.endless_rows`."
        )


@overload
def generate_cases(count: int, seed: int = 0, **settings: Any) -> list[Entry]: ...
@overload
def generate_cases(count: None = None, seed: int = 0, **settings: Any) -> Iterator[Entry]: ...
def generate_cases(count: int | None = None, seed: int = 0, **settings: Any) -> Iterable[Entry]:
    """Returns `count` fresh conversations, or without it an endless iterator of them.

    The settings are `tasks`, `backends`, `categories`, `difficulty`, `turns`, `spare_tools` and
    `writer`.
    """
    for name in settings.keys() - SETTINGS:
        raise UsageError(unknown_name("setting", name, SETTINGS))
    entries = Generator.of(seed, **settings).entries(count)
    return _Endless(entries) if count is None else list(entries)


def _names(given: str | Iterable[str] | None, known: Sequence[str], what: str) -> list[str]:
    names = [each.strip() for each in (given.split(",") if isinstance(given, str) else given or ())]
    for name in names:
        if name not in known:
            raise UsageError(unknown_name(what, name, known))
    return [each for each in known if each in names]


def _files(tasks: Paths | None, backends: str | Iterable[str] | None) -> list[TaskFile]:
    paths = [tasks] if isinstance(tasks, str | os.PathLike) else list(tasks or ())
    files = [read_task_file(Path(each), DEFAULT_VERSION) for each in paths]
    if len({each.folder for each in files}) > 1:
        raise UsageError("the task files lie in several folders. Put them in one.")
    files += built_in(DEFAULT_VERSION) if backends or not files else ()
    chosen = _names(backends, [each.name for each in files], "backend")
    return [
        each
        for at, each in enumerate(files)
        if at < len(paths) or each.name in (chosen or [each.name])
    ]


def _possible(files: Sequence[TaskFile], turns: int | None) -> list[str]:
    """Holding something back takes a task that allows it, and a second turn."""
    tasks = [task for each in files for task in each.tasks] if turns != 1 else []
    allowed = any(each.only_way for each in tasks), any(each.without for each in tasks)
    return [BASE, *itertools.compress(CATEGORIES[1:], allowed)]


def _reworded(drafts: Sequence[Draft], writer: AnyModel) -> Iterator[Draft]:
    """A rewording is kept only if the conversation is still fair with it."""

    def entry(key: str, question: str) -> Entry:
        turn = Turn(({"role": "user", "content": _REWORD.format(question)},))
        return Entry(key, "rewording", (turn,), (), NO_CALL, rules=Rules.STRICT, bfcl_prompt=False)

    asked = [entry(f"{d.id}.{n}", t.question) for d in drafts for n, t in enumerate(d.turns)]
    result = evaluate(writer, entries=asked, progress=0)
    for draft in drafts:
        for number, turn in enumerate(draft.turns):
            key, before = f"{draft.id}.{number}", turn.question
            text = result.transcripts[key].text.strip() if result.verdicts[key].passed else ""
            draft.turns[number] = replace(turn, question=text)
            if len(text) > 3 * len(before) + 80 or not text.isprintable() or any(unfair(draft)):
                draft.turns[number] = turn
        yield draft
