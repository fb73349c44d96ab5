import json
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from functools import partial
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from boardd.board.disk_writer import SAVE_AGAIN_SECONDS
from boardd.engine.session.storage import restore_sheet
from boardd.plugins import GAMES
from tests.fuzz.caps import cap
from tests.rigs.daemon import BOARDD, NO_FILTERS, boardd, environment
from tests.rigs.serial_board import SerialBoard, perform
from tests.rigs.waiting import PATIENCE_SECONDS, is_listening, until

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


@pytest.fixture
def shed(den, launch_another, client, cable):
    """Another machine's board, which has joined the den's match. It is Bo's turn there."""
    shed = client.board("shed")
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}
    shed.daemon = launch_another({"shed": table})
    shed.connected()
    den.start(players=TWO_ROOMS[::-1])
    joined(den, shed)
    return shed


def code_of(reply):
    return "ok" if reply["ok"] else reply["error"]["code"]


def shown_by(board, channel="state"):
    """What its page has, which needs no broker."""
    until(lambda: is_listening(board.daemon.web_port), "the page")
    url = f"http://127.0.0.1:{board.daemon.web_port}/api/boards/shed/{channel}"
    with urlopen(url) as response:
        return json.load(response)


def await_kept(board, count):
    until(lambda: f"for it: {count}'" in str(shown_by(board, "status")["health"]["venue"]))


def test_with_a_stalled_host_a_refusal_changes_nothing_and_a_retry_counts_once(den, shed):
    dart = json.dumps({"type": "dart", "segment": "T20"})
    with den.daemon.frozen():
        first = shed.send_raw(dart)
        assert (code_of(first), first["id"]) == ("unconfirmed", None)
        assert code_of(shed.send_raw(dart)) == "unconfirmed"
        assert code_of(shed.send("dart", segment="T19")) == "busy"
        shed.latest("status", lambda status: "does not answer" in str(status["health"]["venue"]))
    den.scores(441, 501)
    assert code_of(shed.send_raw(dart)) == "duplicate"
    shed.daemon.kill()
    shed.daemon.start_again()
    joined(den, shed)
    assert code_of(shed.send("dart", segment="T20", id=first["error"]["retry_id"])) == "duplicate"
    assert code_of(shed.send_raw(dart)) == "ok"
    assert den.darts() == "T20 T20"


def test_over_http_an_unconfirmed_command_that_was_lost_counts_when_it_is_retried(den, shed):
    token = shed.daemon.links()[0].rpartition("=")[2]
    url = f"http://127.0.0.1:{shed.daemon.web_port}/api/boards/shed/command"
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = Request(url, b'{"type": "dart", "segment": "T20", "id": 7}', headers)
    with den.daemon.frozen():
        with pytest.raises(HTTPError) as failure:
            urlopen(request)
        den.daemon.process.kill()
    with failure.value as response:
        assert (response.status, json.load(response)["error"]["retry_id"]) == (504, 7)
    den.daemon.kill()
    den.daemon.start_again()
    shed.latest("status", lambda status: not status["health"]["venue"])
    urlopen(request).close()
    assert den.darts() == "T20"


def test_the_retry_of_a_command_that_ended_the_match_still_goes_to_the_host(den, shed):
    with den.daemon.frozen():
        assert code_of(shed.send("abort", id="end")) == "unconfirmed"
    shed.latest("status", lambda status: not status["plays_in"])
    assert code_of(shed.send("abort", id="end")) == "duplicate"


def test_the_retry_of_a_command_that_made_a_board_a_guest_does_not_go_to_the_host(den, shed):
    shed.start("cricket")
    shed.do("abort", id="own")
    joined(den, shed)
    assert code_of(shed.send("abort", id="own")) == "duplicate"
    shed.throw("T20")
    den.scores(441, 501)


@pytest.mark.parametrize("board", ["shed", "den"])
@pytest.mark.slow
def test_a_script_stops_at_an_unconfirmed_dart_and_is_given_a_safe_retry(den, shed, board):
    play = partial(boardd, den.daemon.home, "play", "-c", shed.daemon.config, "--board", board)
    with den.daemon.frozen():
        result = play(stdin="t20\nt19\n")
    assert (result.returncode, "may or may not count" in result.stderr) == (1, True)
    assert "already applied" in play(stdin=result.stderr.partition("safely: ")[2]).stderr
    assert den.darts() == "T20"


@pytest.mark.parametrize("again", ["t20 s5", "t20"])
@pytest.mark.slow
def test_a_line_that_is_typed_again_after_unconfirmed_counts_once(den, shed, again):
    keyboard, terminal = os.openpty()
    command = [BOARDD, "play", "-c", shed.daemon.config]
    env, pipe = environment(shed.daemon.home), subprocess.PIPE
    with subprocess.Popen(command, stdin=terminal, stdout=pipe, stderr=pipe, env=env) as play:
        with den.daemon.frozen():
            os.write(keyboard, b"t20 s5\n")
            assert b"may or may not count" in play.stderr.readline()
        den.scores(441, 501)
        os.write(keyboard, f"{again}\nt20\nquit\n".encode())
        play.communicate(timeout=PATIENCE_SECONDS)
    os.close(keyboard)
    os.close(terminal)
    assert den.darts() == f"{again.upper()} T20"


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_guest_that_restarts_in_an_outage_shows_the_match_and_loses_no_dart(
    den, shed, cable, broker, stop
):
    cable.say("T20")
    den.scores(441, 501)
    until(lambda: shown_by(shed)["sides"][0]["score"] == 441)
    den.daemon.kill()
    broker.stop()
    cable.say("T19")
    await_kept(shed, 1)
    assert shed.daemon.stop(stop) in (0, -signal.SIGKILL)
    shed.daemon.start().logged("shed: connected", times=2)
    state = shown_by(shed)
    assert (state["sides"][0]["score"], state["ready"]) == (441, False)
    cable.say("T18")
    await_kept(shed, 2)
    shed.daemon.kill()
    broker.start()
    shed.daemon.start_again()
    den.daemon.start_again()
    den.scores(330, 501)
    assert den.darts() == "T20 T19 T18"


def test_a_guest_that_starts_its_own_game_still_hands_over_its_darts(den, shed, cable):
    den.daemon.kill()
    cable.say("T20")
    await_kept(shed, 1)
    assert code_of(shed.send("undo")) == "busy"
    shed.start("cricket")
    shed.daemon.kill()
    shed.daemon.start_again()
    den.daemon.start_again()
    den.scores(441, 501)
    assert (shown_by(shed)["game"], shed.darts()) == ("cricket", "")


def test_a_guest_leaves_a_match_that_ended_while_it_and_the_broker_were_away(den, shed, broker):
    shed.daemon.stop()
    den.do("abort")
    broker.stop()
    broker.start()
    shed.daemon.start_again()
    until(lambda: shown_by(shed)["phase"] == "idle")


def test_a_guest_with_a_full_disk_says_so_and_its_darts_still_reach_the_host(den, shed, cable):
    with shed.daemon.full_disk():
        cable.say("T20")
        den.scores(441, 501)
        shed.latest("status", lambda status: status["health"]["storage"])
        # By now the host has the dart, so no dart is left whose saving would end the fault.
        time.sleep(2 * SAVE_AGAIN_SECONDS)
        assert shed.latest("status")["health"]["storage"]
    shed.latest("status", lambda status: not status["health"]["storage"])


def test_a_press_that_changed_nothing_is_not_taken_again_when_it_is_resent(den, shed):
    press = {"board": "shed", "game_id": 1, "signal": "takeout", "id": "press"}
    press |= {"takeout_seconds": 0, "waits_for_button": False}
    assert [code_of(den.send("relay", **press)) for _ in range(2)] == ["ok", "duplicate"]


@pytest.mark.parametrize("outage", ["stall", "reboot"])
@pytest.mark.slow
def test_signals_that_were_held_up_keep_their_timing(den, launch_another, client, cable, outage):
    shed = client.board("shed")
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS, "takeout_seconds": 5}
    shed.daemon = launch_another({"shed": table})
    shed.connected()
    den.start(players=TWO_ROOMS[::-1])
    joined(den, shed)
    with den.daemon.frozen():
        perform(cable, "S20 +2 S5 +3 S20 +0.5 BUTTON")
        await_kept(shed, 4)
        if outage == "reboot":
            shed.daemon.kill()
            # After a boot, the monotonic clock is far behind the times on the disk.
            with closing(sqlite3.connect(shed.daemon.database)) as database, database:
                database.execute("UPDATE kept_signals SET came_at = came_at + 1e6")
            shed.daemon.start_again()
    assert den.events("revise", 1)[0]["message"] == "That 20 was a pull."
    with closing(sqlite3.connect(den.daemon.database)) as database:
        rows = [entry for (entry,) in database.execute("SELECT entry FROM entries")]
    sheet = restore_sheet(GAMES, 1, enumerate(rows))
    gaps = [judgement.gap for judgement in sheet.revisable["shed"]]
    # A busy machine moves each signal a little, but a lost time would be off by seconds.
    assert gaps[1:] == pytest.approx([2, 3, 0.5], abs=0.45)


def test_ready_is_true_only_while_the_room_that_is_due_can_take_a_dart(
    den, launch_another, client, cable
):
    shed = client.board("shed")
    table = {"driver": "lines", "port": cable.path, **NO_FILTERS, "settle_seconds": 1}
    shed.daemon = launch_another({"shed": table})
    shed.latest("status")
    den.start(players=TWO_ROOMS[::-1])
    shed.latest("status", lambda status: status["plays_in"])
    assert not any(state["ready"] for state in den.all("state"))
    assert not shown_by(shed)["ready"]
    cable.plug()
    den.state(ready=True)
    # A hit that is sent the moment the state says so must count.
    cable.say("T20")
    den.scores(441, 501)
    until(lambda: shown_by(shed)["ready"])
    shed.daemon.kill()
    den.state(ready=False)
    den.throw("S1 S1")
    assert den.state(ready=True)["turn"]["next"]["player"] == "Ann"


def test_a_rematch_is_not_ready_until_the_guest_has_heard_of_it(rooms):
    den, shed = rooms
    den.start(players=TWO_ROOMS[::-1], first=1)
    den.state(ready=True)
    den.do("rematch")
    assert not next(state for state in den.all("state") if (state["game_id"] or 0) > 1)["ready"]
    den.state(ready=True)
    shed.cable.say("T20")
    den.scores(441, 501)


@pytest.mark.parametrize("players", [TWO_ROOMS, [{"name": "Ann", "board": "Den"}, "Bo"]])
def test_a_new_game_from_the_guest_keeps_both_rooms(rooms, players):
    den, shed = rooms
    den.start(players=TWO_ROOMS)
    joined(den, shed)
    shed.start("cricket", players)
    state = den.state(game="cricket")
    assert {name: board.lower() for name, board in state["boards"].items()} == {"Bo": "shed"}
    den.cable.say("S20 S1 S1")
    den.state(phase="takeout")
    until(lambda: shown_by(shed)["phase"] == "takeout")
    shed.cable.say("T19")
    den.events("dart", 4)


def test_a_board_that_nobody_has_is_refused_but_one_that_is_off_is_not(den, shed, broker, client):
    def start_at(board):
        return den.send("start", game="x01", players=["Ann", {"name": "Bo", "board": board}])

    error = start_at("shde")["error"]
    assert (error["code"], "did you mean 'shed'?" in error["message"]) == ("invalid", True)
    assert den.state()["game_id"] == 1
    shed.daemon.stop()
    den.daemon.stop()
    broker.stop()
    broker.start()
    until(lambda: client.subscriptions == 2)
    den.daemon.start_again()
    assert start_at("shed")["ok"]
    # A board that has been taken out of its daemon's configuration is nobody's.
    client.mqtt.publish("boardd/shed/status", "", qos=1, retain=True)
    assert not start_at("shed")["ok"]


@pytest.mark.slow
@pytest.mark.cold_start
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
