"""The one definition of a result with which a tool refuses a call."""

import json
import re
from contextlib import suppress
from typing import Any

# What the model is told of a call that raised, in the official harness's words.
ERROR_PREFIX = "Error during execution: "
_WORDS = re.compile(
    r"\s*(?:error during |(?:error|refused|denied|failed|failure)(?:$|[:.,!]| -))", re.IGNORECASE
)
_FLAGS = ("ok", "success")
# A longer text is content, such as a file's.
_LONGEST_JSON = 2_000


def is_refusal(result: Any) -> bool:
    """Takes what a tool returned, or the text that was made of it."""
    if isinstance(result, str):
        if result.startswith(("{", "[")) and len(result) < _LONGEST_JSON:
            with suppress(ValueError, RecursionError):
                return is_refusal(json.loads(result))
        return bool(_WORDS.match(result))
    if isinstance(result, list) and len(result) == 1:
        return is_refusal(result[0])
    if not isinstance(result, dict):
        return False
    failed = any(result.get(key) is False for key in _FLAGS)
    return failed or bool(result.get("error")) or bool(_WORDS.match(str(result.get("status"))))
