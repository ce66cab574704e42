"""Joins the pieces of a chat completion's tool calls.

A piece belongs to the call with its id, if that is known, and else to the call with its index. Some
servers give no index, or the same one to every call, and there a new call is known by its name and
id, or by the end of the arguments before it.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import MalformedCall
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.providers.streaming.assembler import Assembler

_STRUCTURE = re.compile(r'\\.?|["{}]', re.DOTALL)


class _Arguments:
    def __init__(self, pieces: Iterable[str] = ()) -> None:
        self.pieces = list(pieces)
        self._scanned = self._depth = 0
        self._closed = self._in_string = self._after_backslash = False

    def are_closed(self) -> bool:
        """Whether the JSON object has ended. Scans each piece once, however often it is asked."""
        text = ("\\" if self._after_backslash else "") + "".join(self.pieces[self._scanned :])
        self._scanned = len(self.pieces)
        for mark in _STRUCTURE.findall(text):
            self._after_backslash = mark == "\\"
            if mark == '"':
                self._in_string = not self._in_string
            elif mark in "{}" and not self._in_string:
                self._depth += 1 if mark == "{" else -1
                self._closed = self._depth <= 0
        return self._closed


@dataclass(eq=False)
class _Call:
    index: int | None
    id: str = ""
    name: list[str] = field(default_factory=list)
    arguments: _Arguments = field(default_factory=_Arguments)
    # Gemini's signature.
    extra: Json = field(default_factory=dict)
    # Unless arguments follow, this is only the call before it, named once more.
    may_be_a_repeat: bool = False
    # Further ids that came with this call's name, and the number of pieces before each. Some
    # servers make up an id for every piece, so these are calls only once an earlier id comes back.
    other_ids: dict[str, int] = field(default_factory=dict)

    def shares_id_with(self, name: str, arguments: str) -> bool:
        """Whether a piece with this call's id, and another index, starts another call."""
        opens = arguments.lstrip()[:1] in ("", "{")
        return bool(name) and ([name] != self.name or opens or self.arguments.are_closed())

    def is_followed_by(self, index: int | None, id: str, name: str) -> bool:
        """Whether a piece with this call's index, or with none, starts another call."""
        if not (name and self.name) or (id and id == self.id and index is not None):
            return False
        other_id = bool(id and self.id) and id != self.id
        if [name] != self.name and (other_id or self.arguments.pieces):
            return True
        return self.arguments.are_closed()


class ChatCalls:
    def __init__(self, assembler: Assembler) -> None:
        self._assembler = assembler
        self._calls: list[_Call] = []
        # The latest call of each index and of each id. Under None is the one last added to.
        self._latest: dict[int | str | None, _Call] = {}

    def add(self, piece: Json) -> None:
        function = piece.get("function") or {}
        index = None if piece.get("index") is None else int(piece["index"])
        # Later pieces may have "" in place of these, or repeat them.
        id, name = str(piece.get("id") or ""), function.get("name") or ""
        arguments = function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else json.dumps(arguments)
        call = self._call_for(index, id, name, arguments)
        if id and not call.id:
            call.id = self._assembler.keep({"id": id})["id"]
            self._latest[id] = call
        elif id and id not in self._latest and [name] == call.name:
            call.other_ids[self._assembler.keep({"id": id})["id"]] = len(call.arguments.pieces)
            self._latest[id] = call
        if [name] != call.name:
            self._assembler.append(call.name, name)
        self._assembler.append(call.arguments.pieces, arguments, is_answer=True)
        if signature := piece.get("extra_content"):
            call.extra = self._assembler.keep({"extra_content": signature})

    def _call_for(self, index: int | None, id: str, name: str, arguments: str) -> _Call:
        call, owner = self._latest.get(index), self._owner_of(id)
        # Where all calls have one id, only the index tells them apart.
        if owner and (index is None or not call or call.id != id):
            is_another = index not in (None, owner.index) and owner.shares_id_with(name, arguments)
            call = call if is_another else owner
        if call is None or call.is_followed_by(index, id, name):
            repeats = call is not None and [name] == call.name and id in ("", call.id)
            call = _Call(index, may_be_a_repeat=repeats)
            self._add_at(len(self._calls), [call])
        self._latest[None] = call
        # An empty piece under a new index may be the start of a call whose name comes later.
        if arguments or index == call.index:
            self._latest[index] = call
        return call

    def _owner_of(self, id: str) -> _Call | None:
        call = self._latest.get(id)
        if call and call.other_ids and id != next(reversed(call.other_ids)):
            self._split(call)
        return self._latest.get(id)

    def _split(self, call: _Call) -> None:
        """Several calls of one function were interleaved under one index."""
        pieces, starts = call.arguments.pieces, list(call.other_ids.values())
        for id, start, end in zip(call.other_ids, starts, [*starts[1:], None], strict=True):
            self._latest[id] = _Call(call.index, id, list(call.name), _Arguments(pieces[start:end]))
        self._add_at(self._calls.index(call) + 1, [self._latest[id] for id in call.other_ids])
        call.arguments, call.other_ids = _Arguments(pieces[: starts[0]]), {}

    def _add_at(self, place: int, calls: list[_Call]) -> None:
        self._calls[place:place] = calls
        limits.require(len(self._calls), limits.CALLS_IN_A_REPLY, "the number of calls in a reply")

    def joined(self) -> list[Json]:
        calls = [c for c in self._calls if c.arguments.pieces or (c.name and not c.may_be_a_repeat)]
        if not all(call.name for call in calls):
            raise MalformedCall("the server streamed the arguments of a call, and no name for it")
        if len({call.index for call in calls} - {None}) == len(calls):
            calls.sort(key=lambda call: call.index or 0)
        return [
            {
                "id": call.id,
                "function": {
                    "name": "".join(call.name),
                    "arguments": "".join(call.arguments.pieces),
                },
                **call.extra,
            }
            for call in calls
        ]
