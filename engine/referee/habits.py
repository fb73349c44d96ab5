"""What the referee has learned of the people at one board, and the times that it then expects."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.assumptions import Gap, Span, Trait

# Older observations fade, so that habits follow whoever is playing now.
MEMORY = 40
# After a break this long, other people may be playing. Each habit is then cut down to the weight of
# NEW_EVENING_MEMORY observations.
NEW_EVENING_SECONDS = 3600
NEW_EVENING_MEMORY = 3
# What one player does counts for this much in everybody's average.
SHARED_SHARE = 0.5
MOST_SUMS = 200
# No time is ever impossible, so some reading always remains.
LEAST_DENSITY = 1e-5
SHORTEST_GAP = 0.05
LEAST_SCALE = 0.25

# A lesson is a trait, a number of observations of it, and their sum.
Lesson = tuple[Trait, float, float]
# The key is a trait's name and a player's, or "" for everybody. The value is a count and a sum.
Sums = dict[tuple[str, str], tuple[float, float]]


class Curve(NamedTuple):
    """A mixture of log-normal times: the height, centre and sharpness of each."""

    parts: tuple[tuple[float, float, float], ...]

    @classmethod
    def of(cls, *shares: tuple[float, float, float]) -> Self:
        """Build a curve from the share, median and spread of each part."""
        return cls(
            tuple(
                (share / (spread * math.sqrt(math.tau)), math.log(median), 0.5 / spread**2)
                for share, median, spread in shares
            )
        )

    @property
    def ceiling(self) -> float:
        return LEAST_DENSITY + sum(height for height, _, _ in self.parts)

    def heights(self, log_gap: float) -> list[float]:
        return [
            height * math.exp(-sharpness * (log_gap - centre) ** 2)
            for height, centre, sharpness in self.parts
        ]

    def density(self, log_gap: float) -> float:
        """Return how likely the gap is, for each unit of its logarithm."""
        total = LEAST_DENSITY
        for height, centre, sharpness in self.parts:
            total += height * math.exp(-sharpness * (log_gap - centre) ** 2)
        return total


@lru_cache(maxsize=32)
def curve_of(span: Span, extra: float = 0) -> Curve:
    return Curve.of((1, span.median + extra, span.spread))


class Habits:
    """The learned averages. They are immutable, so each hypothesis gets its own from `after`."""

    __slots__ = ("_scale", "_sums")

    def __init__(self, takeout_seconds: float, sums: Sums | None = None) -> None:
        self._scale = max(LEAST_SCALE, takeout_seconds / assume.USUAL_TAKEOUT_SECONDS)
        self._sums = sums or {}

    def mean(self, trait: Trait, player: str = "", guess: float | None = None) -> float:
        count, total = self._sums.get((trait.name, ""), (0, 0))
        guess = trait.guess if guess is None else guess
        shared = (total + trait.weight * guess) / (count + trait.weight)
        if not trait.is_personal:
            return shared
        count, total = self._sums.get((trait.name, player), (0, 0))
        return (total + trait.weight * shared) / (count + trait.weight)

    def usual(self, gap: Gap, player: str = "") -> float:
        return self._unlearned(gap) * math.exp(self.mean(gap.pace, player, self.mean(assume.TEMPO)))

    def curve(self, gap: Gap, player: str, extra: float = 0, unseen: int = 0) -> Curve:
        """Return the expected times of a gap, in which `unseen` darts took `extra` seconds."""
        count, _ = self._sums.get((gap.pace.name, player if gap.pace.is_personal else ""), (0, 0))
        spread = gap.usual.spread * math.sqrt(1 + 1 / (count + gap.pace.weight))
        usual = self.usual(gap, player)
        spread = math.hypot(spread * usual, assume.UNSEEN_DART_SPREAD * extra) / (usual + extra)
        short, long = self.mean(gap.short_share), self.mean(gap.long_share)
        # Each unseen dart is another chance to pause.
        long = 1 - (1 - long) * (1 - self.mean(assume.THROW.long_share)) ** unseen
        scale = self._scale_of(gap)
        return Curve.of(
            (
                max(0.05, 1 - short - long - gap.break_share),
                usual + extra,
                spread,
            ),
            (short, scale * gap.short.median + extra, gap.short.spread),
            (long, scale * gap.long.median + extra, gap.long.spread),
            (gap.break_share, *assume.BREAK),
        )

    def lessons_of(self, gap: Gap, curve: Curve, seconds: float, extra: float) -> list[Lesson]:
        """Share a gap out among the parts of its curve, each of which learns from its share."""
        heights = curve.heights(math.log(seconds))
        total = sum(heights) + LEAST_DENSITY
        usual, short, long, _ = (height / total for height in heights)
        lessons: list[Lesson] = [(gap.short_share, 1, short), (gap.long_share, 1, long)]
        if not extra:
            # A gap that may well be a pause must not drag the pace along with it.
            usual **= 3
            slower = usual * math.log(seconds / self._unlearned(gap))
            lessons += (gap.pace, usual, slower), (assume.TEMPO, usual / 2, slower / 2)
        return lessons

    def after(self, lessons: Iterable[Lesson], player: str) -> "Habits":
        sums = self._sums.copy()
        for trait, count, total in lessons:
            is_own = trait.is_personal and player
            for who, share in ((player, 1), ("", SHARED_SHARE)) if is_own else (("", 1),):
                old_count, old_total = sums.get((trait.name, who), (0, 0))
                new_count, new_total = old_count + share * count, old_total + share * total
                kept = MEMORY / max(MEMORY, new_count)
                sums[trait.name, who] = kept * new_count, kept * new_total
        if len(sums) > MOST_SUMS:
            sums = {key: each for key, each in sums.items() if key[1] in ("", player)}
        return self._with(sums)

    def faded(self) -> "Habits":
        """Return the habits with which another evening begins."""
        kept = {key: min(1, NEW_EVENING_MEMORY / (n or 1)) for key, (n, _) in self._sums.items()}
        return self._with({k: (n * kept[k], sum_ * kept[k]) for k, (n, sum_) in self._sums.items()})

    def shared(self) -> dict[str, tuple[float, float]]:
        """Return what holds for everybody, to be stored. It names nobody."""
        return {name: each for (name, player), each in self._sums.items() if not player}

    def with_shared(self, shared: dict[str, tuple[float, float]]) -> "Habits":
        return self._with({(name, ""): each for name, each in shared.items()})

    def _with(self, sums: Sums) -> "Habits":
        habits = Habits.__new__(Habits)
        habits._scale, habits._sums = self._scale, sums
        return habits

    def _unlearned(self, gap: Gap) -> float:
        return gap.usual.median * self._scale_of(gap)

    def _scale_of(self, gap: Gap) -> float:
        return self._scale if gap is assume.CHANGE or gap is assume.RETURN else 1
