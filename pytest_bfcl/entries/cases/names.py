"""Checks that ids and category names work in `-k`, in comma-separated lists and as file names."""

import re
import unicodedata

from pytest_bfcl.entries.cases.nodes import YamlNode

_LONGEST_BYTES = 200
_RESERVED_CATEGORY = "selected"


def _safe(character: str) -> bool:
    # Marks are the vowels of scripts such as Thai and Devanagari.
    return character in "_.+-" or unicodedata.category(character)[0] in "LNM"


def safe_name(node: YamlNode) -> str:
    name = str(node.value) if type(node.value) is int and not node.spelling else node.text()
    if not name or name[0] in ".-" or not all(map(_safe, name)):
        node.refuse(
            f"{name!r:.80} cannot serve as {node.label}. Use letters of any script, digits and "
            "`_.+-`, and start with neither `.` nor `-`."
        )
    if len(name.encode()) > _LONGEST_BYTES:
        node.refuse(f"{node.label} is over the limit of {_LONGEST_BYTES} bytes. Shorten it.")
    return name


def category_name(node: YamlNode) -> str:
    name = safe_name(node)
    if name.lower() == _RESERVED_CATEGORY:
        node.refuse(f"the category {name!r} has the name of a summary score. Choose another.")
    return name


def category_from_stem(stem: str, where: str) -> str:
    # macOS may return file names with decomposed accents.
    stem = unicodedata.normalize("NFC", stem)
    spaced = "".join(character if _safe(character) else " " for character in stem)
    name = re.sub(" +", "_", spaced.strip(" .-"))
    return category_name(YamlNode(name, where, "a category, which is named after the file"))
