"""A generated conversation before it is written as a case."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pytest_bfcl.core.records import Json


class DraftCall(NamedTuple):
    doc: Json
    # As a case file has them, and so perhaps with matchers.
    arguments: Json
    result: str
    look: bool

    @property
    def written(self) -> Json:
        return {self.doc["name"]: self.arguments}


@dataclass
class DraftTurn:
    question: str
    calls: list[DraftCall] = field(default_factory=list)
    # Single calls that would do as well.
    others: list[Json] = field(default_factory=list)
    new_function: str = ""
    # What the user has left out, and so must be nowhere in the conversation so far.
    withheld: Any = None
    # The words of a right reply.
    reply: str = ""

    def as_case(self) -> Json:
        whole, needed = ([e.written for e in self.calls if not (e.look and s)] for s in (0, 1))
        answers = [whole, *[needed] * (needed != whole), *([each] for each in self.others)]
        expect: object = {"one_of": answers} if len(answers) > 1 else whole or "no change"
        turn: Json = {"question": self.question, "expect": expect}
        turn |= {"new_functions": [self.new_function]} if self.new_function else {}
        return turn | ({"reply": self.reply} if self.reply else {})


@dataclass
class Draft:
    id: str
    category: str
    system: str
    functions: list[Json]
    ignored: list[str]
    turns: list[DraftTurn]
    metadata: Json

    def as_case(self) -> Json:
        case: Json = {"id": self.id, "category": self.category, "metadata": self.metadata}
        case |= {"system": self.system, "functions": self.functions}
        case |= {"ignore_state": self.ignored} if self.ignored else {}
        return case | {"turns": [each.as_case() for each in self.turns]}
