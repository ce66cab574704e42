"""Bounds the work of the official tools in one conversation.

Work is estimated before each call, in characters gone through. It is never measured in seconds, so
that a verdict is the same on every machine.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.literals import require_bounded_power

# Visiting a file or folder takes about as long as going through this many characters.
_WORK_OF_A_VISIT = 250


def _digits(precision: Any) -> int:
    try:
        digits = abs(int(precision))
    except (TypeError, ValueError, OverflowError):
        return 0
    limits.require(digits, limits.DIGITS_OF_PRECISION, "the number of digits asked for")
    return digits * digits


def _logarithm(_: object, value: object, base: object, precision: object) -> int:
    # mpmath reads text as a number, with an exponent of any size.
    length = max((len(each) for each in (value, base) if isinstance(each, str)), default=0)
    limits.require(length, limits.NUMBER_AS_TEXT_CHARACTERS, "the length of a number")
    return _digits(precision) + length**3


def _power(_: object, base: object, exponent: object) -> int:
    require_bounded_power(base, exponent)
    return 0


def _memory_replace(memory: Any, old_text: object, new_text: object) -> int:
    size: int = len(memory.memory) + memory.memory.count(str(old_text)) * len(str(new_text))
    limits.require(size, limits.SEQUENCE_LENGTH, "the size of the memory")
    return size


def _walk(folder: Any, path_length: int, reads_files: bool) -> int:
    """`cp` shares subfolders, so a few calls can make a tree that is vast or circular."""
    work, pending = 0, [(folder, path_length, 0)]
    while pending and work <= limits.CONVERSATION_WORK:
        item, length, depth = pending.pop()
        if depth > sys.getrecursionlimit():
            # The tool ends here with a RecursionError, which is its result.
            break
        content = getattr(item, "content", "")
        work += _WORK_OF_A_VISIT + (len(content) if reads_files else length)
        children = reversed(getattr(item, "contents", {}).items())
        pending += ((child, length + len(str(name)) + 1, depth + 1) for name, child in children)
    return work


def _find(system: Any, path: str = ".", name: object = None) -> int:
    return _walk(system._navigate_to_directory(path), len(path), reads_files=False)


# The tools whose work can be far greater than their input. Each function takes the backend and the
# tool's arguments, and returns the work.
_EXTRA_WORK: dict[str, Callable[..., int]] = {
    "power": _power,
    "logarithm": _logarithm,
    "square_root": lambda _, number, precision: _digits(precision),
    "round_number": lambda _, number, decimal_places=0: _digits(decimal_places),
    "memory_replace": _memory_replace,
    "find": _find,
    "du": lambda system, human_readable=False: _walk(system._current_dir, 0, reads_files=True),
}


class WorkMeter:
    """A tool may go through all that earlier calls stored, so a call is charged for all input."""

    def __init__(self) -> None:
        self._work = limits.Budget(limits.CONVERSATION_WORK, "the work of a conversation's tools")
        self._input = 0

    def count_input(self, characters: int) -> None:
        self._input += characters

    def call(self, instance: object, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        self._work.spend(self._input)
        if name in _EXTRA_WORK:
            # With wrong arguments, the model is to see the tool's own message.
            with suppress(TypeError, AttributeError):
                self._work.spend(_EXTRA_WORK[name](instance, *arguments, **keywords))
        return getattr(instance, name)(*arguments, **keywords)
