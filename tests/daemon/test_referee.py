"""The referee in the real daemon, with signals at a person's pace."""

import sqlite3
from contextlib import closing

from tests.rigs.cable_clock import launcher, perform


def test_a_revision_is_announced_saved_and_still_undone_by_one_undo_after_a_crash(wired, cable):
    den = wired(launcher(), takeout_seconds=5)
    den.start()
    perform(cable, "S20 +2 S5 +3 S20 +0.5")
    den.scores(456, 501)
    cable.say("BUTTON")
    assert den.events("revise", 1)[0]["message"] == "That 20 was a pull."
    den.scores(476, 501)
    den.daemon.kill()
    den.daemon.start_again()
    assert den.darts() == "S20 S5 MISS"
    den.do("undo")
    assert den.darts() == "S20 S5 S20"


def test_ready_follows_the_darts_and_the_connection(wired, cable):
    den = wired(takeout_seconds=1, settle_seconds=0.5)
    den.start()
    den.state(ready=True)
    den.throw("S1 S2 S3")
    assert den.state(phase="takeout", ready=True)["turn"]["next"]["player"] == "Bo"
    cable.unplug()
    den.state(ready=False)
    cable.plug()
    den.state(ready=True)
    # A hit that is sent the moment the state says so must count.
    cable.say("T20")
    den.scores(495, 441)
    readiness = [e["type"] for e in den.all("event") if e["type"] in ("ready", "wait")]
    assert readiness == ["ready", "ready", "wait", "ready"]
    states = den.all("state")
    assert len({state["seq"] for state in states}) == len(states)


def test_a_slowly_repeating_stuck_dart_scores_once_with_a_warning(wired, cable):
    den = wired(launcher(), takeout_seconds=5, repeat_ms=300)
    den.start()
    perform(cable, "S5 +2 " * 5 + "S5")
    den.latest("status", lambda status: status["health"]["stuck"] == ["S5"])
    assert den.events("revise", 1)[-1]["message"] == "That 5 is a stuck dart, so it scores once."
    assert (den.darts(), den.state(phase="throwing")["turn"]["player"]) == ("S5", "Ann")


def test_presses_that_are_as_quick_as_echoes_take_the_last_dart_back(wired, cable):
    den = wired(launcher(), takeout_seconds=5, repeat_ms=400)
    den.start()
    perform(cable, "T20 +1.5 S1 +2" + " BUTTON +0.3" * 7)
    assert den.events("undo", 1)[0]["message"] == "Ann's 1 is taken back."
    assert den.darts() == "T20"


def test_habits_are_kept_without_anybodys_name(wired, cable):
    den = wired(launcher(), takeout_seconds=5)
    den.start()
    perform(cable, "T20 +1 S1 +1 S2")
    den.scores(438, 501)
    den.daemon.stop()
    with closing(sqlite3.connect(den.daemon.database)) as database:
        [(habits,)] = database.execute("SELECT habits FROM habits")
    assert "throw pace" in habits
    assert "Ann" not in habits
    den.daemon.start_again()
    den.state(ready=True)
