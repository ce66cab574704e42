"""Works out how to start or reach the server that a case file names, and which values are secret.

The variables are read here, at the last moment, so that no record holds their values.
"""

import os
import re
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_json
from pytest_bfcl.core.records import Backend, Json

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
SECRET_NAME = re.compile(r"key|token|secret|passw|auth|cookie|credential", re.IGNORECASE)
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".sh", ".jar")
# Masking a shorter value, such as 1 or true, would garble results.
_SHORTEST_SECRET = 6


@dataclass(repr=False)
class Address:
    command: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    # Where the command runs. None stands for a fresh folder.
    cwd: Path | None = None
    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    secrets: set[str] = field(default_factory=set)

    def expanded(self, template: Any) -> str:
        def value(found: re.Match[str]) -> str:
            if (known := os.environ.get(found[1]) or found[2]) is None:
                raise UsageError(f"the variable {found[1]} is not set. Set it, or put it in .env.")
            self.hide(known)
            return known

        return _VARIABLE.sub(value, str(template))

    def hide(self, value: str) -> None:
        if len(value.strip()) >= _SHORTEST_SECRET:
            self.secrets.add(value.strip())


def address_of(backend: Backend) -> Address:
    """Raises UsageError."""
    written, folder, address = backend.config, Path(backend.folder), Address()
    if "config" in written:
        path = folder / Path(written["config"]).expanduser()
        written, folder = _listed_server(path, written["server"]), path.parent
        address.cwd = folder
    for key, values in (("env", address.env), ("headers", address.headers)):
        for name, template in (written.get(key) or {}).items():
            values[name] = address.expanded(template)
            if SECRET_NAME.search(name):
                address.hide(values[name].rpartition(" ")[2])
    if "url" in written:
        address.url = address.expanded(written["url"])
    else:
        program, *arguments = map(address.expanded, written["command"])
        address.command = [_program(program, folder), *(_script(e, folder) for e in arguments)]
    return address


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
    if "url" in server:
        return server
    if not isinstance(server.get("command"), str) or not isinstance(server.get("args", []), list):
        raise UsageError(f"{path}: {name} needs a `url`, or a `command` with a list of `args`.")
    return server | {"command": [server["command"], *server.get("args", [])]}


def _program(name: str, folder: Path) -> str:
    """A program of this Python's environment is found even if that is not activated."""
    if os.sep in name:
        return str(folder / Path(name).expanduser())
    search = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    if found := shutil.which(name, path=search):
        return found
    raise UsageError(f"there is no program {name!r}. Install it, or give its path.")


def _script(argument: str, folder: Path) -> str:
    """Only code is looked for beside the case file. A data file there would be shared by all."""
    is_script = argument.endswith(_SCRIPTS) and (folder / argument).is_file()
    return str(folder / argument) if is_script else argument
