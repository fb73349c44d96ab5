"""What happened, for loggers and callers."""

from operator import not_
from typing import Any, Literal

from pydantic import Field

from boardd.protocol.models import Output, is_none
from boardd.protocol.segments import Ring, Segment

IgnoreReason = Literal["repeat", "stuck", "startup", "takeout", "deciding", "no_game", "waiting"]
RevisionKind = Literal[
    "undo", "redo", "correct", "insert", "remove", "count", "split_turn", "revise"
]
AwardName = str


class Event(Output):
    """What all events share."""

    seq: int = Field(0, description="From 1 on each board, without gaps.")
    type: str
    time: float = Field(0, description="Unix time by the daemon's clock. Order by `seq`, not this.")


class ThrowerEvent(Event):
    side: int = Field(description="An index into the state's `sides`.")
    player: str = Field(description="The thrower.")


class Started(Event):
    """A game began. This event's `seq` is the game's id."""

    type: Literal["started"] = "started"
    game: str = Field(description="The game's name.")
    sides: list[list[str]] = Field(description="The players of each side.")
    options: dict[str, Any] = Field(description="Its options, defaults included.")


class PlayerUp(ThrowerEvent):
    """A player may throw."""

    type: Literal["next"] = "next"
    round: int = Field(description="The round.")


class DartThrown(ThrowerEvent):
    """A dart counted."""

    type: Literal["dart"] = "dart"
    n: int = Field(description="Its number in the match.")
    segment: Segment = Field(description="The bed.")
    number: int = Field(description="1 to 20; 25 for a bull; 0 for a miss.")
    multiplier: int = Field(description="1 to 3; 0 for a miss.")
    ring: Ring = Field(description="The ring, as exactly as the board reports it.")
    value: int = Field(description="Number times multiplier.")
    points: int = Field(0, description="What it scored in this game.")
    marks: int = Field(0, description="Its Cricket marks that closed or scored.")
    cork: bool = Field(False, exclude_if=not_, description="A cork's, so it is in no statistic.")
    x: float | None = Field(None, exclude_if=is_none, description="mm right of the bull, if known.")
    y: float | None = Field(None, exclude_if=is_none, description="mm above the bull, if known.")


class TurnEnded(ThrowerEvent):
    """A turn ended, other than by a bust."""

    type: Literal["turn"] = "turn"
    darts: list[Segment] = Field(description="Its darts.")
    total: int | float = Field(description="Points that it scored.")
    marks: int = Field(description="Its Cricket marks that closed or scored.")
    awards: list[AwardName] = Field(description="What it earned.")


class Award(ThrowerEvent):
    """A turn earned an award. It follows that turn's event."""

    type: Literal["award"] = "award"
    award: AwardName = Field(description="Its name, such as `ton_80`. A plugin may add its own.")
    title: str = Field("", description="What people call it, such as `Ton 80`.")


class Bust(ThrowerEvent):
    """A turn ended in a bust, and scores nothing."""

    type: Literal["bust"] = "bust"
    darts: list[Segment] = Field(description="Its darts.")


class ActionTaken(ThrowerEvent):
    """A player declared an action."""

    type: Literal["action"] = "action"
    name: str = Field(description="The action.")
    parameters: dict[str, Any] = Field(description="Its parameters.")


class Call(Event):
    """A moment that only some games have. Each game's page lists its own."""

    type: Literal["call"] = "call"
    call: str = Field(description="Such as `knockout` or `touchdown`.")
    side: int = Field(description="The side that it is about.")
    points: int = Field(description="What it gave that side, if anything.")


class Joined(Event):
    """A player joined the game, or came back to it."""

    type: Literal["joined"] = "joined"
    side: int = Field(description="Their index in `sides`. If they wait, it may not be there yet.")
    player: str = Field(description="The player.")
    waits: bool = Field(description="They play only from the next leg.")
    message: str = Field(description="What happened, in a sentence.")


class Left(Event):
    """A player or a whole team left the game."""

    type: Literal["left"] = "left"
    side: int = Field(description="Their index in `sides`.")
    players: list[str] = Field(description="Those who left.")
    message: str = Field(description="What happened, in a sentence.")


class Substituted(Event):
    """Somebody took a player's place."""

    type: Literal["substituted"] = "substituted"
    side: int = Field(description="Their index in `sides`.")
    player: str = Field(description="The player who was replaced.")
    by: str = Field(description="The substitute.")
    message: str = Field(description="What happened, in a sentence.")


class Conceded(Event):
    """A side gave up the leg or the match."""

    type: Literal["conceded"] = "conceded"
    side: int = Field(description="Its index in `sides`.")
    what: Literal["leg", "match"] = Field(description="What it gave up.")
    message: str = Field(description="What happened, in a sentence.")


class LegStarted(Event):
    """A leg of a medley began. The darts that follow are this game's, except for a cork's."""

    type: Literal["leg_started"] = "leg_started"
    leg: int = Field(description="From 1.")
    game: str = Field(description="The game's name.")
    options: dict[str, Any] = Field(description="Its options, defaults included.")


class LegEnded(Event):
    """A leg ended."""

    type: Literal["leg"] = "leg"
    winner: int | None = Field(description="The side that won it. Null in a draw.")
    set: int = Field(description="The set.")
    leg: int = Field(description="The leg within that set.")
    won_set: bool = Field(description="It also decided the set.")


class Finished(Event):
    """The match ended, or a repair or an undo changed its result."""

    type: Literal["finished"] = "finished"
    winner: int | None = Field(description="The side that won. Null in a draw.")
    name: str | None = Field(None, description="The winning side's name.")
    ranks: list[int] = Field(description="Each side's rank.")


class PersonalBest(Event):
    """A drill ended with its player's best result yet. It comes again if a repair changes that."""

    type: Literal["personal_best"] = "personal_best"
    player: str = Field(description="The player.")
    figure: str = Field(description="What the result is called, such as `Score`.")
    result: int | float = Field(description="The new best.")
    previous: int | float = Field(description="The best that it beat.")


class Ignored(Event):
    """A hit did not score. `count` scores it after all."""

    type: Literal["ignored"] = "ignored"
    segment: Segment = Field(description="The bed.")
    reason: IgnoreReason = Field(description="Why.")
    dart: int | None = Field(
        None, exclude_if=is_none, description="If it had counted and is taken back, its number."
    )


class Revised(Event):
    """Earlier play changed. `revise` is the referee's doing. `darts` lists play as it stands."""

    type: RevisionKind
    dart: int = Field(description="Darts before this number are as they were.")
    darts: int = Field(description="How many darts the match now has.")
    segment: Segment | None = Field(
        None, exclude_if=is_none, description="The bed that `correct`, `insert` or `count` gave."
    )
    message: str | None = Field(
        None, exclude_if=is_none, description="What changed, in a sentence, if no command asked."
    )


class Ready(ThrowerEvent):
    """The state's `ready` came true. A board that never makes anybody wait does not send it."""

    type: Literal["ready"] = "ready"


class Wait(Event):
    """The state's `ready` turned false, as the board that is due is away or is starting up."""

    type: Literal["wait"] = "wait"


class NextIgnored(Event):
    """The button or a `next` changed nothing, so that nobody is skipped."""

    type: Literal["next_ignored"] = "next_ignored"
    again_is_a_miss: bool = Field(
        False,
        exclude_if=not_,
        description="The sides alternate dart by dart, so another enters a miss for whoever is up.",
    )


class Aborted(Event):
    """A game was put away."""

    type: Literal["aborted"] = "aborted"
    game_id: int = Field(description="The game.")


class Resumed(Event):
    """An unfinished game is in play again."""

    type: Literal["resumed"] = "resumed"
    game_id: int = Field(description="The game.")


class Discarded(Event):
    """An unfinished game was deleted."""

    type: Literal["discarded"] = "discarded"
    game_id: int = Field(description="The game.")


class MenuChanged(Event):
    """The board's menu opened, went to another page, or closed."""

    type: Literal["menu"] = "menu"
    page: str | None = Field(description="The state's `menu.page`. Null once it has closed.")
    chosen: str | None = Field(
        None, exclude_if=is_none, description="The label of the choice that led here."
    )


class FreeThrow(Event):
    """A dart was thrown between games. It follows that hit's `ignored` event."""

    type: Literal["free_throw"] = "free_throw"
    darts: list[Segment] = Field(description="The hand so far. Empty once it is cleared.")
    total: int = Field(description="What they add up to.")


class UpNextChanged(Event):
    """A competition's match was called to this board, or a call was taken or given back."""

    type: Literal["up_next"] = "up_next"
    match: int | None = Field(description="The state's `up_next.match`. Null if it has none.")
    message: str | None = Field(
        None, exclude_if=is_none, description="Why a match has just left this board."
    )


EVENTS: tuple[type[Event], ...] = (
    Started,
    PlayerUp,
    DartThrown,
    TurnEnded,
    Award,
    Bust,
    ActionTaken,
    Call,
    Joined,
    Left,
    Substituted,
    Conceded,
    LegStarted,
    LegEnded,
    Finished,
    PersonalBest,
    Ignored,
    NextIgnored,
    Revised,
    Ready,
    Wait,
    Aborted,
    Resumed,
    Discarded,
    MenuChanged,
    FreeThrow,
    UpNextChanged,
)
