import time

import pytest

from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until


def test_a_dart_on_the_wire_becomes_a_hit_a_state_and_events(wired, cable):
    den = wired()
    den.start("cricket")
    cable.say("T20 SO20 BUTTON")
    assert den.latest("state", lambda s: s["turn"]["player"] == "Bo")["sides"][0]["score"] == 20
    assert den.all("hit") == [
        {"segment": "T20", "number": 20, "multiplier": 3, "ring": "triple", "points": 60},
        {"segment": "SO20", "number": 20, "multiplier": 1, "ring": "outer_single", "points": 20},
    ]
    assert [dart["segment"] for dart in den.events("dart", 3)] == ["T20", "SO20", "MISS"]


def test_a_board_that_is_absent_or_unplugged_is_picked_up_again(launch, client, cable):
    daemon = launch({"den": {"driver": "lines", "port": cable.path, **NO_FILTERS}})
    den = client.board("den")
    den.down("is not there")
    den.start()
    for outages in (1, 2):
        time.sleep(1)  # long enough for several tries
        cable.plug()
        den.connected()
        assert daemon.log.count("WARNING den:") == outages
        cable.send(b"0\nT20\nT2")
        den.events("dart", 2 * outages)
        cable.unplug()
        assert not den.latest("status", lambda status: status["reason"])["connected"]
    assert den.darts() == "MISS T20 MISS T20"


def test_two_boards_cannot_share_a_port(launch, client, cable):
    table = {"driver": "lines", "port": cable.plug().path}
    launch({"one": table, "two": table})
    statuses = [
        client.board(name).latest("status", lambda status: status["reason"] != "connecting")
        for name in ("one", "two")
    ]
    [loser] = [status for status in statuses if not status["connected"]]
    assert "in use" in loser["reason"]


def test_a_dascr_is_told_to_scan_again_and_again(launch, client, cable):
    launch({"den": {"driver": "dascr", "port": cable.plug().path, **NO_FILTERS}})
    den = client.board("den")
    until(lambda: cable.heard().startswith(b"<s,1><s,1>"))
    den.start()
    cable.say("320 0 m 225 b")
    assert den.scores(391, 501)
    den.latest("state", lambda state: state["turn"]["player"] == "Bo")


def test_a_stuck_dart_scores_once_and_raises_a_warning_until_it_is_pulled(launch, client, cable):
    settings = {**NO_FILTERS, "repeat_ms": 3000}
    daemon = launch({"den": {"driver": "dascr", "port": cable.plug().path, **settings}})
    den = client.board("den")
    den.connected()
    den.start()
    until(lambda: cable.say("105") or den.all("status")[-1]["health"]["stuck"] == ["S5"])
    cable.say("320")
    den.scores(436, 501)
    den.latest("status", lambda status: not status["health"]["stuck"])
    assert daemon.log.count("S5 is stuck") == 1
    assert len(den.events("ignored", 1)) <= 20


def test_a_dart_that_is_still_stuck_after_a_restart_scores_only_once_it_was_pulled(wired, cable):
    den = wired(driver="dascr", repeat_ms=3000)
    den.start()
    until(lambda: cable.say("105") or den.all("status")[-1]["health"]["stuck"])
    den.do("events")  # the journal has then done all that came before
    den.daemon.kill()
    den.daemon.start_again()
    den.daemon.logged("den: connected", times=2)
    cable.say("105 320")
    den.scores(436, 501)
    den.latest("status", lambda status: status["connected"] and not status["health"]["stuck"])
    den.do("events")
    den.daemon.kill()
    den.daemon.start_again()
    den.daemon.logged("den: connected", times=3)
    cable.say("105")
    den.scores(431, 501)


def test_hits_at_start_up_and_in_the_hold_are_published_as_ignored(launch, client, cable):
    settings = {"driver": "lines", "port": cable.plug().path, "takeout_seconds": 60}
    daemon = launch({"den": {**settings, "settle_seconds": 60}})
    den = client.board("den")
    den.connected()
    den.start()
    cable.say("T20")
    den.events("ignored", 1)
    daemon.stop()
    den.down("stopped")
    launch({"den": {**settings, "settle_seconds": 0}})
    den.connected()
    cable.say("S1 S2 S3 S4")
    ignored = [(event["segment"], event["reason"]) for event in den.events("ignored", 2)]
    assert ignored == [("T20", "startup"), ("S4", "takeout")]
    den.do("count")
    assert den.scores(495, 497)


def test_noise_never_scores_and_shows_in_the_status(wired, cable):
    den = wired()
    cable.say("Booting T99")
    den.latest("status", lambda status: status["health"]["unknown_codes"] == ["Booting", "T99"])
    assert den.all("hit") == []


def test_a_boards_undo_button_takes_back_a_dart(launch, client, cable, home):
    (home / "den.opendarts.csv").write_text('"7,7",T20')
    launch({"den": {"driver": "opendarts", "port": cable.plug().path, **NO_FILTERS}})
    den = client.board("den")
    assert den.connected()["health"]["setup"] is None
    cable.say("undo")
    den.latest("cue")
    den.start()
    cable.say("7,7 miss undo")
    den.events("undo", 1)
    assert den.darts() == "T20"


def test_a_pidart_names_the_bed_that_it_says_is_jammed(launch, client, cable):
    launch({"den": {"driver": "pidart", "port": cable.plug().path, **NO_FILTERS}})
    den = client.board("den")
    den.connected()
    cable.send(b"\x11\x13")
    until(lambda: cable.send(b"\x70") or den.all("status")[-1]["health"]["stuck"] == ["T9"])
    den.latest("status", lambda status: not status["health"]["stuck"])
    assert [hit["segment"] for hit in den.all("hit")] == ["T11", "T9"]


def test_a_chattering_bed_scores_once_and_shows_in_the_status(launch, client, cable):
    launch({"den": {"driver": "lines", "port": cable.plug().path, "settle_seconds": 0}})
    den = client.board("den")
    den.connected()
    cable.say("D7 " * 6)
    den.latest("status", lambda status: status["health"]["chattering"] == ["D7"])
    assert len(den.all("hit")) == 1


@pytest.mark.parametrize(
    ("family", "sensed", "scan", "watch", "afresh"),
    [
        ("dascr", "u", b"<s,1>", b"<s,2>", b"<s,4>"),
        ("darts", "PFEILE", b"BAUS\n", b"BAN\n", b"NEXT\n"),
    ],
)
def test_the_takeout_sensor_changes_the_turn_once_and_scanning_goes_on(
    launch, client, cable, family, sensed, scan, watch, afresh
):
    table = {"port": cable.plug().path, "takeout_sensor": True, "takeout_seconds": 60}
    launch({"den": {"driver": family, "settle_seconds": 0, **table}})
    den = client.board("den")
    den.connected()
    den.start(players=["Ann", "Bo", "Cy"])
    cable.say("320 319 318")
    until(lambda: cable.heard().endswith(watch))
    cable.say(f"{sensed} " * 20)
    until(lambda: watch + afresh + scan in cable.heard())
    assert den.state(phase="throwing")["turn"]["player"] == "Bo"


def test_a_takeout_sensor_that_sees_nobody_does_not_stop_play(launch, client, cable):
    table = {"port": cable.plug().path, "takeout_sensor": True, "takeout_seconds": 0.2}
    launch({"den": {"driver": "dascr", "settle_seconds": 0, **table}})
    den = client.board("den")
    den.connected()
    den.start()
    cable.say("320 319 318")
    until(lambda: b"<s,2><s,4><s,1>" in cable.heard())
    assert den.state(phase="takeout")
