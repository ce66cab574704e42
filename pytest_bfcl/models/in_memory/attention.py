"""Attention over a pass that packs the tokens of many sequences into one row, with no padding.

All other layers treat each token by itself, so only attention needs to know the sequences. It is
plugged in through transformers' `AttentionInterface`, and uses the model's own masks.
"""

import itertools
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from transformers import AttentionInterface, AttentionMaskInterface

from pytest_bfcl.models.in_memory.blocks import BLOCK, blocks_for

_NAME = "pytest_bfcl"
# Torch's fused attention knows none of these.
_NEED_EAGER = ("softcap", "s_aux", "position_bias")


class Piece(NamedTuple):
    """The tokens from `start` up to `end` of the sequence that has these blocks."""

    blocks: list[int]
    start: int
    end: int


class KeyValueStore:
    """For each layer, keys and values shaped (heads, blocks, tokens of a block, width)."""

    def __init__(self, blocks: int) -> None:
        self._blocks = blocks
        self.layers: list[tuple[Any, Any]] = []

    def layer(self, index: int, key: Any, value: Any) -> tuple[Any, Any]:
        if index == len(self.layers):
            keys, values = (
                each.new_empty(each.shape[1], self._blocks, BLOCK, each.shape[3])
                for each in (key, value)
            )
            self.layers.append((keys, values))
        return self.layers[index]

    @property
    def bytes_per_block(self) -> int:
        return sum(int(each.nbytes) for layer in self.layers for each in layer) // self._blocks


@dataclass
class _Group:
    """Pieces of equal length, which attend in one call."""

    # Their place among the pass's tokens.
    columns: slice
    # One row for each piece. A shorter one is padded with its own first block.
    blocks: Any
    positions: Any
    masks: dict[object, Any] = field(default_factory=dict)

    def mask(self, rule: Callable[..., Any], like: Any, repeats: int) -> Any:
        """To be added to the scores. `repeats` query heads are stacked as if they were tokens."""
        if (key := (rule, like.dtype, like.device, repeats)) not in self.masks:
            queries = self.positions.repeat(1, repeats)[:, None, :, None]
            keys = torch.arange(self.blocks.shape[1] * BLOCK, device=queries.device)
            zero = queries.new_zeros(1, 1, 1, 1)
            allowed = rule(zero, zero, queries, keys[None, None, None]) & (keys <= queries)
            added = like.new_full(allowed.shape, torch.finfo(like.dtype).min)
            self.masks[key] = added.masked_fill_(allowed.to(like.device), 0)
        return self.masks[key]

    def gather(self, stored: Any) -> Any:
        taken = stored.index_select(1, self.blocks.flatten().to(stored.device))
        return taken.view(len(stored), len(self.blocks), -1, stored.shape[-1]).transpose(0, 1)


class Pass:
    """One forward pass. `gathered_tokens` bounds the cached tokens that are copied at once."""

    def __init__(
        self, store: KeyValueStore, pieces: Sequence[Piece], device: Any, gathered_tokens: int
    ) -> None:
        def tensor(values: list[Any]) -> Any:
            return torch.tensor(values, dtype=torch.long, device=device)

        self._store = store
        places = [(each, at) for each in pieces for at in range(each.start, each.end)]
        self.positions = tensor([at for _, at in places])
        slots = [each.blocks[at // BLOCK] * BLOCK + at % BLOCK for each, at in places]
        self._slots = tensor(slots)
        self._begun = tensor([slot // BLOCK for slot in slots if not slot % BLOCK])
        self._groups, column = [], 0
        for group in _grouped(pieces, gathered_tokens):
            width = blocks_for(max(each.end for each in group))
            held = [each.blocks[: blocks_for(each.end)] for each in group]
            blocks = tensor([each + each[:1] * (width - len(each)) for each in held])
            columns = slice(column, column := column + sum(e.end - e.start for e in group))
            self._groups.append(
                _Group(columns, blocks, self.positions[columns].view(len(group), -1))
            )
        self._stored: list[tuple[Any, Any]] = []
        self.layers_seen = 0

    def _write(self, key: Any, value: Any) -> tuple[Any, Any]:
        """Layers that share keys and values, as in Gemma 4, share their store too."""
        for index, (earlier_key, earlier_value) in enumerate(self._stored):
            if key is earlier_key and value is earlier_value:
                return self._store.layers[index]
        layer = self._store.layer(len(self._stored), key, value)
        self._stored.append((key, value))
        for stored, new in zip(layer, (key, value), strict=True):
            # A mask does not hide a NaN that is left in the unwritten end of a block.
            stored.index_fill_(1, self._begun.to(stored.device), 0)
            stored.flatten(1, 2).index_copy_(1, self._slots.to(stored.device), new[0])
        return layer

    def attend(
        self, query: Any, key: Any, value: Any, rule: Any, scale: Any, eager: Any = None
    ) -> Any:
        self.layers_seen += 1
        keys, values = self._write(key, value)
        outputs, heads, stacked = [], query.shape[1], query.shape[1] // len(keys)
        for group in self._groups:
            rows, length = group.positions.shape
            queries = query[0, :, group.columns].unflatten(1, (rows, length)).transpose(0, 1)
            cached = group.gather(keys), group.gather(values)
            if eager:
                output = eager(queries, *cached, group.mask(rule, query, 1))
            else:
                output = torch.nn.functional.scaled_dot_product_attention(
                    queries.reshape(rows, len(keys), stacked * length, -1),
                    *cached,
                    attn_mask=group.mask(rule, query, stacked),
                    scale=scale,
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


# The pass that is running, and the attention that the model was set to use.
_current: ContextVar[tuple[Pass, str]] = ContextVar("pass")


def _attention(
    module: Any, query: Any, key: Any, value: Any, attention_mask: Any, **options: Any
) -> tuple[Any, None]:
    running, usual = _current.get()

    def eager(*tensors: Any) -> Any:
        own = sys.modules[type(module).__module__].eager_attention_forward
        return own(module, *tensors, **options)[0]

    special = usual != "sdpa" and any(options.get(name) is not None for name in _NEED_EAGER)
    function = eager if usual == "eager" or special else None
    return running.attend(query, key, value, attention_mask, options.get("scaling"), function), None


AttentionInterface.register(_NAME, _attention)
# In place of a mask, each layer is handed the rule that says which positions see which.
AttentionMaskInterface.register(_NAME, lambda mask_function, **_: mask_function)


@contextmanager
def packed_attention(model: Any, running: Pass) -> Iterator[None]:
    config = model.config.get_text_config()
    usual = config._attn_implementation
    token = _current.set((running, usual))
    config._attn_implementation = _NAME
    try:
        yield
    finally:
        config._attn_implementation = usual
        _current.reset(token)
