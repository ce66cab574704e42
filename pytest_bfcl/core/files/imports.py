"""Imports a user's own function or class by its path."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import UsageError


@cache
def import_object(path: str, folder: str = "") -> Any:
    """`path` is `package.module:name`. `folder` is searched first, as a test file's would be."""
    module = import_module(path, folder)
    with _explained(path):
        return named_in(module, path)


def named_in(module: ModuleType, path: str) -> Any:
    """A number among the dotted names picks an item of a list."""
    names = path.partition(":")[2].split(".")
    return reduce(lambda at, e: at[int(e)] if e.isdecimal() else getattr(at, e), names, module)  # type: ignore[index]


@cache
def import_module(path: str, folder: str = "") -> ModuleType:
    """The module in which `import_object` looks."""
    name = path.partition(":")[0]
    with _explained(path):
        return importlib.import_module(_name_from(folder, name) if folder else name)


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as cause:
        raise UsageError(
            f"cannot import {path!r}: {type(cause).__name__}: {cause}. Write it as module:name, "
            "with the module beside the case file or installed."
        ) from None


def _name_from(folder: str, module_name: str) -> str:
    """Returns the name to import. If another `tools.py` has it, this one gets its own package."""
    if folder not in sys.path:
        sys.path.insert(0, folder)
    importlib.invalidate_caches()
    top = module_name.partition(".")[0]
    beside = PathFinder.find_spec(top, [folder])
    if beside is None or beside.origin is None:
        return module_name
    usual = importlib.util.find_spec(top)
    if usual and usual.origin == beside.origin:
        return module_name
    package = ModuleSpec(f"_bfcl_cases_{digest(folder)}", None, is_package=True)
    package.submodule_search_locations = [folder]
    sys.modules.setdefault(package.name, importlib.util.module_from_spec(package))
    return f"{package.name}.{module_name}"
