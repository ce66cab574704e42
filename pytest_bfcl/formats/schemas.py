"""Function docs as a model is shown them: with BFCL's language notes, or as JSON Schema."""

import hashlib
import json
import re
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from pytest_bfcl.core.records import Entry, Json, Language
from pytest_bfcl.core.type_names import is_any, json_type

_Result = TypeVar("_Result")
_DOCS_REMEMBERED = 2048

# Protocol: the official harness's wording, which reaches the model.
_SYNTAX = {"python": "Python 3", "java": "Java 8 SDK", "javascript": "JavaScript"}
_LANGUAGE = {"java": "Java", "javascript": "JavaScript"}
_SYNTAX_NOTE = " Note that the provided function is in {} syntax."
_ANY_NOTE = " This parameter can be of any type of {} object in string representation."
_TYPE_NOTE = " This is {} {} type parameter in string representation."
_ITEMS_NOTE = " The list elements are of type {}; they are not in string representation."
_ENTRIES_NOTE = (
    " The dictionary entries have the following schema; they are not in string representation. {}"
)
_FLOAT_NOTE = " This is a float type value."
_REFUSED_IN_NAMES = re.compile(r"[^A-Za-z0-9_-]")
_LONGEST_NAME = 64
# The keys of a JSON Schema that hold further schemas, as they are or by name.
SUBSCHEMAS = {"items", "additionalProperties", "anyOf", "oneOf", "allOf"}
NAMED_SUBSCHEMAS = {"properties", "$defs"}


def once_per_doc(convert: Callable[..., _Result]) -> Callable[..., _Result]:
    """Hundreds of entries share the backends' docs. Nobody may change what comes back."""
    # Each doc is kept too, so that no other object gets its id.
    known: dict[Hashable, tuple[Json, _Result]] = {}

    @wraps(convert)
    def converted(doc: Json, *options: Hashable) -> _Result:
        key = id(doc), options
        if (found := known.get(key)) is None:
            if len(known) >= _DOCS_REMEMBERED:
                known.clear()
            found = known[key] = doc, convert(doc, *options)
        return found[1]

    return converted


def _noted(schema: Json, note: str) -> Json:
    return schema | {"description": schema.get("description", "") + note}


def _as_source_text(schema: Json, language: Language) -> Json:
    """Java and JavaScript arguments are asked for as source text in strings."""
    name, declared = _LANGUAGE[language], schema.get("type", "any")
    note = _ANY_NOTE.format(name) if declared == "any" else _TYPE_NOTE.format(name, declared)
    rest = dict(schema)
    if declared in ("Array", "ArrayList", "array") and "items" in rest:
        note += _ITEMS_NOTE.format(rest.pop("items").get("type", "any"))
    elif declared == "dict" and "properties" in rest:
        note += _ENTRIES_NOTE.format(json.dumps(rest.pop("properties")))
    return _noted(rest, note) | {"type": "string"}


@once_per_doc
def with_language_note(doc: Json, language: Language) -> Json:
    doc = _noted(doc, _SYNTAX_NOTE.format(_SYNTAX[language]))
    if language != "python":
        properties = {
            name: _as_source_text(schema, language)
            for name, schema in doc["parameters"]["properties"].items()
        }
        doc["parameters"] = doc["parameters"] | {"properties": properties}
    return doc


def shown_functions(entry: Entry) -> list[Json]:
    """The functions that are offered from the start."""
    if entry.verbatim:
        return list(entry.functions)
    functions = [with_language_note(doc, entry.language) for doc in entry.functions]
    if entry.variant:
        # The official harness loads these entries twice over, and notes them each time.
        return [with_language_note(doc, entry.language) for doc in functions]
    return functions


def _retyped(schema: Json) -> Json:
    return schema | {"type": json_type(schema.get("type")) or "string"}


def _official_properties(properties: Json) -> Json:
    """As far down as the official harness converts, and no further."""
    converted = {}
    for name, original in properties.items():
        schema = converted[name] = _retyped(original)
        if original.get("type") == "float":
            schema |= _noted(schema | {"format": "float"}, _FLOAT_NOTE)
        if schema["type"] not in ("array", "object"):
            continue
        if "properties" in schema:
            schema["properties"] = _official_properties(schema["properties"])
        elif "items" in schema:
            items = schema["items"] = _retyped(schema["items"])
            if items["type"] == "array" and "items" in items:
                items["items"] = _retyped(items["items"])
            elif items["type"] == "object" and "properties" in items:
                items["properties"] = _official_properties(items["properties"])
    return converted


def _standard(schema: Any) -> Any:
    """Only the type names change, to those that JSON Schema knows."""
    if isinstance(schema, list):
        return [_standard(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = dict(schema)
    declared = schema.get("type")
    if is_any(declared):
        del schema["type"]
    elif isinstance(declared, list):
        schema["type"] = [json_type(each) or each for each in declared]
    elif declared is not None:
        schema["type"] = json_type(declared) or "string"
    for key in schema.keys() & SUBSCHEMAS:
        schema[key] = _standard(schema[key])
    for key in schema.keys() & NAMED_SUBSCHEMAS:
        schema[key] = {name: _standard(each) for name, each in schema[key].items()}
    return schema


@once_per_doc
def as_tool(doc: Json, name: str, verbatim: bool) -> Json:
    parameters = doc["parameters"] | {"type": "object"}
    if verbatim:
        parameters = _standard(parameters)
    else:
        parameters["properties"] = _official_properties(parameters["properties"])
    return {"type": "function", "function": doc | {"name": name, "parameters": parameters}}


def short_name(name: str) -> str:
    """Within OpenAI's limit. Generated names often differ only at their ends, so both ends stay."""
    if len(name) <= _LONGEST_NAME:
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
    return f"{name[:24]}_{digest}_{name[-32:]}"


@lru_cache(maxsize=512)
def api_names(entry: Entry) -> dict[str, str]:
    """For each function, a name that tool APIs accept: `math.factorial` is `math_factorial`."""
    names = {doc["name"]: doc["name"] for doc in entry.all_functions}
    for name in names:
        plain = _REFUSED_IN_NAMES.sub("_", name)
        if plain != name:
            taken, candidate, number = set(names.values()), plain, 1
            while candidate in taken:
                number += 1
                candidate = f"{plain}_{number}"
            names[name] = candidate
    return {name: short_name(plain) for name, plain in names.items()}
