"""Serves one trial's tools over MCP's streamable HTTP, for an agent in another process."""

import asyncio
import secrets
import socket
from typing import Any

from aiohttp import web

from pytest_bfcl.agents.trial import Trial, TrialOver
from pytest_bfcl.core.limits import REPLY_CHARACTERS
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.version import __version__

_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_NO_METHOD, _BAD_PARAMETERS = -32601, -32602


class McpEndpoint:
    """Listens at once, on whichever thread it is made. `loop` answers the requests."""

    def __init__(self, trial: Trial, loop: asyncio.AbstractEventLoop) -> None:
        self._trial, self._path = trial, f"/{secrets.token_urlsafe(24)}/mcp"
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}{self._path}"
        self._runner = asyncio.run_coroutine_threadsafe(self._serve(), loop)

    async def _serve(self) -> web.AppRunner:
        application = web.Application(client_max_size=8 * REPLY_CHARACTERS)
        application.router.add_post(self._path, self._handle)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        return runner

    async def close(self) -> None:
        try:
            await (await asyncio.wrap_future(self._runner)).cleanup()
        finally:
            self._socket.close()

    async def _handle(self, request: web.Request) -> web.Response:
        try:
            message = await request.json()
            if "id" not in message or "method" not in message:
                return web.Response(status=202)
            answer = await self._answer(message["method"], message.get("params") or {})
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise web.HTTPBadRequest(text="This is no JSON-RPC request.") from None
        return web.json_response({"jsonrpc": "2.0", "id": message["id"]} | answer)

    async def _answer(self, method: str, given: Json) -> Json:
        result: Any = {}
        if method == "initialize":
            asked = given.get("protocolVersion")
            result = {
                "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[0],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "pytest-bfcl", "version": __version__},
            }
        elif method == "tools/list":
            result = {"tools": list(map(_listed, self._trial.docs))}
        elif method == "tools/call":
            return await asyncio.to_thread(
                self._call, given.get("name"), given.get("arguments") or {}
            )
        elif method != "ping":
            return {"error": {"code": _NO_METHOD, "message": "Method not found"}}
        return {"result": result}

    def _call(self, name: Any, arguments: Any) -> Json:
        if not (isinstance(name, str) and isinstance(arguments, dict)):
            return {"error": {"code": _BAD_PARAMETERS, "message": "Give `name` and `arguments`."}}
        try:
            result = self._trial.result_of(name, arguments)
        except TrialOver as cause:
            return {"error": {"code": _BAD_PARAMETERS, "message": str(cause)}}
        content = [{"type": "text", "text": result.text}]
        return {"result": {"content": content, "isError": not result.done}}


def _listed(doc: Json) -> Json:
    about = doc.get("description", "")
    return {"name": doc["name"], "description": about, "inputSchema": doc["parameters"]}
