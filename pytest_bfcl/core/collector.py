"""Tunes the garbage collector, for the fronts that own their process during a run."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A run makes millions of objects that stay, and few cycles, so the usual 700 mostly finds nothing.
_OBJECTS_BETWEEN_SEARCHES = 200_000


@contextmanager
def rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def no_more_collections() -> Callable[[], None]:
    """Keeps all objects so far out of later searches. Returns what undoes that."""
    gc.freeze()
    return gc.unfreeze
