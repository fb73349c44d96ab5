import re
import struct
import tempfile
from pathlib import Path
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.drivers.codes import meaning_of
from boardd.drivers.map_file import map_text
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError
from boardd.protocol.segments import MISS
from tests.rigs.wire import BEDS, decode, make_driver

A, B, SEVEN, SLASH, ENTER, F1 = 0x04, 0x05, 0x24, 0x38, 0x28, 0x3A
SEMICOLON, LEFT_SHIFT, RIGHT_SHIFT = 0x33, 0x02, 0x20


@pytest.fixture
def mapped(tmp_path):
    def make(family, text, name="map.csv", **settings):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return make_driver(family, tmp_path / name, **settings)

    return make


@pytest.mark.parametrize("meaning", ["MISS", MISS, 20])
def test_a_plugin_whose_table_holds_no_signal_is_refused(meaning):
    class Mistaken(DRIVERS["dascr"]):
        codes: ClassVar = {"OUT": meaning}

    with pytest.raises(BoarddError, match=r"Mistaken.codes\['OUT'\] is .*meaning_of"):
        Mistaken(make_driver("dascr").settings)


def keys(*held, modifiers=0):
    return bytes([modifiers, 0, *held]).ljust(8, b"\0")


def fed(driver, *reports):
    return decode(driver, reports)


def test_a_key_counts_when_it_goes_down_and_not_while_it_is_held(mapped):
    keyboard = mapped("usb-hid", "a,T20\nb,S1")
    assert fed(keyboard, keys(A), keys(A), keys(A, B), keys(B), keys(), keys(A)) == "T20 S1 T20"


def test_shift_is_part_of_the_code_and_no_hit_itself(mapped):
    keyboard = mapped("usb-hid", "0x61,S1\n0x41,S2\n&,S3\n/,S4\n0x0D,BUTTON")
    reports = [keys(modifiers=LEFT_SHIFT), keys(A, modifiers=LEFT_SHIFT), keys(A), keys(), keys(A)]
    reports += [keys(SEVEN, modifiers=RIGHT_SHIFT), keys(SLASH), keys(ENTER)]
    assert fed(keyboard, *reports) == "S2 S1 S3 S4 BUTTON"


def test_report_ids_rollover_and_unmapped_keys(mapped):
    keyboard = mapped("usb-hid", "a,T20")
    reports = [b"\x01" + keys(A), keys(1, 1, 1, 1, 1, 1), b"\x02\x00", keys(A, B), keys(F1)]
    assert fed(keyboard, *reports) == "T20 ?0x62 ?key58"


def test_a_gamepad_button_is_a_byte_and_a_bit(mapped):
    gamepad = mapped("usb-hid", "0.0,S1\n02.7,T20", kind="gamepad")
    assert fed(gamepad, b"\0\0\x80", b"\1\0\x80", b"\0\2\0", b"\0\0\x80") == "T20 S1 ?1.1 T20"


@given(st.lists(st.binary(max_size=12), max_size=5))
def test_no_report_scores_without_a_code_in_the_map(reports):
    for kind in ("keyboard", "gamepad"):
        words = fed(make_driver("usb-hid", kind=kind), *reports).split()
        assert all(word.startswith("?") for word in words)


def test_a_map_from_a_spreadsheet_works_like_a_clean_one(mapped):
    keyboard = mapped("usb-hid", '\ufeffWire , Segment\r\n\r\n 0X61 , t 20 ,\r\n"b",bull\r\n')
    assert fed(keyboard, keys(A), keys(B)) == "T20 DB"


@pytest.mark.parametrize(
    "text",
    ['wire;segment\n";";T20', "wire\tsegment\n;\tT20", "My board\n\nnote,segment,wire\ntop,T20,;"],
)
def test_a_header_allows_other_delimiters_and_columns_and_a_title(mapped, text):
    assert fed(mapped("usb-hid", text), keys(SEMICOLON)) == "T20"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,T20\n\nb,T21", "line 3: 'T21' is not a segment"),
        ("enter,BUTTON", "'enter' is no key"),
        ("a T20", "line 1: expected a code, a comma and a segment"),
        ("wire,segment\n", "has no codes"),
        ("a,T20\n" * 50_000, "at most"),
    ],
    ids=range(5),
)
def test_a_bad_map_names_the_line_and_the_cause(mapped, text, cause):
    with pytest.raises(BoarddError, match=cause):
        mapped("usb-hid", text)


def test_an_input_device_counts_a_key_going_down_and_no_auto_repeat(mapped):
    strokes = [(54, 1), (8, 1), (8, 2), (8, 2), (54, 0), (8, 0), (8, 1), (8, 0), (304, 1), (28, 1)]
    events = [struct.pack("<HHi", 1, *stroke) for stroke in strokes]
    keyboard = mapped("keyboard", "&,T20\n7,S1\nkey304,DB")
    assert fed(keyboard, *events) == "T20 S1 DB ?0x0D"


@pytest.mark.parametrize(
    "row",
    ['"4,7",S1', "4,7,S1", "[4,7],S1", "wire;segment\n4,7;S1", "[4,7];S1", b"4,7,S1,au\xdfen"],
)
def test_a_code_may_hold_a_comma(mapped, row):
    assert fed(mapped("opendarts", row), b"4,7\r\n4\r\n") == "S1 ?4"


def test_a_map_lies_over_the_familys_own_table(mapped):
    assert fed(mapped("granboard", "3.4@,T19\nOUT,ignore"), b"3.4@OUT@3.5@") == "T19 SO20"
    assert fed(mapped("unicorn", "103,T7"), b"\1\3") == "T7"


def test_a_dartslive_home_map_may_give_one_byte_or_either_models_packet(mapped):
    board = mapped("dartslive-home", "0x00,MISS\n0xA103500000,T19\na2 03 01 00 04,SO1")
    packets = [bytes.fromhex(each) for each in ("A203000004", "A203500004", "A103010000")]
    assert fed(board, *packets) == "MISS T19 SO1"
    board.use_map({"0xA103500000": meaning_of("T18")})
    assert fed(board, packets[1]) == "T18"


def test_a_bare_number_is_no_single_on_a_board_with_codes_of_its_own(mapped):
    assert fed(mapped("lines", "3,T20"), b"3\n7\n") == "T20 ?7"
    assert fed(mapped("lines", "Ready,IGNORE"), b"Ready\n7\n") == "S7"


@given(
    st.text(st.characters(min_codepoint=33, max_codepoint=126, exclude_characters="\\"), min_size=1)
)
def test_a_written_map_reads_back_and_holds_nothing_for_a_spreadsheet_to_work_out(code):
    code = code[:64]
    text = map_text({code: meaning_of("T20")})
    assert re.match(r'"?(\[|0x)', text.splitlines()[1])
    with tempfile.NamedTemporaryFile("w") as file:
        print(text, file=file, flush=True)
        assert fed(make_driver("lines", Path(file.name)), f"{code}\n".encode()) == "T20"


PYDARTS_CFG = """[SectionGlobals]
serialport:/dev/ttyACM0
### A comment
[SectionKeys]
T20:k
S20:K
d20:#
s1:%
s2:;
s3:=
s4::
  SB : §
DB:
PLAYERBUTTON:p
GAMEBUTTON:g
BACKUPBUTTON:b
MISSDART:m
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_a_pydarts_calibration_is_read_as_it_stands(mapped, encoding):
    board = mapped("pydarts", PYDARTS_CFG.replace("\n", "\r\n").encode(encoding), "pydarts.cfg")
    assert fed(board, b"kK#%;=:\xa7pgbm") == "T20 S20 D20 S1 S2 S3 S4 SB BUTTON UNDO MISS"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[SectionGlobals]", "SectionKeys"), ("[SectionKeys]\nt21:k", "'T21' cannot be used")],
)
def test_a_bad_pydarts_calibration_names_the_cause(mapped, text, cause):
    with pytest.raises(BoarddError, match=cause):
        mapped("pydarts", text, "pydarts.cfg")


def test_a_code_that_clashes_does_not_fall_back_on_the_familys_table(mapped):
    assert fed(mapped("granboard", "3.4,T19\n3.4@,T18\n3.5,S1\n3.5,s1"), b"3.4@3.5@") == "S1"


def test_a_numbers_two_singles_may_share_a_code(mapped, tmp_path):
    board = mapped("pydarts", "a,SI20\na,SO20")
    assert fed(board, b"a") == "S20"
    assert not board.load_map(tmp_path / "map.csv").warning


def test_a_warning_names_every_clash_that_a_board_can_have_but_is_bounded(mapped, tmp_path):
    board = mapped("lines", "".join(f"c{n // 2},{bed}\n" for n, bed in enumerate(BEDS)))
    warning = board.load_map(tmp_path / "map.csv").warning
    assert all(f"{bed} (line {n})" in warning for n, bed in enumerate(BEDS, 1))
    mapped("lines", "a,T20\na,S1\n" * 20_000)
    assert len(board.load_map(tmp_path / "map.csv").warning) < 7000
