"""What changes a board's games: a command, or one of these, which the daemon makes itself."""

from typing import NamedTuple

from boardd.engine.match.judgements import Judgement, Reading
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol.commands import Act, Command, Correct, Dart, Next, Player, Remove
from boardd.protocol.events import IgnoreReason
from boardd.protocol.signals import Cue, Hit


class Judged(NamedTuple):
    """A board's signal, with the referee's reading of it."""

    signal: Hit | Cue
    reading: Reading
    # The reason is used only if the hit does not count.
    reason: IgnoreReason = "takeout"
    # The name is empty for the board that keeps the match.
    board: str = ""
    gap: float | None = None  # seconds since the signal before; None if it cannot be revised


class Revision(NamedTuple):
    """A signal made the referee read the ones before it differently."""

    # This is the signal as it would be read without the revision. An undo returns to it.
    unrevised: Judged
    reading: Reading
    # These are the earlier signals with their new readings, from the first one that changes.
    earlier: list[Judgement]
    is_out_of_turn: bool = False  # hits that no longer count were darts, but nobody's to throw


class Ignore(NamedTuple):
    """A hit or a press that changes nothing, and is no evidence of anything."""

    signal: Hit | Cue
    reason: IgnoreReason


class TakeBackDart(NamedTuple):
    """A run of presses asked for the last dart back. The first of them came at `since`."""

    since: int


class TakeBackTo(NamedTuple):
    """The latest hits only opened the menu. Before them, the game had this many `changes`."""

    changes: int


class Amended(NamedTuple):
    """The board itself changed or withdrew a dart."""

    repair: Correct | Remove


class ByBot(NamedTuple):
    """A bot's move. It follows from the entry before, so one undo takes back both."""

    move: Dart | Act | Next


class TakeNewcomer(NamedTuple):
    """Somebody had joined the match. The journal holds one such player in an entry."""

    player: Player


class TakeMoves(NamedTuple):
    """The match, which has only just been started here, goes on as `source` stands."""

    source: Scoresheet


class TakeBackAll(NamedTuple):
    """The match is played elsewhere, so this copy must lose its result."""


Transfer = TakeNewcomer | TakeMoves | TakeBackAll
Entry = (
    Command | Transfer | Judged | Revision | Ignore | TakeBackDart | TakeBackTo | Amended | ByBot
)
