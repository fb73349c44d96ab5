"""The methods that a game's rules call to move the leg on.

    throwing --- end_turn(), bust(), pull_darts() ---> takeout --- darts are pulled ---> throwing
    throwing --- decide() ---> deciding --- an action ---> any phase
    any phase --- finish() ---> finished

With `input = "entered"` no dart reaches the board, so a game is `deciding` until it finishes.
"""

from collections import Counter
from typing import Self

from boardd.engine.game.awards import Awards
from boardd.engine.game.leg import Leg, OptionsT
from boardd.engine.game.ranking import rank, sole_leader
from boardd.engine.game.rules import Rules
from boardd.engine.match.sides import Seat, Side, absent_sides
from boardd.engine.match.turn import Turn
from boardd.engine.words import who_hit
from boardd.protocol.events import Call, DartThrown, PlayerUp


class TurnFlow(Rules[OptionsT], Awards):
    """This keeps the order of play and the phase, and emits the events that go with them."""

    # These sides were knocked out, in this order.
    knocked_out: tuple[int, ...] = ()
    # The leg ended because its last round was over.
    ran_out_of_rounds = False
    # This round was closed, and then opened again for a joiner.
    _reopened_round = 0

    def __init__(
        self, options: OptionsT, sides: tuple[Side, ...], leg: Leg, previous: Self | None
    ) -> None:
        super().__init__(options, sides, leg, previous)
        # While `throw` runs, this is the dart's event, to which `credit` adds.
        self._dart_event: DartThrown | None = None
        if leg.absent:
            self._note_absences()
        self.set_up()
        # A game that knows nothing of joiners would carry over too little for them.
        if previous and (self.takes_joiners or previous.sides == sides):
            self.follow(previous)
        self.begin_play()

    def begin_play(self) -> None:
        """Call up the leg's first thrower. Call it again if a toss has changed `round_order`."""
        count = len(self.sides)
        # From leg to leg, the first throw moves round all the players, not only round the sides.
        self._next_places = [
            (self.leg.rotation + count - 1 - side) // count for side in range(count)
        ]
        # These sides have yet to throw in this round.
        self._waiting = self.round_order()
        self._next_round = 1
        self.upcoming = self._next_player_of(self._take_from_waiting())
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
        if not self.turn.over:
            self._close_turn()
        if to is None and (to := self._next_in_order()) is None:
            return
        if to in self.absent_sides:
            to = self.first_in_from(to)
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

    def reorder_round(self, sides: list[int]) -> None:
        """Have these sides throw the rest of the round, after whoever is up or announced."""
        self._waiting = sides

    def add_to_round(self, side: int, reopens: bool) -> None:
        """Give a side the last turn of the round.

        With `reopens`, a round lasts until its last darts are pulled, so the side may throw next.
        """
        if reopens and self._next_round > self.round:
            self._next_round = self._reopened_round = self.round
            self._waiting, self.upcoming = [], self._next_player_of(side)
        else:
            self._waiting.append(side)

    @property
    def is_last_turn_of_round(self) -> bool:
        """No other side has still to throw in this round."""
        return all(self.is_out(side) for side in self._waiting)

    def knock_out(self, side: int) -> None:
        """Rank the side behind all that are still in. The last side left wins the leg."""
        if side in self.absent_sides:
            return
        self.ranks[side] = len(self.sides_in)
        self.knocked_out += (side,)
        self.call("knockout", side)
        if len(self.sides_in) == 1:
            self.finish()

    def finish(self, winner: int | None = None) -> None:
        """End the leg. Without a winner, the standings decide, and may make it a draw."""
        if not self.turn.over:
            self._close_turn()
        winner = None if winner in self.absent_sides else winner
        standings = [
            (side == winner, -(knocked_out_as or 0), *self.standing(side))
            for side, knocked_out_as in enumerate(self.ranks)
        ]
        self.ranks = list(rank(standings))
        self.phase = "finished"

    def finish_after_last_round(self) -> None:
        """End the leg on the standings, and say so in the recap if there are several sides."""
        self.ran_out_of_rounds = True
        self.finish()
        if len(self.sides) == 1:
            return
        if (winner := sole_leader(self.ranks)) is None:
            self.recap = "The best scores are level after the last round."
            return
        scores = [self.score(side) for side in self.sides_present]
        is_level = scores.count(self.score(winner)) > 1
        has = f"wins {self.tie_break(winner)}" if is_level else "has the best score"
        self.recap = f"{self.sides[winner].name} {has} after the last round."

    def _close_turn(self) -> None:
        earned = self._award_events(self.turn)
        self.events += [self.turn.close([each.award for each in earned]), *earned]

    def _next_in_order(self) -> int | None:
        """Return the side that throws next, or None if the round's end has finished the leg."""
        if self.is_last_turn_of_round:
            # If a leaver was all that remained of a round that has yet to begin, it is dealt anew.
            if self._next_round == self.round:
                if self.round != self._reopened_round:
                    self.round_thrown()
                if self.phase == "finished":
                    return None
                self._next_round += 1
            self._waiting = self.round_order()
        return self._take_from_waiting()

    def _take_from_waiting(self) -> int:
        """A side that is out keeps its place until that comes, as a leaver may be back by then."""
        while self._waiting:
            if not self.is_out(side := self._waiting.pop(0)):
                return side
        return self.first_in_from(self.starter)

    def _next_player_of(self, side: int) -> Seat:
        players, place = self.sides[side].players, self._next_places[side]
        while players[place % len(players)] in self.leg.absent:
            place += 1
        return Seat(side, players[place % len(players)])

    def _note_turn_of(self, seat: Seat) -> None:
        self._next_places[seat.side] = self.sides[seat.side].players.index(seat.player) + 1

    def _extend_to(self, side: int) -> None:
        self._late_sides += 1
        self._next_places.append(0)
        self.tallies.append(Counter())

    def _note_absences(self) -> None:
        """Rank the sides that have left behind those that were knocked out."""
        absent = self.absent_sides = absent_sides(self.sides, self.leg.absent)
        out = [*absent, *(side for side in self.knocked_out if side not in absent)]
        count = len(self.sides)
        self.ranks = [count - out.index(side) if side in out else None for side in range(count)]

    def _begin_turn(self) -> None:
        self.round = self._next_round
        self._note_turn_of(self.upcoming)
        self.turn = Turn(*self.upcoming, darts_left=self.darts_per_turn)
        self.turn_begins()

    def _call_thrower(self) -> None:
        self.phase = "deciding" if self.is_entered else "throwing"
        self._announce_thrower()

    def _announce_thrower(self) -> None:
        self.events.append(PlayerUp(side=self.turn.side, player=self.turn.player, round=self.round))
