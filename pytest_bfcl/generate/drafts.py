"""A generated conversation before it is written as a case."""

import itertools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pytest_bfcl.core.records import Json


class DraftCall(NamedTuple):
    doc: Json
    # As a case file has them, and so perhaps with matchers.
    arguments: Json
    result: str
    look: bool = False
    # Made in the same reply as the call before it.
    beside: bool = False
    # A mistake that was refused, and no part of the answer.
    slip: bool = False

    @property
    def written(self) -> Json:
        return {self.doc["name"]: self.arguments}


@dataclass
class DraftJob:
    """One thing that a request asks for."""

    calls: list[DraftCall]
    # Single calls that would do as well.
    others: list[Json] = field(default_factory=list)

    @property
    def answers(self) -> list[list[Json]]:
        right = [each for each in self.calls if not each.slip]
        whole = [each.written for each in right]
        without_looks = [each.written for each in right if not each.look]
        own = [whole] if without_looks == whole else [whole, without_looks]
        return [*own, *([each] for each in self.others)]


@dataclass
class DraftTurn:
    question: str
    # The words of a right reply.
    reply: str
    jobs: list[DraftJob] = field(default_factory=list)
    new_function: str = ""
    # What the user has left out, and so must be nowhere in the conversation so far.
    withheld: Any = None
    refused: bool = False

    @property
    def calls(self) -> list[DraftCall]:
        return [call for job in self.jobs for call in job.calls]

    def _steps(self) -> list[Any]:
        steps: list[Any] = []
        for call in self.calls:
            if call.slip:
                steps.append({"slip": call.written})
            elif call.beside and steps and isinstance(steps[-1], list):
                steps[-1].append(call.doc["name"])
            else:
                steps.append([call.doc["name"]])
        return steps

    def as_case(self) -> Json:
        choices = itertools.product(*(job.answers for job in self.jobs))
        answers = [list(itertools.chain(*each)) for each in choices]
        expect: object = {"one_of": answers} if len(answers) > 1 else answers[0] or "no change"
        turn: Json = {"question": self.question, "expect": expect}
        turn |= {"refused": True} if self.refused else {}
        turn |= {"new_functions": [self.new_function]} if self.new_function else {}
        if len(steps := self._steps()) != len(answers[0]) or any(e.slip for e in self.calls):
            turn["steps"] = steps
        return turn | {"reply": self.reply}


@dataclass
class Draft:
    id: str
    category: str
    system: str
    functions: list[Json]
    ignored: list[str]
    turns: list[DraftTurn]
    metadata: Json
    # Values that a request says in other words, each with those words.
    derived: list[tuple[Any, str]] = field(default_factory=list)

    def as_case(self) -> Json:
        case: Json = {"id": self.id, "category": self.category, "metadata": self.metadata}
        case |= {"system": self.system} if self.system else {}
        case |= {"functions": self.functions}
        case |= {"ignore_state": self.ignored} if self.ignored else {}
        return case | {"turns": [each.as_case() for each in self.turns]}
