"""Keeps track of the key-value cache, which is divided into blocks of a few tokens each.

Sequences that start alike share their blocks. A block that nobody holds keeps its content until
its room is needed, so a later prompt with the same start finds it.
"""

import itertools
import math
from collections import Counter, OrderedDict
from dataclasses import dataclass, field

# The cache grows by this factor, rather than overwrite the last share of what it has kept.
_GROWTH, _KEPT_SHARE = 1.5, 0.25
# The serial number of the block before, and the block's own tokens.
_Key = tuple[int, tuple[int, ...]]


def blocks_for(tokens: int, block: int) -> int:
    return -(-tokens // block)


@dataclass
class Table:
    """The blocks of one sequence, which hold its first `length` tokens."""

    blocks: list[int] = field(default_factory=list)
    length: int = 0
    # Stands for the content of all its full blocks.
    serial: int = 0


class BlockPool:
    """Has `size` blocks of `block` tokens, and hands out only the first `capacity` of them."""

    def __init__(self, block: int, size: int, capacity: int) -> None:
        self.block, self.size, self.capacity = block, size, min(size, capacity)
        # Blocks from here on have never been used, so their memory is still untouched.
        self._fresh = 0
        # The first is the next to be overwritten.
        self._idle: OrderedDict[int, None] = OrderedDict()
        self._holders: Counter[int] = Counter()
        self._known: dict[_Key, tuple[int, int]] = {}
        self._keys: dict[int, _Key] = {}
        self._serials = itertools.count(1)

    @property
    def free(self) -> int:
        return self.size - self._fresh + len(self._idle)

    def _cached(self, tokens: list[int]) -> list[tuple[int, int]]:
        """Never covers the last token, whose logits are needed."""
        found, serial = [], 0
        for end in range(self.block, len(tokens), self.block):
            if not (known := self._known.get((serial, tuple(tokens[end - self.block : end])))):
                break
            found.append(known)
            serial = known[1]
        return found

    def needs(self, tokens: list[int]) -> int:
        """How many free blocks these tokens would take up."""
        shared = sum(block not in self._idle for block, _ in self._cached(tokens))
        return blocks_for(len(tokens), self.block) - shared

    def open(self, tokens: list[int]) -> Table:
        """Holds the longest start of `tokens` that is cached, and room for the rest."""
        table = Table()
        for block, serial in self._cached(tokens):
            self._idle.pop(block, None)
            self._holders[block] += 1
            table.blocks.append(block)
            table.length, table.serial = table.length + self.block, serial
        self.reserve(table, len(tokens))
        return table

    def reserve(self, table: Table, tokens: int) -> bool:
        """False if there is no room for that many tokens."""
        missing = blocks_for(tokens, self.block) - len(table.blocks)
        if missing > self.free:
            return False
        table.blocks += [self._take() for _ in range(missing)]
        return True

    def _take(self) -> int:
        if self._fresh == self.capacity and len(self._idle) < self.capacity * _KEPT_SHARE:
            self.capacity = min(self.size, math.ceil(self.capacity * _GROWTH))
        if self._idle and (
            self._fresh == self.capacity or next(iter(self._idle)) not in self._keys
        ):
            block, _ = self._idle.popitem(last=False)
            if key := self._keys.pop(block, None):
                del self._known[key]
        else:
            block, self._fresh = self._fresh, self._fresh + 1
        self._holders[block] = 1
        return block

    def fill(self, table: Table, tokens: list[int], length: int) -> None:
        """Notes that the table now holds `length` of the tokens."""
        for index in range(table.length // self.block, length // self.block):
            key = table.serial, tuple(tokens[index * self.block : (index + 1) * self.block])
            if key not in self._known:
                self._known[key] = table.blocks[index], next(self._serials)
                self._keys[table.blocks[index]] = key
            table.serial = self._known[key][1]
        table.length = length

    def close(self, table: Table) -> None:
        """A sequence's end is overwritten before its start, which more prompts share."""
        for block in reversed(table.blocks):
            self._holders[block] -= 1
            if not self._holders[block]:
                self._idle[block] = None
                self._idle.move_to_end(block, last=block in self._keys)
