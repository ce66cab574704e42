"""An MCP server's tools. The server starts with the first call."""

import json
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import Fault
from pytest_bfcl.core.installation import install_hint
from pytest_bfcl.core.records import Backend, Call, Entry, Json
from pytest_bfcl.core.time_limit import tool_seconds
from pytest_bfcl.tools.session import ToolSession

if TYPE_CHECKING:
    from pytest_bfcl.mcp_servers.connection import Connection

NOT_RUN = "The call was accepted. It is only recorded, and has no effect."
# The session that has reset each shared server, and so has its state for now.
_holders: "weakref.WeakValueDictionary[str, McpSession]" = weakref.WeakValueDictionary()
_guard = threading.Lock()


class Refused(Exception):
    """A result with `isError`."""


def server_key(backend: Backend) -> str:
    """Equal for all cases that use one shared server."""
    config = backend.config
    return str(config.get("url") or (backend.folder, config.get("config"), config.get("server")))


class McpSession(ToolSession):
    shows_all_state = False

    def __init__(self, backend: Backend, entry: Entry) -> None:
        self._backend, config = backend, backend.config
        self.functions = {doc["name"] for doc in entry.all_functions} & {*config["tools"]}
        listed = getattr(entry.expected, "read_only", None) or ()
        self.read_only = {*config["hinted"], *listed}
        self._writes = not backend.shared or "setup" in config
        self._connection: Connection | None = None
        self._state: Json | None = None
        self._size, self._closed = 0, False

    def _connected(self) -> "Connection":
        if self._closed:
            raise Fault("the conversation has ended")
        if self._connection is None:
            try:
                from pytest_bfcl.mcp_servers.connection import Connection

                # A little under the limit of the whole call, so that the message can say more.
                self._connection = Connection(self._backend, tool_seconds() * 0.8)
            except ImportError:
                raise Fault(f"an MCP server needs the extra `mcp`: {install_hint('mcp')}") from None
            self._finish = weakref.finalize(self, self._connection.close)
            self._hold()
            self._connection.set_up()
            self._connection.open()
        return self._connection

    def _hold(self) -> None:
        with _guard:
            if (
                self._backend.is_reset
                and _holders.setdefault(server_key(self._backend), self) is not self
            ):
                raise Fault(
                    "a shared MCP server has one state, so its conversations must run one at a "
                    "time. Finish each Episode before the next, or give the server a `command`."
                )

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> object:
        if function not in self.read_only:
            if not self._writes:
                return NOT_RUN
            self._state = None
        result = self._sent(function, keywords, function in self.read_only)
        shown = _shown(result)
        self._size += (size := len(str(shown)))
        # Half the limits that would fail the model, since a flood is the server's doing.
        if (
            2 * size > limits.TOOL_RESULT_CHARACTERS
            or 2 * self._size > limits.CONVERSATION_RESULT_CHARACTERS
        ):
            raise Fault(f"the MCP server sent far too much: {size:,} characters for {function}")
        if result.get("isError"):
            raise Refused(shown)
        return shown

    def _sent(self, function: str, arguments: Json, only_looks: bool) -> Json:
        config = self._backend.config
        repeatable = only_looks or function in config.get("idempotent", ())
        name = function.removeprefix(config.get("prefix", ""))
        return self._connected().call(name, arguments, repeatable)

    def state(self) -> Mapping[str, object]:
        calls = self._backend.config.get("state", ())
        if calls and self._state is None:
            self._state = {str(Call(n, e)): _shown(self._sent(n, e, True)) for n, e in calls}
        return {self._backend.name.partition(":")[2]: self._state} if calls else {}

    def forget_state(self) -> None:
        self._state = None

    def close(self) -> None:
        self._closed = True
        if self._connection:
            self._finish()
        with _guard:
            if _holders.get(key := server_key(self._backend)) is self:
                del _holders[key]


def _shown(result: Json) -> str | Json:
    """Servers mostly give their structured content a second time, as text."""
    text = "\n".join(map(_part, result.get("content", ())))
    structured = result.get("structuredContent")
    if structured is None:
        return text
    parsed: Any = text
    with suppress(ValueError, RecursionError):
        parsed = json.loads(text)
    if structured in ({"result": text}, {"result": parsed}, {"result": text.split("\n")}):
        return text
    if isinstance(structured, dict) and (not text or structured == parsed):
        return structured
    return f"{text}\n{json.dumps(structured, ensure_ascii=False)}".lstrip("\n")


def _part(part: Json) -> str:
    inner = part.get("resource", part)
    if "text" in inner:
        return str(inner["text"])
    about = (str(inner[key])[:200] for key in ("uri", "mimeType") if key in inner)
    return f"[{', '.join([part['type'], *about])}]"
