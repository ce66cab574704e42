"""Multiplies with oneDNN on a CPU.

For float32, torch's linear layers use MKL, which is up to twice as slow with few rows or on AMD.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch

# Up to this many rows, it is quicker to rearrange them for the kernel than the weights.
_FEW_ROWS = 32


@contextmanager
def fast_linear_layers(model: Any) -> Iterator[None]:
    usable = torch.backends.mkldnn.is_available() and torch.backends.mkl.is_available()
    usable = usable and model.device.type == "cpu"
    layers = [each for each in model.modules() if _is_plain(each)] if usable else []
    for layer in layers:
        layer.forward = partial(_linear, layer)
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward


def _is_plain(layer: Any) -> bool:
    """Leaves alone what a library has quantised, wrapped or moved."""
    return (
        type(layer) is torch.nn.Linear
        and "forward" not in vars(layer)
        and type(layer.weight) is torch.nn.Parameter
        and layer.weight.dtype == torch.float32
        and layer.weight.is_cpu
    )


def _linear(layer: Any, given: Any) -> Any:
    if given.dtype != torch.float32 or not given.numel() or torch.is_autocast_enabled("cpu"):
        return torch.nn.functional.linear(given, layer.weight, layer.bias)
    product = torch.ops.mkldnn._linear_pointwise
    rows = given.flatten(0, -2) if given.ndim > 1 else given[None]
    if layer.bias is None and 1 < len(rows) <= _FEW_ROWS:
        transposed = product(layer.weight, rows.contiguous(), None, "none", [], "")
        return transposed.T.contiguous().view(*given.shape[:-1], -1)
    return product(rows, layer.weight, layer.bias, "none", [], "").view(*given.shape[:-1], -1)
