"""Reads the `functions` of a YAML file or case: docs, files, import paths, or shared names."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.framework_tools import framework_of
from pytest_bfcl.core.records import Backend, Json
from pytest_bfcl.core.schemas.schema import Schema
from pytest_bfcl.core.schemas.type_hints import is_model
from pytest_bfcl.entries.benchmark.rows import BACKEND_FILES, backend_functions
from pytest_bfcl.entries.cases.keys import IMPORT_KEYS
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.mcp import read_server
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.signatures import constructor_doc, describe
from pytest_bfcl.entries.cases.tool_files import TOOL_FILE_SUFFIXES, read_tool_file, read_tools
from pytest_bfcl.entries.cases.written_calls import offered, require_arguments
from pytest_bfcl.entries.cases.written_functions import read_function, read_parameters
from pytest_bfcl.entries.loading import Loading

BFCL = "bfcl:"


@dataclass
class Toolset:
    """Function docs by name, and the backends of those that can be run."""

    docs: dict[str, Json] = field(default_factory=dict)
    code: dict[str, Backend] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # All cases with this toolset share one tuple.
        self.functions = tuple(self.docs.values())
        # What an agent may run in a single-turn case. A shared server may hold real data.
        self.own_code = tuple({e.name: e for e in self.code.values() if not e.shared}.values())

    def only(self, names: YamlNode | None) -> "Toolset":
        """With the functions that `names` lists, if it is given."""
        if names is None:
            return self
        if not (kept := {offered(e, e.text(), self.docs)["name"] for e in names.one_or_more()}):
            names.refuse("`tools` is empty. List the functions to offer, or remove it.")
        docs = {name: doc for name, doc in self.docs.items() if name in kept}
        return Toolset(docs, {name: each for name, each in self.code.items() if name in kept})

    def backends(self, node: YamlNode) -> tuple[Backend, ...]:
        """Returns the backends for a case whose calls are run. Every function needs one."""
        for name in self.docs:
            if name not in self.code:
                node.refuse(
                    f"the calls of this case are run, but {name!r} has no code. "
                    "List it under `functions` as module:name."
                )
        if not self.docs:
            node.refuse("the calls of this case are run. List `functions` as module:name.")
        return tuple({backend.name: backend for backend in self.code.values()}.values())


def imported_docs(node: YamlNode, folder: str) -> tuple[Json, ...]:
    try:
        return describe(node.text(), folder)
    except UsageError as cause:
        node.refuse(str(cause))


def backend_docs(node: YamlNode, folder: str, version: str) -> tuple[Json, ...]:
    """Of `bfcl:Name`, which is one of the release's backends, or of `module:name`."""
    if not node.text().startswith(BFCL):
        return imported_docs(node, folder)
    known = [each for each in BACKEND_FILES if not each.startswith(("Memory", "WebSearch"))]
    if (name := node.text().removeprefix(BFCL)) not in known:
        node.refuse(unknown_name("backend", name, known))
    return backend_functions(version, name)


def _is_in(module: str, target: Any, folder: str) -> bool:
    try:
        return import_object(f"{module}:{target.__qualname__}", folder) is target
    except UsageError:
        return False


def _joined(parts: Iterable[tuple[YamlNode, Toolset]]) -> Toolset:
    docs: dict[str, Json] = {}
    code: dict[str, Backend] = {}
    for node, toolset in parts:
        for name, doc in toolset.docs.items():
            if name in docs:
                on_server = any(e.is_mcp for e in (code.get(name), toolset.code.get(name)) if e)
                fix = "Give a server a `prefix`, or `tools`." if on_server else "Keep one."
                node.refuse(f"the function {name!r} is offered twice. {fix}")
            docs[name] = doc
        code |= toolset.code
    return Toolset(docs, code)


class ToolsetReader:
    """Reads the toolsets of one file. Equal docs become one object, which is stored once."""

    def __init__(self, folder: str, shared: YamlNode | None, loading: Loading) -> None:
        self.folder, self._loading = folder, loading
        self._files: dict[Path, Toolset] = {}
        self._servers: dict[str, list[Json]] = {}
        self._docs: dict[str, Json] = {}
        # These caches are keyed by the id of the YAML value, which its aliases share.
        self._toolsets: dict[int, Toolset] = {}
        self._items: dict[int, Toolset] = {}
        self.shared = Toolset()
        if shared:
            self.shared = self.read(shared)

    def read(self, node: YamlNode) -> Toolset:
        if id(node.value) not in self._toolsets:
            items = node.one_or_more()
            for item in items:
                if id(item.value) not in self._items:
                    self._items[id(item.value)] = self._item(item)
            self._toolsets[id(node.value)] = _joined((e, self._items[id(e.value)]) for e in items)
        return self._toolsets[id(node.value)]

    def _item(self, node: YamlNode) -> Toolset:
        if not isinstance(node.value, dict):
            name = node.text()
            if name in self.shared.docs:
                code = self.shared.code.get(name)
                return Toolset({name: self.shared.docs[name]}, {name: code} if code else {})
            if name.lower().endswith(TOOL_FILE_SUFFIXES):
                return self._file(node, (self.folder / Path(name).expanduser()).resolve())
            if ":" in name:
                return self._imported(node, node, {})
            if self.shared.docs:
                node.refuse(unknown_name("function", name, self.shared.docs))
            node.refuse(
                f"{name!r} is only a name. Write the function out, as module:name, or in a file."
            )
        if "mcp" in node.value:
            return self._server(node.fields(("mcp",))["mcp"])
        if "import" in node.value:
            fields = node.fields(IMPORT_KEYS)
            chosen = fields.get("tools")
            others = {key: each for key, each in fields.items() if key != "tools"}
            return self._imported(node, fields["import"], others).only(chosen)
        return self._described(node, [read_function(node)])

    def _server(self, node: YamlNode) -> Toolset:
        docs, backend = read_server(node, self.folder, self._loading)
        # The name tells two servers' states apart.
        known = self._servers.setdefault(backend.name, [])
        if backend.config not in known:
            known.append(backend.config)
        if number := known.index(backend.config):
            backend = replace(backend, name=f"{backend.name}_{number + 1}")
        by_name = self._described(node, docs).docs
        return Toolset(by_name, dict.fromkeys(by_name, backend))

    def _described(self, node: YamlNode, docs: list[Json]) -> Toolset:
        return _joined((node, Toolset({doc["name"]: self._interned(doc)})) for doc in docs)

    def _file(self, node: YamlNode, path: Path) -> Toolset:
        if not path.is_file():
            node.refuse(f"there is no file {path}. Give its path from this file's folder.")
        if path not in self._files:
            self._loading.tool_files.add(path)
            self._files[path] = self._described(node, read_tool_file(path))
        return self._files[path]

    def _variable(self, node: YamlNode, value: Any) -> Toolset:
        """Functions and classes in a list keep their code."""
        module = node.text().partition(":")[0]
        toolsets = []
        for number, each in enumerate(value if isinstance(value, list | tuple) else [value]):
            if framework_of(each):
                path = YamlNode(f"{node.text()}.{number}", node.where, node.label)
                toolsets.append(self._imported(path, path, {}))
            elif inspect.isroutine(each) or inspect.isclass(each):
                home = module if _is_in(module, each, self.folder) else each.__module__
                path = YamlNode(f"{home}:{each.__qualname__}", node.where, node.label)
                toolsets.append(self._imported(path, path, {}))
            else:
                toolsets.append(
                    self._described(node, read_tools(each, f"{node.where}: {node.text()}"))
                )
        return _joined((node, toolset) for toolset in toolsets)

    def _interned(self, doc: Json) -> Json:
        return self._docs.setdefault(dumps(doc), doc)

    def _imported(self, node: YamlNode, path: YamlNode, fields: dict[str, YamlNode]) -> Toolset:
        if path.text().startswith(BFCL):
            return self._official(path, fields)
        try:
            target = import_object(path.text(), self.folder)
        except UsageError as cause:
            path.refuse(str(cause))
        is_data = isinstance(target, list | tuple | dict | str) or is_model(type(target))
        if is_data and not framework_of(target):
            for key in fields.keys() - {"import"}:
                fields[key].refuse(f"`{key}` is for a function or a class. Remove it.")
            return self._variable(path, target)
        docs = imported_docs(path, self.folder)
        if inspect.isclass(target) and not is_model(target):
            for key in fields.keys() & {"description", "parameters"}:
                fields[key].refuse(f"`{key}` is for a function. Put it in the methods' docstrings.")
            config = self._config(fields.get("config", YamlNode({}, node.where, "")), path.text())
        else:
            if "config" in fields:
                fields["config"].refuse("`config` is for a class's constructor. Remove it.")
            config, doc = {}, docs[0]
            if "description" in fields:
                doc = doc | {"description": fields["description"].text()}
            if "parameters" in fields:
                doc = doc | {"parameters": read_parameters(fields["parameters"])}
            docs = (self._interned(doc),)
        backend = Backend(path.text(), config, folder=self.folder)
        return Toolset({doc["name"]: doc for doc in docs}, {doc["name"]: backend for doc in docs})

    def _official(self, path: YamlNode, fields: dict[str, YamlNode]) -> Toolset:
        for key in fields.keys() - {"import", "config"}:
            fields[key].refuse(f"`{key}` is for a function of your own. Remove it.")
        docs = {e["name"]: e for e in backend_docs(path, self.folder, self._loading.version)}
        config = (
            fields["config"].plain() if "config" in fields and fields["config"].fields() else {}
        )
        return Toolset(docs, dict.fromkeys(docs, Backend(path.text().removeprefix(BFCL), config)))

    def _config(self, node: YamlNode, path: str) -> Json:
        try:
            doc = constructor_doc(path, self.folder)
        except UsageError as cause:
            node.refuse(str(cause))
        fields = node.fields()
        parameters = doc["parameters"] if doc else {}
        for name in parameters.get("required", ()):
            if name not in fields:
                node.refuse(f"{path} cannot be made without {name!r}. Give it under `config`.")
        if doc:
            require_arguments(node, doc, list(fields))
        schema = Schema(parameters)
        literal = PatternReader(format=1).literal
        return {key: literal(value, schema.of_key(key)) for key, value in fields.items()}
