import pytest

from tests.rigs.daemon import NO_FILTERS
from tests.rigs.machine import LAUNCHER
from tests.rigs.usb_board import PRODUCT, VENDOR, UsbBoard

A, ENTER = 0x04, 0x28
KEYBOARD = {
    "driver": "usb-hid",
    "vendor_id": VENDOR,
    "product_id": f"{PRODUCT:04x}",
    "map": "keys.csv",
    **NO_FILTERS,
}


@pytest.fixture
def launch_usb(launch, home):
    (home / "keys.csv").write_text("wire,segment\n0x61,T20\n0x41,S1\n0x0D,BUTTON\n")
    (home / "pad.csv").write_text("5.3,DB\n")
    return lambda boards: launch(boards, program=LAUNCHER)


@pytest.fixture
def usb(home, cleanup):
    def board(socket_number=1):
        device = UsbBoard(home, socket_number)
        cleanup.callback(device.unplug)
        return device

    return board


def test_a_keyboard_board_plays_and_comes_back_after_being_unplugged(launch_usb, usb, client):
    daemon, board, den = launch_usb({"den": KEYBOARD}), usb(), client.board("den")
    den.down("1209:0001 is not plugged in")
    den.start()
    board.plug()
    den.connected()
    board.press(A)
    board.press(A, shift=True)
    board.press(ENTER)
    den.scores(440, 501)
    board.unplug()
    den.down("plugged")
    board.plug()
    den.connected()
    board.press(A)
    assert den.scores(440, 441)
    assert daemon.log.count("WARNING den:") == 2
    assert "1209:0001 was unplugged" in daemon.log
    assert daemon.stop() == 0


def test_identical_devices_are_told_apart_by_their_sockets(launch_usb, usb, client):
    keys, pad = usb(1).plug(), usb(2).plug()
    gamepad = {**KEYBOARD, "kind": "gamepad", "map": "pad.csv", "socket": "1-2"}
    launch_usb({"keys": {**KEYBOARD, "socket": "1-1"}, "pad": gamepad, "vague": KEYBOARD})
    client.board("vague").down('set `socket` to "1-1" or "1-2"')
    client.board("keys").connected()
    client.board("pad").connected()
    keys.press(A)
    pad.report(0, 0, 0, 0, 0, 0b1000)
    assert client.board("keys").latest("hit")["segment"] == "T20"
    assert client.board("pad").latest("hit")["segment"] == "DB"


def test_a_device_without_permission_says_what_to_do(launch_usb, usb, client):
    usb().plug(permitted=False)
    launch_usb({"den": KEYBOARD})
    assert "udev rule" in client.board("den").down("no permission")["reason"]
