"""Attention for any device and any mask. It copies the blocks of a few pieces at a time."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from pytest_bfcl.models.in_memory.attention import Layer, PagedAttention, Piece, visible
from pytest_bfcl.models.in_memory.blocks import blocks_for

# The most cached tokens that are copied at once. On a CPU, so many fit the L3 cache.
_CPU_GATHERED, _GPU_GATHERED = 2048, 65536


@dataclass
class _Group:
    """Pieces of equal length, which attend in one call."""

    # Their place among the pass's tokens.
    columns: slice
    # One row for each piece.
    blocks: Any
    positions: Any
    block: int
    masks: dict[object, Any] = field(default_factory=dict)

    def mask(self, rule: Callable[..., Any], like: Any, repeats: int) -> Any:
        """To be added to the scores. `repeats` query heads are stacked as if they were tokens."""
        if (key := (rule, like.dtype, like.device, repeats)) not in self.masks:
            queries = self.positions.repeat(1, repeats)[:, None, :, None]
            keys = torch.arange(self.blocks.shape[1] * self.block, device=queries.device)
            allowed = visible(rule, queries, keys[None, None, None])
            added = like.new_full(allowed.shape, torch.finfo(like.dtype).min)
            self.masks[key] = added.masked_fill_(allowed.to(like.device), 0)
        return self.masks[key]

    def gather(self, stored: Any) -> Any:
        blocks = stored.unflatten(1, (-1, self.block))
        taken = blocks.index_select(1, self.blocks.flatten().to(stored.device))
        return taken.view(len(stored), len(self.blocks), -1, stored.shape[-1]).transpose(0, 1)


class MaskedAttention(PagedAttention):
    block = 16
    heads_first = True
    ragged = False

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        super().begin(pieces, device)
        self._begun = self._slots[self._slots % self.block == 0] // self.block
        self._groups: list[_Group] = []
        row = column = 0
        for group in _grouped(pieces, _CPU_GATHERED if device.type == "cpu" else _GPU_GATHERED):
            width = blocks_for(max(each.end for each in group), self.block)
            rows = slice(row, row := row + len(group))
            columns = slice(column, column := column + sum(e.end - e.start for e in group))
            blocks = self._table[rows, :width].contiguous()
            positions = self.positions[columns].view(len(group), -1)
            self._groups.append(_Group(columns, blocks, positions, self.block))

    def _write(self, cache: Any, tokens: Any) -> None:
        # A mask does not hide a NaN that is left in the unwritten end of a block.
        cache.unflatten(1, (-1, self.block)).index_fill_(1, self._begun.to(cache.device), 0)
        super()._write(cache, tokens)

    def _attend(self, layer: Layer, keys: Any, values: Any) -> Any:
        query = layer.query
        outputs, heads, stacked = [], query.shape[1], query.shape[1] // len(keys)
        for group in self._groups:
            rows, length = group.positions.shape
            queries = query[0, :, group.columns].unflatten(1, (rows, length)).transpose(0, 1)
            cached = group.gather(keys), group.gather(values)
            if layer.eager:
                output = layer.eager(queries, *cached, group.mask(layer.rule, query, 1))
            else:
                output = torch.nn.functional.scaled_dot_product_attention(
                    queries.reshape(rows, len(keys), stacked * length, -1),
                    *cached,
                    attn_mask=group.mask(layer.rule, query, stacked),
                    scale=layer.scale,
                )
                output = output.reshape(rows, heads, length, -1).transpose(1, 2)
            outputs.append(output.flatten(0, 1))
        return torch.cat(outputs)[None]


def _grouped(pieces: Sequence[Piece], most_tokens: int) -> Iterator[list[Piece]]:
    for _, alike in itertools.groupby(pieces, lambda each: each.end - each.start):
        group: list[Piece] = []
        widest = 0
        for piece in alike:
            if group and max(widest, piece.end) * (len(group) + 1) > most_tokens:
                yield group
                group, widest = [], 0
            group.append(piece)
            widest = max(widest, piece.end)
        yield group
