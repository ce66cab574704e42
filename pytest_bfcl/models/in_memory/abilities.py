"""Finds out, by trying, in which ways a model can be batched without changing its replies."""

import math
from typing import Any, NamedTuple

import torch
from transformers.cache_utils import DynamicCache

from pytest_bfcl.models.in_memory.attention import KeyValueStore, Piece
from pytest_bfcl.models.in_memory.blocks import BLOCK
from pytest_bfcl.models.in_memory.packed_decoder import Work, device_of, forward
from pytest_bfcl.models.in_memory.padded_decoder import left_padded
from pytest_bfcl.models.in_memory.rows import PLAIN_SEARCH

# These cache layers hold keys and values, or share another layer's. The names vary by version.
_PLAIN_LAYERS = ("DynamicLayer", "DynamicSlidingWindowLayer", "DummyLayer")
_PROBE, _NEIGHBOUR = [5, 9, 4, 7], [8, 6, 3, 9, 5, 4, 6, 7]
# For sizing batches, where the true figure cannot be read from a cache.
_GUESSED_BYTES_PER_TOKEN = 128 * 1024


class Abilities(NamedTuple):
    packs: bool
    pads: bool
    # A longer sequence changes how all positions in its pass are encoded, so it runs alone.
    longest_shared: float
    bytes_per_token: int = _GUESSED_BYTES_PER_TOKEN


def abilities_of(model: Any) -> Abilities:
    longest = _longest_shared(model.config.get_text_config())
    adapters = getattr(model, "peft_config", {}).values()
    if any(each.is_prompt_learning for each in adapters):
        # Its virtual tokens would stand before the padding.
        return Abilities(False, False, longest)
    output = model(**left_padded([_PROBE], device_of(model)), use_cache=True)
    expected = output.logits[0, -1]
    cache = next((each for each in output.values() if type(each) is DynamicCache), None)
    # An activated LoRA looks for its tokens in the whole prompt.
    searches = any(getattr(each, "alora_invocation_tokens", None) for each in adapters)
    plain = cache is not None and all(type(e).__name__ in _PLAIN_LAYERS for e in cache.layers)
    if cache and plain and not searches and (size := _packs(model, expected, len(cache.layers))):
        return Abilities(True, False, longest, size)
    return Abilities(False, _pads(model, expected), longest)


def _packs(model: Any, expected: Any, layers: int) -> int:
    """The cache's bytes for a token, or 0. The probe is split, and follows another sequence."""
    store = KeyValueStore(2)
    try:
        forward(model, store, [Work(Piece([0], 0, 2), _PROBE[:2], 0)])
        neighbour = Work(Piece([1], 0, len(_NEIGHBOUR)), _NEIGHBOUR, 1)
        rest = Work(Piece([0], 2, len(_PROBE)), _PROBE[2:], 1)
        logits, running = forward(model, store, [neighbour, rest])
        same = running.layers_seen >= layers and _close(logits[1], expected, model.dtype)
    except Exception:
        # The plain pass worked, so the model has attention code or masks of its own.
        return 0
    return store.bytes_per_block // BLOCK if same else 0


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
