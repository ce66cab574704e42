"""The memory of the key-value cache, which grows as it is needed."""

from typing import Any

import torch


def empty_gpu_cache(device: Any) -> None:
    if device.type == "cuda":
        torch.cuda.empty_cache()


class KeyValueStore:
    """For each layer, keys and values shaped (heads, slots, width). A slot holds one token.

    `heads_first` says whether they lie in memory in that order, or with the slots first.
    """

    def __init__(self, heads_first: bool) -> None:
        self._heads_first = heads_first
        self.slots = 0
        self.layers: list[tuple[Any, Any]] = []

    def layer(self, index: int, key: Any, value: Any) -> tuple[Any, Any]:
        if index == len(self.layers):
            self.layers.append((self._empty_like(key), self._empty_like(value)))
        return self.layers[index]

    def grow(self, slots: int) -> None:
        """Moves one layer at a time, so that the cache is never held twice."""
        if slots <= self.slots:
            return
        self.slots = slots
        for index in range(len(self.layers)):
            keys, values = map(self._moved, self.layers[index])
            self.layers[index] = keys, values
            # Torch would keep the old memory, though no larger tensor fits into it.
            empty_gpu_cache(keys.device)

    def _moved(self, old: Any) -> Any:
        new = self._empty_like(old)
        new[:, : old.shape[1]] = old
        return new

    def _empty_like(self, like: Any) -> Any:
        heads, _, width = like.shape
        if self._heads_first:
            return like.new_empty(heads, self.slots, width)
        return like.new_empty(self.slots, heads, width).transpose(0, 1)

    @property
    def bytes_per_token(self) -> int:
        return sum(int(each.nbytes) for layer in self.layers for each in layer) // self.slots
