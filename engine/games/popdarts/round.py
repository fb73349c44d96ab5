"""One round of Popdarts: its darts and its faults."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

from boardd.engine.games.popdarts.layout import BoardDart, lies_of
from boardd.engine.games.popdarts.models import ScoredDart
from boardd.engine.games.popdarts.scoring import Format, Lie, values_of


@dataclass(slots=True)
class Round:
    format: Format
    darts: list[BoardDart] = field(default_factory=list)
    entered: list[Lie] = field(default_factory=list)
    # This many of each side's next darts are dead.
    forfeited: Counter[int] = field(default_factory=Counter)
    deductions: Counter[int] = field(default_factory=Counter)
    timeouts_taken: set[int] = field(default_factory=set)
    extra_rule: str | None = None
    rethrow: list[int] = field(default_factory=list)
    # This is worked out only when asked for, so that it does not delay saving a dart.
    _scored: list[ScoredDart] | None = None

    def add(self, dart: BoardDart) -> None:
        self.darts.append(dart)
        self._scored = None

    def enter(self, lies: list[Lie]) -> None:
        self.entered, self._scored = lies, None

    def void_last_dart(self, side: int) -> None:
        last = max(index for index, dart in enumerate(self.darts) if dart.side == side)
        self.darts[last], self._scored = self.darts[last]._replace(void=True), None

    def scored(self) -> list[ScoredDart]:
        if self._scored is None:
            lies = self.entered or lies_of(self.darts, self.format)
            self._scored = [
                ScoredDart(
                    side=lie.side,
                    n=dart and dart.thrown.n,
                    segment=dart and dart.thrown.segment,
                    x=dart and dart.thrown.x,
                    y=dart and dart.thrown.y,
                    lie=["dead"] if lie.dead else [key for key in lie.claims if key != "zone"],
                    points=points,
                )
                for lie, dart, points in zip_longest(lies, self.darts, values_of(lies))
            ]
        return self._scored

    def points(self, side: int) -> int:
        own = sum(dart.points for dart in self.scored() if dart.side == side)
        return own - self.deductions[side]
