"""Bounds on model output. Each is far above real replies; beyond one, the entry fails."""

from pytest_bfcl.core.errors import LimitExceeded

RESPONSE_BYTES = 16_000_000
REPLY_CHARACTERS = 1_000_000
CALLS_IN_A_REPLY = 1_000
NESTING = 64
INTEGER_BITS = 14_000
SEQUENCE_LENGTH = 1_000_000
EVALUATION_STEPS = 1_000_000
JAVA_OR_JS_CALL_CHARACTERS = 40_000
JAVA_OR_JS_LITERAL_CHARACTERS = 4_000
DIGITS_OF_PRECISION = 4_000
TOOL_RESULT_CHARACTERS = 4_000_000
TOOL_STEPS = 1_000_000
NUMBER_AS_TEXT_CHARACTERS = 200
CONVERSATION_RESULT_CHARACTERS = 10_000_000
CONVERSATION_WORK = 250_000_000


def require(size: float, limit: int, what: str) -> None:
    if size > limit:
        raise LimitExceeded(f"{what} is over the limit of {limit:,}")


class Budget:
    """A limit on a total. Once it is exceeded, every further use is refused too."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit = limit
        self._what = what
        self._spent = 0

    def spend(self, amount: int) -> None:
        self._spent += amount
        require(self._spent, self._limit, self._what)


def require_shallow(value: object) -> None:
    """Bounds nesting without recursion, so that later code may recurse freely."""
    level = [value]
    for _ in range(NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list | tuple | set)
            for child in ((*parent, *parent.values()) if isinstance(parent, dict) else parent)
        ]
        if not level:
            return
    raise LimitExceeded(f"the nesting of a value is over the limit of {NESTING}")
