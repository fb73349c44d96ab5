"""The whole of a game, as a display needs it."""

from operator import not_
from typing import Any, Literal

from pydantic import ConfigDict, Field, SerializeAsAny

from boardd.protocol.models import Output, is_none
from boardd.protocol.segments import Segment

Phase = Literal["idle", "throwing", "deciding", "takeout", "finished"]
CorkPurpose = Literal["start", "choice", "settle"]


class Detail(Output):
    """What only one game has. Each game declares its own fields."""

    model_config = ConfigDict(extra="allow")


class ThrownDart(Output):
    """A dart of this turn."""

    n: int = Field(description="Its number, from 1 through the whole match.")
    segment: Segment = Field(description="The bed.")
    x: float | None = Field(None, exclude_if=is_none, description="mm right of the bull, if known.")
    y: float | None = Field(None, exclude_if=is_none, description="mm above the bull, if known.")


class Thrower(Output):
    """A player, and the side that they throw for."""

    side: int = Field(description="An index into `sides`.")
    player: str = Field(description="The player's name.")


class TurnState(Thrower):
    """The turn in hand. In `takeout` and `finished`, the one just thrown."""

    darts: list[ThrownDart] = Field(description="Its darts so far.")
    darts_left: int = Field(description="Darts still to throw in it.")
    total: int | float = Field(description="Points that it has scored.")
    bust: bool = Field(description="It ended in a bust.")
    next: Thrower | None = Field(description="In `takeout`, who follows.")


class SideState(Output):
    """A player or a team."""

    name: str = Field(description="The team's name, or the player's.")
    players: list[str] = Field(description="Its players.")
    score: int | float = Field(description="The game's main figure in this leg.")
    handicap: int = Field(0, exclude_if=not_, description="What it was given at the start.")
    rank: int | None = Field(description="1 for the best, once decided. Level sides share a rank.")
    legs: int = Field(description="Legs won in this set.")
    sets: int = Field(description="Sets won.")
    detail: SerializeAsAny[Detail] = Field(description="The game's own fields for a side.")
    stats: dict[str, float] = Field(description="Over the match, such as `ppd` or `mpr`.")


class Target(Output):
    """A bed worth aiming at."""

    segment: Segment = Field(description="The bed.")
    purpose: str = Field(description="What a hit does, such as `score`, `close` or `finish`.")


class Zone(Output):
    """Beds that would do the same thing if the thrower hit them now."""

    effect: Literal["gain", "harm"] = Field(description="For the thrower.")
    label: str = Field(description="What a hit does, in a word or three, such as `First down`.")
    segments: list[Segment] = Field(description="The beds. `S20` stands for both singles.")
    side: int | None = Field(None, exclude_if=is_none, description="Whose beds they are, if any.")


class LegalAction(Output):
    """Something that a player may declare now."""

    name: str = Field(description="For the `action` command.")
    help: str = Field("", description="What it would do, in a line for a player.")
    parameters: dict[str, Any] = Field(description="A JSON Schema of its parameters.")


class CorkDart(Thrower):
    """A dart of a cork."""

    n: int = Field(description="Its number, from 1 through the whole match.")
    segment: Segment = Field(description="The bed.")
    mm: float | None = Field(None, exclude_if=is_none, description="From the centre, if known.")


class CorkState(Output):
    """One dart each at the bull."""

    purpose: CorkPurpose = Field(
        description="Its winner starts the leg, has a choice leg's first pick, or wins the leg."
    )
    darts: list[CorkDart] = Field(description="Level darts stay until the next is thrown.")
    winner: int | None = Field(description="An index into `sides`, once it is won.")


class MedleyLegState(Output):
    """A leg of a medley."""

    game: str | None = Field(description="The game's name. Null until a choice is made.")
    title: str = Field(description="What players call it, such as `701`.")
    choice: bool = Field(False, exclude_if=not_, description="It is a choice leg.")
    winner: int | None = Field(description="An index into `sides`. Null if drawn or unplayed.")


class MedleyState(Output):
    """Where a medley stands."""

    legs: list[MedleyLegState] = Field(description="All of them, even those that are not needed.")
    played: int = Field(description="This many are over.")
    options: dict[str, Any] | None = Field(
        None, exclude_if=is_none, description="The medley's own options, once it is finished."
    )


class MenuChoice(Output):
    """Something that a hit chooses in the menu."""

    number: int = Field(description="Any bed of this number chooses it. 25 is the bull.")
    label: str = Field(description="What it is, in a few words.")
    help: str = Field("", exclude_if=not_, description="What it would do, in a line.")


class Menu(Output):
    """The page of the board's menu that is open."""

    page: str = Field(description="Its kind, such as `home`, `games`, `wait` or `starting`.")
    title: str = Field(description="Its question, or what has been chosen so far.")
    choices: list[MenuChoice] = Field(description="In the order in which to list them.")
    button: str | None = Field(description="What the board's button chooses, if anything.")


class FreeHand(Output):
    """A hand of darts that belongs to no game."""

    darts: list[Segment] = Field(description="Its darts so far.")
    total: int = Field(description="What they add up to.")


class UpNext(Output):
    """A match that a competition has called to this board."""

    competition: str = Field(description="The competition's id.")
    name: str = Field(description="The competition's name.")
    match: int = Field(description="The match's number in it.")
    title: str = Field(description="Such as `Semi-final 2`.")
    sides: list[str] = Field(description="Their names.")
    has_begun: bool = Field(
        False, exclude_if=not_, description="It was moved or put aside, and goes on with its score."
    )


class DrillState(Output):
    """A drill, which is a game that one person plays alone to beat their best."""

    figure: str = Field(description="What its result is called, such as `Score`.")
    lower_is_better: bool = Field(description="The best result is the lowest.")
    best: int | float | None = Field(description="The player's best before this game, if any.")
    result: int | float | None = Field(description="Null until it is over, or if it gave none.")
    is_new_best: bool = Field(description="`result` beats `best`.")

    def in_words(self, player: str) -> str:
        """Return the clause with which the prompt of a finished drill begins."""
        if self.result is None:
            return f"{player} is done"
        result = f"{player}'s {self.figure.lower()} is {self.result:.10g}"
        if self.best is None:
            return result
        if self.is_new_best:
            return f"{result}, a new personal best that beats {self.best:.10g}"
        return f"{result}, and the best is still {self.best:.10g}"


def result_in_words(winner: int | None, sides: list[SideState]) -> str:
    return "It is a draw" if winner is None else f"{sides[winner].name} won"


def _prompt_without_rules(state: dict[str, Any]) -> str:
    """Return the prompt of a state in which no game has a say, or that was stored without one."""
    if state["phase"] == "idle":
        return "Start a game from a phone."
    if state["phase"] == "finished":
        result = result_in_words(state["winner"], state["sides"])
        return f"{result}, so start a rematch or a new game."
    if turn := state["turn"]:
        return f"{(turn.next or turn).player} is up."
    return "This game cannot be shown, so undo or start another."


class State(Output):
    """Everything that a display needs. Its size does not grow with the game."""

    version: Literal[1] = Field(1, description="Of this format.")
    seq: int = Field(description="The last event that changed it. It only ever rises.")
    game: str | None = Field(None, description="The game's name. In a medley, the leg's.")
    game_id: int | None = Field(None, description="The `seq` of the game's `started` event.")
    options: dict[str, Any] = Field({}, description="The game's options, defaults included.")
    phase: Phase = Field("idle", description="What the game waits for.")
    ready: bool = Field(
        False,
        description="A dart thrown now is expected. After a turn, it comes true by itself once "
        "the darts have had time to be pulled.",
    )
    set: int = Field(0, description="From 1.")
    leg: int = Field(0, description="From 1 in each set.")
    round: int = Field(0, description="From 1 in each leg.")
    winner: int | None = Field(None, description="An index into `sides`. Null in a draw.")
    turn: TurnState | None = Field(None, description="Null when `idle`.")
    sides: list[SideState] = Field([], description="In the order of the start, and then joiners.")
    medley: MedleyState | None = Field(
        None, exclude_if=is_none, description="Each leg's game and winner, in a medley."
    )
    cork: CorkState | None = Field(
        None,
        exclude_if=is_none,
        description="The cork, while one is thrown. `turn` is then the cork's, and `sides` and "
        "`detail` show the leg that it belongs to.",
    )
    drill: DrillState | None = Field(
        None, exclude_if=is_none, description="In a drill, the best to beat and the result."
    )
    left: list[str] | None = Field(
        None, exclude_if=is_none, description="The players who have left, if any have."
    )
    waiting: list[str] | None = Field(
        None,
        exclude_if=is_none,
        description="The players who join at the next leg, if any. They are in `sides` only once "
        "this leg is over.",
    )
    guests: list[str] | None = Field(
        None, exclude_if=is_none, description="The players who were entered with `guest`."
    )
    bots: dict[str, float] = Field({}, exclude_if=not_, description="Each bot's rating.")
    boards: dict[str, str] = Field(
        {}, exclude_if=not_, description="The board of each player who was given one."
    )
    detail: SerializeAsAny[Detail] = Field(
        default_factory=Detail, description="The game's own fields."
    )
    actions: list[LegalAction] = Field([], description="What may be declared now.")
    targets: list[Target] = Field(
        [], description="What to aim at, the best first. In `takeout`, for `turn.next`."
    )
    zones: list[Zone] | None = Field(
        None,
        description="What each bed would do for whoever throws next; any other does nothing. Null "
        "if no dart is due, or if every bed simply scores.",
    )
    hint: list[Segment] | None = Field(None, description="A way to finish in this turn.")
    prompt: str = Field(
        default_factory=_prompt_without_rules,
        description="One plain sentence on what the players should do now. It is never empty.",
    )
    recap: str | None = Field(
        None, description="One plain sentence on what the last dart, action or round did."
    )
    menu: Menu | None = Field(
        None,
        exclude_if=is_none,
        description="The board's menu, while it is open. `prompt` then says it, and `zones` has "
        "its beds.",
    )
    free_throw: FreeHand | None = Field(
        None, exclude_if=is_none, description="The latest hand that was thrown between games."
    )
    up_next: UpNext | None = Field(
        None,
        exclude_if=is_none,
        description="Between games, the match that waits for its players here. `next` starts it.",
    )


class SharedMatch(Output):
    """A match that spans boards, as its host tells the others."""

    state: State = Field(description="The host's.")
    events: list[dict[str, Any]] = Field(description="Those of its latest change.")
