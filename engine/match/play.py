"""The moves that a dart, the button and an action make, in each phase of a game."""

from dataclasses import replace
from typing import Any

from boardd.engine.actions import Action
from boardd.engine.game import Game
from boardd.engine.match.judgements import Reading
from boardd.engine.match.match import Match
from boardd.engine.match.moves import ActionMove, Cause, DartMove, GoOn, Move
from boardd.engine.match.sides import Seat
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit

# A game whose rules never end a hand must not hang the daemon.
MOST_UNSEEN_DARTS = 64


class Play:
    """Plays moves on a match without logging them, so the referee can try a reading cheaply.

    Each method takes the `origin` of its moves, which is the number of the event that made them.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.last_dart_id = 0

    def append(self, move: Move) -> bool:
        """Play a move, and say whether it counts."""
        return self.match.play(move)

    def new_dart_id(self) -> int:
        self.last_dart_id += 1
        return self.last_dart_id

    def throw(
        self,
        origin: int,
        segment: Segment,
        x: float | None = None,
        y: float | None = None,
        ignored_as: int | None = None,
    ) -> None:
        leg, seat = self._make_ready_for_a_dart(origin)
        self.append(DartMove(origin, leg, self.new_dart_id(), seat, segment, x, y, ignored_as))

    def throw_again(self, dart: DartMove) -> None:
        """Give a dart that was already thrown to whoever is up now."""
        leg, seat = self._make_ready_for_a_dart(dart.origin)
        self.append(replace(dart, leg=leg, seat=seat))

    def press_button(self, origin: int, cause: Cause) -> None:
        self._check_unfinished()
        match, game = self.match, self.match.game
        if match.phase == "deciding":
            if not (choice := game.usual_choice()):
                raise _waiting_for_an_action(game)
            self.act(origin, choice, cause)
        elif match.phase == "throwing" and not game.hand_can_end_early:
            self.throw(origin, MISS)
        else:
            turn = game.turn
            while match.phase == "throwing" and game.turn is turn:
                self.assume_miss(origin)
            if match.phase == "takeout":
                self.go_on(origin, cause)

    def act(self, origin: int, action: Action, cause: Cause = "play", about: int = 0) -> None:
        self._check_unfinished()
        match = self.match
        game = match.game
        if match.phase == "takeout" and (
            game.turn.over or not isinstance(action, game.actions) or action.why_not(game)
        ):
            self.go_on(origin, "play")
        leg, seat = match.game.leg.number, match.game.turn.seat
        self.append(ActionMove(origin, leg, seat, action, about, cause=cause))

    def follow(self, origin: int, signal: Hit | Cue, reading: Reading) -> None:
        """Make the moves that a board's signal stands for, as the referee has read it."""
        if reading.ends_hand:
            self.end_hand(origin)
        elif reading is Reading.FOLLOWS_MISS:
            self.assume_miss(origin)
        if reading.counts:
            if isinstance(signal, Hit):
                self.throw(origin, signal.segment, signal.x, signal.y)
            else:
                self.press_button(origin, "button")

    def end_hand(self, origin: int) -> None:
        """Enter the darts that are left in hand as misses which the board did not see."""
        for _ in range(MOST_UNSEEN_DARTS):
            if self.match.phase != "throwing":
                break
            self.assume_miss(origin)

    def assume_miss(self, origin: int) -> None:
        game = self.match.game
        leg, seat = game.leg.number, game.turn.seat
        self.append(DartMove(origin, leg, self.new_dart_id(), seat, MISS, assumed=True))

    def go_on(self, origin: int, cause: Cause) -> None:
        match = self.match
        self.append(GoOn(origin, match.game.leg.number, match.between_legs, cause=cause))

    def _make_ready_for_a_dart(self, origin: int) -> tuple[int, Seat]:
        self._check_unfinished()
        if self.match.phase == "takeout":
            self.go_on(origin, "play")
        game = self.match.game
        if not game.takes_dart():
            raise _waiting_for_an_action(game)
        return game.leg.number, game.turn.seat

    def _check_unfinished(self) -> None:
        if self.match.phase == "finished":
            raise Refusal("the game is finished; undo, rematch or start another")


def _waiting_for_an_action(game: Game[Any]) -> Refusal:
    choices = ", ".join(
        action.name.replace("_", " ") for action in game.actions if not action.why_not(game)
    )
    cause = "this game's results are entered" if game.is_entered else "no dart is due"
    return Refusal(f"{cause}; the actions now are {choices}")
