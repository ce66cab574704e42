"""What every kind of tool has in common."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from typing import Any

Safeguard = Callable[[], AbstractContextManager[None]]


class ToolSession:
    """One backend, opened for one conversation."""

    functions: Collection[str]
    # Holds while a call runs and its result is written out.
    safeguard: Safeguard | None = None
    # Its state may be circular or vast, so the work of comparing it must be bounded.
    tangled = False
    # The functions that say of themselves that they only look.
    read_only: Collection[str] = ()
    # Otherwise `state` is known to be only a part of what it holds.
    shows_all_state = True
    # Its code is known, and keeps all that it does in its state.
    simulated = False

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> object:
        """What it raises is the call's result, but for a BfclError."""
        raise NotImplementedError

    def state(self) -> Mapping[str, object]:
        """The live objects whose attributes are its state, by their names. A function has none."""
        return {}

    def works_on_state(self, function: str) -> bool:
        """Otherwise the function is a stub, or acts somewhere else."""
        return self.simulated

    def forget_state(self) -> None:
        """Makes the next `state` read it anew."""

    def close(self) -> None:
        """Frees what it holds. It may be called twice."""
