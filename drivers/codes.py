"""What a board sends is first cut into codes, and a table says what each stands for."""

import re
from collections.abc import Callable, Mapping

from boardd.protocol.errors import quoted
from boardd.protocol.segments import DB, DOUBLE, SB, SINGLE, TRIPLE, Segment
from boardd.protocol.signals import Cue, Hit, Signal

# None marks a code that is known and is to be ignored.
Meaning = Hit | Cue | None
CodeTable = Mapping[str, Signal | None]
Codes = dict[str, Signal | None]
Read = Callable[[str], Signal | None]

ANY_BYTE = "??"

_WORDS = {**Cue.__members__, "NEXT": Cue.BUTTON, "IGNORE": None}


def meaning_of(word: str) -> Meaning:
    """Parse a segment, `BUTTON`, `TAKEOUT`, `UNDO` or `IGNORE`, or raise `ValueError`."""
    tidy = word.strip().upper()
    return _WORDS[tidy] if tidy in _WORDS else Hit.on(Segment(word))


def word_for(meaning: Meaning) -> str:
    if isinstance(meaning, Hit):
        return meaning.segment
    return meaning.name if meaning else "IGNORE"


def spelt(pattern: str) -> Codes:
    """Build the table of a board that spells each bed's `number` and `multiplier` or `letter`."""
    beds = (*SINGLE.values(), *DOUBLE.values(), *TRIPLE.values(), SB, DB)
    return {
        pattern.format(
            number=bed.number, multiplier=bed.multiplier, letter="sdt"[bed.multiplier - 1]
        ): Hit.on(bed)
        for bed in beds
    }


def matrix(pattern: str, *rows: str) -> Codes:
    """Build the table of a board that sends a contact's `row` and `column`. `-` is unused."""
    return {
        pattern.format(row=row, column=column): Hit.on(Segment(bed))
        for row, beds in enumerate(rows)
        for column, bed in enumerate(beds.split())
        if bed != "-"
    }


def hex_code(*values: int) -> str:
    return f"0x{bytes(values).hex().upper()}"


def masked(code: str, mask: str) -> str:
    """Put `??` into a packet's code wherever the mask has it, if both have the same length."""
    if len(code) != len(mask):
        return code
    return "".join(
        "?" if hidden == "?" else digit for digit, hidden in zip(code, mask, strict=True)
    )


def tidy_text(typed: str) -> str:
    if not re.fullmatch(r"[ -\[\]-~]{1,64}", typed):
        raise ValueError(f"{quoted(typed)} is not a line of plain text")
    return typed


def tidy_hex(typed: str, size: int) -> str:
    """Normalise a code of `size` bytes, restoring any leading zeros that a spreadsheet dropped."""
    digits = typed.lower().removeprefix("0x").replace(" ", "")
    if not re.fullmatch(f"[0-9a-f]{{1,{2 * size}}}", digits):
        raise ValueError(f"{quoted(typed)} is no code; write it like {hex_code(*[0x1A] * size)}")
    return hex_code(*int(digits, 16).to_bytes(size))


def tidy_character(typed: str) -> str:
    """Normalise a one-byte code, which is typed as the character itself or in hex with `0x`."""
    if len(typed) == 1 and ord(typed) <= 0xFF:
        return hex_code(ord(typed))
    if not typed.lower().startswith("0x"):
        raise ValueError(f"{quoted(typed)} is no key; write a character, or its code as 0x61")
    return tidy_hex(typed, 1)
