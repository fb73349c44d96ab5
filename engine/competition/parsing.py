"""Reads a set-up, a command or an entry from its JSON, or refuses it in plain words."""

from typing import Any, TypeVar, cast, get_args

from pydantic import BaseModel, ValidationError

from boardd.engine.competition.entrant_list import read_names
from boardd.protocol.competition import Entry, OrganizerCommand, Setup
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import identifier, keyword

Model = TypeVar("Model", bound=BaseModel)


def parse_setup(fields: object) -> Setup:
    if isinstance(fields, dict) and isinstance(text := fields.get("players"), str):
        fields = fields | {"players": read_names(text, keyword(fields.get("pairing")) == "pairs")}
    return _validated(Setup, fields)


def parse_organizer_command(fields: object) -> OrganizerCommand:
    return cast(OrganizerCommand, _one_of(get_args(OrganizerCommand), fields))


def parse_entry(fields: object) -> Entry:
    """Read any entry of a log but the first, which is a `Created`."""
    return cast(Entry, _one_of(get_args(Entry), fields))


def _one_of(models: tuple[type[BaseModel], ...], fields: Any) -> BaseModel:
    if not isinstance(fields, dict) or "type" not in fields:
        message = 'a command is a JSON object with a `type`, such as {"type": "pause"}'
        raise Refusal(message, "invalid", field="type")
    by_type = {model.model_fields["type"].default: model for model in models}
    if (kind := identifier(str(fields["type"]))) not in by_type:
        raise Refusal(unknown("command", fields["type"], by_type), "invalid", field="type")
    return _validated(by_type[kind], fields | {"type": kind})


def _validated(model: type[Model], fields: object) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise refusal_for(error) from None
