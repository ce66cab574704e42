"""Works something out once for each function doc."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_DOCS_REMEMBERED = 2048


def once_per_doc(convert: Callable[..., _Result]) -> Callable[..., _Result]:
    """Hundreds of entries share the backends' docs. Nobody may change what comes back."""
    # Each doc is kept too, so that no other object gets its id.
    known: dict[Hashable, tuple[object, _Result]] = {}

    @wraps(convert)
    def converted(doc: Any, *options: Hashable) -> _Result:
        key = id(doc), options
        if (found := known.get(key)) is None:
            if len(known) >= _DOCS_REMEMBERED:
                known.clear()
            found = known[key] = doc, convert(doc, *options)
        return found[1]

    return converted
