"""A medley's choice leg: the cork's winner takes the first throw or the choice of game."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from boardd.engine.actions import Action, narrowed
from boardd.engine.game import Game
from boardd.engine.match.cork import Nearest, OpeningCork, nearest
from boardd.engine.words import listed
from boardd.protocol.errors import unknown
from boardd.protocol.models import GameName
from boardd.protocol.state import CorkPurpose

NOT_YET = "the cork comes first"


class ThrowFirst(Action):
    """Throw first, and let your opponent choose the game."""

    name = "throw_first"

    @classmethod
    def why_not(cls, game: "ChoiceCork") -> str | None:
        if game.winner is None:
            return NOT_YET
        return None if game.is_first_throw_open else "only the game is left to choose"

    def apply(self, game: "ChoiceCork") -> None:
        game.take_first_throw()


class ChooseGame(Action):
    """Choose the game of this leg."""

    name = "choose_game"
    game: GameName = Field(description="One of the medley's games.")

    @classmethod
    def why_not(cls, game: "ChoiceCork") -> str | None:
        return NOT_YET if game.winner is None else None

    @classmethod
    def help_now(cls, game: "ChoiceCork") -> str:
        if game.is_first_throw_open:
            return f"Choose the game, and let {game.sides[game.opponent].name} throw first."
        return super().help_now(game)

    @classmethod
    def parameters(cls, game: "ChoiceCork") -> dict[str, Any]:
        lines = {key: f"Play {title}." for key, title in game.titles.items()}
        return narrowed(cls, required=("game",), game=lines)

    def rule_against(self, game: "ChoiceCork") -> str | None:
        if game.winner is None or self.game in game.titles:
            return self.why_not(game)
        return unknown("game", self.game, game.titles)

    def apply(self, game: "ChoiceCork") -> None:
        game.choose(self.game)


class ChoiceCork(OpeningCork):
    """Whichever its winner does not take goes to the opponent. A side alone only chooses."""

    purpose: ClassVar[CorkPurpose] = "choice"
    prize = "for the choice of game or the first throw"
    actions = (Nearest, ThrowFirst, ChooseGame)

    def __init__(self, leg_game: Game[Any], titles: Mapping[str, str]) -> None:
        # These are the games on offer, by the names that `choose_game` takes.
        self.titles = titles
        self.chosen: str | None = None
        self._takes_first_throw: int | None = None
        super().__init__(leg_game, None)
        if len(self.contenders) == 1:
            self.winner = self.contenders[0]
            self.decide()

    def won(self, side: int, told: str) -> None:
        self.recap = f"{told}."
        self._ask(side)

    def _ask(self, side: int) -> None:
        self.end_turn(to=side, pull=False)
        self.decide()

    @property
    def is_first_throw_open(self) -> bool:
        return self._takes_first_throw is None and len(self.sides_in) > 1

    @property
    def opponent(self) -> int:
        """This is the chooser's opponent: of several, the one who came second in the cork."""
        others = [side for side in self.sides_in if side != self.turn.side] or self.sides_in
        darts = {seat.side: dart for seat, dart in self.darts.items() if seat.side in others}
        return (nearest(darts) if darts else others)[0]

    def take_first_throw(self) -> None:
        self._takes_first_throw, other = self.turn.side, self.opponent
        self.recap = f"{self.turn.player} throws first, so {self.sides[other].name} has the choice."
        self._ask(other)

    def choose(self, game: str) -> None:
        first = self.opponent if self._takes_first_throw is None else self._takes_first_throw
        self.chosen, name = game, self.sides[first].name
        self.recap = f"{self.turn.player} chose {self.titles[game]}, and {name} throws first."
        self.finish(winner=first)

    def usual_choice(self) -> Action | None:
        if self.winner is None:
            return None
        if self.is_first_throw_open:
            return ThrowFirst()
        return ChooseGame(game=next(iter(self.titles)))

    def side_left(self, side: int) -> None:
        if self.winner is None:
            super().side_left(side)
        elif side == self._takes_first_throw:
            self._takes_first_throw = None

    def skip_turn(self) -> None:
        if self.winner is None:
            super().skip_turn()
        else:
            self._ask(self.opponent)

    def prompt(self) -> str:
        if self.winner is None:
            return super().prompt()
        player, (usual, *others) = self.turn.player, self.titles.values()
        if self.is_first_throw_open:
            usual, others = "the first throw", [usual, *others]
        if self.is_entered:
            return f"{player}, choose {listed([usual, *others], 'or')}."
        return f"{player}, press the button for {usual}, or choose {listed(others, 'or')}."

    def asks_for_a_choice(self) -> bool:
        return self.winner is not None or super().asks_for_a_choice()
