"""One request while it is generated: how its tokens are chosen, and when it ends."""

import random
from typing import Any

from pytest_bfcl.models.in_memory.drafts import as_text
from pytest_bfcl.models.in_memory.engine import Completion, Request
from pytest_bfcl.models.in_memory.sampling import Sampler


def _listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


class Row:
    def __init__(
        self, request: Request, sampler: Sampler, defaults: Any, tokenizer: Any, follows: bool
    ) -> None:
        """`defaults` is the checkpoint's generation config."""
        self.request, self.sampler = request, sampler
        # It goes on with a conversation that has had a reply before.
        self.follows = follows
        self.tokens = list(request.tokens)
        self.searchable = as_text(self.tokens)
        self.completion: Completion | None = None
        self._tokenizer = tokenizer
        ends = [*_listed(defaults.eos_token_id), *_listed(tokenizer.eos_token_id)]
        self.ends = {*ends, *request.stop_token_ids}
        self._stops = (*request.stop, *_listed(defaults.stop_strings))
        # Its own generator: a reply depends neither on its batch nor on the training's state.
        self._random = random.Random(request.seed)
        self._draws: list[float] = []

    def draws(self, count: int) -> list[float]:
        """The random numbers for its next tokens. Each place has one, however often it is tried."""
        made = len(self.tokens) - len(self.request.tokens)
        self._draws += [1 - self._random.random() for _ in range(made + count - len(self._draws))]
        return self._draws[made : made + count]

    def choose(self, logits: Any) -> int:
        return int(self.sampler.choose(logits[None], self.draws(1), self.tokens))

    def append(self, token: int) -> None:
        self.tokens.append(token)
        self.searchable += as_text([token])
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
