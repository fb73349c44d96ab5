"""What a medley is made of: its options, and how it is offered beside the games."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, JsonValue, field_serializer, field_validator

from boardd.engine.game import Game
from boardd.engine.match.choice import ChoiceCork
from boardd.engine.options import Options
from boardd.protocol.commands import MAX_PLAYERS, MAX_SIDES
from boardd.protocol.models import AS_NUMBER, GameName, Input, Json, is_none, keyword

MEDLEY = "medley"
CHOICE = "choice"
# The state lists every leg, and must stay small.
MOST_LEGS = 15

Points = Annotated[int, Field(ge=-100_000, le=100_000), AS_NUMBER]
PartnersPoints = Annotated[list[Points], Field(max_length=MAX_PLAYERS)]


class MedleyLeg(Input):
    """One leg of a medley."""

    game: GameName = Field(description="A name that `boardd games` lists.")
    options: dict[str, JsonValue] = Field({}, description="That game's options.")
    handicaps: list[Points | PartnersPoints] | None = Field(
        None,
        max_length=MAX_SIDES,
        exclude_if=is_none,
        description="For each side, its handicap in this leg, or a list with each partner's. "
        "They stand in for the players' own.",
    )


def _as_a_leg(given: object) -> object:
    return {"game": given} if isinstance(given, str | int) else given


LegOrName = Annotated[MedleyLeg, BeforeValidator(_as_a_leg, json_schema_input_type=str | MedleyLeg)]


class MedleyOptions(Options):
    # The list of games says how long a medley is, and each has its own `darts_in_hand`.
    legs: ClassVar[int] = 1  # type: ignore[misc]
    sets: ClassVar[int] = 1  # type: ignore[misc]
    darts_in_hand: ClassVar[int] = 3  # type: ignore[misc]

    games: list[LegOrName] = Field(
        ["x01", "cricket", CHOICE],
        min_length=1,
        max_length=MOST_LEGS,
        validate_default=True,
        description="Each leg's game. In a `choice` leg, the winner of a cork takes the first "
        "throw or the choice of one of the other legs' games.",
    )
    play_all: bool = Field(
        False, description="Play every leg, even when the leader cannot be caught."
    )

    @field_validator("games")
    @classmethod
    def _has_games_to_choose_from(cls, legs: list[MedleyLeg]) -> list[MedleyLeg]:
        if all(leg.game == CHOICE for leg in legs):
            raise ValueError("a choice is between the other legs' games, so name at least one game")
        if any(leg.game == CHOICE and (leg.options or leg.handicaps) for leg in legs):
            raise ValueError("a choice leg takes its options and handicaps from the game chosen")
        return legs

    @field_serializer("games")
    def _with_choice_as_a_word(self, legs: list[MedleyLeg]) -> list[Json | Literal["choice"]]:
        return ["choice" if leg.game == CHOICE else leg.model_dump(mode="json") for leg in legs]

    @property
    def input(self) -> str:
        """A medley is entered if any leg is, for no bot could play that leg."""
        inputs = (keyword(leg.options.get("input")) for leg in self.games)
        return "entered" if "entered" in inputs else "board"


_OPEN_701 = {"game": "x01", "options": {"start": 701, "round_limit": 15}}
_OPEN_CRICKET = {"game": "cricket", "options": {"round_limit": 15}}


# It describes itself as a game does, but it is never set up: each leg is played by its own game.
class Medley(Game[Any]):
    """Play a different game in each leg.

    The side that wins the most legs wins. In a choice leg, everybody throws one dart at the bull.
    The nearest takes the first throw or the choice of game, and the opponent has the other.
    """

    presets: ClassVar = {
        "Bar": {"starts": "loser", "cork": True},
        "DARTSLIVE Open": {
            "games": [_OPEN_701, _OPEN_CRICKET, _OPEN_701, _OPEN_CRICKET, CHOICE],
            "starts": "loser",
            "cork": True,
            "cork_at_limit": "level",
        },
    }
    options_model = MedleyOptions
    actions = ChoiceCork.actions
    max_sides = MAX_SIDES
    handicap = "In each leg, whatever it means in that leg's game. `auto` evens out every leg."
