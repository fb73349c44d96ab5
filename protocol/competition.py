"""A competition: its set-up, the organizer's commands, the entries of its log, and its state."""

from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, model_validator

from boardd.protocol.commands import MAX_SIDES, Player, PlayerOrName, Serial
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, GameName, Input, Name, Output, is_none
from boardd.protocol.topics import TopicLevel

MAX_ENTRANTS = 64
MAX_BOARDS = 64
MAX_LEGS = 9999

Format = Literal["round-robin", "single-elimination", "double-elimination", "groups", "heats"]
Pairing = Literal["singles", "pairs", "blind-draw"]
Seeding = Literal["rating", "listed", "random"]
Stage = Literal["groups", "knock-out", "winners", "losers", "final", "heats"]
Phase = Literal["playing", "paused", "between_weeks", "finished"]
MatchStatus = Literal["waiting", "ready", "postponed", "called", "playing", "finished", "unneeded"]
DecidedBy = Literal["play", "organizer", "walkover", "withdrawal"]

Count = Annotated[int, Field(ge=1, le=MAX_ENTRANTS), AS_NUMBER]
Legs = Annotated[int, Field(ge=0, le=MAX_LEGS), AS_NUMBER]
Boards = Annotated[list[TopicLevel], Field(max_length=MAX_BOARDS)]


class Setup(Input):
    """What the organizer chooses."""

    name: Name = Field(description="The competition's name.")
    format: Annotated[Format, AS_KEYWORD] = Field(description="`groups` ends in a knock-out.")
    players: list[PlayerOrName] = Field(
        max_length=2 * MAX_ENTRANTS,
        description="As in `start`, or a pasted list as one text. They make 2 to 64 entrants.",
    )
    pairing: Annotated[Pairing, AS_KEYWORD] = Field(
        "singles", description="`pairs` go by `team`, or else two by two as they are listed."
    )
    seeding: Annotated[Seeding, AS_KEYWORD] = Field(
        "rating", description="By `rating`, those who have none come last, as they are listed."
    )
    game: GameName = Field(description="As in `start`, for every match.")
    options: dict[str, JsonValue] = Field({}, description="As in `start`, for every match.")
    boards: Boards = Field([], description="Where matches are played. Empty means on any board.")
    groups: Count | None = Field(
        None, description="For `groups`: how many. By default, each has four entrants or five."
    )
    heat_size: Annotated[int, Field(ge=3, le=MAX_SIDES), AS_NUMBER] | None = Field(
        None, description="For `heats`: the most entrants in one. By default 8."
    )
    advance: Count | None = Field(
        None, description="How many go through: by default 2 of a group, or up to half a heat."
    )
    rounds_per_week: Count | None = Field(
        None, description="For `round-robin`: makes it a league, whose weeks the organizer opens."
    )
    home_and_away: bool = Field(
        False,
        description="For `round-robin` and `groups`: everyone meets twice, and is first once.",
    )


class Entrant(Input):
    """A player or a pair. Everything refers to one by its index in `entrants`."""

    name: Name = Field(description="The player's name, or the pair's.")
    players: list[Player] = Field(description="One or two.")
    rating: float | None = Field(None, exclude_if=is_none, description="At the draw.")


class Result(Input):
    """How a match ended. Each list is in the order of the match's `sides`."""

    legs: list[Legs] = Field([], max_length=MAX_SIDES, description="Legs won, in all sets.")
    ranks: list[Count] = Field(
        [], max_length=MAX_SIDES, description="1 for the best, shared if level. By default by legs."
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.legs or self.ranks):
            raise ValueError("give the legs that each side won, or their ranks")
        return self


class Amending(Input):
    """What the commands that can upset later matches share."""

    confirm: list[Serial] = Field(
        [], exclude_if=not_, description="The later matches that may be called off or wiped."
    )


class Walkover(Amending):
    """Award a match of two sides to one of them."""

    type: Literal["walkover"] = "walkover"
    match: Serial = Field(description="The match's number.")
    winner: Serial = Field(description="An index into `entrants`.")


class CorrectResult(Amending):
    """Enter or change a match's result. Whatever its board says later is ignored."""

    type: Literal["correct"] = "correct"
    match: Serial = Field(description="The match's number.")
    result: Result | None = Field(description="Null has the match played afresh.")


class Withdraw(Input):
    """Take an entrant out. Their results stand, and their other matches are walkovers."""

    type: Literal["withdraw"] = "withdraw"
    entrant: Serial = Field(description="An index into `entrants`.")


class Reinstate(Amending):
    """Take back a withdrawal, and the walkovers that came of it."""

    type: Literal["reinstate"] = "reinstate"
    entrant: Serial = Field(description="An index into `entrants`.")


class MoveMatch(Input):
    """Call a match to a board, with its score if it has begun."""

    type: Literal["move"] = "move"
    match: Serial = Field(description="The match's number.")
    board: TopicLevel | None = Field(None, description="By default, another as soon as it is free.")


class Postpone(Input):
    """Hold a match back, with its score, until it is moved, play resumes or a week opens."""

    type: Literal["postpone"] = "postpone"
    match: Serial = Field(description="The match's number.")


class Pause(Input):
    """Call no more matches, and take back the calls of those that have not begun."""

    type: Literal["pause"] = "pause"


class End(Input):
    """Finish early. The results stand, and every match is taken off its board."""

    type: Literal["end"] = "end"


class ResumePlay(Input):
    """Call matches again after a `pause` or an `end`, postponed ones included."""

    type: Literal["resume"] = "resume"


class OpenWeek(Input):
    """Let a league's matches be called, up to those of this week. It also resumes play."""

    type: Literal["open_week"] = "open_week"
    week: Annotated[int, Field(ge=1, le=2 * MAX_ENTRANTS), AS_NUMBER] = Field(description="From 1.")


class UseBoards(Input):
    """Change where matches are played. One that has begun on another board goes on."""

    type: Literal["boards"] = "boards"
    boards: Boards = Field(description="Empty means on any board.")


class Created(Input):
    """The first entry of a log. It holds the draw, so that the fold needs no luck."""

    type: Literal["created"] = "created"
    id: TopicLevel = Field(description="Unique across daemons.")
    organizer: str = Field(description="The daemon that keeps it.")
    setup: Setup = Field(description="As the organizer gave it. A daemon stores no `players`.")
    entrants: list[Entrant] = Field(
        description="The best seed first. A daemon stores ids as names."
    )
    walkover_legs: Legs = Field(description="The legs that a walkover is worth in a table.")


class Called(Input):
    """A match was called to a free board."""

    type: Literal["called"] = "called"
    match: Serial = Field(description="The match's number.")
    board: TopicLevel = Field(description="Where it is to be played.")


class Began(Input):
    """A board began the match that it was called to."""

    type: Literal["began"] = "began"
    call: Serial = Field(description="The call's number.")


class GivenBack(Input):
    """A board has another game on, or no longer has the match that it began."""

    type: Literal["given_back"] = "given_back"
    call: Serial = Field(description="The call's number.")


class Reported(Input):
    """A board finished its match, changed the result, or reopened the match."""

    type: Literal["reported"] = "reported"
    call: Serial = Field(description="The call's number.")
    revision: Serial = Field(description="A report is ignored unless this has risen.")
    result: Result | None = Field(description="Null if an undo has reopened the match.")


OrganizerCommand = (
    Walkover
    | CorrectResult
    | Withdraw
    | Reinstate
    | MoveMatch
    | Postpone
    | Pause
    | End
    | ResumePlay
    | OpenWeek
    | UseBoards
)
# These follow `Created` in a log.
Entry = OrganizerCommand | Called | Began | GivenBack | Reported


class ShownEntrant(Output):
    """An entrant, and how they have fared."""

    name: str = Field(description="The player's name, or the pair's.")
    players: list[str] = Field(description="Their names.")
    rating: float | None = Field(None, exclude_if=is_none, description="At the draw.")
    withdrawn: bool = Field(False, exclude_if=not_, description="They have been withdrawn.")
    place: int | None = Field(
        None, exclude_if=is_none, description="Their final place, once known. It can be shared."
    )


class ShownSide(Output):
    """One side of a match."""

    entrant: int | None = Field(description="An index into `entrants`. Null until it is known.")
    source: str | None = Field(
        None, exclude_if=is_none, description="Such as `Winner of match 3` or `2nd in Group A`."
    )
    from_match: int | None = Field(None, exclude_if=is_none, description="The source's match.")
    legs: int | None = Field(None, exclude_if=is_none, description="Legs won, once finished.")
    rank: int | None = Field(None, exclude_if=is_none, description="Shared in a draw.")


class Dispute(Output):
    """A board's change to a result, held back because later play rests on that result."""

    result: Result | None = Field(description="For `correct`. Null if the match was reopened.")


class ShownMatch(Output):
    """A match, a heat, or a Count-Up between those who are level."""

    number: int = Field(description="From 1. Commands name a match by it.")
    round: int = Field(description="An index into `rounds`.")
    label: str = Field(description="Such as `Semi-final 2` or `Group A, round 1`.")
    status: MatchStatus = Field(description="It is `waiting` for its sides, or for its week.")
    sides: list[ShownSide] = Field(description="In the order of its `start`.")
    group: int | None = Field(None, exclude_if=is_none, description="An index into `tables`.")
    tie_break: bool = Field(False, exclude_if=not_, description="It is a Count-Up.")
    board: str | None = Field(None, exclude_if=is_none, description="Where it is or was played.")
    call: int | None = Field(None, exclude_if=is_none, description="The number of its call.")
    winner: int | None = Field(
        None, exclude_if=is_none, description="An index into `entrants`. A draw has none."
    )
    decided_by: DecidedBy | None = Field(None, exclude_if=is_none, description="Once finished.")
    dispute: Dispute | None = Field(None, exclude_if=is_none, description="For the organizer.")


class ShownRound(Output):
    """A column of the bracket, or a round of the groups."""

    label: str = Field(description="Such as `Quarter-finals` or `Losers' round 2`.")
    stage: Stage = Field(description="A round robin is one group.")
    week: int | None = Field(None, exclude_if=is_none, description="In a league.")


class TableRow(Output):
    """An entrant's line in a table."""

    entrant: int = Field(description="An index into `entrants`.")
    place: int = Field(description="Shared by those who are level.")
    played: int = Field(description="Matches, walkovers included.")
    won: int = Field(description="Matches.")
    drawn: int = Field(description="Matches.")
    lost: int = Field(description="Matches.")
    legs_won: int = Field(description="In all matches.")
    legs_lost: int = Field(description="In all matches.")


class Table(Output):
    """A group's standings."""

    label: str = Field(description="Such as `Group A`.")
    advance: int = Field(description="How many go through. It is 0 in a round robin.")
    final: bool = Field(description="Its matches and tie-breaks are all over.")
    rows: list[TableRow] = Field(description="The best first.")


class CompetitionState(Output):
    """All that a display needs."""

    version: Literal[1] = Field(1, description="Of this format.")
    id: str = Field(description="Unique across daemons.")
    organizer: str = Field(description="The daemon that keeps it.")
    seq: int = Field(description="The number of entries in its log.")
    name: str = Field(description="The competition's name.")
    format: Format = Field(description="As it was set up.")
    game: str = Field(description="Of every match.")
    options: dict[str, Any] = Field(description="Of every match.")
    boards: list[str] = Field(description="Where matches are played. Empty means on any board.")
    phase: Phase = Field(description="Matches are called only while it is `playing`.")
    ended_early: bool = Field(False, exclude_if=not_, description="An `end` finished it.")
    prompt: str = Field(description="One plain sentence on what should happen now.")
    week: int | None = Field(None, exclude_if=is_none, description="A league's open week.")
    weeks: int | None = Field(None, exclude_if=is_none, description="How many a league has.")
    entrants: list[ShownEntrant] = Field(description="The best seed first.")
    winner: int | None = Field(description="An index into `entrants`, once it is finished.")
    rounds: list[ShownRound] = Field(description="Each stage's are in the order of play.")
    tables: list[Table] = Field(description="One for each group.")
    matches: list[ShownMatch] = Field(
        description="By number. Of more than 128 group matches, only those that are on now, next, "
        "recent, postponed or disputed."
    )
    match_count: int = Field(description="How many matches there are in all.")
    finished_count: int = Field(description="How many of those are finished.")
    on_now: list[int] = Field(description="The matches that are called or being played.")
    next: list[int] = Field(description="Up to 8 matches, in the likely order of their calls.")
    recent: list[int] = Field(description="Up to 16 finished matches, the latest first.")

    def name_of(self, side: ShownSide) -> str:
        """Return the entrant's name, or their source while they are not known."""
        return side.source or "" if side.entrant is None else self.entrants[side.entrant].name
