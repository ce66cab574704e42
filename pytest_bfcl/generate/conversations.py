"""Chains tasks into a conversation. The calls run first, and the request says what they did."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import BfclError, UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.generate.drafts import Draft, DraftCall, DraftJob, DraftTurn
from pytest_bfcl.generate.fairness import Knowledge, unfair
from pytest_bfcl.generate.stages import Dropped, Stage
from pytest_bfcl.generate.task_files import Task, TaskFile, words
from pytest_bfcl.generate.templates import NothingFits, Template, compiled, helpers

BASE, MISS_FUNC, MISS_PARAM = CATEGORIES = ("fresh_base", "fresh_miss_func", "fresh_miss_param")
# By difficulty.
_TURNS = {1: (2, 3), 2: (2, 4), 3: (3, 6)}
_SHARE_WITH_TWO_BACKENDS = {1: 0, 2: 0.4, 3: 0.8}
_SHARE_JOINED = {1: 0.2, 2: 0.35, 3: 0.45}
_SHARE_WITH_SYSTEM_PROMPT, _SHARE_WITH_ALL_TOOLS = 0.1, 0.5
_SHARE_WITH_SLIP, _SHARE_WITH_ASIDE = 0.25, 0.25
_MOST_JOBS, _ATTEMPTS = 3, 60
# A task with one of these waits for what came before it, or makes the next one wait.
_IN_SEQUENCE = {"reference", "condition", "unstated_step"}


@dataclass(frozen=True)
class Recipe:
    files: Sequence[TaskFile]
    seed: int
    version: str
    categories: Sequence[str]
    difficulty: int | None
    turns: int | None
    # The most functions of a backend that are offered without being needed.
    spare_tools: int | None = None


def conversation(recipe: Recipe, number: int) -> Draft:
    """Depends only on the recipe and the number. Raises UsageError."""
    reasons: Counter[str] = Counter()
    category = recipe.categories[number % len(recipe.categories)]
    for attempt in range(_ATTEMPTS):
        try:
            return attempted(recipe, category, number, attempt)
        except Dropped as cause:
            reasons[str(cause)] += 1
    why = "; ".join(reason for reason, _ in reasons.most_common(3))
    raise UsageError(f"no fair conversation of {category} came of {_ATTEMPTS} attempts: {why}.")


def attempted(recipe: Recipe, category: str, number: int, attempt: int = 0) -> Draft:
    """Raises Dropped."""
    chance = random.Random(f"{recipe.seed} {number} {attempt}")
    draft = _Writer(recipe, category, chance).draft(number)
    for reason in unfair(draft):
        raise Dropped(reason)
    return draft


class _Played(NamedTuple):
    """A task whose calls have run."""

    task: Task
    names: Json
    job: DraftJob
    stage: Stage

    @property
    def is_independent(self) -> bool:
        later = self.job.calls[1:]
        in_sequence = self.task.alone or not _IN_SEQUENCE.isdisjoint(self.task.skills)
        return not (in_sequence or self.job.calls[0].slip) and all(each.beside for each in later)


class _Writer:
    def __init__(self, recipe: Recipe, category: str, chance: random.Random) -> None:
        self._recipe, self._category, self._chance = recipe, category, chance
        self._level = recipe.difficulty or chance.choice((1, 2, 2, 3, 3))
        self._turns: list[DraftTurn] = []
        self._skills: set[str] = set()
        self._tasks: list[str] = []
        self._memory: Json = {}
        self._derived: list[tuple[Any, str]] = []
        self._known = Knowledge("", self._derived)
        self._shared = helpers(chance, self._derived) | {"words": words(), "memory": self._memory}
        self._shared["easy"] = self._level == 1
        self._stages: list[Stage] = []
        # The turn that holds a function or a value back is still to come.
        self._owes = category != BASE

    def draft(self, number: int) -> Draft:
        recipe, chance = self._recipe, self._chance
        two = len(recipe.files) > 1 and chance.random() < _SHARE_WITH_TWO_BACKENDS[self._level]
        for file in chance.sample(recipe.files, 1 + two):
            with _reported(file.backend):
                self._stages.append(Stage(file, self._shared, recipe.version))
        manner = self._phrase("system") if chance.random() < _SHARE_WITH_SYSTEM_PROMPT else ""
        self._known.requests = system = _joined(manner, *(each.details for each in self._stages))
        size = max(recipe.turns or chance.randint(*_TURNS[self._level]), 1 + self._owes)
        # An earlier turn may hold it back, and one with room for the answer must.
        earliest = chance.randrange(size - self._owes)
        while len(self._turns) < size:
            # It can wait for a turn that signs in, if there is room.
            waits = len(self._turns) + 2 < size and all(e.is_signed_out for e in self._stages)
            if self._owes and len(self._turns) >= earliest and not waits:
                self._hold_back()
            else:
                self._ask()
        # This one has random names, so that two short conversations are not the same by chance.
        if size < 3 or chance.random() < 0.5:
            self._turns[0].question = _joined(self._phrase("opening"), self._turns[0].question)
        self._skills |= {"two_backends"} if two and all(e.used for e in self._stages) else set()
        has_all = chance.random() < _SHARE_WITH_ALL_TOOLS
        return Draft(
            f"{self._category}_{recipe.seed}_{number}",
            self._category,
            system,
            [each for stage in self._stages if (each := self._offer(stage, has_all))],
            [name for each in self._stages for name in each.file.ignored],
            self._turns,
            {"difficulty": self._level, "skills": sorted(self._skills), "tasks": self._tasks},
            self._derived,
        )

    def _offer(self, stage: Stage, has_all: bool) -> Json | None:
        """A backend as the case lists it, or None if it offers no function."""
        spare = [name for name in stage.file.docs if name not in stage.used]
        size = len(spare) if has_all else self._chance.randint(0, len(spare))
        size = size if self._recipe.spare_tools is None else min(size, self._recipe.spare_tools)
        kept = stage.used.union(self._chance.sample(spare, size))
        offer = {"import": stage.file.backend} | ({"config": stage.config} if stage.config else {})
        if size < len(spare):
            offer["tools"] = [name for name in stage.file.docs if name in kept]
        return offer if kept else None

    def _phrase(self, kind: str, **names: Any) -> str:
        return str(compiled(self._chance.choice(words()[kind]))(self._shared | names))

    def _said(self, played: _Played, ways: Sequence[Template]) -> str:
        with _reported(played.task.where):
            return str(self._chance.choice(ways)(played.names))

    def _request(self, played: _Played, ways: Sequence[Template]) -> str:
        """With the facts that its calls need and the model does not have yet."""
        known, stage, text = self._known, played.stage, self._said(played, ways)
        known.requests += f"\n{text}"
        results = "\n".join([known.results, *(e.result for e in played.job.calls if e.look)])

        def lacking(told: str) -> int:
            then = Knowledge(f"{known.requests}\n{told}", known.derived, results)
            return sum(len(then.unknown(each)) for each in played.job.calls if not each.slip)

        for fact in list(stage.untold) if stage.untold and lacking("") else ():
            if lacking(told := self._said(played, fact)) < lacking(""):
                stage.untold.remove(fact)
                known.requests += f"\n{told}"
                text = _joined(*self._chance.sample([text, told], 2))
        known.results += "".join(f"\n{each.result}" for each in played.job.calls if not each.slip)
        return text

    def _with_aside(self, request: str) -> str:
        if self._chance.random() >= _SHARE_WITH_ASIDE:
            return request
        if self._turns and self._chance.random() < 0.5:
            return _joined(self._phrase("going_on"), request)
        return _joined(request, self._phrase("closing"))

    def _reply(self, played: _Played) -> str:
        if played.task.reply:
            return self._said(played, played.task.reply)
        last = played.job.calls[-1]
        kind = "nothing_back" if last.result in ("", "None", "null") else "result"
        return self._phrase(kind, job=self._job(played), result=last.result)

    def _job(self, played: _Played) -> str:
        default = f"use {played.task.steps[-1].function}"
        return self._said(played, played.task.job) if played.task.job else default

    def _ask(self) -> None:
        """One turn, which may ask for several things."""
        first = self._play(self._choose(), holds_back=False)
        requests, replies = [self._request(first, first.task.ask)], [self._reply(first)]
        turn, last = DraftTurn("", "", [first.job], refused=first.task.refused), first
        while len(turn.jobs) < _MOST_JOBS and not (turn.refused or last.task.last):
            if self._chance.random() >= _SHARE_JOINED[self._level]:
                break
            if not (chosen := self._fitting(self._next_stage(), holds_back=False, joins=True)):
                break
            before = replace(self._known)
            played = self._play(chosen, holds_back=False)
            request = self._request(played, played.task.ask)
            before.requests, calls = self._known.requests, played.job.calls
            beside = last.is_independent and played.is_independent
            if beside := beside and not (before.unknown(calls[0]) or _follows_from(played, last)):
                calls[0] = calls[0]._replace(beside=True)
            requests += [self._phrase("also" if beside else "then"), request]
            replies.append(self._reply(played))
            turn.jobs.append((last := played).job)
            self._skills.add("several_requests")
        turn.question, turn.reply = self._with_aside(_joined(*requests)), _joined(*replies)
        self._turns.append(turn)

    def _hold_back(self) -> None:
        """Two turns: the model cannot go on in the first, and gets what it lacks in the second."""
        played = self._play(self._choose(holds_back=True), holds_back=True)
        task, second = played.task, DraftTurn("", self._reply(played), [played.job])
        if self._category == MISS_PARAM and (without := task.without):
            second.question = self._said(played, without.answer)
            self._known.requests += f"\n{second.question}"
            question = self._said(played, without.question) if without.question else ""
            with _reported(task.where):
                withheld = without.value(played.names)
            reply = question or self._phrase("no_value", name=_argument_of(withheld, played.job))
            first = DraftTurn(self._request(played, without.ask), reply, withheld=withheld)
        else:
            reply = self._phrase("no_tool", job=self._job(played))
            first = DraftTurn(self._request(played, task.ask), reply)
            second.question, second.new_function = self._phrase("new_tool"), task.steps[-1].function
        first.question = self._with_aside(first.question)
        self._turns += [first, second]
        self._owes = False

    def _next_stage(self) -> Stage:
        unused = [each for each in self._stages if not each.used]
        return self._chance.choice(unused or self._stages)

    def _choose(self, holds_back: bool = False) -> tuple[Stage, Task, Json]:
        first = self._next_stage()
        for stage in dict.fromkeys([first, *self._stages]):
            if chosen := self._fitting(stage, holds_back):
                return chosen
        keys = {MISS_FUNC: " with `only_way`", MISS_PARAM: " with `without`"}
        needs = keys[self._category] if holds_back else ""
        raise Dropped(f"no further task{needs} fits the state of {first.file.name}")

    def _fitting(
        self, stage: Stage, holds_back: bool, joins: bool = False
    ) -> tuple[Stage, Task, Json] | None:
        """A task that can be asked now, with the names for its templates."""
        with _reported(stage.file.backend):
            signed_out = stage.is_signed_out
        # A model may well sign in before its first call, so that call must need it.
        if signed_out and holds_back:
            return None
        for task in sorted(stage.untried, key=lambda each: self._chance.random() / each.weight):
            if task.level > self._level or (signed_out and not task.sign_in):
                continue
            if ((holds_back or joins) and task.refused) or (
                holds_back and not self._can_hold_back(stage, task)
            ):
                continue
            names = dict(stage.names)
            with _reported(task.where):
                try:
                    if task.when(names):
                        for name, each in task.let.items():
                            names[name] = each(names)
                        return stage, task, names
                except NothingFits:
                    pass
        return None

    def _can_hold_back(self, stage: Stage, task: Task) -> bool:
        if self._category == MISS_PARAM:
            return task.without is not None
        return task.only_way and task.steps[-1].function not in stage.used

    def _play(self, chosen: tuple[Stage, Task, Json], holds_back: bool) -> _Played:
        stage, task, names = chosen
        with _reported(task.where):
            calls = self._run(stage, task, names)
            others = [{each.function: each.arguments(names)} for each in task.others]
            self._memory |= task.remember(names)
        needed = [each for each in calls if not (each.look or each.slip)]
        if not needed or (holds_back and len(needed) > 1):
            raise Dropped(f"the task {task.name} has no call to expect, or several to hold back")
        stage.used.update(each.function for each in task.others)
        stage.untried = [] if task.last else [each for each in stage.untried if each is not task]
        self._tasks.append(f"{stage.file.name}.{task.name}")
        self._skills.update(task.skills)
        if any(each.look for each in calls):
            self._skills.add("lookup")
        return _Played(task, names, DraftJob(calls, others), stage)

    def _run(self, stage: Stage, task: Task, names: Json) -> list[DraftCall]:
        steps, slips = list(task.steps), self._chance.random() < _SHARE_WITH_SLIP
        if (sign_in := stage.file.sign_in) and task.sign_in and stage.is_signed_out:
            first = next((each for each in steps if not each.slip and each.when(names)), None)
            # The slip is to make that call before signing in.
            skipped = [replace(first, slip=True)] if first and not first.look else []
            steps = [*skipped, sign_in, *steps]
            self._skills.add("unstated_step")
        calls: list[DraftCall] = []
        for step in steps:
            if step.slip and not (slips and (step is steps[0] or self._chance.random() < 0.8)):
                continue
            if step.when(names):
                calls.append(stage.run(step, names, task.refused and step is steps[-1]))
                slips &= not step.slip
        return calls


def _follows_from(played: _Played, earlier: _Played) -> bool:
    """Whether a call may depend on what the one before it did, as both name the same thing."""
    one, other = (
        {repr(value) for call in each.job.calls for value in call.arguments.values()}
        for each in (played, earlier)
    )
    return played.stage is earlier.stage and not one.isdisjoint(other)


def _argument_of(value: Any, job: DraftJob) -> str:
    named = (key for call in job.calls for key, each in call.arguments.items() if each == value)
    return next(named, "value").replace("_", " ")


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


@contextmanager
def _reported(where: str) -> Iterator[None]:
    """Turns a mistake in a template into a message with its place."""
    try:
        yield
    except Dropped:
        raise
    except Exception as cause:
        why = str(cause) if isinstance(cause, BfclError) else f"a template failed with {cause!r}"
        raise UsageError(f"{where}: {why}. Fix the task file.") from None
