import resource
import signal
import time
from random import Random

import pytest

from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until


def restart(board, daemon):
    before = len(board.all("state"))
    daemon.kill()
    daemon.start()
    until(lambda: len(board.all("state")) > before, "the state after a restart")


def first_deliveries(board):
    """Events may come twice, but then the same."""
    seen = {}
    for event in board.all("event"):
        assert seen.setdefault(event["seq"], event) == event
    return list(seen)


def test_after_kill_9_the_game_is_at_the_same_dart_with_undo_and_redo_intact(den, client):
    den.start(legs=2, start=101)
    den.throw("T20 S1 D20 S5 S6")
    den.do("correct", dart=4, segment="T5")
    den.throw("S7")
    den.do("undo")
    before = den.all("state")[-1]
    restart(den, den.daemon)
    assert den.all("state")[-1] == before
    assert client.availability() == ["online", "offline", "online"]
    den.do("redo")
    den.scores(101, 73)
    for _ in range(5):
        den.do("undo")
    assert den.scores(40, 101)["seq"] > before["seq"]


@pytest.mark.parametrize("seed", range(2))
def test_kill_9_in_mid_stream_loses_no_dart_that_was_shown(wired, cable, seed):
    random, den = Random(seed), wired()
    daemon = den.daemon
    den.start(start=1_000_000, players=["Ann"])
    for life in range(1, 4):
        daemon.logged("den: connected", times=life)
        daemon.logged("on the broker", times=life)
        cable.say("S1 " * 200)
        shown = len(den.all("state")) + random.randrange(1, 60)
        until(lambda shown=shown: len(den.all("state")) >= shown)
        restart(den, daemon)
    daemon.logged("on the broker", times=4)
    den.throw("S1")
    scores = [state["sides"][0]["score"] for state in den.all("state") if state["sides"]]
    assert scores == sorted(scores, reverse=True)
    last = den.all("state")[-1]["seq"]
    until(lambda: first_deliveries(den)[-1] == last)
    assert first_deliveries(den) == list(range(1, last + 1))
    assert len(den.events("dart", 1)) == 1_000_000 - scores[-1]


def test_games_put_aside_and_the_last_players_outlast_a_restart(den):
    den.start("cricket", players=["Cy", "Di"])
    den.throw("T20 T20")
    den.start(start=20)
    den.throw("S20")
    den.do("abort")
    restart(den, den.daemon)
    den.do("rematch")
    den.scores(20, 20)
    den.do("resume")
    den.scores(60, 0)
    restart(den, den.daemon)
    den.do("undo")
    assert den.scores(0, 0)["game"] == "cricket"


def test_play_goes_on_without_a_broker_and_loggers_then_get_all_of_it(wired, cable, broker):
    den = wired()
    daemon = den.daemon
    den.start(start=1000, players=["Ann"])
    broker.stop()
    daemon.logged("no broker")
    cable.say("S1 " * 150)
    time.sleep(1.5)  # long enough for several tries
    broker.start()
    den.scores(850)
    cable.say("S2")
    last = den.scores(848)["seq"]
    until(lambda: first_deliveries(den)[-1] == last)
    assert first_deliveries(den) == list(range(1, last + 1))
    assert daemon.log.count("no broker") == 1


def test_events_from_an_outage_outlast_a_restart_too(wired, cable, broker):
    den = wired()
    daemon = den.daemon
    den.start()
    broker.stop()
    size = daemon.database.with_suffix(".sqlite3-wal").stat
    before = size().st_size
    cable.say("T20")
    until(lambda: size().st_size > before)
    assert daemon.stop() == 0
    daemon.start().logged("den: connected", times=2)
    broker.start()
    assert den.events("dart", 1)[0]["segment"] == "T20"


def test_a_clean_stop_says_so_and_the_next_start_repeats_no_event(den, client):
    den.start()
    assert den.daemon.stop(signal.SIGINT) == 0
    until(lambda: client.availability() == ["online", "offline"])
    assert not den.down("stopped")["connected"]
    den.daemon.start()
    den.connected()
    den.throw("T20")
    assert [event["seq"] for event in den.all("event")] == [1, 2, 3]


def test_a_stop_amid_commands_is_clean_and_keeps_just_those_that_were_taken(den):
    den.start(start=100_000)
    den.daemon.process.terminate()
    while den.daemon.process.poll() is None:
        den.publish('{"type": "dart", "segment": "S1"}')
        den.publish('{"type": "events", "since": 1000000}')
        time.sleep(0.001)
    assert den.daemon.process.returncode == 0, den.daemon.log
    den.down("stopped")
    darts = [reply for reply in den.all("reply")[1:] if "events" not in reply]
    assert {reply["error"]["code"] for reply in darts if not reply["ok"]} <= {"busy"}
    den.daemon.start()
    den.connected()
    assert len(den.darts().split()) == sum(reply["ok"] for reply in darts)


def test_a_dart_that_cannot_be_saved_is_not_shown_until_it_is(den):
    den.start()
    with den.daemon.full_disk():
        den.publish('{"type": "dart", "segment": "T20"}')
        den.latest("status", lambda status: status["health"]["storage"])
        assert den.all("state")[-1]["turn"]["darts"] == []
    den.scores(441, 501)
    den.latest("status", lambda status: not status["health"]["storage"])
    restart(den, den.daemon)
    assert den.darts() == "T20"


def test_stopping_with_darts_that_could_not_be_saved_says_so(den):
    den.start()
    resource.prlimit(den.daemon.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    den.publish('{"type": "dart", "segment": "T20"}')
    den.latest("status", lambda status: status["health"]["storage"])
    assert den.daemon.stop() == 1
    assert "never saved: 1 on den" in den.daemon.log


def test_darts_that_are_pulled_during_a_restart_do_not_score(launch, client, cable):
    settings = {**NO_FILTERS, "takeout_seconds": 60}
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path, **settings}})
    den = client.board("den")
    den.connected()
    den.start()
    den.throw("S1 S2 S3")
    restart(den, daemon)
    daemon.logged("den: connected", times=2)
    cable.say("S3")
    assert den.events("ignored", 1)[0]["reason"] == "takeout"
