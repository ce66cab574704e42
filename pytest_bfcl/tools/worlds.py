"""A world is a private copy of a team's own modules, so that its tools share no data with others.

Each module's code is run again, under a name of its own. Libraries are imported as usual.
"""

import builtins
import importlib.util
import inspect
import itertools
import re
import sys
import sysconfig
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib.machinery import ExtensionFileLoader, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from pytest_bfcl.core.files.imports import import_module, import_object, named_in
from pytest_bfcl.core.framework_tools import framework_of, function_of
from pytest_bfcl.tools.patches import carry_over

PREFIX = "_bfcl_world_"
_LIBRARIES = ("site-packages", "dist-packages")
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
# A name is used again once it is free, because `logging` keeps a logger for each for ever.
_numbers_in_use: set[int] = set()
_guard = threading.RLock()
_codes: weakref.WeakKeyDictionary[ModuleType, CodeType | None] = weakref.WeakKeyDictionary()
# Where a method, a property or a decorator keeps its function.
_WRAPPED = ("__func__", "__self__", "fget", "func", "__wrapped__")
_MOST_ITEMS = 1000


class World:
    def __init__(self) -> None:
        with _guard:
            number = next(each for each in itertools.count() if each not in _numbers_in_use)
            _numbers_in_use.add(number)
        self._package = ModuleType(f"{PREFIX}{number}")
        self._package.__path__ = []
        sys.modules[self._package.__name__] = self._package
        # By their usual names. One that cannot be run again stands here itself, and is shared.
        self._modules: dict[str, ModuleType] = {}
        self._registered = [self._package.__name__]
        # The packages that hold the tools, which are the team's even if they are installed.
        self._homes: set[str] = set()
        # The names that the tools' code can reach, in whichever module.
        self._reached: set[str] = set()
        self._modules_searched = 0
        # By their ids, the database sessions that have been seen in it.
        self.sessions: dict[int, Any] = {}
        self._builtins = vars(builtins) | {"__import__": partial(_import, weakref.ref(self))}
        self.close = weakref.finalize(self, _forget, number, self._registered)

    def find(self, path: str, folder: str) -> Any:
        """`path` is `module:name`. Raises UsageError."""
        usual = import_module(path, folder)
        self._homes.add(usual.__name__.partition(".")[0])
        import_object(path, folder)
        found = named_in(self._module(usual.__name__, usual), path)
        self._note_names(path.partition(":")[2].partition(".")[0])
        return found

    def owns(self, thing: object) -> bool:
        """Whether a class or a function is the team's own."""
        name = str(getattr(thing, "__module__", ""))
        return name.removeprefix(f"{self._package.__name__}.") in self._modules

    def is_container(self, name: str) -> bool:
        values = (vars(module).get(name) for module in self._modules.values())
        return any(isinstance(each, dict | list | set) for each in values)

    def data(self) -> dict[str, object]:
        """For each module, all that the tools could change in it."""
        if self._modules_searched < len(self._modules):
            # A tool has imported another module.
            self._note_names(*self._reached)
        found: dict[str, object] = {}
        for name, module in list(self._modules.items()):
            values = ((key, vars(module)[key]) for key in self._reached & vars(module).keys())
            data = {key: each for key, each in values if not inspect.ismodule(each)}
            found[re.sub(r"^_bfcl_cases_\w+\.", "", name)] = SimpleNamespace(**data)
        return found

    def _note_names(self, *names: str) -> None:
        """Follows the code from these names on. What no tool can reach is no part of its state."""
        namespaces = [vars(each) for each in self._modules.values()]
        self._modules_searched = len(namespaces)
        self._reached.update(names)
        pending = [each[name] for each in namespaces for name in names if name in each]
        seen = {}
        while pending:
            if id(thing := pending.pop()) in seen or inspect.ismodule(thing):
                continue
            seen[id(thing)] = thing
            if inspect.isclass(thing) and not self.owns(thing):
                continue
            pending += _parts(thing)
            if inspect.isfunction(thing) and self.owns(thing):
                new = names_used(thing.__code__) - self._reached
                self._reached |= new
                pending += (each[name] for each in namespaces for name in new if name in each)

    def _module(self, name: str, usual: ModuleType | None = None) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        usual = usual or importlib.import_module(name)
        if not _is_teams(name, name.partition(".")[0] in self._homes):
            return usual
        parent_name, _, last = name.rpartition(".")
        parent = self._module(parent_name) if parent_name else self._package
        # Running the package may have imported it.
        if name not in self._modules:
            self._modules[name] = module = self._run_again(usual)
            if parent is not sys.modules.get(parent_name):
                setattr(parent, last, module)
        return self._modules[name]

    def _run_again(self, usual: ModuleType) -> ModuleType:
        spec, name = usual.__spec__, usual.__name__
        # A script that is still running would start its evaluation again.
        if name == "__main__" or spec is None or getattr(spec, "_initializing", False):
            return usual
        module = ModuleType(f"{self._package.__name__}.{name}")
        inherited = ("__file__", "__path__", "__spec__", "__package__", "__loader__")
        vars(module).update({key: vars(usual)[key] for key in inherited if key in vars(usual)})
        vars(module)["__builtins__"] = self._builtins
        # dataclasses and pydantic look a class's module up by its name.
        sys.modules[module.__name__] = self._modules[name] = module
        self._registered.append(module.__name__)
        try:
            if code := _code_of(usual):
                exec(code, vars(module))
        except (Exception, SystemExit):
            # It may register something with a library, which takes that only once.
            return usual
        carry_over(usual, module, self.owns)
        return module

    def import_(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        usual = builtins.__import__(name, globals, None, fromlist, level)
        package = (globals or {}).get("__package__")
        whole = importlib.util.resolve_name("." * level + name, package) if level else name
        if not _is_teams(whole, whole.partition(".")[0] in self._homes):
            return usual
        module = self._module(whole)
        for each in fromlist or ():
            if f"{whole}.{each}" in sys.modules:
                self._module(f"{whole}.{each}")
        return module if fromlist else self._module(whole.partition(".")[0])


def _import(world: "weakref.ref[World]", *arguments: Any, **keywords: Any) -> Any:
    """`sys.modules` holds a world's modules, so they must not keep the world alive."""
    alive = world()
    return (alive.import_ if alive else builtins.__import__)(*arguments, **keywords)


def _forget(number: int, names: list[str]) -> None:
    for name in names:
        sys.modules.pop(name, None)
    _numbers_in_use.discard(number)


def _is_teams(name: str, holds_tools: bool) -> bool:
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names or top == __name__.partition(".")[0]:
        return False
    module = sys.modules.get(top)
    path = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
    return _is_teams_code(top, path, holds_tools)


@cache
def _is_teams_code(top: str, path: str, holds_tools: bool) -> bool:
    installed = any(each in Path(path).parts for each in _LIBRARIES)
    if not holds_tools and (installed or Path(path).is_relative_to(_STANDARD_LIBRARY)):
        return False
    # A package with compiled parts is a library, and cannot be loaded twice.
    parts = (each for name, each in sys.modules.copy().items() if name.partition(".")[0] == top)
    return not any(isinstance(getattr(e, "__loader__", None), ExtensionFileLoader) for e in parts)


def _code_of(module: ModuleType) -> CodeType | None:
    """None for a namespace package, which has no code."""
    if module not in _codes:
        path = vars(module).get("__file__")
        _codes[module] = SourceFileLoader("", path).get_code("") if path else None
    return _codes[module]


@lru_cache(maxsize=8192)
def names_used(code: CodeType) -> frozenset[str]:
    inner = (names_used(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset((*code.co_names, *code.co_freevars)).union(*inner)


def _parts(thing: Any) -> list[Any]:
    """What a class, a function or an object may call without naming it."""
    if inspect.isclass(thing):
        return [*thing.__bases__, *vars(thing).values()]
    if inspect.isfunction(thing):
        held = []
        for cell in thing.__closure__ or ():
            # A variable that was never assigned has no content.
            with suppress(ValueError):
                held.append(cell.cell_contents)
        return held
    if type(thing) in (dict, list, tuple):
        items = thing.values() if isinstance(thing, dict) else thing
        return [e for e in itertools.islice(items, _MOST_ITEMS) if callable(e) or framework_of(e)]
    if framework_of(thing):
        return [type(thing), function_of(thing)]
    if type(thing).__module__ not in ("builtins", "functools"):
        return [type(thing)]
    return [getattr(thing, name) for name in _WRAPPED if hasattr(thing, name)]
