"""A GG length, as it is typed at `boardd play`."""

import pytest

from boardd.cli.play.typed import read_line
from boardd.protocol.errors import BoarddError
from tests.rigs.play import Play


def typed(line):
    play = Play("gg", input="entered")
    [command] = read_line(line, lambda: play.state)
    return play.do(command.pop("type"), **command).detail["round_score"]


@pytest.mark.parametrize(
    "length",
    [
        "12 1/2",
        "12½",
        "12 ½",
        "12,5",
        '12.5"',
        '12½"',
        '12 1/2 "',
        "12½”",
        "12.5 in",
        "inches=12 1/2",
    ],
)
def test_a_length_may_take_several_words_and_an_inch_mark(length):
    assert typed(f"measure {length}") == 12.5
    assert typed(f"measure {length} off_board") == typed(f"measure off_board {length}") == 42.5


def test_two_lengths_are_not_made_into_one():
    with pytest.raises(BoarddError, match="not a length"):
        typed("measure 12 5")


def test_quotes_still_group_a_name_that_ends_in_a_digit():
    [start] = read_line('start gg "Team 1" "Team 2"', dict)
    assert [player["name"] for player in start["players"]] == ["Team 1", "Team 2"]
