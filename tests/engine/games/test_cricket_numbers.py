"""Tactics, Random Cricket and Hidden Cricket."""

from collections import Counter

import pytest
from rich.console import Console

from boardd.cli.play.scoreboard import scoreboard
from boardd.engine.analysis.rated_games import why_unrated
from boardd.plugins import GAMES
from tests.rigs.bot_games import bot_game, figures_of
from tests.rigs.play import Play

# The seed 1 draws these for the first leg. They must never change, or stored games would.
DRAWN = ["20", "17", "15", "7", "5", "1"]


def rows(play):
    return [*play.each("marks")[0]]


def hidden(players=2, **options):
    return Play("cricket", players, numbers="hidden", **options)


def test_the_usual_game_shows_nothing_of_the_others():
    play = Play("cricket")
    assert "numbers" not in play.state["options"]
    assert play.detail == {"dead": [], "overkill": False}


def test_tactics_is_won_by_closing_10_to_20_and_the_bull():
    play = Play("cricket", 1, numbers="tactics").throw("T9")
    assert play.state["recap"] == "Ann hit treble 9, but only 10 to 20 and the bull count."
    assert play.state["prompt"] == "Ann, close 20, 19, 18 or another open number."
    play.throw("T20 T19 T18 T17 T16 T15 DB SB T14 T13 T12 T11")
    assert (play.winner, play.targets) == (None, [("T10", "close")])
    assert play.throw("T10").winner == 0


def test_random_cricket_draws_six_numbers_for_each_leg():
    play = Play("cricket", 1, numbers="random", legs=2)
    assert rows(play) == [*DRAWN, "B"]
    play.throw(" ".join(f"T{number}" for number in DRAWN) + " DB SB next")
    assert play.state["leg"] == 2
    assert len(rows(play)) == 7
    assert rows(play) != [*DRAWN, "B"]


def test_every_number_is_drawn_about_as_often():
    draws = (rows(Play("cricket", seed=seed, numbers="random")) for seed in range(200))
    times = Counter(number for draw in draws for number in draw)
    assert times.pop("B") == 200
    assert len(times) == 20
    assert 35 < min(times.values()) < max(times.values()) < 85


def test_a_hidden_number_shows_once_it_is_hit_and_an_undo_hides_it():
    play = hidden()
    unfound = ["?6", "?5", "?4", "?3", "?2", "?1", "B"]
    assert rows(play) == unfound
    assert play.state["prompt"] == "Ann, look for the 6 hidden numbers, or close the bull."
    play.throw(f"D{DRAWN[3]}")
    assert play.each("marks")[0] == {DRAWN[3]: 2, **dict.fromkeys(unfound[1:], 0)}
    assert play.state["recap"] == (
        f"Ann hit double {DRAWN[3]}, a hidden number, for 2 marks, and needs 1 more to close it."
    )
    assert play.targets == [(f"T{DRAWN[3]}", "close"), ("T20", "search"), ("DB", "close")]
    assert rows(play.throw("undo")) == unfound


def test_a_number_that_is_not_hidden_is_not_searched_again():
    play, number = hidden(), next(n for n in range(20, 0, -1) if str(n) not in DRAWN)
    play.throw(f"T{number}")
    assert play.state["recap"].endswith(", but it is not one of this leg's numbers.")
    assert {*range(1, 21)} - {*play.detail["untried"]} == {number}
    assert not any(f"T{number}" in zone["segments"] for zone in play.state["zones"])


def test_the_search_ends_with_the_sixth_number():
    play = hidden(1).throw(" ".join(f"T{number}" for number in reversed(DRAWN)))
    assert rows(play) == [*DRAWN, "B"]
    assert "untried" not in play.detail
    assert play.targets == [("DB", "close")]
    assert play.throw("DB SB").winner == 0


def test_handicap_marks_go_to_the_first_numbers_found():
    play = hidden(["Ann", {"name": "Bo", "handicap": 2}])
    play.throw(f"S{DRAWN[5]} S{DRAWN[4]} S{DRAWN[0]}")
    assert [n for n, marks in play.each("marks")[1].items() if marks] == DRAWN[4:]


def test_tactics_allows_and_gives_larger_handicaps():
    play = Play("cricket", ["Ann", {"name": "Bo", "handicap": 35}], numbers="tactics")
    assert sum(play.each("marks")[1].values()) == 35
    rules = GAMES["cricket"]
    usual, tactics = (
        rules.even_handicaps([14, 3], rules.options_model(numbers=numbers))[1]
        for numbers in ("usual", "tactics")
    )
    assert tactics == pytest.approx(usual * 12 / 7, abs=1.5)


@pytest.mark.parametrize("numbers", ["tactics", "random", "hidden"])
def test_bots_finish_a_game_that_is_neither_rated_nor_used_for_advice(numbers):
    sheet = bot_game("cricket", [6, 9], 1, numbers=numbers)
    assert why_unrated("cricket", sheet.start.options, 2, 0) == f"{numbers} numbers"
    for figures in figures_of(sheet).values():
        assert figures["marks"]
        assert not any(count for name, count in figures.items() if name.startswith("aimed:"))


def test_the_terminal_keeps_a_legs_numbers_when_somebody_joins_before_the_next():
    play = Play("cricket", numbers="random", legs=2, round_limit=1)
    play.throw(f"T{DRAWN[0]} MISS MISS MISS MISS MISS").do("join", player="Cy")
    console = Console(width=100)
    with console.capture() as screen:
        console.print(scoreboard(play.state))
    assert "Cy" in screen.get()
    assert " ".join([*DRAWN, "B"]) in " ".join(screen.get().split())
