"""The toss is offered, and never waited for."""

import pytest

from tests.engine.games.test_popdarts import Popdarts, on_a_board
from tests.rigs.play import DOUBLES


def offered(play):
    return {action["name"]: action["parameters"] for action in play.state["actions"]}


@pytest.mark.parametrize("game_format", ["classic", "board-play"])
@pytest.mark.parametrize("source", ["board", "entered"])
def test_the_winner_throws_first_in_round_one(game_format, source):
    play = Popdarts(game_format, input=source).act("toss", side=1)
    assert (play.up, play.detail["first"], play.state["round"]) == ("Bo", 1, 1)
    assert not {"toss", "toss_choice"} & offered(play).keys()
    assert not play.of_type("turn")
    assert play.restored().match.due.player == "Bo"
    assert play.do("undo").up == "Ann"


def test_in_classic_the_winner_places_the_marker_and_the_others_follow_in_order():
    play = on_a_board(players=3).act("toss", side=2)
    assert play.detail["marker"] == "Cy"
    assert play.throw("S1 S2 S3").sheet() == "Cy: S1 | Ann: S2 | Bo: S3"


@pytest.mark.parametrize(("winner", "order"), [(0, "Ann Bo Cy Di"), (1, "Bo Ann Di Cy")])
def test_a_toss_costs_no_partner_a_turn(winner, order):
    play = on_a_board(players=DOUBLES).act("toss", side=winner).throw("S1 S2 S3 S4")
    assert [dart["player"] for dart in play.of_type("dart")] == order.split()


@pytest.mark.parametrize(
    ("choices", "first", "recap"),
    [
        ("", "Bo", "Bo won the toss, and has the choice of the order or of the box to throw from."),
        ("first", "Bo", "Bo chose to throw first, so Ann picked the box."),
        ("second", "Ann", "Bo chose to throw second, so Ann picked the box."),
        ("box", "Ann", "Bo picked the box, so Ann chooses the order."),
        ("box first", "Ann", "Ann chose to throw first."),
        ("box second", "Bo", "Ann chose to throw second."),
    ],
)
def test_in_the_apl_the_winner_chooses_the_order_or_the_box(choices, first, recap):
    play = on_a_board("apl").act("toss", side=1)
    for choice in choices.split():
        play.act("toss_choice", choice=choice)
    assert play.state["recap"] == recap
    assert play.throw("S1").sheet() == f"{first}: S1"
    assert "toss_choice" not in offered(play)


def test_the_box_is_picked_once():
    play = Popdarts("apl").act("toss", side=0).act("toss_choice", choice="box")
    assert list(offered(play)["toss_choice"]["properties"]["choice"]["help"]) == ["first", "second"]
    assert "has been picked" in play.cannot("toss_choice", choice="box")


def test_a_dart_a_round_or_another_action_begins_the_game_without_a_toss():
    begun = on_a_board().throw("S1"), Popdarts().score(""), Popdarts().act("extra_rule", text="Hop")
    for play in begun:
        assert "before the game begins" in play.cannot("toss", side=1)


def test_a_refused_action_leaves_the_toss_open():
    play = Popdarts()
    assert "no side 2" in play.cannot("toss", side=2)
    assert "only one" in play.cannot("score_round", darts=[{"side": 0, "closest": True}] * 2)
    assert play.act("toss", side=1).up == "Bo"


@pytest.mark.parametrize("first", [0, 1])
def test_a_given_first_skips_the_toss(first):
    assert "chosen at the start" in Popdarts(first=first).cannot("toss", side=1)


def test_later_legs_move_on_from_the_toss_and_a_rematch_has_another():
    play = Popdarts(players=3, to=3, legs=3).act("toss", side=1)
    assert [play.score("0").up for _ in range(2)] == ["Cy", "Ann"]
    assert "toss" not in offered(play)
    assert "toss" in offered(play.do("rematch"))
