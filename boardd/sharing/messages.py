"""What daemons say to each other about their records."""

from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel, StringConstraints, ValidationError

from boardd.protocol.commands import GivenRating
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Name
from boardd.records.places import CHECKSUM_BITS, FIRST_PLACE, LAST_PLACE

# A summary or a question is read on the event loop, so it must be short.
LARGEST_QUESTION_BYTES = 64 * 1024
# This holds some 40,000 players.
LARGEST_ANSWER_BYTES = 2 * 1024 * 1024
# Matches are compared and fetched in spans of the history, each with 64 counts of `places`.
SPAN_BITS = CHECKSUM_BITS + 6
MOST_SEATS = 1024
LONGEST_CAUSE = 200

Count = Annotated[int, Field(ge=0, le=LAST_PLACE)]
Place = Annotated[int, Field(ge=FIRST_PLACE, le=LAST_PLACE)]
Span = Annotated[int, Field(ge=0, le=LAST_PLACE >> SPAN_BITS)]
PlayerId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
Digest = Annotated[str, StringConstraints(max_length=64)]
M = TypeVar("M", bound=BaseModel)


class BadMessage(BoarddError):
    """Another daemon has sent something that cannot be used."""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Digests(NamedTuple):
    """Two daemons have the same players and matches if these are equal."""

    players: Digest
    matches: Digest


class Summary(Message):
    version: Literal[1] = 1
    session: Count  # differs for each connection
    digests: Digests


class Question(Message):
    about: Literal["players", "spans", "matches"]
    # For matches: where they are, and those that are not wanted.
    span: Span = 0
    without: list[Place] = []


class PlayerRow(NamedTuple):
    """These are columns of the table `players`."""

    id: PlayerId
    merged_into: PlayerId | None = None
    deleted: bool = False
    name: Name | None = None
    merges: Count = 0
    renames: Annotated[int, Field(ge=-1, le=LAST_PLACE)] = 0
    given_rating: GivenRating | None = None
    ratings: Count = 0


class Players(RootModel[list[PlayerRow]]):
    """Every player, so that no daemon sees a later change without an earlier one."""


class Spans(RootModel[dict[Span, int]]):
    """A checksum of each span that has matches."""


class SentMatch(Message):
    place: Place
    seats: list[PlayerId | None] = Field(max_length=MOST_SEATS)
    record: str  # base64 of the record as it is stored, which has no person's name


class Matches(Message):
    matches: list[SentMatch]
    more: bool


def parse(model: type[M], payload: bytes) -> M:
    try:
        return model.model_validate_json(payload)
    except ValidationError as error:
        raise BadMessage(cause_of(error)) from None


def cause_of(error: Exception) -> str:
    """Return one short line, as the text may be the sender's."""
    cause = str(error)
    if isinstance(error, ValidationError):
        first = error.errors(include_input=False)[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
    return "".join(filter(str.isprintable, cause[:LONGEST_CAUSE]))
