"""A board that fires by itself is held back, and no player is."""

import asyncio
import sys
from itertools import cycle, islice
from random import Random
from types import SimpleNamespace

import pytest

from boardd.drivers.runtime import supervisor
from boardd.protocol.geometry import CLOCKWISE, segment_at, throw_at
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State
from tests.rigs.daemon import NO_FILTERS, process_figure
from tests.rigs.waiting import until
from tests.rigs.wire import BEDS, make_driver, plain

HOUR = 3600
HITS = {bed: Hit.on(Segment(bed)) for bed in {*BEDS, *map(plain, BEDS)}}
MOST_ECHOES = 1000


@pytest.fixture
def passed_on(monkeypatch):
    """Put (seconds since the last, signal) pairs through a supervisor, on a simulated clock."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(supervisor, "time", clock)

    async def play(signals, settings):
        passed, driver = [], make_driver("lines", **settings)
        link = supervisor.Supervisor("den", driver, lambda *each: passed.append(each), list)
        link.connected()
        clock.now += 10
        for gap, signal in signals:
            clock.now += gap
            if isinstance(signal, State):
                driver.show(signal)
            else:
                link.signal(signal)
        return SimpleNamespace(
            counted=[signal for signal, reason, _ in passed if not reason],
            ignored=[signal for signal, reason, _ in passed if reason],
        )

    return lambda signals, **settings: asyncio.run(play(signals, settings))


def noise(rate, count, beds=BEDS, seed=0):
    random = Random(seed)
    return [(random.expovariate(rate), HITS[random.choice(beds)]) for _ in range(count)]


def quick_pair(targets, spread, seed=0):
    """Every pull presses its bed and the button is pressed twice: 1.2 signals a second."""
    random, targets = Random(seed), cycle(targets)
    while True:
        aims = (Segment(next(targets)) for _ in range(3))
        beds = [segment_at(*throw_at(aim, spread, random)) for aim in aims]
        hits = [Hit.on(bed) for bed in beds if bed is not MISS]
        pulls = hits if seed % 2 else []
        yield from ((1.2, hit) for hit in hits)
        yield 1.3, Cue.BUTTON
        yield from ((0.45, hit) for hit in pulls)
        yield 0.5, Cue.BUTTON


@pytest.mark.parametrize("beds", [BEDS, sorted({*map(plain, BEDS)})], ids=["82 beds", "62 beds"])
@pytest.mark.parametrize(
    ("rate", "most"), [(0.3, 800), (1.3, 800), (3, 800), (20, 350), (500, 310), (5000, 310)]
)
def test_random_firing_is_cut_off_at_any_pace(passed_on, rate, most, beds):
    passed = passed_on(noise(rate, 20_000, beds))
    assert 50 < len(passed.counted) <= most
    assert len(passed.ignored) <= MOST_ECHOES


def test_firing_that_makes_every_bed_seem_stuck_never_passes_for_calm(passed_on):
    assert passed_on([*noise(500, 40_000), (0.01, Cue.BUTTON)]).counted[-1] is not Cue.BUTTON


def test_slow_firing_in_a_few_beds_is_cut_off_in_the_end(passed_on):
    passed = passed_on(noise(1.3, 50_000, BEDS[20:27]))
    assert len(passed.counted) <= 20_000
    assert len(passed.ignored) <= MOST_ECHOES


@pytest.mark.parametrize("pause", [400, 3000])
def test_a_day_of_a_fault_that_comes_and_goes_is_bounded(passed_on, pause):
    burst = [(pause, HITS["T20"]), *noise(10, 400)]
    # A minute can double ten times in a day.
    assert len(passed_on(burst * (24 * HOUR // (pause + 40))).counted) < 11 * len(burst)


def test_a_very_slow_fault_is_let_back_in_ever_less_often(passed_on):
    assert len(passed_on(noise(0.05, 7 * 24 * HOUR // 20)).counted) < 3000


@pytest.mark.parametrize("relief", [[(61, HITS["DB"])], [(5, State(seq=1, game_id=1))]])
def test_silence_or_a_new_game_lets_darts_count_again(passed_on, relief):
    flood, darts = noise(20, 1000), [(2, HITS[bed]) for bed in ("T20", "T19", "T18")]
    assert passed_on([*flood, *darts]).counted == passed_on(flood).counted
    assert passed_on([*flood, *relief, *darts]).counted[-3:] == [hit for _, hit in darts]


def test_a_new_game_does_not_let_a_fast_flood_back_in(passed_on):
    flood = noise(20, 1000)
    after = passed_on([*flood, (0, State(seq=1, game_id=1)), *noise(20, 1000, seed=1)])
    assert len(after.counted) - len(passed_on(flood).counted) < 10


ROUTINES = {
    "x01": ["T20"],
    "bull": ["DB"],
    "cricket": ["T20", "T19", "T18", "T17", "T16", "T15", "DB"],
    "a dart at each double and treble": [f"{ring}{n}" for ring in "DT" for n in range(1, 21)],
    "the same, clockwise": [f"{ring}{n}" for n in CLOCKWISE for ring in "DT"],
}


@pytest.mark.parametrize("routine", ROUTINES)
@pytest.mark.parametrize(("spread", "seed"), [(8, 0), (25, 1), (60, 2), (150, 3), (300, 4)])
@pytest.mark.slow
def test_hours_of_the_quickest_play_in_one_game_all_count(passed_on, routine, spread, seed):
    signals = list(islice(quick_pair(ROUTINES[routine], spread, seed), 5 * HOUR))
    assert len(passed_on(signals).counted) == len(signals)


def test_evening_after_evening_without_a_game_all_counts(passed_on):
    evening = [(16 * HOUR, Cue.BUTTON), *islice(quick_pair(["T20"], 30, 1), 8000)]
    assert len(passed_on(evening * 4).counted) == 4 * len(evening)


def test_somebody_may_press_every_bed_quickly_three_times_over(passed_on):
    beds = [bed for seed in range(3) for bed in Random(seed).sample(BEDS, len(BEDS))]
    passed = passed_on([(0.1, HITS[bed]) for bed in beds for _ in range(2)])
    assert len(passed.counted) == len(beds)


def test_darts_count_beside_stuck_ones_that_have_repeated_all_night(passed_on):
    night = [(0.1, HITS[bed]) for bed in ("T20", "SO1")] * 30_000
    assert passed_on([*night, (0.1, HITS["DB"])]).counted[2:] == [HITS["DB"]]


def test_a_board_with_no_filters_is_left_alone(passed_on):
    assert len(passed_on(noise(100, 25_000), **NO_FILTERS).counted) == 25_000


# The daemon, but with a minute's calm cut to two seconds.
IMPATIENT = (
    sys.executable,
    "-c",
    "from boardd.drivers.runtime import flood_guard; flood_guard.CALM_SECONDS = 2\n"
    "import runpy; runpy.run_module('boardd', run_name='__main__')",
)


@pytest.mark.parametrize("is_in_a_game", [True, False])
def test_the_daemon_reports_the_fault_once_stops_writing_and_recovers(
    launch, client, cable, is_in_a_game
):
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS, "repeat_ms": 50}
    daemon, den, random = launch({"den": table}, program=IMPATIENT), client.board("den"), Random(0)
    den.connected()
    if is_in_a_game:
        den.start(start=5001)

    def fire():
        cable.say(" ".join(random.sample(BEDS, 10)))
        return den.latest("status")["health"]["firing_at_random"]

    def output():
        # The reply comes after everything that was waiting has been saved. That may take longer
        # than the silence that ends a flood, so the board goes on firing.
        replies = len(den.all("reply"))
        den.publish('{"type": "darts"}')
        until(lambda: fire() and den.all("reply")[replies:])
        return len(den.all("event")), len(den.all("hit"))

    until(fire)
    before, written = output(), process_figure(daemon.process, "io", "wchar")
    rounds = iter(range(50))
    until(lambda: fire() and next(rounds, None) is None)
    assert output() == before
    # Saving these 500 hits would take over 4 MB.
    assert process_figure(daemon.process, "io", "wchar") - written < 100_000
    den.latest("status", lambda status: not status["health"]["firing_at_random"])
    cable.say("MISS")
    assert den.latest("hit", lambda hit: hit["segment"] == "MISS")
    assert daemon.log.count("fires at random") == daemon.log.count("hits count again") == 1
