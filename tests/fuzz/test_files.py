"""Spoiled files are only loaded: no driver is run, and no address is reached."""

import pytest

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.drivers.mapped import MappedDriver
from boardd.mqtt.connector import Connector
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError
from tests.drivers.test_keys_and_maps import PYDARTS_CFG
from tests.fuzz.mutation import TEXTS, TIMES, garbled, mutated, toml_file
from tests.rigs.wire import REQUIRED, decode, make_driver

TOP_LEVEL = {
    "data_dir": "data",
    "mqtt": {"url": "mqtt://localhost:1883", "username": "a", "password": "b", "prefix": "darts"},
    "web": {"enabled": True, "listen": "127.0.0.1:8180", "hosts": ["darts.example"]},
    "home_assistant": {"enabled": True, "prefix": "homeassistant"},
}
SAMPLES = REQUIRED | {
    "address": "AA:BB:CC:DD:EE:FF",
    "notify": "0000ffe1-0000-1000-8000-00805f9b34fb",
    "url": "mqtt://localhost",
    "players": ["Ann"],
    "map": "map.csv",
}
MAPPED = [family for family in DRIVERS if issubclass(DRIVERS[family], MappedDriver)]
CODES = ["0x61", "0x1A??", "[7,7]", "k", "key58", "5.3", "2.5@", "hello"]
MEANINGS = ["T20", "25", "MISS", "BUTTON", "IGNORE"]


def is_accepted(load, path, content):
    path.write_bytes(content)
    try:
        load(path)
    except BoarddError as error:
        assert str(error)  # noqa: PT017
        return False
    except Exception as error:
        error.add_note(f"{path.name} held {content[:600]}")
        raise
    return True


def load_configuration(path):
    config = known_boards(Config.load(path))
    Connector(config.mqtt)
    for setup in set_up_boards(config):
        setup.read_map()
        setup.driver.uncalibrated()


def test_a_spoiled_configuration_is_loaded_or_refused(tmp_path, random):
    path = tmp_path / "boardd.toml"
    valid = [TOP_LEVEL, {"data_dir": "data", "mqtt": {"embedded_port": 1883, "prefix": "darts"}}]
    assert all(is_accepted(load_configuration, path, toml_file(each)) for each in valid)
    for _ in range(200 * TIMES):
        tables = random.choice(valid)
        named = tables | {"boards": {random.choice(TEXTS): {"driver": "lines", "port": "none"}}}
        for content in (toml_file(mutated(tables, random)), toml_file(named)):
            is_accepted(load_configuration, path, content)
        is_accepted(load_configuration, path, garbled(toml_file(tables), random))


@pytest.mark.parametrize("family", DRIVERS)
def test_a_drivers_spoiled_settings_are_loaded_or_refused(family, tmp_path, random):
    fields = DRIVERS[family].settings_model.model_fields
    needed = [key for key, field in fields.items() if field.is_required() or key == "name"]
    table = {"driver": family} | {key: SAMPLES[key] for key in needed}

    def load(**changes):
        content = toml_file({"data_dir": "data", "boards": {"den": table | changes}})
        return is_accepted(load_configuration, tmp_path / "boardd.toml", content)

    assert load()
    for key in ("driver", *fields):
        usual = (SAMPLES | table).get(key) or fields[key].default or "1"
        for _ in range(8 * TIMES):
            load(**{key: mutated(usual, random)})


@pytest.mark.parametrize(
    ("family", "settings"), [*((each, {}) for each in MAPPED), ("usb-hid", {"kind": "gamepad"})]
)
def test_a_spoiled_map_is_loaded_or_refused(family, settings, tmp_path, random):
    if family == "bluetooth":
        settings = {"address": SAMPLES["address"]}

    def load(path):
        decode(make_driver(family, path, **settings), [b"a\n", bytes(8), b"\x1a\x01"])

    for _ in range(60 * TIMES):
        rows = [[random.choice(CODES), random.choice(MEANINGS)] for _ in range(2)]
        rows = random.choice([rows[:1], [["wire", "segment"], *rows]])
        row, column = random.choice(rows), random.randrange(2)
        row[column] = random.choice([row[column], str(mutated(row[column], random))])
        text = "\n".join(map(random.choice(",;\t").join, rows)).encode(errors="surrogatepass")
        is_accepted(load, tmp_path / "map.csv", random.choice([text, garbled(text, random)]))


def test_a_spoiled_pydarts_calibration_is_loaded_or_refused(tmp_path, random):
    for _ in range(300 * TIMES):
        content = garbled(PYDARTS_CFG.encode(), random)
        is_accepted(lambda path: make_driver("pydarts", path), tmp_path / "pydarts.cfg", content)
