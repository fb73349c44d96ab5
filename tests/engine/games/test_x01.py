import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.engine.scoring.checkout import Scoring, checkout
from boardd.protocol.segments import SEGMENTS
from tests.rigs.oracles import oracle
from tests.rigs.play import DOUBLES, Play

GATES = ("straight", "double", "master")


def test_the_default_is_501_straight_in_and_out_with_a_fat_bull():
    assert Play("x01").throw("S1 SB DB").scores == [400, 501]


def test_a_split_bull_is_25_and_50():
    assert Play("x01", bull="split").throw("SB DB").scores == [426, 501]


@pytest.mark.parametrize(
    ("gate", "bull", "passing"),
    [
        ("straight", "split", "S10 D10 T10 SB DB"),
        ("double", "split", "D10 DB"),
        ("double", "fat", "D10 SB DB"),
        ("master", "split", "D10 T10 DB"),
        ("master", "fat", "D10 T10 SB DB"),
    ],
)
def test_which_darts_open_and_finish(gate, bull, passing):
    values = {"S10": 10, "D10": 20, "T10": 30, "SB": 50 if bull == "fat" else 25, "DB": 50}
    opens = [d for d in values if Play("x01", bull=bull, **{"in": gate}).throw(d).scores[0] < 501]
    finishes = [
        dart
        for dart, value in values.items()
        if Play("x01", bull=bull, start=value, out=gate).throw(dart).winner == 0
    ]
    assert opens == finishes == passing.split()


def test_once_in_every_dart_scores():
    play = Play("x01", **{"in": "double"}).throw("T20 D1 S5")
    assert (play.scores, play.each("opened")) == ([494, 501], [True, False])


def test_a_bust_restores_the_turns_score_and_ends_it():
    play = Play("x01", start=100).throw("T20 T20")
    assert (play.scores, play.phase, play.up) == ([100, 100], "takeout", "Bo")
    assert play.state["turn"]["bust"]


def test_a_bust_in_the_opening_turn_shuts_the_player_out_again():
    play = Play("x01", start=50, **{"in": "double"}).throw("D20 S20 next next S10")
    assert play.scores == [50, 50]


@pytest.mark.parametrize(("out", "left"), [("straight", 1), ("double", 21), ("master", 21)])
def test_leaving_one_is_a_bust_unless_a_single_can_finish(out, left):
    assert Play("x01", start=21, out=out).throw("S20").scores[0] == left


def test_a_bust_and_a_scoreless_turn_are_different_events():
    play = Play("x01", start=10).throw("S20 MISS MISS MISS")
    assert [event["player"] for event in play.of_type("bust")] == ["Ann"]
    assert [(event["player"], event["total"]) for event in play.of_type("turn")] == [("Bo", 0)]


def test_events_keep_ring_number_value_and_total_apart():
    play = Play("x01").throw("T7 SI7 SO7")
    darts = [(d["number"], d["ring"], d["value"]) for d in play.of_type("dart")]
    assert darts == [(7, "triple", 21), (7, "inner_single", 7), (7, "outer_single", 7)]
    assert play.of_type("turn")[0]["total"] == 35


def test_ppd_is_points_over_darts_thrown():
    play = Play("x01", players=1, start=301).throw("S20 " * 9 + "T20 T20 S1")
    assert (play.winner, play.each("ppd"), play.each("ppr")) == (0, [25.08], [75.25])


def test_a_bust_turn_counts_its_darts_and_no_points():
    assert Play("x01", players=1, start=130).throw("S20 S20 S20 T20 T20").each("ppd") == [12.0]


def test_at_the_round_limit_the_lowest_wins_and_level_is_a_draw():
    assert Play("x01", round_limit=1).throw("S1 next S2 next").winner == 1
    draw = Play("x01", round_limit=1).throw("S1 next S1 next")
    assert (draw.phase, draw.winner) == ("finished", None)


def test_under_the_freeze_rule_each_player_has_a_score_and_a_turn_in_each_round():
    play = Play("x01", players=DOUBLES, start=101, freeze=True).throw("S1 next S2 next S3 next S4")
    assert (play.each("remaining"), play.state["round"]) == ([[100, 98], [99, 97]], 1)


@pytest.mark.parametrize(("last", "winner"), [("S10", 0), ("S11", 1)])
def test_going_out_loses_while_the_partner_has_more_than_both_opponents_together(last, winner):
    play = Play("x01", players=DOUBLES, start=60, freeze=True)
    play.throw(f"next DB next next {last} next")
    assert play.each("frozen")[0][0] == (winner == 1)
    assert play.throw("T20").winner == winner


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"freeze": True}, "two teams of two"),
        ({"start": 1, "out": "double"}, "cannot be finished"),
        ({"start": 0}, "'Start' must be at least 1"),
        ({"out": "triple"}, "must be straight, double or master"),
        ({"strat": 301}, "did you mean 'start'"),
    ],
)
def test_impossible_options_are_refused(options, cause):
    assert cause in Play("x01").refused("start", game="x01", players=["A", "B"], options=options)


@pytest.mark.parametrize(
    ("score", "route"),
    [
        (170, "T20 T20 DB"),
        (167, "T20 T19 DB"),
        (164, "T20 T18 DB"),
        (161, "T20 T17 DB"),
        (160, "T20 T20 D20"),
        (100, "T20 D20"),
        (82, "DB D16"),
        (60, "S20 D20"),
    ],
)
def test_hints_give_the_routes_that_players_know(score, route):
    assert Play("x01", start=score, out="double", bull="split").state["hint"] == route.split()


def test_a_hint_needs_enough_darts():
    assert Play("x01", start=100, out="double").throw("MISS MISS").state["hint"] is None


@given(
    st.integers(4, 180),
    st.sampled_from(GATES),
    st.sampled_from(GATES),
    st.sampled_from(["fat", "split"]),
)
def test_following_a_hint_wins(start, way_in, way_out, bull):
    play = Play("x01", start=start, out=way_out, bull=bull, **{"in": way_in})
    hint = play.state["hint"] or []
    assert play.throw(" ".join(hint)).winner == (0 if hint else None)


@given(st.lists(st.sampled_from(SEGMENTS), max_size=40), st.sampled_from(GATES))
def test_the_score_is_the_start_less_the_turns_that_stood(darts, out):
    play = Play("x01", players=1, start=301, out=out)
    for dart in darts:
        if play.phase != "finished":
            play.throw(dart)
    stood = sum(turn["total"] for turn in play.of_type("turn"))
    in_hand = play.state["turn"]["total"] if play.phase == "throwing" else 0
    assert play.scores[0] == 301 - stood - in_hand >= 0


def test_hints_agree_with_the_published_checkout_table():
    for out, scores in oracle("checkouts.json")["table"].items():
        for score, published in scores.items():
            route = checkout(Scoring("straight", out, fat_bull=False), int(score), 3, opened=True)
            assert (route and len(route)) == (published and published[0]), (out, score)


def test_recorded_professional_legs():
    for case in oracle("x01-recorded.jsonl"):
        play, expect = Play("x01", case["players"], **case["options"]), case["expect"]
        before, busts = [], []
        for index, dart in enumerate(case["darts"]):
            sides = play.session.state().sides
            turn = play.throw(dart).session.state().turn
            before.append(sides[turn.side].score)
            busts += [index] * turn.bust
        assert play.winner == expect["winner"], case["source"]
        assert before == expect["thrower_score_before_each_dart"], case["source"]
        assert busts == expect.get("darts_flagged_bust", []), case["source"]
