"""Finds out, by trying, in which ways a model can be batched without changing its replies."""

import logging
import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers.cache_utils import DynamicCache

from pytest_bfcl.models.in_memory.attention import Layer, PagedAttention, Piece
from pytest_bfcl.models.in_memory.flash_attention import GatheredFlashAttention, PagedFlashAttention
from pytest_bfcl.models.in_memory.masked_attention import MaskedAttention
from pytest_bfcl.models.in_memory.packed_decoder import Work, device_of, forward
from pytest_bfcl.models.in_memory.padded_decoder import left_padded
from pytest_bfcl.models.in_memory.sampling import PLAIN_SEARCH

# These cache layers hold keys and values, or share another layer's. The names vary by version.
_PLAIN_LAYERS = ("DynamicLayer", "DynamicSlidingWindowLayer", "DummyLayer")
_PROBE, _NEIGHBOUR = [5, 9, 4, 7], [8, 6, 3, 9, 5, 4, 6, 7]
# By the kind of device, what is faster than masked attention if it works. The best comes first.
_KERNELS: dict[str, tuple[type[PagedAttention], ...]] = {
    "cuda": (PagedFlashAttention, GatheredFlashAttention)
}
# Of one token's attention. Rounding to bfloat16 changes a number by up to 0.4%.
_KERNEL_TOLERANCE = 0.03
# For sizing batches, where the true figure cannot be read from a cache.
_GUESSED_BYTES_PER_TOKEN = 128 * 1024
_log = logging.getLogger("pytest_bfcl.attention")


class Abilities(NamedTuple):
    # None if the model's sequences cannot be packed.
    attention: type[PagedAttention] | None
    pads: bool
    # A longer sequence changes how all positions in its pass are encoded, so it runs alone.
    longest_shared: float
    bytes_per_token: int = _GUESSED_BYTES_PER_TOKEN


def abilities_of(model: Any) -> Abilities:
    longest = _longest_shared(model.config.get_text_config())
    adapters = getattr(model, "peft_config", {}).values()
    if any(each.is_prompt_learning for each in adapters):
        # Its virtual tokens would stand before the padding.
        return Abilities(None, False, longest)
    output = model(**left_padded([_PROBE], device_of(model)), use_cache=True)
    expected = output.logits[0, -1]
    cache = next((each for each in output.values() if type(each) is DynamicCache), None)
    # An activated LoRA looks for its tokens in the whole prompt.
    searches = any(getattr(each, "alora_invocation_tokens", None) for each in adapters)
    plain = cache is not None and all(type(e).__name__ in _PLAIN_LAYERS for e in cache.layers)
    if cache and plain and not searches:
        masked, layers = MaskedAttention(), len(cache.layers)
        if _packs(model, masked, _PROBE, expected) and masked.layers_seen >= layers:
            kernels = _KERNELS.get(device_of(model).type, ())
            best = next((e for e in kernels if _kernel_works(model, e, longest)), MaskedAttention)
            return Abilities(best, False, longest, masked.store.bytes_per_token)
    return Abilities(None, _pads(model, expected), longest)


def _packs(model: Any, attention: PagedAttention, probe: list[int], expected: Any) -> bool:
    """The probe is split, has another sequence beside it, and takes its last token as a reply does.

    Its blocks are out of order, with the neighbour's between them.
    """

    def own(start: int, end: int) -> Work:
        return Work(Piece([2, 0], start, end), probe[start:end], 1)

    def other(start: int, end: int) -> Work:
        return Work(Piece([1], start, end), _NEIGHBOUR[start:end], 1)

    last = len(probe) - 1
    try:
        attention.store.grow(3 * attention.block)
        forward(model, attention, [own(0, last // 2)])
        forward(model, attention, [other(0, 7), own(last // 2, last)])
        logits = forward(model, attention, [other(7, 8), own(last, last + 1)])
    except Exception:
        # The plain pass worked, so the model has attention code or masks that this one lacks.
        _log.debug("A way to attend failed its probe, and is not used.", exc_info=True)
        return False
    return _close(logits[1], expected, model.dtype)


def _kernel_works(model: Any, kind: type[PagedAttention], longest: float) -> bool:
    """Its probe is longer than a block, so that the kernel has to follow the block table."""
    probe = random.Random(0).choices(range(3, 100), k=kind.block + len(_NEIGHBOUR))
    context = getattr(model.config.get_text_config(), "max_position_embeddings", None) or math.inf
    if len(probe) > min(longest, context):
        return False
    try:
        attention = _Compared(kind())
    except ImportError:
        return False
    plain = model(**left_padded([probe], device_of(model)), use_cache=False, logits_to_keep=1)
    return _packs(model, attention, probe, plain.logits[0, -1])


class _Compared(MaskedAttention):
    """Checks a kernel in each layer, since the logits alone may hide a few keys that it misses."""

    def __init__(self, kernel: PagedAttention) -> None:
        super().__init__()
        self._kernel, self.block = kernel, kernel.block

    def begin(self, pieces: Sequence[Piece], device: Any) -> None:
        super().begin(pieces, device)
        self._kernel.store.grow(self.store.slots)
        self._kernel.begin(pieces, device)

    def attend(self, layer: Layer) -> Any:
        output, expected = self._kernel.attend(layer), super().attend(layer)
        errors = (output - expected).float().norm(dim=(2, 3)) / expected.float().norm(dim=(2, 3))
        if not errors.max() < _KERNEL_TOLERANCE:
            raise ArithmeticError("the kernel's attention differs from masked attention")
        return output


def _pads(model: Any, expected: Any) -> bool:
    """Some recurrent models read the padding as text."""
    output = model.generate(
        **left_padded([_NEIGHBOUR, _PROBE], device_of(model)),
        max_new_tokens=1,
        do_sample=False,
        pad_token_id=0,
        return_dict_in_generate=True,
        output_logits=True,
        **PLAIN_SEARCH,
    )
    return _close(output.logits[0][1], expected, model.dtype)


def _close(logits: Any, expected: Any, dtype: Any) -> bool:
    """Whether they differ by rounding alone, which a training's autocast makes coarser."""
    coarse = dtype != torch.float32 or expected.device.type != "cpu"
    error = (logits.float() - expected.float()).norm() / expected.float().norm()
    return bool(error < (0.1 if coarse else 0.02))


def _longest_shared(config: Any) -> float:
    ropes = getattr(config, "rope_parameters", None) or {}
    limits = [math.inf]
    for rope in [ropes, *(each for each in ropes.values() if isinstance(each, dict))]:
        if rope.get("rope_type") == "longrope":
            limits.append(rope["original_max_position_embeddings"])
        elif "dynamic" in rope.get("rope_type", ""):
            limits.append(config.max_position_embeddings)
    if getattr(config, "attn_temperature_tuning", False):
        # Llama 4 scales its queries by their column, and not by their position.
        limits.append(config.floor_scale - 1)
    return min(limits)
