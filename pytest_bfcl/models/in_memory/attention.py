"""Attention over a pass that packs the tokens of many sequences into one row, with no padding.

All other layers treat each token by itself, so only attention needs to know the sequences. It is
plugged in through transformers' `AttentionInterface`, and uses the model's own masks.
"""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import torch
from transformers import AttentionInterface, AttentionMaskInterface

from pytest_bfcl.models.in_memory.blocks import blocks_for
from pytest_bfcl.models.in_memory.store import KeyValueStore

_NAME = "pytest_bfcl"
# Torch's fused attention knows none of these.
_NEED_EAGER = ("softcap", "s_aux", "position_bias")


def long_tensor(values: Iterable[int], device: Any) -> Any:
    """Several times as fast as `torch.tensor` on a long list. There must be at least one value."""
    return torch.frombuffer(array("q", values), dtype=torch.long).to(device)


class Piece(NamedTuple):
    """The tokens from `start` up to `end` of the sequence that has these blocks."""

    blocks: list[int]
    start: int
    end: int


class Layer(NamedTuple):
    """What one layer hands to attention. The tensors are shaped (1, heads, tokens, width)."""

    query: Any
    key: Any
    value: Any
    # Says which positions see which, like transformers' mask functions.
    rule: Callable[..., Any]
    scale: float | None
    # The model's own attention, where a fused kernel would not do the same.
    eager: Callable[..., Any] | None


class PagedAttention:
    """Writes each layer's keys and values to a cache of blocks. A subclass attends to them."""

    # The tokens of a block.
    block: int
    heads_first: bool
    # Whether pieces of any lengths attend in one call.
    ragged: bool

    def __init__(self) -> None:
        self.store = KeyValueStore(self.heads_first)
        self.layers_seen = 0

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        """Works out, once for all layers, where the tokens of a pass belong."""
        held = [each.blocks[: blocks_for(each.end, self.block)] for each in pieces]
        width = max(map(len, held))
        padded: list[int] = []
        for blocks in held:
            padded += blocks + blocks[:1] * (width - len(blocks))
        # One row for each piece. A shorter one is padded with its own first block.
        self._table = long_tensor(padded, device).view(len(pieces), width)
        self.positions, self._slots = self._places([(e.start, e.end) for e in pieces])
        self._written: list[tuple[Any, Any]] = []
        self.layers_seen = 0

    def _places(self, spans: Sequence[tuple[int, int]]) -> tuple[Any, Any]:
        """For one span of each piece: its tokens' positions, and their slots in the store."""
        device, total = self._table.device, sum(end - start for start, end in spans)
        counts = long_tensor([end - start for start, end in spans], device)
        shifts = long_tensor([end for _, end in spans], device) - counts.cumsum(0)
        owners = torch.repeat_interleave(counts, output_size=total)
        positions = torch.arange(total, device=device) + shifts[owners]
        blocks = self._table[owners, positions // self.block]
        return positions, blocks * self.block + positions % self.block

    def attend(self, layer: Layer) -> Any:
        """Returns a tensor shaped (1, tokens, heads, width)."""
        self.layers_seen += 1
        return self._attend(layer, *self._stored(layer.key, layer.value))

    def _stored(self, key: Any, value: Any) -> tuple[Any, Any]:
        """Layers that share keys and values, as in Gemma 4, share their store too."""
        for index, (earlier_key, earlier_value) in enumerate(self._written):
            if key is earlier_key and value is earlier_value:
                return self.store.layers[index]
        new = as_computed(key[0]), as_computed(value[0])
        stored = self.store.layer(len(self._written), *new)
        self._written.append((key, value))
        for cache, tokens in zip(stored, new, strict=True):
            self._write(cache, tokens)
        return stored

    def _write(self, cache: Any, tokens: Any) -> None:
        cache.index_copy_(1, self._slots.to(cache.device), tokens)

    def _attend(self, layer: Layer, keys: Any, values: Any) -> Any:
        raise NotImplementedError


def as_computed(tensor: Any) -> Any:
    """Under autocast, rope leaves queries and keys in float32, and attention rounds them."""
    kind = tensor.device.type
    return tensor.to(torch.get_autocast_dtype(kind)) if torch.is_autocast_enabled(kind) else tensor


# The attention of the pass that is running, and the one that the model was set to use.
_current: ContextVar[tuple[PagedAttention, str]] = ContextVar("pass")


def _attention(
    module: Any, query: Any, key: Any, value: Any, attention_mask: Any, **options: Any
) -> tuple[Any, None]:
    attention, usual = _current.get()

    def eager(*tensors: Any) -> Any:
        own = sys.modules[type(module).__module__].eager_attention_forward
        return own(module, *tensors, **options)[0]

    special = usual != "sdpa" and any(options.get(name) is not None for name in _NEED_EAGER)
    function = eager if usual == "eager" or special else None
    layer = Layer(query, key, value, attention_mask, options.get("scaling"), function)
    return attention.attend(layer), None


AttentionInterface.register(_NAME, _attention)
# In place of a mask, each layer is handed the rule that says which positions see which.
AttentionMaskInterface.register(_NAME, lambda mask_function, **_: mask_function)


@contextmanager
def packed_attention(model: Any, attention: PagedAttention) -> Iterator[None]:
    config = model.config.get_text_config()
    usual = config._attn_implementation
    token = _current.set((attention, usual))
    config._attn_implementation = _NAME
    try:
        yield
    finally:
        config._attn_implementation = usual
        _current.reset(token)


def visible(rule: Callable[..., Any], queries: Any, keys: Any) -> Any:
    """Whether each query's position sees each key's. Both have four dimensions, and broadcast."""
    zero = queries.new_zeros(1, 1, 1, 1)
    return rule(zero, zero, queries, keys) & (keys <= queries)
