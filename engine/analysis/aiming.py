"""Estimates how widely a player's darts spread, and where that player should aim. It needs NumPy.

A dart lands in a round Gaussian about its aim, as in Tibshirani, Price and Taylor's *A statistician
plays darts* (2011).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardd.engine.analysis.usual_aims import USUAL_AIMS
from boardd.engine.scoring.checkout import Scoring
from boardd.protocol.geometry import CLOCKWISE, EDGES, WEDGE, aim_point, beds_outwards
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
# Tables by score have one more place at their end, for a bust.
BUST = HIGHEST_FINISH + 1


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
        x, y = np.meshgrid(self._axis, self._axis)
        wedges = np.rint(np.arctan2(x, y) / WEDGE).astype(int)
        beds = np.array([[*map(BEDS.index, beds_outwards(number))] for number in CLOCKWISE])
        self._beds = beds[wedges, np.searchsorted(edges, np.hypot(x, y))]
        # A run is a stretch of one row that lies in one bed. There are few, so they sum quickly.
        self._run_rows, self._run_starts = np.diff(self._beds, prepend=-1).nonzero()
        self._run_ends = np.diff(self._beds, append=-1).nonzero()[1] + 1
        self._run_beds = self._beds[self._run_rows, self._run_starts]

    def expected_scores(self, scoring: Scoring, spread: float, aims: Array) -> Array:
        """Return the expected score of aiming at each point of the grid `aims` by `aims`."""
        weights = self._weights(aims, spread)
        return weights @ self._values(scoring) @ weights.T

    def chances(self, aim: tuple[float, float], spread: float) -> Array:
        """Return the chance of landing in each of `BEDS`."""
        across, up = self._weights(np.array(aim), spread)
        left_of = np.append(0, across.cumsum())
        by_run = up[self._run_rows] * (left_of[self._run_ends] - left_of[self._run_starts])
        chances = np.bincount(self._run_beds, by_run, len(BEDS)).astype(float)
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
    chances = np.array([face.chances(aim_point(aim), spread) for aim in BEDS])
    values = np.array([scoring.value(bed) for bed in BEDS])
    left = np.arange(HIGHEST_FINISH + 1)[:, None] - values
    wins = (left == 0) & np.array([scoring.passes(scoring.way_out, bed) for bed in BEDS])
    leaves = np.where(wins | (left >= scoring.lowest_finish), left, BUST)
    # Between equally good aims, the one that finishes sooner is preferred.
    biases = np.where(_barred_aims(scoring, leaves), np.inf, -1e-6 * (wins @ chances.T))
    turns = np.zeros(BUST + 1)
    best: dict[int, Finish] = {}
    for start in range(scoring.lowest_finish, HIGHEST_FINISH + 1):
        # For each score that a turn can leave, `ending` has the turns still needed from a lower
        # score, the chance of being back at `start`, and the chance of having finished.
        ending = np.zeros((BUST + 1, 3))
        ending[:start, 0], ending[[start, BUST], 1], ending[0, 2] = turns[:start], 1, 1
        turns[start] = turns[start - 1] + 1
        for _ in range(MOST_ITERATIONS):
            # This is the same for each score in mid-turn, worked back from the last dart.
            outlook, plan = ending.copy(), np.zeros((DARTS_A_TURN, start + 1), dtype=int)
            for thrown in reversed(range(DARTS_A_TURN)):
                scores = slice(max(start - thrown * values.max(), scoring.lowest_finish), start + 1)
                costs = (outlook[:, 0] + outlook[:, 1] * turns[start])[leaves[scores]] @ chances.T
                aims = plan[thrown, scores] = (costs + biases[thrown, scores]).argmin(1)
                outlook[scores] = (chances[aims, None] @ outlook.take(leaves[scores], 0))[:, 0]
            later, again, done = outlook[start]
            before, turns[start] = turns[start], (1 + later) / (1 - again)
            if abs(before - turns[start]) < 1e-6:
                break
        route, score = [], start
        for aims in plan:
            if score:
                route.append(BEDS[aims[score]])
                score -= values[aims[score]]
        next_turn = best[score].route if score else []
        best[start] = Finish(route + next_turn, float(done), float(turns[start]))
    return best


def _barred_aims(scoring: Scoring, leaves: NDArray[np.int_]) -> list[NDArray[np.bool_]]:
    """Return, for each dart of a turn, which beds not to aim at from each score.

    A wide arm can gain a little by aiming at a bed that it hopes to miss, or off the board, but
    nobody can follow such a route. So a hit must never bust, nor give up a finish in this turn.
    """
    is_aim = np.array([bed is not MISS and not (bed is SB and scoring.fat_bull) for bed in BEDS])
    wins, goes_on = (leaves == 0) & is_aim, (leaves > 0) & (leaves != BUST) & is_aim
    can_finish, barred = np.zeros(HIGHEST_FINISH + 1, dtype=bool), []
    for _ in range(DARTS_A_TURN):
        on_a_route = wins | (goes_on & can_finish.take(leaves, mode="clip"))
        can_finish = np.asarray(on_a_route.any(1))
        barred.append(~np.where(can_finish[:, None], on_a_route, goes_on))
    return barred[::-1]
