"""What a client may ask of a board."""

import re
from operator import not_
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import from_json

from boardd.protocol.errors import ErrorCode, Refusal, unknown
from boardd.protocol.events import IgnoreReason
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import (
    AS_KEYWORD,
    AS_NUMBER,
    GameName,
    Input,
    Millimetres,
    Name,
    identifier,
    is_none,
)
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Amendment, Cue, Hit
from boardd.protocol.topics import TopicLevel

MAX_COMMAND_BYTES = 64 * 1024
MAX_ID_LENGTH = 128
MAX_SIDES = 16
MAX_PLAYERS = 32
PAGE_SIZE = 100
GAMES_A_PAGE = 20

CommandId = str | int
Serial = Annotated[int, Field(ge=0, lt=2**53), AS_NUMBER]


BotLevel = float | Name
Handicap = Annotated[int, Field(ge=-100_000, le=100_000)] | Literal["auto"]
GivenRating = Annotated[float, Field(ge=1, le=18), AS_NUMBER]


def _as_a_level(given: object) -> object:
    if given is None or (isinstance(given, str) and not re.fullmatch(r"\s*-?[\d.]+\s*", given)):
        return given
    if not re.fullmatch(r"\s*(\d+\.?\d*)\s*", str(given)) or not 1 <= float(str(given)) <= 18:
        raise ValueError("expected a rating from 1 to 18, or a player's name")
    return float(str(given))


class Player(Input):
    """A player. A bare name will do for one who is in no team."""

    name: Name = Field(description="Differs from the other names by more than case.")
    team: Annotated[
        Name | None, BeforeValidator(lambda team: str(team) if type(team) is int else team)
    ] = Field(None, description="Players with the same team form one side.")
    board: TopicLevel | None = Field(None, description="Where they throw, if not on this board.")
    bot: Annotated[BotLevel | None, BeforeValidator(_as_a_level)] = Field(
        None, description="Makes it a bot: a rating from 1 to 18, or the name of a player to match."
    )
    handicap: Annotated[Handicap | None, AS_NUMBER] = Field(
        None,
        description="X01: points off the start. Cricket: marks. `auto` evens out all sides.",
    )
    rating: GivenRating | None = Field(
        None,
        exclude_if=is_none,
        description="What `auto` handicaps take them for, until they have earned a rating.",
    )
    guest: bool = Field(
        False, exclude_if=not_, description="The name is only for this game, and gets no career."
    )

    @property
    def has_career(self) -> bool:
        return not (self.bot or self.guest)


PlayerOrName = Annotated[
    Player,
    BeforeValidator(
        lambda given: {"name": given} if isinstance(given, str) else given,
        json_schema_input_type=str | Player,
    ),
]


# This maps each `type` to its command. A subclass of `Command` registers itself here.
COMMANDS: dict[str, type["Command"]] = {}


class Command(Input):
    """What all commands share."""

    # If true, a board that plays in another board's match sends the command on to that board.
    is_forwarded: ClassVar[bool] = True
    # If true, the command changes nothing, so a link that is only for watching may send it.
    is_query: ClassVar[bool] = False

    type: str
    id: CommandId | None = Field(
        None, description="Echoed in the reply. A board applies each id once, ever."
    )
    if_seq: Serial | None = Field(
        None, exclude=True, description="Refuse it as `stale` unless this is the state's `seq`."
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if isinstance(kind := cls.model_fields["type"].default, str):
            COMMANDS[kind] = cls


class Start(Command):
    """Begin a game. An unfinished one is kept for `resume`."""

    is_forwarded = False

    type: Literal["start"] = "start"
    game: GameName = Field(description="A name that `boardd games` lists.")
    players: list[PlayerOrName] = Field(
        min_length=1,
        max_length=MAX_PLAYERS,
        description="In throwing order; up to 8 sides, or 16 in GG.",
    )
    options: dict[str, JsonValue] = Field({}, description="The game's options.")
    seed: Serial | None = Field(
        None, description="Fixes the luck, so whoever sees it can work out hidden numbers."
    )
    recorded: bool = Field(True, description="It goes into its players' records.")

    @field_validator("players", mode="before")
    @classmethod
    def _has_somebody(cls, players: object) -> object:
        if players == []:
            raise ValueError("add a player first")
        return players


class Throw(Command):
    """What the commands that give a dart share."""

    segment: Segment = Field(description="The bed.")
    x: Millimetres | None = Field(None, description="mm right of the bull.")
    y: Millimetres | None = Field(None, description="mm above the bull.")

    @model_validator(mode="after")
    def _position_is_whole(self) -> Self:
        if (self.x is None) != (self.y is None):
            raise ValueError("give both x and y, or neither")
        return self


class Dart(Throw):
    """Enter a dart. In `takeout`, play goes on first."""

    type: Literal["dart"] = "dart"


class Next(Command):
    """Do what the board's button does."""

    type: Literal["next"] = "next"
    tapped: bool = Field(
        False,
        exclude_if=not_,
        description="A person tapped it. It then skips nobody if the turn has only just changed.",
    )


class Act(Command):
    """Take one of the state's `actions`. Its parameters go beside `name`."""

    model_config = ConfigDict(extra="allow")

    type: Literal["action"] = "action"
    name: str = Field(description="The action.")


class Undo(Command):
    """Take back the last command or board signal of this game, with all that followed from it.

    Straight after a `start`, `rematch` or `abort`, it brings back the game that was put aside.
    """

    type: Literal["undo"] = "undo"


class Redo(Command):
    """Bring back what `undo` took."""

    type: Literal["redo"] = "redo"


class Repair(Command):
    """What the commands that put a numbered dart right share."""

    dart: Serial = Field(description="The dart's number.")
    drop_after: Serial | None = Field(
        None, exclude_if=is_none, description="Also take back all play after this dart."
    )


class Correct(Throw, Repair):
    """Change an earlier dart."""

    type: Literal["correct"] = "correct"


class Insert(Throw, Repair):
    """Add a dart that the board missed."""

    type: Literal["insert"] = "insert"
    dart: Serial = Field(description="The number that the new dart takes.")
    reassign: bool = Field(
        False, exclude_if=not_, description="Later darts go to whoever is then up."
    )


class Remove(Repair):
    """Drop a dart that nobody threw."""

    type: Literal["remove"] = "remove"


class Count(Command):
    """Score a hit that was ignored, at the place where it came."""

    type: Literal["count"] = "count"
    seq: Serial | None = Field(None, description="Of the `ignored` event; by default the latest.")


class SplitTurn(Repair):
    """Say that a dart was already the next player's."""

    type: Literal["split_turn"] = "split_turn"
    dart: Serial = Field(description="The next player's first dart.")


class Join(Command):
    """Add a player to the game, at the end of the order, or bring back one who has left.

    If the game cannot take them in mid-leg, they play from the next leg.
    """

    type: Literal["join"] = "join"
    player: PlayerOrName = Field(
        description="As in `start`. A `team` that names a side or a player joins that side."
    )


class Leave(Command):
    """Take a player out of the game. A side with nobody left stays in `sides`, ranked last."""

    type: Literal["leave"] = "leave"
    player: Name = Field(description="A player's name, or a team's for all of its players.")


class Substitute(Command):
    """Put somebody in a player's place, with its score, handicap and turn, even in mid-turn.

    A player who was replaced can come back as a substitute for the same side.
    """

    type: Literal["substitute"] = "substitute"
    player: Name = Field(description="The player who is replaced.")
    by: PlayerOrName = Field(description="As in `start`, but with no `team` or `handicap`.")


class Concede(Command):
    """Give up the leg or the match. Between legs, the leg is the one that comes next."""

    type: Literal["concede"] = "concede"
    player: Name = Field(description="A team, or any player of the side that gives up.")
    what: Annotated[Literal["leg", "match"], AS_KEYWORD] = Field(
        "leg", description="With several opponents, they play on for it."
    )


class Rematch(Command):
    """Begin the last game afresh, with whoever has not left it. The next side starts."""

    type: Literal["rematch"] = "rematch"


class Abort(Command):
    """Put the game away. An unfinished one is kept for `resume`."""

    type: Literal["abort"] = "abort"


class Resume(Command):
    """Go back to an unfinished game, with its undo history."""

    is_forwarded = False

    type: Literal["resume"] = "resume"
    game_id: Serial | None = Field(None, description="By default, the one put aside last.")


class Discard(Command):
    """Delete an unfinished game that has been put aside. It cannot be undone."""

    is_forwarded = False

    type: Literal["discard"] = "discard"
    game_id: Serial = Field(description="The game.")


class Release(Command):
    """Let go of the hardware, so that a phone app can have it. The game stays as it is."""

    is_forwarded = False

    type: Literal["release"] = "release"


class Reclaim(Command):
    """Take the hardware back after `release`, and read its map again."""

    is_forwarded = False

    type: Literal["reclaim"] = "reclaim"


class Relay(Command):
    """What one daemon sends another in a match that spans boards."""

    is_forwarded = False

    type: Literal["relay"] = "relay"
    board: TopicLevel = Field(description="Where the signal came.")
    game_id: Serial = Field(description="The match that it is for.")
    signal: Hit | Cue | Amendment = Field(description="After that board's hit filter.")
    ignored: IgnoreReason | None = Field(
        None, exclude_if=is_none, description="Why that filter dropped it, if so."
    )
    age: float = Field(0, ge=0, description="Seconds since it came.")
    gap: float | None = Field(
        None, ge=0, description="Seconds since the last signal that passed that filter, if known."
    )
    takeout_seconds: float = Field(ge=0, le=120, description="That board's setting.")
    waits_for_button: bool = Field(description="That board's `turn_change` is `button`.")


class FetchEvents(Command):
    """Fetch past events, 100 at a time. The reply has `events` and `more`."""

    is_forwarded = False
    is_query = True

    type: Literal["events"] = "events"
    since: Serial = Field(0, description="The last `seq` that you have.")


class FetchDarts(Command):
    """List this game's darts, 100 at a time. The reply has `darts` and `more`."""

    is_query = True

    type: Literal["darts"] = "darts"
    since: Serial | None = Field(None, description="List after this dart; by default the last 100.")


class FetchUnfinished(Command):
    """List the games that were put aside with some play in them, 20 at a time, in `games`."""

    is_forwarded = False
    is_query = True

    type: Literal["unfinished"] = "unfinished"
    before: Serial | None = Field(None, description="The `left` of the last game that you have.")


class BadCommand(Refusal):
    """A payload is not a valid command. Its id, if one could be read, is kept for the reply."""

    def __init__(
        self,
        message: str,
        code: ErrorCode,
        command_id: CommandId | None = None,
        field: str | None = None,
    ) -> None:
        super().__init__(message, code, field=field)
        self.command_id = command_id


def already_applied(command_id: CommandId) -> Refusal:
    return Refusal(f"a command with the id {command_id!r} was already applied", "duplicate")


def parse_command(payload: bytes) -> Command:
    if len(payload) > MAX_COMMAND_BYTES:
        raise BadCommand(f"a command can have at most {MAX_COMMAND_BYTES} bytes", "too_large")
    try:
        fields = from_json(payload.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise BadCommand(f"not JSON in UTF-8: {error}", "malformed") from None
    if not isinstance(fields, dict):
        raise BadCommand('a command is a JSON object, such as {"type": "undo"}', "malformed")
    return build_command(fields)


def build_command(fields: dict[str, Any]) -> Command:
    command_id = fields.get("id")
    if command_id is not None and (
        type(command_id) not in (str, int) or len(str(command_id)) > MAX_ID_LENGTH
    ):
        message = f"an id must be text or a whole number, of at most {MAX_ID_LENGTH} characters"
        raise BadCommand(message, "invalid", field="id")
    if "type" not in fields:
        raise BadCommand("a command must have a `type`", "invalid", command_id, "type")
    kind = identifier(str(fields["type"]))
    if kind not in COMMANDS:
        raise BadCommand(
            unknown("command", fields["type"], COMMANDS), "invalid", command_id, "type"
        )
    try:
        return COMMANDS[kind].model_validate({**fields, "type": kind})
    except ValidationError as error:
        refusal = refusal_for(error)
        raise BadCommand(str(refusal), refusal.code, command_id, refusal.field) from None
