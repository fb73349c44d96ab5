"""The rules of GG Darts. Every score is a whole number of halves, which a float holds exactly."""

import math
from collections import Counter
from functools import cache
from typing import ClassVar, get_args

from boardd.engine.game import Game, Standing
from boardd.engine.games.gg import strategy, wording
from boardd.engine.games.gg.actions import Declare, Lock, Measure, Use
from boardd.engine.games.gg.length import length_of, worst_of
from boardd.engine.games.gg.models import GgDetail, GgOptions, GgSide, PowerUp
from boardd.engine.games.gg.progress import Contestant, Visit
from boardd.engine.match.turn import Thrown
from boardd.engine.scoring.stats import average
from boardd.protocol.commands import MAX_SIDES
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import BULL, DB, MISS, SB, Segment
from boardd.protocol.state import Target, Zone

POWER_UPS: tuple[PowerUp, ...] = get_args(PowerUp)


def up_to_half(inches: float) -> float:
    return math.ceil(2 * inches) / 2


def _missed(dart: Thrown) -> bool:
    return dart.segment is MISS


@cache
def _beds_of(number: int) -> tuple[Segment, ...]:
    return tuple(Segment(f"{ring}{number}") for ring in "SDT")


class GgDarts(Game[GgOptions]):
    """Group six darts tightly: the string around them adds up, and 301 inches puts you out.

    Throw six darts anywhere, as close together as you can, and lock in the length of a string
    around them. The last one left wins. A miss may be thrown once more for free; a dart left off
    the board costs 30. Before you lock, you may use one power-up. Six in one number earn Round
    Half, which halves the string, and six in the bull Total Half, which halves your total. Those
    behind earn Re-Throw, to throw a dart again, and Remove, to take one out. Every 50 inches earn
    Times Two, which allows two power-ups in a turn.
    """

    title = "GG Darts"
    presets: ClassVar = {
        "On the board": {"wall": 101},
        "Full length": {},
        "With a string": {"input": "entered"},
    }
    legend: ClassVar = {"effects": wording.EFFECTS}
    options_model = GgOptions
    detail_model = GgDetail
    side_detail_model = GgSide
    actions = (Measure, Declare, Use, Lock)
    min_sides, max_sides = 2, MAX_SIDES
    darts_per_turn = 6

    def set_up(self) -> None:
        extra_sides = len(self.sides_present) - 2
        self.wall = self.options.wall + self.options.wall_per_extra_side * extra_sides
        if self.wall <= 0:
            message = "with this many sides, that would leave no wall"
            raise Refusal(message, "invalid", field="options.wall_per_extra_side")
        self.contestants = [Contestant() for _ in self.sides]

    def add_side(self, side: int) -> None:
        self.contestants.append(Contestant())

    def side_arrived(self, side: int, is_new: bool) -> None:
        """A side that has missed some rounds is no better off than last place was."""
        own = self.contestants[side]
        worst = max(self.contestants[each].total_at_round_start for each in self.sides_in)
        own.total, own.total_at_round_start = max(own.total, worst), worst
        own.highest_total = max(own.highest_total, own.total)
        self._assign_positions()
        if is_new:
            self.add_to_round(side, reopens=False)

    def side_left(self, side: int) -> None:
        self._assign_positions()

    # Rounds and positions

    def round_order(self) -> list[int]:
        """The lowest total throws first. Ties go to the better last round, and then to luck."""
        if all(each.last_round is None for each in self.contestants):
            return super().round_order()
        luck, sides = self.luck(), self.contestants
        return sorted(
            self.sides_in, key=lambda n: (sides[n].total, sides[n].last_round or 0, luck.random())
        )

    def round_thrown(self) -> None:
        for each in self.contestants:
            each.total_at_round_start = each.total
        self._assign_positions()
        totals = sorted(self.contestants[side].total for side in self.sides_in)
        earners = []
        for side in self.sides_in:
            each = self.contestants[side]
            if each.position == "last" and "remove" not in each.charges:
                ahead = [total for total in totals if total < each.total]
                basis = ahead[0] if self.options.remove_basis == "first" else ahead[-1]
                if each.total - basis >= self.options.remove_deficit:
                    self._earn(side, "remove")
                    earners.append(self.sides[side].name)
        if earners and self.recap:
            self.recap = wording.with_remove_earned(self.recap, earners)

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
        self.visit = Visit(total_before=self._thrower.total)

    def takes_dart(self) -> bool:
        """A miss may be thrown again for free, once, until the score is locked."""
        return super().takes_dart() or (self.phase == "deciding" and bool(self.free_misses()))

    def throw(self, segment: Segment) -> None:
        visit, is_unannounced = self.visit, self.phase == "deciding"
        if is_unannounced or visit.is_free_rethrow_due:
            visit.second_tries.add(self.turn.darts[-1].n)
            visit.is_free_rethrow_due = False
        if is_unannounced:
            self._take_back(self.free_misses()[0])
            self._read_group()
        elif segment is MISS:
            self.recap = wording.of_a_first_miss(self)

    def _take_back(self, dart: Thrown) -> None:
        """Take a dart out to be thrown again. The group changes, so its measurement is dropped."""
        self.turn.darts.remove(dart)
        self.visit.length = self.visit.longest = self.visit.said_off_board = None

    def turn_thrown(self) -> None:
        self._read_group()
        self.decide()

    def _read_group(self) -> None:
        """Work out the string's length from the darts, and grant the power-ups that they earn."""
        inches, self.visit.estimated = length_of(self._on_board())
        self.visit.length = up_to_half(inches)
        feat = self._feat() if len(self._on_board()) == self.darts_per_turn else None
        earned = [feat] if feat and self.earn_by_throw(feat) else []
        if any(dart.n in self.visit.second_tries for dart in self.turn.darts[-1:] if _missed(dart)):
            self.recap = wording.of_a_second_miss(self)
        else:
            self.recap = wording.of_the_group(self, earned)

    def _feat(self) -> PowerUp | None:
        """Return the power-up that six darts would earn, if all lay as those in the board do."""
        beds = {dart.segment for dart in self._on_board()}
        numbers = {bed.number for bed in beds}
        if numbers == {BULL}:
            return "total_half" if beds <= {*self._bulls} else None
        return "round_half" if len(numbers) == 1 else None

    @property
    def _bulls(self) -> tuple[Segment, ...]:
        return (SB, DB) if self.options.total_half_bull == "either" else (DB,)

    def measure(self, inches: float | None, off_board: bool | None) -> None:
        visit, was = self.visit, self.visit.length
        if inches is not None:
            if visit.longest is not None and inches > visit.longest:
                raise Refusal(
                    f"Remove cannot lengthen the string, which was {wording.inches(visit.longest)};"
                    " if that was wrong, undo Remove and measure again"
                )
            visit.length, visit.estimated, visit.measure_again = up_to_half(inches), False, False
            self.turn.darts_left = 0
        if off_board is not None:
            visit.said_off_board = off_board
        self.recap = wording.of_the_group(self, was=was)

    @property
    def is_off_board(self) -> bool:
        said = self.visit.said_off_board
        return bool(self.misses()) if said is None else said

    def _on_board(self) -> list[Thrown]:
        return [dart for dart in self.turn.darts if not _missed(dart)]

    def misses(self) -> list[Thrown]:
        return [dart for dart in self.turn.darts if _missed(dart)]

    def free_misses(self) -> list[Thrown]:
        """Return the misses that have yet to be thrown again."""
        return [dart for dart in self.misses() if dart.n not in self.visit.second_tries]

    # Power-ups

    def still_to_earn(self) -> list[PowerUp]:
        by_throw: list[PowerUp] = ["round_half"]
        if not self._thrower.has_earned_total_half:
            by_throw.append("total_half")
        return [power_up for power_up in by_throw if power_up not in self.visit.earned]

    def _would_gain(self, power_up: PowerUp) -> bool:
        # A player who used one in this turn held it as the darts landed, so gets no second.
        held = {*self._thrower.charges, *self.visit.used}
        return power_up in self.still_to_earn() and power_up not in held

    def earn_by_throw(self, power_up: PowerUp) -> bool:
        """Return whether the thrower has a power-up more for it."""
        if is_gained := self._would_gain(power_up):
            self._earn(self.turn.side, power_up)
        self.visit.earned.add(power_up)
        self._thrower.has_earned_total_half |= power_up == "total_half"
        return is_gained

    def _earn(self, side: int, power_up: PowerUp) -> None:
        """A side holds at most one of each power-up, so a second is lost."""
        if power_up not in self.contestants[side].charges:
            self.contestants[side].charges.add(power_up)
            self.call(f"earned_{power_up}", side)

    def usable(self) -> list[PowerUp]:
        return [
            power_up
            for power_up in POWER_UPS
            if not self._rule_against(power_up) or (power_up == "rethrow" and self.free_misses())
        ]

    def has_two_for_times_two(self) -> bool:
        others = [each for each in POWER_UPS if each != "times_two" and not self._lack(each)]
        has_two_rethrows = "rethrow" in self._thrower.charges and self._thrower.free_rethrow
        return len(others) + has_two_rethrows + len(self.visit.used) >= 2

    def darts_to_change(self) -> list[Thrown]:
        """Return the darts that could be re-thrown or removed now."""
        if not self._rule_against("rethrow"):
            return self.turn.darts
        removable = [] if self._rule_against("remove") else self._on_board()
        return sorted([*removable, *self.free_misses()])

    def _rule_against(self, power_up: PowerUp) -> str | None:
        used = self.visit.used
        if power_up == "times_two" and power_up in used:
            return "Times Two cannot trigger another Times Two"
        if lack := self._lack(power_up):
            return lack
        if power_up != "times_two" and len(used) >= (3 if "times_two" in used else 1):
            return "one power-up a turn, or two with Times Two"
        return None

    def _lack(self, power_up: PowerUp) -> str | None:
        """Return what the thrower lacks for a power-up, whatever others the turn has used."""
        thrower = self._thrower
        if power_up == "rethrow" and thrower.position == "first":
            return "first place cannot use Re-Throw"
        if power_up == "remove" and thrower.position != "last":
            return "only last place can use Remove"
        if power_up not in thrower.charges and not (power_up == "rethrow" and thrower.free_rethrow):
            return f"{self.turn.player} holds no {wording.TITLES[power_up]}"
        if power_up == "remove" and not self.is_entered and not self._on_board():
            return "there is no dart in the board to remove"
        return None

    def use(self, power_up: PowerUp, dart_number: int | None) -> None:
        thrower = self._thrower
        changes_darts = power_up in ("rethrow", "remove")
        dart = (
            self._chosen(power_up, dart_number) if changes_darts and not self.is_entered else None
        )
        is_free = dart in self.free_misses()
        if not is_free:
            if rule := self._rule_against(power_up):
                if dart and _missed(dart):
                    rule = f"that dart has had its one free re-throw, and {rule}"
                raise Refusal(rule)
            if power_up == "rethrow" and thrower.free_rethrow:
                thrower.free_rethrow = False
            else:
                thrower.charges.remove(power_up)
            self.visit.used.append(power_up)
        if power_up == "rethrow":
            self._rethrow(dart, is_free)
        elif power_up == "remove":
            self._remove(dart)
        self.recap = (
            wording.of_a_free_rethrow(self) if is_free else wording.of_a_power_up(self, power_up)
        )

    def _rethrow(self, dart: Thrown | None, is_free: bool) -> None:
        if not dart:
            self.visit.measure_again, self.visit.longest = True, None
            return
        self._take_back(dart)
        self.visit.is_free_rethrow_due = is_free
        self.turn.darts_left = 1
        self.pull_darts()

    def _remove(self, dart: Thrown | None) -> None:
        visit, before = self.visit, self.visit.length or 0
        # An estimate, or a length from before a Re-Throw, says nothing sure about the real string.
        if not visit.estimated and not visit.measure_again:
            visit.longest = before
        if not dart:
            visit.measure_again = True
            return
        # Remove takes a dart that is in the board, so one that is off it stays off.
        self.turn.darts.remove(dart)
        self._read_group()
        # An estimate could otherwise grow, which no real string does.
        visit.length = min(before, visit.length or 0)

    def _chosen(self, power_up: PowerUp, number: int | None) -> Thrown | None:
        group = self._on_board()
        choices = self.turn.darts if power_up == "rethrow" else group
        if number is not None:
            if named := [dart for dart in choices if dart.n == number]:
                return named[0]
            raise Refusal(f"dart {number} is not in this turn's group")
        if power_up == "rethrow" and self.misses():
            return (self.free_misses() or self.misses())[0]
        return worst_of(group) if group else None

    # The order of operations

    def round_score(self) -> float | None:
        visit = self.visit
        if visit.length is None:
            return None
        length = up_to_half(visit.length / 2) if "round_half" in visit.used else visit.length
        return length + (self.options.off_board_penalty if self.is_off_board else 0)

    def new_total(self) -> float:
        """Return the thrower's total with this turn's score in it."""
        total = self.visit.total_before + (self.round_score() or 0)
        return up_to_half(total / 2) if "total_half" in self.visit.used else total

    @property
    def lock_puts_out(self) -> bool:
        return self.new_total() >= self.wall

    def usual_choice(self) -> Lock:
        return Lock()

    def lock(self) -> None:
        side, thrower = self.turn.side, self._thrower
        held = {*thrower.charges}
        self.turn.total = thrower.last_round = self.round_score() or 0
        self.tallies[side].update(rounds=1, halves=int(2 * self.turn.total))
        thrower.total += self.turn.total
        if thrower.position != "first" and self._passes(self.options.rethrow_milestones):
            self._earn(side, "rethrow")
        if self._passes(self.options.times_two_milestones):
            self._earn(side, "times_two")
        thrower.highest_total = max(thrower.highest_total, thrower.total)
        thrower.total = self.new_total()
        self.recap = wording.of_the_lock(self, sorted(thrower.charges - held))
        if self.lock_puts_out:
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

    def prompt(self) -> str:
        return wording.prompt(self)

    def asks_for_a_choice(self) -> bool:
        return self.phase == "deciding" and bool(self.usable())

    def zones(self) -> list[Zone] | None:
        """Beds have a meaning only while all six darts can still earn a power-up."""
        feat, visit = self._feat(), self.visit
        if not feat or not self._would_gain(feat):
            return None
        if "remove" in visit.used or self.misses() != self.free_misses():
            return None
        beds = self._bulls if feat == "total_half" else _beds_of(self._on_board()[0].segment.number)
        label = f"{wording.TITLES[feat]}: all six here"
        return [Zone(effect="gain", label=label, segments=list(beds))]

    def detail(self) -> GgDetail:
        visit, score = self.visit, self.round_score()
        return GgDetail(
            wall=self.wall,
            length=visit.length,
            estimated=visit.estimated,
            measure_again=visit.measure_again,
            off_board=self.is_off_board,
            round_score=score,
            change=None if score is None else self.new_total() - visit.total_before,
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
        return strategy.choose(self) if self.phase == "deciding" else None

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="group")]
