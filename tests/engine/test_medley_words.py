"""A medley as it is typed, shown in a terminal and called."""

import re

import pytest

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.cli.play.typed import read_line
from boardd.protocol.errors import BoarddError
from tests.engine.test_caller import Listening
from tests.rigs.play import Play

SHORT = [{"game": "x01", "options": {"start": start}} for start in (60, 40)]


def type_in(play, line):
    for command in read_line(line, lambda: play.state):
        play.do(command.pop("type"), **command)
    with console.capture() as shown:
        console.print(scoreboard(play.state), width=200)
    return shown.get()


def test_a_medley_is_typed_in_plain_words_and_shown():
    play = Play("x01")
    line = "start medley Ann Bo games=40/out:double, cricket,choice cork starts=loser"
    assert "Medley: 40, Cricket, Choice" in type_in(play, line)
    shown = type_in(play, "sb sb")
    assert "Cork: Ann SB, Bo SB" in shown
    assert "nearest Ann|Bo" in shown
    type_in(play, "nearest Bo")
    assert "Medley: 40 (Bo), Cricket, Choice" in type_in(play, "d20")
    assert (play.state["options"]["out"], play.up) == ("double", "Ann")


def test_a_choice_leg_shows_legs_and_not_the_scores_of_its_stand_in():
    play = Play("medley", games=["x01", "choice", "cricket"])
    play.do("concede", player="Bo", what="leg")
    shown = type_in(play, "sb")
    assert re.search(r"Ann +1 ", shown)
    assert "501" not in shown.partition("Medley:")[0]


def test_a_preset_is_typed_by_its_name_and_gives_way_to_other_options():
    play = Play("x01")
    shown = type_in(play, "start medley Ann Bo preset=dartslive-open cork=false")
    assert "Medley: 701, Cricket, 701, Cricket, Choice" in shown
    assert "cork" not in play.state
    with pytest.raises(BoarddError, match="did you mean 'bar'"):
        type_in(play, "start medley Ann Bo preset=bars")


def test_the_caller_says_how_a_medley_stands_and_what_comes_next():
    play = Listening("medley", games=[*SHORT, "choice"])
    assert play.calls[0].text == "Game on. The first leg is 60. Ann, you require 60."
    assert "the leg, Ann. Ann leads, 1 to 0. The next leg is 40." in play.hears("T20")[0]
    assert "the leg, Bo. 1 to 1 in legs. The next leg is a choice." in play.hears("+20 D20")[-1]
    assert "Ann wins the cork" in play.hears("+20 DB S1")[-1]
    play.hears("+3 BUTTON +3 BUTTON")
    assert play.headlines[-2:] == ["Nearest", "60"]


def test_the_next_game_is_called_once_after_a_leg_that_a_cork_settles():
    leg = {"game": "count-up", "options": {"round_limit": 1}}
    play = Listening("medley", games=[leg] * 3, cork_at_limit="level")
    assert play.hears("S1 S1 S1 +20 S1 S1 S1 +20 DB S1")[-1].count("Count-Up") == 1
