"""The methods that a game's rules call to move the leg on.

    throwing --- end_turn(), bust(), pull_darts() ---> takeout --- darts are pulled ---> throwing
    throwing --- decide() ---> deciding --- an action ---> any phase
    any phase --- finish() ---> finished

With `input = "entered"` no dart reaches the board, so a game is `deciding` until it finishes.
"""

from typing import Self

from boardd.engine.game.awards import Awards
from boardd.engine.game.leg import Leg, OptionsT
from boardd.engine.game.ranking import rank, sole_leader
from boardd.engine.game.rules import Rules
from boardd.engine.match.sides import Seat, Side
from boardd.engine.match.turn import Turn
from boardd.engine.words import who_hit
from boardd.protocol.events import Call, DartThrown, PlayerUp


class TurnFlow(Rules[OptionsT], Awards):
    """This keeps the order of play and the phase, and emits the events that go with them."""

    def __init__(
        self, options: OptionsT, sides: tuple[Side, ...], leg: Leg, previous: Self | None
    ) -> None:
        super().__init__(options, sides, leg, previous)
        # While `throw` runs, this is the dart's event, to which `credit` adds.
        self._dart_event: DartThrown | None = None
        self.set_up()
        if previous:
            self.follow(previous)
        self.begin_play()

    def begin_play(self) -> None:
        """Call up the leg's first thrower. Call it again if a toss has changed `round_order`."""
        self._turns_taken = [0] * len(self.sides)
        # These sides have yet to throw in this round.
        self._waiting = self.round_order()
        self._next_round = 1
        self.upcoming = self._next_player_of(self._waiting.pop(0))
        self._begin_turn()
        self._call_thrower()

    def credit(self, points: int = 0, marks: int = 0) -> None:
        """Add what a dart earned to its event, the turn's total and the side's statistics.

        This does not change the side's `score`, which the game keeps for itself.
        """
        tally = self.tallies[self.turn.side]
        self.turn.total += points
        self.turn.marks += marks
        tally["points"] += points
        tally["marks"] += marks
        if self._dart_event:
            self._dart_event.points += points
            self._dart_event.marks += marks

    def recap_dart(self, outcome: str) -> None:
        """Set the recap to "Ann hit treble 20" and then `outcome`, such as " for 60"."""
        turn = self.turn
        self.recap = f"{who_hit(turn.player, turn.darts[-1].segment)}{outcome}."

    def call(self, what: str, side: int, points: int = 0) -> None:
        """Emit a `call` event, such as `touchdown`, for scoreboards, callers and lights."""
        self.events.append(Call(call=what, side=side, points=points))

    def bust(self) -> None:
        """End the turn and cancel what was credited in it. The game restores its own score."""
        self.tallies[self.turn.side]["points"] -= int(self.turn.total)
        self.turn.total, self.turn.bust = 0, True
        self.end_turn()

    def pull_darts(self) -> None:
        """Pause for the darts to be pulled. The same turn goes on afterwards."""
        if not self.is_entered:
            self.phase, self.upcoming = "takeout", self.turn.seat

    def decide(self) -> None:
        """Wait for the thrower to declare an action."""
        self.phase = "deciding"

    def end_turn(self, to: int | None = None, pull: bool = True) -> None:
        """Hand over to the side `to`, by default the next in the round.

        Without `pull`, the next turn begins at once and the darts stay in the board.
        """
        self._close_turn()
        if to is None and (to := self._next_in_order()) is None:
            return
        self.upcoming = self._next_player_of(to)
        if pull and not self.is_entered:
            self.phase = "takeout"
        else:
            self._begin_turn()
            self._call_thrower()

    def begin_round(self) -> None:
        """Count a new round. Only a game that hands over with `end_turn(to=...)` needs this."""
        self.round = self._next_round = self.round + 1

    def cut_round_short(self) -> None:
        """Make this turn the last of its round."""
        self._waiting = []

    @property
    def is_last_turn_of_round(self) -> bool:
        """No other side has still to throw in this round."""
        return all(self.is_out(side) for side in self._waiting)

    def knock_out(self, side: int) -> None:
        """Rank the side behind all that are still in. The last side left wins the leg."""
        self.ranks[side] = len(self.sides_in)
        self.call("knockout", side)
        if len(self.sides_in) == 1:
            self.finish()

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

    def finish_after_last_round(self) -> None:
        """End the leg on the standings, and say so in the recap."""
        self.finish()
        if (winner := sole_leader(self.ranks)) is None:
            self.recap = "The best scores are level after the last round."
            return
        scores = [self.score(side) for side in range(len(self.sides))]
        is_level = scores.count(scores[winner]) > 1
        has = f"wins {self.tie_break(winner)}" if is_level else "has the best score"
        self.recap = f"{self.sides[winner].name} {has} after the last round."

    def _close_turn(self) -> None:
        earned = self._award_events(self.turn)
        self.events += [self.turn.close([each.award for each in earned]), *earned]

    def _next_in_order(self) -> int | None:
        """Return the side that throws next, or None if the round's end has finished the leg."""
        if self.is_last_turn_of_round:
            self.round_thrown()
            if self.phase == "finished":
                return None
            self._next_round += 1
            self._waiting = self.round_order()
        self._waiting = [side for side in self._waiting if not self.is_out(side)]
        return self._waiting.pop(0)

    def _next_player_of(self, side: int) -> Seat:
        players, count = self.sides[side].players, len(self.sides)
        # From leg to leg, the first throw moves round all the players, not only round the sides.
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
