"""BFCL in a training loop. Each name loads on first use, so importing this needs no torch."""

import importlib

# The module that defines each name.
_HOMES = {
    "AnchoredTrainer": "anchored",
    "BfclCallback": "callback",
    "BfclReward": "rewards",
    "compute_score": "verl",
    "conversation_rows": "sequences",
    "make_anchors": "anchors",
    "openenv_app": "openenv_server",
    "supervised_rows": "supervised",
    "verl_rows": "verl",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
