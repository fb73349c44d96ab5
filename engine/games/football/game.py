"""The rules of dart football. They work on outcomes, whichever board those come from."""

from collections import Counter
from typing import ClassVar

from boardd.engine.game import Game
from boardd.engine.games.football import layout
from boardd.engine.games.football.actions import (
    Defer,
    FieldGoal,
    Fumble,
    Hit,
    Punt,
    Timeout,
    TwoPoint,
)
from boardd.engine.games.football.models import FootballDetail, FootballOptions, FootballSide
from boardd.engine.games.football.outcomes import (
    DOWNS,
    FIELD,
    MIDFIELD,
    SHORTEST_PUNT,
    Outcome,
    Play,
    Spot,
)
from boardd.protocol.geometry import ring_from_bull
from boardd.protocol.segments import SB, Segment
from boardd.protocol.state import Target

DRIVE_START = 20
TIMEOUTS_A_HALF = 3
HALF_TIME, FULL_TIME, OVERTIME = 2, 4, 5
POINTS = {"touchdown": 6, "pat": 1, "two_point": 2, "field_goal": 3, "safety": 2}
STATISTICS = ("first_down", "touchdown", "field_goal", "interception")

# A dart at the bull is ranked by its ring, counted outwards. An entered dart has no ring, so it
# gets one from here. A first dart that misses the bull is `level`, which the second can beat.
IN_THE_BULL = ring_from_bull(SB)
ENTERED_RINGS = {"bull": IN_THE_BULL, "nearer": 3, "level": 4, "miss": 5}
# A bot goes for two at these leads, where the second point changes what the next score can do.
GO_FOR_TWO_AT = (-10, -5, -2, 1, 5)


class Football(Game[FootballOptions]):
    """Drive down the field in four downs, for touchdowns and field goals, over four quarters.

    Each dart is a down. Hit a lit line to move the ball there for four new downs. The end zone or
    the inner bull is a touchdown; the outer bull, or the treble of an unlit line, is an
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
    darts_per_turn = DOWNS
    button = "one_miss"

    def set_up(self) -> None:
        first = self.options.first
        self.points = [0, 0]
        self.timeouts = [TIMEOUTS_A_HALF] * 2
        self.clock: int = self.options.clock
        self.play: Play = "toss" if first is None else "down"
        self.receiver = self.attacks_right = self.offense = ((first or 0) + self.leg.rotation) % 2
        self.ball = MIDFIELD if first is None else DRIVE_START
        self.down = 1
        self.to_beat: int | None = None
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

    # A dart

    def throw(self, segment: Segment) -> None:
        if self.play in ("toss", "fumble"):
            self._at_the_bull(ring_from_bull(segment))
        else:
            options = self.options
            self._resolve(
                layout.outcome_of(segment, self.play, self.spot, options.reach, options.layout)
            )

    def enter(self, outcome: Outcome) -> None:
        if self.play in ("toss", "fumble"):
            is_mark = self.to_beat is None and outcome.kind == "miss"
            self._at_the_bull(ENTERED_RINGS["level" if is_mark else outcome.kind])
        else:
            self._resolve(outcome)

    def usual_choice(self) -> Hit:
        return Hit(kind="miss")

    def _resolve(self, outcome: Outcome) -> None:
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

    def _down(self, outcome: Outcome) -> None:
        spot, defense = self.spot, 1 - self.offense
        kind, yard = ("field", spot.goal) if outcome.kind == "end_zone" else outcome
        advances = kind == "field" and yard in spot.active(self.options.reach)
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
        """A punt is a touchback only if it goes beyond the goal line."""
        spot = self.spot
        is_touchback = yards > spot.to_go
        self._announce("touchback" if is_touchback else "punt", self.offense)
        self._hand_over(at=None if is_touchback else spot.from_own_goal(FIELD - spot.to_go + yards))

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
        self._announce("fumble", self.offense)
        self.elect("fumble")
        if self.darts_in_board:
            self.pull_darts()

    def _at_the_bull(self, ring: int) -> None:
        """The offense throws first. After a fumble, a dart in either bull wins at once."""
        side, to_beat, self.to_beat = self.turn.side, self.to_beat, None
        if self.play == "fumble" and ring <= IN_THE_BULL:
            self._wins_the_ball(side)
        elif to_beat is None:
            self.to_beat = ring
            self.end_turn(to=1 - side, pull=False)
        elif ring == to_beat:
            self.end_turn(to=1 - side)
        else:
            self._wins_the_ball(side if ring < to_beat else 1 - side)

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

    def detail(self) -> FootballDetail:
        return FootballDetail(
            play=self.play,
            ball=self.ball,
            active=list(self.spot.active(self.options.reach)) if self.play == "down" else [],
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
        lead = self.points[self.offense] - self.points[1 - self.offense]
        is_late = self.round >= FULL_TIME
        if lead < 0 and self.timeouts[self.offense] and not Timeout.why_not(self):
            return Timeout()
        if self.play == "pat":
            return TwoPoint() if lead in GO_FOR_TWO_AT else None
        # Late in the game, a side that is more than three points behind does not kick.
        if self.play != "down" or self.down < DOWNS or (is_late and lead < -3):
            return None
        return Punt() if FieldGoal.why_not(self) else FieldGoal()

    def targets(self) -> list[Target]:
        return layout.targets_for(self.play, self.spot, self.options.reach, self.options.layout)
