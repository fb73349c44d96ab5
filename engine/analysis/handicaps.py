"""Head starts that give unequal players an even game. The constants are fitted to bots' games."""

from collections.abc import Sequence

from boardd.engine.analysis.ratings import MPR, PPR, RATINGS, spread_of, typical
from boardd.engine.scoring.checkout import Scoring

# Hitting the last bed takes `factor * spread ** power` darts, with the spread in mm.
DARTS_TO_GO_OUT = {"straight": (0.0115, 1.57), "master": (0.0058, 2), "double": (0.006, 2)}
DARTS_TO_GET_IN = 0.0042
# Below this, a leg is all finishing, and a lower start no longer helps.
LOWEST_START = 61


def even_starts(ratings: Sequence[float], start: int, scoring: Scoring) -> list[int]:
    """Return starting scores from which all these players need the same number of darts.

    The strongest keeps `start`, unless the weakest would then have to start below `LOWEST_START`.
    """
    per_dart = [typical(rating, PPR) / 3 for rating in ratings]
    players = list(
        zip(per_dart, (_darts_to_open_and_finish(each, scoring) for each in ratings), strict=True)
    )
    quickest = min(start / points + ends for points, ends in players)
    darts = max(quickest, *(min(start, LOWEST_START) / points + ends for points, ends in players))
    return [round((darts - ends) * points) for points, ends in players]


def _darts_to_open_and_finish(rating: float, scoring: Scoring) -> float:
    spread = spread_of(max(rating - 0.5, RATINGS[0]), "bull" if scoring.fat_bull else "treble")
    factor, power = DARTS_TO_GO_OUT[scoring.way_out]
    to_get_in = 0 if scoring.way_in == "straight" else DARTS_TO_GET_IN * spread**2
    return float(factor * spread**power + to_get_in)


def even_marks(ratings: Sequence[float], to_close: int) -> list[int]:
    """Return the Cricket marks with which each of these players should start.

    `to_close` is how many marks close every number. The fit is to the usual 21.
    """
    best = max(ratings)
    # Among weaker players, the same lead in marks a round is worth more.
    power = 1.9 - 0.47 * min(1, max(0, (best - 6.5) / 4))
    shares = (typical(rating, MPR) / typical(best, MPR) for rating in ratings)
    return [min(round(to_close * (1 - share**power)), to_close - 1) for share in shares]
