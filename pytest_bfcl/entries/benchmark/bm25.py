"""BM25+ for the key search of the release's `memory_kv` backend.

That backend asks for the package rank-bm25, whose numpy would be a third of our whole install.
The model sees these scores, so a test checks that they equal that package's exactly.
"""

import math
from collections.abc import Sequence

_K1 = 1.5
_B = 0.75


class BM25Plus:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._documents = documents
        # An empty memory raises ZeroDivisionError, which the model also sees officially.
        self._mean_length = sum(map(len, documents)) / len(documents)

    def get_scores(self, query: Sequence[str]) -> list[float]:
        scores = [0.0] * len(self._documents)
        for word in query:
            counts = [document.count(word) for document in self._documents]
            if frequency := sum(map(bool, counts)):
                idf = math.log((len(counts) + 1) / frequency)
                for index, count in enumerate(counts):
                    scores[index] += idf * self._weight(count, len(self._documents[index]))
        return scores

    def _weight(self, count: int, length: int) -> float:
        norm = 1 - _B + _B * length / self._mean_length
        return 1 + count * (_K1 + 1) / (_K1 * norm + count)
