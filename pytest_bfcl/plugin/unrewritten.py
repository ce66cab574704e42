"""Has this package's modules load from the bytecode that was made when it was installed.

pytest would rewrite the asserts in each module of a plugin: a second on every run, wherever it
cannot keep the result, as in most containers.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder


class _PlainFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if name.startswith("pytest_bfcl.") else None


sys.meta_path.insert(0, _PlainFinder)
