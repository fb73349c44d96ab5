from boardd.drivers.families.dascr import DascrSettings
from boardd.drivers.hit_filter import HitFilter
from boardd.drivers.settings import Settings, Unfiltered
from boardd.drivers.transports.bluetooth import BluetoothSettings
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


def test_two_darts_in_one_bed_400_ms_apart_are_two_darts():
    assert verdicts(connected(BluetoothSettings()), T20, 0, 400) == [None, None]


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
