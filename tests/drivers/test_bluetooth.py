import json
import sys
import time

import pytest

from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until

ONE, TWO = "AA:BB:CC:DD:EE:01", "AA:BB:CC:DD:EE:02"
GRANBOARD = {"driver": "granboard", **NO_FILTERS}
WAYS_TO_WAIT = pytest.mark.parametrize("boards", [{"board": GRANBOARD}, {}], ids=["set", "search"])


def hurried(*settings):
    """Gives the command for a boardd with shorter waits. An unwanted scan ends within 5 s."""
    imports = "from boardd.cli import main; from boardd.drivers.transports import bluetooth, scan"
    code = (imports, "scan.UNWANTED_SECONDS = 5", *settings, "main()")
    return (sys.executable, "-P", "-c", "; ".join(code))


def has_a_granboard(status):
    return status["connected"] and status["driver"] == "granboard"


@pytest.fixture
def launch_near(launch, bluez):
    bluez.in_range[ONE] = MODELS["granboard"]
    return lambda **boards: launch(boards)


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
    sockets = daemon.open_sockets()
    for _ in range(3):
        bluez.switch_off(ONE)
        den.down("range")
        bluez.in_range[ONE] = MODELS["granboard"]
        den.connected()
    bluez.notify(ONE, b"3.4@", b"2.3@")
    den.scores(440, 501)
    until(lambda: daemon.open_sockets() == sockets, "every socket to be closed")
    assert daemon.log.count("WARNING den:") == 3


def test_a_board_that_goes_away_is_not_swapped_for_a_neighbours(launch_near, bluez, client):
    bluez.start()
    launch_near(den=GRANBOARD)
    client.board("den").connected()
    bluez.switch_off(ONE)
    bluez.in_range[TWO] = MODELS["granboard"]
    client.board("den").down(f"no {ONE} in range")
    assert not bluez.is_connected(TWO)


def test_two_boards_share_the_adapter_and_need_addresses(launch_near, bluez, client):
    bluez.in_range[TWO] = MODELS["granboard"]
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
    bluez.power(False)
    den.down("power on")
    bluez.power(True)
    den.connected()
    for cleanly in (False, True):
        bluez.stop(cleanly)
        den.down("bluetoothd is not running")
        bluez.start()
        den.connected()
    bluez.notify(ONE, b"3.4@")
    assert den.latest("hit")["segment"] == "T20"


def test_a_machine_without_a_system_bus_says_so(launch, client):
    launch({"den": GRANBOARD})
    assert not client.board("den").down("D-Bus")["connected"]


def test_a_system_bus_that_dies_during_a_scan_is_noticed(launch, bluez, client):
    bluez.start()
    daemon = launch({"den": GRANBOARD})
    client.board("den").down("in range")
    bluez.kill_the_bus()
    client.board("den").down("D-Bus")
    assert "Traceback" not in daemon.log


def test_a_unicorn_is_enabled_first_gives_its_battery_and_is_stopped(launch, bluez, client):
    bluez.in_range[ONE] = MODELS["unicorn"]._replace(battery=35)
    bluez.start()
    daemon, den = launch({"den": {"driver": "unicorn", **NO_FILTERS}}), client.board("den")
    status = den.latest("status", lambda status: status["health"]["low_battery"])
    assert status["battery"] == 35
    assert "boardd calibrate" in status["health"]["setup"]
    bluez.notify(ONE, b"\x14\x03")
    assert den.latest("hit")["segment"] == "T20"
    daemon.stop()
    assert bluez.writes(ONE) == [b"\x03", b"\x02"]


def test_a_device_that_only_shares_a_service_is_left_alone(launch, bluez, client):
    leafony = MODELS["granboard"]._replace(name="Leaf_A")
    bluez.in_range |= {ONE: MODELS["lamp"], TWO: MODELS["sdb"], "AA:BB:CC:DD:EE:03": leafony}
    bluez.start()
    launch({"one": {"driver": "unicorn"}, "two": {"driver": "sdb"}, "three": GRANBOARD})
    client.board("one").down("in range")
    client.board("three").down("in range")
    client.board("two").connected()
    assert (bluez.calls["Connect"], bluez.calls["WriteValue"]) == (1, 0)


def test_a_device_of_another_family_is_not_written_to(launch, bluez, client):
    bluez.in_range[ONE] = MODELS["lamp"]._replace(notify=MODELS["smartness"].notify)
    bluez.start()
    launch({"den": {"driver": "unicorn", "address": ONE}})
    client.board("den").down("check `driver`")
    assert not bluez.calls["WriteValue"]


def test_a_released_board_is_free_for_a_phone_until_it_is_reclaimed(launch_near, bluez, client):
    bluez.start()
    launch_near(den=GRANBOARD)
    den = client.board("den")
    den.connected()
    den.start()
    for _ in range(2):
        den.do("release")
        assert not bluez.is_connected(ONE)
        assert den.down("reclaim")["released"]
    den.throw("S1")
    bluez.in_range[TWO] = MODELS["granboard"]
    for _ in range(2):
        den.do("reclaim")
    assert not den.connected()["released"]
    bluez.notify(ONE, b"3.4@")
    assert den.scores(440, 501)
    assert bluez.calls["Connect"] == 2


def test_with_no_board_configured_a_lone_one_is_used_and_remembered(launch, bluez, client, home):
    bluez.in_range |= {TWO: MODELS["lamp"]}
    bluez.start()
    daemon, board = launch({}), client.board("board")
    daemon.logged("no Bluetooth board is in range")
    board.start()
    board.throw("S1")
    bluez.in_range[ONE] = MODELS["smartness"]
    board.latest("status", lambda status: status["connected"] and status["driver"] == "smartness")
    remembered = json.loads((home / "data/settings.json").read_text())["boards"]
    assert remembered == {"board": {"driver": "smartness", "address": ONE}}
    assert daemon.stop() == 0
    bluez.in_range[TWO] = MODELS["smartness"]
    board.down("stopped")
    daemon.start()
    board.connected()
    until(lambda: bluez.notify(ONE, b"\x50") or time.sleep(0.4) or board.all("hit")[1:])
    until(lambda: board.darts().startswith("S1 T20"))


def test_with_two_in_range_neither_is_taken(launch, bluez, client):
    bluez.in_range |= {ONE: MODELS["sdb"], TWO: MODELS["unicorn"]}
    bluez.start()
    launch({})
    status = client.board("board").latest("status", lambda status: status["health"]["setup"])
    assert "boardd scan" in status["health"]["setup"]
    assert not bluez.calls["Connect"]


def test_a_first_try_that_aborts_does_not_end_the_link_that_follows(launch_near, bluez, client):
    bluez.aborts_first_tries = True
    bluez.start()
    daemon, den = launch_near(den=GRANBOARD), client.board("den")
    den.connected()
    den.start()
    bluez.notify(ONE, b"3.4@")
    den.scores(441, 501)
    assert (bluez.calls["Connect"], "WARNING den:" in daemon.log) == (2, False)


def test_an_unknown_board_is_heard_though_one_of_its_sources_is_protected(launch, bluez, client):
    bluez.in_range[ONE] = MODELS["lamp"]._replace(write_flag="notify")
    bluez.start()
    launch({"den": {"driver": "bluetooth", "address": ONE}})
    den = client.board("den")
    den.connected()
    bluez.notify(ONE, b"\x07")
    den.latest("status", lambda status: status["health"]["unknown_codes"] == ["0x07"])
    assert bluez.calls["StartNotify"] == 2


@WAYS_TO_WAIT
@pytest.mark.slow
def test_one_scan_runs_until_the_board_is_switched_on(launch, bluez, client, boards):
    bluez.start()
    launch(boards).logged("in range")
    time.sleep(5)
    assert (bluez.calls["StartDiscovery"], bluez.calls["StopDiscovery"]) == (1, 0)
    bluez.in_range[ONE] = MODELS["granboard"]
    client.board("board").latest("status", has_a_granboard)
    assert (bluez.calls["StartDiscovery"], bluez.is_scanning) == (1, False)


def test_a_board_that_never_connects_does_not_keep_stopping_the_scan(launch, bluez):
    bluez.in_range[ONE], bluez.round_seconds = MODELS["smartness"], 0.2
    bluez.start()
    launch({"den": {**GRANBOARD, "address": ONE}})
    until(lambda: bluez.calls["Connect"] >= 5)
    assert (bluez.calls["StartDiscovery"], bluez.calls["StopDiscovery"]) == (4, 3)


def test_the_scan_ends_once_no_board_waits(launch, bluez, client):
    bluez.start()
    launch({"den": GRANBOARD}, program=hurried())
    client.board("den").down("in range")
    client.board("den").do("release")
    until(lambda: not bluez.is_scanning)


def test_a_scan_that_bluez_drops_is_started_again(launch, bluez, client):
    bluez.start()
    launch({"den": GRANBOARD})
    client.board("den").down("in range")
    bluez.power(False)
    bluez.power(True)
    until(lambda: bluez.is_scanning, "a scan after the adapter was off")
    bluez.stop()
    bluez.start()
    until(lambda: bluez.is_scanning, "a scan after bluetoothd was killed")


def test_a_scan_that_hears_nothing_gives_the_fix_and_is_renewed(launch, bluez, client):
    bluez.start()
    launch({"den": GRANBOARD}, program=hurried("scan.SILENT_SECONDS = 3"))
    den = client.board("den")
    den.down("if it is on, try `sudo systemctl restart bluetooth`")
    bluez.lose_scans()
    bluez.in_range[TWO] = MODELS["lamp"]
    den.latest("status", lambda status: status["reason"].endswith("phone app that holds it"))


@WAYS_TO_WAIT
@pytest.mark.slow
def test_a_bluez_that_is_stuck_is_left_alone_and_status_has_the_fix(launch, bluez, client, boards):
    bluez.in_range[ONE] = MODELS["granboard"]
    bluez.start()
    bluez.is_stuck = True
    launch(boards)
    board, fix = client.board("board"), "busy; try `sudo systemctl restart bluetooth`"
    board.latest("status", lambda status: fix in f"{status['reason']} {status['health']['setup']}")
    time.sleep(3.5)
    assert bluez.calls["StartDiscovery"] == 1
    bluez.stop()
    bluez.start()
    assert not board.latest("status", has_a_granboard)["health"]["setup"]


def test_a_connect_that_stalls_in_service_discovery_logs_one_line(launch, bluez, client):
    bluez.in_range[ONE] = MODELS["granboard"]
    bluez.start()
    daemon = launch({"den": GRANBOARD}, program=hurried("bluetooth.CONNECT_SECONDS = 1"))
    den = client.board("den")
    den.connected()
    sockets, before = daemon.open_sockets(), daemon.log
    bluez.stalls_in_discovery, bluez.round_seconds = True, 0.2
    bluez.drop(ONE)
    den.down(f"{ONE} did not finish connecting")
    until(lambda: bluez.calls["Connect"] >= 4)
    bluez.stalls_in_discovery = False
    den.connected()
    until(lambda: daemon.open_sockets() == sockets, "every socket to be closed")
    assert daemon.stop() == 0
    levels = [line.split()[2] for line in daemon.log.removeprefix(before).splitlines()]
    assert [level for level in levels if level != "INFO"] == ["WARNING"]


def test_a_scan_that_is_slow_to_start_is_not_abandoned(launch, bluez, client):
    bluez.in_range[ONE] = MODELS["granboard"]
    bluez.seconds_to_start_a_scan = 3
    bluez.start()
    daemon = launch({"den": GRANBOARD}, program=hurried("scan.BLUEZ_SECONDS = 1"))
    daemon.logged("bluetoothd did not answer")
    client.board("den").connected()
    assert bluez.calls["StartDiscovery"] == 1
