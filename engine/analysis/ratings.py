"""DARTSLIVE's published ratings (dartslive.com/us/guide/rating), which go by 80% statistics."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from boardd.engine.analysis.rated_games import GAMES_TO_ESTABLISH

RATINGS = range(1, 19)
# Each rating needs at least these points a round (PPR) or marks a round (MPR).
PPR = (0, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 102, 109, 116, 123, 130)
MPR = (0, 1.3, 1.5, 1.7, 1.9, 2.1, 2.3, 2.5, 2.7, 2.9, 3.1, 3.3, 3.5, 3.75, 4.0, 4.25, 4.5, 4.75)
FLIGHTS = {1: "C", 4: "CC", 6: "B", 8: "BB", 10: "A", 13: "AA", 16: "SA"}

Discipline = Literal["bull", "treble", "cricket"]
# A player with this spread in mm is in the middle of each rating: in X01 with a fat bull and
# with a split one, and in Cricket. `python -m tests.bench spreads` finds these.
# fmt: off
SPREADS: dict[Discipline, tuple[float, ...]] = {
    "bull": (98.7, 75.0, 43.9, 35.1, 30.6, 27.6, 25.2, 23.3, 21.8,
             20.4, 19.1, 17.9, 16.6, 15.3, 14.0, 12.9, 11.9, 10.7),
    "treble": (63.7, 46.1, 34.7, 28.9, 25.2, 22.5, 20.6, 19.0, 17.7,
               16.6, 15.7, 14.7, 13.6, 12.6, 11.7, 10.7, 9.9, 9.1),
    "cricket": (60.8, 50.1, 41.3, 34.5, 30.2, 27.2, 24.5, 22.6, 21.1,
                19.8, 18.6, 17.6, 16.6, 15.6, 14.7, 14.0, 13.2, 12.5),
}
# fmt: on


class Rating(NamedTuple):
    value: float
    flight: str


def level_of(figure: float, bounds: tuple[float, ...]) -> float:
    """Return the rating for a PPR or an MPR, with a fraction for progress towards the next."""
    rating = bisect_right(bounds, figure)
    if rating == len(bounds):
        return rating
    return rating + (figure - bounds[rating - 1]) / (bounds[rating] - bounds[rating - 1])


def typical(rating: float, bounds: tuple[float, ...]) -> float:
    """Return the PPR or MPR of a player with this rating."""
    # The lowest and highest ratings are open-ended, so each is given its neighbour's width.
    ladder = (2 * bounds[1] - bounds[2], *bounds[1:], 2 * bounds[-1] - bounds[-2])
    return _interpolate(ladder, rating - 1)


def _interpolate(values: tuple[float, ...], index: float) -> float:
    low = min(int(index), len(values) - 2)
    return values[low] + (index - low) * (values[low + 1] - values[low])


def spread_of(rating: float, discipline: Discipline) -> float:
    return _interpolate(SPREADS[discipline], rating - 1)


def with_split_bull(rating: float) -> float:
    """Return the level at which a rated player plays X01 when the bull is split.

    Ratings are earned with a fat bull. The same arm scores less without one.
    """
    spread, spreads = spread_of(max(rating - 0.5, RATINGS[0]), "bull"), SPREADS["treble"]
    low = min(max(sum(each >= spread for each in spreads) - 1, 0), len(spreads) - 2)
    index = low + (spread - spreads[low]) / (spreads[low + 1] - spreads[low])
    return min(rating, max(index + 1.5, RATINGS[0]))


def rating_of(ppr: float | None, mpr: float | None) -> Rating | None:
    """Return the mean of the X01 and Cricket ratings, or the only one that is known."""
    levels = [level_of(f, bounds) for f, bounds in ((ppr, PPR), (mpr, MPR)) if f is not None]
    if not levels:
        return None
    # It is rounded down, or 9.996 would be shown as 10 before that rating is earned.
    value = int(round(100 * sum(levels) / len(levels), 6)) / 100
    return Rating(value, FLIGHTS[max(least for least in FLIGHTS if least <= value)])


def working_rating(earned: float | None, rated_games: int, given: float | None) -> float | None:
    """Return the rating that handicaps and seeding go by.

    A few games say little, so a given rating gives way to the earned one game by game.
    """
    if earned is None or given is None:
        return earned or given
    return round(given + (earned - given) * min(rated_games / GAMES_TO_ESTABLISH, 1), 2)
