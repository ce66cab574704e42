"""One of the release's backends as a session."""

import inspect
from collections.abc import Mapping
from functools import cache
from typing import Any

from pytest_bfcl.core.records import Backend, Entry
from pytest_bfcl.tools import memory, official, web_search
from pytest_bfcl.tools.session import Safeguard, ToolSession
from pytest_bfcl.tools.work import WorkMeter

_SAFEGUARDS: dict[str, Safeguard] = {
    official.FILE_SYSTEM: official.bounded_steps,
    "MathAPI": official.own_precision,
}


@cache
def _public_methods(backend_class: type) -> list[str]:
    members = inspect.getmembers(backend_class, inspect.isfunction)
    return [name for name, _ in members if not name.startswith("_")]


class BfclSession(ToolSession):
    """`remembered` is the memory that earlier conversations left."""

    simulated = True

    def __init__(
        self,
        entry: Entry,
        backend: Backend,
        meter: WorkMeter,
        remembered: str | None,
        search: web_search.SearchEngine | None,
    ) -> None:
        self.instance: Any
        if memory.is_memory(backend):
            self.instance = memory.open_memory(entry.version, backend, remembered)
        elif backend.name == web_search.BACKEND:
            show_snippet = backend.config.get("show_snippet", True)
            self.instance = web_search.WebSearchAPI(show_snippet, entry.live, search)
        else:
            self.instance = official.open_simulated(entry.version, backend)
        self._name, self._meter = backend.name, meter
        self._defaults = official.DefaultLists(lasting=entry.bfcl_prompt)
        self.functions = _public_methods(self.instance.__class__)
        if not entry.bfcl_prompt:
            self.functions = [e["name"] for e in entry.all_functions if e["name"] in self.functions]
        self.safeguard = _SAFEGUARDS.get(backend.name)
        self.tangled = backend.name == official.FILE_SYSTEM

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> object:
        keywords = self._defaults.of(getattr(self.instance, function), len(arguments)) | keywords
        return self._meter.call(self.instance, function, *arguments, **keywords)

    def state(self) -> Mapping[str, object]:
        return {self._name: self.instance}
