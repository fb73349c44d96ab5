"""Families whose codes stand in a table. These take a map, and `boardd calibrate` learns them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, TypeVar

from boardd.drivers.code_map import CodeMap
from boardd.drivers.codes import CodeTable, Meaning, meaning_of, tidy_text
from boardd.drivers.driver import ByteDriver
from boardd.drivers.map_file import read_map
from boardd.drivers.settings import MapSettings
from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Hit, Jammed, Signal, UnknownCode

MapSettingsT = TypeVar("MapSettingsT", bound=MapSettings)


class MappedDriver(ByteDriver[MapSettingsT]):
    """A driver whose decoder cuts the traffic into codes, and asks `read` what each means."""

    codes: ClassVar[CodeTable] = {}
    # Codes that match this pattern are banners or debug lines, and are dropped.
    chatter: ClassVar[str | None] = None
    # Whether the board's codes may simply be names, such as T20.
    says_names: ClassVar[bool] = False
    # Whether the board's packets may hold a counter, which `boardd calibrate` has to find.
    may_count_packets: ClassVar[bool] = False

    def __init__(self, settings: MapSettingsT) -> None:
        super().__init__(settings)
        for code, meaning in self.codes.items():
            if not isinstance(meaning, Signal | None):
                raise BoarddError(
                    f"{type(self).__name__}.codes[{code!r}] is {quoted(meaning)}, not a signal;"
                    ' write it like meaning_of("T20")'
                )
        self.learning = False  # every code is then reported as unknown
        self.use_map({})

    def load_map(self, path: Path) -> CodeMap:
        """Read a map without using it, or raise `BoarddError`."""
        return read_map(path, self.tidy_code)

    def use_map(self, meanings: Mapping[str, Meaning]) -> None:
        self.map = meanings
        self._maps_beds = bool(_beds_of(meanings))
        self._table = {**self.own_codes(), **meanings}

    def own_codes(self) -> CodeTable:
        return self.codes

    def beds(self) -> set[Segment]:
        """Return the beds that have a code."""
        return _beds_of(self._table)

    def tidy_code(self, typed: str) -> str:
        """Respell a code from a map as the decoder does, or raise `ValueError`."""
        return tidy_text(typed)

    def read(self, code: str) -> Signal | None:
        if code in self._table and (not self.learning or self._table[code] == Jammed()):
            return self._table[code]
        if self.chatter and re.fullmatch(self.chatter, code):
            return None
        return UnknownCode(code) if self.learning else self.read_unlisted(code)

    def read_unlisted(self, code: str) -> Signal | None:
        # Once a map gives beds, a stray `7` is an unknown code and not a single 7.
        return _read_name(code) if self.says_names and not self._maps_beds else UnknownCode(code)

    def map_from_the_20(self, code: str) -> Mapping[str, Meaning] | None:
        """Return the whole map, if this family's follows from the code of one press on the 20."""
        return None

    def uncalibrated(self) -> str | None:
        return None if self.says_names or self.beds() else "its codes are not known yet"


def _beds_of(table: CodeTable) -> set[Segment]:
    return {each.segment for each in table.values() if isinstance(each, Hit) and each.points}


@lru_cache(maxsize=256)
def _read_name(code: str) -> Signal | None:
    try:
        return meaning_of(code)
    except ValueError:
        return UnknownCode(code)
