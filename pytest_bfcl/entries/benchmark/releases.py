"""What each pinned release consists of, and every way in which the releases differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pytest_bfcl.core.errors import UsageError, unknown_name

EXECUTABLE = ("exec_simple", "exec_multiple", "exec_parallel", "exec_parallel_multiple", "rest")
LIVE_AST = ("live_simple", "live_multiple", "live_parallel", "live_parallel_multiple")
LIVE = (*LIVE_AST, "live_irrelevance", "live_relevance")
MULTI_TURN = (
    "multi_turn_base",
    "multi_turn_miss_func",
    "multi_turn_miss_param",
    "multi_turn_long_context",
)
MEMORY = ("memory_kv", "memory_vector", "memory_rec_sum")
WEB_SEARCH = ("web_search_base", "web_search_no_snippet")
FORMAT_SENSITIVITY = "format_sensitivity"
_SIMPLE_V3 = ("simple", "java", "javascript")
_SIMPLE_V4 = ("simple_python", "simple_java", "simple_javascript")
_COMPOUND = ("multiple", "parallel", "parallel_multiple")


@dataclass(frozen=True)
class Mean:
    """A score made of categories or other means: equal, weighted, or `pooled` by entry count."""

    parts: tuple["str | Mean", ...]
    weights: tuple[int, ...] = ()
    pooled: bool = False

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(
            name
            for part in self.parts
            for name in ((part,) if isinstance(part, str) else part.categories)
        )


@dataclass(frozen=True, eq=False)
class Release:
    version: str
    package_version: str
    sha256: str
    # The names of the simple Python, Java and JavaScript categories.
    simple: tuple[str, str, str]
    # Summary scores, in the scoreboard's order.
    summaries: Mapping[str, Mean]
    # Further means that only the official CSV tables show.
    subtotals: Mapping[str, Mean]
    extra_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    unscored: tuple[str, ...] = ()
    # Result and score files lie in a subfolder for each group.
    nests_results: bool = False
    # The system prompt is put together from parts, which format_sensitivity varies.
    composes_prompt: bool = False
    # Any number of brackets around Python calls is dropped, so that `[]` is unreadable.
    strips_all_brackets: bool = False
    # When held-back functions arrive, every native tool gets its language note once more.
    repeats_language_note: bool = False
    # One malformed <tool_call> block voids the reply's other blocks.
    voids_tagged_calls: bool = False
    # Earlier editions of the release had these ids twice, and so do their result files.
    doubled_ids: tuple[str, ...] = ()

    @property
    def prefix(self) -> str:
        return f"BFCL_{self.version}"

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        non_live = (*self.simple, *_COMPOUND, "irrelevance")
        non_python = self.simple[1:]
        ast = (*non_live, *LIVE)
        python_ast = tuple(name for name in ast if name not in non_python)
        agentic = self.extra_groups.get("agentic", ())
        return {
            "all": (*ast, *EXECUTABLE, *MULTI_TURN, *agentic, *self.unscored),
            "ast": ast,
            "python_ast": python_ast,
            "non_python": non_python,
            "executable": EXECUTABLE,
            "single_turn": (*ast, *EXECUTABLE),
            "python": (*python_ast, *EXECUTABLE),
            "non_live": (*non_live, *EXECUTABLE),
            "live": LIVE,
            "multi_turn": MULTI_TURN,
            **self.extra_groups,
        }

    @property
    def categories(self) -> tuple[str, ...]:
        return self.groups["all"]

    @property
    def default_categories(self) -> tuple[str, ...]:
        return tuple(name for name in self.categories if name not in self.unscored)

    def canonical(self, name: str) -> str:
        """Returns this release's name for a category that was renamed between releases."""
        for names in (_SIMPLE_V3, _SIMPLE_V4):
            if name in names:
                return self.simple[names.index(name)]
        return name

    def expand(self, name: str) -> tuple[str, ...]:
        """Returns the categories of a category or group name, or none if the name is unknown."""
        name = self.canonical(name)
        return (name,) if name in self.categories else self.groups.get(name, ())


def _simple_and_compound(simple: tuple[str, ...]) -> tuple[str | Mean, ...]:
    return (Mean(simple), *_COMPOUND)


def _subtotals(simple: tuple[str, ...]) -> dict[str, Mean]:
    return {
        "simple_ast": Mean(simple),
        "non_live_ast": Mean(_simple_and_compound(simple)),
        "live_ast": Mean(LIVE_AST, pooled=True),
        "all_irrelevance": _IRRELEVANCE,
    }


_MULTI_TURN = Mean(MULTI_TURN)
_IRRELEVANCE = Mean(("irrelevance", "live_irrelevance"))
_EXECUTABLE = Mean((Mean(("exec_simple", "rest")), *EXECUTABLE[1:4]))


def _v3() -> Release:
    non_live = Mean((*_simple_and_compound(_SIMPLE_V3), "irrelevance"))
    live = Mean(LIVE, pooled=True)
    return Release(
        "v3",
        "2025.8.6.2",
        "fdb996ac963ed1c6fce1eb4884053aae4a6de282fb931665a46dbeed204a228d",
        _SIMPLE_V3,
        summaries={
            "overall": Mean((live, non_live, _MULTI_TURN)),
            "non_live": non_live,
            "live": live,
            "multi_turn": _MULTI_TURN,
            "executable": _EXECUTABLE,
        },
        subtotals=_subtotals(_SIMPLE_V3),
        strips_all_brackets=True,
        repeats_language_note=True,
        voids_tagged_calls=True,
        doubled_ids=("live_relevance_3-3-0",),
    )


def _v4() -> Release:
    non_live = Mean(_simple_and_compound(_SIMPLE_V4))
    live = Mean(LIVE_AST, pooled=True)
    agentic = Mean((Mean(WEB_SEARCH), Mean(MEMORY)))
    core = (non_live, live, _IRRELEVANCE, _MULTI_TURN)
    scoring = (*_SIMPLE_V4, *_COMPOUND, "irrelevance", *LIVE, *MULTI_TURN, *MEMORY, *WEB_SEARCH)
    return Release(
        "v4",
        "2026.3.23",
        "3bb6dfa5f0c68ad403c9ec50b00db2bb3b4cc9b38ab1ff33f48fe30d853d3a0a",
        _SIMPLE_V4,
        summaries={
            "overall": Mean((*core, agentic), weights=(10, 10, 10, 30, 40)),
            "core": Mean(core, weights=(10, 10, 10, 30)),
            "non_live": non_live,
            "live": live,
            "multi_turn": _MULTI_TURN,
            "agentic": agentic,
            "memory": Mean(MEMORY),
            "web_search": Mean(WEB_SEARCH),
            "executable": _EXECUTABLE,
        },
        subtotals=_subtotals(_SIMPLE_V4),
        extra_groups={
            "agentic": (*MEMORY, *WEB_SEARCH),
            "memory": MEMORY,
            "web_search": WEB_SEARCH,
            "all_scoring": scoring,
        },
        unscored=(FORMAT_SENSITIVITY,),
        nests_results=True,
        composes_prompt=True,
    )


RELEASES = {release.version: release for release in (_v3(), _v4())}
DEFAULT_VERSION = "v4"


def get_release(version: str) -> Release:
    if version not in RELEASES:
        raise UsageError(unknown_name("benchmark version", version, RELEASES))
    return RELEASES[version]
