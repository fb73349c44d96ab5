import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.drivers.families import dascr, granboard
from boardd.drivers.families.lines import read_line
from boardd.drivers.framing import TextDecoder
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.signals import Cue, Hit

DECODERS = {
    "lines": lambda: TextDecoder(read_line),
    "dascr": lambda: dascr.Dascr(dascr.DascrSettings(port="none")).decoder(),
    "granboard": granboard.GranBoardDecoder,
}
GOOD_FRAMES = {"lines": b"\nT20\n", "dascr": b"\r\n320\r\n", "granboard": b"@3.4@"}

SAMPLES = [
    ("lines", b"T20\n", "T20"),
    ("lines", b"\xef\xbb\xbf t 20 \r\n\r\n25\rsi5\n", "T20 SB SI5"),
    ("lines", b"miss\nbutton\nNEXT\ntakeout\n", "MISS BUTTON BUTTON TAKEOUT"),
    ("lines", b"\x00\xffD16\nhello\nT21\n", "D16 ?hello ?T21"),
    ("lines", b"x" * 500 + b"T20\nS1\n", "S1"),
    ("lines", b" " * 500 + b"T20\nS1\n", "S1"),
    ("lines", b"T\xb19\nT1\xb9\n\xd420\n", r"?T\xb19 ?T1\xb9 ?\xd420"),
    ("lines", b"\x00" * 200 + b"20\x00\n\x80\xfeT5\n", "S20 T5"),
    ("dascr", b"320\r\n101\r\n216\r\n", "T20 S1 D16"),
    ("dascr", b"125\r\n225\r\n", "SB DB"),
    ("dascr", b"0\r\nm\r\nb\r\nu\r\n", "MISS BUTTON TAKEOUT"),
    ("dascr", b"20\r\n325\r\n", "?20 ?325"),
    ("granboard", b"3.5@3.3@3.6@3.4@", "SO20 SI20 D20 T20"),
    ("granboard", b"7.2@7.1@8.4@7.0@", "SO3 SI3 D3 T3"),
    ("granboard", b"8.0@4.0@BTN@OUT@", "SB DB BUTTON MISS"),
    ("granboard", b"GB7;1011.1@", "T6"),
    ("granboard", b"GB7;1010.3@", "T4"),
    ("granboard", b"GB7;10111.1@", "SI7"),
    ("granboard", b"GB8;1023.4@", "T20"),
    ("granboard", b"write OK" * 20 + b"3.6@WRITE OK@", "D20"),
    ("granboard", b"11.6@\x00\x009.1@", "D16 SI2"),
    ("granboard", b"4.1@", "?4.1"),
]


def words(signals):
    return " ".join(
        s.segment if isinstance(s, Hit) else s.name if isinstance(s, Cue) else f"?{s.code}"
        for s in signals
    )


def decode(family, pieces):
    decoder = DECODERS[family]()
    return words(signal for piece in pieces for signal in decoder.feed(piece))


@pytest.mark.parametrize(("family", "traffic", "meaning"), SAMPLES, ids=lambda v: str(v)[:20])
def test_traffic_means_the_same_whole_byte_by_byte_and_with_more_behind(family, traffic, meaning):
    assert decode(family, [traffic]) == meaning
    assert decode(family, [bytes([byte]) for byte in traffic]) == meaning
    assert decode(family, [traffic + GOOD_FRAMES[family]]) == f"{meaning} T20"


@pytest.mark.parametrize("family", DECODERS)
@given(noise=st.lists(st.binary(max_size=100), max_size=5))
def test_after_any_noise_the_next_whole_frame_is_read(family, noise):
    assert decode(family, [*noise, GOOD_FRAMES[family]]).endswith("T20")


def test_the_tables_cover_each_bed_once():
    def beds(codes):
        return sorted(signal.segment for signal in codes.values() if isinstance(signal, Hit))

    assert beds(granboard.CODES) == sorted(s for s in SEGMENTS if s.ring != "single")
    assert beds(dascr.CODES) == sorted(s for s in SEGMENTS if not s.ring.endswith("_single"))
