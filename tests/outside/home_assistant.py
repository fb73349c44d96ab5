"""`make test-home-assistant`: real Home Assistant, with its MQTT integration and no HTTP.

It runs in Home Assistant's own environment. Its argument is the `boardd` program.
"""

import asyncio
import json
import logging
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.helpers import device_registry, entity_registry
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml, parse_yaml

from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import NO_FILTERS, ROOT, Daemon
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import PATIENCE_SECONDS

LIGHT = {"name": "Oche", "schema": "json", "command_topic": "oche/set", "flash": True}
ODD_NAMES = ["None", "{{ 7*7 }} {% if", "unavailable", 'Zoë \\n "🎯" }}', "007"]


async def start_home_assistant(folder, port):
    (folder / "configuration.yaml").touch()
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    # Taken as loaded, so that nothing listens.
    hass.config.components.update({"http", "file_upload", "websocket_api"})
    await async_setup_component(hass, "homeassistant", {})
    automation = load_yaml(ROOT / "docs/examples/flash-on-180.yaml")
    assert await async_setup_component(hass, "automation", {"automation": [automation]})
    await hass.async_start()
    entry = config_entries.ConfigEntry(
        domain="mqtt",
        title="Broker",
        data={"broker": "127.0.0.1", "port": port, "protocol": "5"},
        options={},
        source="user",
        version=2,
        minor_version=1,
        unique_id=None,
        discovery_keys={},
        subentries_data=None,
    )
    await hass.config_entries.async_add(entry)
    return hass


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.heard = []

    def emit(self, record):
        if "mqtt" in record.name or "template" in record.name or "automation" in record.name:
            self.heard.append(record.getMessage())


async def prove(home, program, stack):
    logging.getLogger().addHandler(complaints := Complaints())
    broker = stack.enter_context(Mosquitto(home))
    client, cable = Client(broker.port), SerialBoard(home / "tty").plug()
    lounge = client.board("lounge")
    boards = {"lounge": {"driver": "lines", "port": cable.path, **NO_FILTERS}}
    daemon = Daemon(home, {"url": broker.url}, boards | {"Café": {"driver": "manual"}}, [program])
    stack.callback(daemon.start().kill)
    client.mqtt.publish("homeassistant/light/oche/config", json.dumps(LIGHT), retain=True)
    hass = await start_home_assistant(home, broker.port)

    async def until(what, condition):
        for _ in range(PATIENCE_SECONDS * 20):
            if condition():
                print("ok ", what)
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"not {what}: {hass.states.async_all()} {complaints.heard}")

    async def shows(entity, value, attribute=None):
        def now():
            state = hass.states.get(entity)
            return state and (state.attributes.get(attribute) if attribute else state.state)

        await until(f"{entity} {attribute or 'is'} {value}", lambda: now() == value)

    async def all_show(**values):
        for key, value in values.items():
            await shows(f"sensor.lounge_{key}", value)

    async def call(entity, service, **data):
        data["entity_id"] = entity
        await hass.services.async_call(entity.split(".")[0], service, data, True)

    def set_ups():
        select = hass.states.get("select.lounge_start")
        return select.attributes["options"] if select else []

    async def choose(label):
        await until(f"{label} is on offer", lambda: label in set_ups())
        earlier = lounge.state()["game_id"]
        await call("select.lounge_start", "select_option", option=label)
        await until("it starts", lambda: lounge.state()["game_id"] != earlier)
        return [side["name"] for side in lounge.state()["sides"]]

    def announcements():
        return [m for m in client.messages if m.topic.startswith("homeassistant/device/boardd_lo")]

    def drawn_card():
        """Check the manual's card as far as can be done without Home Assistant's front end."""
        manual = (ROOT / "docs/home-assistant.md").read_text()
        table, controls = parse_yaml(re.search("```yaml\n(.*?)```", manual, re.S)[1])["cards"]
        assert all(map(hass.states.get, controls["entities"])), controls
        return Template(table["content"], hass).async_render(strict=True)

    def flashes():
        return [m for m in client.messages if m.topic == "oche/set" and b"flash" in m.payload]

    await shows("binary_sensor.lounge_connection", "on")
    await shows("sensor.lounge_game", "unknown")
    await all_show(phase="idle", sides="0", turn_total="unknown", side_1_name="unknown")
    await shows("sensor.lounge_prompt", lounge.state()["prompt"])
    await shows("binary_sensor.lounge_ready", "off")
    await shows("select.lounge_start", [], "options")
    assert lounge.state()["prompt"] in drawn_card()
    assert not hass.states.get("sensor.lounge_side_3_name")
    await shows("light.oche", "unknown")
    await asyncio.to_thread(lounge.start, start=240)
    await shows("sensor.lounge_game", "x01")
    await shows("binary_sensor.lounge_ready", "on")
    await shows("select.lounge_start", ["X01 for Ann and Bo"], "options")
    announced = len(announcements())
    cable.say("T20")
    await all_show(phase="throwing", turn_total="60", side_1_name="Ann", side_2_name="Bo")
    await all_show(side_1_score="180", side_1_average="180.0", side_2_score="240")
    await shows("sensor.lounge_prompt", lounge.scores(180, 240)["prompt"])
    assert "| Ann | 180 | 180.0 |\n| Bo | 240 | 0.0 |" in drawn_card(), drawn_card()
    await shows("sensor.lounge_thrower", "Ann")
    await shows("sensor.lounge_score", "180")
    await shows("event.lounge_hit", "T20", "event_type")
    await call("button.lounge_undo", "press")
    await shows("sensor.lounge_score", "240")
    cable.say("T20 T20 T20")
    await shows("event.lounge_award", "ton_80", "event_type")
    await until("the example flashes the light", flashes)
    await call("button.lounge_next", "press")
    await until("the turn changes", lambda: lounge.all("state")[-1]["turn"]["player"] == "Bo")
    await shows("sensor.lounge_thrower", "Bo")
    await shows("sensor.lounge_last_dart", "T20")
    cable.say("S1 S1 S1 S20 T20")
    await shows("event.lounge_bust", "Ann", "player")
    cable.say("S1 S1 S1 T20")
    await shows("event.lounge_win", "Ann", "name")
    await shows("sensor.lounge_phase", "finished")
    assert len(announcements()) == announced
    await call("button.lounge_rematch", "press")
    await shows("sensor.lounge_score", "240")

    await asyncio.to_thread(lounge.start, "cricket", ["Cy"])
    await asyncio.to_thread(lounge.throw, "T20")
    await all_show(side_1_average="9.0", side_2_name="unknown", side_2_score="unknown")
    # A choice puts the game in play aside, and Undo brings it back.
    assert await choose("X01 for Ann and Bo") == ["Ann", "Bo"]
    await all_show(game="x01", side_2_score="240")
    await call("button.lounge_undo", "press")
    await all_show(game="cricket", side_1_average="9.0")

    await asyncio.to_thread(lounge.start, "fight", ODD_NAMES)
    await all_show(sides="5", side_1_name="None\u2060", side_2_name=ODD_NAMES[1])
    await all_show(thrower="None\u2060", side_1_average="unknown")
    listed = hass.states.get("sensor.lounge_sides").attributes["sides"]
    assert [side["name"] for side in listed] == ODD_NAMES
    for _ in range(2):
        assert await choose(f"Fight for {', '.join(ODD_NAMES[:-1])} and 007") == ODD_NAMES

    crowd = [f"{number} {'x' * 60}" for number in range(1, 17)]
    await asyncio.to_thread(lounge.start, "gg", crowd)
    await all_show(sides="16", side_1_average="0.0")
    registry = entity_registry.async_get(hass)
    for key in ("name", "score"):
        registry.async_update_entity(f"sensor.lounge_side_16_{key}", disabled_by=None)
    await hass.config_entries.async_reload(hass.config_entries.async_entries("mqtt")[0].entry_id)
    await shows("sensor.lounge_side_16_name", crowd[-1])
    await until("the crowd is on offer", lambda: "xxx" in set_ups()[0])
    assert await choose(set_ups()[0]) == crowd
    # No game of ours has so long a prompt, but a plugin's may.
    wordy = json.dumps(lounge.state() | {"prompt": "é" * 256})
    client.mqtt.publish("boardd/lounge/state", wordy)
    await shows("sensor.lounge_prompt", "é" * 254 + "…")

    rename = [program, "player", "rename", "Bo", "Bob", "--config", daemon.config]
    await asyncio.to_thread(subprocess.run, rename, check=True)
    assert await choose("X01 for Ann and Bob") == ["Ann", "Bob"]
    assert "X01 for Ann and Bo" not in set_ups()
    await all_show(side_16_name="unknown", side_16_score="unknown")

    await call("switch.lounge_released", "turn_on")
    await shows("switch.lounge_released", "on")
    await shows("binary_sensor.lounge_connection", "off")
    await call("switch.lounge_released", "turn_off")
    await shows("binary_sensor.lounge_connection", "on")

    await shows("binary_sensor.cafe_connection", "on")
    daemon.kill()
    await shows("sensor.lounge_score", "unavailable")
    # This time with a driver that reports a battery, and without the other board.
    boards = {"lounge": {"driver": "weak-battery"}}
    plugin = str(ROOT / "tests/rigs/plugin")
    stack.callback(
        Daemon(home, {"url": broker.url}, boards, [program], PYTHONPATH=plugin).start().kill
    )
    await shows("sensor.lounge_score", "240")
    await shows("sensor.lounge_battery", "15")
    assert await choose("X01 for Ann and Bob") == ["Ann", "Bob"]
    await shows("binary_sensor.cafe_connection", None)
    devices = device_registry.async_get(hass).devices
    await until("one device is left", lambda: [each.name for each in devices] == ["lounge"])
    assert len(flashes()) == 1
    await asyncio.to_thread(lounge.start, "near-miss")
    await asyncio.to_thread(lounge.throw, "SI1 SI2 SI3")
    await shows("event.lounge_award", "so close: ½", "event_type")
    await shows("event.lounge_award", "<b>So-close</b> & yet", "title")
    await asyncio.to_thread(lounge.start, start=240)

    await hass.async_stop(force=True)
    for topic in {m.topic for m in announcements()}:
        client.mqtt.publish(topic, "", qos=1, retain=True).wait_for_publish()
    (home / "second").mkdir()
    hass = await start_home_assistant(home / "second", broker.port)
    await all_show(score="240", side_2_name="Bo", phase="throwing")
    assert await choose("Cricket for Cy") == ["Cy"]
    await hass.async_stop(force=True)
    assert not complaints.heard, complaints.heard


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        asyncio.run(prove(Path(home), sys.argv[1], stack))
    print("Home Assistant showed all that it should.")
