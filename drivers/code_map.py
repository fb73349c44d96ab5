"""Turns the entries of a map into a table, leaving out the codes that clash."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from boardd.drivers.codes import Meaning
from boardd.protocol.errors import quoted
from boardd.protocol.segments import SINGLE
from boardd.protocol.signals import Hit

# This holds a clash for every bed of a board. Only a file that is no map has more.
LONGEST_WARNING = 6000


class MapEntry(NamedTuple):
    code: str  # as the decoder spells it
    typed: str  # as the file spells it
    meaning: Meaning
    label: str  # by which a person finds the entry in the file


class CodeMap(NamedTuple):
    meanings: Mapping[str, Meaning]
    warning: str | None = None  # names whatever could not be used


def build_map(path: Path, entries: Iterable[MapEntry], problems: Sequence[str] = ()) -> CodeMap:
    """A code with several meanings scores nothing, since any guess could be the wrong bed."""
    by_code: dict[str, list[MapEntry]] = {}
    for entry in entries:
        by_code.setdefault(entry.code, []).append(entry)
    meanings: dict[str, Meaning] = {}
    clashes = []
    for code, claims in by_code.items():
        try:
            meanings[code] = _agreed_meaning([claim.meaning for claim in claims])
        except ValueError:
            meanings[code] = None
            labels = " and ".join(claim.label for claim in claims)
            clashes.append(f"{labels} share the code {quoted(claims[0].typed)}")
    if not clashes and not problems:
        return CodeMap(meanings)
    listed = textwrap.shorten("; ".join([*clashes, *problems]), LONGEST_WARNING)
    return CodeMap(meanings, f"in the map {path}, {listed}; these do not count until it is fixed")


def _agreed_meaning(meanings: list[Meaning]) -> Meaning:
    first = meanings[0]
    if all(meaning == first for meaning in meanings):
        return first
    # Most home boards wire a number's two singles together.
    if isinstance(first, Hit) and all(_is_single(each, first.number) for each in meanings):
        return Hit.on(SINGLE[first.number])
    raise ValueError("the meanings clash")


def _is_single(meaning: Meaning, number: int) -> bool:
    return isinstance(meaning, Hit) and (meaning.number, meaning.multiplier) == (number, 1)
