"""The rules of GG Darts. Every score is a whole number of halves, which a float holds exactly."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar, get_args

from boardd.engine.game import Game, Standing
from boardd.engine.games.gg.actions import Declare, Lock, Measure, Use
from boardd.engine.games.gg.length import length_of, worst_of
from boardd.engine.games.gg.models import GgDetail, GgOptions, GgSide, Position, PowerUp
from boardd.engine.match.turn import Thrown
from boardd.engine.scoring.stats import average
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import BULL, DB, MISS, NUMBERS, Segment
from boardd.protocol.state import Target

POWER_UPS: tuple[PowerUp, ...] = get_args(PowerUp)


def up_to_half(inches: float) -> float:
    return math.ceil(2 * inches) / 2


@dataclass(slots=True)
class Contestant:
    total: float = 0
    total_at_round_start: float = 0
    highest_total: float = 0  # Every milestone up to this total is spent.
    last_round: float | None = None
    position: Position = "first"
    charges: set[PowerUp] = field(default_factory=set)
    free_rethrow: bool = False
    has_earned_total_half: bool = False


@dataclass(slots=True)
class Visit:
    """This holds what is known of a turn until its score is locked."""

    length: float | None = None
    estimated: bool = False
    measure_again: bool = False
    said_off_board: bool | None = None
    earned: set[PowerUp] = field(default_factory=set)
    used: list[PowerUp] = field(default_factory=list)


class GgDarts(Game[GgOptions]):
    """Group six darts tightly: the string around them adds up, and 301 inches puts you out.

    Throw six darts anywhere, as close together as you can. Use a power-up if you have one, then
    lock the score. Six in one number or in the bull earn a halving, and those behind earn
    re-throws.
    """

    title = "GG Darts"
    presets: ClassVar = {
        "On the board": {"wall": 101},
        "Full length": {},
        "With a string": {"input": "entered"},
    }
    options_model = GgOptions
    detail_model = GgDetail
    side_detail_model = GgSide
    actions = (Measure, Declare, Use, Lock)
    min_sides = 2
    darts_per_turn = 6

    def set_up(self) -> None:
        self.wall = self.options.wall + self.options.wall_per_extra_side * (len(self.sides) - 2)
        if self.wall <= 0:
            raise Refusal("options.wall_per_extra_side: that would leave no wall", "invalid")
        self.contestants = [Contestant() for _ in self.sides]

    # Rounds and positions

    def round_order(self) -> list[int]:
        """The lowest total throws first. Ties go to the better last round, and then to luck."""
        if all(each.last_round is None for each in self.contestants):
            return super().round_order()
        luck, sides = self.luck(), self.contestants
        return sorted(
            self.sides_in, key=lambda n: (sides[n].total, sides[n].last_round, luck.random())
        )

    def round_thrown(self) -> None:
        for each in self.contestants:
            each.total_at_round_start = each.total
        self._assign_positions()
        totals = sorted(self.contestants[side].total for side in self.sides_in)
        for side in self.sides_in:
            each = self.contestants[side]
            if each.position == "last":
                ahead = [total for total in totals if total < each.total]
                basis = ahead[0] if self.options.remove_basis == "first" else ahead[-1]
                if each.total - basis >= self.options.remove_deficit:
                    self._earn(side, "remove")

    def _assign_positions(self) -> None:
        """Positions go by the totals at the round's start, as some sides have yet to throw."""
        survivors = [self.contestants[side] for side in self.sides_in]
        totals = [each.total_at_round_start for each in survivors]
        for each, total in zip(survivors, totals, strict=True):
            behind = total - min(totals)
            each.position = (
                "first" if not behind else "last" if total == max(totals) else "contention"
            )
            each.free_rethrow = (
                each.position == "last" and behind >= self.options.free_rethrow_deficit
            )

    # The group

    def turn_begins(self) -> None:
        self.visit = Visit()

    def takes_dart(self) -> bool:
        """A miss may be thrown again for free until the score is locked."""
        return super().takes_dart() or (self.phase == "deciding" and bool(self._misses()))

    def throw(self, segment: Segment) -> None:
        if self.phase == "deciding":
            self._take_back(self._misses()[0])
            self._read_group()

    def _take_back(self, dart: Thrown) -> None:
        """Take a dart out to be thrown again. The group changes, so its measurement is dropped."""
        self.turn.darts.remove(dart)
        self.visit.length = self.visit.said_off_board = None

    def turn_thrown(self) -> None:
        self._read_group()
        self.decide()

    def _read_group(self) -> None:
        """Work out the string's length from the darts, and grant the power-ups that they earn."""
        inches, self.visit.estimated = length_of(self._on_board())
        self.visit.length = up_to_half(inches)
        beds = self.turn.segments
        if len(beds) == self.darts_per_turn and len({bed.number for bed in beds}) == 1:
            if beds[0].number in NUMBERS:
                self.earn_by_throw("round_half")
            if beds[0].number == BULL and (
                self.options.total_half_bull == "either" or {*beds} == {DB}
            ):
                self.earn_by_throw("total_half")

    def measure(self, inches: float, off_board: bool | None) -> None:
        visit = self.visit
        visit.length, visit.estimated, visit.measure_again = up_to_half(inches), False, False
        if off_board is not None:
            visit.said_off_board = off_board
        self.turn.darts_left = 0

    @property
    def _is_off_board(self) -> bool:
        said = self.visit.said_off_board
        return bool(self._misses()) if said is None else said

    def _on_board(self) -> list[Thrown]:
        return [dart for dart in self.turn.darts if dart.segment is not MISS]

    def _misses(self) -> list[Thrown]:
        return [dart for dart in self.turn.darts if dart.segment is MISS]

    # Power-ups

    def still_to_earn(self) -> list[PowerUp]:
        by_throw: list[PowerUp] = ["round_half"]
        if not self._thrower.has_earned_total_half:
            by_throw.append("total_half")
        return [power_up for power_up in by_throw if power_up not in self.visit.earned]

    def earn_by_throw(self, power_up: PowerUp) -> None:
        if power_up in self.still_to_earn():
            self.visit.earned.add(power_up)
            self._thrower.has_earned_total_half |= power_up == "total_half"
            # A player who used one in this turn held it as the darts landed, so gets no second.
            if power_up not in self.visit.used:
                self._earn(self.turn.side, power_up)

    def _earn(self, side: int, power_up: PowerUp) -> None:
        """A side holds at most one of each power-up, so a second is lost."""
        if power_up not in self.contestants[side].charges:
            self.contestants[side].charges.add(power_up)
            self.call(f"earned_{power_up}", side)

    def usable(self) -> list[PowerUp]:
        return [
            power_up
            for power_up in POWER_UPS
            if not self._rule_against(power_up) or (power_up == "rethrow" and self._misses())
        ]

    def _rule_against(self, power_up: PowerUp) -> str | None:
        thrower, used = self._thrower, self.visit.used
        if power_up == "rethrow" and thrower.position == "first":
            return "first place cannot use Re-Throw"
        if power_up == "remove" and thrower.position != "last":
            return "only last place can use Remove"
        if power_up == "times_two" and power_up in used:
            return "Times Two cannot trigger another Times Two"
        if power_up not in thrower.charges and not (power_up == "rethrow" and thrower.free_rethrow):
            return f"{self.turn.player} holds no {power_up}"
        if power_up != "times_two" and len(used) >= (3 if "times_two" in used else 1):
            return "one power-up a turn, or two with Times Two"
        if power_up == "remove" and not self.is_entered and not self._on_board():
            return "there is no dart in the board to remove"
        return None

    def use(self, power_up: PowerUp, dart_number: int | None) -> None:
        thrower = self._thrower
        changes_darts = power_up in ("rethrow", "remove")
        dart = (
            self._chosen(power_up, dart_number) if changes_darts and not self.is_entered else None
        )
        if not (dart and dart.segment is MISS):
            if rule := self._rule_against(power_up):
                raise Refusal(rule)
            if power_up == "rethrow" and thrower.free_rethrow:
                thrower.free_rethrow = False
            else:
                thrower.charges.remove(power_up)
            self.visit.used.append(power_up)
        if not dart:
            self.visit.measure_again |= changes_darts
            return
        if power_up == "rethrow":
            self._take_back(dart)
            self.turn.darts_left = 1
            self.pull_darts()
        else:
            # Remove takes a dart that is in the board, so one that is off it stays off.
            self.turn.darts.remove(dart)
            before = self.visit.length or 0
            self._read_group()
            # An estimate could otherwise grow, which no real string does.
            self.visit.length = min(before, self.visit.length or 0)

    def _chosen(self, power_up: PowerUp, number: int | None) -> Thrown | None:
        group = self._on_board()
        choices = self.turn.darts if power_up == "rethrow" else group
        if number is not None:
            if named := [dart for dart in choices if dart.n == number]:
                return named[0]
            raise Refusal(f"dart {number} is not in this turn's group")
        if power_up == "rethrow" and self._misses():
            return self._misses()[0]
        return worst_of(group) if group else None

    # The order of operations

    def _round_score(self) -> float | None:
        visit = self.visit
        if visit.length is None:
            return None
        length = up_to_half(visit.length / 2) if "round_half" in visit.used else visit.length
        return length + (self.options.off_board_penalty if self._is_off_board else 0)

    def usual_choice(self) -> Lock:
        return Lock()

    def lock(self) -> None:
        side, thrower = self.turn.side, self._thrower
        self.turn.total = thrower.last_round = self._round_score() or 0
        self.tallies[side].update(rounds=1, halves=int(2 * self.turn.total))
        thrower.total += self.turn.total
        if thrower.position != "first" and self._passes(self.options.rethrow_milestones):
            self._earn(side, "rethrow")
        if self._passes(self.options.times_two_milestones):
            self._earn(side, "times_two")
        thrower.highest_total = max(thrower.highest_total, thrower.total)
        if "total_half" in self.visit.used:
            thrower.total = up_to_half(thrower.total / 2)
        if thrower.total >= self.wall:
            self.knock_out(side)
            self._assign_positions()
        if self.phase != "finished":
            self.end_turn()

    def _passes(self, milestones: list[float]) -> bool:
        scaled = (round(milestone * self.options.milestone_scale, 6) for milestone in milestones)
        return any(self._thrower.highest_total < each <= self._thrower.total for each in scaled)

    @property
    def _thrower(self) -> Contestant:
        return self.contestants[self.turn.side]

    # What is shown

    def score(self, side: int) -> float:
        return self.contestants[side].total

    def standing(self, side: int) -> Standing:
        return (-self.score(side),)

    def detail(self) -> GgDetail:
        visit = self.visit
        return GgDetail(
            wall=self.wall,
            length=visit.length,
            estimated=visit.estimated,
            measure_again=visit.measure_again,
            off_board=self._is_off_board,
            round_score=self._round_score(),
            used=visit.used,
        )

    def side_detail(self, side: int) -> GgSide:
        each = self.contestants[side]
        return GgSide(
            position=None if self.is_out(side) else each.position,
            power_ups=[power_up for power_up in POWER_UPS if power_up in each.charges],
            free_rethrow=each.free_rethrow and not self.is_out(side),
            last_round=each.last_round,
        )

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"average": average(tally["halves"] / 2, tally["rounds"])}

    def bot_choice(self) -> Use | None:
        if self.phase != "deciding":
            return None
        usable, thrower = self.usable(), self._thrower
        is_bad_round = (self.visit.length or 0) > self.stats(self.tallies[self.turn.side])[
            "average"
        ]
        wanted: dict[PowerUp, bool] = {
            "total_half": thrower.total + (self._round_score() or 0) >= 0.8 * self.wall,
            "remove": True,
            "round_half": is_bad_round,
            "rethrow": is_bad_round or thrower.free_rethrow,
        }
        choices = [
            power_up for power_up, is_wanted in wanted.items() if is_wanted and power_up in usable
        ]
        if self._misses():
            return Use(power_up="rethrow")
        if len(choices) > 1 and "times_two" in usable:
            return Use(power_up="times_two")
        return Use(power_up=choices[0]) if choices else None

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="group")]
