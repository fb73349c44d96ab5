"""What a competition's daemon and the boards tell each other.

Each message says the whole of what its sender wants or knows, so any may be lost or repeated.
"""

from typing import Annotated

from pydantic import Field, StringConstraints

from boardd.protocol.commands import Serial, Start
from boardd.protocol.competition import MAX_BOARDS, Result
from boardd.protocol.models import Name, Output
from boardd.protocol.topics import TopicLevel

# This is a match of some 3,500 darts.
MAX_PROGRESS_LENGTH = 128 * 1024
MAX_VOID_CALLS = 1024
MAX_REPORTED_CALLS = 16

# It stands for one call of one match to one board.
Token = Annotated[str, StringConstraints(pattern=r"^\d{1,9}-[0-9a-f]{8}$")]
Sentence = Annotated[str, StringConstraints(max_length=500)]
# This is a match so far: its entries in the journal, compressed.
Progress = Annotated[str, StringConstraints(max_length=MAX_PROGRESS_LENGTH)]


class BoardCall(Output):
    """A match that a board is to play, or is playing."""

    token: Token
    board: TopicLevel
    match: Serial
    label: Sentence
    start: Start
    progress: Progress | None = None  # of a match that has been moved, until it goes on


class VoidCall(Output):
    """A call that was taken back. Its board deletes whatever it has played of the match."""

    token: Token
    match: Serial
    keeps_result: bool  # The match is not played elsewhere, so a finished game may stay.


class Calls(Output):
    """What a competition wants of the boards."""

    organizer: Sentence
    name: Name
    wants_boards: bool
    calls: list[BoardCall] = Field(max_length=4 * MAX_BOARDS)
    void: list[VoidCall] = Field(max_length=MAX_VOID_CALLS)
    problems: dict[TopicLevel, Sentence] = Field(max_length=4 * MAX_BOARDS)


class CallReport(Output):
    """What a board has made of a call."""

    token: Token
    is_given_back: bool = False
    revision: Serial = 0  # It rises with each change to the match.
    result: Result | None = None
    progress: Progress | None = None


class BoardReport(Output):
    """What a board tells a competition."""

    organizer: Sentence  # as its calls name it
    is_free: bool
    has_game_on: bool
    problem: Sentence | None
    calls: list[CallReport] = Field(max_length=MAX_REPORTED_CALLS)  # the oldest first
