import json

from tests.rigs.daemon import ROOT
from tests.rigs.waiting import until

PLUGIN = {"PYTHONPATH": str(ROOT / "tests" / "rigs" / "plugin")}


def test_a_late_display_gets_the_whole_state_from_the_retained_topics(den, broker, connect):
    den.start("cricket", players=["Zoë", "<b>/#+"], overkill=200)
    den.throw("T20")
    late = connect(broker.port)
    state = late.board("den").state(game="cricket")
    assert state == den.all("state")[-1]
    assert [side["name"] for side in state["sides"]] == ["Zoë", "<b>/#+"]
    assert late.board("den").connected()["driver"] == "manual"
    assert until(late.availability) == ["online"]
    assert late.board("den").all("event") == late.board("den").all("hit") == []


def test_the_reply_follows_the_state_and_the_events(den, client):
    den.start()
    client.messages.clear()
    assert den.send("dart", segment="t20", id=7) == {"id": 7, "ok": True}
    topics = [message.topic.rpartition("/") for message in client.messages]
    channels = [channel for base, _, channel in topics if base == den.base]
    assert channels == ["command", "hit", "state", "event", "call", "reply"]


def test_a_bad_command_gets_its_cause_and_changes_nothing(den):
    den.start()
    states, events = den.all("state"), den.all("event")
    for payload, code in (
        (b"{", "malformed"),
        (b"\xff", "malformed"),
        (b" " * 70_000 + b'{"type": "next"}', "too_large"),
        (b'{"type": "dart", "segment": "T21"}', "invalid"),
        (b'{"type": "action", "name": "punt"}', "invalid"),
        (b'{"type": "redo"}', "illegal"),
    ):
        reply = den.send_raw(payload)
        assert (reply["ok"], reply["error"]["code"]) == (False, code)
    assert (den.all("state"), den.all("event")) == (states, events)


def test_an_id_is_applied_once_even_across_a_restart(den):
    den.start()
    den.do("dart", segment="T20", id="once")
    assert den.send("dart", segment="T20", id="once")["error"]["code"] == "duplicate"
    den.daemon.kill()
    den.daemon.start_again()
    assert den.send("dart", segment="T20", id="once")["error"]["code"] == "duplicate"
    assert den.darts() == "T20"


def test_an_id_that_was_refused_may_be_used_again(den):
    assert not den.send("dart", segment="T20", id=1)["ok"]
    den.start()
    assert den.send("dart", segment="T20", id=1)["ok"]


def test_a_retained_command_is_not_obeyed(launch, client):
    den = client.board("den")
    den.publish(json.dumps({"type": "start", "game": "x01", "players": ["Ann"]}), retain=True)
    until(lambda: client.messages)
    launch()
    den.connected()
    assert "no game" in den.send("undo")["error"]["message"]
    assert len(den.all("reply")) == 1


def test_a_burst_of_commands_is_applied_in_order(den):
    den.start(start=100_000)
    for n in range(300):
        den.publish(json.dumps({"type": "dart", "segment": n % 20 + 1, "id": n}))
    den.latest("reply", lambda reply: reply["id"] == 299)
    assert [dart["number"] for dart in den.events("dart", 300)] == [n % 20 + 1 for n in range(300)]


def test_a_logger_fetches_what_it_missed_in_pages(den):
    den.start(start=10_000)
    den.throw("S1 " * 70)
    first = den.do("events", since=3)
    rest = den.do("events", since=first["events"][-1]["seq"])
    assert (len(first["events"]), first["more"], rest["more"]) == (100, True, False)
    assert first["events"] + rest["events"] == den.all("event")[3:]


def test_boards_keep_their_own_games_under_the_prefix(launch, broker, connect):
    boards = {
        "Café 1": {"driver": "manual"},
        "auto": {"driver": "simulator", "interval_seconds": 0},
    }
    launch(boards, {"url": broker.url, "prefix": "pub/darts"})
    client = connect(broker.port, prefix="pub/darts")
    cafe, auto = client.board("Café 1"), client.board("auto")
    cafe.connected()
    cafe.start()
    auto.start("cricket", round_limit=30)
    cafe.throw("T20")
    assert auto.state(phase="finished")["game"] == "cricket"
    assert cafe.scores(441, 501)


def test_a_failing_driver_stops_no_other_board(launch, client):
    daemon = launch({"bad": {"driver": "crashing"}, "den": {"driver": "manual"}}, **PLUGIN)
    client.board("bad").down("the driver failed: KeyError('a bug')")
    client.board("den").start()
    assert daemon.log.count("Traceback") == 1


def test_a_game_from_another_package_gets_undo_and_recovery(launch, client):
    daemon, den = launch(**PLUGIN), client.board("den")
    den.connected()
    den.start("first-bull")
    den.throw("S1 S2 S3 SB")
    daemon.kill()
    daemon.start_again()
    assert den.state(winner=1)
    den.do("undo")
    assert den.state(winner=None, phase="takeout")


def test_a_faulty_game_harms_nothing_else(launch, client):
    daemon, den = launch(**PLUGIN), client.board("den")
    den.connected()
    assert (
        "cannot be loaded"
        in den.send("start", game="unloadable", players=["A"])["error"]["message"]
    )
    den.start("faulty")
    assert den.send("dart", segment="S13")["error"]["code"] == "internal"
    den.throw("S7")
    den.do("undo")
    den.throw("S1")
    assert den.scores(1, 0)
    daemon.stop()
    launch().logged("game 1 (faulty) cannot be resumed: its plugin is not installed")
    assert den.state(phase="idle")
