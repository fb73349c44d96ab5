import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.drivers.codes import read_map
from boardd.drivers.hid import GamepadDecoder, KeyboardDecoder
from boardd.protocol.errors import BoarddError
from tests.drivers.test_decoders import words

A, B, SEVEN, SLASH, ENTER, F1 = 0x04, 0x05, 0x24, 0x38, 0x28, 0x3A
SEMICOLON, LEFT_SHIFT, RIGHT_SHIFT = 0x33, 0x02, 0x20


@pytest.fixture
def decoder(tmp_path):
    def make(kind, text):
        (tmp_path / "map.csv").write_bytes(text.encode())
        return kind(read_map(tmp_path / "map.csv", kind.tidy_code))

    return make


def keys(*held, modifiers=0):
    return bytes([modifiers, 0, *held]).ljust(8, b"\0")


def fed(decoder, *reports):
    return words(signal for report in reports for signal in decoder.feed(report))


def test_a_key_counts_when_it_goes_down_and_not_while_it_is_held(decoder):
    keyboard = decoder(KeyboardDecoder, "a,T20\nb,S1")
    assert fed(keyboard, keys(A), keys(A), keys(A, B), keys(B), keys(), keys(A)) == "T20 S1 T20"


def test_shift_is_part_of_the_code_and_no_hit_itself(decoder):
    keyboard = decoder(KeyboardDecoder, "0x61,S1\n0x41,S2\n&,S3\n/,S4\n0x0D,BUTTON")
    reports = [keys(modifiers=LEFT_SHIFT), keys(A, modifiers=LEFT_SHIFT), keys(A), keys(), keys(A)]
    reports += [keys(SEVEN, modifiers=RIGHT_SHIFT), keys(SLASH), keys(ENTER)]
    assert fed(keyboard, *reports) == "S2 S1 S3 S4 BUTTON"


def test_report_ids_rollover_and_unmapped_keys(decoder):
    keyboard = decoder(KeyboardDecoder, "a,T20")
    reports = [b"\x01" + keys(A), keys(1, 1, 1, 1, 1, 1), b"\x02\x00", keys(A, B), keys(F1)]
    assert fed(keyboard, *reports) == "T20 ?0x62 ?key58"


def test_a_gamepad_button_is_a_byte_and_a_bit(decoder):
    gamepad = decoder(GamepadDecoder, "0.0,S1\n02.7,T20")
    assert fed(gamepad, b"\0\0\x80", b"\1\0\x80", b"\0\2\0", b"\0\0\x80") == "T20 S1 ?1.1 T20"


@given(st.lists(st.binary(max_size=12), max_size=5))
def test_no_report_scores_without_a_code_in_the_map(reports):
    for kind in (KeyboardDecoder, GamepadDecoder):
        assert all(word.startswith("?") for word in fed(kind({}), *reports).split())


def test_a_map_from_a_spreadsheet_works_like_a_clean_one(decoder):
    keyboard = decoder(
        KeyboardDecoder, '\ufeffWire , Segment\r\n\r\n 0X61 , t 20 ,\r\n"b",bull\r\n'
    )
    assert fed(keyboard, keys(A), keys(B)) == "T20 DB"


@pytest.mark.parametrize(
    "text",
    ['wire;segment\n";";T20', "wire\tsegment\n;\tT20", "My board\n\nnote,segment,wire\ntop,T20,;"],
)
def test_a_header_allows_other_delimiters_and_columns_and_a_title(decoder, text):
    assert fed(decoder(KeyboardDecoder, text), keys(SEMICOLON)) == "T20"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,T20\n\nb,T21", "line 3: 'T21' is not a segment"),
        ("a,T20\n0x61,S1", "line 2: the code '0x61' has another meaning"),
        ("enter,BUTTON", "'enter' is no key"),
        ("a;T20", "line 1: expected a code, a comma and a segment"),
        ("wire,segment\n", "has no codes"),
        ("a,T20\n" * 50_000, "at most"),
    ],
    ids=range(6),
)
def test_a_bad_map_names_the_line_and_the_cause(decoder, text, cause):
    with pytest.raises(BoarddError, match=cause):
        decoder(KeyboardDecoder, text)
