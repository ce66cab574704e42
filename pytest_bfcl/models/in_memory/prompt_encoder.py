"""Tokenises only those parts of a prompt that no earlier prompt had.

A fast tokenizer first cuts a text at its added tokens, and then treats each part by itself. So a
prompt can be cut before the special tokens that frame its messages, and each part looked up by its
text. That also holds if the template rewrites earlier turns: a changed part is simply a new one.
"""

import re
from array import array
from collections import OrderedDict
from typing import Any

_CACHED_CHARACTERS = 8_000_000
# The classes that are known to hand a text to the backend as it is. vLLM's only pools copies.
_PLAIN_MODULES = (
    "transformers.tokenization_utils_base",
    "transformers.tokenization_utils_tokenizers",
    "vllm.tokenizers.hf",
)


class PromptEncoder:
    """Gives the ids of the whole text, which holds its own special tokens."""

    def __init__(self, tokenizer: Any, cached_characters: int = _CACHED_CHARACTERS) -> None:
        self._tokenizer = tokenizer
        markers = "|".join(map(re.escape, _markers(tokenizer)))
        self._before_markers = re.compile(f"(?={markers})") if markers else None
        # The first is the next to be forgotten.
        self._parts: OrderedDict[str, array[int]] = OrderedDict()
        self._room = cached_characters

    def encode(self, text: str) -> list[int]:
        if not self._before_markers:
            return self._encode_whole(text)
        tokens: list[int] = []
        for part in filter(None, self._before_markers.split(text)):
            if part not in self._parts:
                self._parts[part] = array("i", self._encode_whole(part))
                self._room -= len(part)
            self._parts.move_to_end(part)
            tokens += self._parts[part]
        while self._room < 0:
            self._room += len(self._parts.popitem(last=False)[0])
        return tokens

    def _encode_whole(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))


def _markers(tokenizer: Any) -> list[str]:
    """The special tokens before which the tokenizer cuts any text, whatever stands around them."""
    if not _is_plain(tokenizer):
        return []
    backend = tokenizer.backend_tokenizer
    added = list(backend.get_added_tokens_decoder().values())
    # Such a token looks at the character after it, which may be in the next part.
    if any(each.single_word for each in added):
        return []
    # These swallow the white space before them, or are looked for only in the normalised text.
    unsure = tuple(
        each.content
        for each in added
        if each.lstrip or (each.normalized and backend.normalizer is not None)
    )
    tails = {each.content[at:] for each in added for at in range(1, len(each.content))}
    inner_text = "\n".join(each.content[1:] for each in added)

    def always_begins_a_token(marker: str) -> bool:
        starts = [marker[:end] for end in range(1, len(marker) + 1)]
        overlapped = marker in inner_text or not tails.isdisjoint(starts)
        rivalled = any(each.startswith(marker) or each in starts for each in unsure)
        return not (overlapped or rivalled or marker[0].isspace())

    return [each.content for each in added if each.special and always_begins_a_token(each.content)]


def _is_plain(tokenizer: Any) -> bool:
    """Whether `encode` is the backend's work alone, with special tokens kept whole."""
    if not hasattr(tokenizer, "backend_tokenizer") or tokenizer.split_special_tokens:
        return False
    return all(
        method.__module__ in _PLAIN_MODULES
        for owner in (tokenizer, *type(tokenizer).__mro__)
        for name in ("encode", "_encode_plus")
        if (method := vars(owner).get(name))
    )
