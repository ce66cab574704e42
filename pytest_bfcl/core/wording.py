"""Formats values as short text, for messages."""

import re
from collections.abc import Sequence

ABSENT = "(absent)"
_CALL = re.compile(r"([\w.<|>-]{1,100})\((.*)\)", re.DOTALL)
# A quoted text as a whole, so that the brackets and commas in it do not count.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|[(\[{}\]),]""", re.DOTALL)
_LONGEST_CALL, _SHORTEST_ARGUMENT = 20_000, 30


def shorten(text: str, limit: int = 300) -> str:
    """A call is cut within its long arguments, and never from one into the next."""
    if len(text) <= limit:
        return text
    if len(text) > _LONGEST_CALL or not (call := _CALL.fullmatch(text)):
        return _cut(text, limit)
    arguments, room = _arguments(call[2]), max(limit - len(call[1]) - 2, _SHORTEST_ARGUMENT)
    most = room
    while most > _SHORTEST_ARGUMENT and sum(min(len(e), most) + 2 for e in arguments) > room:
        most = max(most * 9 // 10, _SHORTEST_ARGUMENT)
    shown = [_cut(each, most) for each in arguments[: room // 3]]
    while len(shown) > 1 and sum(len(each) + 2 for each in shown) > room + 2:
        shown.pop()
    if len(shown) < len(arguments):
        shown.append("...")
    return f"{call[1]}({', '.join(shown)})"


def _cut(text: str, limit: int) -> str:
    end = min(35, limit // 4)
    return text if len(text) <= limit else f"{text[: limit - end - 5]} ... {text[-end:]}"


def _arguments(text: str) -> list[str]:
    depth, start, found = 0, 0, []
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if token[0] == "," and not depth:
            found.append(text[start : token.start()].strip())
            start = token.end()
    return [*found, text[start:].strip()]


def show(value: object) -> str:
    return shorten(repr(value))


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def named(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
