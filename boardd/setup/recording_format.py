"""A recording's format: JSON Lines, with a heading and then one moment a line."""

from collections.abc import Iterator
from typing import BinaryIO, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from boardd.protocol.commands import Start
from boardd.protocol.errors import BoarddError
from boardd.protocol.invalid import explain
from boardd.protocol.models import Json

# This is twice the largest message of any transport, since messages are written in hex.
MAX_LINE_BYTES = 4 * 1024 * 1024

Line = TypeVar("Line", bound=BaseModel)


class Heading(BaseModel):
    recording: Literal[1]
    boardd: str
    driver: str
    settings: Json
    map: dict[str, str]
    start: Start | None = None


class Moment(BaseModel):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex", allow_inf_nan=False)

    t: float = Field(ge=0)  # seconds from the start
    data: bytes | None = None
    connected: bool | None = None
    reason: str | None = None


def line_of(model: BaseModel) -> bytes:
    return model.model_dump_json(exclude_none=True).encode() + b"\n"


def read_recording(file: BinaryIO) -> tuple[Heading, Iterator[Moment]]:
    raw = iter(lambda: file.readline(MAX_LINE_BYTES), b"")
    lines = ((number, line) for number, line in enumerate(raw, 1) if line.strip())
    heading = _parse(Heading, *next(lines, (1, b"")))
    return heading, (_parse(Moment, *line) for line in lines)


def _parse(model: type[Line], number: int, line: bytes) -> Line:
    try:
        return model.model_validate_json(line.decode("utf-8-sig", "replace"))
    except ValidationError as error:
        raise BoarddError(f"line {number} is not of a recording: {explain(error)}") from None
