"""Each family plays a game, from simulated hardware through the real library to the broker."""

import asyncio
import gc
import os
from contextlib import suppress

import pytest

from boardd.config.board_setup import set_up_board
from boardd.config.config import Config
from boardd.drivers.runtime import supervisor
from boardd.plugins import DRIVERS
from boardd.system.tasks import stop_all
from tests.rigs import darts_connect, machine
from tests.rigs.autodarts import BoardManager
from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.keyboard_board import KeyboardBoard
from tests.rigs.usb_board import PRODUCT, VENDOR, UsbBoard
from tests.rigs.waiting import PATIENCE_SECONDS
from tests.rigs.wire import ENCODERS

ADDRESS = "AA:BB:CC:DD:EE:01"
DARTS = ("T20", "D5", "DB")
CODES = {
    **{family: [*map(encode, DARTS)] for family, encode in ENCODERS.items()},
    "bluetooth": [b"a", b"b", b"c"],
    "bytes": [b"a", b"b", b"c"],
    "granboard": [b"3.4@", b"4.6@", b"4.0@"],
    "lines": [b"T20\n", b"D5\n", b"DB\n"],
    "opendarts": [b"0x61\r\n", b"0x62\r\n", b"0x63\r\n"],
    "pidart": [b"\x09", b"\x66", b"\x04"],
    "pydarts": [b"a", b"b", b"c"],
}
NEEDS_A_MAP = {"bluetooth", "bytes", "keyboard", "opendarts", "pydarts", "usb-hid"}


class Rig:
    """`throw` takes an index into DARTS, and `cut` drops the link and lets it be made again."""

    def __init__(self, family, request, home, cleanup):
        self.table = {"driver": family, **NO_FILTERS}
        if family in NEEDS_A_MAP:
            (home / "map.csv").write_text("0x61,T20\n0x62,D5\n0x63,DB\n")
            self.table["map"] = str(home / "map.csv")
        fixture = request.getfixturevalue
        if family in MODELS or family == "bluetooth":
            bluez = fixture("bluez")
            bluez.in_range[ADDRESS] = MODELS.get(family, MODELS["lamp"])
            bluez.start()
            self.table |= {"address": ADDRESS} if family == "bluetooth" else {}
            self.throw = lambda n: bluez.notify(ADDRESS, CODES[family][n])
            self.cut = lambda: bluez.drop(ADDRESS)
        elif family == "autodarts":
            manager = BoardManager(flat=False).start()
            cleanup.callback(manager.close)
            self.table |= {"host": f"127.0.0.1:{manager.port}", "turn_change": "auto"}
            self.throw = lambda n: (
                len(manager.throws) < 3 or manager.take_out(),
                manager.dart(DARTS[n]),
            )
            self.cut = manager.drop
        elif family == "darts-connect":
            board = darts_connect.DartsConnectBoard().start()
            cleanup.callback(board.close)
            self.table["host"] = f"127.0.0.1:{board.port}"
            self.throw = lambda n: board.send(darts_connect.hit(DARTS[n]))
            self.cut = board.drop
        elif family == "mqtt":
            broker, client = fixture("broker"), fixture("client")
            self.table |= {"topic": "esp32/+/dart", "url": broker.url}
            self.throw = lambda n: client.mqtt.publish("esp32/one/dart", DARTS[n], qos=1)
        else:
            if family == "keyboard":
                device = KeyboardBoard(home)
                self.table["name"] = "dartslive-200s"
                self.throw = lambda n: device.type("abc"[n])
            elif family == "usb-hid":
                device = UsbBoard(home)
                self.table |= {"vendor_id": VENDOR, "product_id": PRODUCT}
                self.throw = lambda n: device.press(4 + n)
            else:
                device = fixture("cable")
                self.table["port"] = str(device.path)
                self.throw = lambda n: device.send(CODES[family][n])
            cleanup.callback(device.plug().unplug)
            self.cut = lambda: (device.unplug(), device.plug())


@pytest.fixture
def rig(request, home, cleanup):
    return lambda family: Rig(family, request, home, cleanup)


@pytest.mark.parametrize("family", sorted({*DRIVERS} - {"manual", "simulator"}))
def test_a_game_is_played_to_a_win(family, rig, launch, client):
    board, den = rig(family), client.board("den")
    daemon = launch({"den": board.table}, program=machine.LAUNCHER)
    den.connected()
    den.start(start=130, out="double")
    for dart in (0, 1, 2, 2, 2, 1, 1):
        board.throw(dart)
    assert den.state(phase="finished")["winner"] == 0
    assert den.darts() == "T20 D5 DB DB DB D5 D5"
    assert daemon.stop() == 0
    assert not den.down("stopped")["health"]["unknown_codes"]


def test_a_dartslive_home_of_the_model_with_other_framing_scores(rig, launch, client, bluez):
    launch({"den": rig("dartslive-home").table})
    den = client.board("den")
    den.connected()
    den.start()
    bluez.notify(ADDRESS, bytes.fromhex("A2 03 50 00 04"))
    assert den.scores(441, 501)


class Cutter:
    """A relay in front of the broker, whose connections can be cut."""

    async def start(self, port):
        self._port, self._writers = port, []
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return f"mqtt://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def cut(self):
        while self._writers:
            self._writers.pop().close()

    async def _relay(self, *near):
        far = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += near[1], far[1]
        await asyncio.gather(self._copy(near[0], far[1]), self._copy(far[0], near[1]))

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(4096):
                writer.write(data)


@pytest.mark.parametrize(
    "family", ["unicorn", "dascr", "keyboard", "usb-hid", "autodarts", "darts-connect", "mqtt"]
)
@pytest.mark.slow
def test_100_disconnects_leak_nothing_and_double_no_dart(family, rig, home, monkeypatch, request):
    board, hits, links = rig(family), [], []
    machine.install(home, monkeypatch.setattr)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={home}/bus")
    monkeypatch.setattr(supervisor, "FIRST_RETRY_SECONDS", 0.01)

    async def eventually(condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.002)

    async def in_use():
        await asyncio.sleep(0.3)
        return len(os.listdir("/proc/self/fd")), len(asyncio.all_tasks())  # noqa: PTH208

    async def play():
        cut = lambda: asyncio.to_thread(board.cut)  # noqa: E731
        if family == "mqtt":
            cutter = Cutter()
            board.table["url"] = await cutter.start(request.getfixturevalue("broker").port)
            cut = lambda: asyncio.sleep(0, cutter.cut())  # noqa: E731
        setup = set_up_board(Config(), "den", board.table)
        setup.read_map()
        link = supervisor.Supervisor("den", setup.driver, lambda hit, *_: hits.append(hit), list)
        connected = link.connected
        link.connected = lambda: links.append(connected())
        running = asyncio.create_task(link.run())
        for cuts in range(102):
            await eventually(lambda cuts=cuts: len(links) > cuts)
            await asyncio.to_thread(board.throw, cuts % 3)
            await eventually(lambda cuts=cuts: sum(hasattr(hit, "segment") for hit in hits) > cuts)
            if cuts == 1:
                before = await in_use()
            if cuts < 101:
                await cut()
        after = await in_use()
        await stop_all([running])
        return before, after

    # What only the collector would close counts as leaked.
    gc.collect()
    gc.disable()
    try:
        before, after = asyncio.run(play())
    finally:
        gc.enable()
    assert after == before
    assert [hit.segment for hit in hits if hasattr(hit, "segment")] == [*DARTS] * 34
