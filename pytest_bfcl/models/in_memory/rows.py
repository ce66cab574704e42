"""One request while it is generated: how its tokens are chosen, and when it ends."""

import random
from typing import Any

import torch

from pytest_bfcl.core.records import Json
from pytest_bfcl.models.in_memory.engine import Completion, Request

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


def without_adapter(model: Any) -> Any:
    return model.get_base_model() if hasattr(model, "get_base_model") else model


def _listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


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


class Row:
    """The checkpoint's generation config fills in what the request leaves open."""

    def __init__(self, request: Request, model: Any, tokenizer: Any, follows: bool = False) -> None:
        self.request = request
        # It goes on with a conversation that has had a reply before.
        self.follows = follows
        self.tokens = list(request.tokens)
        self.completion: Completion | None = None
        self._tokenizer = tokenizer
        defaults = model.generation_config
        ends = [*_listed(defaults.eos_token_id), *_listed(tokenizer.eos_token_id)]
        self.ends = {*ends, *request.stop_token_ids}
        self._stops = (*request.stop, *_listed(defaults.stop_strings))
        self._processors, self._samples = _processors(without_adapter(model), request)
        self._device = model.device
        # Its own generator: a reply depends neither on its batch nor on the training's state.
        self._random = random.Random(request.seed)

    @property
    def greedy(self) -> bool:
        return not (self._samples or self._processors)

    def choose(self, logits: Any) -> int:
        seen = torch.tensor([self.tokens], device=self._device)
        scores = self._processors(seen, logits[None].to(self._device, torch.float32, copy=True))
        if not self._samples:
            return int(scores.argmax())
        cumulative = scores[0].softmax(-1).cumsum(-1)
        return int((cumulative < (1 - self._random.random()) * cumulative[-1]).sum())

    def append(self, token: int) -> None:
        self.tokens.append(token)
        start, stops = len(self.request.tokens), self._stops
        count = len(self.tokens) - start
        if token in self.ends:
            self.completion = Completion(self._text(self.tokens[start:-1]), count, False)
            return
        # No token is shorter than a byte.
        tail = min(count, max((len(each.encode()) + 1 for each in stops), default=0))
        stopped = bool(stops) and any(each in self._text(self.tokens[-tail:]) for each in stops)
        if stopped or count == self.request.max_tokens:
            text = self._text(self.tokens[start:])
            for stop in stops:
                text = text.partition(stop)[0]
            self.completion = Completion(text, count, not stopped)

    def _text(self, tokens: list[int]) -> str:
        options = {"skip_special_tokens": False, "clean_up_tokenization_spaces": False}
        return str(self._tokenizer.decode(tokens, **options))
