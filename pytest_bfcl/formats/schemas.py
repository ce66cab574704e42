"""Function docs as a model is shown them: with BFCL's language notes, or as JSON Schema."""

import hashlib
import json
import re
from functools import lru_cache

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Entry, Json, Language
from pytest_bfcl.core.schemas.schema import standard
from pytest_bfcl.core.schemas.type_names import json_type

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
    if not entry.bfcl_prompt:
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


@once_per_doc
def as_tool(doc: Json, name: str, bfcl_prompt: bool) -> Json:
    parameters = doc["parameters"] | {"type": "object"}
    if bfcl_prompt:
        parameters["properties"] = _official_properties(parameters["properties"])
    else:
        parameters = standard(parameters)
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
