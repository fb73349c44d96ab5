"""JSON Schemas and the reference manual, both made from the models that the daemon runs on."""

import inspect
import json
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter

from boardd.config.config import (
    Config,
    HomeAssistantSettings,
    MqttSettings,
    SharingSettings,
    WebSettings,
)
from boardd.config.light_settings import LightSettings
from boardd.config.play_settings import table_model
from boardd.config.sound_settings import SoundSettings
from boardd.drivers.driver import Driver
from boardd.drivers.settings import Settings
from boardd.engine.game import Game
from boardd.engine.medley import MedleyLeg
from boardd.plugins import Plugins, summary_of
from boardd.protocol import calls, commands, competition, record, replies, state, status, visits
from boardd.protocol.events import EVENTS, Event
from boardd.protocol.signals import CueGiven, Hit

Schema = dict[str, Any]
Games = Plugins[type[Game[Any]]]
Drivers = Plugins[type[Driver[Any]]]

COLUMNS = ("Key", "Type", "Default", "Meaning")
COMPETITION_MODELS = (
    competition.CompetitionState,
    competition.ShownEntrant,
    competition.ShownRound,
    competition.ShownMatch,
    competition.ShownSide,
    competition.Dispute,
    competition.Table,
    competition.TableRow,
)
STATE_MODELS = (
    state.State,
    state.TurnState,
    state.ThrownDart,
    state.Thrower,
    state.SideState,
    state.LegalAction,
    state.Target,
    state.UpNext,
    state.CorkState,
    state.CorkDart,
    state.MedleyState,
    state.MedleyLegState,
    state.SharedMatch,
    visits.Visit,
    visits.View,
    visits.Limits,
)
# What each kind of MQTT message holds.
MESSAGES: dict[str, Any] = {
    "command": reduce(or_, commands.COMMANDS.values()),
    "reply": replies.Reply,
    "state": state.State,
    "event": reduce(or_, EVENTS),
    "record": record.MatchRecord,
    "hit": Hit,
    "cue": CueGiven,
    "call": calls.CallerMessage,
    "status": status.Status,
    "competition": competition.CompetitionState,
}


def require_type(definitions: Schema) -> None:
    """Mark `type` as required. The models give it a default, but no message may leave it out."""
    for model in definitions.values():
        if "default" in model.get("properties", {}).get("type", ()):
            model["required"] = ["type", *model.get("required", ())]


def schemas(games: Games, drivers: Drivers) -> dict[str, Schema]:
    found = {name: TypeAdapter(model).json_schema() for name, model in MESSAGES.items()}
    found["config"] = Config.model_json_schema()
    for name in ("command", "event"):
        require_type(found[name]["$defs"])
    for each in games.map_working(_game_schemas).values():
        found |= each
    for each in drivers.map_working(_driver_schemas).values():
        found |= each
    return found


def _game_schemas(name: str, game: type[Game[Any]]) -> dict[str, Schema]:
    return {
        f"{name}.options": game.options_model.model_json_schema(),
        f"{name}.detail": game.detail_model.model_json_schema(),
        f"{name}.side_detail": game.side_detail_model.model_json_schema(),
    }


def _driver_schemas(name: str, driver: type[Driver[Any]]) -> dict[str, Schema]:
    return {f"{name}.settings": table_model(driver.settings_model).model_json_schema()}


def rows_of(model: type[BaseModel], but_not: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
    """Return a row for each of a model's fields, with a cell for each of `COLUMNS`."""
    schema = model.model_json_schema()
    return [
        (
            key,
            _type_of(field, schema.get("$defs", {})),
            "required"
            if key in schema.get("required", ())
            else json.dumps(field["default"])
            if "default" in field
            else "",
            _meaning_of(field),
        )
        for key, field in schema["properties"].items()
        if key not in but_not
    ]


def _meaning_of(field: Schema) -> str:
    choices = (f"`{value}`: {line}" for value, line in field.get("help", {}).items())
    return " ".join([field.get("description", ""), *choices])


def _type_of(field: Schema, definitions: Schema) -> str:
    if "$ref" in field:
        name = field["$ref"].rpartition("/")[2]
        is_model = "properties" in definitions[name]
        return str(name) if is_model else _type_of(definitions[name], definitions)
    if "anyOf" in field:
        return " or ".join(_type_of(choice, definitions) for choice in field["anyOf"])
    if "enum" in field or "const" in field:
        return ", ".join(map(json.dumps, field.get("enum") or [field["const"]]))
    if field.get("type") == "array" and "items" in field:
        return f"list of {_type_of(field['items'], definitions)}"
    if "minimum" in field and field.get("maximum", 2**53) < 2**53:
        return f"{field['minimum']:.10g} to {field['maximum']:.10g}"
    return str(field.get("format") or field.get("type", "any")).replace("password", "string")


def manual(games: Games, drivers: Drivers) -> str:
    return "\n\n".join(_sections(games, drivers)) + "\n"


def _sections(games: Games, drivers: Drivers) -> Iterator[str]:
    yield "# Reference"
    yield "Made from the models by `boardd schema --markdown`. `boardd schema` prints JSON Schemas."
    yield "## Commands"
    yield from _describe("Every command", commands.Command, but_not=("type",))
    for name, command in commands.COMMANDS.items():
        yield from _describe(f"`{name}`", command, but_not=("type", "id", "if_seq"))
    yield from _describe("Player", commands.Player)
    for title, models in (
        ("Replies", (replies.Reply, replies.Problem, replies.ListedDart)),
        ("State", STATE_MODELS),
        ("Records", (record.MatchRecord, record.RecordedSide, record.RecordedPlayer)),
        ("Hits", (Hit, CueGiven)),
        ("Calls", (calls.CallerMessage, calls.Headline)),
        ("Status", (status.Status, status.Health, status.Sharing, status.Claim)),
    ):
        yield f"## {title}"
        for model in models:
            yield from _describe(model.__name__, model, is_input=False)
    yield "## Events"
    yield from _describe("Every event", Event, but_not=("type",), is_input=False)
    for event in EVENTS:
        names = _type_of(event.model_json_schema()["properties"]["type"], {}).replace('"', "`")
        yield from _describe(names, event, but_not=("type", "seq", "time"), is_input=False)
    yield from _competition_sections()
    yield "## Games"
    yield from games.map_working(lambda *each: "\n\n".join(_game_sections(*each))).values()
    yield from _describe("MedleyLeg", MedleyLeg)
    yield "## Configuration"
    yield from _describe("Top level", Config)
    yield from _describe("MqttSettings", MqttSettings)
    yield from _describe("WebSettings", WebSettings)
    yield from _describe("HomeAssistantSettings", HomeAssistantSettings)
    yield from _describe("SharingSettings", SharingSettings)
    yield from _describe("Every board", table_model(Settings))
    yield from _describe("SoundSettings", SoundSettings)
    yield from _describe("LightSettings", LightSettings)
    yield from drivers.map_working(lambda *each: "\n\n".join(_driver_sections(*each))).values()


def _competition_sections() -> Iterator[str]:
    yield "## Competitions"
    yield from _describe("Setup", competition.Setup)
    for command in get_args(competition.OrganizerCommand):
        title = f"The organizer's `{command.model_fields['type'].default}`"
        yield from _describe(title, command, but_not=("type",))
    yield from _describe("Result", competition.Result)
    for model in COMPETITION_MODELS:
        yield from _describe(model.__name__, model, is_input=False)


def _game_sections(name: str, game: type[Game[Any]]) -> Iterator[str]:
    yield f"### `{name}`\n\n{summary_of(game)}"
    yield from _table(game.options_model, "Option")
    yield from _table(game.detail_model, "In `detail`", is_input=False)
    yield from _table(game.side_detail_model, "In a side's `detail`", is_input=False)
    for action in game.actions:
        yield f"Action `{action.name}`: {summary_of(action)}"
        yield from _table(action, "Parameter")


def _driver_sections(name: str, driver: type[Driver[Any]]) -> Iterator[str]:
    yield f"### Driver `{name}`\n\n{summary_of(driver)}"
    usual = set(rows_of(Settings)) & set(rows_of(driver.settings_model))
    yield from _table(driver.settings_model, "Key", tuple(key for key, *_ in usual))


def _describe(
    title: str, model: type[BaseModel], but_not: tuple[str, ...] = (), is_input: bool = True
) -> Iterator[str]:
    yield f"### {title}\n\n{inspect.getdoc(model)}"
    yield from _table(model, "Key", but_not, is_input)


def _table(
    model: type[BaseModel], heading: str, but_not: tuple[str, ...] = (), is_input: bool = True
) -> Iterator[str]:
    rows = [(f"`{key}`", *rest) for key, *rest in rows_of(model, but_not)]
    if rows:
        lines = [(heading, *COLUMNS[1:]), ("---",) * len(COLUMNS), *rows]
        shown = lines if is_input else [(key, kind, meaning) for key, kind, _, meaning in lines]
        yield "\n".join(f"| {' | '.join(line)} |" for line in shown)
