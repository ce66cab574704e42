"""Lists functions in the three styles of BFCL's system prompt, with the exact official layout."""

import json
import textwrap
from collections.abc import Callable, Iterator, Sequence

from pytest_bfcl.core.caching import once_per_doc
from pytest_bfcl.core.records import Json

_PYTHON_TYPES = {"string": "str", "number": "float", "integer": "int", "boolean": "bool"}


@once_per_doc
def _indented_json(doc: Json, ascii_only: bool) -> str:
    return textwrap.indent(json.dumps(doc, indent=4, ensure_ascii=ascii_only), "    ")


def as_json(functions: Sequence[Json], ascii_only: bool = True) -> str:
    listed = ",\n".join(_indented_json(doc, ascii_only) for doc in functions)
    return f"[\n{listed}\n]" if functions else "[]"


def _description(schema: Json) -> str:
    choices = f" Enum values: {schema['enum']}." if "enum" in schema else ""
    return f"{schema.get('description', '')}{choices}"


def _xml_parameters(parent: Json, indent: str) -> Iterator[str]:
    yield f"{indent}<params>"
    for name, schema in parent.get("properties", {}).items():
        declared = schema.get("type", "string")
        if "type" in schema.get("items", {}):
            declared += f"[{schema['items']['type']}]"
        elif "additionalProperties" in schema:
            declared += f"[{schema['additionalProperties'].get('type', 'string')}]"
        required = str(name in parent.get("required", [name])).lower()
        attributes = f'name="{name}" type="{declared}" required="{required}"'
        if "default" in schema:
            attributes += f' default="{schema["default"]!r}"'
        yield f"{indent}  <param {attributes.replace(',', '')}>"
        yield f"{indent}    <desc>{_description(schema)}</desc>"
        if "properties" in schema:
            yield from _xml_parameters(schema, indent + "    ")
        yield f"{indent}  </param>"
    yield f"{indent}</params>"


def as_xml(functions: Sequence[Json]) -> str:
    return "\n".join(
        line
        for doc in functions
        for line in (
            f'<function name="{doc["name"]}">',
            f"  <desc>{doc.get('description', '')}</desc>",
            *_xml_parameters(doc["parameters"], "  "),
            "</function>\n",
        )
    )


def _python_type(schema: Json) -> str:
    declared: str = schema.get("type", "string")
    if declared in ("array", "list", "tuple") and "items" in schema:
        return f"list[{_python_type(schema['items'])}]"
    if declared in ("object", "dict"):
        values = schema.get("additionalProperties")
        return "dict" if values is None else f"dict[str, {_python_type(values)}]"
    return _PYTHON_TYPES.get(declared, declared)


def _python_parameters(parent: Json, indent: str) -> Iterator[str]:
    for name, schema in parent.get("properties", {}).items():
        default = f", default={schema['default']!r}" if "default" in schema else ""
        yield f"{indent}{name} ({_python_type(schema)}{default}): {_description(schema)}\n"
        yield from _python_parameters(schema, indent + "    ")


def as_python(functions: Sequence[Json]) -> str:
    def docstring(doc: Json) -> str:
        parameters = "".join(_python_parameters(doc["parameters"], " " * 8))
        heading = "    Args:\n" if parameters else ""
        body = f"    {doc.get('description', '')}\n\n{heading}{parameters}"
        return f'# Function: {doc["name"]}\n    """\n{body}    """\n\n\n\n'

    return "\n\n".join(map(docstring, functions))


STYLES: dict[str, Callable[[Sequence[Json]], str]] = {
    "json": as_json,
    "xml": as_xml,
    "python": as_python,
}
