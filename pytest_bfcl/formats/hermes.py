"""`<tool_call>` JSON `</tool_call>`, as Hermes and Qwen write it."""

import json
from collections.abc import Sequence

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call, Entry, Json, Reply, Step
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.formats.reading import as_calls, between, call_pairs, read_json
from pytest_bfcl.formats.templated import TemplatedFormat

_TAGS = ("<tool_call>\n", "\n</tool_call>")


class HermesFormat(TemplatedFormat):
    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        voids = get_release(entry.version).voids_tagged_calls
        objects = []
        for block in between(reply.text or "", *_TAGS):
            try:
                objects.append(read_json(block))
            except ReplyError:
                if voids:
                    return []
        if voids and not all(isinstance(each, dict) for each in objects):
            return []
        pairs = call_pairs(objects, "name", "arguments")
        if entry.interactive:
            pairs = [
                (n, read_json(given) if isinstance(given, str) else given) for n, given in pairs
            ]
        if not all(isinstance(arguments, dict) for _, arguments in pairs):
            raise ReplyError("a call's arguments are not an object")
        return as_calls(pairs)

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        blocks = (json.dumps(_as_object(call)).join(_TAGS) for call in calls)
        return Reply("\n".join(blocks))

    def step_messages(self, step: Step) -> list[Json]:
        message, *results = super().step_messages(step)
        message["reasoning_content"] = step.reply.reasoning
        if step.calls:
            calls = [{"type": "function", "function": _as_object(call)} for call in step.calls]
            message |= {"content": "", "tool_calls": calls}
        return [message, *results]


def _as_object(call: Call) -> Json:
    return {"name": call.name, "arguments": call.arguments}
