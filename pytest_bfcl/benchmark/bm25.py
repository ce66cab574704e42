"""BM25+ for the key search of the release's `memory_kv` backend.

That backend asks for the package rank-bm25, whose numpy would be a third of our whole install.
A model reads these scores, so a test holds them equal to that package's, to the last bit.
"""

import math
from collections.abc import Sequence

_SATURATION = 1.5
_LENGTH_WEIGHT = 0.75


class BM25Plus:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._documents = documents
        # With an empty memory, the model is to see this division's error.
        self._mean_length = sum(map(len, documents)) / len(documents)

    def get_scores(self, query: Sequence[str]) -> list[float]:
        scores = [0.0] * len(self._documents)
        for word in query:
            counts = [document.count(word) for document in self._documents]
            if holders := sum(map(bool, counts)):
                rarity = math.log((len(counts) + 1) / holders)
                for index, count in enumerate(counts):
                    scores[index] += rarity * self._weight(count, len(self._documents[index]))
        return scores

    def _weight(self, count: int, length: int) -> float:
        stretch = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length / self._mean_length
        return 1 + count * (_SATURATION + 1) / (_SATURATION * stretch + count)
