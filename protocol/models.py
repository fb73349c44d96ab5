"""Base models: lenient about how people type, strict about what they mean."""

import unicodedata
from functools import cache, partial
from operator import is_
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from boardd.protocol.errors import quoted, unknown

LONGEST_NAME = 64

# This is a message as a client sees it, parsed but not validated.
Json = dict[str, Any]


def keyword(value: object) -> object:
    """Normalise a typed value, so that `Cut Throat` and `cut_throat` both mean `cut-throat`."""
    if isinstance(value, str):
        return "-".join(value.lower().replace("_", " ").split())
    return value


def identifier(text: str) -> str:
    """Normalise a typed key, so that `Round Limit` and `round-limit` both mean `round_limit`."""
    return "_".join(text.lower().replace("-", " ").split())


def _one_line(value: object) -> object:
    if not isinstance(value, str):
        return value
    line = unicodedata.normalize("NFC", " ".join(value.split()))
    if any(unicodedata.category(character) == "Cc" for character in line):
        raise ValueError("cannot hold control characters")
    return line


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


# Each goes last in its `Annotated`, so that the limits before it stay in the JSON Schema.
AS_KEYWORD = BeforeValidator(keyword)
AS_NUMBER = BeforeValidator(_not_a_truth_value)
AS_ONE_LINE = BeforeValidator(_one_line)

Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME), AS_ONE_LINE]
# JSON and TOML make a number of the name 121, unless it is in quotes.
GameName = Annotated[
    str, BeforeValidator(lambda name: str(name) if type(name) is int else keyword(name))
]
Millimetres = Annotated[float, Field(ge=-2000, le=2000), AS_NUMBER]


def name_key(name: str) -> str:
    """Return a key that is the same for names which differ only in case or spacing."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


# With `Field(exclude_if=is_none)`, a field is left out of the JSON while it is None.
is_none = partial(is_, None)


class Output(BaseModel):
    """Something that boardd says."""

    model_config = ConfigDict(defer_build=True)


class Input(BaseModel):
    """Something that a person or another program wrote."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        serialize_by_alias=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        known = _keys_of(cls)
        if not isinstance(data, dict) or data.keys() <= known:
            return data
        tidy = {}
        for typed, value in data.items():
            key = identifier(typed)
            if key in tidy:
                raise ValueError(f"the key {quoted(key)} is given twice")
            if key not in known and cls.model_config["extra"] == "forbid":
                raise ValueError(unknown("key", typed, known))
            tidy[key] = value
        return tidy


@cache
def _keys_of(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in model.model_fields.items())
