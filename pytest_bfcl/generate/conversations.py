"""Chains tasks into a conversation. The calls run first, and the request says what they did."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from pytest_bfcl.core.errors import BfclError, UsageError
from pytest_bfcl.core.records import Backend, Json
from pytest_bfcl.entries.cases.tools import BFCL
from pytest_bfcl.generate.drafts import Draft, DraftCall, DraftTurn
from pytest_bfcl.generate.fairness import unfair
from pytest_bfcl.generate.task_files import Step, Task, TaskFile, words
from pytest_bfcl.generate.templates import NothingFits, Template, helpers
from pytest_bfcl.tools import official
from pytest_bfcl.tools.own import open_own, tools_of
from pytest_bfcl.tools.refusals import is_refusal
from pytest_bfcl.tools.toolbox import as_text
from pytest_bfcl.tools.worlds import World

BASE, MISS_FUNC, MISS_PARAM = CATEGORIES = ("fresh_base", "fresh_miss_func", "fresh_miss_param")
SYSTEM = (
    "Use the tools for each action, look-up and calculation, and copy quoted text exactly. Take "
    "any step that a request needs, and change nothing else. If a detail or a tool is missing, "
    "say so and wait."
)
_NO_TOOL = "None of my tools can do that, so I have changed nothing."
_NO_DETAIL = "I need one more detail for that. Could you tell me what is missing?"
_TURNS = {1: (1, 2), 2: (2, 3), 3: (3, 5)}
_SHARE_WITH_TWO_BACKENDS = {1: 0, 2: 0.25, 3: 0.8}
_ATTEMPTS = 60


@dataclass(frozen=True)
class Recipe:
    files: Sequence[TaskFile]
    seed: int
    version: str
    categories: Sequence[str]
    difficulty: int | None
    turns: int | None


class _Dropped(Exception):
    """Why an attempt gives no conversation."""


def conversation(recipe: Recipe, number: int) -> Draft:
    """Depends only on the recipe and the number. Raises UsageError."""
    reasons: Counter[str] = Counter()
    category = recipe.categories[number % len(recipe.categories)]
    for attempt in range(_ATTEMPTS):
        try:
            chance = random.Random(f"{recipe.seed} {number} {attempt}")
            draft = _Writer(recipe, category, chance).draft(number)
            for reason in unfair(draft):
                raise _Dropped(reason)
        except _Dropped as cause:
            reasons[str(cause)] += 1
        else:
            return draft
    why = "; ".join(reason for reason, _ in reasons.most_common(3))
    raise UsageError(f"no fair conversation of {category} came of {_ATTEMPTS} attempts: {why}.")


class _World:
    """One backend in its random starting state, with the names that its templates may use."""

    def __init__(self, file: TaskFile, shared: Json, version: str) -> None:
        self.file, self.names = file, dict(shared)
        for name, each in file.let.items():
            self.names[name] = each(self.names)
        self.config, self.details = file.config(self.names), file.details(self.names)
        if file.backend.startswith(BFCL):
            instance = official.open_simulated(version, Backend(file.name, self.config))
            self.tools = {name: getattr(instance, name) for name in file.docs}
        else:
            backend = Backend(file.backend, self.config, folder=file.folder)
            self._world = World()
            self.tools = tools_of(backend, instance := open_own(backend, self._world))
        self.names["state"] = instance
        self.untried = list(file.tasks)

    def run(self, step: Step, names: Json) -> DraftCall:
        arguments = step.arguments(names)
        guard = official.own_precision if self.file.name == "MathAPI" else nullcontext
        tool, given = self.tools[step.function], {k: _example(v) for k, v in arguments.items()}
        if self.file.backend.startswith(BFCL):
            given = official.DefaultLists().of(tool) | given
        try:
            with guard():
                result = tool(**given)
        except Exception as cause:
            raise _Dropped(f"{step.function} raised {cause!r}") from None
        if is_refusal(result):
            raise _Dropped(f"{step.function} was refused: {as_text(result):.100}")
        names[step.name] = result
        return DraftCall(
            self.file.docs[step.function], arguments, as_text(result, False), step.look
        )


def _example(value: Any) -> Any:
    """What the reference model gives for a value that may hold matchers."""
    if isinstance(value, list):
        return list(map(_example, value))
    if not isinstance(value, dict):
        return value
    for key in ("example", "close_to", "contains", "any_order", "exact", "one_of"):
        if key in value:
            return _example(value[key][0] if key == "one_of" else value[key])
    return {key: _example(each) for key, each in value.items()}


class _Writer:
    def __init__(self, recipe: Recipe, category: str, chance: random.Random) -> None:
        self._recipe, self._category, self._chance = recipe, category, chance
        self._level = recipe.difficulty or chance.choice((1, 2, 2, 3, 3))
        self._turns: list[DraftTurn] = []
        self._skills: set[str] = set()
        self._tasks: list[str] = []
        self._memory: Json = {}
        # The turn that holds a function or a value back is still to come.
        self._owes = category != BASE

    def draft(self, number: int) -> Draft:
        recipe, chance = self._recipe, self._chance
        two = len(recipe.files) > 1 and chance.random() < _SHARE_WITH_TWO_BACKENDS[self._level]
        shared = helpers(chance) | {"words": words(), "memory": self._memory}
        shared["easy"] = self._level == 1
        worlds = []
        for file in chance.sample(recipe.files, 1 + two):
            with _reported(file.backend):
                worlds.append(_World(file, shared, recipe.version))
        size = max(recipe.turns or chance.randint(*_TURNS[self._level]), 1 + self._owes)
        # An earlier turn may hold it back, and one with room for the answer must.
        earliest, used = chance.randrange(size - self._owes), set()
        while len(self._turns) < size:
            world = worlds[
                len(self._tasks) % 2 if len(self._tasks) < 2 and two else chance.randrange(1 + two)
            ]
            self._add(world, self._owes and len(self._turns) >= earliest)
            used.add(world.file.backend)
        self._skills |= {"two_backends"} if len(used) > 1 else set()
        metadata = {"difficulty": self._level, "skills": sorted(self._skills), "tasks": self._tasks}
        return Draft(
            f"{self._category}_{recipe.seed}_{number}",
            self._category,
            " ".join(filter(None, [SYSTEM, *(each.details for each in worlds)])),
            [
                {"import": e.file.backend} | ({"config": e.config} if e.config else {})
                for e in worlds
            ],
            [name for each in worlds for name in each.file.ignored],
            self._turns,
            metadata,
        )

    def _add(self, world: _World, holds_back: bool) -> None:
        chance = self._chance
        ranked = sorted(world.untried, key=lambda each: chance.random() / each.weight)
        for task in (each for each in ranked if each.level <= self._level):
            with _reported(task.where):
                if (names := self._prepared(world, task, holds_back)) is not None:
                    self._play(world, task, names, holds_back)
                    world.untried = [] if task.last else [e for e in world.untried if e is not task]
                    return
        needs = (
            {MISS_FUNC: " with `only_way`", MISS_PARAM: " with `without`"}[self._category]
            if holds_back
            else ""
        )
        raise _Dropped(f"no further task{needs} fits the state of {world.file.name}")

    def _prepared(self, world: _World, task: Task, holds_back: bool) -> Json | None:
        """The names for the task's templates, or None if it cannot be asked now."""
        sign_in = world.file.sign_in
        signed_out = sign_in is not None and sign_in.when(world.names)
        # A model may well sign in before its first call, so that call must need it.
        if signed_out and (holds_back or not task.sign_in):
            return None
        if holds_back and not (task.without if self._category == MISS_PARAM else task.only_way):
            return None
        called = {each.doc["name"] for turn in self._turns for each in turn.calls}
        if holds_back and self._category == MISS_FUNC and task.steps[-1].function in called:
            return None
        names = dict(world.names)
        try:
            if not task.when(names):
                return None
            for name, each in task.let.items():
                names[name] = each(names)
        except NothingFits:
            return None
        return names

    def _play(self, world: _World, task: Task, names: Json, holds_back: bool) -> None:
        steps = [*filter(None, [world.file.sign_in] * task.sign_in), *task.steps]
        calls = [world.run(step, names) for step in steps if step.when(names)]
        needed = [each for each in calls if not each.look]
        if not needed or (holds_back and len(needed) > 1):
            raise _Dropped(f"the task {task.name} has no call to expect, or several to hold back")
        others = [{each.function: each.arguments(names)} for each in task.others]

        def said(ways: Sequence[Template]) -> str:
            return str(self._chance.choice(ways)(names))

        turn = DraftTurn(said(task.ask), calls, others)
        if holds_back and self._category == MISS_PARAM and (without := task.without):
            first = DraftTurn(said(without.ask), withheld=without.value(names), reply=_NO_DETAIL)
            self._turns.append(first)
            turn.question = said(without.answer)
        elif holds_back:
            self._turns.append(DraftTurn(turn.question, reply=_NO_TOOL))
            turn.question = self._chance.choice(words()["new_tool"])
            turn.new_function = needed[0].doc["name"]
        self._turns.append(turn)
        self._owes &= not holds_back
        self._memory |= task.remember(names)
        self._tasks.append(f"{world.file.name}.{task.name}")
        self._skills |= {*task.skills, *["lookup"] * (len(needed) < len(calls))}
        if world.file.sign_in and calls[0].doc["name"] == world.file.sign_in.function:
            self._skills.add("unstated_step")


@contextmanager
def _reported(where: str) -> Iterator[None]:
    """Turns a mistake in a template into a message with its place."""
    try:
        yield
    except _Dropped:
        raise
    except Exception as cause:
        why = str(cause) if isinstance(cause, BfclError) else f"a template failed with {cause!r}"
        raise UsageError(f"{where}: {why}. Fix the task file.") from None
