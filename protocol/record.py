"""A match as a fact, which can be read without the rules of its game."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from operator import not_
from typing import Any, Literal, NamedTuple

from pydantic import Field, FiniteFloat
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import to_json

from boardd.protocol.models import Output, is_none
from boardd.protocol.segments import Segment

STATES_A_BLOCK = 32
# A block that unpacks to more than this was not made by boardd.
LARGEST_BLOCK_BYTES = 16 * 1024 * 1024
# No name can hold a control character, so a placeholder cannot be mistaken for a name.
PLACEHOLDER = re.compile("\x1f([0-9]+)\x1f")
PLACEHOLDER_IN_JSON = re.compile(r"\\u001f([0-9]+)\\u001f")


class RecordedDart(NamedTuple):
    """A dart is stored as an array, because keys would be most of a record."""

    player: int | None
    set: int
    leg: int
    round: int
    segment: Segment
    points: int | None
    marks: int | None
    counted: bool
    x: float | None
    y: float | None


class Formula(NamedTuple):
    """A statistic is `factor` times one figure, divided by the figure `per` if there is one."""

    figure: str
    factor: float = 1
    per: str | None = None


class RecordedPlayer(Output):
    """A person or a bot in a record."""

    id: str | None = Field(None, description="Outlasts a rename. Null for a bot or a guest.")
    name: str = Field(description="The name that they have now.")
    side: int = Field(description="An index into `sides`.")
    bot: float | None = Field(None, exclude_if=is_none, description="A bot's rating.")
    guest: bool = Field(False, exclude_if=not_, description="They played without a name.")
    deleted: bool = Field(False, exclude_if=not_, description="The player has been deleted.")
    joined: bool = Field(False, exclude_if=not_, description="They came after the start.")
    left: bool = Field(False, exclude_if=not_, description="They left before the end.")
    waiting: bool = Field(
        False, exclude_if=not_, description="They were to join at a leg that they never played."
    )
    replaced: int | None = Field(
        None, exclude_if=is_none, description="A substitute came in for this one of `players`."
    )
    # A joiner's seat in the journal, where an undone join also has one. It is never published.
    seat: SkipJsonSchema[int | None] = Field(None, exclude_if=is_none)
    stats: dict[str, int | float] = Field({}, description="For this match, such as `ppr`.")
    figures: dict[str, int | float] = Field({}, description="Counts that add up over a career.")
    best_turn: int | float = Field(0, description="The points of their best turn.")


class RecordedSide(Output):
    """A player or a team, as the match ended or was left."""

    name: str = Field(description="The team's name, or the player's.")
    score: int | float | None = Field(description="In the last leg. Null if it is not known.")
    handicap: int = Field(0, exclude_if=not_, description="What it was given at the start.")
    rated: bool = Field(False, description="It counts towards its players' ratings, or a leg does.")
    rank: int | None = Field(None, description="1 for the best, once the match is finished.")
    legs: int = Field(0, description="Legs won in the last set.")
    sets: int = Field(0, description="Sets won.")
    conceded: bool = Field(False, exclude_if=not_, description="It gave the match up.")


class PlayerInLeg(Output):
    """What one player did in one leg of a medley."""

    player: int = Field(description="An index into the record's `players`.")
    stats: dict[str, int | float] = Field(description="For this leg, such as `ppr`.")
    figures: dict[str, int | float] = Field(description="What it adds to a career in its game.")
    best_turn: int | float = Field(description="The points of their best turn.")


class SideInLeg(Output):
    """How a side stood in one leg of a medley."""

    score: int | float | None = Field(description="As the leg ended. Null if it is not known.")
    handicap: int = Field(0, exclude_if=not_, description="What it was given in this leg.")
    rated: bool = Field(False, description="The leg counts towards its players' ratings.")
    unrated: str | None = Field(None, exclude_if=is_none, description="Why it cannot be rated.")


class RecordedLeg(Output):
    """One leg of a medley, which counts in the careers and ratings of its own game."""

    leg: int = Field(description="As in `darts`.")
    game: str = Field(description="The game's name.")
    options: dict[str, Any] = Field(description="The game's options, defaults included.")
    winner: int | None = Field(description="An index into `sides`. Null if nobody has won it.")
    sides: list[SideInLeg] = Field(description="In the order of the record's `sides`.")
    players: list[PlayerInLeg] = Field(description="Those who played in it.")
    formulas: dict[str, Formula] = Field(description="As the record's, for this leg's game.")


class RecordedDrill(Output):
    """What a drill came to. Results are compared only within one game, `options` and `figure`."""

    title: str = Field(description="What players call it, such as `Random checkout`.")
    options: dict[str, Any] = Field(description="The game's own options that were not the default.")
    figure: str = Field(description="What its result is called, such as `Score`.")
    lower_is_better: bool = Field(description="The best result is the lowest.")
    result: int | FiniteFloat = Field(description="What the player made.")


class MatchRecord(Output):
    """One match. Of two records with the same `id`, keep the one with the higher `revision`."""

    version: Literal[1] = Field(1, description="Of this format.")
    id: str = Field(description="Unique across daemons, and the same after a repair.")
    revision: int = Field(description="Rises when an undo or a repair changes the match.")
    board: str = Field(description="The board that kept the score.")
    game_id: int = Field(description="The state's `game_id` on that board.")
    game: str = Field(description="The game's name.")
    options: dict[str, Any] = Field(description="The game's options, defaults included.")
    recorded: bool = Field(description="It counts towards its players' records once finished.")
    finished: bool = Field(description="False if it was put aside, or an undo has reopened it.")
    started: float = Field(description="Unix time by the daemon's clock.")
    winner: int | None = Field(description="An index into `sides`. Null in a draw.")
    sides: list[RecordedSide] = Field(description="In the order of the start, and then joiners.")
    players: list[RecordedPlayer] = Field(description="Those of the start, and then joiners.")
    formulas: dict[str, Formula] = Field(
        description="Each of `stats` as `[figure, factor, per]`: that figure times the factor, "
        "divided by the figure `per` unless it is null. Careers are worked out with these."
    )
    legs: list[RecordedLeg] = Field(
        [],
        exclude_if=not_,
        description="Only in a medley. Its players' own `figures` then have only the result.",
    )
    drill: RecordedDrill | None = Field(
        None, exclude_if=is_none, description="Only in a drill that has ended with a result."
    )
    darts: list[RecordedDart] = Field(
        description="Each is `[player, set, leg, round, segment, points, marks, counted, x, y]`. "
        "`player` is an index into `players`. A cork's dart has `round` 0, and is not counted."
    )
    replay: list[str] = Field(
        description="The state after each dart and action, and then the last state. Each item is "
        "base64 of zlib of JSON Lines. A number between two U+001F stands for that player's name."
    )
    partial: bool = Field(
        False,
        exclude_if=not_,
        description="Darts or states are missing, or have nulls for what is not known. The result "
        "is right.",
    )

    def states(self, since: int = 0) -> Iterator[str]:
        """Yield the replay's states as JSON, with the players' names in them."""
        names = [player.name for player in self.players]
        first_block, skipped = divmod(since, STATES_A_BLOCK)
        for block in self.replay[first_block:]:
            yield from with_names_in_json(unpack(block), names).split("\n")[skipped:]
            skipped = 0

    def last_state(self) -> str | None:
        states = list(self.states((len(self.replay) - 1) * STATES_A_BLOCK)) if self.replay else []
        return states[-1] if states else None


def pack(states: Iterable[bytes]) -> str:
    return b64encode(zlib.compress(b"\n".join(states))).decode()


def unpack(block: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        lines = unpacker.decompress(b64decode(block), LARGEST_BLOCK_BYTES)
    except zlib.error as error:
        raise ValueError(f"the replay cannot be unpacked: {error}") from None
    if not unpacker.eof:
        raise ValueError("the replay is cut short or too large")
    return lines.decode()


def placeholder(player: int) -> str:
    return f"\x1f{player}\x1f"


def with_names(text: str, names: Sequence[str]) -> str:
    return PLACEHOLDER.sub(lambda found: names[int(found[1])], text)


def with_names_in_json(text: str, names: Sequence[str]) -> str:
    escaped = [to_json(name).decode()[1:-1] for name in names]
    return PLACEHOLDER_IN_JSON.sub(lambda found: escaped[int(found[1])], text)
