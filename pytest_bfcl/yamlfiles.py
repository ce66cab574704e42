"""Reads YAML without surprises, and remembers where each value stands and how it was spelled.

Scalars follow the YAML 1.2 core schema, so `NO`, `2024-01-05` and `12:30` are text. Keys are
always text.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import yaml

from pytest_bfcl.errors import UsageError
from pytest_bfcl.userfiles import read_text

MAX_YAML_BYTES = 100_000_000
MAX_NESTING = 64
# With its aliases written out, an anchored value may be this many characters long,
# and the whole file that many more than `MAX_GROWTH` times its own length.
MAX_ANCHOR_CHARACTERS = 5_000_000
MAX_GROWTH = 1_000

_WORDS = {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
} | {"": None, "~": None}
# Text here. Unquoted, they are booleans to YAML 1.1 and to many people.
_OLD_BOOLEANS = ("yes", "no", "on", "off")
_NUMBERS: list[tuple[re.Pattern[str], Callable[[str], Any]]] = [
    (re.compile(r"[-+]?[0-9]+"), int),
    (re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+"), lambda text: int(text, 0)),
    (re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"), float),
    (re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"), lambda t: float(t.replace(".", ""))),
]
# Python refuses to convert a few thousand digits.
_LONGEST_NUMBER = 1_000
_STANDARD_TAG = "tag:yaml.org,2002:"
_TAGGED_TYPES = {"int": int, "float": float, "bool": bool, "null": type(None)}
_NUMBER_SIGN = re.compile(r"[ \t]#[0-9]")
_ODD_COLON = re.compile(r"^[ -]*\w+(：|:[^ \t])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
# Stands for every empty table of lines or spellings, and is never written to.
_NOTHING: dict[Any, Any] = {}


class _Placed:
    __slots__ = ()
    file: str
    line: int
    lines: dict[Any, int]
    spellings: dict[Any, str]

    def where(self, key: str | int | None = None) -> str:
        """`file:line` of that key or index, or of the collection itself."""
        return f"{self.file}:{self.lines.get(key, self.line)}"

    def spelling(self, key: str | int) -> str | None:
        """How a number, boolean, null or bare `no` was written there; else None."""
        return self.spellings.get(key)


class Located(dict[str, Any], _Placed):
    """A YAML mapping."""

    __slots__ = ("file", "line", "lines", "spellings")


class LocatedList(list[Any], _Placed):
    """A YAML sequence."""

    __slots__ = ("file", "line", "lines", "spellings")


class _Node(NamedTuple):
    value: Any
    line: int
    spelling: str | None = None
    # Length and depth with every alias written out.
    size: int = 1
    height: int = 0


def load_yaml(path: Path) -> Any:
    """The file's one document, or None if it is empty. Aliases share their anchor's value."""
    text = read_text(path, MAX_YAML_BYTES)
    if found := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise UsageError(f"{path}:{line}: a control character, {found[0]!r}. Remove it.")
    try:
        return _Reader(str(path), text).document()
    except yaml.MarkedYAMLError as cause:
        raise UsageError(_explain(path, text, cause)) from None


def _explain(path: Path, text: str, cause: yaml.MarkedYAMLError) -> str:
    line = cause.problem_mark.line if cause.problem_mark else 0
    problem = cause.problem
    if cause.context_mark and cause.context_mark.line != line:
        problem = f"{problem}, {cause.context} from line {cause.context_mark.line + 1}"
    lines = text.split("\n")
    content = "".join(lines[line : line + 1])
    if content.lstrip().startswith("```"):
        fix = "Remove the Markdown fence."
    elif content[: len(content) - len(content.lstrip())].strip(" "):
        fix = "Indent with plain spaces only."
    elif any(_ODD_COLON.search(each) for each in lines[max(line - 1, 0) : line + 1]):
        fix = "Here or just above, follow the key with an ASCII colon and a plain space."
    else:
        fix = "Check the indentation, and quote text that holds `: `, a bracket or a quote mark."
    return f"{path}:{line + 1}: not valid YAML ({problem}). {fix}"


def _resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] in "0123456789+-." and len(text) <= _LONGEST_NUMBER:
        for pattern, convert in _NUMBERS:
            if pattern.fullmatch(text):
                return convert(text)
    return text


class _Reader:
    """Builds values straight from the parser's events, which needs no tree of nodes in memory."""

    def __init__(self, file: str, text: str) -> None:
        self._file = file
        self._next: Callable[[], Any] = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(
            text
        ).get_event
        self._anchors: dict[str, _Node] = {}
        self._room = MAX_ANCHOR_CHARACTERS + MAX_GROWTH * len(text)
        self._lines = text.split("\n") if _NUMBER_SIGN.search(text) else []

    def document(self) -> Any:
        value = None
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if (
                isinstance(event, yaml.NodeEvent)
                and (node := self._node(event, 0)).value is not None
            ):
                if value is not None:
                    self._refuse(node.line, "a second document. Remove the `---` before it.")
                value = node.value
        return value

    def _refuse(self, line: int, message: str) -> NoReturn:
        raise UsageError(f"{self._file}:{line}: {message}")

    def _node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if type(event) is yaml.AliasEvent:
            return self._alias(str(event.anchor), line, depth)
        if type(event) is yaml.ScalarEvent:
            node = self._scalar(event, line)
        else:
            self._require_shallow(depth + 1, line)
            self._tag(event, line, "map", "seq")
            read = self._mapping if type(event) is yaml.MappingStartEvent else self._sequence
            node = read(line, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _require_shallow(self, depth: int, line: int) -> None:
        if depth > MAX_NESTING:
            self._refuse(line, f"nested deeper than the limit of {MAX_NESTING}. Flatten it.")

    def _alias(self, name: str, line: int, depth: int) -> _Node:
        if name not in self._anchors:
            self._refuse(line, f"*{name} follows no finished &{name}. If it is text, quote it.")
        node = self._anchors[name]
        self._require_shallow(depth + node.height, line)
        self._room -= node.size
        if node.size > MAX_ANCHOR_CHARACTERS or self._room < 0:
            self._refuse(
                line,
                f"aliases expand beyond the limit: {MAX_ANCHOR_CHARACTERS:,} characters for one, "
                f"{MAX_GROWTH:,} times the file's length for all. Nest fewer of them.",
            )
        return node._replace(line=line)

    def _tag(self, event: Any, line: int, *known: str) -> str | None:
        if event.tag is None:
            return None
        name: str = event.tag.removeprefix(_STANDARD_TAG)
        if name not in known:
            tag = event.tag.replace(_STANDARD_TAG, "!!")
            self._refuse(line, f"the tag {tag} is not supported. Remove it, or quote the text.")
        return name

    def _scalar(self, event: Any, line: int) -> _Node:
        value = text = event.value
        tag = event.tag and self._tag(event, line, "str", *_TAGGED_TYPES)
        if tag in _TAGGED_TYPES:
            value = _resolve(text)
            value = float(text) if tag == "float" and text.lstrip("+-").isdecimal() else value
            if type(value) is not _TAGGED_TYPES[tag]:
                self._refuse(line, f"{text!r} is no !!{tag}. Remove the tag.")
        elif not tag and not event.style:
            value = _resolve(text)
            if self._lines and type(value) is str:
                self._require_whole(event.end_mark)
            if text.lower() in _OLD_BOOLEANS:
                return _Node(value, line, text, len(text) + 1)
        return _Node(value, line, None if type(value) is str else text, len(text) + 1)

    def _require_whole(self, end: Any) -> None:
        """YAML would silently cut `Cancel order #5` down to `Cancel order`."""
        if end.line < len(self._lines) and _NUMBER_SIGN.match(self._lines[end.line], end.column):
            self._refuse(
                end.line + 1,
                "` #` starts a comment here. Quote the text, or put a space after the `#`.",
            )

    def _place(self, made: Located | LocatedList, line: int, items: dict[Any, _Node]) -> _Node:
        lines, spellings, size, height = {}, {}, 1, 0
        for key, item in items.items():
            if item.line != line:
                lines[key] = item.line
            if item.spelling is not None:
                spellings[key] = item.spelling
            size += item.size + (len(key) if type(key) is str else 0)
            height = max(height, item.height)
        made.file, made.line = self._file, line
        made.lines, made.spellings = lines or _NOTHING, spellings or _NOTHING
        return _Node(made, line, None, size, height + 1)

    def _sequence(self, line: int, depth: int) -> _Node:
        items: dict[int, _Node] = {}
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            items[len(items)] = self._node(event, depth)
        return self._place(LocatedList(item.value for item in items.values()), line, items)

    def _mapping(self, line: int, depth: int) -> _Node:
        items: dict[str, _Node] = {}
        merged = None
        while type(event := self._next()) is not yaml.MappingEndEvent:
            key = self._node(event, depth)
            name = key.value if key.spelling is None else key.spelling
            if type(name) is not str:
                self._refuse(key.line, "a key must be text. Quote text that starts with a bracket.")
            node = self._node(self._next(), depth)
            merges = name == "<<" and not getattr(event, "style", None)
            if first := merged if merges else items.get(name):
                self._refuse(key.line, f"the key {name!r} is also on line {first.line}. Keep one.")
            if node.line != key.line:
                node = node._replace(line=key.line)
            if merges:
                merged = node
            else:
                items[name] = node
        inherited = self._inherited(merged) if merged else _NOTHING
        items = inherited | items
        node = self._place(Located((key, item.value) for key, item in items.items()), line, items)
        if not merged:
            return node
        return node._replace(size=node.size + merged.size, height=max(node.height, merged.height))

    def _inherited(self, merged: _Node) -> dict[str, _Node]:
        items: dict[str, _Node] = {}
        for source in merged.value if isinstance(merged.value, list) else [merged.value]:
            if not isinstance(source, Located):
                self._refuse(merged.line, "`<<` takes a mapping or a list of mappings.")
            for key, value in source.items():
                line = source.lines.get(key, source.line)
                items.setdefault(key, _Node(value, line, source.spelling(key)))
        return items
