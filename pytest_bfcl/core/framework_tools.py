"""Looks into the tool objects of LangChain, pydantic-ai and openai-agents, and imports none."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pytest_bfcl.core.errors import Fault, UsageError
from pytest_bfcl.core.records import Json

_FRAMEWORKS = {
    "langchain_core": "LangChain",
    "pydantic_ai": "pydantic-ai",
    # A team's own package may well be called `agents` too.
    "agents.tool": "openai-agents",
    "agents.agent": "openai-agents",
}
# The hints of what a framework hands to a tool, and a model never does.
_CONTEXT = re.compile(
    r"\b(?:RunContext(?:Wrapper)?|ToolContext|ToolRuntime|RunnableConfig|CallbackManagerForToolRun"
    r"|Injected(?:ToolArg|ToolCallId|State|Store))\b"
)


class FrameworkTool(NamedTuple):
    # With `name`, `description` and `parameters`.
    doc: Json
    function: Callable[..., Any]


def framework_of(thing: object) -> str:
    """Empty unless it is an object of one of them, or a class that derives from one of theirs."""
    kinds = thing.__mro__ if inspect.isclass(thing) else type(thing).__mro__
    return next(
        (
            v
            for e in kinds
            for k, v in _FRAMEWORKS.items()
            if f"{e.__module__}.".startswith(f"{k}.")
        ),
        "",
    )


def function_of(tool: Any) -> Any:
    """None if it has none. A LangChain class has `_run` where a decorated function has `func`."""
    names = ("function", "func", "coroutine", "__wrapped__", "_run")
    found = (getattr(tool, name, None) for name in names if not inspect.isclass(tool))
    return next(filter(inspect.isroutine, found), None)


def opened_tool(tool: Any, path: str) -> FrameworkTool:
    """Raises UsageError."""
    function, schema = function_of(tool), None
    if function and hasattr(tool, "tool_def"):
        schema = tool.tool_def.parameters_json_schema
    elif function:
        schema = getattr(tool, "params_json_schema", None) or getattr(
            tool, "tool_call_schema", None
        )
    if schema is None:
        kind = tool.__name__ if inspect.isclass(tool) else type(tool).__name__
        raise UsageError(
            f"{path} is {framework_of(tool)}'s {kind}, which is no tool with a function that can "
            "be run. Name each of its tools, or their plain functions."
        )
    parameters = schema if isinstance(schema, dict) else schema.model_json_schema()
    parameters = {k: each for k, each in parameters.items() if k not in ("title", "description")}
    doc = {"name": tool.name, "description": tool.description or "", "parameters": parameters}
    return FrameworkTool(doc, function)


def context_parameters(function: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [each.name for each in parameters if _CONTEXT.search(str(each.annotation))]


class NoContext:
    """Takes the place of a framework's context, for a tool that does not use it."""

    def __init__(self, tool: str, parameter: str) -> None:
        self._why = (
            f"{tool} uses its argument {parameter!r}, which only its framework can give. Offer a "
            "class that holds that data, with this tool as a method."
        )

    def __getattr__(self, _: str) -> Any:
        raise Fault(self._why)

    def __getitem__(self, _: object) -> Any:
        raise Fault(self._why)
