"""Fight: a brawl for lives."""

from collections import Counter
from functools import cache
from typing import Annotated, ClassVar, Self

from pydantic import Field

from boardd.engine.game import Game, Standing
from boardd.engine.options import Count, RoundLimit, RoundOptions
from boardd.engine.scoring.beds import BEDS_OF
from boardd.engine.words import counted, listed
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_NUMBER
from boardd.protocol.segments import BULL, DB, NUMBERS, TRIPLE, Segment
from boardd.protocol.state import Detail, Target, Zone

STATISTICS = ("damage_dealt", "damage_taken", "lives_healed", "knockouts", "effective_darts")
STRONGEST_DART = 3


class FightOptions(RoundOptions):
    round_limit: RoundLimit = 25
    lives: Count = Field(
        9, description="The lives that everyone starts with, and can heal back to."
    )
    numbers: list[Annotated[int, Field(ge=1, le=20), AS_NUMBER]] | None = Field(
        None,
        description="A number for each side in the first leg, such as 20, 5. Left empty, they "
        "are dealt at random.",
    )


class FightSide(Detail):
    number: int = Field(description="Its number in this leg. It is dead once the side is out.")


class Fight(Game[FightOptions]):
    """Take lives on the others' numbers, heal on your own, and be the last one standing.

    Everyone is dealt a number. A single, double or treble takes 1, 2 or 3 lives from its owner, or
    heals you if it is yours. The bull heals 1 or 2. With no lives left, you are out.
    """

    presets: ClassVar = {"9 lives": {}, "Quick": {"lives": 5}}
    options_model = FightOptions
    side_detail_model = FightSide
    min_sides = 2
    ranks_by_last_leg = True
    options_by_side = ("numbers",)

    def set_up(self) -> None:
        count, fixed = len(self.sides), None if self.leg.number else self.options.numbers
        if fixed is not None and not len(fixed) == len(set(fixed)) == count:
            message = f"give {count} different numbers, one for each side"
            raise Refusal(message, "invalid", field="options.numbers")
        self.numbers = list(self.options.numbers or self._deal())
        self.lives = [self.options.lives] * count
        self.damage_dealt = [0] * count

    def follow(self, previous: Self) -> None:
        """Every new leg deals fresh numbers."""
        self.numbers = self._deal()
        while any(new == old for new, old in zip(self.numbers, previous.numbers, strict=False)):
            self.numbers = self._deal()

    def add_side(self, side: int) -> None:
        self.numbers.append(next(each for each in self._shuffled() if each not in self.numbers))
        self.lives.append(self.options.lives)
        self.damage_dealt.append(0)

    def _deal(self) -> list[int]:
        return self._shuffled()[: len(self.sides)]

    def _shuffled(self) -> list[int]:
        # Python keeps only `random()` the same between versions, so `shuffle` could change replays.
        luck = self.luck()
        return sorted(NUMBERS, key=lambda _: luck.random())

    def throw(self, segment: Segment) -> None:
        force = segment.multiplier
        if segment.number in (BULL, self.numbers[self.turn.side]):
            self._heal(force)
        elif segment.number in self.numbers:
            self._attack(self.numbers.index(segment.number), force)
        elif segment.number:
            self.recap_dart(", which is nobody's number")

    def _heal(self, force: int) -> None:
        side = self.turn.side
        if healed := min(force, self.options.lives - self.lives[side]):
            self.lives[side] += healed
            self.tallies[side].update(lives_healed=healed, effective_darts=1)
            self.call("heal", side, healed)
            self.recap_dart(f" and healed {_lives(healed)}, to have {self.lives[side]}")
        else:
            self.recap_dart(", but is already at full lives")

    def _attack(self, victim: int, force: int) -> None:
        side, name = self.turn.side, self.sides[victim].name
        if self.is_out(victim):
            is_gone = victim in self.absent_sides
            self.recap_dart(f", but it is dead, as {name} {'has left' if is_gone else 'is out'}")
            return
        taken = min(force, self.lives[victim])
        self.lives[victim] -= taken
        self.damage_dealt[side] += taken
        self.credit(points=taken)
        self.tallies[side].update(damage_dealt=taken, effective_darts=1)
        self.tallies[victim].update(damage_taken=taken)
        if left := self.lives[victim]:
            self.recap_dart(f" and took {_lives(taken)} from {name}, who has {left} left")
        else:
            self.recap_dart(f" and knocked {name} out")
            self.tallies[side].update(knockouts=1)
            self.knock_out(victim)

    def score(self, side: int) -> int:
        return self.lives[side]

    def standing(self, side: int) -> Standing:
        """The most lives win, then the most damage in this leg, and then the later seat."""
        return self.lives[side], self.damage_dealt[side], side

    def tie_break(self, winner: int) -> str:
        level = [side for side in range(len(self.sides)) if self.lives[side] == self.lives[winner]]
        damage = [self.damage_dealt[side] for side in level]
        return "on damage dealt" if damage.count(max(damage)) == 1 else "by the later seat"

    def side_detail(self, side: int) -> FightSide:
        return FightSide(number=self.numbers[side])

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {name: tally[name] for name in STATISTICS}

    @property
    def _rivals(self) -> list[int]:
        return [side for side in self.sides_in if side != self.turn.side]

    @property
    def _can_heal(self) -> bool:
        return self.lives[self.turn.side] < self.options.lives

    def prompt(self) -> str:
        attack = listed([str(self.numbers[rival]) for rival in self._rivals], "or")
        own = self.numbers[self.turn.side]
        heal = f", or heal on the {own} or the bull" if self._can_heal else ""
        return f"{self.turn.player}, hit the {attack} to take lives{heal}."

    def zones(self) -> list[Zone]:
        own = self.turn.side
        sides = [*self._rivals, own] if self._can_heal else self._rivals
        return [_zone(side, self.numbers[side], side == own) for side in sides]

    def targets(self) -> list[Target]:
        """Finish off the weak, heal when weak, and otherwise go after the leader."""
        side, lives = self.turn.side, self.lives
        rivals = sorted(self._rivals, key=lambda n: (lives[n] > STRONGEST_DART, -lives[n]))
        attack = [Target(segment=TRIPLE[self.numbers[rival]], purpose="attack") for rival in rivals]
        if not self._can_heal:
            return attack
        heal = [Target(segment=bed, purpose="heal") for bed in (TRIPLE[self.numbers[side]], DB)]
        return heal + attack if lives[side] <= STRONGEST_DART < lives[rivals[0]] else attack + heal


@cache
def _zone(side: int, number: int, is_own: bool) -> Zone:
    beds = BEDS_OF[number] + BEDS_OF[BULL] if is_own else BEDS_OF[number]
    return Zone(effect="gain", label="Heal" if is_own else "Attack", segments=[*beds], side=side)


def _lives(count: int) -> str:
    return counted(count, "life", "lives")
