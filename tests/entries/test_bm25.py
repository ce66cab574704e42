import random

import pytest
import rank_bm25

from pytest_bfcl.entries.benchmark import bm25


def test_scores_equal_those_of_the_library_that_the_release_uses():
    draw = random.Random(0)
    words = [f"word{number}" for number in range(12)]
    for _ in range(2000):
        keys = [draw.choices(words[:10], k=draw.randint(1, 6)) for _ in range(draw.randint(1, 20))]
        query = draw.choices(words, k=draw.randint(0, 6))
        expected = rank_bm25.BM25Plus(keys).get_scores(query).tolist()
        assert bm25.BM25Plus(keys).get_scores(query) == expected


@pytest.mark.parametrize("library", [bm25, rank_bm25])
def test_an_empty_memory_gives_the_same_error(library):
    with pytest.raises(ZeroDivisionError, match=r"^division by zero$"):
        library.BM25Plus([])
