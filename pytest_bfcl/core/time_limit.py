"""How long a call to a team's own tools may take."""

import os
import threading
from contextlib import suppress

from pytest_bfcl.core.errors import RunAborted

TIMEOUT_VARIABLE = "BFCL_TOOL_TIMEOUT"
DEFAULT_SECONDS = 60.0


def tool_seconds() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    with suppress(ValueError):
        if (seconds := float(text or DEFAULT_SECONDS)) > 0:
            return min(seconds, threading.TIMEOUT_MAX)
    raise RunAborted(f"{TIMEOUT_VARIABLE} is {text!r}. Set it to a number of seconds above 0.")
