"""The other ways in: each kind of board, HTTP and the command line."""

import json
import re
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from statistics import median

from tests.bench.costs import DART, cpu_percent, mebibytes
from tests.bench.display import Display
from tests.bench.pages import scoreboard
from tests.bench.scripts import ENDLESS
from tests.bench.tables import row, side_by_side, table
from tests.bench.workbench import folder_on_disk, workbench
from tests.rigs import machine
from tests.rigs.bluez import MODELS, BlueZ
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import NO_FILTERS, Daemon, boardd
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.usb_board import PRODUCT, VENDOR, UsbBoard

ADDRESS = "AA:BB:CC:DD:EE:01"
DARTS = 200


class Browser:
    def __init__(self, daemon):
        token = re.search(r"token=([\w-]+)", daemon.links()[0])[1]
        self._headers = {"Authorization": f"Bearer {token}"}
        self._port = daemon.web_port
        self.get("boards")

    def get(self, path, body=None):
        connection = HTTPConnection("127.0.0.1", self._port)
        connection.request("POST" if body else "GET", f"/api/{path}", body, self._headers)
        with connection.getresponse() as response:
            assert response.status == 200, response.read()
            response.read()
        connection.close()


def timed(work, *arguments, **keywords):
    began = time.perf_counter()
    work(*arguments, **keywords)
    return 1000 * (time.perf_counter() - began)


def bluetooth_board(home, stack):
    bluez = BlueZ(home)
    stack.callback(bluez.close)
    bluez.in_range[ADDRESS] = MODELS["granboard"]
    bluez.start()
    return {"driver": "granboard"}, lambda: bluez.notify(ADDRESS, b"3.4@")


def usb_board(home, stack):
    device = UsbBoard(home).plug()
    stack.callback(device.unplug)
    identity = {"vendor_id": VENDOR, "product_id": PRODUCT}
    return {"driver": "usb-hid", "map": "map.csv", **identity}, lambda: device.press(4)


def keyboard_board(home, stack):
    device = KeyboardBoard(home).plug()
    stack.callback(device.unplug)
    settings = {"driver": "keyboard", "map": "map.csv", "name": "dartslive-200s"}
    return settings, lambda: device.type("a")


def boards():
    table("Board", "Hit to state, ms", "Memory, MiB", "With a page open", "Idle CPU then, %")
    for label, plug, program in (
        ("Bluetooth, with lights", bluetooth_board, {}),
        ("USB", usb_board, {"program": machine.LAUNCHER}),
        ("Keyboard", keyboard_board, {"program": machine.LAUNCHER}),
    ):
        with ExitStack() as stack:
            home = stack.enter_context(folder_on_disk())
            (home / "map.csv").write_text("0x61,T20\n")
            broker, (board, throw) = stack.enter_context(Mosquitto(home)), plug(home, stack)
            daemon = Daemon(home, {"url": broker.url}, {"den": board | NO_FILTERS}, **program)
            stack.callback(daemon.start().kill)
            daemon.logged("den: connected")
            display = Display(broker.port, "den")
            display.command(ENDLESS)
            latency = median(display.time(throw) for _ in range(DARTS))
            alone = mebibytes(daemon.process)
            with scoreboard(daemon.web_port):
                row(label, latency, alone, mebibytes(daemon.process), cpu_percent(daemon.process))


def commands():
    columns = []
    for length in (50, 500):
        with workbench() as bench:
            daemon, browser = bench.daemon, Browser(bench.daemon)
            bench.display.command(ENDLESS)
            for _ in range(length):
                bench.throw("S1")
            post = "boards/den/command"
            column = {
                label: median(timed(browser.get, *request) for _ in range(25))
                for label, *request in (
                    ("HTTP: `dart`", post, json.dumps(DART)),
                    ("HTTP: `undo`", post, '{"type": "undo"}'),
                    ("HTTP: `darts`", post, '{"type": "darts"}'),
                    ("HTTP: the game's replay", "replay?board=den&game_id=1"),
                )
            }
            for words, stdin in (("play", "t20\n"), ("export", ""), ("backup", "")):
                arguments = daemon.home, words, "-c", daemon.config
                column[f"`boardd {words}`, start to exit"] = timed(_run, *arguments, stdin=stdin)
            columns.append(column)
    side_by_side(("Command, ms", "A game of 50 darts", "Of 500"), columns)


def _run(*arguments, stdin):
    outcome = boardd(*arguments, stdin=stdin)
    assert outcome.returncode == 0, outcome.stderr


def interfaces():
    boards()
    commands()
