import pytest

from tests.rigs.bluez import BlueZ
from tests.rigs.daemon import NO_FILTERS

ONE, TWO = "AA:BB:CC:DD:EE:01", "AA:BB:CC:DD:EE:02"
GRANBOARD = {"driver": "granboard", **NO_FILTERS}


@pytest.fixture
def bluez(home, cleanup):
    bluez = BlueZ(home)
    cleanup.callback(bluez.close)
    bluez.in_range.add(ONE)
    return bluez


@pytest.fixture
def launch_near(launch, bluez):
    return lambda **boards: launch(boards, DBUS_SYSTEM_BUS_ADDRESS=bluez.address)


def test_greeting_echoes_and_button(launch_near, bluez, client):
    bluez.start()
    daemon = launch_near(den={**GRANBOARD, "repeat_ms": 10_000})
    den = client.board("den")
    den.connected()
    den.start()
    bluez.notify(ONE, b"1.1@", b"3.4@", b"3.4@", b"3.4@", b"BTN@", b"BTN@", b"8.", b"0@")
    den.scores(423, 451)
    assert den.darts() == "T6 T20 MISS SB"
    assert [event["reason"] for event in den.events("ignored", 2)] == ["repeat", "repeat"]
    assert daemon.stop() == 0
    assert not bluez.is_connected(ONE)


def test_after_three_drops_one_dart_is_one_dart_and_nothing_has_leaked(launch_near, bluez, client):
    bluez.start()
    daemon, den = launch_near(den=GRANBOARD), client.board("den")
    den.connected()
    den.start()
    files = daemon.open_files()
    for _ in range(3):
        bluez.switch_off(ONE)
        den.down("range")
        bluez.in_range.add(ONE)
        den.connected()
    bluez.notify(ONE, b"3.4@", b"2.3@")
    den.scores(440, 501)
    assert daemon.open_files() == files
    assert daemon.log.count("WARNING den:") == 3


def test_a_board_that_goes_away_is_not_swapped_for_a_neighbours(launch_near, bluez, client):
    bluez.start()
    launch_near(den=GRANBOARD)
    client.board("den").connected()
    bluez.switch_off(ONE)
    bluez.in_range.add(TWO)
    client.board("den").down(f"no {ONE} in range")
    assert not bluez.is_connected(TWO)


def test_two_boards_share_the_adapter_and_need_addresses(launch_near, bluez, client):
    bluez.in_range.add(TWO)
    bluez.start()
    daemon = launch_near(den=GRANBOARD)
    client.board("den").down(f'set `address` to "{ONE}" or "{TWO}"')
    daemon.stop()
    launch_near(one={**GRANBOARD, "address": ONE.lower()}, two={**GRANBOARD, "address": TWO})
    for name, address, code, segment in (("one", ONE, b"3.4@", "T20"), ("two", TWO, b"4.0@", "DB")):
        client.board(name).connected()
        bluez.notify(address, code)
        assert client.board(name).latest("hit")["segment"] == segment


@pytest.mark.parametrize("address", [{}, {"address": ONE}])
def test_one_device_never_serves_two_boards(launch_near, bluez, client, address):
    bluez.start()
    launch_near(one=GRANBOARD | address, two=GRANBOARD | address)
    client.board("one").connected()
    assert not client.board("two").latest("status", lambda s: s["reason"] != "connecting")[
        "connected"
    ]


def test_a_link_left_over_from_a_crash_is_adopted(launch_near, bluez, client):
    bluez.start()
    daemon, den = launch_near(den=GRANBOARD), client.board("den")
    den.connected()
    daemon.kill()
    assert bluez.is_connected(ONE)
    daemon.start().logged("den: connected", times=2)
    bluez.notify(ONE, b"3.4@")
    assert den.latest("hit")["segment"] == "T20"
    assert bluez.calls["Connect"] == 1


def test_bluetoothd_absent_switched_off_and_killed(launch_near, bluez, client):
    launch_near(den=GRANBOARD)
    den = client.board("den")
    den.down("bluetoothd is not running")
    bluez.start(powered=False)
    den.down("power on")
    bluez.power(True)
    den.connected()
    bluez.stop()
    den.down("bluetoothd")
    bluez.start()
    den.connected()
    bluez.notify(ONE, b"3.4@")
    assert den.latest("hit")["segment"] == "T20"


def test_a_machine_without_a_system_bus_says_so(launch, client):
    launch({"den": GRANBOARD})
    assert not client.board("den").down("D-Bus")["connected"]
