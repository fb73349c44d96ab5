"""The board's menu in the real daemon, with default settings and a fast clock."""

import json
from urllib.request import urlopen

from tests.rigs.daemon import boardd
from tests.rigs.menu import FAST_CLOCK, Stranger
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import until


def names(state):
    return [side["name"] for side in state["sides"]]


def test_two_different_games_are_played_in_a_row_through_nothing_but_a_pty(launch, client, cable):
    den = client.board("den")
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path}}, **FAST_CLOCK)
    den.connected()
    stranger = Stranger(den, cable)
    assert "press the board's button" in den.state(phase="idle")["prompt"]
    stranger.do("+4 BUTTON")
    stranger.choose("X01", "2 players", "Start")
    assert names(den.state(game="x01", ready=True)) == ["Player 1", "Player 2"]
    stranger.do("+4 T20 T19 T18 +3 BUTTON +6 S20 S5 S1 +3 BUTTON +6 T20 T10 D20")
    den.state(phase="finished", winner=0)

    # The winner pulls two darts with a press of their beds, and presses the button twice.
    stranger.do("+3 D20 +0.6 T10 +0.7 BUTTON +1 BUTTON")
    assert stranger.menu("home")["button"] == "Play again"
    stranger.choose("Another game", "Cricket", "Other players", "1 player", "Start")
    den.state(game="cricket", ready=True)
    stranger.do("+4 T20 T19 T18 +3 BUTTON +6 T17 T16 T15 +3 BUTTON +6 DB SB")
    assert "menu" not in den.state(game="cricket", phase="finished")
    assert not den.all("command")
    seqs = [event["seq"] for event in den.all("event")]
    assert sorted({*seqs}) == list(range(1, max(seqs) + 1))
    states = den.all("state")
    assert [state["seq"] for state in states] == sorted({state["seq"] for state in states})

    # Both matches have a record, and nobody without a name has a career.
    until(lambda: len({record["id"] for record in den.all("record")}) == 2, "both records")
    players = [player for record in den.all("record") for player in record["players"]]
    assert all(player["guest"] and not player["id"] for player in players)
    assert "Player" not in boardd(daemon.home, "stats", "-c", daemon.config).stdout


def test_a_game_that_the_menu_began_is_undone_to_the_win_and_a_restart_closes_the_menu(
    launch, client, cable
):
    den = client.board("den")
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path}}, **FAST_CLOCK)
    den.connected()
    stranger = Stranger(den, cable)
    den.start(start=60)
    den.throw("T20")
    won = den.state(phase="finished")
    stranger.do("+4 BUTTON")
    stranger.choose("Play again")
    assert den.state(phase="throwing")["turn"]["player"] == "Bo"
    den.do("undo")
    assert den.state(phase="finished")["game_id"] == won["game_id"]
    seq = den.state()["seq"]

    stranger.do("+1 BUTTON")
    stranger.choose("Other players", "1 player")
    assert [each["label"] for each in stranger.menu("who")["choices"]] == ["Ann", "Bo", "Back"]
    shown = den.state()["seq"]
    assert shown > seq
    daemon.kill()
    daemon.start_again()
    den.latest("state", lambda state: state["seq"] > shown and "menu" not in state)
    den.do("undo")
    den.scores(60, 60)


def test_a_programs_hits_and_presses_never_open_the_menu(wired, cable):
    den = wired()
    den.start(start=60)
    cable.say("T20 BUTTON BUTTON S3 S2 S1 DB BUTTON S7")
    den.events("ignored", 5)
    assert den.all("event")[-1]["segment"] == "S7"
    assert not {"menu", "free_throw"} & {event["type"] for event in den.all("event")}
    assert den.state(phase="finished")["prompt"] == "Ann won, so start a rematch or a new game."


def test_the_other_room_has_its_own_menu_to_play_again_or_to_leave(launch, client, cable, cleanup):
    far = SerialBoard(cable.path.with_name("ttyFAR")).plug()
    cleanup.callback(far.unplug)
    ports = {"den": cable.plug().path, "shed": far.path}
    tables = {name: {"driver": "lines", "port": port} for name, port in ports.items()}
    daemon = launch(tables, **FAST_CLOCK)
    den, shed = client.board("den"), client.board("shed")
    den.connected(), shed.connected()
    daemon.logged("the page is on")

    def on_the_sheds_tv():
        with urlopen(f"http://127.0.0.1:{daemon.web_port}/api/boards/shed/state") as answer:
            return json.load(answer)

    stranger = Stranger(shed, far, on_the_sheds_tv)
    den.start(players=["Ann", {"name": "Bo", "board": "shed"}], start=60)
    den.throw("T20")
    stranger.do("+4 BUTTON")
    stranger.choose("Play again")
    assert den.state(phase="throwing")["boards"] == {"Bo": "shed"}
    assert not any("menu" in state for state in den.all("state"))
    until(lambda: "menu" not in on_the_sheds_tv(), "the menu to close")

    stranger.do("+4 T20")
    den.state(phase="finished", winner=1)
    stranger.do("+3 BUTTON")
    stranger.choose("Other players", "1 player")
    if stranger.menu()["page"] == "who":
        stranger.choose("A guest")
    stranger.choose("Start")
    assert names(shed.state(phase="throwing")) == ["Player 1"]
    shed.latest("status", lambda status: not status.get("plays_in"))
    assert den.state()["phase"] == "finished"
