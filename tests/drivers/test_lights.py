from itertools import pairwise

import pytest

from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until

ADDRESS = "AA:BB:CC:DD:EE:01"


@pytest.fixture
def lit(launch, bluez, client):
    def lit(**settings):
        bluez.in_range[ADDRESS] = MODELS["granboard"]
        bluez.start()
        den = client.board("den")
        den.daemon = launch({"den": {"driver": "granboard", **NO_FILTERS, **settings}})
        den.connected()
        return den

    return lit


def shows(bluez, frame, since=0):
    wanted = bytes.fromhex(frame)
    until(lambda: wanted in bluez.writes(ADDRESS)[since:], lambda: bluez.writes(ADDRESS))
    return len(bluez.writes(ADDRESS))


def test_targets_hits_turns_and_a_win_are_shown_and_then_all_goes_dark(lit, bluez):
    den = lit()
    den.start("x01", start=100, out="double", bull="split")
    at = shows(bluez, "00" * 19 + "07")
    bluez.notify(ADDRESS, b"3.4@")
    at = shows(bluez, "03 00FF00 000000 000000 19 00 14 0000 00", at)
    at = shows(bluez, "00" * 19 + "03", at)
    bluez.notify(ADDRESS, b"OUT@")
    at = shows(bluez, "17 FF0000 000000 000000 00 00 1E 0000 01", at)
    bluez.notify(ADDRESS, b"BTN@")
    at = shows(bluez, "11 FF4000 FFFFFF 000000 10 00 05 0000 00", at)
    bluez.notify(ADDRESS, b"3.4@", b"3.6@")
    shows(bluez, "14 FFB400 000000 000000 00 00 14 0000 01", at)
    den.daemon.stop()
    assert bluez.writes(ADDRESS)[-1] == bytes(20)


def test_a_flood_of_darts_keeps_to_the_write_rate(lit, bluez):
    den = lit()
    den.start()
    while len(bluez.writes(ADDRESS)) < 6:
        den.throw("MISS")
    times = [when for when, _ in bluez.written[ADDRESS]]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.06


def test_a_board_that_refuses_its_lights_still_scores(lit, bluez):
    bluez.refuses_writes = True
    den = lit()
    den.start()
    until(lambda: bluez.calls["WriteValue"] >= 4)
    bluez.notify(ADDRESS, b"3.4@")
    assert den.scores(441, 501)
    assert bluez.calls["Connect"] == 1


def test_lights_can_be_left_alone(lit, bluez):
    den = lit(lights=False)
    den.start()
    den.daemon.stop()
    assert not bluez.calls["WriteValue"]


def test_the_ring_says_wait_and_then_calls_the_next_player_to_their_target(lit, bluez):
    den = lit(takeout_seconds=2)
    den.start("x01", bull="split")
    den.throw("S1 S2 S3")
    at = shows(bluez, "03" * 20)
    at = shows(bluez, "11 FF4000 FFFFFF 000000 10 00 05 0000 00", at)
    shows(bluez, "00" * 19 + "04", at)
