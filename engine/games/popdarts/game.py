"""The rules of Popdarts. On a board each dart is a turn; with entered input each round is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from boardd.engine.game import Game, rank, sole_leader
from boardd.engine.games.popdarts import actions
from boardd.engine.games.popdarts.layout import BoardDart, lies_of
from boardd.engine.games.popdarts.models import (
    PopdartsDetail,
    PopdartsOptions,
    PopdartsSide,
    ScoredDart,
)
from boardd.engine.games.popdarts.scoring import Lie, checked, values_of
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import DB, Segment
from boardd.protocol.state import Target

SHOT_CLOCK_SECONDS = 10
# A side's darts in a round, in singles and in doubles.
DARTS = {"classic": (3, 6), "apl": (3, 4), "board-play": (3, 3)}


@dataclass(slots=True)
class Round:
    darts: list[BoardDart] = field(default_factory=list)
    forfeited: Counter[int] = field(default_factory=Counter)  # darts to come that are dead
    deductions: Counter[int] = field(default_factory=Counter)
    timeouts_taken: set[int] = field(default_factory=set)
    extra_rule: str | None = None
    rethrow: list[int] = field(default_factory=list)


class Popdarts(Game[PopdartsOptions]):
    """Land closest to the Marker, in turns. Only the difference scores, and 21 wins."""

    options_model = PopdartsOptions
    detail_model = PopdartsDetail
    side_detail_model = PopdartsSide
    actions = (
        actions.ScoreRound,
        actions.ExtraRule,
        actions.InstantWin,
        actions.ShotClock,
        actions.Timeout,
        actions.BoxFault,
        actions.OutsideBox,
        actions.TiedClosest,
        actions.Nullify,
    )
    min_sides = 2
    darts_per_turn = 1
    button = "one_miss"

    def set_up(self) -> None:
        options, count = self.options, len(self.sides)
        sizes = {len(side.players) for side in self.sides}
        if sizes not in ({1}, {2}):
            raise Refusal("players: Popdarts is singles or doubles, the same for all", "invalid")
        if options.format != "classic" and count != 2:
            raise Refusal(f"players: {options.format} is for two sides", "invalid")
        if options.first >= count:
            raise Refusal(f"options.first: the sides are 0 to {count - 1}", "invalid")
        self.darts_each = DARTS[options.format][sizes.pop() - 1]
        self.points = [0] * count
        self.first = (options.first + self.leg.rotation) % count
        self.now = Round()
        self.shown: list[ScoredDart] = []
        self.round_points = [0] * count
        self.marker = ""
        self.tried_instant_win: set[str] = set()
        self.instant_win_declared = False

    def round_order(self) -> list[int]:
        """The sides alternate, dart by dart."""
        darts = 1 if self.is_entered else len(self.sides) * self.darts_each
        return [(self.first + dart) % len(self.sides) for dart in range(darts)]

    def turn_begins(self) -> None:
        if not self.now.darts:
            self.marker = self.turn.player
        if self.is_entered:
            self.turn.darts_left = self.darts_each

    def darts_left(self, side: int) -> int:
        thrown = sum(dart.side == side for dart in self.now.darts)
        return self.darts_each - thrown - self.now.forfeited[side]

    # On a board

    def throw(self, segment: Segment) -> None:
        side = self.turn.side
        is_try, self.instant_win_declared = self.instant_win_declared, False
        is_forfeited = self.now.forfeited[side] > 0
        self.now.forfeited[side] -= is_forfeited
        self.now.darts.append(BoardDart(side, self.turn.darts[-1], is_forfeited or is_try))
        self._read_board()
        if is_try and segment is DB:
            self._win_instantly(side)

    def turn_thrown(self) -> None:
        if self.is_last_turn_of_round:
            self._cancel_out()
        else:
            self.end_turn(pull=self.darts_in_board >= self.options.darts_in_hand)

    def _read_board(self) -> None:
        self._value(lies_of(self.now.darts, self.options.format))

    # Entered

    def enter_round(self, darts: Sequence[Lie]) -> None:
        for side, count in Counter(dart.side for dart in darts).items():
            if side >= len(self.sides):
                raise Refusal(f"there is no side {side}; they are counted from 0")
            name, upright = (
                self.sides[side].name,
                sum(d.is_upright for d in darts if d.side == side),
            )
            if count > self.darts_each:
                raise Refusal(f"{name} has {self.darts_each} darts a round, not {count}")
            if upright > self.darts_left(side):
                raise Refusal(f"{name} has only {self.darts_left(side)} darts that can score")
        self._value(checked(darts, self.options.format))
        self._cancel_out()

    # The end of a round

    def _value(self, lies: Sequence[Lie]) -> None:
        thrown = [dart.thrown for dart in self.now.darts]
        self.shown = [
            ScoredDart(
                side=lie.side,
                n=dart and dart.n,
                segment=dart and dart.segment,
                lie=["dead"] if lie.dead else [key for key in lie.claims if key != "zone"],
                points=points,
            )
            for lie, dart, points in zip_longest(lies, thrown, values_of(lies))
        ]
        self.round_points = [
            sum(dart.points for dart in self.shown if dart.side == side) - self.now.deductions[side]
            for side in range(len(self.sides))
        ]

    def _cancel_out(self) -> None:
        """The best side scores its lead over the second, and throws first in the next round."""
        scorer = sole_leader(rank([(points,) for points in self.round_points]))
        if scorer is None:
            self._next_round_after("wash")
            return
        best, second = sorted(self.round_points, reverse=True)[:2]
        self.points[scorer] += best - second
        self.tallies[scorer]["rounds_won"] += 1
        self.call("round", scorer, best - second)
        if self.points[scorer] >= self.options.to:
            self.finish(winner=scorer)
            return
        self.first, self.now = scorer, Round()
        self.end_turn()

    def _next_round_after(self, reason: str) -> None:
        """Nobody scored, so the other side throws first."""
        self.first, self.now = (self.first + 1) % len(self.sides), Round()
        self.call(reason, self.first)
        self.cut_round_short()
        self.end_turn()

    # The APL's faults

    def nullify(self) -> None:
        self.shown, self.round_points = [], [0] * len(self.sides)
        self._next_round_after("nullified")

    def deduct_a_point(self, side: int) -> None:
        self.now.deductions[side] += 1
        self._read_board()

    def void_last_dart(self, side: int) -> None:
        if self.is_entered:
            self.now.forfeited[side] += 1
            return
        darts = self.now.darts
        last = max(index for index, dart in enumerate(darts) if dart.side == side)
        darts[last] = darts[last]._replace(void=True)
        self._read_board()

    # Board Play's Instant Win

    def may_try_instant_win(self) -> dict[str, int]:
        """Each player who may, with their side."""
        return {
            player: side
            for side, (_, players) in enumerate(self.sides)
            for player in players
            if player not in self.tried_instant_win
            and (self.darts_left(side) if self.is_entered else player == self.turn.player)
        }

    def declare_instant_win(self) -> None:
        self.tried_instant_win.add(self.turn.player)
        self.instant_win_declared = True

    def enter_instant_win(self, player: str, is_hit: bool) -> None:
        side = self.may_try_instant_win()[player]
        self.tried_instant_win.add(player)
        self.now.forfeited[side] += 1
        if is_hit:
            self._win_instantly(side)

    def _win_instantly(self, side: int) -> None:
        self.call("instant_win", side)
        self.finish(winner=side)

    # What is shown

    def score(self, side: int) -> int:
        return self.points[side]

    def detail(self) -> PopdartsDetail:
        game_format = self.options.format
        is_between_rounds = self.phase == "takeout" and not self.now.darts
        marker = self.upcoming.player if is_between_rounds else self.marker
        return PopdartsDetail(
            first=self.first,
            marker=marker if game_format == "classic" else None,
            extra_rule=self.now.extra_rule,
            darts=self.shown,
            shot_clock=SHOT_CLOCK_SECONDS if game_format == "apl" else None,
            rethrow=self.now.rethrow,
            instant_win=self.instant_win_declared,
        )

    def side_detail(self, side: int) -> PopdartsSide:
        game_format = self.options.format
        untried = [name for name in self.sides[side].players if name not in self.tried_instant_win]
        return PopdartsSide(
            round_points=self.round_points[side],
            darts_left=self.darts_left(side),
            timeout=side not in self.now.timeouts_taken if game_format == "apl" else None,
            instant_wins=untried if game_format == "board-play" else None,
        )

    def stats(self, tally: Counter[str]) -> dict[str, float]:
        return {"rounds_won": tally["rounds_won"]}

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="finish" if self.instant_win_declared else "score")]
