import pytest

from boardd.drivers.families.dascr import DascrSettings
from boardd.drivers.families.sketches import OpenDartsSettings
from boardd.drivers.runtime.hit_filter import HitFilter
from boardd.drivers.settings import Settings, Unfiltered
from boardd.drivers.transports.bluetooth import BluetoothSettings
from boardd.plugins import DRIVERS
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue

T20, S5 = Segment("T20"), Segment("S5")
SETTLED = 100


def connected(settings):
    hit_filter = HitFilter(settings)
    hit_filter.connected(0)
    return hit_filter


def verdicts(hit_filter, key, *milliseconds, after=SETTLED):
    return [hit_filter.reason_to_ignore(key, after + ms / 1000) for ms in milliseconds]


def test_a_granboards_echoes_are_one_dart_and_one_press():
    for key in (T20, Cue.BUTTON):
        assert verdicts(connected(BluetoothSettings()), key, 0, 80, 150) == [
            None,
            "repeat",
            "repeat",
        ]


@pytest.mark.parametrize("family", DRIVERS)
def test_two_darts_in_one_bed_400_ms_apart_are_two_unless_the_family_repeats_that_late(family):
    hit_filter = connected(DRIVERS[family].settings_model.model_construct())
    repeats_late = family in ("dascr", "darts", "opendarts", "unicorn")
    assert verdicts(hit_filter, T20, 0, 400) == [None, "repeat" if repeats_late else None]


def test_a_stuck_dart_scores_once_and_is_named_while_other_darts_count():
    hit_filter = connected(DascrSettings(port="none"))
    assert verdicts(hit_filter, S5, 0, 300, 600, 900) == [None, "repeat", "repeat", "repeat"]
    assert verdicts(hit_filter, T20, 1200) == [None]
    assert verdicts(hit_filter, S5, 1500, 1800) == ["stuck", "stuck"]
    assert hit_filter.stuck(SETTLED + 2) == ["S5"]
    assert hit_filter.stuck(SETTLED + 3) == []
    assert verdicts(hit_filter, S5, 3000) == [None]


def test_a_stale_hit_on_connecting_does_not_score():
    hit_filter = HitFilter(Settings())
    assert verdicts(hit_filter, T20, 0, after=0) == ["startup"]
    hit_filter.connected(1)
    assert verdicts(hit_filter, T20, 1900, 2500, after=1) == ["startup", None]


def test_a_dart_that_was_stuck_before_connecting_never_scores():
    assert None not in verdicts(connected(Settings()), S5, *range(0, 5000, 200), after=0)


def test_zero_turns_the_filters_off():
    assert verdicts(HitFilter(Unfiltered()), T20, 0, 0, after=0) == [None, None]


def test_a_pause_for_another_dart_does_not_make_a_stuck_one_score_again():
    hit_filter = connected(OpenDartsSettings(port="none"))
    assert verdicts(hit_filter, S5, 0, 500, 1000) == [None, "repeat", "stuck"]
    assert verdicts(hit_filter, T20, 1500) == [None]
    assert verdicts(hit_filter, S5, 2000, 2500, 3000) == ["stuck"] * 3
    assert verdicts(hit_filter, T20, 3500) == [None]


def test_two_stuck_darts_that_take_turns_each_score_once():
    hit_filter = connected(OpenDartsSettings(port="none"))
    order = [S5, S5, *[T20, S5] * 10]
    scored = [bed for n, bed in enumerate(order) if verdicts(hit_filter, bed, 500 * n) == [None]]
    assert scored == [S5, T20]
    assert hit_filter.stuck(SETTLED + 11) == ["S5", "T20"]


def test_a_dart_that_repeats_slower_than_the_settings_say_is_caught_within_the_hold():
    hit_filter = connected(Settings())
    assert verdicts(hit_filter, S5, *range(0, 10_000, 500))[7:] == ["stuck"] * 13
    assert hit_filter.stuck(SETTLED + 10) == ["S5"]


def test_a_player_who_hits_one_bed_all_evening_is_never_taken_for_a_stuck_dart():
    times = [turn * 3000 + dart * 400 for turn in range(20) for dart in range(3)]
    assert set(verdicts(connected(Settings()), T20, *times)) == {None}


def test_a_bed_that_chatters_is_listed_until_it_gives_a_clean_hit():
    hit_filter = connected(Settings())
    verdicts(hit_filter, T20, 0, 147, 220)
    assert verdicts(hit_filter, S5, *range(1000, 1100, 20)).count(None) == 1
    assert hit_filter.chattering() == ["S5"]
    verdicts(hit_filter, S5, 5000)
    assert hit_filter.chattering() == []


def test_a_dart_that_is_still_stuck_after_an_outage_does_not_score_again():
    hit_filter = connected(DascrSettings(port="none"))
    verdicts(hit_filter, S5, *range(0, 3000, 300))
    hit_filter.disconnected(SETTLED + 3)
    hit_filter.disconnected(SETTLED + 50)
    hit_filter.connected(SETTLED + 60)
    assert verdicts(hit_filter, S5, 65_500, 65_800, 70_000) == ["stuck", "stuck", None]


def test_a_slowly_repeating_stuck_dart_does_not_score_after_a_restart():
    hit_filter = HitFilter(Settings(), stuck=[S5])
    hit_filter.disconnected(0)
    assert hit_filter.stuck(1000) == [S5]
    hit_filter.connected(SETTLED - 2)
    assert set(verdicts(hit_filter, S5, *range(0, 9000, 600))) == {"stuck"}
    assert verdicts(hit_filter, S5, 12_000) == [None]


@pytest.mark.parametrize("period", [1500, 2000, 3900])
def test_a_bed_that_repeats_at_an_even_pace_is_stuck_even_after_a_restart(period):
    hit_filter = connected(Settings())
    hits = verdicts(hit_filter, S5, *range(0, 20 * period, period))
    assert hits == [None] * 4 + ["stuck"] * 16
    restarted = HitFilter(Settings(), stuck=hit_filter.stuck(SETTLED + 19 * period / 1000))
    restarted.connected(SETTLED - 2)
    assert set(verdicts(restarted, S5, *range(100, 9 * period, period))) == {"stuck"}
    assert verdicts(restarted, S5, 12 * period) == [None]


def test_a_player_who_finds_one_bed_again_and_again_is_no_stuck_dart():
    assert not any(
        verdicts(connected(Settings()), T20, 0, 2000, 4000, 6100, 10_000, 12_000, 14_000)
    )
    hit_filter = connected(Settings())
    for turn in range(0, 60_000, 6000):
        assert not any(verdicts(hit_filter, T20, turn, turn + 2000, turn + 4000))
        assert not any(verdicts(hit_filter, Cue.BUTTON, turn + 5000))


def test_a_whole_hand_of_six_may_land_evenly_in_one_bed():
    hit_filter = connected(Settings())
    hits = [hit_filter.reason_to_ignore(T20, SETTLED + 2 * n, hand=6) for n in range(8)]
    assert hits == [None] * 7 + ["stuck"]
