"""Killer."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardd.engine.game import Game, Standing
from boardd.engine.options import Count, RoundLimit, RoundOptions
from boardd.engine.scoring.beds import BEDS_OF
from boardd.engine.words import counted, listed
from boardd.protocol.models import AS_KEYWORD
from boardd.protocol.segments import DOUBLE, NUMBERS, SINGLE, Segment
from boardd.protocol.state import Detail, Target, Zone


class KillerOptions(RoundOptions):
    round_limit: RoundLimit = 25
    lives: Count = Field(3, description="The lives that everyone starts with.")
    ring: Annotated[Literal["double", "any"], AS_KEYWORD] = Field(
        "double",
        description="The ring that makes you a killer, and takes lives.",
        json_schema_extra={
            "help": {
                "double": "Only doubles count.",
                "any": "A single, a double or a treble counts as one hit, which suits beginners.",
            }
        },
    )


class KillerSide(Detail):
    number: int | None = Field(description="Its number, once it has thrown for one.")
    killer: bool = Field(description="It can take lives.")


class Killer(Game[KillerOptions]):
    """Become a killer on your own double, then take the others' lives on theirs.

    First throw for a number, and hit its double to become a killer. Each double of a rival's then
    takes one of their three lives, and your own costs you one. The last one alive wins.
    """

    presets: ClassVar = {"Doubles": {}, "Any ring": {"ring": "any", "lives": 5}}
    options_model = KillerOptions
    side_detail_model = KillerSide
    min_sides = 2

    def set_up(self) -> None:
        self.numbers: dict[int, int] = {}  # by side
        self.killers: list[int] = []
        self.lives = [self.options.lives] * len(self.sides)

    def add_side(self, side: int) -> None:
        self.lives.append(self.options.lives)

    def throw(self, segment: Segment) -> None:
        side = self.turn.side
        owner = next((each for each, own in self.numbers.items() if own == segment.number), None)
        if side not in self.numbers:
            self._throw_for_a_number(segment, owner)
        elif owner is None:
            if segment.number:
                self.recap_dart(", which is nobody's number")
        elif self.is_out(owner):
            self.recap_dart(f", but {self.sides[owner].name} is out")
        elif side not in self.killers and owner != side:
            self.recap_dart(f", but must first hit {self._spoken(side)} to become a killer")
        elif self.options.ring not in ("any", segment.ring):
            self.recap_dart(", but only the double counts")
        elif side in self.killers:
            self._take_a_life(owner)
        else:
            self.killers.append(side)
            self.call("killer", side)
            self.recap_dart(" and is now a killer")

    def _throw_for_a_number(self, segment: Segment, owner: int | None) -> None:
        if owner is not None:
            self.recap_dart(f", but that number belongs to {self.sides[owner].name}")
        elif segment.number in NUMBERS:
            self.numbers[self.turn.side] = segment.number
            self.recap_dart(" and takes that number")
            self.end_turn()
        elif segment.number:
            self.recap_dart(", which cannot be anybody's number")

    def turn_thrown(self) -> None:
        """A side whose whole turn has found no number is dealt one."""
        if (side := self.turn.side) not in self.numbers:
            free = self._free_numbers()
            self.numbers[side] = number = free[int(self.luck().random() * len(free))]
            self.recap = f"{self.turn.player} hit no free number, and is given the {number}."
        self.end_turn()

    def _free_numbers(self) -> list[int]:
        return [number for number in reversed(NUMBERS) if number not in self.numbers.values()]

    def _take_a_life(self, victim: int) -> None:
        side, name = self.turn.side, self.sides[victim].name
        self.lives[victim] -= 1
        left = self.lives[victim]
        if victim == side:
            outcome = f"has {counted(left, 'life', 'lives')} left" if left else "is out"
            self.recap_dart(f", their own number, and {outcome}")
        else:
            self.credit(points=1)
            outcome = f"took a life from {name}, who has {left} left"
            self.recap_dart(f" and {outcome}" if left else f" and knocked {name} out")
        if not left:
            self.knock_out(victim)
            if victim == side and self.phase != "finished":
                self.end_turn()

    def score(self, side: int) -> int:
        return self.lives[side]

    def standing(self, side: int) -> Standing:
        return self.lives[side], side in self.killers

    def tie_break(self, winner: int) -> str:
        return "by being a killer"

    def side_detail(self, side: int) -> KillerSide:
        return KillerSide(number=self.numbers.get(side), killer=side in self.killers)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"lives_taken": tally["points"]}

    def _victims(self) -> list[int]:
        """Return the rivals who can be hit: killers first, as they hit back, then the weakest."""
        rivals = [side for side in self.sides_in if side != self.turn.side and side in self.numbers]
        return sorted(rivals, key=lambda side: (side not in self.killers, self.lives[side]))

    def _spoken(self, *sides: int) -> str:
        """Return what to hit for these sides, such as "double 20 or 5"."""
        numbers = listed([str(self.numbers[side]) for side in sides], "or")
        return f"{'the' if self.options.ring == 'any' else 'double'} {numbers}"

    def prompt(self) -> str:
        side, player = self.turn.seat
        if side not in self.numbers:
            return f"{player}, hit any free number to make it yours."
        if side not in self.killers:
            return f"{player}, hit {self._spoken(side)} to become a killer."
        if not (victims := self._victims()):
            return f"{player}, no rival has a number yet, so press the button to pass."
        own = self._spoken(side)
        return f"{player}, hit {self._spoken(*victims)} to take a life, and keep off {own}."

    def zones(self) -> list[Zone]:
        side = self.turn.side
        if side not in self.numbers:
            free = [bed for number in self._free_numbers() for bed in BEDS_OF[number]]
            return [Zone(effect="gain", label="Free number", segments=free)]
        if side not in self.killers:
            return [self._zone(side, "gain", "Killer")]
        attacks = [self._zone(victim, "gain", "Attack") for victim in self._victims()]
        return [*attacks, self._zone(side, "harm", "Costs a life")]

    def _zone(self, side: int, effect: Literal["gain", "harm"], label: str) -> Zone:
        beds = [
            bed for bed in BEDS_OF[self.numbers[side]] if self.options.ring in ("any", bed.ring)
        ]
        return Zone(effect=effect, label=label, segments=beds, side=side)

    def targets(self) -> list[Target]:
        side, ring = self.turn.side, SINGLE if self.options.ring == "any" else DOUBLE
        if side not in self.numbers:
            return [Target(segment=SINGLE[self._free_numbers()[0]], purpose="choose")]
        if side not in self.killers:
            return [Target(segment=ring[self.numbers[side]], purpose="arm")]
        return [Target(segment=ring[self.numbers[n]], purpose="attack") for n in self._victims()]
