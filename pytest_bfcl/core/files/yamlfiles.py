"""Reads YAML without surprises, and remembers where each value stands and how it was spelled.

Scalars follow the YAML 1.2 core schema, so `NO`, `2024-01-05` and `12:30` are text. Keys are
always text.
"""

import re
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, cast

import yaml

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.files.userfiles import read_text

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
# These are text here, although YAML 1.1 and many people read them as booleans.
_OLD_BOOLEANS = ("yes", "no", "on", "off")
_NUMBERS: list[tuple[re.Pattern[str], Callable[[str], Any]]] = [
    (re.compile(r"[-+]?[0-9]+"), int),
    (re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+"), lambda text: int(text, 0)),
    (re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"), float),
    (re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"), lambda t: float(t.replace(".", ""))),
]
# Python refuses to convert a few thousand digits.
_LONGEST_NUMBER = 1_000
_MERGE = "<<"
_STANDARD_TAG = "tag:yaml.org,2002:"
_TAGGED_TYPES = {"int": int, "float": float, "bool": bool, "null": type(None)}
_NUMBER_SIGN = re.compile(r"[ \t]#[0-9]")
_ODD_COLON = re.compile(r"^[ -]*\w+(：|:[^ \t])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class Item(NamedTuple):
    """A value with its line and, for a number, boolean, null or bare `no`, its spelling."""

    value: Any
    line: int
    spelling: str | None = None
    # The length and depth that it has with every alias written out.
    size: int = 1
    height: int = 0


class _Placed:
    file: str
    line: int
    children: dict[Any, Item]

    def where(self, key: str | int | None = None) -> str:
        """Returns `file:line` of that key or index, or of the collection itself."""
        return f"{self.file}:{self.children.get(key, self).line}"


class Located(dict[str, Any], _Placed):
    """A YAML mapping."""


class LocatedList(list[Any], _Placed):
    """A YAML sequence."""


def load_yaml(path: Path) -> Any:
    """Returns the one document, or None if it is empty. Aliases share their anchor's value."""
    text = read_text(path, MAX_YAML_BYTES)
    if found := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise UsageError(f"{path}:{line}: a control character, {found[0]!r}. Remove it.")
    try:
        return _Composer(str(path), text).document()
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


class _Composer(yaml.composer.Composer, yaml.resolver.BaseResolver):
    """Adds limits to PyYAML's composer, and turns each node into an `Item` when it is complete.

    Only the parser is libyaml's. Its composer would overflow the C stack on a deeply nested file.
    """

    def __init__(self, file: str, text: str) -> None:
        super().__init__()
        parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event = parser.get_event
        self._file = file
        self._depth = 0
        self._room = MAX_ANCHOR_CHARACTERS + MAX_GROWTH * len(text)
        self._lines = text.split("\n") if _NUMBER_SIGN.search(text) else []

    def document(self) -> Any:
        documents: Any = iter(self.get_node, None) if self.check_node() else ()
        filled = [each for each in documents if each.value is not None]
        if len(filled) > 1:
            self._refuse(filled[1].line, "a second document. Remove the `---` before it.")
        return filled[0].value if filled else None

    def _refuse(self, line: int, message: str) -> NoReturn:
        raise UsageError(f"{self._file}:{line}: {message}")

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        line = event.start_mark.line + 1
        item = self._alias(line) if type(event) is yaml.AliasEvent else self._item(event, line)
        is_bare_key = index is None and not getattr(event, "style", None)
        return item._replace(spelling=_MERGE) if is_bare_key and item.value == _MERGE else item

    def _item(self, event: Any, line: int) -> Item:
        # YAML lets an anchor be defined again. PyYAML would refuse that, so it is not told.
        anchor, event.anchor = event.anchor, None
        if type(event) is yaml.ScalarEvent:
            item = self._scalar(self.get_event(), line)
        else:
            self._tag(event, line, "map", "seq")
            self._require_shallow(1, line)
            self._depth += 1
            item = self._collection(super().compose_node(None, 0), line)
            self._depth -= 1
        if anchor:
            self.anchors[anchor] = item  # type: ignore[assignment]
        return item

    def _require_shallow(self, height: int, line: int) -> None:
        if self._depth + height > MAX_NESTING:
            self._refuse(line, f"nested deeper than the limit of {MAX_NESTING}. Flatten it.")

    def _alias(self, line: int) -> Item:
        if (name := self.get_event().anchor) not in self.anchors:
            self._refuse(line, f"*{name} follows no finished &{name}. If it is text, quote it.")
        item = cast(Item, self.anchors[name])
        self._require_shallow(item.height, line)
        self._room -= item.size
        if item.size > MAX_ANCHOR_CHARACTERS or self._room < 0:
            self._refuse(
                line,
                f"aliases expand beyond the limit: {MAX_ANCHOR_CHARACTERS:,} characters for one, "
                f"{MAX_GROWTH:,} times the file's length for all. Nest fewer of them.",
            )
        return item._replace(line=line)

    def _tag(self, event: Any, line: int, *known: str) -> str | None:
        if event.tag is None:
            return None
        name: str = event.tag.removeprefix(_STANDARD_TAG)
        if name not in known:
            tag = event.tag.replace(_STANDARD_TAG, "!!")
            self._refuse(line, f"the tag {tag} is not supported. Remove it, or quote the text.")
        return name

    def _scalar(self, event: Any, line: int) -> Item:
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
                return Item(value, line, text, len(text) + 1)
        return Item(value, line, None if type(value) is str else text, len(text) + 1)

    def _require_whole(self, end: Any) -> None:
        """YAML would silently cut `Cancel order #5` down to `Cancel order`."""
        if end.line < len(self._lines) and _NUMBER_SIGN.match(self._lines[end.line], end.column):
            self._refuse(
                end.line + 1,
                "` #` starts a comment here. Quote the text, or put a space after the `#`.",
            )

    def _collection(self, node: Any, line: int) -> Item:
        made: Any
        if isinstance(node, yaml.SequenceNode):
            children, items = dict(enumerate(node.value)), node.value
            made = LocatedList(item.value for item in items)
        else:
            children, items = self._mapping(node.value), [*chain(*node.value)]
            made = Located((str(key), item.value) for key, item in children.items())
        made.file, made.line, made.children = self._file, line, children
        height = max((item.height for item in items), default=0)
        return Item(made, line, None, 1 + sum(item.size for item in items), 1 + height)

    def _mapping(self, pairs: list[tuple[Item, Item]]) -> dict[Any, Item]:
        """Each value gets its key's line. Own keys beat merged ones, and early merges late ones."""
        items: dict[str | None, Item] = {}
        for key, item in pairs:
            name = key.value if key.spelling is None else key.spelling
            if type(name) is not str:
                self._refuse(key.line, "a key must be text. Quote text that starts with a bracket.")
            slot = None if key.spelling == _MERGE else name
            if first := items.get(slot):
                self._refuse(key.line, f"the key {name!r} is also on line {first.line}. Keep one.")
            items[slot] = item if item.line == key.line else item._replace(line=key.line)
        inherited: dict[Any, Item] = {}
        if merged := items.pop(None, None):
            for source in merged.value if isinstance(merged.value, list) else [merged.value]:
                if not isinstance(source, Located):
                    self._refuse(merged.line, "`<<` takes a mapping or a list of mappings.")
                inherited |= {k: v for k, v in source.children.items() if k not in inherited}
        return inherited | items
