"""Continuous batching: each pass goes on with every open reply, and reads new prompts too."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from pytest_bfcl.models.in_memory.attention import KeyValueStore, Pass, Piece, packed_attention
from pytest_bfcl.models.in_memory.blocks import BlockPool, Table, blocks_for
from pytest_bfcl.models.in_memory.drafts import Drafter, Guess
from pytest_bfcl.models.in_memory.rows import Row

# A new prompt starts only while this share of the cache stays free, for the open ones to grow.
_HEADROOM = 0.1
# On a CPU, a pass of this size multiplies at full speed, and what is gathered fits the L3 cache.
_CPU_TOKENS, _CPU_GATHERED = 256, 2048
_GPU_TOKENS, _GPU_GATHERED = 8192, 65536
# A guessed token must be this likely, in a pass with no other work and in a full one.
_CHANCE_WHEN_IDLE, _CHANCE_WHEN_FULL = 0.15, 0.65


class Work(NamedTuple):
    piece: Piece
    tokens: list[int]
    # The logits after this many of its last tokens are needed.
    wanted: int


def device_of(model: Any) -> Any:
    return model.get_input_embeddings().weight.device


def forward(model: Any, store: KeyValueStore, work: Sequence[Work]) -> tuple[Any, Pass]:
    """Returns the wanted logits, in the order of `work`."""
    device = device_of(model)
    gathered = _CPU_GATHERED if device.type == "cpu" else _GPU_GATHERED
    running = Pass(store, [each.piece for each in work], device, gathered)
    packed: list[int] = []
    wanted: list[int] = []
    for each in work:
        packed += each.tokens
        wanted += range(len(packed) - each.wanted, len(packed))
    given = torch.tensor([packed], device=device)
    with packed_attention(model, running):
        output = model(
            input_ids=given,
            attention_mask=torch.ones_like(given),
            position_ids=running.positions[None],
            use_cache=False,
            logits_to_keep=torch.tensor(wanted, dtype=torch.long),
        )
    return output.logits[0], running


class PackedDecoder:
    """For models whose whole state is keys and values, which any longer prompt can reuse.

    No sequence in a pass gets longer than `longest`.
    """

    def __init__(self, model: Any, cache_tokens: int, longest: float) -> None:
        self._model, self._longest = model, longest
        self._drafter = Drafter()
        self.tokens_per_pass = _CPU_TOKENS if device_of(model).type == "cpu" else _GPU_TOKENS
        self.reset(cache_tokens)

    def reset(self, cache_tokens: int) -> None:
        """Empties the cache. Open rows keep their tokens, and compute them again."""
        self._pool = BlockPool(max(1, blocks_for(cache_tokens)))
        self._store = KeyValueStore(self._pool.size)
        self._tables: dict[Row, Table] = {}

    def step(self, rows: Sequence[Row]) -> None:
        """One pass. `rows` are all unfinished ones, and the earlier go first."""
        for row in self._tables.keys() - set(rows):
            self._close(row)
        self._make_room(rows)
        replying = [row for row in self._tables if self._missing(row) == 1]
        prompts = self._read_prompts([row for row in rows if row not in replying])
        load = len(replying) * 4 + sum(len(each.tokens) for each in prompts.values())
        fullness = min(1, load / (self.tokens_per_pass / 4))
        chance = _CHANCE_WHEN_IDLE + (_CHANCE_WHEN_FULL - _CHANCE_WHEN_IDLE) * fullness
        guesses = {row: self._drafter.guess(row.tokens) for row in replying}
        replies = {row: self._go_on(row, guesses[row], chance) for row in replying}
        # Neighbours of one length attend together, with little padding.
        work = sorted(replies.items(), key=lambda each: (each[1].wanted, each[1].piece.end))
        work += prompts.items()
        logits, _ = forward(self._model, self._store, [each for _, each in work])
        best, at = logits.argmax(-1).tolist(), 0
        for row, each in work:
            if each.wanted:
                span = slice(at, at := at + each.wanted)
                drafted = each.tokens[len(each.tokens) - each.wanted + 1 :]
                self._accept(row, logits[span], best[span], drafted, guesses.get(row))

    def _read_prompts(self, rows: Sequence[Row]) -> dict[Row, Work]:
        work: dict[Row, Work] = {}
        room = self.tokens_per_pass
        admits = True
        for row in rows:
            # Nobody overtakes a row that waits for room, but those that have begun go on.
            admits = admits and bool(room) and (row in self._tables or self._admit(row))
            if not room or row not in self._tables:
                continue
            table = self._tables[row]
            start, end = table.length, min(table.length + room, len(row.tokens))
            piece = Piece(table.blocks, start, end)
            work[row] = Work(piece, row.tokens[start:end], int(end == len(row.tokens)))
            # A later row of this pass may share these blocks: each layer writes before it reads.
            self._pool.fill(table, row.tokens, end)
            room -= end - start
        return work

    def _go_on(self, row: Row, guess: Guess, least_chance: float) -> Work:
        table, length = self._tables[row], len(row.tokens)
        end = min(len(row.request.tokens) + row.request.max_tokens - 1, self._longest)
        draft = self._drafter.draft(guess, least_chance)[: int(end - length)]
        if not self._pool.reserve(table, length + len(draft)):
            draft = []
        piece = Piece(table.blocks, length - 1, length + len(draft))
        return Work(piece, [row.tokens[-1], *draft], 1 + len(draft))

    def _accept(
        self, row: Row, logits: Any, best: list[int], drafted: list[int], guess: Guess | None
    ) -> None:
        """The logits after a drafted token hold only if the row has chosen that token itself."""
        before = len(row.tokens)
        for scores, likeliest, guessed in zip(logits, best, [*drafted, None], strict=True):
            row.append(likeliest if row.greedy else row.choose(scores))
            if row.completion or row.tokens[-1] != guessed:
                break
        self._pool.fill(self._tables[row], row.tokens, len(row.tokens) - 1)
        if guess:
            self._drafter.learn(guess, row.tokens[before:])
        if row.completion:
            self._drafter.remember(row.tokens, len(row.request.tokens))

    def _missing(self, row: Row) -> int:
        return len(row.tokens) - self._tables[row].length

    def _close(self, row: Row) -> None:
        self._pool.close(self._tables.pop(row))

    def _make_room(self, rows: Sequence[Row]) -> None:
        """The last rows give way to the first, so that every conversation comes to an end."""
        first = rows[0]
        if blocks_for(len(first.tokens)) > self._pool.size:
            self.reset(len(first.tokens) + first.request.max_tokens)
        running = [row for row in rows if row in self._tables]
        for row in list(running):
            table = self._tables.get(row)
            while table and row in running and not self._pool.reserve(table, len(row.tokens)):
                self._close(running.pop())

    def _admit(self, row: Row) -> bool:
        spare = self._pool.free - self._pool.needs(row.tokens)
        begun = row.follows or len(row.tokens) > len(row.request.tokens)
        if spare < 0 or (self._tables and not begun and spare < self._pool.size * _HEADROOM):
            return False
        self._tables[row] = self._pool.open(row.tokens)
        return True
