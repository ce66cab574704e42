"""What the readers of one `load_cases` share."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.benchmark.rows import repeated_id

# In `left_out`, the place of the files that were passed over. No category has this name.
OTHER_FILES = "(files)"


@dataclass
class Loading:
    version: str
    # Tells the user something that does not stop the run.
    note: Callable[[str], None]
    # By name, the paths of a data set's columns that are not where they usually are.
    columns: Mapping[str, str] = field(default_factory=dict)
    # By category, a digest of each row that could not be read, for the gate.
    left_out: dict[str, list[str]] = field(default_factory=dict)
    # The files that a case file named under `functions`.
    tool_files: set[Path] = field(default_factory=set)
    # The tools of each MCP server, so that it is asked once.
    server_tools: dict[str, list[Json]] = field(default_factory=dict)
    _ids: Counter[str] = field(default_factory=Counter)

    def leave_out(self, category: str, what: object) -> None:
        self.left_out.setdefault(category, []).append(digest(ascii(what))[:8])

    def distinct_id(self, name: str) -> str:
        self._ids[name] += 1
        return repeated_id(name, self._ids[name])
