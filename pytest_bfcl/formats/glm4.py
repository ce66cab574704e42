"""GLM-4's single call: the function's name, a newline, and the arguments as JSON."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step
from pytest_bfcl.core.replies import tries_to_call
from pytest_bfcl.formats.native import api_tools
from pytest_bfcl.formats.prompts import Prompt, Tools
from pytest_bfcl.formats.reading import WRONG_SHAPE, as_calls, read_json
from pytest_bfcl.formats.schemas import shown_functions
from pytest_bfcl.formats.templated import TemplatedFormat

# The GLM-4 family's special tokens, which CodeGeeX4 shares.
PREFIX = "[gMASK]<sop>"
STOP = ("<|endoftext|>", "<|user|>", "<|observation|>")
STOP_TOKEN_IDS = (151329, 151336, 151338)


def with_glm_tokens(prompt: Prompt, text: str) -> Prompt:
    prefix = PREFIX if text.startswith(PREFIX) else prompt.prefix
    return replace(prompt, text=text, prefix=prefix, stop=STOP, stop_token_ids=STOP_TOKEN_IDS)


class Glm4Format(TemplatedFormat):
    renames_functions = True
    several_calls_in_a_reply = False

    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        name, *rest = (reply.text or "").split("\n", 2)
        if not rest:
            raise ReplyError("expected a function's name, then a line of arguments", WRONG_SHAPE)
        if entry.rules.exact and tries_to_call("".join(rest[1:]), entry.functions):
            raise ReplyError(
                "the reply has a second call, and this format has only one", WRONG_SHAPE
            )
        return as_calls([(name, read_json(rest[0]))])

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        return Reply("\n".join(f"{call.name}\n{json.dumps(call.arguments)}" for call in calls))

    def tools(self, entry: Entry, turn: int) -> Tools:
        return api_tools(entry, shown_functions(entry))

    def step_messages(self, step: Step) -> list[Json]:
        message, *results = super().step_messages(step)
        if step.calls:
            message["metadata"], _, message["content"] = message["content"].partition("\n")
        return [message, *(result | {"role": "observation"} for result in results)]

    def frame(self, prompt: Prompt) -> Prompt:
        # The first GLM-4 templates look for tools on a message, later ones in `tools`.
        holder = [{"role": "system", "content": "", "tools": prompt.tools}] if prompt.tools else []
        framed = super().frame(replace(prompt, messages=[*holder, *prompt.messages]))
        return with_glm_tokens(framed, framed.text or "")
