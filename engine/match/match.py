"""Legs and sets of one game, played move by move."""

import pickle
from typing import Any

from boardd.engine.game import Game, Leg, rank, sole_leader
from boardd.engine.match.moves import ActionMove, DartMove, GoOn, Move, OutOfPlace
from boardd.engine.match.sides import Seat, Side
from boardd.engine.match.turn import Thrown
from boardd.engine.options import Options
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event, Finished, LegEnded
from boardd.protocol.state import Phase


class Match:
    def __init__(
        self, rules: type[Game[Any]], options: Options, sides: tuple[Side, ...], seed: int
    ) -> None:
        self.set = self.leg = 1
        self.legs_won = [0] * len(sides)
        self.sets_won = [0] * len(sides)
        self.ranks: list[int] | None = None
        self.darts = 0
        self.game = rules(options, sides, Leg(0, 0, seed), None)
        # The next leg is set up as soon as this one ends, so that the state can say who starts it.
        self._next_game: Game[Any] | None = None

    @property
    def phase(self) -> Phase:
        return "takeout" if self._next_game else self.game.phase

    @property
    def between_legs(self) -> bool:
        return self._next_game is not None

    @property
    def upcoming(self) -> Seat:
        """Return who will throw once the darts are pulled."""
        return self._next_game.turn.seat if self._next_game else self.game.upcoming

    @property
    def due(self) -> Seat:
        """Return who throws the next dart."""
        return self.upcoming if self.phase == "takeout" else self.game.turn.seat

    def result(self) -> Finished | None:
        return self._finished(self.ranks) if self.ranks else None

    def _finished(self, ranks: list[int]) -> Finished:
        winner = sole_leader(ranks)
        name = None if winner is None else self.game.sides[winner].name
        return Finished(winner=winner, name=name, ranks=ranks)

    def after_takeout(self) -> Game[Any]:
        """Return the game as it will be when play goes on. The caller must not change it."""
        if self._next_game:
            return self._next_game
        game: Game[Any] = pickle.loads(pickle.dumps(self.game))
        game.go_on()
        return game

    def take_events(self) -> list[Event]:
        events, self.game.events = self.game.events, []
        return events

    def play(self, move: Move) -> bool:
        """Play a move, and say whether it counts.

        It does not count if a repair has put a bust or a win before it.
        """
        self.darts += isinstance(move, DartMove)
        if isinstance(move, GoOn) and move.opens_leg and move.leg == self.game.leg.number:
            return self._open_next_leg()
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
            self._end_leg()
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
        if not game.takes_dart():
            raise OutOfPlace(move, f"{move.seat.player} would have had no dart left to throw")
        game.play_dart(Thrown(self.darts, move.segment, move.x, move.y))
        return True

    def _play_action(self, move: ActionMove) -> bool:
        self._check_thrower(move)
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

    def _end_leg(self) -> None:
        game, options = self.game, self.game.options
        winner = sole_leader(game.ranks)
        won_set = False
        if winner is not None:
            self.legs_won[winner] += 1
            won_set = self.legs_won[winner] == options.legs
            self.sets_won[winner] += won_set
        game.events.append(LegEnded(winner=winner, set=self.set, leg=self.leg, won_set=won_set))
        if options.sets in self.sets_won or options.sets == options.legs == 1:
            standings = [
                (self.sets_won[side], self.legs_won[side], -(in_last_leg or 0))
                for side, in_last_leg in enumerate(game.ranks)
            ]
            self.ranks = rank(
                [each[2:] for each in standings] if game.ranks_by_last_leg else standings
            )
            game.events.append(self._finished(self.ranks))
            if options.sets > 1 or options.legs > 1:
                self._recap_result("match", winner)
            return
        self._recap_result("set" if won_set else "leg", winner)
        # Sets rotate their starter, and legs rotate from the starter of their set.
        rotation = self.set if won_set else self.set - 1 + self.leg
        leg = Leg(game.leg.number + 1, rotation, game.leg.seed)
        self._next_game = type(game)(options, game.sides, leg, game)
        self._next_game.recap = self._next_game.recap or game.recap

    def _recap_result(self, unit: str, winner: int | None) -> None:
        """Add to the game's last recap who has won the leg, the set or the match."""
        game = self.game
        result = "is drawn" if winner is None else f"goes to {game.sides[winner].name}"
        cause = f"{game.recap.removesuffix('.')}, so the" if game.recap else "The"
        game.recap = f"{cause} {unit} {result}."

    def _open_next_leg(self) -> bool:
        if not self._next_game:
            return False
        if self.game.options.legs in self.legs_won:
            self.set, self.leg, self.legs_won = self.set + 1, 0, [0] * len(self.legs_won)
        self.leg += 1
        self.game, self._next_game = self._next_game, None
        return True
