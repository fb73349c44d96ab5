from collections import Counter
from random import Random

import numpy as np
import pytest

from boardd.engine.analysis.aiming import BEDS, Face, estimate_spread, finishes
from boardd.engine.scoring.checkout import Scoring
from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import MISS, SINGLE, Segment

STEEL = (6.35, 15.9, 99, 107, 162, 170)
EVERY_MM = np.arange(-170.0, 171)
DOUBLE_OUT = Scoring("straight", "double", fat_bull=False)


@pytest.fixture(scope="module")
def steel():
    return Face(STEEL, step=0.4)


@pytest.fixture(scope="module")
def soft():
    return Face()


def test_a_random_dart_averages_the_published_figure(steel):
    evenly = steel.chances((0, 0), spread=100_000) * [bed is not MISS for bed in BEDS]
    mean = np.average([bed.points for bed in BEDS], weights=evenly)
    assert mean == pytest.approx(12.82, abs=0.01)


@pytest.mark.parametrize(
    ("spread", "bed"), [(16, "T20"), (17.5, "T19"), (26.9, "T19"), (64.6, "SI8")]
)
def test_the_best_aim_on_a_steel_board_is_as_published(steel, spread, bed):
    scores = steel.expected_scores(DOUBLE_OUT, spread, EVERY_MM)
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    assert segment_at(EVERY_MM[column], EVERY_MM[row], STEEL) == bed


@pytest.mark.parametrize(("spread", "points"), [(26.9, 15.3), (64.6, 12.21)])
def test_the_best_aim_on_a_steel_board_scores_as_published(steel, spread, points):
    scores = steel.expected_scores(DOUBLE_OUT, spread, EVERY_MM)
    assert scores.max() == pytest.approx(points, abs=0.03)


def estimate_from_300_darts(face, aims, spread, random):
    beds = [
        segment_at(*throw_at(Segment(random.choice(aims.split())), spread, random))
        for _ in range(295)
    ]
    # On a board that does not tell its singles apart, with a few bounce-outs.
    hits = Counter(
        SINGLE[bed.number] if "single" in bed.ring else bed for bed in [*beds, *[MISS] * 5]
    )
    return estimate_spread(face, hits)


@pytest.mark.parametrize(
    ("aims", "least"), [("DB", 9), ("T20", 9), ("T20 T19 T18 T17 T16 T15 DB", 8)]
)
@pytest.mark.parametrize("spread", [12, 25, 45])
@pytest.mark.slow
def test_300_darts_give_the_spread_within_15_percent(soft, aims, least, spread):
    """Of ten arms. Mixed aims say less: a wide dart for one bed may be close for another."""
    random = Random(f"{aims} {spread}")
    estimates = [estimate_from_300_darts(soft, aims, spread, random) for _ in range(10)]
    assert sum(each == pytest.approx(spread, rel=0.15) for each in estimates) >= least


def test_a_perfect_arm_finishes_whatever_can_be_finished(soft):
    best = finishes(soft, DOUBLE_OUT, spread=1.5)
    impossible = {159, 162, 163, 165, 166, 168, 169, *range(171, 181)}
    assert {score for score, finish in best.items() if finish.chance < 0.99} == impossible
    assert (best[40].route, sorted(best[170].route)) == (["D20"], ["DB", "T20", "T20"])


def test_the_chance_of_a_finish_is_what_throwing_for_it_gives(soft):
    random, finish = Random(1), finishes(soft, DOUBLE_OUT, spread=30)[2]
    wins = 0
    for _ in range(20_000):
        darts = (segment_at(*throw_at(finish.route[0], 30, random)) for _ in range(3))
        wins += next((dart for dart in darts if dart is not MISS), None) == "D1"
    assert finish.chance == pytest.approx(wins / 20_000, abs=0.01)
    assert finish.turns == pytest.approx(1 / finish.chance)
