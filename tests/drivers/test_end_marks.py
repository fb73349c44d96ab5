import pytest

from boardd.drivers.codes import meaning_of, spelt
from boardd.drivers.framing import TextDecoder
from boardd.protocol.signals import UnknownCode

CODES = spelt("{number}*{multiplier}")


@pytest.mark.parametrize("line_break", [b"\n", b"\r", b"\r\n"])
@pytest.mark.parametrize("size", [1, 100])
def test_a_line_break_after_an_end_mark_is_no_part_of_the_next_code(line_break, size):
    decoder = TextDecoder(CODES.get, ends=";")
    data = line_break.join([b"20*3;", b"19*3;", b"5*1;"])
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    signals = [signal for piece in pieces for signal in decoder.feed(piece)]
    assert signals == [meaning_of(bed) for bed in ("T20", "T19", "S5")]


def test_a_line_break_within_a_code_is_damage():
    assert TextDecoder(CODES.get, ends=";").feed(b"1\n9*3;") == [UnknownCode("1\\n9*3")]
