"""Works out how to start or reach the server that a case file names, and which values are secret.

The variables are read here, at the last moment, so that no record holds their values.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_json
from pytest_bfcl.core.records import WORK_FOLDER, Backend, Json
from pytest_bfcl.core.secrets import LOOKS_LIKE_A_KEY, NAMES_A_CREDENTIAL, credentials_in

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".sh", ".jar")
# Masking a shorter value, such as 1 or true, would garble messages.
_SHORTEST_VALUE = 6
# Whatever its variable is called.
_RANDOM_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+=-]{16,}")
# Marks a listed tool that cannot be shown without showing a key.
HOLDS_A_KEY = "(holds a key)"
_PYTHONS = ("python", "python3")


@dataclass(repr=False)
class Address:
    command: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    # Where the command runs.
    cwd: Path | None = None
    # It may hold real data, and so gets time to end by itself.
    is_shared: bool = False
    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    # These are masked in results. Error messages also mask the other `values` of variables.
    secrets: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)

    def expanded(self, template: Any, known: Mapping[str, str], is_credential: bool = False) -> str:
        def value(found: re.Match[str]) -> str:
            if found[1] in known:
                return known[found[1]]
            if (given := os.environ.get(found[1]) or found[2]) is None:
                raise UsageError(f"the variable {found[1]} is not set. Set it, or put it in .env.")
            self.note(given, is_credential or bool(NAMES_A_CREDENTIAL.search(found[1])))
            return given

        return _VARIABLE.sub(value, str(template))

    def note(self, value: str, is_credential: bool) -> None:
        value = value.strip()
        if len(value) >= _SHORTEST_VALUE:
            self.values.add(value)
        found = [value] if is_credential or _RANDOM_TOKEN.fullmatch(value) else []
        self.secrets.update(filter(LOOKS_LIKE_A_KEY.fullmatch, [*found, *credentials_in(value)]))


def address_of(backend: Backend, fresh: Path) -> Address:
    """`fresh` is the server's own folder. Raises UsageError."""
    written, folder = backend.config, Path(backend.folder)
    address = Address(cwd=fresh, is_shared=backend.shared)
    if "config" in written:
        path = (folder / Path(written["config"]).expanduser()).absolute()
        written = _listed_server(path, written["server"])
        # Editors keep the file in a hidden folder of the project.
        is_hidden = path.parent.name in (".vscode", ".cursor")
        address.cwd = folder = path.parent.parent if is_hidden else path.parent
    known = {"workspaceFolder": str(folder), "workspaceFolderBasename": folder.name}
    known |= {"userHome": str(Path.home()), "pathSeparator": os.sep}

    def expanded(template: Any, is_credential: bool = False) -> str:
        return address.expanded(template, known, is_credential).replace(WORK_FOLDER, str(fresh))

    for key, values in (("env", address.env), ("headers", address.headers)):
        for name, template in (written.get(key) or {}).items():
            named = bool(NAMES_A_CREDENTIAL.search(name))
            values[name] = expanded(template, named or key == "headers")
            if named or "://" in values[name]:
                address.note(values[name].rpartition(" ")[2], named)
    if "url" in written:
        address.url = expanded(written["url"])
        address.secrets.update(filter(LOOKS_LIKE_A_KEY.fullmatch, credentials_in(address.url)))
        return address
    if written.get("cwd"):
        folder = address.cwd = _folder(expanded(written["cwd"]), fresh, folder)
    program, *arguments = map(expanded, written["command"])
    homes = folder, Path(backend.folder)
    address.command = [_program(program, folder), *(_script(e, homes) for e in arguments)]
    return address


def _folder(written: str, fresh: Path, beside: Path) -> Path:
    """One that `setup` has made comes first."""
    for each in (fresh, beside):
        if (found := each / Path(written).expanduser()).is_dir() and found != fresh:
            return found
    raise UsageError(f"there is no folder {beside / written} to start the server in. Fix `cwd`.")


def _listed_server(path: Path, name: str) -> Json:
    listed = read_json(path)
    servers = (listed.get("mcpServers") or listed.get("servers")) if type(listed) is dict else None
    if not isinstance(servers, dict):
        raise UsageError(f"{path} has no `mcpServers`. Name a file that lists MCP servers.")
    if name not in servers:
        raise UsageError(f"{path}: {unknown_name('server', name, servers)}")
    server = servers[name]
    if not isinstance(server, dict) or server.get("type") == "sse":
        raise UsageError(f"{path}: {name} must be a command, or a URL of streamable HTTP.")
    if any(not isinstance(server.get(key) or {}, dict) for key in ("env", "headers")):
        raise UsageError(f"{path}: the `env` and `headers` of {name} must be mappings.")
    if "${input:" in str(server):
        raise UsageError(f"{path}: {name} asks the editor for an input. Write ${{NAME}} instead.")
    if "url" in server:
        return server
    if not isinstance(server.get("command"), str) or not isinstance(server.get("args", []), list):
        raise UsageError(f"{path}: {name} needs a `url`, or a `command` with a list of `args`.")
    return server | {"command": [server["command"], *server.get("args", [])]}


def _program(name: str, folder: Path) -> str:
    """One of our own environment is found even if that is not activated. `python` is PATH's."""
    if os.sep in name:
        return str(folder / Path(name).expanduser())
    places = [str(Path(sys.executable).parent), os.environ.get("PATH", "")]
    search = os.pathsep.join(reversed(places) if name in _PYTHONS else places)
    if found := shutil.which(name, path=search):
        return found
    raise UsageError(f"there is no program {name!r}. Install it, or give its path.")


def _script(argument: str, folders: Iterable[Path]) -> str:
    """Only code is looked for beside the case file. A data file there would be shared by all."""
    paths = (each / argument for each in folders if argument.endswith(_SCRIPTS))
    return next((str(each) for each in paths if each.is_file()), argument)
