"""Measures rows, because trainers cut or drop what is over their limits without a word."""

import json
import sys
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from pytest_bfcl.core.records import Json

# The trainers' defaults.
SFT_LENGTH, GRPO_COMPLETION, VERL_LENGTH = 1_024, 256, 512
# For the special tokens that a trainer may add.
_SPARE = 4


class Rows(list[Json]):
    """Training rows, with the number of tokens that a trainer must allow for them."""

    longest_prompt = 0
    longest_completion = 0
    # Of a prompt and its own completion together.
    longest_row = 0
    _in_tokens = False

    def dataset(self) -> Any:
        """A `datasets.Dataset`. Left to itself, that would give each call all others' arguments."""
        from datasets import Dataset

        return Dataset.from_list(self, on_mixed_types="use_json")

    def measured(self, pairs: Iterable[tuple[Any, Any]], tokenizer: Any) -> "Rows":
        """`pairs` has each prompt and its right completion, as text or as messages."""
        sizes = [(tokens_in(one, tokenizer), tokens_in(other, tokenizer)) for one, other in pairs]
        return self.sized(sizes, callable(tokenizer))

    def sized(self, sizes: Sequence[tuple[int, int]], in_tokens: bool = True) -> "Rows":
        self.longest_prompt = max((each[0] for each in sizes), default=0)
        self.longest_completion = max((each[1] for each in sizes), default=0)
        self.longest_row = max(map(sum, sizes), default=0)
        self._in_tokens = in_tokens
        return self

    def reported(self, setting: str, is_over_default: bool) -> "Rows":
        unit = (
            "tokens" if self._in_tokens else "bytes, which is the most that they can be in tokens"
        )
        text = (
            f"The longest prompt has {self.longest_prompt:,} and the longest right completion "
            f"{self.longest_completion:,} {unit}. These rows need {setting}."
        )
        if is_over_default and self._in_tokens:
            warnings.warn(f"{text} The trainer's default would cut them.", stacklevel=3)
        else:
            print(text, file=sys.stderr)
        return self


def tokens_in(value: Any, tokenizer: Any) -> int:
    """Messages count as their JSON, which is no shorter than what a template adds to them."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if not callable(tokenizer):
        return len(text.encode(errors="replace")) + _SPARE
    encode = getattr(tokenizer, "tokenizer", tokenizer)
    return len(encode(text, add_special_tokens=False, verbose=False)["input_ids"]) + _SPARE
