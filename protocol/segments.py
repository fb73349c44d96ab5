"""The beds of a dartboard, and the ways that people write them."""

import re
from typing import Any, Literal

from pydantic_core import CoreSchema, core_schema

from boardd.protocol.errors import quoted

Ring = Literal[
    "single", "inner_single", "outer_single", "double", "triple", "outer_bull", "inner_bull", "miss"
]

BULL = 25
NUMBERS = range(1, 21)


class Segment(str):
    """A bed, equal to its name: `Segment("t 20") == "T20"`."""

    number: int
    multiplier: int
    ring: Ring
    points: int

    def __new__(cls, text: object) -> "Segment":
        typed = str(text)
        found = _SPELLINGS.get(typed) or _SPELLINGS.get(re.sub(r"[\s_-]+(?=\w)", "", _tidy(typed)))
        if found is None:
            raise ValueError(
                f"{quoted(text)} is not a segment; write one like S20, D20, T20, SB, DB or MISS"
            )
        return found

    def __reduce__(self) -> tuple[type["Segment"], tuple[str]]:
        return Segment, (str(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls, serialization=core_schema.simple_ser_schema("str")
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: Any) -> dict[str, str]:
        return {"type": "string", "format": "segment"}


def _tidy(typed: str) -> str:
    tidy = typed.strip().upper()
    # "1 2" and "-5" are mistakes, not the beds 12 and 5.
    return "" if re.search(r"^[_-]|\d\D+\d", tidy) else tidy


_SPELLINGS: dict[str, Segment] = {}


def _define(name: str, number: int, multiplier: int, ring: Ring, *also: str) -> Segment:
    segment = str.__new__(Segment, name)
    segment.number, segment.multiplier, segment.ring = number, multiplier, ring
    segment.points = number * multiplier
    _SPELLINGS.update(dict.fromkeys((name, *also), segment))
    return segment


MISS = _define("MISS", 0, 0, "miss", "0", "M", "OUT")
SB = _define("SB", BULL, 1, "outer_bull", "25", "S25", "OUTERBULL", "SINGLEBULL")
DB = _define(
    "DB", BULL, 2, "inner_bull", "50", "D25", "BULL", "BULLSEYE", "INNERBULL", "DOUBLEBULL"
)
SINGLE = {n: _define(f"S{n}", n, 1, "single", f"{n}", f"SINGLE{n}") for n in NUMBERS}
INNER = {n: _define(f"SI{n}", n, 1, "inner_single") for n in NUMBERS}
OUTER = {n: _define(f"SO{n}", n, 1, "outer_single") for n in NUMBERS}
DOUBLE = {n: _define(f"D{n}", n, 2, "double", f"DOUBLE{n}") for n in NUMBERS}
TRIPLE = {n: _define(f"T{n}", n, 3, "triple", f"TRIPLE{n}", f"TREBLE{n}") for n in NUMBERS}

SEGMENTS = tuple(dict.fromkeys(_SPELLINGS.values()))
