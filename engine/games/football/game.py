"""The rules of dart football. They work on outcomes, whichever board those come from."""

from collections import Counter
from typing import ClassVar

from boardd.engine.game import Game
from boardd.engine.games.football import dart_off, layout, prompts, recaps
from boardd.engine.games.football.actions import (
    Defer,
    FieldGoal,
    Fumble,
    Hit,
    Punt,
    Timeout,
    TwoPoint,
)
from boardd.engine.games.football.dart_off import Landing
from boardd.engine.games.football.models import FootballDetail, FootballOptions, FootballSide
from boardd.engine.games.football.outcomes import (
    DOWNS,
    DRIVE_START,
    FIELD,
    FULL_TIME,
    HALF_TIME,
    MIDFIELD,
    OVERTIME,
    SHORTEST_PUNT,
    TIMEOUTS_A_HALF,
    Outcome,
    Play,
    Spot,
)
from boardd.engine.games.football.strategy import bot_choice
from boardd.protocol.segments import Segment
from boardd.protocol.state import Target, Zone

POINTS = {"touchdown": 6, "pat": 1, "two_point": 2, "field_goal": 3, "safety": 2}
STATISTICS = ("first_down", "touchdown", "field_goal", "interception")


class Football(Game[FootballOptions]):
    """Drive down the field in four downs, for touchdowns and field goals, over four quarters.

    The top half of the board is the field, and each dart is a down. Hit a lit number to move the
    ball there for four new downs; miss four times and you lose the ball. The end zone or the inner
    bull is a touchdown, for 6 points. The outer bull, or the treble of an unlit line, is an
    interception. Kicks go at the 3.
    """

    presets: ClassVar = {
        "On the board": {},
        "Hard": {"layout": "hard"},
        "Own board": {"input": "entered"},
    }
    legend: ClassVar = {"number_at_yard": layout.NUMBER_AT}
    options_model = FootballOptions
    detail_model = FootballDetail
    side_detail_model = FootballSide
    actions = (Hit, Defer, Punt, FieldGoal, TwoPoint, Timeout, Fumble)
    min_sides = max_sides = 2
    takes_joiners = True  # There is room only in a team.
    darts_per_turn = DOWNS
    button = "one_miss"

    def set_up(self) -> None:
        first = self.options.first
        self.points = [0, 0]
        self.timeouts = [TIMEOUTS_A_HALF] * 2
        self.clock: int = self.options.clock
        self.play: Play = "toss" if first is None else "down"
        self.receiver = self.attacks_right = self.offense = self.starter
        self.ball = MIDFIELD if first is None else DRIVE_START
        self.down = 1
        self.to_beat: Landing | None = None
        self.may_defer = self.may_call_timeout = False
        self.last_call: str | None = None

    def round_order(self) -> list[int]:
        return [self.offense]

    def turn_begins(self) -> None:
        self._count_darts()

    def _count_darts(self) -> None:
        self.turn.darts_left = DOWNS + 1 - self.down if self.play == "down" else 1

    @property
    def spot(self) -> Spot:
        return Spot(self.ball, self.offense == self.attacks_right)

    @property
    def reach(self) -> int:
        """A scorekeeper says what was active, so in entered play any line ahead may be."""
        return FIELD if self.is_entered else self.options.reach

    @property
    def is_dart_off(self) -> bool:
        return self.play in ("toss", "fumble")

    # A dart

    def throw(self, segment: Segment) -> None:
        if self.is_dart_off:
            self._at_the_bull(Landing.of_dart(self.turn.darts[-1]))
        else:
            beds = self.options.layout
            self._resolve(
                layout.outcome_of(segment, self.play, self.spot, self.reach, beds), segment
            )

    def enter(self, outcome: Outcome) -> None:
        if self.is_dart_off:
            self._at_the_bull(Landing.of_entry(outcome.kind, self.to_beat))
        else:
            self._resolve(outcome)

    def usual_choice(self) -> Hit:
        return Hit(kind="miss")

    def _resolve(
        self, outcome: Outcome, bed: Segment | None = None, is_fumbled: bool = False
    ) -> None:
        player, play, spot = self.turn.player, self.play, self.spot
        attempt = recaps.Attempt(player, play, spot, self.round, outcome, bed, is_fumbled)
        self.may_defer = self.may_call_timeout = False
        self.last_call = None
        match self.play:
            case "down":
                self._down(outcome)
            case "punt":
                self._punt(outcome.yard if outcome.kind == "punt" else SHORTEST_PUNT)
            case "field_goal":
                self._field_goal(outcome.kind == "good")
            case _:
                self._announce(self.play if outcome.kind == "good" else "no_good", self.offense)
                self._hand_over(at=None)
        self.recap = recaps.of_attempt(self, attempt)

    def _down(self, outcome: Outcome) -> None:
        spot, defense = self.spot, 1 - self.offense
        kind, yard = ("field", spot.goal) if outcome.kind == "end_zone" else outcome
        advances = kind == "field" and yard in spot.active(self.reach)
        in_own_end_zone = kind == "own_end_zone" or (
            kind in ("field", "interception") and yard == spot.from_own_goal(0)
        )
        if kind == "touchdown" or (advances and yard == spot.goal):
            self._touchdown()
        elif advances:
            self._first_down(yard)
        elif kind == "interception" and not in_own_end_zone:
            self._announce("interception", defense)
            self._hand_over(at=None if yard == spot.goal else yard)
        elif in_own_end_zone and spot.to_go == FIELD:
            self._announce("safety", defense)
            self._hand_over(at=None)
        elif self.down == DOWNS:
            self._announce("turnover_on_downs", defense)
            self._hand_over(at=self.ball)
        else:
            self.down += 1
            self._count_darts()

    def _first_down(self, yard: int) -> None:
        self._announce("first_down", self.offense)
        self.ball, self.down = yard, 1
        self.clock -= 1
        self.may_call_timeout = self.clock > 0
        if not self._stops_for_the_clock():
            self._count_darts()

    def _touchdown(self) -> None:
        """A touchdown takes a step off the clock. Its conversion is thrown even if none is left."""
        self._announce("touchdown", self.offense)
        self.ball, self.down = self.spot.goal, 1
        self.clock -= 1
        self.elect("pat")
        self.pull_darts()

    def _field_goal(self, is_good: bool) -> None:
        self._announce("field_goal" if is_good else "no_good", self.offense)
        self.clock -= 1
        self._hand_over(at=None if is_good else self.ball)

    def _punt(self, yards: int) -> None:
        self._announce("touchback" if yards > self.spot.to_go else "punt", self.offense)
        self._hand_over(at=self.spot.after_punt(yards))

    def _announce(self, what: str, side: int) -> None:
        points = POINTS.get(what, 0)
        self.points[side] += points
        self.tallies[side][what] += 1
        self.last_call = what
        if side == self.turn.side:
            self.credit(points=points)
        self.call(what, side, points)

    # Possession and the clock

    def _hand_over(self, at: int | None) -> None:
        if not self._stops_for_the_clock():
            self._drive(1 - self.offense, at)

    def _drive(self, side: int, at: int | None = None) -> None:
        """Give the side a first down at the yard `at`, or by default at its own 20."""
        self.offense, self.play, self.down = side, "down", 1
        self.ball = self.spot.from_own_goal(DRIVE_START) if at is None else at
        self.end_turn(to=side)

    def _stops_for_the_clock(self) -> bool:
        """End the quarter if its clock has run out, and return whether that ends the drive too."""
        if self.clock:
            return False
        quarter = self.round
        if quarter == OVERTIME or (quarter == FULL_TIME and self.points[0] != self.points[1]):
            self.finish()
            return True
        self.begin_round()
        self.clock = self.options.clock
        if quarter == HALF_TIME:
            self.timeouts = [TIMEOUTS_A_HALF] * 2
            self.attacks_right = 1 - self.attacks_right
            self.call("half_time", 1 - self.receiver)
            self._drive(1 - self.receiver)
        elif quarter == FULL_TIME:
            self.call("overtime", self.receiver)
            self._drive(self.receiver)
        return quarter in (HALF_TIME, FULL_TIME)

    def begin_game(self, receiver: int) -> None:
        self.receiver = self.attacks_right = receiver
        self.may_defer = False
        self._drive(receiver)

    def elect(self, play: Play) -> None:
        self.play = play
        self.may_defer = self.may_call_timeout = False
        self._count_darts()

    def timeout(self, side: int) -> None:
        self.timeouts[side] -= 1
        self.clock += 1
        self.may_call_timeout = False
        if side != self.offense and self.darts_in_board:
            self.pull_darts()

    # A dart each at the bull

    def fumble(self) -> None:
        """A fumbled conversion is no good. After any other fumble, the ball is loose."""
        if self.play in ("pat", "two_point"):
            self._resolve(Outcome("miss"), is_fumbled=True)
            return
        self._announce("fumble", self.offense)
        self.elect("fumble")
        self.recap = f"{self.turn.player} fumbled, so each side throws a dart for the ball."
        if self.darts_in_board:
            self.pull_darts()

    def _at_the_bull(self, landing: Landing) -> None:
        """The offense throws first. After a fumble, a dart in either bull wins at once."""
        thrower, play, to_beat = self.turn.seat, self.play, self.to_beat
        side, self.to_beat = thrower.side, None
        verdict = landing.against(to_beat) if to_beat else None
        if play == "fumble" and landing.is_bull:
            self._wins_the_ball(side)
        elif verdict is None:
            self.to_beat = landing
            self.end_turn(to=1 - side, pull=False)
        elif verdict == "level":
            self.end_turn(to=1 - side)
        else:
            self._wins_the_ball(side if verdict == "nearer" else 1 - side)
        self.recap = recaps.of_dart_off(self, thrower.player, play, landing, verdict)

    def _wins_the_ball(self, side: int) -> None:
        if self.play == "toss":
            self._announce("toss", side)
            self.begin_game(receiver=side)
            self.may_defer = True
            return
        self._announce("recovery", side)
        if side == self.offense:
            self.play = "down"
            self.end_turn(to=side)
        else:
            self._drive(side, at=self.ball)

    # What is shown

    def score(self, side: int) -> int:
        return self.points[side]

    def prompt(self) -> str:
        return prompts.prompt(self)

    def asks_for_a_choice(self) -> bool:
        return self.may_defer or self.play == "pat" or (self.play, self.down) == ("down", DOWNS)

    def detail(self) -> FootballDetail:
        spot = self.spot
        return FootballDetail(
            play=self.play,
            ball=self.ball,
            to_go=spot.to_go,
            kick=spot.kick_yards(self.play) if self.play in ("field_goal", "pat") else None,
            active=list(spot.active(self.reach)) if self.play == "down" else [],
            down=self.down,
            clock=self.clock,
            quarter=self.round,
            offense=None if self.play == "toss" else self.offense,
            last_call=self.last_call,
        )

    def side_detail(self, side: int) -> FootballSide:
        attacks = "right" if side == self.attacks_right else "left"
        return FootballSide(
            attacks=None if self.play == "toss" else attacks, timeouts=self.timeouts[side]
        )

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {f"{name}s": tally[name] for name in STATISTICS}

    def bot_choice(self) -> Punt | FieldGoal | TwoPoint | Timeout | None:
        return bot_choice(self)

    def targets(self) -> list[Target]:
        return layout.targets_for(self.play, self.spot, self.reach, self.options.layout)

    def zones(self) -> list[Zone] | None:
        if self.is_dart_off:
            return dart_off.zones_for(self.play, self.to_beat.ring if self.to_beat else None)
        return layout.zones_for(self.play, self.spot, self.reach, self.options.layout)
