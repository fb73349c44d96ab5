"""Around the Clock."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.game import Game
from boardd.engine.options import RoundOptions
from boardd.engine.scoring.beds import BEDS_OF
from boardd.engine.scoring.stats import average
from boardd.engine.words import spoken
from boardd.protocol.models import AS_KEYWORD
from boardd.protocol.segments import BULL, DB, DOUBLE, NUMBERS, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

BEDS = {"any": SINGLE, "double": DOUBLE, "triple": TRIPLE}
OR_TREBLE = BeforeValidator(lambda ring: "triple" if ring == "treble" else ring)


class ClockOptions(RoundOptions):
    ring: Annotated[Literal["any", "double", "triple"], OR_TREBLE, AS_KEYWORD] = Field(
        "any",
        description="The ring in which each number must be hit.",
        json_schema_extra={
            "help": {
                "any": "A single, a double or a treble moves you on by one.",
                "double": "Only the double of each number counts.",
                "triple": "Only the treble of each number counts.",
            }
        },
    )
    bull: bool = Field(
        True, description="After the 20, you must hit either ring of the bull to win."
    )


class ClockSide(Detail):
    needs: int | None = Field(description="The number to hit next; 25 is the bull.")


class AroundTheClock(Game[ClockOptions]):
    """Be first to hit 1 to 20 in order, and then the bull.

    Only the number that you need counts, and each hit moves you on by one.
    """

    title = "Around the Clock"
    presets: ClassVar = {"Any ring": {}, "Doubles": {"ring": "double"}}
    options_model = ClockOptions
    side_detail_model = ClockSide

    def set_up(self) -> None:
        self.course = [*NUMBERS, BULL] if self.options.bull else [*NUMBERS]
        self.passed = [0] * len(self.sides)

    def add_side(self, side: int) -> None:
        self.passed.append(0)

    def throw(self, segment: Segment) -> None:
        side = self.turn.side
        if segment.number != self._number or not self._is_in_ring(segment):
            self.recap_dart(f", and still needs {self._wanted}")
            return
        self.passed[side] += 1
        self.credit(points=1)
        if self._needs(side):
            self.recap_dart(f", and moves on to {self._wanted}")
        else:
            self.recap_dart(", and has gone all the way round")
            self.finish(winner=side)

    def _is_in_ring(self, bed: Segment) -> bool:
        return self.options.ring in ("any", bed.ring) or bed.number == BULL

    @property
    def _number(self) -> int:
        """The thrower must hit this number next."""
        return self.course[self.passed[self.turn.side]]

    @property
    def _wanted(self) -> str:
        if self._number == BULL:
            return "the bull"
        ring = self.options.ring
        return f"the {self._number}" if ring == "any" else spoken(BEDS[ring][self._number])

    def _needs(self, side: int) -> int | None:
        return self.course[self.passed[side]] if self.passed[side] < len(self.course) else None

    def score(self, side: int) -> int:
        return self.passed[side]

    def side_detail(self, side: int) -> ClockSide:
        return ClockSide(needs=self._needs(side))

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"hit_percent": average(100 * tally["points"], tally["darts"])}

    def prompt(self) -> str:
        return f"{self.turn.player}, hit {self._wanted}{' to finish' if self._is_last else ''}."

    @property
    def _is_last(self) -> bool:
        return self._number == self.course[-1]

    def zones(self) -> list[Zone]:
        beds = [bed for bed in BEDS_OF[self._number] if self._is_in_ring(bed)]
        return [Zone(effect="gain", label="Finish" if self._is_last else "Move on", segments=beds)]

    def targets(self) -> list[Target]:
        return [Target(segment=BEDS[self.options.ring].get(self._number, DB), purpose="advance")]
