"""Reads `{mcp: ...}` under `functions`, and asks that server for its tools."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any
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
from pytest_bfcl.entries.cases.written_calls import offered, written_calls
from pytest_bfcl.entries.functions import BadTool, read_tool
from pytest_bfcl.entries.loading import Loading
from pytest_bfcl.mcp_servers.addresses import HOLDS_A_KEY

# Each way to name a server, and the keys that go with it.
_WAYS = {"command": ("env", "cwd"), "url": ("headers",), "config": ("server",)}
# A value of such a name is refused, so this takes fewer names than those whose values are masked.
_SECRET_NAME = re.compile(r"key|token|secret|passw|auth|cookie|credential", re.IGNORECASE)
_CHOICES = {"anyOf", "oneOf"}
_ANY_WAY = ("name", "setup", "state", "prefix", "tools")


def read_server(node: YamlNode, folder: str, loading: Loading) -> tuple[list[Json], Backend]:
    fields = node.fields(MCP_KEYS)
    ways = [way for way in _WAYS if way in fields] or (["config"] if "server" in fields else [])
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
    prefix = fields["prefix"].text() if "prefix" in fields else ""
    tools = _usable(node, _tools(node, backend, loading), loading)
    known = {prefix + name: doc | {"name": prefix + name} for name, (doc, _) in tools.items()}
    # The server's own names will do under `tools` and `state`.
    either = {name: known[prefix + name] for name in tools} | known
    named = fields["tools"].one_or_more() if "tools" in fields else None
    chosen = known if named is None else {offered(e, e.text(), either)["name"] for e in named}
    if not (docs := [doc for name, doc in known.items() if name in chosen]):
        fields.get("tools", node).refuse("no tool of this MCP server is left to offer.")

    def hinted(hint: str) -> list[str]:
        return [prefix + name for name, (_, hints) in tools.items() if hints.get(hint) is True]

    config = config | {"tools": [doc["name"] for doc in docs], "hinted": hinted("readOnlyHint")}
    optional = {"prefix": prefix, "idempotent": hinted("idempotentHint")}
    config |= {key: each for key, each in optional.items() if each}
    if "state" in fields:
        if backend.shared and not backend.is_reset:
            fields["state"].refuse(
                "without a `setup` that resets this server, none of its writing tools is run, and "
                "so there is no state to compare. Add `setup`, or remove `state`."
            )
        config["state"] = _state_calls(fields["state"], either)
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
        if (parts.username or _SECRET_NAME.search(parts.query)) and "${" not in url:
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
    config: Json = {"command": words, "env": _templates(node, "env")}
    config |= {"cwd": node.field("cwd").text()} if "cwd" in node.value else {}
    return Path(next(scripts, words[0])).stem, config


def _templates(node: YamlNode, key: str) -> dict[str, str]:
    """A run stores these, so a secret must be a variable's name and not its value."""
    if key not in node.value:
        return {}
    if key == "env" and not isinstance(node.value[key], dict):
        return {each.text(): f"${{{each.text()}}}" for each in node.field(key).one_or_more()}
    fields = node.field(key).fields()
    for name, each in fields.items():
        if _SECRET_NAME.search(name) and "${" not in each.text():
            each.refuse(
                f"{name} seems to be a key. Put it in a variable, and write ${{NAME}} here."
            )
    return {name: each.text() for name, each in fields.items()}


def _tools(node: YamlNode, backend: Backend, loading: Loading) -> list[Any]:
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


def _usable(node: YamlNode, tools: list[Any], loading: Loading) -> dict[str, tuple[Json, Json]]:
    """By name, each tool's doc and its hints. The others are named, and left out."""
    usable = {}
    for tool in tools:
        try:
            if isinstance(tool, dict) and HOLDS_A_KEY in tool:
                raise BadTool("its name or schema holds a key")
            doc = read_tool(tool)
            if not doc["parameters"]["properties"] and doc["parameters"].keys() & _CHOICES:
                raise BadTool("its schema is a choice of schemas, which tool APIs do not take")
        except BadTool as cause:
            name = tool.get("name") if isinstance(tool, dict) else tool
            loading.note(f"{node.where}: left out the server's tool {name!r:.80}: {cause}.")
        else:
            hints = tool.get("annotations")
            usable[doc["name"]] = doc, hints if isinstance(hints, dict) else {}
    return usable


def _state_calls(node: YamlNode, docs: dict[str, Json]) -> list[list[object]]:
    literal = PatternReader(format=1).literal
    return [
        [doc["name"], {k: literal(v, parameters_of(doc).of_key(k)) for k, v in arguments.items()}]
        for each in node.one_or_more()
        for doc, arguments in written_calls(each, docs)
    ]
