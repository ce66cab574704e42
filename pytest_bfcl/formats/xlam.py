"""xLAM's JSON list of `{"name": ..., "arguments": ...}`."""

import json
from collections.abc import Sequence

from pytest_bfcl.core.errors import ReplyError
from pytest_bfcl.core.records import Call, Entry, Reply
from pytest_bfcl.formats.reading import as_calls, call_pairs, read_json
from pytest_bfcl.formats.templated import TemplatedFormat


class XlamFormat(TemplatedFormat):
    def parse(self, reply: Reply, entry: Entry) -> list[Call]:
        text = reply.text or ""
        try:
            objects = read_json(text)
        except ReplyError:
            objects = [read_json(part.strip()) for part in text.split(";")]
        objects = objects if isinstance(objects, list) else [objects]
        return as_calls(call_pairs(objects, "name", "arguments"))

    def write(self, calls: Sequence[Call], entry: Entry) -> Reply:
        return Reply(json.dumps([{"name": c.name, "arguments": c.arguments} for c in calls]))
