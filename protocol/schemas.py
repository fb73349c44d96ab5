"""JSON Schemas for screens, from which they make their forms."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema


class _WithGivenTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def form_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Return a schema without the class's name and docstring, or titles made from fields' names."""
    schema = model.model_json_schema(schema_generator=_WithGivenTitles)
    for each in (schema, *schema.get("$defs", {}).values()):
        if "properties" in each:
            each.pop("title", None)
            each.pop("description", None)
    return schema
