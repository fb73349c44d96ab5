"""The pyDarts sketches, which send one character for each crossing of the matrix."""

import configparser
import re
from pathlib import Path

from boardd.drivers.code_map import CodeMap, MapEntry, build_map
from boardd.drivers.codes import meaning_of, tidy_character
from boardd.drivers.families.serial_board import ByteBoard
from boardd.drivers.files import read_small
from boardd.drivers.transports.serial_port import SerialSettings
from boardd.protocol.errors import BoarddError, quoted

SECTION = "SectionKeys"
# A well-formed line is blank, a comment, a section or a key.
SOUND_LINE = re.compile(r"$|[#;]|\[.+\]|[^=:]+[=:]")
BUTTONS = {
    "playerbutton": "BUTTON",
    "backupbutton": "UNDO",
    "missdart": "MISS",
    "gamebutton": "IGNORE",
    "extrabutton": "IGNORE",
}


class PyDarts(ByteBoard[SerialSettings]):
    """Serial: a pyDarts sketch. Its `map` may be your pydarts.cfg."""

    # Some copies of the sketch send CR and LF after each character, and stray 0xFF bytes.
    chatter = r"0x(0D|0A|FF)"

    def tidy_code(self, typed: str) -> str:
        return tidy_character(typed)

    def load_map(self, path: Path) -> CodeMap:
        if path.suffix.lower() != ".cfg":
            return super().load_map(path)
        try:
            return _import_calibration(path)
        except (OSError, ValueError, configparser.Error) as error:
            raise BoarddError(f"cannot import {path}: {error}") from None


def _import_calibration(path: Path) -> CodeMap:
    """The file is another program's, so a key that cannot be used does not spoil the others."""
    # Any character can be a code, `%` and `#` among them, and the byte 0xA7 for `§`.
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    # configparser takes quadratic time over a run of spaces, and over many bad lines.
    lines = [" ".join(line.split()) for line in read_small(path, "surrogateescape").splitlines()]
    for number, line in enumerate(lines, 1):
        if not SOUND_LINE.match(line):
            raise ValueError(f"line {number}: expected a key, a colon and a value")
    parser.read_file(lines, path.name)
    entries, problems = [], []
    for name, value in parser.items(SECTION):
        if value:
            try:
                entries.append(_entry(name, value))
            except ValueError as error:
                problems.append(f"the key {quoted(name.upper())} cannot be used ({error})")
    if not entries:
        cause = problems[0] if problems else f"[{SECTION}] has no keys"
        raise ValueError(f"{cause}; run `boardd calibrate` instead")
    return build_map(path, entries, problems)


def _entry(name: str, value: str) -> MapEntry:
    is_raw = "\udc80" <= value <= "\udcff" and len(value) == 1
    typed = chr(ord(value) & 0xFF) if is_raw else value
    return MapEntry(tidy_character(typed), typed, meaning_of(BUTTONS.get(name, name)), name.upper())
