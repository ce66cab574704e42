"""Single questions on invented tools, which show what a model can do with any tool."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pytest_bfcl.core.answers import ExpectedRelevance
from pytest_bfcl.core.files.yamlfiles import load_yaml
from pytest_bfcl.core.records import Entry, Json, Turn
from pytest_bfcl.core.rules import Rules
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.generate.task_files import words

_TOOLS = Path(__file__).parent / "invented_tools.yaml"
# How often a question needs one call, several of one tool, calls of several tools, and none.
_KINDS = {"one": 8, "several": 6, "mixed": 3, "none": 3}
_SHARE_WITH_SYSTEM_PROMPT = 0.1


@cache
def _tools() -> list[Json]:
    found: list[Json] = YamlNode(load_yaml(_TOOLS), _TOOLS.name, "the tools").plain()
    return found


def _doc(tool: Json) -> Json:
    def parameter(kind: str, description: str, more: Any = ()) -> Json:
        return {"type": kind, "description": description} | dict(more)

    written = tool["required"] | tool.get("optional", {})
    properties = {name: parameter(*each) for name, each in written.items()}
    parameters = {"type": "object", "properties": properties, "required": list(tool["required"])}
    return {"name": tool["name"], "description": tool["description"], "parameters": parameters}


def unfamiliar_entries(count: int, seed: int) -> Iterator[Entry]:
    """They do not say which calls are right, only whether there should be any."""
    chance, waiting = random.Random(seed), list[Json]()
    for number in range(count):
        # Every tool has its turn before any has a second one.
        waiting = waiting or chance.sample(_tools(), len(_tools()))
        tool, kind = waiting.pop(), chance.choices(list(_KINDS), list(_KINDS.values()))[0]
        other, *spare = [each for each in chance.sample(_tools(), 5) if each is not tool]
        offered = {"mixed": [tool, other], "none": [other]}.get(kind, [tool])
        offered += spare[: chance.choice((0, 0, 0, 0, 1, 1, 2, 3))]
        question = [chance.choice(tool["several" if kind == "several" else "ask"])]
        if kind == "mixed":
            question += [chance.choice(words()["also"]), chance.choice(other["ask"])]
        messages = [{"role": "user", "content": " ".join(filter(None, question))}]
        if chance.random() < _SHARE_WITH_SYSTEM_PROMPT:
            messages.insert(0, {"role": "system", "content": chance.choice(words()["system"])})
        yield Entry(
            f"unfamiliar_{seed}_{number}",
            "unfamiliar",
            (Turn(tuple(messages)),),
            tuple(map(_doc, chance.sample(offered, len(offered)))),
            ExpectedRelevance(kind != "none"),
            rules=Rules.STRICT,
            # Half are shown as BFCL shows its functions, and half as they are written.
            bfcl_prompt=chance.random() < 0.5,
        )
