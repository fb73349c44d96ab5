"""The cork: one dart each at the bull, to say who starts a leg or who wins a level one.

A cork is played as a small game of its own, before its leg or after it. So undo, repairs, bots and
the referee need not know it from any other game, and its darts are in no leg's tallies.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from pydantic import Field

from boardd.engine.actions import Action, SideIndex, narrowed
from boardd.engine.game import Game, Standing, sole_leader
from boardd.engine.match.sides import Seat, seat_of
from boardd.engine.match.turn import Thrown
from boardd.engine.options import InputOptions
from boardd.engine.words import listed, who_hit
from boardd.protocol.commands import MAX_SIDES
from boardd.protocol.geometry import ring_from_bull
from boardd.protocol.segments import DB, INNER, MISS, SEGMENTS, Segment
from boardd.protocol.state import CorkDart, CorkPurpose, CorkState, Target, Zone


def leg_of(number: int) -> int:
    """Return the leg that a move belongs to, from 0, even if it is a cork's.

    The corks before and after leg 0 are numbered -1 and -2, those of leg 1 are -3 and -4, and so
    on. So no repair can move a dart between a cork and a leg.
    """
    return number if number >= 0 else (-number - 1) // 2


def nearest(darts: Mapping[int, Thrown]) -> list[int]:
    """Return the side whose dart is nearest the bull, or all that cannot be told apart."""
    sides = list(darts)
    if any(_mm(dart) is None for dart in darts.values()):
        to_beat = min(_rings(dart.segment)[-1] for dart in darts.values())
        sides = [side for side in sides if _rings(darts[side].segment)[0] <= to_beat]
    known = {side: mm for side in sides if (mm := _mm(darts[side])) is not None}
    if len(known) < len(sides):
        return sides
    return [side for side in sides if known[side] == min(known.values())]


def _mm(dart: Thrown) -> float | None:
    return None if dart.x is None or dart.y is None else round(math.hypot(dart.x, dart.y), 1)


def _rings(bed: Segment) -> range:
    """Return the rings that a dart may be in. Many boards do not say which single was hit."""
    furthest = ring_from_bull(bed)
    return range(ring_from_bull(INNER[1]) if bed.ring == "single" else furthest, furthest + 1)


class Nearest(Action):
    """Say whose dart is nearest the bull, when the board cannot tell."""

    name = "nearest"
    side: SideIndex = Field(description="Whose dart is nearest.")

    @classmethod
    def why_not(cls, game: "Cork") -> str | None:
        return None if game.can_be_judged else "only a level cork is judged by eye"

    @classmethod
    def parameters(cls, game: "Cork") -> dict[str, Any]:
        return narrowed(cls, required=("side",), side=sorted(game.contenders))

    def rule_against(self, game: "Cork") -> str | None:
        if self.side in game.contenders or not game.can_be_judged:
            return self.why_not(game)
        return f"only {game.names_of(sorted(game.contenders), 'or')} can be nearest"

    def apply(self, game: "Cork") -> None:
        game.award(self.side, f"{game.sides[self.side].name} is judged nearest")


class Cork(Game[InputOptions]):
    """The nearest dart wins. Sides that are level throw again, in the opposite order."""

    purpose: ClassVar[CorkPurpose]
    # This ends the sentence "Ann, throw one dart at the bull".
    prize: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]] = (Nearest,)
    max_sides = MAX_SIDES
    darts_per_turn = 1
    button = "one_miss"

    def __init__(
        self,
        leg_game: Game[Any],
        number: int,
        contenders: Sequence[int],
        absent: tuple[str, ...],
    ) -> None:
        # Scoreboards go on showing this game, as it will begin or as it ended.
        self.leg_game = leg_game
        count, starter = len(leg_game.sides), leg_game.starter
        # These sides can still win, and they throw in this order.
        self.contenders = sorted(contenders, key=lambda side: (side - starter) % count)
        leg = leg_game.leg._replace(number=number, starter=starter, absent=absent)
        options = InputOptions(input="entered" if leg_game.is_entered else "board")
        super().__init__(options, leg_game.sides, leg, None)

    def set_up(self) -> None:
        self.darts: dict[Seat, Thrown] = {}
        # The darts are those of a level throw. They are kept until the next is thrown.
        self.is_level = False
        self.is_rethrow = False
        self.winner: int | None = None

    def round_order(self) -> list[int]:
        return self.contenders[:1]

    def throw(self, segment: Segment) -> None:
        if self.is_level:
            self.darts, self.is_level = {}, False
        if self._dart_event:
            self._dart_event.cork = True
        dart = self.darts[self.turn.seat] = self.turn.darts[-1]
        mm = None if segment is MISS else _mm(dart)
        self.recap_dart("" if mm is None else f", {mm:g} mm from the centre")

    def turn_thrown(self) -> None:
        self._move_on(who_hit(self.turn.player, self.turn.darts[-1].segment))

    def _move_on(self, cause: str | None) -> None:
        """Call the next thrower, or compare the darts once all are in."""
        thrown = self._thrown
        due = [side for side in self.contenders if side not in thrown]
        if due and len(self.contenders) > 1:
            self.end_turn(to=due[0], pull=self.phase == "takeout")
            return
        best = self.contenders if due else nearest(thrown)
        if len(best) == 1:
            lead = f"{cause}, and " if cause else ""
            self.award(best[0], f"{lead}{self.sides[best[0]].name} wins the cork")
            return
        self.contenders = [side for side in reversed(self.contenders) if side in best]
        self.is_level = self.is_rethrow = True
        level = f"{self.names_of(best)} are level"
        self.recap = f"{cause}, so {level}." if cause else f"{level}."
        self.end_turn(to=self.contenders[0])

    def award(self, side: int, told: str) -> None:
        """Give the cork to a side. `told` begins the recap."""
        self.winner, self.is_level = side, False
        self.call("cork", side)
        self.won(side, told)

    def won(self, side: int, told: str) -> None:
        self.recap = f"{told}."
        self.finish(winner=side)

    @property
    def _thrown(self) -> dict[int, Thrown]:
        """These are the darts that count in the present throw, by side."""
        darts = {} if self.is_level else self.darts
        return {seat.side: dart for seat, dart in darts.items() if seat.side in self.contenders}

    @property
    def can_be_judged(self) -> bool:
        return self.winner is None and (self.is_level or self.is_entered)

    def names_of(self, sides: Sequence[int], last: str = "and") -> str:
        return listed([self.sides[side].name for side in sides], last)

    def score(self, side: int) -> float:
        return self.leg_game.score(side)

    def standing(self, side: int) -> Standing:
        return ()

    def _close_turn(self) -> None:
        """A cork's dart is no turn, so loggers and callers are not told of one."""
        self.turn.close([])

    def _note_turn_of(self, seat: Seat) -> None:
        """One player throws for a team, however often the cork is level."""

    # Coming and going

    def side_left(self, side: int) -> None:
        if side not in self.contenders:
            return
        self.contenders.remove(side)
        if len(self.contenders) == 1:
            self._move_on(None)

    def skip_turn(self) -> None:
        if self.winner is None:
            self._move_on(None)

    def side_arrived(self, side: int, is_new: bool) -> None:
        """A side that comes back has lost its place in the cork."""

    def substitute(self, old: str, new: str) -> None:
        super().substitute(old, new)
        if seat_of(self.leg_game.sides, old):
            self.leg_game.substitute(old, new)

    # What people see

    def prompt(self) -> str:
        if self.is_entered:
            return f"Throw one dart each at the bull {self.prize}, and say whose is nearest."
        player = self.turn.player
        if self.is_level:
            return f"{player}, throw at the bull again, unless you can say whose dart was nearest."
        return f"{player}, throw one dart at the bull {self.prize}."

    def asks_for_a_choice(self) -> bool:
        return self.can_be_judged

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="cork")]

    def zones(self) -> list[Zone]:
        rings = (_rings(dart.segment)[0] for dart in self._thrown.values())
        return _zones(min(rings, default=None))

    def describe(self) -> CorkState:
        darts = [
            CorkDart(**seat._asdict(), n=dart.n, segment=dart.segment, mm=_mm(dart))
            for seat, dart in self.darts.items()
        ]
        return CorkState(purpose=self.purpose, darts=darts, winner=self.winner)


@cache
def _zones(ring_to_beat: int | None) -> list[Zone]:
    """Light the rings that would beat every dart so far, and at least the inner bull."""
    limit = ring_to_beat if ring_to_beat is not None else ring_from_bull(INNER[1])
    beds = [bed for bed in SEGMENTS if bed.ring != "single" and ring_from_bull(bed) < limit]
    label = "Nearest" if ring_to_beat else "Aim here"
    return [Zone(effect="gain", label=label, segments=beds or [DB])]


class OpeningCork(Cork):
    """Its winner throws first in the leg."""

    purpose: ClassVar[CorkPurpose] = "start"
    prize = "for the first throw"

    def __init__(self, leg_game: Game[Any], previous: Game[Any] | None) -> None:
        # The leg is set up again, from the one before it, once its starter is known.
        self.previous = previous
        number, absent = -2 * leg_game.leg.number - 1, leg_game.leg.absent
        super().__init__(leg_game, number, leg_game.sides_in, absent)

    def won(self, side: int, told: str) -> None:
        super().won(side, f"{told} and throws first")

    @property
    def first_thrower(self) -> int:
        """This side starts the leg, as far as the cork has decided it."""
        leader = sole_leader(self.ranks)
        return self.starter if leader is None else leader

    def add_side(self, side: int) -> None:
        """A cork keeps nothing for a side, and defining this lets a joiner take part."""

    def side_arrived(self, side: int, is_new: bool) -> None:
        if self.winner is None and not self.is_rethrow:
            self.contenders.append(side)


class SettlingCork(Cork):
    """Its winner wins the leg, which has ended without a result."""

    purpose: ClassVar[CorkPurpose] = "settle"
    prize = "to win the leg"

    def __init__(
        self, leg_game: Game[Any], contenders: Sequence[int], absent: tuple[str, ...]
    ) -> None:
        number = -2 * leg_game.leg.number - 2
        super().__init__(leg_game, number, contenders, absent)
