"""Llama 3.1's `{"name": ..., "parameters": ...}`, in a list or split by semicolons."""

from collections.abc import Sequence

from pytest_bfcl.core.records import Call, Entry, Reply
from pytest_bfcl.formats.reading import as_calls, call_pairs, read_json, read_python
from pytest_bfcl.formats.templated import TemplatedFormat


class Llama3JsonFormat(TemplatedFormat):
    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        text = (reply.text or "").replace("<|python_tag|>", "")
        # Without a semicolon the official handler reads Python, so `true` and `null` fail.
        objects = list(map(read_json, text.split(";"))) if ";" in text else read_python(text)
        objects = [objects] if isinstance(objects, dict) else objects
        return as_calls(call_pairs(objects, "name", "parameters"))

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        objects = [{"name": call.name, "parameters": call.arguments} for call in calls]
        return Reply(repr(objects).replace(";", r"\u003b"))
