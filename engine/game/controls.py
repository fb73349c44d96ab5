"""The methods through which the match plays a game. A game seldom needs to know them.

A hand is the darts that are thrown between two pulls. It is usually a whole turn.
"""

from boardd.engine.actions import Action
from boardd.engine.game.leg import OptionsT
from boardd.engine.game.line_up import LineUp
from boardd.engine.match.turn import Thrown
from boardd.engine.words import who_hit
from boardd.protocol.errors import Refusal
from boardd.protocol.events import ActionTaken, DartThrown


class MatchControls(LineUp[OptionsT]):
    """This passes darts, actions and pulls on to the game's rules."""

    @property
    def darts_left_in_hand(self) -> int:
        """The thrower has this many darts before the next pull or the end of the turn."""
        return max(0, min(self.turn.darts_left, self.options.darts_in_hand - self.darts_in_board))

    @property
    def hand_can_end_early(self) -> bool:
        """A pull with darts in hand means that they missed, so misses may fill the hand."""
        return self.button != "one_miss"

    @property
    def has_passed_without_a_pull(self) -> bool:
        """The sides alternate dart by dart, and the last thrower may yet press "I have thrown"."""
        is_in_hand = self.phase == "throwing" and self.darts_in_board > 0
        return is_in_hand and self.darts_per_turn == 1 and not self.hand_can_end_early

    def play_dart(self, dart: Thrown) -> None:
        """Score a dart, and then end the turn or ask for a pull if either is due."""
        turn = self.turn
        self.darts_in_board += 1
        self.tallies[turn.side]["darts"] += 1
        event = self._dart_event = turn.add(dart)
        self.events.append(event)
        self.recap = None
        self.throw(dart.segment)
        self._dart_event = None
        self.recap = self.recap or _plain_recap(event, turn.bust)
        if self.phase == "throwing" and not turn.over:
            if not turn.darts_left:
                self.turn_thrown()
            elif self.darts_in_board >= self.options.darts_in_hand:
                self.pull_darts()

    def play_action(self, action: Action) -> None:
        """Apply an action, or raise `Refusal` with the rule that forbids it."""
        if rule := action.rule_against(self):
            raise Refusal(rule)
        self.events.append(
            ActionTaken(
                side=self.turn.side,
                player=self.turn.player,
                name=action.name,
                parameters=action.model_dump(mode="json"),
            )
        )
        player, self.recap = self.turn.player, None
        action.apply(self)
        self.recap = self.recap or f"{player} chose {action.name.replace('_', ' ')}."

    def pulled_early(self) -> None:
        """End a hand that still has darts in it, which happens when a repair has moved a pull."""
        if self.hand_can_end_early:
            self.turn.darts_left -= self.darts_left_in_hand
        if self.turn.darts_left:
            self.pull_darts()
        else:
            self.turn_thrown()

    def go_on(self) -> None:
        """Resume play once the darts have been pulled."""
        self.darts_in_board = 0
        if self.turn.over:
            self._begin_turn()
        self._call_thrower()


def _plain_recap(dart: DartThrown, is_bust: bool) -> str:
    outcome = " and bust" if is_bust else f" for {dart.points}" if dart.points else ""
    return f"{who_hit(dart.player, dart.segment)}{outcome}."
