"""Keeps the replies of different checkpoints out of one run, where servers say what they loaded."""

from collections.abc import Iterable

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.models.providers.listing import same_checkpoint

# Its key in a manifest's `served`.
CHECKPOINT = "checkpoint"


def roots(servers: Iterable[Json]) -> list[str | None]:
    return [server.get("root") for server in servers]


def one_checkpoint(named: Iterable[tuple[str, str | None]]) -> str | None:
    """Each is a name for messages, and the `root` that its server gave, if any."""
    known = [(name, str(root)) for name, root in named if root]
    for name, root in known[1:]:
        if not same_checkpoint(known[0][1], root):
            raise UsageError(
                f"{known[0][0]} has the checkpoint {known[0][1]!r}, and {name} has {root!r}. One "
                "run cannot mix them. Serve the same checkpoint under the same path everywhere, "
                "or start a new run."
            )
    return known[0][1] if known else None
