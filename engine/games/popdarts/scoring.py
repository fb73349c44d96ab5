"""What the darts of a round are worth, as they lie."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.actions import SideIndex
from boardd.protocol.errors import Refusal, quoted
from boardd.protocol.models import AS_NUMBER, Input, keyword

Format = Literal["classic", "apl", "board-play"]

CLOSEST, UPRIGHT, BONUS = 3, 1, 1
SHOTS = {"on_top": 10, "inch_worm": 11, "tower": 5}
BONUSES = ("kiss", "fender_bender")
ZONES = {"white": 6, "gray": 3, "grey": 3, "board": 1, "6": 6, "3": 3, "1": 1}
MARKER_KEYS = {"closest", "kiss", "on_top", "on", "t_bone"}
KEYS_OF: dict[Format, set[str]] = {
    "classic": MARKER_KEYS,
    "apl": MARKER_KEYS | {"fender_bender", "inch_worm", "tower"},
    "board-play": {"zone", "t_bone"},
}


class Lie(Input):
    """How a dart lies. With only its `side`, it is upright."""

    # The page shows players each title, and the first sentence of each description.
    side: SideIndex = Field(description="Who threw it.")
    closest: bool = Field(False, title="Closest", description="Nearest the Marker: 3 points.")
    kiss: bool = Field(False, title="Kiss", description="Touches the Marker: 1 more.")
    fender_bender: bool = Field(
        False, title="Fender Bender", description="Leans on the Marker: 1 more. APL only."
    )
    on_top: bool = Field(
        False, title="Land on Top", description="On the Marker: 10, and no closest."
    )
    inch_worm: bool = Field(
        False, title="Inch Worm", description="Marker to table: 11, and no closest. APL only."
    )
    tower: bool = Field(False, title="Tower Shot", description="On the Tower: 5 points. APL only.")
    on: Annotated[int, Field(ge=0), AS_NUMBER] | None = Field(
        None,
        title="Stacked",
        description="On another dart: double that one. Give that dart's index in the list, from 0.",
    )
    zone: Annotated[
        Literal[6, 3, 1] | None, BeforeValidator(lambda zone: ZONES.get(str(keyword(zone)), zone))
    ] = Field(
        None,
        description="Board Play: 6 for the white circle, 3 for the gray, or else 1.",
        json_schema_extra={
            "help": {
                "6": "Wholly inside the white circle.",
                "3": "Wholly inside the gray circle.",
                "1": "Anywhere else on the board.",
            }
        },
    )
    t_bone: bool = Field(False, title="T-Bone", description="Sideways on a dart: no points.")
    dead: bool = Field(False, title="Dead", description="Fell or missed: no points.")

    @property
    def is_upright(self) -> bool:
        return not (self.dead or self.t_bone)

    @property
    def claims(self) -> list[str]:
        """These are the fields that have been set, other than `side` and `dead`."""
        said = (
            key for key, value in vars(self).items() if value is not None and value is not False
        )
        return [key for key in said if key not in ("side", "dead")]

    @property
    def shot(self) -> str | None:
        return next(filter(vars(self).get, SHOTS), None)

    @property
    def is_on_table(self) -> bool:
        return self.is_upright and self.on is None and not self.shot


def closest_scores(darts: Sequence[Lie]) -> bool:
    """Return whether the closest dart earns its 3. A Land on Top or an Inch Worm cancels that."""
    return not any(dart.on_top or dart.inch_worm for dart in darts)


def values_of(darts: Sequence[Lie]) -> list[int]:
    closest = CLOSEST if closest_scores(darts) else UPRIGHT

    def value(dart: Lie) -> int:
        if not dart.is_upright:
            return 0
        if dart.on is not None:
            return 2 * value(darts[dart.on])
        if shot := dart.shot:
            return SHOTS[shot]
        bonuses = BONUS * (dart.kiss + dart.fender_bender)
        return (dart.zone or (closest if dart.closest else UPRIGHT)) + bonuses

    return [value(dart) for dart in darts]


def checked(darts: Sequence[Lie], game_format: Format, names: Sequence[str]) -> tuple[Lie, ...]:
    """Refuse an impossible round. A dart that alone could be the closest is made so."""
    for index, dart in enumerate(darts):
        if fault := _fault_of(dart, game_format) or _fault_in_stack(darts, index):
            raise Refusal(f"{names[dart.side]}'s dart {fault}")
    for key, place in (("closest", "be the closest"), ("on_top", "stand on the Marker")):
        if sum(getattr(dart, key) for dart in darts) > 1:
            raise Refusal(f"only one dart can {place}")
    on_table = [dart for dart in darts if dart.is_on_table]
    kisses = [dart for dart in on_table if dart.kiss]
    closest = next((dart for dart in on_table if dart.closest), None)
    if closest and kisses and not closest.kiss:
        raise Refusal(
            f"{names[kisses[0].side]}'s Kiss touches the Marker, so only a dart that touches it "
            "can be the closest"
        )
    if closest or game_format == "board-play" or not closest_scores(darts):
        return tuple(darts)
    nearest = kisses or on_table
    if len(nearest) > 1:
        raise Refusal("mark the upright dart that is closest to the Marker")
    return tuple(dart.model_copy(update={"closest": dart in nearest}) for dart in darts)


def _title(key: str) -> str:
    """Return what players call a way of lying."""
    return quoted(Lie.model_fields[key].title or key.capitalize())


def _fault_of(dart: Lie, game_format: Format) -> str | None:
    claims = dart.claims
    if foreign := [key for key in claims if key not in KEYS_OF[game_format]]:
        formats = " and ".join(name for name, keys in KEYS_OF.items() if foreign[0] in keys)
        return f"cannot be so in {game_format}: {_title(foreign[0])} counts only in {formats}"
    places = [key for key in claims if key in (*SHOTS, "on")]
    if not dart.is_upright:
        wrong = [key for key in claims if key in (*SHOTS, "closest")]
        return f"is not upright, so cannot be {_title(wrong[0])}" if wrong else None
    # What stands on the Marker may well be called the closest too. It changes nothing.
    beside = [key for key in claims if key in BONUSES or (key == "closest" and "on" in places)]
    if places and len(both := places + beside) > 1:
        return f"cannot be both {_title(both[0])} and {_title(both[1])}"
    return None


def _fault_in_stack(darts: Sequence[Lie], index: int) -> str | None:
    dart = darts[index]
    if dart.on is None:
        return None
    if dart.on >= len(darts):
        return f"has no dart {dart.on} to be on; they are counted from 0"
    if dart.is_upright and any(other.on == dart.on and other.is_upright for other in darts[:index]):
        return "is stacked on a dart that another already stands on"
    stack, below = {index}, dart.on
    while below < len(darts) and (lower := darts[below].on) is not None:
        if below in stack:
            return "is in a stack that goes round in a circle, with no dart at its foot"
        stack.add(below)
        below = lower
    return None
