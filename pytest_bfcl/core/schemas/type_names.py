"""The names that BFCL's and users' schemas give to JSON's types."""

_JSON_TYPES = {
    spelling: name
    for name, spellings in {
        "integer": "integer int byte short long Bigint",
        "number": "number float double",
        "boolean": "boolean bool Boolean",
        "array": "array list tuple Array ArrayList Queue Stack",
        "object": "object dict HashMap Hashtable",
        "string": "string str String char",
        "null": "null",
    }.items()
    for spelling in spellings.split()
}
SCALAR_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
_TYPE_NAMES: dict[type, str] = {**SCALAR_TYPES, list: "array", dict: "object"}


def json_type(declared: object) -> str | None:
    """Returns the JSON Schema name of a type, or None for `any`, a list or an unknown name."""
    return _JSON_TYPES.get(declared) if isinstance(declared, str) else None


def is_any(declared: object) -> bool:
    return declared in ("any", "Any")


def type_of(value: object) -> str | None:
    return _TYPE_NAMES.get(type(value))
