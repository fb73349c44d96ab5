"""Orders a group by matches won, legs won, legs lost, and then head to head."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from boardd.engine.competition.fixture import Fixture

# This lists entrants, the best first. Those in one tuple are level.
Order = list[tuple[int, ...]]


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    legs_won: int = 0
    legs_lost: int = 0


class GroupResults:
    def __init__(self, entrants: Iterable[int], fixtures: Iterable[Fixture]) -> None:
        self.tallies = {entrant: Tally() for entrant in entrants}
        self._beaten = {entrant: Counter[int]() for entrant in self.tallies}
        for fixture in fixtures:
            if fixture.score:
                ranks, legs = fixture.score.ranks, fixture.score.legs or (0, 0)
                for own, other in (0, 1), (1, 0):
                    tally = self.tallies[fixture.entrants[own]]
                    tally.legs_won += legs[own]
                    tally.legs_lost += legs[other]
                    # If both have withdrawn, neither has rank 1.
                    if ranks[own] > 1:
                        tally.lost += 1
                    elif ranks[other] == 1:
                        tally.drawn += 1
                    else:
                        tally.won += 1
                        self._beaten[fixture.entrants[own]][fixture.entrants[other]] += 1

    def order(self, entrants: Sequence[int]) -> Order:
        def figures(entrant: int) -> tuple[int, ...]:
            tally = self.tallies[entrant]
            return -tally.won, -tally.legs_won, tally.legs_lost

        return [part for level in split(entrants, figures) for part in self._head_to_head(level)]

    def _head_to_head(self, level: tuple[int, ...]) -> Order:
        """Order by wins against one another, and again among any whom that leaves level."""
        wins = {entrant: sum(self._beaten[entrant][other] for other in level) for entrant in level}
        parts = split(level, lambda entrant: (-wins[entrant],))
        if len(parts) == 1:
            return parts
        return [part for still_level in parts for part in self._head_to_head(still_level)]


def match_order(fixture: Fixture, entrants: Sequence[int]) -> Order:
    """Order entrants by their ranks in a match. Any who took no part in it come last."""
    ranks = dict(zip(fixture.entrants, fixture.score.ranks, strict=True)) if fixture.score else {}
    return split(entrants, lambda entrant: (entrant not in ranks, ranks.get(entrant, 0)))


def split(entrants: Sequence[int], key: Callable[[int], tuple[int, ...]]) -> Order:
    """Order entrants by a key, the lowest first. Those who are level are in the order of seeds."""
    return [tuple(level) for _, level in groupby(sorted(sorted(entrants), key=key), key)]
