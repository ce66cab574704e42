"""Formats values as short text, for messages."""

ABSENT = "(absent)"


def shorten(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else f"{text[: limit - 40]} ... {text[-35:]}"


def show(value: object) -> str:
    return shorten(repr(value))


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
