"""How a checkpoint spells its replies, as plain data that a run can store."""

import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json

# What special tokens and tags look like.
MARKER = re.compile(
    r"<\|(?:open|close)\|>\w{1,30}<\|sep\|>"  # A tag whose brackets are tokens.
    r"|<[^<>\n\[\]]{1,60}>"
    r"|\[/?[A-Z][A-Z_]{2,40}\]"
)

# The template has no place for tools, so BFCL's `python` prompt and its reader are used.
PYTHON_PROMPT = "python prompt"
JSON = "json"  # {"name": "f", "arguments": {"a": 1}}
NAMED_JSON = "name and json"  # f<sep>{"a": 1}
NAMED_OBJECT = "name and object"  # f{a:<q>text<q>}
TAGS = "tags"  # <function=f><parameter=a>1</parameter></function>
ELEMENTS = "elements"  # <invoke name="f"><a><item>1</item></a></invoke>
PYTHONIC = "pythonic"  # f(a=1)
_KINDS = (PYTHON_PROMPT, JSON, NAMED_JSON, NAMED_OBJECT, TAGS, ELEMENTS, PYTHONIC)


@dataclass(frozen=True)
class Syntax:
    """Every marker is literal text from the template. White space within one is flexible."""

    kind: str = PYTHON_PROMPT
    # What ends the model's turn, and what ends it only after a call.
    stops: tuple[str, ...] = ()
    call_stop: str = ""
    thinking_opening: str = ""
    thinking_closing: str = ""
    prompt_opens_thinking: bool = False
    # What stands around an answer in words.
    answer_opening: str = ""
    answer_closing: str = ""
    # The special tokens and tags of a reply, which a server must leave in the text.
    markers: tuple[str, ...] = ()

    several_calls: bool = True
    # Markers that come before `opening`, and only ever announce a call.
    announcements: tuple[str, ...] = ()
    opening: str = ""
    # The generation prompt ends with `opening`, so a reply may start with a function's name.
    prompt_opens_call: bool = False
    closing: str = ""
    # Follows the last call.
    last_closing: str = ""
    # Where a JSON call has its name and arguments. With neither, the name is the only key.
    name_path: tuple[str, ...] = ()
    arguments_path: tuple[str, ...] = ()
    after_name: str = ""
    # An id, an index or a channel may stand between the name and `after_name`.
    header: bool = False
    # What stands on both sides of text that is not escaped.
    quote: str = ""
    # Values of every type are quoted, and get their type from the schema.
    all_text: bool = False
    before_key: str = ""
    before_text: str = ""
    # Only where the template marks values that are not text.
    before_others: tuple[str, ...] = ()
    after_value: str = ""
    # How text is kept from being taken for tags: "cdata", "entities" or not at all.
    escaping: str = ""
    # The name of a list's elements.
    item: str = ""

    def __str__(self) -> str:
        if self.kind == PYTHON_PROMPT:
            return self.kind
        call = f"NAME{self.after_name}"
        if self.kind == JSON:
            call = "{...}"
        elif self.kind == TAGS:
            call += f"{self.before_key}KEY{self.before_text}VALUE{self.after_value}"
        elif self.kind == ELEMENTS:
            call += f"{self.before_key}KEY>VALUE{self.before_key}/KEY>"
        else:
            call += "(...)" if self.kind == PYTHONIC else "{...}"
        parts = (*self.announcements, self.opening, call, self.closing, self.last_closing)
        return f"{self.kind}: " + "".join(parts).replace("\n", "")

    def to_json(self) -> Json:
        plain = asdict(Syntax())
        changed = {name: value for name, value in asdict(self).items() if value != plain[name]}
        return {"kind": self.kind} | {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in changed.items()
        }

    @classmethod
    def from_json(cls, stored: Any) -> "Syntax":
        types = {name: type(value) for name, value in asdict(cls()).items()}

        def fits(name: str, value: Any) -> bool:
            if isinstance(value, list):
                return types.get(name) is tuple and all(v and isinstance(v, str) for v in value)
            return types.get(name) is type(value)

        known = isinstance(stored, dict) and stored.get("kind") in _KINDS
        if not known or not all(fits(*each) for each in stored.items()):
            raise UsageError(
                "the stored reply syntax is damaged, or is from a later release of pytest-bfcl."
            )
        return cls(**{name: types[name](value) for name, value in stored.items()})


def flexible(marker: str) -> str:
    """A pattern for the marker, with any white space at its gaps and between its tags."""
    pieces = re.split(r"\s+|(?<=>)(?=<)", marker.strip())
    return r"\s*".join(map(re.escape, pieces))


@lru_cache(maxsize=256)
def any_of(*markers: str) -> re.Pattern[str]:
    """Finds the first of the markers. With none, it finds nothing."""
    given = sorted(filter(str.strip, markers), key=len, reverse=True)
    return re.compile("|".join(map(flexible, given)) or "(?!)")
