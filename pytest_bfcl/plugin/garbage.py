"""Keeps Python's cycle collector from walking a run's entries and reports again and again."""

import atexit
import gc
from collections.abc import Generator

import pytest

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _Freezer:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None]:
        """pytest collects several times over as it ends, and what a run holds is no garbage."""
        yield
        gc.freeze()


def collect_garbage_rarely(config: pytest.Config) -> None:
    before = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, *before[1:])
    config.pluginmanager.register(_Freezer(), "bfcl-freezer")
    config.add_cleanup(gc.unfreeze)
    # Taking a full run's objects apart one by one would hold up the exit for over a second.
    atexit.register(gc.freeze)
    config.add_cleanup(lambda: gc.set_threshold(*before))
