import json
import pickle
import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.drivers.codes import meaning_of
from boardd.drivers.driver import ByteDriver
from boardd.plugins import DRIVERS
from boardd.protocol.segments import SEGMENTS
from boardd.protocol.signals import Hit
from tests.rigs import darts_connect
from tests.rigs.autodarts import throw, visit
from tests.rigs.keyboard_board import key_events
from tests.rigs.oracles import code_table, outside_file
from tests.rigs.wire import BEDS, ENCODERS, decode, make_driver, plain, sdb_packet

ADDRESS = {"address": "AA:BB:CC:DD:EE:01"}


def typed(character):
    return [struct.pack("<HHi", *event) for event in key_events(character)]


def frame(*throws):
    return json.dumps({"type": "state", "data": visit(list(throws))}).encode()


# What follows any noise and ends in a T20, and the code that a map must give for it.
GOOD = {
    **{family: [b"\r\n" + ENCODERS[family]("T20")] for family in ("betonniere", "maddarts")},
    **{family: [b"\r\n" + ENCODERS[family]("T20")] for family in ("darts", "dascr", "thuliumcc")},
    **{f: [ENCODERS[f]("T20")] for f in ("dartslive-home", "sdb", "smartness", "unicorn")},
    "autodarts": [frame(), frame(throw("T20"))],
    "bluetooth": [b"\x07\x01"],
    "bytes": [b"k"],
    "darts-connect": [darts_connect.hit("T20", b"")],
    "granboard": [b"@3.4@"],
    "keyboard": [struct.pack("<HHi", 0, 3, 0), *typed("k")],
    "lines": [b"\nT20\n"],
    "mqtt": [b"T20"],
    "opendarts": [b"\r\n7,7\r\n"],
    "pidart": [b"\x09"],
    "pydarts": [b"k"],
    "usb-hid": [bytes(8), bytes([0, 0, 0x0E, 0, 0, 0, 0, 0])],
}
MAPPED = {"bluetooth": "0x0701", "opendarts": "7,7"}
MAPPED |= dict.fromkeys(("bytes", "keyboard", "pydarts", "usb-hid"), "0x6B")
STREAMS = {"betonniere", "maddarts", "darts", "dascr", "thuliumcc", "bytes", "granboard", "lines"}
STREAMS |= {"opendarts", "pidart", "pydarts"}

SAMPLES = [
    ("lines", b"T20\n", "T20"),
    ("lines", b"\xef\xbb\xbf t 20 \r\n\r\n25\rsi5\n", "T20 SB SI5"),
    ("lines", b"miss\nbutton\nNEXT\ntakeout\nundo\n", "MISS BUTTON BUTTON TAKEOUT UNDO"),
    ("lines", b"\x00\xffD16\nhello\nT21\n", "D16 ?hello ?T21"),
    ("lines", b"x" * 500 + b"T20\nS1\n", "S1"),
    ("lines", b" " * 500 + b"T20\nS1\n", "S1"),
    ("lines", b"T\xb19\nT1\xb9\n\xd420\n", r"?T\xb19 ?T1\xb9 ?\xd420"),
    ("lines", b"\x00" * 200 + b"20\x00\n\x80\xfeT5\n", "S20 T5"),
    ("dascr", b"320\r\n101\r\n125\r\n225\r\n", "T20 S1 SB DB"),
    ("dascr", b"0\r\nm\r\nb\r\nu\r\n", "MISS BUTTON TAKEOUT"),
    ("dascr", b"20\r\n325\r\n", "?20 ?325"),
    ("darts", b"0\r\nFEHLWURF\r\nKNOPF\r\nPFEILE\r\n", "MISS BUTTON TAKEOUT"),
    ("betonniere", b"\x1b[1;32mDartboard OK!\x1b[0m\r\n25X2\r\n0X1\r\nF0\n", "DB BUTTON"),
    ("maddarts", b"NULL\r\n0;1\r\n25;1\r\n", "MISS SB"),
    ("thuliumcc", b"localIP: 10.0.0.9\r\n6\r\n0\r\n20t\r\nClient connect\r\n", "T20"),
    ("thuliumcc", b"3\r\n11\r\n5d\r\n", "D5"),
    ("opendarts", b"OpenDarts\r\n7,7\r\n3,10\r\n", "T20 ?3,10"),
    ("opendarts", b"miss\r\nmissb\r\nnext\r\nundo\r\n", "MISS MISS BUTTON UNDO"),
    ("opendarts", b"btnValidate\r\nbtnCancel\r\n", "BUTTON UNDO"),
    ("pydarts", b"kK#\xffk\r\n", "T20 ?0x4B ?0x23 T20"),
    ("pidart", b"\x09\x29\x19\x00\x0a\x11\x13", "T20 SO20 SI20 SI8 T1 T11 T9"),
    ("pidart", b"\x04\x70\x70\x80\x81\x85\x14", "DB Jammed Jammed BUTTON ?0x14"),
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
    ("dartslive-home", "A103280000 A1033C0000 A103500100 A103540000", "SO20 D20 T20 BUTTON"),
    ("dartslive-home", "A203500004 A203540004 A1040100000000", "T20 BUTTON SI1"),
    ("dartslive-home", "A103530000 A203000004 A103 14", "?0x53 ?0x00 ?0xA103 ?0x1400"),
    ("unicorn", "1403 1900 1901 1902 55AA00 1503 14", "T20 SB SB DB BUTTON ?0x1503 ?0x14"),
    # From GittiMcHub/online-dart's recording.
    (
        "smartness",
        "01 02 03 15 16 17 29 2A 2B 2B 3D 3E 3F",
        "SO1 SO2 SO3 SI1 SI2 SI3 D1 D2 D3 D3 T1 T2 T3",
    ),
    ("smartness", "51 52 65 54", "SB DB BUTTON ?0x54"),
    # From gamma/smart-dartboard's.
    ("sdb", "1C00000005000C00020E 2000000005000C000E1A 3300000005000C01010E", "SO20 SB SO11"),
    ("sdb", "1C00000005000C01020E 0C00020E", "?0x1C00000005000C01020E ?0x0C00020E"),
    ("sdb", "FFFFFFFF06010C00020E 1C00000005000C000E1A0000", "SO20 SB"),
    ("mqtt", [b"T19\0", b'{"segment": "DB"}\0'], "T19 DB"),
    ("mqtt", [b" t 20\n", b"320", b"998", b"999", b'"DB"', b""], "T20 T20 MISS BUTTON DB"),
    ("mqtt", [b'{"segment": "SI5", "points": 5}', b'{"cue": "undo"}'], "SI5 UNDO"),
    ("mqtt", [b'{"segment": 1, "x": 1e9, "y": 0}'], """?b'{"segment": 1, "x": 1e9, "y": 0}'"""),
]


def driver_of(family, **settings):
    driver = make_driver(family, **(ADDRESS if family == "bluetooth" else settings))
    if family in MAPPED:
        driver.use_map({MAPPED[family]: meaning_of("T20")})
    return driver


def assert_reads(driver, family, pieces, meaning):
    assert decode(driver, pieces) == meaning
    if family in STREAMS:
        assert decode(driver, [bytes([byte]) for byte in b"".join(pieces)]) == meaning


def test_every_family_with_traffic_is_fuzzed():
    assert GOOD.keys() == {name for name in DRIVERS if issubclass(DRIVERS[name], ByteDriver)}


@pytest.mark.parametrize(("family", "traffic", "meaning"), SAMPLES, ids=lambda v: str(v)[:20])
def test_traffic_means_the_same_whole_byte_by_byte_and_with_more_around(family, traffic, meaning):
    if isinstance(traffic, str):
        traffic = [bytes.fromhex(packet) for packet in traffic.split()]
    pieces = [traffic] if isinstance(traffic, bytes) else traffic
    driver, good = driver_of(family), GOOD[family]
    assert_reads(driver, family, pieces, meaning)
    assert_reads(driver, family, [*pieces, *good], f"{meaning} T20")
    assert decode(driver, [b"\xfe\x00\xf8", *good, *pieces]).endswith(f"T20 {meaning}")


@pytest.mark.parametrize("family", GOOD)
@given(
    noise=st.lists(st.binary(max_size=100) | st.text("0123@.,X{}\r\n").map(str.encode), max_size=5)
)
def test_after_any_noise_the_next_whole_frame_is_read(family, noise):
    assert decode(driver_of(family), [*noise, *GOOD[family]]).endswith("T20")


@pytest.mark.parametrize("family", GOOD)
def test_traffic_that_never_ends_a_frame_fills_no_buffer(family):
    decoder = driver_of(family).decoder()
    for _ in range(200):
        decoder.feed(b"GB7" * 30)
    held = 0
    for value in vars(decoder).values():
        if not callable(value):
            with suppress(TypeError):
                held += len(pickle.dumps(value))
    assert held < 500


@pytest.mark.parametrize("family", ENCODERS)
def test_each_bed_reads_as_the_familys_rule_says(family):
    beds = map(plain, BEDS) if family in STREAMS else BEDS
    assert_reads(driver_of(family), family, [*map(ENCODERS[family], BEDS)], " ".join(beds))


@pytest.mark.parametrize("family", ["granboard", "pidart"])
def test_a_matrix_has_each_bed_once(family):
    hits = [each for each in DRIVERS[family].codes.values() if isinstance(each, Hit)]
    beds = sorted(hit.segment for hit in hits if hit.points)
    assert beds == sorted(s for s in SEGMENTS if s.ring != "single" and s.points)


def line(wire):
    return [wire.encode() + b"\r\n"]


def packet(wire):
    return [bytes.fromhex(wire.removeprefix("0x"))]


@pytest.mark.parametrize(
    ("family", "table", "send"),
    [
        *((f, f, line) for f in ("betonniere", "dascr", "maddarts", "thuliumcc")),
        *((f, f, packet) for f in ("pidart", "smartness", "unicorn")),
        ("darts", "darts-patrickhener", line),
        ("dartslive-home", "dartslive_home", packet),
        ("granboard", "granboard", lambda wire: [wire.encode()]),
        ("mqtt", "online-dart-mqtt", lambda wire: [wire.encode()]),
        ("sdb", "sdb", lambda wire: packet(f"010000000500{wire}")),
        ("opendarts", "example-hybrid49", line),
        *(
            ("keyboard", f"example-dartslive-200s-{n}", lambda wire: typed(chr(int(wire, 16))))
            for n in "abc"
        ),
    ],
)
def test_every_entry_of_the_published_tables(family, table, send):
    rows = code_table(table)
    own_map = outside_file(f"boards/tables/{table}.csv") if "example" in table else None
    driver = make_driver(family, own_map)
    for wire, segment in rows:
        is_menu_button = family == "pidart" and wire > "0x80"
        assert_reads(driver, family, send(wire), "" if is_menu_button else segment)
    assert len(rows) >= 62


def test_every_packet_recorded_from_an_sdb_board():
    text = outside_file("boards/captures-bluetooth.md").read_text()
    rows = [row.split("`")[1:] for row in text.splitlines() if " 00 00 00 05 00 " in row]
    labels = [label.strip(" |") for _, label in rows]
    meanings = [
        "DB" if "repeat" in label else label.removeprefix("unexplained; reads as ").split()[0]
        for label in labels
        if "repeat" in label or "no event" not in label
    ]
    packets = [bytes.fromhex(packet) for packet, _ in rows]
    assert len(packets) == 46
    assert decode(make_driver("sdb"), packets).split() == [each.strip(",") for each in meanings]


DOWN, HELD, UP = (sdb_packet(0, 0, value) for value in (0xFF, 0xCC, 0xEE))


def test_an_sdb_button_coming_up_is_no_miss():
    driver, hit = make_driver("sdb"), ENCODERS["sdb"]("SO9")
    assert decode(driver, [DOWN, UP, DOWN, HELD, UP, UP]) == "BUTTON BUTTON MISS"
    assert decode(driver, [DOWN, hit, UP]) == "BUTTON SO9 MISS"
    assert decode(make_driver("sdb", misses=False), [UP, hit]) == "SO9"
    driver.clock = iter([0, 60]).__next__
    assert decode(driver, [DOWN, UP]) == "BUTTON MISS"


def test_a_unicorn_is_turned_by_the_number_beside_its_button():
    packets = [bytes.fromhex(each) for each in ("0F03", "1400", "1902", "55AA")]
    assert decode(make_driver("unicorn", beside_button=20), packets) == "T20 SI16 DB BUTTON"
    assert decode(make_driver("unicorn", beside_button=2), [b"\x14\x01"]) == "SO1"


@pytest.mark.parametrize("beside", range(1, 21))
def test_one_hit_on_a_unicorns_20_finds_how_it_is_turned(beside):
    truth = make_driver("unicorn", beside_button=beside).own_codes()
    [code] = [code for code, hit in truth.items() if hit == meaning_of("SO20")]
    assert make_driver("unicorn").map_from_the_20(code) == truth
