"""How a leg goes on when somebody joins it, leaves it, concedes it or is replaced.

Any game can be left at once, because the order of play simply skips the side. A game can be joined
in mid-leg if it defines `add_side`. Otherwise a joiner waits for the next leg.
"""

from typing import Any, ClassVar

from boardd.engine.game.leg import OptionsT
from boardd.engine.game.turns import TurnFlow
from boardd.engine.match.sides import Side, with_substitute
from boardd.protocol.events import PlayerUp, TurnEnded


class LineUp(TurnFlow[OptionsT]):
    """A game overrides the first group of methods, and the match calls the second."""

    # These options hold a value for each side, so a rematch between other sides goes without them.
    options_by_side: ClassVar[tuple[str, ...]] = ()
    # These sides have given up this leg. Until it ends, they count among those who have left.
    conceded: tuple[int, ...] = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        """An inherited `add_side` knows nothing of what a subclass's own `set_up` prepares."""
        super().__init_subclass__(**keywords)
        if "takes_joiners" not in vars(cls) and {"set_up", "add_side"} & vars(cls).keys():
            cls.takes_joiners = "add_side" in vars(cls)

    def add_side(self, side: int) -> None:
        """Give a side that has just been added to `sides` what `set_up` gave the others."""

    def side_arrived(self, side: int, is_new: bool) -> None:
        """Bring a new or returning side into play. By default a new one ends this round."""
        if is_new:
            self.add_to_round(side, reopens=True)

    def side_left(self, side: int) -> None:
        """Take back whatever a side that has left still holds. This may `finish` the leg."""

    def skip_turn(self) -> None:
        """Move on from the turn, begun or announced, of a side that has left."""
        self.end_turn(pull=self.phase == "takeout" or self.darts_in_board > 0)

    def player_replaced(self, old: str, new: str) -> None:
        """Give a substitute whatever the game keeps under the name of the player replaced."""

    def why_partners_must_stay(self) -> str | None:
        """Return the rule by which a team cannot play on without one of its players, or None."""
        return None

    # The match calls these.

    def seat_players(self, sides: tuple[Side, ...], absent: tuple[str, ...]) -> None:
        """Go on with these sides, which may have one player more, and without those who left."""
        count, were_in = len(self.sides), self.sides_in
        absent += tuple(n for side in self.conceded for n in sides[side].players if n not in absent)
        self.leg = self.leg._replace(starter=self.starter, absent=absent)
        self.sides = sides
        if is_new := len(sides) > count:
            self._extend_to(count)
            self.add_side(count)
        self._note_absences()
        for side in self.sides_in:
            if side not in were_in:
                self.side_arrived(side, is_new)
        self._call_partner()

    def substitute(self, old: str, new: str) -> None:
        """Put a player in another's place, with what remains of any turn of theirs."""
        self.sides, turn = with_substitute(self.sides, old, new), self.turn
        absent = tuple(new if name == old else name for name in self.leg.absent)
        self.leg = self.leg._replace(absent=absent)
        if self.upcoming.player == old:
            self.upcoming = self.upcoming._replace(player=new)
        if turn.player == old:
            turn.player = new
            # An announcement of a leg's first thrower may be waiting for that leg to begin.
            self.events = [event for event in self.events if not isinstance(event, PlayerUp)]
            if self.phase in ("throwing", "deciding"):
                self._announce_thrower()
        self.player_replaced(old, new)

    def play_on_without(self, side: int, can_play_alone: bool) -> None:
        """Carry on after `seat_players` has taken a side out of the leg."""
        first_event = len(self.events)
        if len(self.sides_in) == 1 and (self.conceded or not can_play_alone):
            self.finish()
        else:
            self.side_left(side)
        due = self.upcoming if self.phase == "takeout" else self.turn.seat
        if self.phase != "finished" and due.side == side:
            self.skip_turn()
        # A turn that was cut short before its first dart is not worth announcing.
        self.events[first_event:] = [
            event
            for event in self.events[first_event:]
            if not isinstance(event, TurnEnded) or event.darts
        ]

    def _call_partner(self) -> None:
        """Give a leaver's turn, or what remains of it, to the next player of the team."""
        absent, turn = self.leg.absent, self.turn
        if not turn.over and turn.player in absent and not self.is_out(turn.side):
            self.upcoming = self._next_player_of(turn.side)
            turn.player = self.upcoming.player
            self._note_turn_of(self.upcoming)
            if self.phase != "takeout":
                self._announce_thrower()
        elif self.upcoming.player in absent and not self.is_out(self.upcoming.side):
            self.upcoming = self._next_player_of(self.upcoming.side)
