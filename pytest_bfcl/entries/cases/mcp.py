"""Reads `{mcp: ...}` under `functions`, and asks that server for its tools."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from pytest_bfcl.core.digests import dumps
from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.imports import import_object
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import MCP, Backend, Json, parameters_of
from pytest_bfcl.core.time_limit import DEFAULT_SECONDS, tool_seconds
from pytest_bfcl.entries.cases.keys import MCP_KEYS
from pytest_bfcl.entries.cases.matchers import PatternReader
from pytest_bfcl.entries.cases.nodes import YamlNode
from pytest_bfcl.entries.cases.tool_files import read_tools
from pytest_bfcl.entries.cases.written_calls import written_calls
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.mcp_servers.addresses import SECRET_NAME

# Each way to name a server, and the keys that go with it.
_WAYS = {"command": ("env",), "url": ("headers",), "config": ("server",)}
_ANY_WAY = ("name", "setup", "state")


def read_server(node: YamlNode, folder: str, loading: Loading) -> tuple[list[Json], Backend]:
    fields = node.fields(MCP_KEYS)
    ways = [way for way in _WAYS if way in fields] or ["config"] * ("server" in fields)
    if len(ways) != 1:
        node.refuse("an MCP server needs one of `command`, `url`, or `config` with `server`.")
    for key in fields.keys() - {ways[0], *_WAYS[ways[0]], *_ANY_WAY}:
        fields[key].refuse(f"`{key}` does not go with `{ways[0]}`. Remove it.")
    label, config = _address(node, ways[0])
    if "setup" in fields:
        config["setup"] = fields["setup"].text()
        try:
            import_object(config["setup"], folder)
        except UsageError as cause:
            fields["setup"].refuse(str(cause))
    label = re.sub(r"[^\w-]", "_", fields["name"].text() if "name" in fields else label)
    backend = Backend(f"{MCP}{label}", config, folder=folder)
    tools = _tools(node, backend, loading)
    docs = read_tools(tools, node.where)
    hinted = [e["name"] for e in tools if e.get("annotations", {}).get("readOnlyHint") is True]
    config = config | {"tools": [doc["name"] for doc in docs], "hinted": hinted}
    if "state" in fields:
        if backend.shared and not backend.is_reset:
            fields["state"].refuse(
                "without a `setup` that resets this server, none of its writing tools is run, and "
                "so there is no state to compare. Add `setup`, or remove `state`."
            )
        config["state"] = _state_calls(fields["state"], {doc["name"]: doc for doc in docs})
    return docs, replace(backend, config=config)


def _address(node: YamlNode, way: str) -> tuple[str, Json]:
    """A name for the server, and how to reach it."""
    if way == "config":
        path = node.field("config").text() if "config" in node.value else ".mcp.json"
        return node.field("server").text(), {"config": path, "server": node.field("server").text()}
    if way == "url":
        url = node.field("url").text()
        if not url.startswith(("http://", "https://", "${")):
            node.field("url").refuse_shape("a URL that starts with http:// or https://")
        parts = urlsplit(url)
        if (parts.username or SECRET_NAME.search(parts.query)) and "${" not in url:
            node.field("url").refuse("this URL seems to hold a key. Write ${NAME} in its place.")
        return "server", {"url": url, "headers": _templates(node, "headers")}
    written = node.field("command")
    try:
        words = (
            [e.text() for e in written.items()]
            if isinstance(written.value, list)
            else shlex.split(written.text())
        )
    except ValueError as cause:
        written.refuse(f"{cause}. Write the command as a list of its words.")
    if not words:
        written.refuse("`command` is empty. Name the server's program.")
    scripts = (each for each in words if each.endswith((".py", ".js")))
    return Path(next(scripts, words[0])).stem, {"command": words, "env": _templates(node, "env")}


def _templates(node: YamlNode, key: str) -> dict[str, str]:
    """A run stores these, so a secret must be a variable's name and not its value."""
    if key not in node.value:
        return {}
    if key == "env" and not isinstance(node.value[key], dict):
        return {each.text(): f"${{{each.text()}}}" for each in node.field(key).one_or_more()}
    fields = node.field(key).fields()
    for name, each in fields.items():
        if SECRET_NAME.search(name) and "${" not in each.text():
            each.refuse(
                f"{name} seems to be a key. Put it in a variable, and write ${{NAME}} here."
            )
    return {name: each.text() for name, each in fields.items()}


def _tools(node: YamlNode, backend: Backend, loading: Loading) -> list[Json]:
    try:
        from pytest_bfcl.mcp_servers.connection import listed_tools
    except ImportError:
        node.refuse(f"an MCP server needs the extra `mcp`: {install_hint('mcp')}.")
    if (key := dumps([backend.folder, backend.config])) not in loading.server_tools:
        try:
            # A first start may have to download the server.
            loading.server_tools[key] = listed_tools(backend, max(tool_seconds(), DEFAULT_SECONDS))
        except UsageError as cause:
            node.refuse(str(cause))
    if not loading.server_tools[key]:
        node.refuse("this MCP server lists no tools.")
    return loading.server_tools[key]


def _state_calls(node: YamlNode, docs: dict[str, Json]) -> list[list[object]]:
    literal = PatternReader(format=1).literal
    return [
        [doc["name"], {k: literal(v, parameters_of(doc).of_key(k)) for k, v in arguments.items()}]
        for each in node.one_or_more()
        for doc, arguments in written_calls(each, docs)
    ]
