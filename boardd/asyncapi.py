"""The MQTT topics that programs may use, as an AsyncAPI document made from the models."""

import re
from importlib.metadata import version
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from boardd.config.config import MqttSettings
from boardd.protocol.status import Availability, Claim
from boardd.protocol.topics import Channel, CompetitionTopic, board_topic, daemon_topic
from boardd.reference import MESSAGES, Schema, require_type

PREFIX = "{prefix}"
PARAMETERS = {
    "prefix": {
        "description": "`prefix` under `[mqtt]`.",
        "default": MqttSettings.model_fields["prefix"].default,
    },
    "board": {"description": "A board's name."},
    "daemon": {"description": "A daemon's name, which its boards' `status` gives."},
    "competition": {"description": "A competition's `id`."},
}
DESCRIPTION = (
    "boardd scores electronic dartboards. Later versions may add fields and event types. "
    "An empty message on a retained topic means that its board or competition is gone. "
    "`boardd schema` has each game's `options` and `detail`. "
    "Other topics under the prefix are for daemons to talk to each other, and may change."
)
MQTT_BINDING = {"qos": 1, "bindingVersion": "0.2.0"}


class Topic(NamedTuple):
    address: str
    summary: str
    is_retained: bool = False
    content_type: str = "application/json"


def _of_board(channel: Channel) -> str:
    return board_topic(PREFIX, "{board}", channel)


TOPICS = {
    "state": Topic(_of_board("state"), "The whole game: a display needs nothing else.", True),
    "hit": Topic(_of_board("hit"), "Each hit before it is saved. It may not score."),
    "cue": Topic(_of_board("cue"), "Each press of a button, or signal of a takeout sensor."),
    "event": Topic(_of_board("event"), "What happened, in order. Drop any `seq` seen before."),
    "call": Topic(_of_board("call"), "What the caller says and plays."),
    "record": Topic(_of_board("record"), "Each finished match."),
    "status": Topic(_of_board("status"), "The board's connection and health.", True),
    "command": Topic(_of_board("command"), "Commands. A board applies each `id` only once."),
    "reply": Topic(_of_board("reply"), "One for each command, with its `id`."),
    "competition": Topic(
        CompetitionTopic("{competition}", "state").under(PREFIX),
        "A competition's bracket and tables, and who is next.",
        True,
    ),
    "boards": Topic(daemon_topic(PREFIX, "{daemon}", "boards"), "A daemon's boards.", True),
    "availability": Topic(
        daemon_topic(PREFIX, "{daemon}"),
        "A plain word, and the daemon's last will. Trust a `status` only while it is `online`.",
        True,
        "text/plain",
    ),
}


def asyncapi_document() -> Schema:
    types: dict[str, Any] = MESSAGES | {"boards": Claim, "availability": Availability}
    payloads, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(types[name])) for name in TOPICS],
        ref_template="#/components/schemas/{model}",
    )
    require_type(shared["$defs"])
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "boardd", "version": version("boardd"), "description": DESCRIPTION},
        "servers": {"broker": {"host": "localhost:1883", "protocol": "mqtt"}},
        "channels": {name: _channel(name, payloads[name, "validation"]) for name in TOPICS},
        "operations": {name: _operation(name) for name in TOPICS},
        "components": {"schemas": _in_draft_7(shared["$defs"])},
    }


def _channel(name: str, payload: Schema) -> Schema:
    topic = TOPICS[name]
    message = {"contentType": topic.content_type, "payload": payload}
    if name in ("command", "reply"):
        message["correlationId"] = {"location": "$message.payload#/id"}
    return {
        "address": topic.address,
        "summary": topic.summary,
        "parameters": {key: PARAMETERS[key] for key in re.findall(r"{(\w+)}", topic.address)},
        "messages": {name: message},
    }


def _operation(name: str) -> Schema:
    """An action is boardd's own, so a program subscribes to what it sends."""
    operation = {
        "action": "send",
        "channel": {"$ref": f"#/channels/{name}"},
        "bindings": {"mqtt": {"retain": TOPICS[name].is_retained, **MQTT_BINDING}},
    }
    if name == "command":
        operation |= {"action": "receive", "reply": {"channel": {"$ref": "#/channels/reply"}}}
    return operation


def _in_draft_7(schema: Any) -> Any:
    """AsyncAPI builds on that draft of JSON Schema, which has another word for a tuple's items."""
    if isinstance(schema, list):
        return [_in_draft_7(each) for each in schema]
    if isinstance(schema, dict):
        return {
            "items" if key == "prefixItems" else key: _in_draft_7(value)
            for key, value in schema.items()
        }
    return schema
