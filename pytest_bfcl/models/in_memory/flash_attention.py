"""One call of torch's flash attention for each layer and pass, whatever the pieces' lengths.

The kernel needs a recent GPU and 16-bit numbers, and knows no mask but a causal or sliding one.
Anything else raises in the first pass, which is how `abilities_of` finds out.
"""

import inspect
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from pytest_bfcl.models.in_memory.attention import (
    Layer,
    PagedAttention,
    Piece,
    as_computed,
    visible,
)

_NO_WINDOW = -1
# A mask is read at this position, which is beyond any sliding window.
_FAR = 2**20


class FlashAttention(PagedAttention):
    # FlashAttention 2 takes no smaller pages.
    block = 256
    heads_first = False
    ragged = True

    def __init__(self) -> None:
        from torch.nn.attention.varlen import varlen_attn

        super().__init__()
        self._kernel = varlen_attn
        # Before torch had this option, fewer heads of keys than of queries were always allowed.
        asks = "enable_gqa" in inspect.signature(varlen_attn).parameters
        self._options = {"enable_gqa": True} if asks else {}
        # For each layer, how many earlier tokens a token sees.
        self._windows: dict[int, int] = {}

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        super().begin(pieces, device)
        queries, keys = [each.end - each.start for each in pieces], [each.end for each in pieces]
        self._query_bounds, self._key_bounds = _bounds(queries, device), _bounds(keys, device)
        self._longest = max(queries), max(keys)

    def _attend(self, layer: Layer, keys: Any, values: Any) -> Any:
        if layer.eager:
            raise NotImplementedError("the model needs its own attention")
        device = keys.device
        if self.layers_seen not in self._windows:
            self._windows[self.layers_seen] = _window(layer.rule, self.positions.device)
        keys, values, paging = self._read(keys.transpose(0, 1), values.transpose(0, 1))
        # The kernel lines a piece's last query up with its last key.
        output = self._kernel(
            as_computed(layer.query[0]).transpose(0, 1).contiguous(),
            keys,
            values,
            self._query_bounds.to(device),
            self._key_bounds.to(device),
            *self._longest,
            scale=layer.scale,
            window_size=(self._windows[self.layers_seen], 0),
            **self._options | paging,
        )
        return output[None]

    def _read(self, keys: Any, values: Any) -> tuple[Any, Any, dict[str, Any]]:
        """The stored keys and values as the kernel takes them, and its options for finding them."""
        raise NotImplementedError


class PagedFlashAttention(FlashAttention):
    """The kernel reads the blocks where they are."""

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        super().begin(pieces, device)
        self._paging = {"block_table": self._table.int(), "seqused_k": self._key_bounds.diff()}

    def _read(self, keys: Any, values: Any) -> tuple[Any, Any, dict[str, Any]]:
        paging = {name: each.to(keys.device) for name, each in self._paging.items()}
        return keys.unflatten(0, (-1, self.block)), values.unflatten(0, (-1, self.block)), paging


class GatheredFlashAttention(FlashAttention):
    """For a torch whose kernel takes no block table, such as 2.11. A layer's keys are copied."""

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        super().begin(pieces, device)
        _, self._read_slots = self._places([(0, each.end) for each in pieces])

    def _read(self, keys: Any, values: Any) -> tuple[Any, Any, dict[str, Any]]:
        slots = self._read_slots.to(keys.device)
        return keys.index_select(0, slots), values.index_select(0, slots), {}


def _bounds(lengths: Iterable[int], device: Any) -> Any:
    return torch.tensor([0, *itertools.accumulate(lengths)], dtype=torch.int32, device=device)


def _window(rule: Callable[..., Any], device: Any) -> int:
    """Two neighbouring queries tell a window that slides from fixed chunks."""
    queries = torch.tensor([_FAR - 2, _FAR - 1], device=device).view(1, 1, -1, 1)
    keys = torch.arange(_FAR, device=device).view(1, 1, 1, -1)
    seen = visible(rule, queries, keys)
    size = int(seen[0, 0, -1].sum())
    if not torch.equal(seen, (keys <= queries) & (keys > queries - size)):
        raise NotImplementedError("the model's mask is neither causal nor a sliding window")
    return _NO_WINDOW if size == _FAR else size - 1
