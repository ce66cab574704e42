"""Turns entries into items: the benchmark's tests, a user's marked tests, and YAML case files."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pytest_bfcl.api import ModelUnderTest, assert_correct
from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.records import Entry
from pytest_bfcl.entries.benchmark.releases import get_release
from pytest_bfcl.entries.order import longest_first
from pytest_bfcl.plugin import pytest_internals
from pytest_bfcl.plugin.client import Collected, RunClient
from pytest_bfcl.run.plan import running_rank

# The same wherever the package lies, so that -k, --deselect and --lf mean the same everywhere.
BENCHMARK_NODE = "cases/test_bfcl.py"
_CASE_FILE = re.compile(r"(test_[^.]*|.*\.bfcl)\.ya?ml")
_ENTRY = pytest.StashKey[Entry]()
_KINDS = ("ast", "executable", "multi_turn", "agentic")


def entry_of(item: pytest.Item) -> Entry | None:
    return item.stash.get(_ENTRY, None)


def _benchmark_file() -> Path:
    """Beside the package in a checkout, inside it once installed."""
    package = Path(__file__).parents[1]
    inside = package / BENCHMARK_NODE
    return inside if inside.exists() else package.parent / BENCHMARK_NODE


def _is_benchmark(item: pytest.Item) -> bool:
    return item.nodeid.startswith(f"{BENCHMARK_NODE}::")


def _adopt(node: pytest.Item | pytest.Collector) -> bool:
    """Notes an item's entry. False for the placeholder of a marked test that has no entries."""
    parameters = getattr(getattr(node, "callspec", None), "params", {})
    if "entry" not in parameters or not node.get_closest_marker("bfcl"):
        return True
    if is_entry := isinstance(parameters["entry"], Entry):
        _assign(node, parameters["entry"])
        if isinstance(node, pytest.Item) and _is_benchmark(node):
            pytest_internals.give_argument(node, "entry", parameters["entry"])
    return is_entry


def _assign(node: pytest.Item | pytest.Collector, entry: Entry) -> None:
    node.stash[_ENTRY] = entry
    if not entry.official:
        # For -k: an own id need not hold its category, and pytest escapes one that is not ASCII.
        node.extra_keyword_matches |= {entry.category, (entry.twin or entry).category, entry.id}


class BenchmarkFile(pytest.Module):
    def funcnamefilter(self, name: str) -> bool:
        """Whatever the project's `python_functions` says."""
        return name.startswith("test_")


class CaseFile(pytest.File):
    def __init__(self, *, load: Callable[[Path], list[Entry]], **node: Any) -> None:
        super().__init__(**node)
        self._load = load

    def collect(self) -> Iterator[pytest.Item]:
        for entry in self._load(self.path):

            def test_case(bfcl_model: ModelUnderTest, entry: Entry = entry) -> None:
                assert_correct(entry, bfcl_model.converse(entry))

            item = pytest.Function.from_parent(self, name=entry.id, callobj=test_case)
            _assign(item, entry)
            yield item


class Collection:
    def __init__(self, config: pytest.Config, client: RunClient) -> None:
        self._config = config
        self._client = client
        self._catalog = client.catalog
        self._release = get_release(client.catalog.selection.version)
        self._collected = Collected()
        self._files: dict[Path, list[Entry]] = {}
        self._paths_given = client.catalog.paths_given
        if not self._paths_given:
            config.args = []

    @cached_property
    def _groups(self) -> dict[str, tuple[str, ...]]:
        return self._release.groups

    def _is_in(self, entry: Entry, name: str) -> bool:
        if name in _KINDS:
            return entry.kind == name
        members = self._groups.get(name, (name, self._release.canonical(name)))
        return (entry.twin or entry).category in members

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        marks = list(metafunc.definition.iter_markers("bfcl"))
        if not marks or "entry" not in metafunc.fixturenames:
            return
        names = [name for mark in marks for name in mark.args]
        known = {*self._release.categories, *self._groups, *self._catalog.sizes, *_KINDS}
        for name in names:
            if self._release.canonical(name) not in known:
                problem = unknown_name("category or group", name, known)
                self._collected.problem = f"{metafunc.definition.nodeid}: {problem}"
        entries = longest_first(
            entry
            for entry in self._catalog.entries
            if not names or any(self._is_in(entry, name) for name in names)
        )
        # A placeholder that is dropped again, for a project may make an error of an empty list.
        ids = [entry.id for entry in entries] or ["none"]
        metafunc.parametrize("entry", entries or [None], ids=ids)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseFile | None:
        named = file_path.suffix.lower() in (".yaml", ".yml") and parent.session.isinitpath(
            file_path
        )
        if not (named or _CASE_FILE.fullmatch(file_path.name)):
            return None
        return CaseFile.from_parent(parent, path=file_path, load=self._load)

    def _load(self, path: Path) -> list[Entry]:
        from pytest_bfcl.entries.own import load_cases

        if path not in self._files:
            selection = self._catalog.selection
            try:
                entries = load_cases(path, self._release.version, self._collected.notes.append)
                chosen = self._catalog.perturbation.added_to(selection.narrow(entries), selection)
            except UsageError as cause:
                self._collected.problem, entries, chosen = str(cause), [], []
            sizes = Counter(self._collected.sizes) + Counter(entry.category for entry in entries)
            self._collected.sizes = dict(sizes)
            self._files[path] = chosen
        return self._files[path]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None]:
        if not self._paths_given or (self._catalog.chosen and not any(map(entry_of, items))):
            path = _benchmark_file()
            module = BenchmarkFile.from_parent(
                session, path=path, name=path.name, nodeid=BENCHMARK_NODE
            )
            items += pytest_internals.items_of(session, module)
        self._mark(items)
        yield
        if self._catalog.shuffled:
            seed = self._catalog.selection.seed
            items.sort(key=lambda item: running_rank(getattr(entry_of(item), "id", ""), seed))

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self) -> Generator[None, Any, Any]:
        made = yield
        return [node for node in made if _adopt(node)] if isinstance(made, list) else made

    def _mark(self, items: list[pytest.Item]) -> None:
        """Only with the names that -m asks for: -k sees marks, and `live` is part of `non_live`."""
        known = {
            *self._release.categories,
            *self._groups,
            *self._catalog.sizes,
            *self._collected.sizes,
        }
        for name in set(re.findall(r"\w+", self._config.getoption("markexpr"))):
            if self._release.canonical(name) in known:
                self._config.addinivalue_line("markers", f"{name}: a BFCL category or group")
                for item in items:
                    if (entry := entry_of(item)) and self._is_in(entry, name):
                        item.add_marker(name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        collected, asked = self._collected, set()
        for item in session.items:
            if (entry := entry_of(item)) is None:
                collected.more_questions |= "bfcl_model" in getattr(item, "fixturenames", ())
                continue
            collected.items[item.nodeid] = entry.id
            if isinstance(item.parent, CaseFile):
                collected.entries.append(entry)
            elif not _is_benchmark(item):
                collected.more_questions = True
            if reason := pytest_internals.skip_reason(item):
                collected.skipped[entry.id] = reason
            else:
                asked.add(entry.id)
        collected.skipped = {key: why for key, why in collected.skipped.items() if key not in asked}
        collected.files = list(map(str, self._files))
        self._client.announce(collected)
