"""One round of Popdarts: its darts and its faults."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest

from boardd.engine.games.popdarts.layout import BoardDart, lies_of
from boardd.engine.games.popdarts.models import ScoredDart
from boardd.engine.games.popdarts.scoring import Format, Lie, values_of
from boardd.engine.match.turn import Thrown

# What a round is worth is cached outside the game, so that the referee's copies need not carry it.
CACHE_SIZE = 64


@dataclass(slots=True)
class Round:
    format: Format
    darts: tuple[BoardDart, ...] = ()
    entered: tuple[Lie, ...] = ()
    # This many of each side's next darts are dead.
    forfeited: Counter[int] = field(default_factory=Counter)
    deductions: Counter[int] = field(default_factory=Counter)
    timeouts_taken: set[int] = field(default_factory=set)
    extra_rule: str | None = None
    rethrow: list[int] = field(default_factory=list)

    def void_last_dart(self, side: int) -> None:
        last = next(dart for dart in reversed(self.darts) if dart.side == side)
        self.darts = tuple(d._replace(void=True) if d is last else d for d in self.darts)

    def void_darts_of(self, side: int) -> None:
        self.darts = tuple(d._replace(void=True) if d.side == side else d for d in self.darts)

    def valued(self) -> list[tuple[Lie, int]]:
        """Return how each dart lies, and what it is worth."""
        return _valued(self.format, self.darts, self.entered)

    def points(self, side: int) -> int:
        own = sum(points for lie, points in self.valued() if lie.side == side)
        return own - self.deductions[side]

    def scored(self) -> list[ScoredDart]:
        return [
            _scored(lie, dart and dart.thrown, points)
            for (lie, points), dart in zip_longest(self.valued(), self.darts)
        ]


@lru_cache(CACHE_SIZE)
def _scored(lie: Lie, thrown: Thrown | None, points: int) -> ScoredDart:
    n, segment, x, y = thrown or (None, None, None, None)
    words = ["dead"] if lie.dead else [key for key in lie.claims if key != "zone"]
    return ScoredDart(side=lie.side, n=n, segment=segment, x=x, y=y, lie=words, points=points)


@lru_cache(CACHE_SIZE)
def _valued(
    game_format: Format, darts: tuple[BoardDart, ...], entered: tuple[Lie, ...]
) -> list[tuple[Lie, int]]:
    lies = entered or lies_of(darts, game_format)
    return list(zip(lies, values_of(lies), strict=True))
