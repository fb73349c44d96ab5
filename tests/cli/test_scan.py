import re
import tomllib

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from tests.rigs.bluez import MODELS
from tests.rigs.daemon import boardd
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.machine import LAUNCHER
from tests.rigs.usb_board import UsbBoard


def test_each_transports_boards_come_with_tables_that_load(home, bluez, cable, cleanup):
    bluez.in_range |= {f"AA:BB:CC:DD:EE:0{n}": model for n, model in enumerate(MODELS.values())}
    bluez.in_range["AA:BB:CC:DD:EE:09"] = MODELS["lamp"]._replace(name='x\n[mqtt]\nurl="\x1b')
    bluez.start()
    cable.plug()
    for device in (
        UsbBoard(home).plug(),
        KeyboardBoard(home).plug(1),
        KeyboardBoard(home, 'A "desk" keyboard').plug(2),
    ):
        cleanup.callback(device.unplug)

    text = boardd(home, "scan", program=LAUNCHER).stdout
    tables = list(tomllib.loads(text)["boards"].values())
    assert [table["driver"] for table in tables] == [*list(MODELS)[:-1], "lines", "keyboard"]
    assert tables[0]["address"] == "AA:BB:CC:DD:EE:00"
    assert "lists 2 more" in text

    text = boardd(home, "scan", "--all", program=LAUNCHER).stdout
    (home / "all.toml").write_text(re.sub(r"(?m)^# (\[boards|\w+ = )", r"\1", text))
    config = Config.load(home / "all.toml")
    others = [setup.family for setup in set_up_boards(config)[5:]]
    assert others == ["bluetooth", "bluetooth", "lines", "keyboard", "keyboard", "usb-hid"]
    assert not config.mqtt.url
    assert "\x1b" not in text
    assert not bluez.calls["Connect"]


def test_a_transport_that_is_missing_says_so_and_stops_no_other(home, cable):
    cable.plug()
    result = boardd(home, "scan", program=LAUNCHER)
    assert "# Bluetooth: cannot reach" in result.stdout
    assert tomllib.loads(result.stdout)["boards"]["board1"]["port"] == str(cable.path)
