"""The game under one reading of the signals, as far as it matters at one board."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from boardd.engine.game import Game
from boardd.engine.match.judgements import Reading
from boardd.engine.match.match import Match
from boardd.engine.match.play import Play
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import Phase

IsHere = Callable[[str], bool]


class Position:
    """A summary of a match for one board. After `freeze`, changes to the match do not reach it."""

    def __init__(self, match: Match | None, is_here: IsHere) -> None:
        """`is_here` says whether a player throws at this board."""
        self._match, self._is_here = match, is_here
        self._frozen = b""
        self.phase: Phase = match.phase if match else "idle"
        self.player = ""  # who throws next
        self.takes_dart = self.takes_press = self.is_in_hand = self.has_darts = False
        self.hand_can_end_early = True
        self.is_worth_stopping = False  # a sensible thrower would leave the rest unthrown
        self.alternates = False  # the turn passes after each dart of this hand
        self.hand_size = self._darts = self._darts_left = self.legs_played = 0
        self.result: object = None
        if not match:
            return
        game, self._darts = match.game, match.darts
        self.result = *match.legs_won, *match.sets_won, *(match.ranks or ())
        self.legs_played = match.legs_played
        if self.phase == "finished":
            return
        self.player = match.due.player
        is_due = is_here(self.player)
        self.takes_dart = is_due and (self.phase == "takeout" or game.takes_dart())
        self.has_darts = is_here(game.turn.player)  # the latest were thrown at this board
        self.takes_press = is_due or self.has_darts
        self.is_in_hand = is_due and self.phase == "throwing" and game.darts_in_board > 0
        self.hand_can_end_early = game.hand_can_end_early
        self.is_worth_stopping = (
            game.button == "stop" and self.is_in_hand and game.bot_choice() is not None
        )
        self.alternates = is_due and game.has_passed_without_a_pull
        self.hand_size = min(game.options.darts_in_hand, game.darts_per_turn)
        self._darts_left = game.darts_left_in_hand

    @property
    def darts_left(self) -> int:
        """Return how many more darts will be thrown before the pull."""
        if not self.is_in_hand or self.hand_can_end_early:
            return self._darts_left * self.is_in_hand
        # Where turns share a hand, only the rules know where it ends.
        return max(0, self.after_hand._darts - self._darts)

    @cached_property
    def after_hand(self) -> "Position":
        """Return the position once any darts that are left in hand have missed."""
        ended = self.after(Cue.TAKEOUT, Reading.ENDS_HAND) if self.is_in_hand else self
        return ended or Position(None, self._is_here)

    @cached_property
    def after_a_miss(self) -> "Position":
        return self.after(Hit.on(MISS), Reading.COUNTS) or Position(None, self._is_here)

    @cached_property
    def target(self) -> Segment | None:
        """Return the bed that the game tells the next thrower to aim at."""
        if not self.takes_dart:
            return None
        with suppress(Exception):
            # Where there are secrets, a pull that is tried as a dart may uncover a new target.
            if (game := self._game_due()).secret_numbers() is None:
                return game.targets()[0].segment
        return None

    def is_secret(self, bed: Segment) -> bool:
        """Say whether the players cannot know what a dart in this bed would do."""
        with suppress(Exception):
            return bed.number in (self._game_due().secret_numbers() or ())
        return False

    def _game_due(self) -> Game[Any]:
        match: Match = self._match or pickle.loads(self._frozen)
        return match.after_takeout() if self.phase == "takeout" else match.game

    def freeze(self) -> bytes:
        if self._match:
            self._frozen, self._match = pickle.dumps(self._match), None
        return self._frozen

    def after(self, signal: Hit | Cue, reading: Reading) -> "Position | None":
        """Return the position after a signal, or None if the rules do not allow that reading."""
        if reading is Reading.IGNORED:
            return self
        play = Play(pickle.loads(self.freeze()))
        try:
            play.follow(0, signal, reading)
            play.match.take_events()
            return Position(play.match, self._is_here)
        except Exception:
            # This game is only hypothetical, so a plugin's fault in it must not stop the real one.
            return None

    def takes_a_win_from(self, other: "Position") -> bool:
        return self.result != other.result and self.legs_played <= other.legs_played
