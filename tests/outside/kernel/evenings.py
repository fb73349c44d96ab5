"""Runs as root in the guest. The installed service plays whole games through the real kernel."""

import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.outside.kernel.gadgets import KEYS, VENDOR, KeyboardGadget, SerialGadget
from tests.outside.kernel.loopback import likeness, pitches_in, recording
from tests.outside.kernel.radio import ADDRESS, GranBoard
from tests.rigs import waiting
from tests.rigs.client import Client
from tests.rigs.daemon import NO_FILTERS, toml_table
from tests.rigs.sound import spoken
from tests.rigs.waiting import until

CONFIG = Path("/etc/boardd/boardd.toml")
LOG = Path("/run/boardd.log")
# Ann goes out from 301 with her sixth dart. Each signal has the scores that follow it.
GAME = [
    ("T20", 241, 301),
    ("T20", 181, 301),
    ("T20", 121, 301),
    ("SO20", 121, 281),
    ("SO20", 121, 261),
    ("SO1", 121, 260),
    ("T20", 61, 260),
    ("SO20", 41, 260),
    ("SO1", 40, 260),
    ("SO1", 40, 259),
    ("BUTTON", 40, 259),
    ("D20", 0, 259),
]
DARTS = "T20 T20 T20 SO20 SO20 SO1 T20 SO20 SO1 SO1 MISS MISS D20"


def sh(command):
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="session", autouse=True)
def machine():
    assert sh("systemd-detect-virt").strip() == "qemu", "this is only for `make test-kernel`"
    waiting.PATIENCE_SECONDS = 60
    sh("systemctl stop boardd; modprobe dummy_hcd num=3; modprobe libcomposite")
    until(Path("/sys/kernel/config/usb_gadget").exists)
    drop_in = Path("/run/systemd/system/boardd.service.d/log.conf")
    drop_in.parent.mkdir(exist_ok=True)
    drop_in.write_text(f"[Service]\nStandardError=append:{LOG}\n")
    sh("systemctl daemon-reload")
    (CONFIG.parent / "keys.csv").write_text("".join(f"{k},{s}\n" for s, k in KEYS.items()))


@pytest.fixture
def serve():
    """Starts the service afresh, with one board or none, and gives that board's topics."""
    clients = []

    def serve(table):
        board = toml_table("boards.board", table | NO_FILTERS) if table else ""
        CONFIG.write_text(
            f'data_dir = "/var/lib/boardd"\n[mqtt]\nurl = "mqtt://127.0.0.1"\n{board}'
        )
        LOG.write_text("")
        shutil.rmtree("/var/lib/boardd", ignore_errors=True)
        sh("systemctl stop mosquitto; rm -f /var/lib/mosquitto/*; systemctl start mosquitto boardd")
        clients.append(Client(1883))
        return clients[0].board("board")

    yield serve
    clients[0].close()
    sh("systemctl stop boardd")
    print(LOG.read_text())
    assert sh("systemctl show --value --property Result boardd").strip() == "success"
    assert "Traceback" not in LOG.read_text()


@pytest.fixture
def granboard():
    sh("modprobe hci_vhci")
    board = GranBoard()
    board.plug_adapter()
    sh("systemctl enable --quiet bluetooth; systemctl restart bluetooth")
    yield board
    board.unplug()
    board.unplug_adapter()


def play(board, hardware, faults):
    """Plays the game, with a fault before each signal but the first until they run out."""
    assert len(faults) < len(GAME)
    board.connected()
    board.start(start=301)
    for (signal, *scores), fault in zip(GAME, [None, *faults, *[None] * len(GAME)], strict=False):
        if fault:
            print(f"{time.strftime('%X')} {fault.__name__}")
            links = LOG.read_text().count("board: connected")
            fault()
            until(lambda n=links: LOG.read_text().count("board: connected") > n, fault.__name__)
            board.connected()
        before = board.latest("state")["seq"]
        hardware.send(signal)
        board.latest("state", lambda state, before=before: state["seq"] > before)
        board.scores(*scores)
    board.state(phase="finished", winner=0)
    assert board.darts() == DARTS


def crash():
    sh("systemctl kill --signal KILL boardd")


def play_wired(board, gadget, absent):
    def unplugging():
        gadget.unplug()
        board.down(absent)
        gadget.plug()

    def loose_plug():
        gadget.unplug()
        gadget.plug()

    board.down(absent)
    gadget.plug()
    play(board, gadget, [unplugging, crash, loose_plug, unplugging])
    gadget.unplug()


def test_a_machine_that_has_never_had_an_adapter_says_so(serve):
    """This comes first, before any test has loaded Bluetooth into the kernel."""
    serve({"driver": "granboard"}).down("there is no adapter")


def test_a_serial_board_through_cdc_acm(serve):
    gadget = SerialGadget(0)
    port = f"/dev/serial/by-id/usb-{VENDOR}_{gadget.name}-if00"
    play_wired(serve({"driver": "lines", "port": port}), gadget, "is not there")


def test_a_keyboard_through_evdev(serve):
    gadget = KeyboardGadget(1)
    board = serve({"driver": "keyboard", "name": gadget.name, "map": "keys.csv"})
    with nothing_typed():
        play_wired(board, gadget, "no input device is called")


def test_an_encoder_through_libusb(serve):
    gadget = KeyboardGadget(2)
    ids = {"vendor_id": VENDOR, "product_id": gadget.product}
    board = serve({"driver": "usb-hid", **ids, "map": "keys.csv"})
    with nothing_typed():
        play_wired(board, gadget, "is not plugged in")


def test_the_caller_is_heard_on_a_sound_card_that_comes_late(serve):
    """Nothing is set, so this is what an owner gets from the installer."""
    board = serve({"driver": "manual"})
    board.latest("status", lambda s: "no sound card is found" in s["health"].get("sound", ""))
    sh("modprobe snd-aloop; udevadm settle")
    board.start(start=101)
    board.latest("status", lambda status: "sound" not in status["health"])
    time.sleep(5)
    with recording(seconds=8) as heard:
        board.throw("T17")
    print(sh("boardd doctor || true"))
    notes, match = pitches_in(heard), likeness(heard, spoken("Treble 17. You require 50."))
    other = likeness(heard, spoken("Bo, score all you can from 501."))
    print(
        f"The first notes are {notes}. The speech matches by {match:.2f}, another by {other:.2f}."
    )
    assert notes == [76, 80, 83]
    assert match > 0.9 > other


@contextmanager
def nothing_typed():
    """The login prompt on the guest's screen would echo a dart that reached it."""
    screen = Path("/dev/vcs1")
    until(lambda: b"login:" in screen.read_bytes(), "the login prompt")
    yield
    assert not screen.read_bytes().partition(b"login:")[2].strip()


def test_a_granboard_through_bluez(granboard, serve):
    board = serve(granboard.settings)

    def switching_off():
        granboard.unplug()
        board.down(f"no {ADDRESS} in range")
        granboard.plug()

    def crash_that_leaves_the_link_open():
        connections, links = granboard.connections, LOG.read_text().count("board: connected")
        crash()
        until(lambda: LOG.read_text().count("board: connected") > links, "the link's adoption")
        assert granboard.connections == connections

    def bluetoothd_restarting():
        sh("systemctl restart bluetooth")

    def bluetoothd_killed():
        sh("systemctl kill --signal KILL bluetooth")

    def bluetoothd_disabled():
        sh("systemctl disable --now bluetooth")
        board.down("bluetoothd is not running")
        sh("systemctl restart boardd")
        until(lambda: "board: bluetoothd is not running; try" in LOG.read_text(), "the fix")
        sh("systemctl enable --now bluetooth")

    def adapter_off():
        sh("bluetoothctl power off")
        board.down("the adapter is off")
        sh("bluetoothctl power on")

    def adapter_blocked():
        sh("rfkill block bluetooth")
        board.down("the adapter is off")
        sh("rfkill unblock bluetooth")

    def adapter_unplugged():
        granboard.unplug_adapter()
        board.down("there is no adapter")
        granboard.plug_adapter()

    board.down("in range")
    granboard.plug()
    faults = [switching_off, crash_that_leaves_the_link_open, bluetoothd_restarting]
    faults += [bluetoothd_killed, bluetoothd_disabled, adapter_off, adapter_blocked]
    play(board, granboard, [*faults, adapter_unplugged])
    assert granboard.lights
    sh("systemctl stop boardd")
    assert not granboard.is_connected


@contextmanager
def scans_started():
    """Gives a list, which at the end holds each request for a scan that crossed the bus."""
    match = "interface=org.bluez.Adapter1,member=StartDiscovery"
    command = ["dbus-monitor", "--system", "--profile", match]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as monitor:
        try:
            next(line for line in monitor.stdout if "NameLost" in line)
            yield (requests := [])
        finally:
            monitor.terminate()
        requests += re.findall("StartDiscovery", monitor.stdout.read())


@pytest.mark.parametrize("table", [{"driver": "granboard"}, None], ids=["configured", "search"])
def test_one_scan_waits_for_a_board_and_is_renewed_when_bluez_loses_it(granboard, serve, table):
    def is_scanning():
        return "Discovering: yes" in sh("bluetoothctl show || true")

    with scans_started() as requests:
        board = serve(table)
        until(is_scanning, "a scan")
        time.sleep(40)
    assert len(requests) == 1
    for fault in ("systemctl restart bluetooth", "bluetoothctl power off; bluetoothctl power on"):
        sh(fault)
        until(is_scanning, f"a scan after `{fault}`")
    granboard.plug()
    board.latest("status", lambda status: status["connected"] and status["address"] == ADDRESS)
    until(lambda: not is_scanning(), "the scan's end")


def test_a_board_that_stalls_in_service_discovery_costs_one_line(granboard, serve):
    granboard.answers = False
    granboard.plug()
    board = serve({**granboard.settings, "address": ADDRESS})
    for tries in (1, 2, 3):
        until(lambda tries=tries: granboard.connections >= tries, "another try")
    granboard.answers = True
    board.connected()
    assert len(re.findall("WARNING|ERROR", LOG.read_text())) == 1
