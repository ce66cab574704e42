"""Shows two values that differ."""

import os

from pytest_bfcl.core.verdicts import Difference
from pytest_bfcl.core.wording import shorten

MOST_DIFFERENCES = 6
_CONTEXT = 60


def text_difference(where: str, *sides: str) -> Difference:
    """Of two long texts, shows the part where they begin to differ."""
    texts = list(sides)
    skipped = len(os.path.commonprefix(texts)) - _CONTEXT  # noqa: RUF071
    if skipped > _CONTEXT:
        texts = [f"... {text[skipped:]}" for text in texts]
    return Difference(shorten(where), *map(shorten, texts))
