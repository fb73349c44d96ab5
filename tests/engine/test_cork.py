"""One dart each at the bull, and who starts the later legs."""

from itertools import combinations

import pytest

from boardd.engine.session.entries import ByBot
from boardd.plugins import GAMES
from boardd.protocol.commands import Dart, Next
from tests.rigs.menu import WithMenu
from tests.rigs.play import DOUBLES, AtTheBoard, Play

OUTWARDS = ("DB", "SB", "SI3", "T20", "SO1", "D20", "MISS")


def corked(players=2, **options):
    return Play("x01", players, cork=True, **options)


def cork_winner(play):
    return play.state["cork"]["winner"]


def test_rings_rank_from_the_bull_outwards_whoever_throws_first():
    for nearer, further in combinations(OUTWARDS, 2):
        assert corked().throw(f"{nearer} {further}").up == "Ann"
        assert corked().throw(f"{further} {nearer}").up == "Bo"


@pytest.mark.parametrize(
    ("darts", "winner"),
    [("S5 SB", 1), ("S5 D5", 0), ("S5 T5", None), ("S5 SI5", None), ("SO5 S5", None)],
)
def test_a_single_of_unknown_ring_is_level_with_whatever_it_might_beat_or_lose_to(darts, winner):
    assert cork_winner(corked().throw(darts)) == winner


def test_positions_decide_only_where_both_darts_have_one():
    play = corked().do("dart", segment="SB", x=0, y=20)
    assert play.state["recap"] == "Ann hit the outer bull, 20 mm from the centre."
    assert cork_winner(play.do("dart", segment="SB", x=9, y=-12)) == 1
    assert [dart["mm"] for dart in play.state["cork"]["darts"]] == [20, 15]
    assert cork_winner(play.throw("undo SB")) is None
    play = corked(3).throw("T20").do("dart", segment="SB", x=0, y=20)
    assert cork_winner(play.do("dart", segment="SB", x=0, y=19)) == 2


@pytest.mark.parametrize("darts", ["SB SB", "MISS MISS", "next next"])
def test_a_level_cork_is_thrown_again_in_the_opposite_order(darts):
    play = corked().throw(darts)
    assert (play.phase, play.up) == ("takeout", "Bo")
    assert play.state["recap"].endswith(", so Ann and Bo are level.")
    assert play.throw("next T1 T2").up == "Ann"
    assert play.throw("SI1 DB").state["prompt"] == (
        "Pull the darts, then Bo, score all you can from 501."
    )


def test_a_level_cork_can_be_judged_until_the_next_dart():
    play = corked(3)
    assert play.cannot("nearest", side=0) == "only a level cork is judged by eye"
    play.throw("SB T20 SB")
    assert play.state["actions"][0]["parameters"]["properties"]["side"]["enum"] == [0, 2]
    assert play.cannot("nearest", side=1) == "only Ann or Cy can be nearest"
    assert play.act("nearest", side=2).state["recap"] == "Cy is judged nearest and throws first."
    assert not play.throw("undo DB").state["actions"]
    assert play.throw("SB S1 S1 S1 S2").sheet().endswith("Ann: SB | Cy: S1 S1 S1 | Ann: S2")


def test_a_cork_is_in_no_score_or_statistic_and_is_told_apart():
    play = corked().throw("DB SB")
    assert (play.scores, play.each("rank")) == ([501, 501], [None, None])
    assert not play.of_type("turn")
    play.throw("T20")
    assert (play.each("ppd")[0], play.state["leg"], "cork" in play.state) == (60, 1, False)
    assert [dart.get("cork") for dart in play.of_type("dart")] == [True, True, None]


def test_one_player_throws_for_a_team_and_leads_it_off():
    play = corked(DOUBLES).throw("SB SB DB SB S1 next S1 next S1")
    assert play.sheet().startswith("Ann: SB | Bo: SB DB | Ann: SB | Bo: S1 MISS MISS | Ann: S1")
    assert play.state["turn"]["player"] == "Di"


def test_a_side_alone_throws_no_cork():
    play = corked(1, cork_decider=True, cork_at_limit="always", round_limit=1)
    assert "cork" not in play.state
    assert play.throw("S1 S1 S1").winner == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_corks_winner_starts_any_game_in_place_of_its_own_toss(game):
    play = Play(game, cork=True).throw("SB DB next")
    assert (play.up, "cork" in play.state) == ("Bo", False)
    assert "toss" not in [action["name"] for action in play.state["actions"]]
    assert play.detail.get("play") != "toss"


def test_the_cork_of_an_entered_game_is_judged():
    play = Play("gg", input="entered", cork=True)
    assert play.state["prompt"] == (
        "Throw one dart each at the bull for the first throw, and say whose is nearest."
    )
    assert play.refused("dart", segment="DB").endswith("the actions now are nearest")
    assert play.act("nearest", side=1).act("measure", inches=5).of_type("action")[-1]["side"] == 1


def test_a_repair_of_a_cork_stands_only_if_the_same_side_starts():
    play = corked().throw("SB T1")
    assert play.do("correct", dart=2, segment="DB").up == "Bo"
    play.throw("T20").do("correct", dart=1, segment="D1")
    assert "it would have been Ann's turn" in play.refused("correct", dart=2, segment="MISS")
    assert "its leg would not have begun" in play.refused("correct", dart=1, segment="DB")


def test_people_come_and_go_during_a_cork():
    play = corked().throw("SB").do("join", player="Cy")
    assert play.throw("T1 DB").up == "Cy"
    assert play.do("leave", player="Cy").up == "Ann"
    play = corked(3).throw("T1 SB").do("leave", player="Cy")
    assert play.state["recap"] == "Cy left the game, and Bo wins the cork and throws first."
    assert corked().throw("DB").do("leave", player="Ann").winner == 1
    play = corked().throw("T1").do("substitute", player="Bo", by="Lou").throw("DB T20")
    assert (play.each("name"), play.scores) == (["Ann", "Lou"], [501, 441])
    assert "finish the cork first" in corked().refused("concede", player="Ann", what="leg")


# Who starts the later legs


def starters(play, winners):
    """Play legs of 20 that these players win, and return who started each."""
    began = []
    for winner in winners.split():
        began.append(play.up)
        while play.up != winner:
            play.throw("MISS next")
        play.throw("S20")
    return " ".join(began)


def test_the_loser_starts_the_next_leg_even_of_a_new_set():
    play = Play("x01", start=20, legs=2, sets=2, starts="loser")
    assert starters(play, "Bo Bo Ann Bo Ann Ann") == "Ann Ann Ann Bo Ann Bo"


def test_of_three_the_last_starts_and_after_a_draw_the_next_in_turn():
    play = Play("count-up", 3, legs=3, round_limit=1, starts="loser")
    assert play.throw("S20 next S5 next S1 next").up == "Cy"
    assert play.throw("next next next").up == "Ann"


def test_starts_alternate_from_the_corks_winner():
    play = corked(start=20, legs=2, sets=2).throw("SB DB")
    assert starters(play, "Bo Bo Ann Ann Bo") == "Bo Ann Ann Bo Bo"


def test_in_german_e_dart_home_starts_and_only_a_third_leg_is_corked():
    german = GAMES["x01"].presets["German e-dart"] | {"start": 40}
    play = Play("x01", **german).throw("D20 D20")
    assert play.state["prompt"] == (
        "Pull the darts, then Ann, throw one dart at the bull for the first throw."
    )
    assert (play.throw("SB").state["leg"], play.scores) == (3, [40, 40])
    assert (play.throw("DB D20").winner, play.state["leg"]) == (1, 3)
    assert Play("x01", **german).throw("D20 MISS next D20").winner == 0


# At the round limit


def test_a_cork_settles_a_level_leg_between_the_leaders_only():
    play = Play("x01", 3, round_limit=1, cork_at_limit="level")
    play.throw("S20 next S1 next S20 MISS MISS")
    assert play.state["recap"] == "The best scores are level, so a cork settles the leg."
    assert (play.each("rank"), play.of_type("leg")) == ([None, 3, None], [])
    assert play.throw("T1 SB").each("rank") == [2, 3, 1]
    assert play.state["recap"].endswith("and Cy wins the cork, so the match goes to Cy.")
    assert (play.scores, len(play.of_type("leg"))) == ([481, 500, 481], 1)
    assert play.do("correct", dart=1, segment="T20").winner == 0
    assert play.sheet().endswith("Ann: (T1) | Cy: (SB)")


@pytest.mark.parametrize(
    ("game", "when", "is_corked"),
    [("x01", "level", False), ("x01", "always", True), ("count-up", "always", False)],
)
def test_only_always_corks_a_leg_with_a_leader_and_only_if_it_was_cut_short(game, when, is_corked):
    play = Play(game, round_limit=1, cork_at_limit=when).throw("T20 next MISS MISS MISS")
    assert play.winner == (None if is_corked else 0)
    assert not is_corked or play.throw("SB DB").winner == 1


@pytest.mark.parametrize("before", ["", "next", "next SB"])
def test_a_leaver_loses_the_cork_for_a_level_leg(before):
    play = Play("count-up", 3, round_limit=1, cork_at_limit="level", legs=2)
    play.throw(f"S5 next S5 next S1 S1 S1 {before}").do("leave", player="Ann")
    assert (play.each("legs"), play.each("rank")) == ([0, 1, 0], [3, 1, 2])


@pytest.mark.parametrize("before", ["", "next", "next DB"])
def test_conceding_a_level_leg_gives_it_to_the_opponent(before):
    play = Play("count-up", round_limit=1, cork_at_limit="level", legs=2)
    play.throw(f"S5 next S5 MISS MISS {before}").do("concede", player="Ann", what="leg")
    assert (play.each("legs"), play.phase) == ([0, 1], "takeout")


# At the board


@pytest.mark.parametrize(
    "pull", ["+3 SB +0.6 T5", "+3 T5 +0.5 SB +0.7 BUTTON", "+3 BUTTON +1 SB +0.5 T5", "+3 TAKEOUT"]
)
def test_pulling_a_corks_darts_scores_nothing(pull):
    play = AtTheBoard("x01", cork=True).live(f"+5 T5 +5 SB {pull} +7 T20 S20")
    assert play.sheet() == "Ann: T5 | Bo: SB T20 S20"


def test_pulling_level_darts_throws_none_and_a_press_after_a_dart_skips_nobody():
    play = AtTheBoard("x01", cork=True).live("+5 SB +3 BUTTON +5 SB +3 SB +0.6 SB +8 T1 +5 DB")
    assert play.sheet() == "Ann: SB | Bo: SB T1 | Ann: DB"


def test_pulling_a_cork_dart_after_the_bots_scores_nothing():
    play = AtTheBoard("x01", cork=True, players=["Ann", {"name": "Bot", "bot": 5}]).live("+5 SB")
    for move in (Dart(segment="T5"), Next()):
        play.wait(1.5)
        play.apply(ByBot(move))
    assert play.live("+2 SB +6 T20 S20").sheet() == "Ann: SB | Bot: T5 | Ann: T20 S20"


def test_a_cork_is_thrown_in_two_rooms():
    play = AtTheBoard("x01", cork=True, players=["Ann", {"name": "Bo", "board": "shed"}])
    play.live("+5 T5 +4 >SB +3 T5 +0.5 >SB +7 >T20")
    assert play.sheet() == "Ann: T5 | Bo: SB T20"


def test_a_level_cork_is_judged_in_the_boards_menu():
    play = WithMenu("x01", cork=True).live("+5 SB +5 SB")
    assert "; to choose, tap" in play.state["prompt"]
    play.live("+4 SO3 +0.6 SO2 +0.6 SO1 +3").choose("Nearest", "Ann", "Confirm").wait(5)
    assert (cork_winner(play), play.scores) == (0, [501, 501])
