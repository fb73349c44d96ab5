"""From a player's weakest double to its drill, and on to a new best on the TV."""

import json

import pytest

from tests.rigs.daemon import boardd


@pytest.mark.slow
def test_one_tap_practises_the_weakest_double_and_the_tv_shows_the_best(den, phone, tv):
    def practise(number, darts):
        den.start("around-the-clock", ["Ann"], only=number, ring="double")
        den.throw(darts)

    practise(8, "D8 " * 10)
    practise(16, "S16 " * 14 + "D16 " * 10)
    practise(16, "S16 " * 11 + "D16 " * 10)
    stats = boardd(den.daemon.home, "stats", "Ann", "--json", "-c", den.daemon.config).stdout
    phone.press("Menu", "Records", "Ann")
    phone.shows(json.loads(stats)["weakest"]["double"]["text"])
    phone.shows("The weakest double is double 16: 20 hits in 45 darts")
    phone.press("Practise double 16")
    for each in (phone, tv):
        each.shows("Dart count to beat: 21", ".picture")
    den.throw("D16 " * 10)
    tv.flashes("Personal best")
    tv.shows("New personal best: 10, which beats 21", ".picture")
    tv.page.wait_for_timeout(2200)
    den.start("121", ["Ann", "Bo"], random=True, lowest=60, highest=60)
    den.throw("S20")
    tv.shows("Random checkout", "h1")
    tv.scores(40, 60)
    den.start("bobs-27", ["Ann"])
    den.throw("D1 S1")
    tv.scores(29)
