"""A match, played move by move."""

import pickle
from collections.abc import Iterator
from typing import Any

from boardd.engine.actions import Action
from boardd.engine.game import Game
from boardd.engine.match import line_up
from boardd.engine.match.cork import OpeningCork
from boardd.engine.match.legs import Legs
from boardd.engine.match.moves import (
    ActionMove,
    ConcedeMove,
    DartMove,
    GoOn,
    JoinMove,
    LeaveMove,
    LineUpMove,
    Move,
    OutOfPlace,
    SubstituteMove,
)
from boardd.engine.match.sides import (
    Seat,
    Side,
    seat_of,
    with_joiner,
    with_substitute,
)
from boardd.engine.match.turn import Thrown
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event, Joined, Left
from boardd.protocol.state import Phase


class Match(Legs):
    darts = 0
    # These stay on the class until somebody comes or goes, which keeps the match's copies small.
    joined: tuple[int, ...] = ()  # the roster's number of each joiner or substitute, as they came
    replaced: tuple[tuple[int, str], ...] = ()  # an index in `joined`, and whose place they took
    conceded: tuple[int, ...] = ()  # the side that ended the match by giving up

    @property
    def phase(self) -> Phase:
        return "takeout" if self._next_game else self.game.phase

    @property
    def upcoming(self) -> Seat:
        """Return who will throw once the darts are pulled."""
        return self._next_game.turn.seat if self._next_game else self.game.upcoming

    @property
    def due(self) -> Seat:
        """Return who throws the next dart."""
        return self.upcoming if self.phase == "takeout" else self.game.turn.seat

    def after_takeout(self) -> Game[Any]:
        """Return the game as it will be when play goes on. The caller must not change it."""
        if self._next_game:
            return self._next_game
        game: Game[Any] = pickle.loads(pickle.dumps(self.game))
        game.go_on()
        return game

    def game_with(self, action: Action) -> str | None:
        """Return which of the match's games has this action, if it has more games than one."""
        return None

    def actions_of(self, game: str | None) -> tuple[type[Action], ...]:
        """Return the actions of a game as `game_with` has named it."""
        return self._rules.actions

    def take_events(self) -> list[Event]:
        events, self.game.events = self.game.events, []
        return events

    def play(self, move: Move) -> bool:
        """Play a move, and say whether it counts.

        It does not count if a repair has put a bust or a win before it.
        """
        if isinstance(move, DartMove):
            self.darts += 1
        elif isinstance(move, LineUpMove):
            try:
                return self._change_line_up(move)
            except Refusal as refusal:
                raise OutOfPlace(move, str(refusal), field="player") from None
        if isinstance(move, GoOn) and move.opens_leg and move.leg == self.game.leg.number:
            return self._open_next()
        if self.ranks or (move.leg == self.game.leg.number and self.between_legs):
            return False
        if move.leg != self.game.leg.number:
            raise OutOfPlace(move, "its leg would not have begun")
        match move:
            case DartMove():
                counted = self._play_dart(move)
            case ActionMove():
                counted = self._play_action(move)
            case _:
                counted = self._go_on(move)
        if self.game.phase == "finished":
            self._end_game()
        return counted

    def _play_dart(self, move: DartMove) -> bool:
        game = self.game
        self._check_thrower(move)
        # A repair can change which dart empties the hand. If the game's mid-turn pulls do not
        # affect the score, play goes on here without a logged pull.
        is_pull_due = game.phase == "takeout" and game.darts_in_board >= game.options.darts_in_hand
        if is_pull_due and not game.hand_can_end_early and not game.turn.over:
            game.go_on()
        if game.turn.bust or (move.assumed and game.phase != "throwing"):
            return False
        if move.assumed and game.button == "stop" and game.turn.darts:
            # The dart stays in the log, where a repair can say that it was thrown after all.
            game.turn_thrown()
            return False
        if not game.takes_dart():
            raise OutOfPlace(move, f"{move.seat.player} would have had no dart left to throw")
        game.play_dart(Thrown(self.darts, move.segment, move.x, move.y))
        return True

    def _play_action(self, move: ActionMove) -> bool:
        self._check_thrower(move)
        if not isinstance(move.action, self.game.actions):
            raise OutOfPlace(move, "it belongs to another leg's game")
        try:
            self.game.play_action(move.action)
        except Refusal as refusal:
            raise OutOfPlace(move, str(refusal)) from None
        return True

    def _check_thrower(self, move: DartMove | ActionMove) -> None:
        if move.seat != self.game.turn.seat:
            raise OutOfPlace(move, f"it would have been {self.game.turn.player}'s turn")

    def _go_on(self, move: Move) -> bool:
        if self.game.phase == "throwing":
            self.game.pulled_early()
        if self.game.phase == "deciding":
            raise OutOfPlace(move, "the game would have been waiting for a decision")
        if self.game.phase == "takeout":
            self.game.go_on()
        return True

    def _change_line_up(self, move: LineUpMove) -> bool:
        match move:
            case JoinMove():
                return self._join(move)
            case LeaveMove():
                return self._leave(move)
            case SubstituteMove():
                return self._substitute(move)
        return self._concede(move)

    def _join(self, move: JoinMove) -> bool:
        game, name = self.game, move.player.name
        is_back = seat_of(self.sides, name) is not None
        if is_back and self.ranks:
            return False
        if is_back and name not in self.absent:
            raise Refusal(f"{name} is in this game already")
        if not is_back:
            sides = with_joiner(self.sides, move.player)
            if not self.ranks:
                for each, seated in self._games_to_come(sides):
                    line_up.check_room(each, self.sides, seated, move.player)
            if game.phase == "finished" or not game.takes_joiners:
                if game.phase != "finished" and self._is_last_leg:
                    raise Refusal(line_up.no_next_leg(name))
                self.waiting += (name,)
            self.sides, self.joined = sides, (*self.joined, move.number)
        if self.ranks:
            # A repair has ended the match before they came, so they wait for a rematch.
            return False
        self.absent = tuple(each for each in self.absent if each != name)
        if not self.between_legs and seat_of(game.sides, name):
            self.waiting = tuple(each for each in self.waiting if each != name)
        seat, waits = seat_of(self.sides, name), self.between_legs or name in self.waiting
        assert seat
        game.recap = line_up.of_joining(self.sides[seat.side], name, is_back, waits)
        game.events.append(Joined(side=seat.side, player=name, waits=waits, message=game.recap))
        self._seat_players()
        return True

    def _leave(self, move: LeaveMove) -> bool:
        if self.ranks:
            return False
        game, seat = self.game, seat_of(self.sides, move.players[0])
        assert seat
        line_up.check_somebody_stays(game, self.absent + move.players)
        for each, _ in self._games_to_come(self.sides):
            line_up.check_partners(each, self.sides, seat, self.absent + move.players)
        self.absent += move.players
        game.recap = line_up.of_leaving(move.players)
        game.events.append(Left(side=seat.side, players=list(move.players), message=game.recap))
        self._play_on_without(seat.side)
        return True

    def _substitute(self, move: SubstituteMove) -> bool:
        old, new = move.replaced, move.name
        if not self.ranks:
            line_up.announce_substitute(self.game, move)
            for game in filter(None, (self.game, self._next_game)):
                game.substitute(old, new)
        elif all(name != new for _, name in self.replaced):
            # A repair has ended the match before they came, so they wait for a rematch.
            self.waiting += (new,)
        self.sides = with_substitute(self.sides, old, new)
        self.replaced += ((len(self.joined), old),)
        self.joined += (move.number,)
        return not self.ranks

    def _concede(self, move: ConcedeMove) -> bool:
        game, absent = self.game, self.absent
        is_leg_over = self.between_legs or move.leg != game.leg.number
        if self.ranks or (move.what == "leg" and is_leg_over):
            return False
        if move.what == "leg" and isinstance(game, OpeningCork):
            raise Refusal("the leg has not begun; finish the cork first, or concede the match")
        line_up.announce_concession(game, self.sides, absent, move)
        if move.what == "leg":
            game.conceded += (move.side,)
        else:
            self.absent += tuple(n for n in self.sides[move.side].players if n not in absent)
        self._play_on_without(move.side)
        if self.ranks:
            # They have lost, but they have not left, so a rematch has them in it.
            self.absent, self.conceded = absent, (move.side,)
        return True

    def _play_on_without(self, side: int) -> None:
        """Go on after a side has lost a player, or has conceded."""
        game, were_in, recap = self.game, self.game.sides_in, self.game.recap or ""
        if self.between_legs and self._is_walkover:
            self._end_match(is_plain=False)
            return
        self._seat_players()
        if side in were_in and game.is_out(side):
            game.play_on_without(side, self._began_alone and game.min_sides == 1)
            if game.recap and game.recap != recap:
                game.recap = line_up.with_outcome(recap, game.recap)
            if game.phase == "finished":
                self._end_game(is_plain=False)

    def _seat_players(self) -> None:
        """Tell the leg in play who is here, or between legs set the next one up again."""
        game = self.game
        if self.between_legs:
            self._set_up_next()
            return
        game.seat_players(self._sides_in(game) if game.takes_joiners else game.sides, self.absent)
        self._extend_scores()
        if isinstance(game, OpeningCork):
            game.leg_game = self._leg_after(game)

    def _sides_in(self, game: Game[Any]) -> tuple[Side, ...]:
        return self.sides

    def _games_to_come(
        self, sides: tuple[Side, ...]
    ) -> Iterator[tuple[Game[Any], tuple[Side, ...]]]:
        """Yield each game that may yet be played, with these sides as it would have them."""
        yield self.leg_game, sides
