import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.protocol.geometry import aim_point, segment_at, throw_at
from boardd.protocol.segments import SEGMENTS, Segment


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("t20", "T20"),
        (" T 20", "T20"),
        ("treble 19\r\n", "T19"),
        ("20", "S20"),
        (20, "S20"),
        ("si 5", "SI5"),
        ("25", "SB"),
        ("bull", "DB"),
        ("Outer Bull", "SB"),
        ("miss", "MISS"),
    ],
)
def test_segments_are_read_as_people_type_them(typed, name):
    assert Segment(typed) == name


@pytest.mark.parametrize("typed", ["", "T21", "T25", "D0", "1 2", "-5", "2.0", "T", None, True, []])
def test_what_is_no_segment_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="write one like S20"):
        Segment(typed)


@given(st.text(max_size=8))
def test_any_text_is_a_known_segment_or_a_value_error(text):
    try:
        segment = Segment(text)
    except ValueError:
        return
    assert segment in SEGMENTS


def test_the_middle_of_each_bed_lies_in_that_bed():
    for segment in SEGMENTS:
        if segment.ring != "single":
            assert segment_at(*aim_point(segment)) is segment


def test_the_20_is_at_the_top_and_the_6_on_the_right():
    places = [(0, 114), (114, 0), (0, -114), (-114, 0)]
    assert [segment_at(x, y) for x, y in places] == ["T20", "T6", "T3", "T11"]


def test_throws_have_the_spread_asked_for():
    random = Random(1)
    across = [throw_at(Segment("DB"), 25, random)[0] for _ in range(4000)]
    assert math.sqrt(sum(x * x for x in across) / len(across)) == pytest.approx(25, rel=0.05)
