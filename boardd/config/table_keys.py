"""Says which keys of a board's table the owner's page may set."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args

from pydantic import BaseModel, SecretStr
from pydantic.fields import FieldInfo

from boardd.config.play_settings import PlaySettings
from boardd.config.stored import Table
from boardd.plugins import DRIVERS
from boardd.protocol.models import identifier

# These say which device a board is. The page takes them from a scan, and never from a person.
DEVICE_KEYS = ("port", "device", "name", "address", "vendor_id", "product_id", "socket")

Place = tuple[str, ...]


def fields_of(family: str) -> dict[Place, FieldInfo]:
    """Return each setting of a family's table by its place, such as `("sound", "volume")`."""
    fields = DRIVERS[family].settings_model.model_fields | PlaySettings.model_fields
    return dict(_fields_in(fields))


def is_file_only(field: FieldInfo) -> bool:
    """A setting that holds a path counts too, in case a plugin has not marked it."""
    extra = field.json_schema_extra
    is_marked = isinstance(extra, dict) and bool(extra.get("file_only"))
    return is_marked or _holds_file_only(field.annotation)


def is_secret(field: FieldInfo) -> bool:
    return SecretStr in (field.annotation, *get_args(field.annotation))


def flattened(table: Mapping[str, Any]) -> dict[Place, Any]:
    """Return each value of a table and of its sub-tables, by its place."""
    values: dict[Place, Any] = {}
    for key, value in table.items():
        within = flattened(value) if isinstance(value, dict) else {(): value}
        values |= {(identifier(key), *place): each for place, each in within.items()}
    return values


def nested(values: Mapping[Place, Any]) -> Table:
    """This undoes `flattened`. No place may lie within another."""
    table: Table = {}
    for (*outer, key), value in values.items():
        within = table
        for step in outer:
            within = within.setdefault(step, {})
        within[key] = value
    return table


def overlaps(one: Place, other: Place) -> bool:
    """Return whether two places are the same, or one lies within the other."""
    return one[: len(other)] == other[: len(one)]


def _fields_in(fields: Mapping[str, FieldInfo]) -> Iterator[tuple[Place, FieldInfo]]:
    for name, field in fields.items():
        key, extra = field.alias or name, field.json_schema_extra
        held: Any = field.annotation
        kinds = get_args(held) if isinstance(held, UnionType) else (held,)
        kind, *others = (each for each in kinds if each is not NoneType)
        is_marked = isinstance(extra, dict) and extra.get("file_only")
        if isinstance(kind, type) and issubclass(kind, BaseModel) and not (others or is_marked):
            yield from (((key, *place), each) for place, each in _fields_in(kind.model_fields))
        else:
            yield (key,), field


def _holds_file_only(kind: Any) -> bool:
    if isinstance(kind, FieldInfo):
        return is_file_only(kind)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return any(map(is_file_only, kind.model_fields.values()))
    return kind is Path or any(map(_holds_file_only, get_args(kind)))
