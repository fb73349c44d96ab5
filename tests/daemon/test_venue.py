import json

import pytest

from tests.fuzz.caps import cap
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import until

MANUAL = {"driver": "manual"}
TWO_ROOMS = ["Ann", {"name": "Bo", "board": "Shed"}]


def test_a_second_daemon_with_a_boards_name_is_reported_and_publishes_nothing_of_it(
    den, launch_another, client
):
    den.start()
    second = launch_another({"den": MANUAL, "shed": MANUAL})
    second.logged("has a board of this name")
    client.board("shed").connected()
    owner = den.latest("status", lambda status: status["health"]["clash"])["daemon"]
    den.throw("T20")
    den.daemon.stop()
    den.daemon.start_again()
    den.throw("T20")
    assert den.scores(381, 501)
    assert {status["daemon"] for status in den.all("status")} == {owner}
    assert all(state["game"] for state in den.all("state")[1:])
    assert len(den.all("reply")) == 3
    second.stop()
    den.latest("status", lambda status: not status["health"]["clash"])


def test_of_daemons_that_start_at_once_exactly_one_has_the_name(launch_another, client, broker):
    with broker.frozen():
        daemons = [launch_another({"den": MANUAL}) for _ in range(3)]
        for daemon in daemons:
            daemon.logged("den: connected")
    for daemon in daemons:
        daemon.logged("on the broker")
    until(lambda: sum("has a board of this name" in daemon.log for daemon in daemons) == 2)
    client.board("den").do("events")  # its reply comes after its status
    assert len({status["daemon"] for status in client.board("den").all("status")}) == 1


def test_a_name_passes_on_when_its_daemon_gives_it_up_or_was_dead_already(
    den, launch, launch_another
):
    first = den.connected()["daemon"]
    second = launch_another({"den": MANUAL})
    second.logged("has a board of this name")
    den.daemon.stop()
    launch({"hall": MANUAL})
    heir = den.latest("status", lambda status: status["daemon"] != first)["daemon"]
    second.kill()
    launch_another({"den": MANUAL})
    den.latest("status", lambda status: status["daemon"] not in (first, heir))


def test_a_removed_board_leaves_nothing_on_the_broker(launch, client, connect, broker):
    daemon = launch({"den": MANUAL, "Café": MANUAL})
    until(lambda: sum(m.topic.startswith("homeassistant/") for m in client.messages) == 2)
    client.board("Café").start()
    daemon.stop()
    launch({"den": MANUAL})
    until(lambda: sum(not m.payload for m in client.messages) == 4)
    newcomer = connect(broker.port)
    newcomer.board("den").start()
    assert not [m.topic for m in newcomer.messages if "Caf" in m.topic]


def test_discovery_is_repeated_when_home_assistant_restarts(den, client):
    def announcements():
        return [json.loads(m.payload) for m in client.messages if m.topic.endswith("/config")]

    until(announcements)
    client.mqtt.publish("homeassistant/status", "online")
    first, second = until(lambda: announcements()[1:] and announcements())
    assert (first, first["device"]["name"]) == (second, "den")


@pytest.fixture(params=["one daemon", "two daemons"])
def rooms(request, launch, launch_another, client, cable, home, cleanup):
    """The den keeps the match, and the shed joins it."""
    far = SerialBoard(home / "far").plug()
    cleanup.callback(far.unplug)
    near_table, far_table = (
        {"driver": "lines", "port": each.path, **NO_FILTERS} for each in (cable.plug(), far)
    )
    den, shed = client.board("den"), client.board("shed")
    if request.param == "one daemon":
        den.daemon = shed.daemon = launch({"den": near_table, "shed": far_table})
    else:
        den.daemon, shed.daemon = launch({"den": near_table}), launch_another({"shed": far_table})
    den.cable, shed.cable = cable, far
    den.connected()
    shed.connected()
    return den, shed


def joined(den, shed):
    shed.latest("status", lambda status: status["plays_in"] == "den")
    den.latest("status", lambda status: not status["health"]["venue"])


def test_two_rooms_play_one_match_and_the_waiting_board_does_not_score(rooms):
    den, shed = rooms
    den.start(players=TWO_ROOMS, start=101)
    joined(den, shed)
    shed.cable.say("T20 BUTTON")
    assert den.events("ignored", 1)[0]["reason"] == "waiting"
    den.cable.say("S1 S2 S3 S4")
    den.events("ignored", 2)
    shed.cable.say("T20")
    den.scores(95, 41)
    shed.do("undo")
    assert shed.send("redo", if_seq=1)["error"]["code"] == "stale"
    shed.throw("T20")
    shed.cable.say("S1 D20")
    assert den.state(phase="finished")["winner"] == 1
    den.do("abort")
    shed.latest("status", lambda status: not status["plays_in"])


def test_a_board_with_a_game_of_its_own_joins_only_when_that_is_put_away(rooms):
    den, shed = rooms
    shed.start("cricket")
    den.start(players=TWO_ROOMS)
    den.latest("status", lambda status: "another game" in str(status["health"]["venue"]))
    shed.cable.say("T20 T20")
    shed.scores(60, 0)
    shed.do("abort")
    joined(den, shed)
    shed.start()
    shed.latest("status", lambda status: not status["plays_in"])


def test_darts_thrown_while_the_broker_or_the_host_is_down_count_once(rooms, broker):
    den, shed = rooms
    den.start(players=TWO_ROOMS[::-1])
    joined(den, shed)
    broker.stop()
    shed.daemon.logged("no broker")
    shed.cable.say("T20 T19")
    broker.start()
    den.scores(384, 501)
    den.daemon.kill()
    is_apart = shed.daemon is not den.daemon
    if is_apart:
        shed.latest("status", lambda status: "out of reach" in str(status["health"]["venue"]))
        shed.cable.say("T18")
    den.daemon.start_again()
    if not is_apart:
        den.daemon.logged("shed: connected", times=2)
        shed.cable.say("T18")
    den.scores(330, 501)
    assert den.darts() == "T20 T19 T18"


def test_a_board_keeps_its_own_finished_game_and_can_come_back_to_the_match(rooms):
    den, shed = rooms
    shed.start(start=60)
    den.start(players=TWO_ROOMS)
    den.throw("T20")
    shed.throw("T20")
    shed.do("undo")
    assert (den.darts(), shed.darts()) == ("T20", "")
    for _ in range(2):
        shed.do("abort")
        joined(den, shed)
        shed.start()
        shed.latest("status", lambda status: not status["plays_in"])


def test_a_guests_commands_have_their_own_ids_and_are_answered_when_they_end_the_match(rooms):
    den, shed = rooms
    den.start(players=TWO_ROOMS)
    joined(den, shed)
    for board in rooms:
        board.do("dart", segment="T20", id=1)
    assert shed.send("dart", segment="T20", id=1)["error"]["code"] == "duplicate"
    shed.do("rematch")
    shed.do("abort")
    assert den.state(phase="idle")


def test_a_board_that_lost_its_name_joins_no_match(den, launch_another, client, cable):
    launch_another({"shed": MANUAL})
    shed = client.board("shed")
    shed.connected()
    den.start(players=TWO_ROOMS[::-1])
    joined(den, shed)
    twin = launch_another({"shed": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}})
    for line in ("has a board of this name", "shed: connected", "on the broker"):
        twin.logged(line)
    shed.throw("T20")
    cable.say("T19")
    twin.stop()
    assert den.darts() == "T20"


def test_a_guest_owns_up_to_darts_it_could_not_hand_over_and_is_free_of_a_dead_host(
    den, launch_another, client, cable
):
    guest = launch_another({"shed": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}})
    shed = client.board("shed")
    shed.connected()
    den.start(players=TWO_ROOMS[::-1])
    joined(den, shed)
    den.daemon.kill()
    cable.say("T20")
    shed.latest("hit")
    assert guest.stop() == 1
    guest.logged("never saved: 1 on shed")
    guest.start_again()
    assert "no game" in shed.send("abort")["error"]["message"]


def test_a_guest_keeps_1000_signals_for_a_host_that_is_down(den, launch_another, client, cable):
    guest = launch_another({"shed": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}})
    shed = client.board("shed")
    shed.connected()
    cap(guest.process.pid)
    den.start(players=TWO_ROOMS[1:], start=10_000)
    joined(den, shed)
    den.daemon.kill()
    cable.say("S1 " * 1010)
    guest.logged("never reached", times=10)
    den.daemon.start_again()
    den.scores(9000)
    assert (guest.stop(), guest.log.count("never reached")) == (0, 10)


@pytest.mark.parametrize("words", ["play cricket Cy Di", "calibrate", "doctor"])
def test_a_command_line_does_not_take_another_machines_board_for_its_own(
    den, launch_another, words
):
    den.start()
    second = launch_another({"den": {"driver": "lines", "port": "none"}})
    den.latest("status", lambda status: status["health"]["clash"])
    result = boardd(second.home, *words.split(), "-c", second.config)
    assert (result.returncode, "had it first" in result.stdout + result.stderr) == (1, True)
    assert boardd(den.daemon.home, "play", "-c", den.daemon.config, stdin="t20").returncode == 0
    assert den.scores(441, 501)
