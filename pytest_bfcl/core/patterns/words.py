"""Holds what the user was told against a case's `says`."""

from collections.abc import Iterable
from typing import Any

from pytest_bfcl.core.patterns.matching import Place, mismatch
from pytest_bfcl.core.schemas.schema import Schema

TEXT = Schema({"type": "string"})
_PLACE = Place(TEXT, exact=True, is_words=True)


def first_unmet(says: Iterable[Any], words: str) -> Any:
    """None if all accept the words. Any run of white space counts as one space."""
    return next((each for each in says if mismatch(each, " ".join(words.split()), _PLACE)), None)
