"""Cricket, with its cut-throat and no-score variants, on the usual numbers or on others."""

import pickle
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardd.engine.analysis.handicaps import even_marks
from boardd.engine.analysis.ratings import Discipline
from boardd.engine.game import Game, Standing
from boardd.engine.games.cricket_numbers import LABELS, Kind, Numbers, count_of
from boardd.engine.match.sides import Side
from boardd.engine.match.turn import Thrown
from boardd.engine.options import Count, RoundOptions
from boardd.engine.scoring.awards import for_marks
from boardd.engine.scoring.beds import BEDS_OF, Meaning, zones_by
from boardd.engine.scoring.stats import average
from boardd.engine.words import counted, listed, spoken_number
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_KEYWORD, is_none
from boardd.protocol.segments import BULL, DB, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

CLOSED = 3
# A recap names at most this many of the sides that were given points.
MOST_NAMED = 2
# A prompt lists at most this many numbers.
MOST_SAID = 7
AIMS = {
    (number, purpose): Target(segment=TRIPLE.get(number, DB), purpose=purpose)
    for number in BEDS_OF
    for purpose in ("close", "score", "search")
}
TITLES = {"tactics": "Tactics", "random": "Random Cricket", "hidden": "Hidden Cricket"}
# A recap says this of a number that is not in play.
NOT_IN_PLAY = {
    "usual": "only 15 to 20 and the bull count",
    "tactics": "only 10 to 20 and the bull count",
    "random": "it is not one of this leg's numbers",
    "hidden": "it is not one of this leg's numbers",
}


class CricketOptions(RoundOptions):
    variant: Annotated[Literal["standard", "cut-throat", "no-score"], AS_KEYWORD] = Field(
        "standard",
        description="What marks on a number that you have closed are worth.",
        json_schema_extra={
            "help": {
                "standard": "They score for you, and the most points win.",
                "cut-throat": "They score for those who have it open, and the fewest points win.",
                "no-score": "Nothing: the first to close every number wins.",
            }
        },
    )
    numbers: Annotated[Kind, AS_KEYWORD] = Field(
        "usual",
        exclude_if="usual".__eq__,
        description="Which numbers count, besides the bull.",
        json_schema_extra={
            "help": {
                "usual": "15 to 20.",
                "tactics": "10 to 20.",
                "random": "Six that are drawn for each leg.",
                "hidden": "Six that are drawn for each leg, and shown only once they are hit.",
            }
        },
    )
    overkill: Count | None = Field(
        None, description="A leader who is this far ahead of last place cannot score. Often 200."
    )


class CricketSide(Detail):
    marks: dict[str, int] = Field(
        description="0 to 3 on each number in play, such as `20`, and on `B`, the bull. "
        "`?1` to `?6` stand for numbers that are still hidden."
    )


class CricketDetail(Detail):
    dead: list[str] = Field(description="The numbers that every side has closed.")
    overkill: bool = Field(description="The thrower is too far ahead to score.")
    untried: list[int] | None = Field(
        None,
        exclude_if=is_none,
        description="The numbers that nobody has hit, while any is still hidden.",
    )


class Cricket(Game[CricketOptions]):
    """Close every number in play, and be level or ahead on points.

    The usual numbers are 15 to 20 and the bull. A single is one mark, a double two and a treble
    three. Three marks close a number. Further marks on it score its value, until everyone has
    closed it. Tactics is played on 10 to 20 and the bull. Random and Hidden draw six numbers for
    each leg, and Hidden shows a number only once somebody hits it.
    """

    presets: ClassVar = {
        "Standard": {},
        "Soft-tip match": {"overkill": 200, "round_limit": 20},
        "Cut-throat": {"variant": "cut-throat"},
        "No score": {"variant": "no-score"},
        "Tactics": {"numbers": "tactics"},
        "Random": {"numbers": "random"},
        "Hidden": {"numbers": "hidden"},
    }
    options_model = CricketOptions
    detail_model = CricketDetail
    side_detail_model = CricketSide
    handicap = "Marks to start with, one on each number from the top down. Partners add theirs up."

    @classmethod
    def title_for(cls, options: CricketOptions) -> str | None:
        return TITLES.get(options.numbers)

    def set_up(self) -> None:
        self.numbers = Numbers(self.options.numbers, self.luck)
        self.marks = [_first_marks(side, self.numbers.rows) for side in self.sides]
        self.points = [0] * len(self.sides)

    def add_side(self, side: int) -> None:
        self.marks.append(_first_marks(self.sides[side], self.numbers.rows))
        self.points.append(0)

    def side_arrived(self, side: int, is_new: bool) -> None:
        """In cut-throat, a side that has missed some play would otherwise lead for it."""
        super().side_arrived(side, is_new)
        if self._is_cut_throat:
            self.points[side] = max(self.points[each] for each in self.sides_present)

    def side_left(self, side: int) -> None:
        """A side that has closed everything wins if only the leaver was ahead of it."""
        if (winner := self._winner(self.sides_present)) is not None:
            self.finish(winner=winner)

    def throw(self, segment: Segment) -> None:
        side, number = self.turn.side, segment.number
        is_found = number in self.numbers.untried and self._uncovers(number)
        if number not in self.numbers.rows:
            self.recap_dart(f", but {NOT_IN_PLAY[self.options.numbers]}" if number else "")
            return
        closing = min(segment.multiplier, CLOSED - self.marks[side][number])
        spare = segment.multiplier - closing
        scoring = spare if self._can_score(side, number) else 0
        self.marks[side][number] += closing
        outcome = self._outcome(number, closing, spare, scoring * number)
        self.recap_dart(f", a hidden number,{outcome.removeprefix(',')}" if is_found else outcome)
        for receiver in self._open_to(side, number) if self._is_cut_throat else [side]:
            self.points[receiver] += scoring * number
        self.credit(points=scoring * number, marks=closing + scoring)
        # Points given away in cut-throat can make a winner of a side that is not throwing.
        if (winner := self._winner([side, *self.sides_present])) is not None:
            on_points = "" if self.options.variant == "no-score" else " without being behind"
            who = "" if winner == side else f"{self.sides[winner].name} "
            self.recap_dart(f", and {who}has closed everything{on_points}")
            self.finish(winner=winner)

    def _uncovers(self, number: int) -> bool:
        """A number that is found takes over the marks that handicaps gave to its stand-in."""
        if stand_in := self.numbers.try_number(number):
            for marks in self.marks:
                marks[number] = marks.pop(stand_in)
        return bool(stand_in)

    def _winner(self, candidates: list[int]) -> int | None:
        for side in candidates:
            if self._has_closed_all(side) and self._lead_over_best(side) >= 0:
                return side
        return None

    def _outcome(self, number: int, closing: int, spare: int, points: int) -> str:
        """Say what a dart did. Its marks have been added, but not yet its points."""
        side = self.turn.side
        if needed := CLOSED - self.marks[side][number]:
            return f" for {counted(closing, 'mark')}, and needs {needed} more to close it"
        closed, rivals = " to close it" if closing else "", self._open_to(side, number)
        if points and self._is_cut_throat:
            names = [self.sides[rival].name for rival in rivals]
            to = listed(names) if len(names) <= MOST_NAMED else f"{len(names)} opponents"
            return f"{closed}{',' * bool(closing)} and gave {points} points to {to}"
        if points:
            return f"{closed} and score {points}" if closing else f" for {points} points"
        if spare and rivals and self._is_overkill(side):
            return f"{closed}, but is too far ahead to score under the overkill rule"
        if closing:
            return closed
        if not rivals and len(self.sides_present) > 1:
            return ", but it is dead, as everyone has closed it"
        return ", but has closed it already"

    @property
    def _is_cut_throat(self) -> bool:
        return self.options.variant == "cut-throat"

    def _can_score(self, side: int, number: int) -> bool:
        return (
            self.options.variant != "no-score"
            and bool(self._open_to(side, number))
            and not self._is_overkill(side)
        )

    def _open_to(self, side: int, number: int) -> list[int]:
        """Return the opponents who have yet to close a number."""
        return [
            other
            for other, marks in enumerate(self.marks)
            if other != side and marks[number] < CLOSED and other not in self.absent_sides
        ]

    def _is_overkill(self, side: int) -> bool:
        """Return whether the side is too far ahead of the last side to score.

        A side that is behind anyone may always score, as it could not win otherwise.
        """
        limit = self.options.overkill
        return (
            limit is not None
            and self._lead_over_best(side) == 0
            and self._signed_points(side) - min(self._all_signed_points()) >= limit
        )

    def _has_closed_all(self, side: int) -> bool:
        return min(self.marks[side].values()) == CLOSED

    def _lead_over_best(self, side: int) -> int:
        return self._signed_points(side) - max(self._all_signed_points())

    def _signed_points(self, side: int) -> int:
        """Return the side's points, negated in cut-throat so that more is always better."""
        return -self.points[side] if self._is_cut_throat else self.points[side]

    def _all_signed_points(self) -> list[int]:
        return [self._signed_points(side) for side in self.sides_present]

    def score(self, side: int) -> int:
        return self.points[side]

    def standing(self, side: int) -> Standing:
        return self._signed_points(side), sum(self.marks[side].values())

    def tie_break(self, winner: int) -> str:
        return "on marks"

    def detail(self) -> CricketDetail:
        present = [self.marks[side] for side in self.sides_present]
        rows, untried = self.numbers.rows, self.numbers.untried
        return CricketDetail(
            dead=[LABELS[n] for n in rows if all(marks[n] == CLOSED for marks in present)],
            overkill=self._is_overkill(self.turn.side),
            untried=sorted(untried) or None,
        )

    def side_detail(self, side: int) -> CricketSide:
        marks = self.marks[side]
        return CricketSide(marks={LABELS[n]: marks[n] for n in self.numbers.rows})

    @classmethod
    def has_secrets(cls, options: CricketOptions) -> bool:
        return options.numbers == "hidden"

    def secret_numbers(self) -> tuple[int, ...] | None:
        return self.numbers.untried if self.has_secrets(self.options) else None

    def awards(self) -> list[str]:
        return for_marks(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"mpr": average(3 * tally["marks"], tally["darts"])}

    def reached_80_percent(self) -> bool:
        closed = (list(marks.values()).count(CLOSED) for marks in self.marks)
        return max(closed) >= 0.8 * len(self.numbers.rows)

    def counts_for_advice(self) -> bool:
        return self.options.numbers == "usual"

    def discipline(self) -> Discipline:
        return "cricket"

    @classmethod
    def even_handicaps(cls, ratings: Sequence[float], options: CricketOptions) -> list[int]:
        return even_marks(ratings, CLOSED * count_of(options.numbers))

    def _useful_numbers(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return the shown numbers that the thrower has yet to close, and those that score."""
        side, rows = self.turn.side, self.numbers.rows
        marks = self.marks[side]
        return (
            tuple(n for n in rows if n > 0 and marks[n] < CLOSED),
            tuple(n for n in rows if n > 0 and marks[n] == CLOSED and self._can_score(side, n)),
        )

    def prompt(self) -> str:
        side, player = self.turn.side, self.turn.player
        to_close, to_score = self._useful_numbers()
        close, score = _any_of(to_close), _any_of(to_score)
        if self.numbers.untried:
            tasks = close and f"close {close}", score and f"score on {score}"
            left = len(self.numbers.stand_ins)
            search = (
                f"look for the {f'{left} hidden numbers' if left > 1 else 'last hidden number'}"
            )
            return f"{player}, {', or '.join(filter(None, (search, *tasks)))}."
        if not close:
            return f"{player}, score on {score} to make up {-self._lead_over_best(side)} points."
        if score:
            return f"{player}, close {close}, or score on {score}."
        if self._is_overkill(side):
            return f"{player}, you are too far ahead to score, so close {close}."
        return f"{player}, close {close}."

    def zones(self) -> list[Zone]:
        to_close, to_score = self._useful_numbers()
        losing: tuple[Segment, ...] = ()
        if self._is_cut_throat and any(map(self._has_closed_all, self.sides_present)):
            beds = (bed for number in (*to_close, *to_score) for bed in BEDS_OF[number])
            losing = tuple(filter(self._makes_another_the_winner, beds))
        return _zones(to_close, to_score, self.numbers.untried, losing, self._is_cut_throat)

    def _makes_another_the_winner(self, bed: Segment) -> bool:
        trial: Cricket = pickle.loads(pickle.dumps(self))
        trial.turn.add(Thrown(0, bed))
        trial.throw(bed)
        return trial.phase == "finished" and trial.ranks[self.turn.side] != 1

    def targets(self) -> list[Target]:
        to_close, to_score = self._useful_numbers()
        close, score = [AIMS[n, "close"] for n in to_close], [AIMS[n, "score"] for n in to_score]
        if untried := self.numbers.untried:
            # The search goes from the top down, and comes before the bull, which is hard to hit.
            close.insert(len(close) - (BULL in to_close), AIMS[untried[0], "search"])
        return score + close if self._lead_over_best(self.turn.side) < 0 else close + score


def _any_of(numbers: tuple[int, ...]) -> str:
    """Tactics has more numbers than anybody would listen to."""
    names = [*map(spoken_number, numbers)]
    return listed([*names[:3], "another open number"] if len(names) > MOST_SAID else names, "or")


def _first_marks(side: Side, rows: tuple[int, ...]) -> dict[int, int]:
    if not 0 <= side.handicap <= (most := CLOSED * len(rows) - 1):
        message = f"{side.name}'s handicap must be 0 to {most} marks"
        raise Refusal(message, "invalid", field="players")
    marks = dict.fromkeys(rows, 0)
    # The marks are dealt one to a number, from the top down, and then from the top again.
    for number in islice(cycle(rows), side.handicap):
        marks[number] += 1
    return marks


@lru_cache(maxsize=256)
def _zones(
    to_close: tuple[int, ...],
    to_score: tuple[int, ...],
    untried: tuple[int, ...],
    losing: tuple[Segment, ...],
    is_cut_throat: bool,
) -> list[Zone]:
    def meaning_of(bed: Segment) -> Meaning:
        if bed in losing:
            return "harm", "Loses"
        if bed.number in to_close:
            return "gain", "Marks"
        if bed.number in untried:
            return "gain", "Not tried"
        return "gain", "Gives points" if is_cut_throat else "Points"

    numbers = *to_close, *to_score, *untried
    return zones_by(meaning_of, (bed for number in numbers for bed in BEDS_OF[number]))
