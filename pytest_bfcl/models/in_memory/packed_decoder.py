"""Continuous batching: each pass goes on with every open reply, and reads new prompts too."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch

from pytest_bfcl.models.in_memory.attention import (
    PagedAttention,
    Piece,
    long_tensor,
    packed_attention,
)
from pytest_bfcl.models.in_memory.blocks import BlockPool, Table, blocks_for
from pytest_bfcl.models.in_memory.drafts import Drafter, Guess
from pytest_bfcl.models.in_memory.rows import Row

# A new prompt starts only while this share of the cache stays free, for the open ones to grow.
_HEADROOM = 0.1
# On a CPU, a pass of this size multiplies at full speed.
_CPU_TOKENS, _GPU_TOKENS = 256, 8192
# With ragged attention on a GPU, launching a pass's kernels takes longer than a long draft adds.
_LONGEST_DRAFT, _LONGEST_RAGGED_DRAFT = 12, 64
# A guessed token must be this likely, in a pass with no other work and in a full one.
_CHANCE_WHEN_IDLE, _CHANCE_WHEN_FULL = 0.15, 0.65


class Work(NamedTuple):
    piece: Piece
    tokens: list[int]
    # The logits after this many of its last tokens are needed.
    wanted: int


def device_of(model: Any) -> Any:
    return model.get_input_embeddings().weight.device


def forward(model: Any, attention: PagedAttention, work: Sequence[Work]) -> Any:
    """Returns the wanted logits, in the order of `work`."""
    device = device_of(model)
    attention.begin([each.piece for each in work], device)
    packed: list[int] = []
    wanted: list[int] = []
    for each in work:
        packed += each.tokens
        wanted += range(len(packed) - each.wanted, len(packed))
    given = long_tensor(packed, device)[None]
    with packed_attention(model, attention):
        output = model(
            input_ids=given,
            attention_mask=torch.ones_like(given),
            position_ids=attention.positions[None],
            use_cache=False,
            logits_to_keep=torch.tensor(wanted, dtype=torch.long),
        )
    return output.logits[0]


def _chosen(logits: Any, spans: dict[Row, slice]) -> list[int]:
    """The token at each place, for rows whose samplers read no history."""
    chosen = logits.argmax(-1)
    for sampler in {row.sampler for row in spans}:
        if not (sampler.greedy or sampler.reads_history):
            own = {row: span for row, span in spans.items() if row.sampler is sampler}
            places = [at for span in own.values() for at in range(span.start, span.stop)]
            draws = [
                each for row, span in own.items() for each in row.draws(span.stop - span.start)
            ]
            chosen[places] = sampler.choose(logits[places], draws).to(chosen.device)
    return list(chosen.tolist())


class PackedDecoder:
    """For models whose whole state is keys and values, which any longer prompt can reuse.

    No sequence in a pass gets longer than `longest`. The cache starts with room for
    `first_tokens`, and grows up to `cache_tokens`.
    """

    def __init__(
        self,
        model: Any,
        kind: type[PagedAttention],
        first_tokens: int,
        cache_tokens: int,
        longest: float,
    ) -> None:
        self._model, self._kind, self._longest = model, kind, longest
        self._first_tokens = first_tokens
        self._drafter = Drafter()
        self.tokens_per_pass = _CPU_TOKENS if device_of(model).type == "cpu" else _GPU_TOKENS
        self.reset(cache_tokens)

    def reset(self, cache_tokens: int) -> None:
        """Empties the cache. Open rows keep their tokens, and compute them again."""
        block = self._kind.block
        size, first = (max(1, blocks_for(e, block)) for e in (cache_tokens, self._first_tokens))
        self._pool = BlockPool(block, size, first)
        self._attention = self._kind()
        self._tables: dict[Row, Table] = {}

    def step(self, rows: Sequence[Row]) -> None:
        """One pass. `rows` are all unfinished ones, and the earlier go first."""
        for row in self._tables.keys() - set(rows):
            self._close(row)
        self._make_room(rows)
        replying = dict.fromkeys(row for row in self._tables if self._missing(row) == 1)
        prompts = self._read_prompts([row for row in rows if row not in replying])
        load = len(replying) * 4 + sum(len(each.tokens) for each in prompts.values())
        fullness = min(1, load / (self.tokens_per_pass / 4))
        chance = _CHANCE_WHEN_IDLE + (_CHANCE_WHEN_FULL - _CHANCE_WHEN_IDLE) * fullness
        most = self._longest_draft(len(replying))
        guesses = {row: self._drafter.guess(row.searchable, most) for row in replying}
        replies = {row: self._go_on(row, guesses[row], chance) for row in replying}
        # Neighbours of one length attend together, with little padding.
        work = sorted(replies.items(), key=lambda each: (each[1].wanted, each[1].piece.end))
        work += prompts.items()
        self._attention.store.grow(self._pool.capacity * self._pool.block)
        logits = forward(self._model, self._attention, [each for _, each in work])
        spans, at = {}, 0
        for row, each in work:
            if each.wanted:
                spans[row] = slice(at, at := at + each.wanted)
        chosen = _chosen(logits, spans)
        for row, span in spans.items():
            drafted = replies[row].tokens[1:] if row in replies else []
            # Lazily, because such a choice depends on the tokens that were accepted before it.
            choices = map(row.choose, logits[span]) if row.sampler.reads_history else chosen[span]
            self._accept(row, choices, drafted, guesses.get(row))

    def _longest_draft(self, replies: int) -> int:
        if not self._kind.ragged:
            return _LONGEST_DRAFT
        # Each drafted token needs logits of the whole vocabulary, so their number is bounded.
        return min(_LONGEST_RAGGED_DRAFT, self.tokens_per_pass // 4 // max(1, replies))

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
        self, row: Row, choices: Iterable[int], drafted: list[int], guess: Guess | None
    ) -> None:
        """The logits after a drafted token hold only if the row has chosen that token itself."""
        before = len(row.tokens)
        for token, guessed in zip(choices, [*drafted, None], strict=True):
            row.append(token)
            if row.completion or token != guessed:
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
        if blocks_for(len(first.tokens), self._pool.block) > self._pool.size:
            self.reset(len(first.tokens) + first.request.max_tokens)
        running = [row for row in rows if row in self._tables]
        for row in list(running):
            while row in self._tables and not self._pool.reserve(
                self._tables[row], len(row.tokens)
            ):
                self._close(running.pop())

    def _admit(self, row: Row) -> bool:
        spare = self._pool.free - self._pool.needs(row.tokens)
        begun = row.follows or len(row.tokens) > len(row.request.tokens)
        if spare < 0 or (self._tables and not begun and spare < self._pool.size * _HEADROOM):
            return False
        self._tables[row] = self._pool.open(row.tokens)
        return True
