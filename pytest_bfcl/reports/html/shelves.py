"""Records in compressed blocks, so that a browser unpacks only what it is about to show."""

import base64
import json
import zlib
from dataclasses import dataclass

# Large enough to compress well, and small enough to unpack between two frames.
_BLOCK_CHARACTERS = 400_000
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


@dataclass(frozen=True)
class Block:
    shelf: str
    # The number of its first record.
    first: int
    # JSON lines, deflated, in base64: nothing that could end a script element.
    data: str


def as_line(record: object) -> str:
    """Pure ASCII. NaN and infinity, which browsers refuse in JSON, become text."""
    try:
        return _encode(record)
    except ValueError:
        return _encode(json.loads(json.dumps(record), parse_constant=str))


class Shelf:
    def __init__(self, name: str) -> None:
        self._name = name
        self._blocks: list[Block] = []
        self._lines: list[str] = []
        self._count = self._characters = 0

    def add(self, line: str) -> int:
        """Returns the record's number."""
        self._lines.append(line)
        self._count += 1
        self._characters += len(line)
        if self._characters >= _BLOCK_CHARACTERS:
            self._seal()
        return self._count - 1

    def blocks(self) -> list[Block]:
        if self._lines:
            self._seal()
        return self._blocks

    def _seal(self) -> None:
        data = base64.b64encode(
            zlib.compress("\n".join(self._lines).encode(), zlib.Z_BEST_SPEED)
        ).decode()
        self._blocks.append(Block(self._name, self._count - len(self._lines), data))
        self._lines, self._characters = [], 0
