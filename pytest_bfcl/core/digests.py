"""Compact JSON, and short digests of it."""

import hashlib
import json
from typing import Any

_COMPACT = json.JSONEncoder(separators=(",", ":"))


def dumps(value: Any) -> str:
    """Pure ASCII, so the lone surrogates that models emit survive files and execnet."""
    return _COMPACT.encode(value)


def digest(value: Any) -> str:
    return hashlib.sha256(dumps(value).encode()).hexdigest()[:12]
