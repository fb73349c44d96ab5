"""Around the Clock."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.game import Drill, Game
from boardd.engine.options import RoundOptions
from boardd.engine.scoring.beds import BEDS_OF
from boardd.engine.scoring.stats import average
from boardd.engine.words import counted, spoken
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, is_none
from boardd.protocol.segments import BULL, DB, DOUBLE, NUMBERS, SINGLE, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

BEDS = {"any": SINGLE, "double": DOUBLE, "triple": TRIPLE}
HITS_TO_PRACTISE = 10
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
    only: Annotated[int, Field(ge=1, le=20), AS_NUMBER] | None = Field(
        None,
        exclude_if=is_none,
        description=f"Practise this one number instead: hit it {HITS_TO_PRACTISE} times.",
    )


class ClockSide(Detail):
    needs: int | None = Field(description="The number to hit next; 25 is the bull.")
    darts: int = Field(description="How many it has thrown in the match.")


class AroundTheClock(Game[ClockOptions]):
    """Be first to hit 1 to 20 in order, and then the bull.

    Only the number that you need counts, and each hit moves you on by one.
    """

    title = "Around the Clock"
    presets: ClassVar = {"Any ring": {}, "Doubles": {"ring": "double"}}
    options_model = ClockOptions
    side_detail_model = ClockSide
    drill = Drill("Dart count", lower_is_better=True)

    def set_up(self) -> None:
        self.course = [*NUMBERS, BULL] if self.options.bull else [*NUMBERS]
        if self.options.only:
            self.course = [self.options.only] * HITS_TO_PRACTISE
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
        if self.options.only:
            self.recap_dart(f", which makes {self.passed[side]} of {HITS_TO_PRACTISE}")
        elif self._needs(side):
            self.recap_dart(f", and moves on to {self._wanted}")
        else:
            self.recap_dart(", and has gone all the way round")
        if not self._needs(side):
            self.finish(winner=side)

    def _is_in_ring(self, bed: Segment) -> bool:
        return self.options.ring in ("any", bed.ring) or bed.number == BULL

    @property
    def _number(self) -> int:
        """The thrower must hit this number next."""
        return self.course[self.passed[self.turn.side]]

    @property
    def _wanted(self) -> str:
        return _in_words(self._number, self.options.ring)

    def _needs(self, side: int) -> int | None:
        return self.course[self.passed[side]] if self.passed[side] < len(self.course) else None

    def score(self, side: int) -> int:
        return self.passed[side]

    def side_detail(self, side: int) -> ClockSide:
        return ClockSide(needs=self._needs(side), darts=self.tallies[side]["darts"])

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"hit_percent": average(100 * tally["points"], tally["darts"])}

    def drill_result(self) -> int | None:
        """A round limit may have stopped the player short, and then there is no result."""
        return None if self._needs(0) else self.tallies[0]["darts"]

    @classmethod
    def title_for(cls, options: ClockOptions) -> str:
        if not options.only:
            return cls.title
        return f"Practice on {_in_words(options.only, options.ring)}"

    def prompt(self) -> str:
        if self.options.only and not self._is_last:
            times = counted(HITS_TO_PRACTISE - self.passed[self.turn.side], "hit")
            return f"{self.turn.player}, hit {self._wanted}, with {times} to go."
        return f"{self.turn.player}, hit {self._wanted}{' to finish' if self._is_last else ''}."

    @property
    def _is_last(self) -> bool:
        return self.passed[self.turn.side] == len(self.course) - 1

    def zones(self) -> list[Zone]:
        beds = [bed for bed in BEDS_OF[self._number] if self._is_in_ring(bed)]
        label = "Finish" if self._is_last else "Counts" if self.options.only else "Move on"
        return [Zone(effect="gain", label=label, segments=beds)]

    def targets(self) -> list[Target]:
        return [Target(segment=BEDS[self.options.ring].get(self._number, DB), purpose="advance")]


def _in_words(number: int, ring: str) -> str:
    if number == BULL:
        return "the bull"
    return f"the {number}" if ring == "any" else spoken(BEDS[ring][number])
