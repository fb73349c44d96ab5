"""The rules of Popdarts. On a board each dart is a turn; with entered input each round is."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Self

from boardd.engine.actions import Action
from boardd.engine.game import Game, rank, sole_leader
from boardd.engine.games.popdarts import actions, wording
from boardd.engine.games.popdarts.layout import BoardDart
from boardd.engine.games.popdarts.models import (
    PopdartsDetail,
    PopdartsOptions,
    PopdartsSide,
    TossStage,
)
from boardd.engine.games.popdarts.round import Round
from boardd.engine.games.popdarts.scoring import Lie, checked
from boardd.engine.games.popdarts.zones import INSTANT_WIN, zones_of
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import DB, Segment
from boardd.protocol.state import Target, Zone

SHOT_CLOCK_SECONDS = 10
# A side has this many darts a round, in singles and in doubles.
DARTS = {"classic": (3, 6), "apl": (3, 4), "board-play": (3, 3)}
# A bot tries for the Instant Win once an opponent is within this many points of winning.
CLOSE_TO_WINNING = 6


class Popdarts(Game[PopdartsOptions]):
    """Land closest to the Marker, in turns. Only the difference scores, and 21 wins.

    An upright dart is 1, the closest is 3, touching the Marker adds 1, and landing on it is 10. A
    dart stacked on another scores double that one. On a dartboard the bull is the Marker, and a
    second dart in the same double, treble or bull is stacked.
    """

    presets: ClassVar = {
        "On the board": {},
        "On a table": {"input": "entered"},
        "APL on a table": {"input": "entered", "format": "apl"},
        "Board Play, entered": {"input": "entered", "format": "board-play"},
    }
    options_model = PopdartsOptions
    detail_model = PopdartsDetail
    side_detail_model = PopdartsSide
    actions = (
        actions.ScoreRound,
        actions.Toss,
        actions.TossChoice,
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
    side_figures = ("rounds_won",)

    def set_up(self) -> None:
        options, count = self.options, len(self.sides)
        sizes = {len(side.players) for side in self.sides}
        if sizes not in ({1}, {2}):
            message = "Popdarts is singles or doubles, the same for all"
            raise Refusal(message, "invalid", field="players")
        if options.format != "classic" and count != 2:
            message = "only classic is for more than two sides"
            raise Refusal(message, "invalid", field="options.format")
        self.darts_each = DARTS[options.format][sizes.pop() - 1]
        self.points = [0] * count
        self.first = self.starter
        is_tossed = options.first is None and not self.leg.number
        self.toss: TossStage | None = "open" if is_tossed else None
        # The toss gave the first leg's first throw to this side, and later legs move on from it.
        self.tossed_first = 0
        # A round that is over stays on show until its darts are pulled. With entered input, it
        # stays until the next has something to show.
        self.now = self.shown = Round(options.format)
        self.marker = ""
        self.tried_instant_win: set[str] = set()
        self.instant_win_declared = False

    def follow(self, previous: Self) -> None:
        self.tossed_first = previous.tossed_first if self.options.first is None else 0
        self.first = self.first_in_from(self.starter + self.tossed_first)

    def add_side(self, side: int) -> None:
        self.points.append(0)

    def side_arrived(self, side: int, is_new: bool) -> None:
        """A round that has begun is finished by those who began it."""
        if self.now.darts:
            self.now.forfeited[side] += self.darts_left(side)
            self.reorder_round([each for each in self._waiting if each != side])
        else:
            self.reorder_round(self.round_order()[1:])

    def side_left(self, side: int) -> None:
        self.now.void_darts_of(side)
        self.first = self.first_in_from(self.first)

    def skip_turn(self) -> None:
        is_pull_due = self.phase == "takeout"
        if not self.now.darts:
            self.reorder_round(self.round_order()[1:])
            self.end_turn(to=self.first, pull=is_pull_due)
        elif self.is_last_turn_of_round:
            self._score_round()
        else:
            self.end_turn(pull=is_pull_due)

    def round_order(self) -> list[int]:
        """The sides alternate, dart by dart."""
        order = sorted(self.sides_in, key=lambda side: (side - self.first) % len(self.sides))
        return order[:1] if self.is_entered else order * self.darts_each

    def turn_begins(self) -> None:
        if not self.now.darts:
            self.marker = self.turn.player
        if self.is_entered:
            self.turn.darts_left = self.darts_each
        else:
            self.shown = self.now

    def player_replaced(self, old: str, new: str) -> None:
        if self.marker == old:
            self.marker = new
        if old in self.tried_instant_win:
            self.tried_instant_win.add(new)

    def darts_left(self, side: int) -> int:
        if side in self.absent_sides:
            return 0
        thrown = sum(dart.side == side for dart in self.now.darts)
        return self.darts_each - thrown - self.now.forfeited[side]

    def check_side(self, side: int) -> None:
        if side >= len(self.sides):
            raise Refusal(f"there is no side {side}; they are counted from 0")
        if side in self.absent_sides:
            raise Refusal(f"{self.sides[side].name} has left the game")

    # The toss is only offered. Any dart or other action begins the game as it stands.

    def give_first_throw(self, side: int, toss: TossStage | None) -> None:
        self.first, self.tossed_first, self.toss = side, side, toss
        self.begin_play()

    def play_action(self, action: Action) -> None:
        super().play_action(action)
        if not isinstance(action, actions.Toss | actions.TossChoice):
            self.toss = None

    # On a board

    def throw(self, segment: Segment) -> None:
        side, self.toss = self.turn.side, None
        is_try, self.instant_win_declared = self.instant_win_declared, False
        is_forfeited = self.now.forfeited[side] > 0
        self.now.forfeited[side] -= is_forfeited
        self.now.darts += (BoardDart(side, self.turn.darts[-1], is_forfeited or is_try),)
        if is_try:
            self._end_instant_win_try(side, self.turn.player, is_hit=segment is DB)
        else:
            self.recap = wording.of_dart(self)

    def turn_thrown(self) -> None:
        if self.is_last_turn_of_round:
            self._score_round()
        else:
            self.end_turn(pull=self.darts_in_board >= self.options.darts_in_hand)

    # Entered

    def enter_round(self, darts: Sequence[Lie]) -> None:
        for side, count in Counter(dart.side for dart in darts).items():
            self.check_side(side)
            name, upright = (
                self.sides[side].name,
                sum(d.is_upright for d in darts if d.side == side),
            )
            if count > self.darts_each:
                raise Refusal(f"{name} has {self.darts_each} darts a round, not {count}")
            if upright > self.darts_left(side):
                raise Refusal(f"{name} has only {self.darts_left(side)} darts that can score")
        self.now.entered = checked(darts, self.options.format, [side.name for side in self.sides])
        self.shown = self.now
        self._score_round()

    # The end of a round

    def _score_round(self) -> None:
        """The best side scores its lead over the second, and throws first in the next round."""
        sides = self.sides_in
        round_points = [self.now.points(side) for side in sides]
        leader = sole_leader(rank([(points,) for points in round_points]))
        if leader is None:
            self._next_round_after("wash", f"The round was level at {max(round_points)}")
            return
        scorer = sides[leader]
        best, second = sorted(round_points, reverse=True)[:2]
        self.points[scorer] += best - second
        self.tallies[scorer]["rounds_won"] += 1
        self.call("round", scorer, best - second)
        is_win = self.points[scorer] >= self.options.to
        self.recap = wording.of_round(self.sides[scorer].name, best, second, is_win)
        if is_win:
            self.finish(winner=scorer)
            return
        self.first, self.now = scorer, Round(self.options.format)
        self.end_turn()

    def _next_round_after(self, call: str, cause: str) -> None:
        """Nobody scored, so the other side throws first."""
        self.first, self.now = self.first_in_from(self.first + 1), Round(self.options.format)
        self.call(call, self.first)
        self.cut_round_short()
        self.end_turn()
        self.recap = f"{cause}, so nobody scored and {self.upcoming.player} throws first."

    # The APL's faults

    def nullify(self) -> None:
        self.shown = Round(self.options.format)
        self._next_round_after("nullified", "The Marker came loose")

    def deduct_a_point(self, side: int) -> None:
        self.now.deductions[side] += 1
        self.shown = self.now

    def void_last_dart(self, side: int) -> None:
        if self.is_entered:
            self.now.forfeited[side] += 1
        else:
            self.now.void_last_dart(side)

    # Board Play's Instant Win

    def may_try_instant_win(self) -> dict[str, int]:
        """Return the players who may try for the Instant Win now, each with their side."""
        return {
            player: side
            for side, team in enumerate(self.sides)
            for player in team.players
            if player not in self.tried_instant_win
            and player not in self.leg.absent
            and (self.darts_left(side) if self.is_entered else player == self.turn.player)
        }

    def declare_instant_win(self) -> None:
        self.tried_instant_win.add(self.turn.player)
        self.instant_win_declared = True
        self.recap = f"{self.turn.player} called the Instant Win, which is one try a game."

    def enter_instant_win(self, player: str, is_hit: bool) -> None:
        side = self.may_try_instant_win()[player]
        self.tried_instant_win.add(player)
        self.now.forfeited[side] += 1
        self._end_instant_win_try(side, player, is_hit)

    def _end_instant_win_try(self, side: int, player: str, is_hit: bool) -> None:
        if not is_hit:
            self.recap = f"{player} missed the Instant Win, so that dart scores nothing."
            return
        self.recap = f"{player} hit the Instant Win, which beats any score."
        self.call("instant_win", side)
        self.finish(winner=side)

    # What is shown

    def score(self, side: int) -> int:
        return self.points[side]

    def prompt(self) -> str:
        return wording.prompt(self)

    def zones(self) -> list[Zone]:
        if self.now.forfeited[self.turn.side]:
            return []
        return INSTANT_WIN if self.instant_win_declared else zones_of(self.now)

    def detail(self) -> PopdartsDetail:
        game_format = self.options.format
        is_between_rounds = self.phase == "takeout" and not self.now.darts
        marker = self.upcoming.player if is_between_rounds else self.marker
        return PopdartsDetail(
            first=self.first,
            marker=marker if game_format == "classic" else None,
            extra_rule=self.now.extra_rule,
            darts=self.shown.scored(),
            is_scored=self.shown is not self.now or self.phase == "finished",
            shot_clock=SHOT_CLOCK_SECONDS if game_format == "apl" else None,
            rethrow=self.now.rethrow,
            instant_win=self.instant_win_declared,
        )

    def side_detail(self, side: int) -> PopdartsSide:
        game_format = self.options.format
        untried = [name for name in self.sides[side].players if name not in self.tried_instant_win]
        return PopdartsSide(
            round_points=self.shown.points(side),
            darts_left=self.darts_left(side),
            timeout=side not in self.now.timeouts_taken if game_format == "apl" else None,
            instant_wins=untried if game_format == "board-play" else None,
        )

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"rounds_won": tally["rounds_won"]}

    def bot_choice(self) -> Action | None:
        """An Instant Win seldom succeeds, so a bot tries only when it is about to lose."""
        is_losing = (
            max((self.score(side) for side in self.sides_in if side != self.turn.side), default=0)
            >= self.options.to - CLOSE_TO_WINNING
        )
        wants_it = (
            is_losing and not self.instant_win_declared and not actions.InstantWin.why_not(self)
        )
        return actions.InstantWin() if wants_it else None

    def targets(self) -> list[Target]:
        return [Target(segment=DB, purpose="finish" if self.instant_win_declared else "score")]
