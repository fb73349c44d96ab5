"""Home Assistant's MQTT discovery: each board is a device, whose entities read the usual topics."""

import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import get_args

from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.commands import MAX_SIDES
from boardd.protocol.models import Json
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.state import Phase
from boardd.protocol.topics import Channel, board_topic, daemon_topic

# The other sides' entities start disabled. Adding and removing them with each game would leave
# stale ones in a Home Assistant that was down at the time.
SIDES_ENABLED = 2
LONGEST_STATE = 255
# Home Assistant takes each of these texts to mean that there is no value.
RESERVED_STATES = ["None", "unknown", "unavailable"]
WORD_JOINER = "\u2060"
# A side's average is the first of these statistics that its game has.
AVERAGES = ("ppr", "mpr", "average")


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
    prefix: str,
    daemon: str,
    board: str,
    family: str,
    has_battery: bool,
    set_ups: Sequence[tuple[str, str]],
    awards: Sequence[str],
) -> str:
    device_id = _device_id(prefix, board)
    entities = _entities(prefix, board, dict(set_ups), awards)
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


def _as_name(expression: str) -> str:
    """Add an invisible character to a name that would otherwise not be shown."""
    return f"{expression} ~ ('{WORD_JOINER}' if {expression} in {RESERVED_STATES} else '')"


def _average_of(side: str) -> str:
    expression = "None"
    for name in reversed(AVERAGES):
        expression = f"{side}.stats.get('{name}', {expression})"
    return expression


def _list_of_sides() -> str:
    fields = "name=side.name, score=side.score, legs=side.legs, sets=side.sets"
    return (
        '{"sides": [{% for side in (value_json.sides if value_json is defined else []) %}'
        f"{{{{ dict({fields}, average={_average_of('side')}) | tojson }}}}"
        "{{ '' if loop.last else ',' }}{% endfor %}]}"
    )


def _entities(
    prefix: str, board: str, set_ups: dict[str, str], awards: Sequence[str]
) -> dict[str, Json]:
    commands = board_topic(prefix, board, "command")

    def reading(platform: str, channel: Channel, expression: str, **more: object) -> Json:
        # A topic that is being cleared has no JSON.
        nothing = "''" if platform == "event" else "None"
        template = f"{{{{ ({expression}) if value_json is defined else {nothing} }}}}"
        topic = board_topic(prefix, board, channel)
        return {"platform": platform, "state_topic": topic, "value_template": template, **more}

    def of_the_game(expression: str, icon: str, **more: object) -> Json:
        return reading(
            "sensor", "state", f"{expression} if value_json.turn else None", icon=icon, **more
        )

    def of_a_side(index: int) -> dict[str, Json]:
        side = f"value_json.sides[{index}]"
        figures = {
            "name": (_as_name(f"{side}.name"), "mdi:account"),
            "score": (f"{side}.score", "mdi:counter"),
            "average": (_average_of(side), "mdi:chart-line"),
        }
        return {
            f"side_{index + 1}_{key}": reading(
                "sensor",
                "state",
                f"{expression} if {side} is defined else None",
                icon=icon,
                enabled_by_default=index < SIDES_ENABLED,
            )
            for key, (expression, icon) in figures.items()
        }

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
        "thrower": of_the_game(
            _as_name("(value_json.turn.next or value_json.turn).player"), "mdi:account"
        ),
        "score": of_the_game(
            "value_json.sides[(value_json.turn.next or value_json.turn).side].score", "mdi:counter"
        ),
        "phase": reading(
            "sensor",
            "state",
            "value_json.phase",
            device_class="enum",
            options=get_args(Phase),
            icon="mdi:progress-clock",
        ),
        "ready": reading(
            "binary_sensor",
            "state",
            "'ON' if value_json.ready else 'OFF'",
            icon="mdi:traffic-light",
        ),
        "prompt": reading(
            "sensor",
            "state",
            f"value_json.prompt | truncate({LONGEST_STATE}, true, '…', 0)",
            icon="mdi:message-text",
        ),
        "turn_total": of_the_game("value_json.turn.total", "mdi:sigma"),
        "sides": reading(
            "sensor",
            "state",
            "value_json.sides | length",
            json_attributes_topic=board_topic(prefix, board, "state"),
            json_attributes_template=_list_of_sides(),
            icon="mdi:account-group",
        ),
        **{key: entity for n in range(MAX_SIDES) for key, entity in of_a_side(n).items()},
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
        # It never keeps a choice, so that the same one can be made again.
        "start": reading(
            "select",
            "status",
            "None",
            options=list(set_ups),
            command_topic=commands,
            # Jinja reads this JSON as text, whatever is in a name, but not JSON's surrogate pairs.
            command_template=f"{{{{ {json.dumps(set_ups, ensure_ascii=False)}[value] }}}}",
            icon="mdi:play",
        ),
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
