"""Halve-It, and Bermuda, its longer form."""

from functools import cache
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from boardd.engine.games.points import PointsGame
from boardd.engine.options import Options
from boardd.engine.scoring.beds import BEDS
from boardd.protocol.errors import quoted
from boardd.protocol.models import AS_NUMBER, is_none, keyword
from boardd.protocol.segments import DB, DOUBLE, NUMBERS, SB, SEGMENTS, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

# Each kind of round has a bed to aim at, and a set of beds that count.
ROUNDS: dict[str, tuple[Segment, set[Segment]]] = {
    **{str(n): (SINGLE[n], {bed for bed in SEGMENTS if bed.number == n}) for n in NUMBERS},
    "double": (DOUBLE[20], {*DOUBLE.values(), DB}),
    "triple": (TRIPLE[20], {*TRIPLE.values()}),
    "bull": (DB, {SB, DB}),
    "inner-bull": (DB, {DB}),
}
RING_WORDS = {"double": "a double", "triple": "a treble", "inner-bull": "the inner bull"}
BERMUDA = [
    *map(str, (12, 13, 14, "double", 15, 16, 17, "triple", 18, 19, 20, "bull", "inner-bull"))
]


def _known(name: str) -> str:
    name = "triple" if name == "treble" else name
    if name not in ROUNDS:
        raise ValueError(
            f"expected 1 to 20, double, triple, bull or inner-bull, not {quoted(name)}"
        )
    return name


Round = Annotated[
    str,
    AfterValidator(_known),
    BeforeValidator(lambda name: keyword(str(name)), json_schema_input_type=str | int),
]


class HalveItOptions(Options):
    start: Annotated[int, Field(ge=0, le=10_000), AS_NUMBER] = Field(
        40, description="The points that everyone starts with."
    )
    rounds: list[Round] = Field(
        ["15", "16", "double", "17", "18", "triple", "19", "20", "bull"],
        min_length=1,
        max_length=50,
        description="What to hit in each round, in order: a number, `double`, `triple`, `bull` "
        "or `inner-bull`.",
    )


class HalveItDetail(Detail):
    needs: str = Field(description="What this round asks for.")
    title: str | None = Field(exclude_if=is_none, description="`Bermuda`, in that form.")


class HalveIt(PointsGame[HalveItOptions]):
    """Score on each round's target; miss it with all three darts, and lose half.

    Only darts in the target score. The most points after the last round win. Bermuda starts from
    zero, and has thirteen rounds from the 12 to the inner bull.
    """

    title = "Halve-It"
    presets: ClassVar = {"Standard": {}, "Bermuda": {"start": 0, "rounds": BERMUDA}}
    options_model = HalveItOptions
    detail_model = HalveItDetail

    def starting_points(self) -> int:
        return self.options.start

    def throw(self, segment: Segment) -> None:
        _, beds = ROUNDS[self._needs]
        if segment in beds:
            self.add_points(segment, segment.points)
        else:
            self.recap_stray_dart(segment, self._wanted)

    def turn_thrown(self) -> None:
        side, player = self.turn.seat
        if not self.turn.total and (before := self.points[side]):
            self.points[side] //= 2
            self.call("halved", side)
            halved = f"{before} is halved to {self.points[side]}"
            self.recap = f"{player} did not hit {self._wanted}, so {halved}."
        self.end_turn()

    def round_thrown(self) -> None:
        if self.round == len(self.options.rounds):
            self.finish_after_last_round()

    @property
    def _needs(self) -> str:
        return self.options.rounds[self.round - 1]

    @property
    def _wanted(self) -> str:
        return RING_WORDS.get(self._needs, f"the {self._needs}")

    def counts_for_advice(self) -> bool:
        """Where any treble will do, people throw at their own favourite."""
        return self._needs != "triple"

    @classmethod
    def title_for(cls, options: HalveItOptions) -> str:
        return "Bermuda" if options.rounds == BERMUDA else cls.title

    def detail(self) -> HalveItDetail:
        title = self.title_for(self.options)
        return HalveItDetail(needs=self._needs, title=None if title == self.title else title)

    def prompt(self) -> str:
        if self.turn.total:
            return f"{self.turn.player}, you are safe, so hit {self._wanted} again to score more."
        if not self.points[self.turn.side]:
            return f"{self.turn.player}, hit {self._wanted} to score."
        return f"{self.turn.player}, hit {self._wanted} in this turn, or lose half your points."

    def zones(self) -> list[Zone]:
        return _zones(self._needs)

    def targets(self) -> list[Target]:
        aim, _ = ROUNDS[self._needs]
        return [Target(segment=aim, purpose="score")]


@cache
def _zones(needs: str) -> list[Zone]:
    _, beds = ROUNDS[needs]
    return [Zone(effect="gain", label="Scores", segments=[bed for bed in BEDS if bed in beds])]
