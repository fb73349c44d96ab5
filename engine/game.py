"""What a game is written against.

A `Game` is one leg. It only ever moves forwards: undo, repairs and recovery copy it by pickling
and play it again, so a subclass keeps plain data in its attributes and takes luck from `luck()`.

    throwing --- end_turn(), bust(), pull_darts() ---> takeout --- go_on() ---> throwing
    throwing --- decide() ---> deciding --- an action ---> any phase
    any phase --- finish() ---> finished

With `input = "entered"` no dart reaches the board, so a game is `deciding` until it finishes.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from boardd.engine.actions import Action
from boardd.engine.analysis.ratings import Discipline
from boardd.engine.match.sides import Seat, Side
from boardd.engine.match.turn import Thrown, Turn
from boardd.engine.options import InputOptions, Options, RoundOptions
from boardd.protocol.commands import MAX_SIDES
from boardd.protocol.errors import Refusal
from boardd.protocol.events import ActionTaken, Award, AwardName, Call, DartThrown, Event, PlayerUp
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment
from boardd.protocol.state import Detail, Phase, Target

OptionsT = TypeVar("OptionsT", bound=Options)
Standing = tuple[float, ...]


class Leg(NamedTuple):
    """What a match tells each of its legs."""

    number: int  # from 0, through all sets
    rotation: int  # how many times the first throw has moved on
    seed: int


def rank(standings: Sequence[Standing]) -> list[int]:
    """1 for the highest. Level standings share a rank."""
    return [1 + sum(other > own for other in standings) for own in standings]


def sole_leader(ranks: Sequence[int | None]) -> int | None:
    return ranks.index(1) if ranks.count(1) == 1 else None


class Game(ABC, Generic[OptionsT]):
    """The first line of a subclass's docstring sums it up, and the rest says how to play."""

    title: ClassVar[str | None] = None  # by default, made from its registered name
    # Sets of options that people often play, by name.
    presets: ClassVar[Mapping[str, Json]] = {}
    # Fixed facts that its picture on the page needs.
    legend: ClassVar[Json] = {}
    options_model: ClassVar[type[Options]] = Options
    detail_model: ClassVar[type[Detail]] = Detail
    side_detail_model: ClassVar[type[Detail]] = Detail
    actions: ClassVar[tuple[type[Action], ...]] = ()
    min_sides: ClassVar[int] = 1
    max_sides: ClassVar[int] = MAX_SIDES
    ranks_by_last_leg: ClassVar[bool] = False
    handicap: ClassVar[str | None] = None  # what one means, if the game has them
    darts_per_turn: ClassVar[int] = 3
    # What the board's button means while there are darts in hand.
    button: ClassVar[Literal["rest_missed", "one_miss"]] = "rest_missed"

    def __init__(
        self, options: OptionsT, sides: tuple[Side, ...], leg: Leg, previous: Self | None
    ) -> None:
        self.options = options
        self.sides = sides
        self.leg = leg
        # For each side's statistics. They last the whole match.
        self.tallies: list[Counter[str]] = (
            previous.tallies if previous else [Counter() for _ in sides]
        )
        self.is_entered = isinstance(options, InputOptions) and options.input == "entered"
        self.events: list[Event] = []
        self.ranks: list[int | None] = [None] * len(sides)
        self.round = 1
        self.darts_in_board = 0
        self.phase: Phase = "throwing"
        self._turns_taken = [0] * len(sides)
        self._draws = 0
        self._dart_event: DartThrown | None = None
        self.set_up()
        if previous:
            self.follow(previous)
        self._waiting = self.round_order()
        self._next_round = 1
        self.upcoming = self._seat(self._waiting.pop(0))
        self._begin_turn()
        self._call_thrower()

    # The rules: what a game defines.

    @abstractmethod
    def set_up(self) -> None:
        """Lay out a fresh leg, or raise `Refusal` if the options do not suit these sides."""

    def follow(self, previous: Self) -> None:
        """After `set_up`, take from the last leg whatever bears on this one."""

    def turn_begins(self) -> None:
        """`self.turn` is new."""

    @abstractmethod
    def throw(self, segment: Segment) -> None:
        """Score the dart that has just joined `self.turn`."""

    @abstractmethod
    def score(self, side: int) -> float:
        """The main figure."""

    def standing(self, side: int) -> Standing:
        """Ranks the sides when the leg ends: the higher, the better."""
        return (self.score(side),)

    def turn_thrown(self) -> None:
        """The turn has no darts left."""
        self.end_turn()

    def pulled_early(self) -> None:
        """After a repair, the darts were pulled with some still in hand."""
        if self.hand_can_end_early:
            self.turn.darts_left -= self.darts_left_in_hand
        if self.turn.darts_left:
            self.pull_darts()
        else:
            self.turn_thrown()

    def round_order(self) -> list[int]:
        """The sides that throw in the coming round."""
        count = len(self.sides)
        return [(self.leg.rotation + place) % count for place in range(count)]

    def round_thrown(self) -> None:
        """Every side has had its turn."""
        if isinstance(self.options, RoundOptions) and self.round == self.options.round_limit:
            self.finish()

    def usual_choice(self) -> Action | None:
        """What the button does in `deciding`."""
        return None

    def takes_dart(self) -> bool:
        return self.phase == "throwing"

    def detail(self) -> Detail:
        return Detail()

    def side_detail(self, side: int) -> Detail:
        return Detail()

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {}

    def awards(self) -> list[AwardName]:
        """What the turn that is ending has earned."""
        return []

    def targets(self) -> list[Target]:
        """For the thrower, the best first."""
        return []

    def hint(self) -> list[Segment] | None:
        return None

    def reached_80_percent(self) -> bool:
        """Soft-tip ratings go by the darts up to this point of a leg."""
        return False

    def went_out(self) -> bool:
        """The last dart was a checkout."""
        return False

    def bot_choice(self) -> Action | None:
        """What a sensible thrower declares now, if anything."""
        return None

    def discipline(self) -> Discipline:
        """What a rating's spread is measured by, for this game."""
        return "bull"

    @classmethod
    def even_handicaps(cls, ratings: Sequence[float], options: Any) -> list[int]:
        """For sides of these ratings."""
        raise Refusal("players: this game has no handicaps", "invalid")

    # What the rules may call.

    def luck(self) -> Random:
        """Fresh luck, which is the same whenever this match is played again."""
        self._draws += 1
        return Random(f"{self.leg.seed}/{self.leg.number}/{self._draws}")

    def credit(self, points: int = 0, marks: int = 0) -> None:
        """Count what the dart just thrown has earned."""
        tally = self.tallies[self.turn.side]
        self.turn.total += points
        self.turn.marks += marks
        tally["points"] += points
        tally["marks"] += marks
        if self._dart_event:
            self._dart_event.points += points
            self._dart_event.marks += marks

    def call(self, what: str, side: int, points: int = 0) -> None:
        """Tell callers and lights of a moment in the game."""
        self.events.append(Call(call=what, side=side, points=points))

    def bust(self) -> None:
        self.tallies[self.turn.side]["points"] -= int(self.turn.total)
        self.turn.total, self.turn.bust = 0, True
        self.end_turn()

    def pull_darts(self) -> None:
        """Pause for the darts to be pulled. The turn goes on afterwards."""
        if not self.is_entered:
            self.phase, self.upcoming = "takeout", self.turn.seat

    def decide(self) -> None:
        self.phase = "deciding"

    def end_turn(self, to: int | None = None, pull: bool = True) -> None:
        """Hand over to a side, by default the next in the round."""
        self._close_turn()
        if to is None and (to := self._next_in_order()) is None:
            return
        self.upcoming = self._seat(to)
        if pull and not self.is_entered:
            self.phase = "takeout"
        else:
            self._begin_turn()
            self._call_thrower()

    def begin_round(self) -> None:
        """For a game that hands over with `end_turn(to=...)`, and so counts its own rounds."""
        self.round = self._next_round = self.round + 1

    def cut_round_short(self) -> None:
        """This turn is the round's last."""
        self._waiting = []

    def knock_out(self, side: int) -> None:
        """The side is ranked behind those still in, and the last one in wins."""
        self.ranks[side] = len(self.sides_in)
        self.call("knockout", side)
        if len(self.sides_in) == 1:
            self.finish()

    def is_out(self, side: int) -> bool:
        return self.ranks[side] is not None

    @property
    def sides_in(self) -> list[int]:
        return [side for side, place in enumerate(self.ranks) if place is None]

    @property
    def is_last_turn_of_round(self) -> bool:
        return all(self.is_out(side) for side in self._waiting)

    def finish(self, winner: int | None = None) -> None:
        """End the leg. Without a winner, the standings decide, and may make it a draw."""
        if not self.turn.over:
            self._close_turn()
        standings = [
            (side == winner, -(knocked_out_as or 0), *self.standing(side))
            for side, knocked_out_as in enumerate(self.ranks)
        ]
        self.ranks = list(rank(standings))
        self.phase = "finished"

    # What the match calls.

    @property
    def darts_left_in_hand(self) -> int:
        """The thrower has this many darts before the next pull or the end of the turn."""
        return max(0, min(self.turn.darts_left, self.options.darts_in_hand - self.darts_in_board))

    @property
    def hand_can_end_early(self) -> bool:
        """A pull with darts in hand means that they missed, so misses may fill the hand."""
        return self.button == "rest_missed"

    def darts_missed_by_button(self) -> int:
        """Return how many misses a press of the button enters now, while throwing.

        A miss may end the turn under some rules, and then the rest are not thrown.
        """
        return self.darts_left_in_hand if self.hand_can_end_early else 1

    def play_dart(self, dart: Thrown) -> None:
        turn = self.turn
        self.darts_in_board += 1
        self.tallies[turn.side]["darts"] += 1
        self._dart_event = turn.add(dart)
        self.events.append(self._dart_event)
        self.throw(dart.segment)
        self._dart_event = None
        if self.phase == "throwing" and not turn.over:
            if not turn.darts_left:
                self.turn_thrown()
            elif self.darts_in_board >= self.options.darts_in_hand:
                self.pull_darts()

    def play_action(self, action: Action) -> None:
        if rule := action.rule_against(self):
            raise Refusal(f"{action.name}: {rule}")
        self.events.append(
            ActionTaken(
                side=self.turn.side,
                player=self.turn.player,
                name=action.name,
                parameters=action.model_dump(mode="json"),
            )
        )
        action.apply(self)

    def go_on(self) -> None:
        """The darts are out of the board."""
        self.darts_in_board = 0
        if self.turn.over:
            self._begin_turn()
        self._call_thrower()

    def _close_turn(self) -> None:
        turn = self.turn
        earned = [] if turn.bust or not turn.darts else self.awards()
        self.events.append(turn.close(earned))
        self.events += [Award(side=turn.side, player=turn.player, award=name) for name in earned]

    def _next_in_order(self) -> int | None:
        if self.is_last_turn_of_round:
            self.round_thrown()
            if self.phase == "finished":
                return None
            self._next_round += 1
            self._waiting = self.round_order()
        self._waiting = [side for side in self._waiting if not self.is_out(side)]
        return self._waiting.pop(0)

    def _seat(self, side: int) -> Seat:
        players, count = self.sides[side].players, len(self.sides)
        # The first throw moves round all the players, not only round the sides.
        first = (self.leg.rotation + count - 1 - side) // count
        return Seat(side, players[(first + self._turns_taken[side]) % len(players)])

    def _begin_turn(self) -> None:
        self.round = self._next_round
        self._turns_taken[self.upcoming.side] += 1
        self.turn = Turn(*self.upcoming, darts_left=self.darts_per_turn)
        self.turn_begins()

    def _call_thrower(self) -> None:
        self.phase = "deciding" if self.is_entered else "throwing"
        self.events.append(PlayerUp(side=self.turn.side, player=self.turn.player, round=self.round))
