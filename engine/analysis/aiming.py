"""Estimates how widely a player's darts spread, and where that player should aim. It needs NumPy.

A dart lands in a round Gaussian about its aim, as in Tibshirani, Price and Taylor's *A statistician
plays darts* (2011).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardd.engine.analysis.review import USUAL_AIMS
from boardd.engine.scoring.checkout import Scoring
from boardd.protocol.geometry import EDGES, aim_point, segment_at
from boardd.protocol.segments import INNER, MISS, OUTER, SB, SEGMENTS, Segment

Array = NDArray[np.float64]

BEDS = [bed for bed in SEGMENTS if bed.ring != "single"]
SPREADS_TRIED = np.geomspace(5, 150, 86)
FITTING_PASSES = 100
# People mix these sets of aims. Each is an index in USUAL_AIMS: the bull, then trebles 15 to 20.
AIM_MIXES = ([0], [6], [5], [0, 6], [5, 6], [0, 5, 6], [1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 4, 5, 6])
# Up to this share of darts may be bounce-outs or wild throws, which the spread leaves out.
MOST_STRAYS = 0.04
HIGHEST_FINISH = 180
MOST_ITERATIONS = 8
DARTS_A_TURN = 3


class Finish(NamedTuple):
    # These aims finish the leg if each is hit. There are more than three only if three cannot.
    route: list[Segment]
    chance: float  # This is the chance of finishing in this turn.
    turns: float  # The leg is expected to take this many more turns.


class Face:
    """The board's face is cut into small squares, so that chances can be summed over it."""

    def __init__(self, edges: Sequence[float] = EDGES, step: float = 1.5) -> None:
        cells = int(edges[-1] / step) + 1
        self._axis = (np.arange(-cells, cells) + 0.5) * step
        self._step = step
        index = {bed: number for number, bed in enumerate(BEDS)}
        places = self._axis.tolist()
        self._beds = np.array([[index[segment_at(x, y, edges)] for x in places] for y in places])

    def expected_scores(self, scoring: Scoring, spread: float, aims: Array) -> Array:
        """Return the expected score of aiming at each point of the grid `aims` by `aims`."""
        weights = self._weights(aims, spread)
        return weights @ self._values(scoring) @ weights.T

    def chances(self, aim: tuple[float, float], spread: float) -> Array:
        """Return the chance of landing in each of `BEDS`."""
        across, up = self._weights(np.array(aim), spread)
        chances = np.bincount(self._beds.ravel(), np.outer(up, across).ravel(), len(BEDS)).astype(
            float
        )
        chances[BEDS.index(MISS)] += max(0.0, 1 - chances.sum())
        return chances

    def _values(self, scoring: Scoring) -> Array:
        values: Array = np.array([float(scoring.value(bed)) for bed in BEDS])[self._beds]
        return values

    def _weights(self, aims: Array, spread: float) -> Array:
        distances = (self._axis[None, :] - aims[:, None]) / spread
        weights: Array = np.exp(-(distances**2) / 2) * self._step / (spread * np.sqrt(2 * np.pi))
        return weights


def estimate_spread(face: Face, hits: Mapping[Segment, int]) -> float:
    """Return the likeliest spread in mm. The aims are unknown, so their shares are fitted too."""
    counts = np.array(list(hits.values()), dtype=float)
    belongs = np.array([[bed in _beds_of(hit) for bed in BEDS] for hit in hits], dtype=float)
    strays = [face.chances((0, 0), 4 * EDGES[-1])]
    by_aim = (
        np.array(
            [
                [face.chances(aim_point(aim), spread) for aim in USUAL_AIMS] + strays
                for spread in SPREADS_TRIED
            ]
        )
        @ belongs.T
    )
    fits = (_best_fit(by_aim[:, [*aims, -1]], counts) for aims in AIM_MIXES)
    return max(fits)[1]


def _best_fit(by_aim: Array, counts: Array) -> tuple[float, float]:
    """Return how well these aims explain the counts, and the spread. The last row is for strays."""
    aims = by_aim.shape[1]
    shares = np.full(by_aim.shape[:2], 1 / aims)
    for _ in range(FITTING_PASSES):
        joint = shares[:, :, None] * by_aim
        shares = (joint / joint.sum(1, keepdims=True)) @ counts / counts.sum()
        shares[:, -1] = shares[:, -1].clip(1e-4, MOST_STRAYS)
        shares[:, :-1] *= (1 - shares[:, -1:]) / shares[:, :-1].sum(1, keepdims=True)
    likelihoods = np.log((shares[:, :, None] * by_aim).sum(1)) @ counts
    # Each extra aim is penalized, or one wide spread would be taken for tight groups at many aims.
    merit = likelihoods.max() - aims * np.log(counts.sum()) / 2
    return float(merit), float(SPREADS_TRIED[likelihoods.argmax()])


def _beds_of(hit: Segment) -> tuple[Segment, ...]:
    return (INNER[hit.number], OUTER[hit.number]) if hit.ring == "single" else (hit,)


def finishes(face: Face, scoring: Scoring, spread: float) -> dict[int, Finish]:
    """Return, for each score, the aims that finish in the fewest turns on average."""
    chances = np.array([face.chances(aim_point(aim), spread) for aim in BEDS]).T
    values = np.array([scoring.value(bed) for bed in BEDS])
    goes_out = np.array([scoring.passes(scoring.way_out, bed) for bed in BEDS])
    barred = _barred_aims(scoring, values, goes_out)
    turns = np.zeros(HIGHEST_FINISH + 1)
    best: dict[int, Finish] = {}
    for start in range(scoring.lowest_finish, HIGHEST_FINISH + 1):
        scores = np.arange(start + 1)
        left = scores[:, None] - values
        wins = (left == 0) & goes_out
        busts = (left < scoring.lowest_finish) & ~wins
        turns[start] = turns[start - 1] + 1
        for _ in range(MOST_ITERATIONS):
            # For each score in mid-turn, `outlook` has three rows: the turns still needed from a
            # lower score, the chance of being back at `start`, and the chance of having finished.
            outlook = np.stack([turns[: start + 1] * (scores < start), scores == start, 0 * scores])
            plan = []
            for aims_barred in barred:
                after = outlook[:, left.clip(0)]
                after[:, wins], after[:, busts] = [[0], [0], [1]], [[0], [1], [0]]
                by_aim = after @ chances
                # Between equally good aims, this prefers the one that finishes sooner.
                cost = by_aim[0] + by_aim[1] * turns[start] - 1e-6 * (wins @ chances)
                plan.append(np.where(aims_barred[: start + 1], np.inf, cost).argmin(1))
                outlook = by_aim[:, scores, plan[-1]]
            later, again, done = outlook[:, start]
            before, turns[start] = turns[start], (1 + later) / (1 - again)
            if abs(before - turns[start]) < 1e-6:
                break
        route, score = [], start
        for aims in reversed(plan):
            if score:
                route.append(BEDS[aims[score]])
                score -= values[aims[score]]
        next_turn = best[score].route if score else []
        best[start] = Finish(route + next_turn, float(done), float(turns[start]))
    return best


def _barred_aims(
    scoring: Scoring, values: NDArray[np.int_], goes_out: NDArray[np.bool_]
) -> list[NDArray[np.bool_]]:
    """Return, for one, two and three darts in hand, which beds not to aim at from each score.

    A wide arm can gain a little by aiming at a bed that it hopes to miss, or off the board, but
    nobody can follow such a route. So a hit must never bust, nor give up a finish in this turn.
    """
    left = np.arange(HIGHEST_FINISH + 1)[:, None] - values
    is_aim = np.array([bed is not MISS and not (bed is SB and scoring.fat_bull) for bed in BEDS])
    wins, goes_on = (left == 0) & goes_out & is_aim, (left >= scoring.lowest_finish) & is_aim
    can_finish, barred = np.zeros(HIGHEST_FINISH + 1, dtype=bool), []
    for _ in range(DARTS_A_TURN):
        on_a_route = wins | (goes_on & can_finish[left.clip(0)])
        can_finish = np.asarray(on_a_route.any(1))
        barred.append(~np.where(can_finish[:, None], on_a_route, goes_on))
    return barred
