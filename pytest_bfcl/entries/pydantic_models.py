"""Turns pydantic's models and instances into JSON."""

from typing import TYPE_CHECKING, Any

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.schemas.schema import written_out
from pytest_bfcl.core.schemas.type_hints import is_model

if TYPE_CHECKING:
    from pydantic import BaseModel

_DROPPED = ("title", "discriminator")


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
    # Many chat templates show nothing of a `$ref`.
    schema: Json = written_out(root, root, _DROPPED)
    return schema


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
