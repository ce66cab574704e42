"""Finds a team's own function or class from its import path."""

import importlib
import sys
from functools import cache, reduce
from typing import Any

from pytest_bfcl.errors import UsageError


@cache
def import_object(path: str, folder: str = "") -> Any:
    """`path` is `package.module:name`. `folder` is searched first, as a test file's would be."""
    module_name, _, name = path.partition(":")
    if folder and folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        return reduce(getattr, name.split("."), importlib.import_module(module_name))
    except Exception as cause:
        raise UsageError(
            f"cannot import {path!r}: {type(cause).__name__}: {cause}. Write it as module:name, "
            "with the module beside the case file or installed."
        ) from None
