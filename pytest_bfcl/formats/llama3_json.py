"""Llama 3.1's `{"name": ..., "parameters": ...}`, in a list or split by semicolons."""

from collections.abc import Sequence
from typing import Any

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call, Entry, Reply
from pytest_bfcl.core.replies import is_json
from pytest_bfcl.formats.reading import as_calls, call_pairs, read_json, read_python
from pytest_bfcl.formats.templated import TemplatedFormat


class Llama3JsonFormat(TemplatedFormat):
    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        text = (reply.text or "").replace("<|python_tag|>", "")
        if not entry.rules.quirks and is_json(text):
            objects = read_json(text)
        elif ";" in text:
            objects = list(map(read_json, text.split(";")))
        else:
            objects = _as_python(text)
        objects = [objects] if isinstance(objects, dict) else objects
        return as_calls(call_pairs(objects, "name", "parameters"))

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        objects = [{"name": call.name, "parameters": call.arguments} for call in calls]
        return Reply(repr(objects).replace(";", r"\u003b"))


def _as_python(text: str) -> Any:
    try:
        return read_python(text)
    except NameError as cause:
        if not is_json(text):
            raise
        raise ReplyError(
            f"it is valid JSON, but the official reader of llama3-json takes it as Python: {cause}"
        ) from None
