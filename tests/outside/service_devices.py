"""Part of service-trial.sh: simulated boards, as root, for the service in its sandbox."""

import shutil
import subprocess
from pathlib import Path

from tests.rigs.bluez import MODELS, BlueZ
from tests.rigs.client import Client
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.serial_board import SerialBoard

ADDRESS = "AA:BB:CC:DD:EE:01"
BOARDS = """
[boards.lounge]
driver = "granboard"
settle_seconds = 0
[boards.serial]
driver = "lines"
port = "/dev/ttyBOARD"
settle_seconds = 0
[boards.keys]
driver = "keyboard"
device = "/dev/input/event3"
settle_seconds = 0
[boards.usb]
driver = "usb-hid"
vendor_id = "1209"
product_id = "0001"
"""

bluez = BlueZ(address="unix:path=/run/dbus/system_bus_socket")
bluez.in_range[ADDRESS] = MODELS["granboard"]
bluez.start()
cable, keys = SerialBoard(Path("/dev/ttyBOARD")).plug(), KeyboardBoard(Path("/dev")).plug()
for path, group in ((cable.path.resolve(), "dialout"), (keys.path, "input")):
    shutil.chown(path, "root", group)
    path.chmod(0o660)
Path("/etc/boardd/keys.keyboard.csv").write_text("a,T20")
with Path("/etc/boardd/boardd.toml").open("a") as config:
    config.write(BOARDS)
subprocess.run(["systemctl", "restart", "boardd"], check=True)

client = Client(1883)
for name, throw in (
    ("lounge", lambda: bluez.notify(ADDRESS, b"3.4@")),
    ("serial", lambda: cable.say("T20")),
    ("keys", lambda: keys.type("a")),
):
    client.board(name).connected()
    throw()
    assert client.board(name).latest("hit")["segment"] == "T20"
# libusb has started and looked. A container has no USB device for it to find.
client.board("usb").down("is not plugged in")
