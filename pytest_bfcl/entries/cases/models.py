"""Turns pydantic's models and instances into JSON."""

from typing import TYPE_CHECKING, Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schema import referenced
from pytest_bfcl.core.type_hints import is_model

if TYPE_CHECKING:
    from pydantic import BaseModel

_DROPPED = ("$defs", "$ref", "title", "discriminator")
_NESTED = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf")


def model_schema(model: "type[BaseModel]") -> Json:
    from pydantic.json_schema import GenerateJsonSchema

    class WithEmptyDefaults(GenerateJsonSchema):
        """pydantic leaves out what a `default_factory` makes."""

        def default_schema(self, schema: Any) -> Json:
            factory = schema.get("default_factory")
            default = {"default": factory()} if factory in (list, dict) else {}
            return super().default_schema(schema) | default

    try:
        root = model.model_json_schema(schema_generator=WithEmptyDefaults)
    except (TypeError, RuntimeError) as cause:
        reason = str(cause).partition("\n")[0]
        raise UsageError(f"{model.__name__} has no JSON Schema: {reason}") from None
    schema: Json = _written_out(root, root, ())
    return schema


def _written_out(schema: Any, root: Json, parents: tuple[str, ...]) -> Any:
    """Replaces each `$ref` by its target, because many chat templates show nothing of it."""
    if isinstance(schema, list):
        return [_written_out(each, root, parents) for each in schema]
    if not isinstance(schema, dict):
        return schema
    own = {key: value for key, value in schema.items() if key not in _DROPPED}
    for key in own.keys() & _NESTED:
        own[key] = _written_out(own[key], root, parents)
    if named := own.get("properties"):
        own["properties"] = {key: _written_out(each, root, parents) for key, each in named.items()}
    if (reference := schema.get("$ref")) is None:
        return own
    if reference in parents:
        return {"type": "object"} | own
    return _written_out(referenced(reference, root) or {}, root, (*parents, reference)) | own


def model_doc(model: "type[BaseModel]", name: str | None = None) -> Json:
    """A model as a tool: its fields are the parameters."""
    schema = model_schema(model)
    description = schema.pop("description", "")
    parameters = schema | {"properties": schema.get("properties", {})}
    parameters.setdefault("required", [])
    return {"name": name or model.__name__, "description": description, "parameters": parameters}


def as_json(value: Any) -> Any:
    """The `default` of `json.dumps`, for models, the objects of SDKs, and numpy's arrays."""
    if is_model(value):
        return model_doc(value)
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} is not JSON")
