"""What the games share that are played on 1 in round one, 2 in round two, with a score for each."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import Field

from boardd.engine.game import Game
from boardd.engine.game.leg import OptionsT
from boardd.protocol.state import Detail


class ScorecardSide(Detail):
    card: list[int] = Field(description="What it has scored in each round so far.")


class ScorecardGame(Game[OptionsT]):
    """A side's score is the sum of its card."""

    side_detail_model = ScorecardSide
    # A side gets this for a round in which it does not throw, such as one before it joined.
    missed_round: ClassVar[int] = 0

    def set_up(self) -> None:
        self.cards: list[list[int]] = [[] for _ in self.sides]

    def add_side(self, side: int) -> None:
        self.cards.append([self.missed_round] * (self.round - 1))

    def write_on_card(self, score: int) -> None:
        """Set the thrower's score for this round."""
        card = self.cards[self.turn.side]
        self._fill_up(card)
        card[-1] = score

    def round_thrown(self) -> None:
        for card in self.cards:
            self._fill_up(card)
        if self.is_over():
            self.finish_after_last_round()

    @abstractmethod
    def is_over(self) -> bool:
        """Return whether the round that has just been thrown was the last."""

    def _fill_up(self, card: list[int]) -> None:
        card += [self.missed_round] * (self.round - len(card))

    def score(self, side: int) -> int:
        return sum(self.cards[side])

    def side_detail(self, side: int) -> ScorecardSide:
        return ScorecardSide(card=self.cards[side])
