"""Names a setting in a message as the front in use spells it: a flag, or a keyword argument."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_KEYWORDS = ""
_prefix = ContextVar("prefix", default="--bfcl-")


def setting(name: str, value: object = None) -> str:
    """`setting("max_tokens", 9)` is `--bfcl-max-tokens=9` in pytest, `max_tokens=9` in Python.

    Call it when the message is made, never at import.
    """
    if (prefix := _prefix.get()) == _KEYWORDS:
        shown = value if isinstance(value, int | float) else repr(str(value))
        return f"`{name}`" if value is None else f"`{name}={shown}`"
    return prefix + name.replace("_", "-") + ("" if value is None else f"={value}")


@contextmanager
def spelled_as_keywords() -> Iterator[None]:
    """Holds for this thread or task, and for the tasks that it starts."""
    token = _prefix.set(_KEYWORDS)
    try:
        yield
    finally:
        _prefix.reset(token)
