"""Home Assistant's MQTT discovery: each board is a device, whose entities read the usual topics."""

import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.models import Json
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.topics import Channel, board_topic, daemon_topic


def discovery_topic(discovery_prefix: str, prefix: str, board: str) -> str:
    return f"{discovery_prefix}/device/{_device_id(prefix, board)}/config"


def award_names() -> list[str]:
    """Return every award that an installed game may give. This imports the games, so it blocks."""
    names: set[str] = set()
    for game in GAMES:
        # A plugin that fails here cannot give an award either, and is reported where it is used.
        with suppress(*PLUGIN_FAULTS):
            names.update(GAMES[game].known_awards())
    return sorted(names)


def discovery(
    prefix: str, daemon: str, board: str, family: str, has_battery: bool, awards: Sequence[str]
) -> str:
    device_id = _device_id(prefix, board)
    entities = _entities(prefix, board, awards)
    if not has_battery:
        del entities["battery"]
    return json.dumps(
        {
            "device": {"identifiers": [device_id], "name": board, "model": family},
            "origin": {"name": "boardd", "sw_version": version("boardd")},
            "availability_topic": daemon_topic(prefix, daemon),
            "qos": 1,
            "components": {
                key: {"name": key.replace("_", " ").capitalize(), "unique_id": f"{device_id}_{key}"}
                | entity
                for key, entity in entities.items()
            },
        }
    )


def _device_id(prefix: str, board: str) -> str:
    """Home Assistant allows only ASCII in an id, so a checksum keeps other names apart."""
    number = zlib.crc32(f"{prefix}/{board}".encode())
    return f"boardd_{re.sub('[^A-Za-z0-9]', '_', board)}_{number:08x}"


def _entities(prefix: str, board: str, awards: Sequence[str]) -> dict[str, Json]:
    commands = board_topic(prefix, board, "command")

    def reading(platform: str, channel: Channel, expression: str, **more: object) -> Json:
        # A topic that is being cleared has no JSON.
        template = f"{{{{ ({expression}) if value_json is defined else '' }}}}"
        topic = board_topic(prefix, board, channel)
        return {"platform": platform, "state_topic": topic, "value_template": template, **more}

    def of_the_game(expression: str, icon: str, **more: object) -> Json:
        return reading(
            "sensor", "state", f"{expression} if value_json.turn else None", icon=icon, **more
        )

    def happening(kind: str, event_type: str, types: list[str], icon: str) -> Json:
        fields = f"dict(value_json, event_type={event_type}) | tojson"
        expression = f"{fields} if value_json.type == '{kind}' else ''"
        return reading("event", "event", expression, event_types=types, icon=icon)

    def button(command: str, icon: str, **fields: object) -> Json:
        payload = json.dumps({"type": command, **fields})
        return {
            "platform": "button",
            "command_topic": commands,
            "payload_press": payload,
            "icon": icon,
        }

    return {
        "connection": reading(
            "binary_sensor",
            "status",
            "'ON' if value_json.connected else 'OFF'",
            device_class="connectivity",
            entity_category="diagnostic",
        ),
        "battery": reading(
            "sensor",
            "status",
            "value_json.battery",
            device_class="battery",
            unit_of_measurement="%",
            entity_category="diagnostic",
        ),
        "game": of_the_game("value_json.game", "mdi:bullseye-arrow"),
        "thrower": of_the_game("(value_json.turn.next or value_json.turn).player", "mdi:account"),
        "score": of_the_game(
            "value_json.sides[(value_json.turn.next or value_json.turn).side].score", "mdi:counter"
        ),
        "last_dart": reading(
            "sensor",
            "state",
            # Until a turn's first dart, the sensor keeps the last turn's.
            "value_json.turn.darts[-1].segment if value_json.turn and value_json.turn.darts"
            " else this.state if value_json.turn else None",
            icon="mdi:target",
        ),
        "hit": reading(
            "event",
            "hit",
            "dict(value_json, event_type=value_json.segment) | tojson",
            event_types=list(SEGMENTS),
            icon="mdi:target",
        ),
        "bust": happening("bust", "'bust'", ["bust"], "mdi:close-octagon"),
        "award": happening("award", "value_json.award", list(awards), "mdi:medal"),
        "win": happening(
            "finished",
            "'draw' if value_json.winner is none else 'win'",
            ["win", "draw"],
            "mdi:trophy",
        ),
        "next": button("next", "mdi:skip-next", tapped=True),
        "undo": button("undo", "mdi:undo"),
        "rematch": button("rematch", "mdi:restart"),
        "released": reading(
            "switch",
            "status",
            "'ON' if value_json.released else 'OFF'",
            command_topic=commands,
            payload_on=json.dumps({"type": "release"}),
            payload_off=json.dumps({"type": "reclaim"}),
            state_on="ON",
            state_off="OFF",
            icon="mdi:cellphone-link",
            entity_category="config",
        ),
    }
