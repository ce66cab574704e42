"""The Berkeley Function Calling Leaderboard as a pytest plugin.

pytest imports this in every project that has it installed, so the API loads on first use.
"""

import importlib
from typing import TYPE_CHECKING

from pytest_bfcl.core.version import __version__ as __version__

if TYPE_CHECKING:
    from pytest_bfcl.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "BfclError",
    "Call",
    "ContextOverflow",
    "Entry",
    "Episode",
    "Fault",
    "Format",
    "ModelUnderTest",
    "Profile",
    "Prompt",
    "Provider",
    "Reply",
    "ReplyError",
    "Result",
    "RunAborted",
    "Step",
    "ToolCall",
    "Transcript",
    "TransientFault",
    "UsageError",
    "Verdict",
    "WrongAnswer",
    "assert_agentic",
    "assert_ast",
    "assert_called",
    "assert_correct",
    "assert_executable",
    "assert_multi_turn",
    "assert_no_call",
    "evaluate",
    "evaluate_async",
    "generate_cases",
    "grade",
    "judge",
    "load_entries",
    "perturb",
    "render_prompt",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("pytest_bfcl.api"), name)
