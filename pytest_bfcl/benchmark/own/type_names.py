"""The type names that a team's schema may use. The checks and the formats know each of them."""

_ANY = ("any", "Any")
SPELLINGS = {
    spelling: name
    for name, spellings in {
        "string": "string str String char",
        "integer": "integer int long short byte",
        "number": "number float double",
        "boolean": "boolean bool",
        "array": "array list tuple Array",
        "object": "object dict",
        "null": "null",
    }.items()
    for spelling in spellings.split()
}


def json_type(declared: object) -> str | None:
    """JSON Schema's name for a type; None for `any`, a list of types or an unknown name."""
    return SPELLINGS.get(declared) if isinstance(declared, str) else None


def is_any(declared: object) -> bool:
    return declared in _ANY
