"""Guesses how a reply goes on, so that one pass can check several tokens (speculative decoding).

A tool call mostly copies: names from the prompt, and syntax from other replies. A wrong guess
costs time, and never changes a reply.
"""

from collections import Counter
from typing import NamedTuple

# The lengths of a reply's end that are looked up, from the surest down.
_MATCHES = (12, 6, 4, 3, 2, 1)
_REMEMBERED_TOKENS = 20_000


class Guess(NamedTuple):
    tokens: list[int]
    # How many tokens before them matched.
    matched: int


def as_text(tokens: list[int]) -> str:
    """Strings can be searched much faster than lists."""
    return "".join(map(chr, tokens))


class Drafter:
    def __init__(self) -> None:
        self._replies = ""
        # By the length of the match: how often the next token was guessed, and rightly.
        self._tries: Counter[int] = Counter()
        self._hits: Counter[int] = Counter()

    def remember(self, tokens: list[int], prompt_length: int) -> None:
        """Keeps a finished reply, with the end of its prompt."""
        reply = as_text(tokens[max(0, prompt_length - _MATCHES[0]) :])
        self._replies = (self._replies + reply)[-_REMEMBERED_TOKENS:]

    def guess(self, own: str, longest: int) -> Guess:
        """`own` are the sequence's tokens, as text."""
        for length in _MATCHES:
            for source in (own, self._replies):
                if (at := source.rfind(own[-length:], 0, -1)) >= 0:
                    following = source[at + length : at + length + longest]
                    if source is own:
                        # A match that reaches the end is a loop, which may go round again.
                        following = (following * longest)[:longest]
                    return Guess(list(map(ord, following)), length)
        return Guess([], 0)

    def draft(self, guess: Guess, least_chance: float) -> list[int]:
        """As much of the guess as is right with at least this chance."""
        chance = 1.0
        for count in range(len(guess.tokens)):
            kind = _kind(guess.matched + count)
            chance *= (self._hits[kind] + 1) / (self._tries[kind] + 2)
            if chance < least_chance:
                return guess.tokens[:count]
        return guess.tokens

    def learn(self, guess: Guess, actual: list[int]) -> None:
        for count, (guessed, token) in enumerate(zip(guess.tokens, actual, strict=False)):
            kind = _kind(guess.matched + count)
            self._tries[kind] += 1
            self._hits[kind] += guessed == token


def _kind(matched: int) -> int:
    return next(each for each in _MATCHES if each <= matched)
