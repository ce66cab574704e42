"""Chooses tokens as `generate` would, for many replies at once where that gives the same."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers

from pytest_bfcl.core.records import Json
from pytest_bfcl.models.in_memory.attention import long_tensor
from pytest_bfcl.models.in_memory.engine import Request

SAMPLING_FIELDS = ("temperature", "top_k", "top_p", "min_p", "repetition_penalty")
# Whatever the checkpoint asks for, one reply is generated, token by token, and its row ends it.
PLAIN_SEARCH: Json = {
    "num_beams": 1,
    "num_return_sequences": 1,
    "guidance_scale": None,
    "stop_strings": None,
    "max_time": None,
    "max_length": None,
}
# These look at the scores alone.
_WARPERS = (
    transformers.TemperatureLogitsWarper,
    transformers.TopKLogitsWarper,
    transformers.TopPLogitsWarper,
    transformers.MinPLogitsWarper,
)
# These are made without a look at the prompt, so the next request can use them too.
_REUSABLE = (*_WARPERS, transformers.RepetitionPenaltyLogitsProcessor)
# Sorting a large vocabulary for `top_p` takes several megabytes for each position.
_POSITIONS_AT_ONCE = 64


def without_adapter(model: Any) -> Any:
    return model.get_base_model() if hasattr(model, "get_base_model") else model


class Sampler:
    """The checkpoint's generation config fills in what the request leaves open."""

    def __init__(self, model: Any, request: Request) -> None:
        self._processors, self._samples = _processors(without_adapter(model), request)
        self._device, self._fields = model.device, request.sampling
        self.greedy = not (self._samples or self._processors)
        self.reads_history = any(type(each) not in _WARPERS for each in self._processors)

    def fits(self, request: Request) -> bool:
        reusable = all(type(each) in _REUSABLE for each in self._processors)
        return reusable and request.sampling == self._fields

    def choose(self, logits: Any, draws: Sequence[float], history: Sequence[int] = (0,)) -> Any:
        """A token for each row of `logits`, as a tensor. A draw is a random number up to 1.

        A sampler that reads the history takes one row at a time.
        """
        seen = long_tensor(history, self._device)[None]
        shares = torch.tensor(draws, device=self._device)[:, None]
        chosen = []
        for at in range(0, len(logits), _POSITIONS_AT_ONCE):
            span = slice(at, at + _POSITIONS_AT_ONCE)
            scores = self._processors(seen, logits[span].to(self._device, torch.float32, copy=True))
            if self._samples:
                cumulative = scores.softmax(-1).cumsum(-1)
                chosen.append((cumulative < shares[span] * cumulative[:, -1:]).sum(-1))
            else:
                chosen.append(scores.argmax(-1))
        return torch.cat(chosen)


def _processors(model: Any, request: Request) -> tuple[Any, bool]:
    """The logits processors that `generate` would use on this prompt alone, and if it samples."""
    defaults, fields = model.generation_config, dict(request.sampling)
    temperature = fields.get("temperature", defaults.do_sample and defaults.temperature != 0)
    if temperature:
        # As on a server, there is no `top_k` unless somebody has set one.
        top_k = max(0, int(fields.get("top_k", defaults.top_k) or 0))
        fields = {name: float(value) for name, value in fields.items() if value is not None}
        fields["top_k"] = top_k
    else:
        fields = {name: float(fields[name]) for name in fields.keys() & {"repetition_penalty"}}
    prompt = torch.tensor([request.tokens], device=model.device)
    processors = model.generate(
        input_ids=prompt,
        attention_mask=torch.ones_like(prompt),
        max_new_tokens=request.max_tokens,
        do_sample=bool(temperature),
        pad_token_id=0,
        use_cache=False,
        custom_generate=_hand_back_processors,
        **PLAIN_SEARCH | fields,
    )
    return processors, bool(temperature)


def _hand_back_processors(model: Any, input_ids: Any, logits_processor: Any, **_: Any) -> Any:
    return logits_processor
