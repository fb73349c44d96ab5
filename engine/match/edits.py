"""The few ways in which any entry changes a match. The journal stores these, not the commands."""

from typing import Literal, NamedTuple

from boardd.engine.match.judgements import IgnoredHit, Judgement, Reading
from boardd.engine.match.moves import Move
from boardd.protocol.commands import Player


class Tail(NamedTuple):
    """These moves replace all those in the log from the index `start` on."""

    start: int
    moves: list[Move]


class HitIgnored(NamedTuple):
    # This is the `seq` of the hit's `ignored` event.
    seq: int
    hit: IgnoredHit


class SignalJudged(NamedTuple):
    # The name is empty for the board that keeps the match.
    board: str
    judgement: Judgement
    revised: tuple[Reading, ...] = ()  # the new readings of that board's latest earlier signals


class Newcomer(NamedTuple):
    """A player is added to the roster, so that moves can give them by number."""

    player: Player


# `join` makes the last two changes one for undo. After `confirm`, no judgement can be revised.
Edit = Tail | HitIgnored | SignalJudged | Newcomer | Literal["undo", "redo", "join", "confirm"]
