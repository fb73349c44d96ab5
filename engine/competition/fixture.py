"""One match of a competition, as it stands."""

from typing import NamedTuple, Self

from boardd.protocol.competition import DecidedBy, Dispute, MatchStatus, Result
from boardd.protocol.errors import Refusal


class Score(NamedTuple):
    """Both are in the order of the fixture's entrants. `legs` is empty if nobody gave them."""

    ranks: tuple[int, ...]
    legs: tuple[int, ...]

    @classmethod
    def of(cls, result: Result, sides: int) -> Self:
        for name, given in ("legs", result.legs), ("ranks", result.ranks):
            if given and len(given) != sides:
                message = f"give {name} for each of the match's {sides} sides"
                raise Refusal(message, "invalid", field=f"result.{name}")
        order = result.ranks or [-legs for legs in result.legs]
        ranks = tuple(1 + sum(other < own for other in order) for own in order)
        return cls(ranks, tuple(result.legs))

    @property
    def winning_side(self) -> int | None:
        return self.ranks.index(1) if self.ranks.count(1) == 1 else None


class Fixture(NamedTuple):
    number: int
    contest: int
    round: int
    label: str
    # This is 1 for a Count-Up between those who are level, 2 if that left them level, and so on.
    tie_break: int = 0
    entrants: tuple[int, ...] = ()
    status: MatchStatus = "waiting"
    board: str | None = None
    # Only this call's reports are heeded, and only those above this revision.
    call: int | None = None
    revision: int = -1
    # A match that was taken off a board has the call whose darts it is to go on from.
    continues: int | None = None
    avoided_board: str | None = None
    score: Score | None = None
    decided_by: DecidedBy | None = None
    decided_at: int = 0
    dispute: Dispute | None = None

    @property
    def is_on_board(self) -> bool:
        return self.status in ("called", "playing")

    @property
    def has_result(self) -> bool:
        """A withdrawal's walkover is not counted, as it follows from other facts."""
        return self.decided_by not in (None, "withdrawal")

    @property
    def has_begun(self) -> bool:
        return self.status == "playing" or self.continues is not None or self.has_result

    def afresh(self, entrants: tuple[int, ...], status: MatchStatus = "ready") -> "Fixture":
        plain = self.number, self.contest, self.round, self.label, self.tie_break
        return Fixture(*plain, entrants, status)

    def off_board(self, status: MatchStatus = "ready") -> "Fixture":
        continues = self.call if self.status == "playing" else self.continues
        return self.afresh(self.entrants, status)._replace(continues=continues)

    def decided(self, score: Score, by: DecidedBy, at: int = 0) -> "Fixture":
        finished = self.afresh(self.entrants, "finished")
        board = self.board if self.has_begun else None
        return finished._replace(board=board, score=score, decided_by=by, decided_at=at)
