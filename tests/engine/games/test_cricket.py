import pytest

from tests.rigs.oracles import oracle
from tests.rigs.play import DOUBLES, Play

ALL_BUT_THE_BULL = "T20 T19 T18 next next T17 T16 T15 next next"


def marks(play, number, side=0):
    return play.each("marks")[side][number]


def test_only_15_to_20_and_the_bull_count():
    play = Play("cricket").throw("T14 D1 MISS")
    assert play.each("marks")[0] == dict.fromkeys(["20", "19", "18", "17", "16", "15", "B"], 0)


@pytest.mark.parametrize(("dart", "count"), [("S20", 1), ("SI20", 1), ("D20", 2), ("T20", 3)])
def test_a_single_is_one_mark_a_double_two_and_a_triple_three(dart, count):
    play = Play("cricket").throw(dart)
    assert (marks(play, "20"), play.scores) == (count, [0, 0])


def test_the_outer_bull_is_one_mark_and_the_inner_two_each_worth_25():
    play = Play("cricket").throw("SB DB")
    assert (marks(play, "B"), play.scores) == (3, [0, 0])
    assert play.throw("DB").scores == [50, 0]


def test_a_closed_number_scores_face_value_times_the_ring():
    assert Play("cricket").throw("T20 S20 T20").scores == [80, 0]


def test_the_marks_left_over_from_closing_score():
    assert Play("cricket").throw("S20 T20 S20").scores == [40, 0]


def test_a_number_scores_until_all_have_closed_it():
    play = Play("cricket", players=3).throw("T20 next T20 S20 next")
    assert play.scores == [0, 20, 0]
    assert play.throw("T20 S20").scores == [0, 20, 0]
    assert play.detail["dead"] == ["20"]


def test_a_dart_in_a_dead_number_reports_no_marks_and_no_points():
    dart = Play("cricket").throw("T20 next T20 next T20").of_type("dart")[-1]
    assert (dart["marks"], dart["points"], dart["value"]) == (0, 0, 60)


def test_closing_everything_while_ahead_wins_at_once():
    play = Play("cricket").throw(f"{ALL_BUT_THE_BULL} DB DB")
    assert (play.phase, play.winner, play.each("rank")) == ("finished", 0, [1, 2])


def test_closing_everything_while_level_wins():
    assert Play("cricket").throw(f"{ALL_BUT_THE_BULL} DB SB").winner == 0


def test_closing_everything_while_behind_plays_on_until_the_points_are_made_up():
    play = Play("cricket").throw("T20 T19 T18 T15 T15 next T17 T16 T15 next next DB SB")
    assert (play.phase, play.scores) == ("throwing", [0, 45])
    assert play.throw("T20").winner == 0


def test_at_the_round_limit_the_highest_score_wins():
    play = Play("cricket", round_limit=1).throw("T20 T19 T18 T15 S15")
    assert play.phase == "throwing"
    assert play.throw("MISS").winner == 1


def test_level_at_the_round_limit_goes_by_marks_and_then_is_a_draw():
    assert Play("cricket", round_limit=1).throw("S20 next D19 next").winner == 1
    draw = Play("cricket", round_limit=1).throw("S20 next S19 next")
    assert (draw.phase, draw.winner, draw.each("rank")) == ("finished", None, [1, 1])


def test_overkill_lets_the_dart_that_crosses_the_limit_count_whole_and_blocks_the_next():
    play = Play("cricket", overkill=200)
    play.throw("T20 T20 T20 T15 T15 T15 T20 T20 next D15 next T20 next next")
    assert play.scores == [300, 120]
    assert play.throw("T20").scores == [360, 120]
    assert play.throw("D20").scores == [360, 120]
    assert play.detail["overkill"]


def test_overkill_blocks_at_exactly_the_limit_while_closing_goes_on():
    play = Play("cricket", overkill=60).throw("T20 T20 S20 next next S19 T19")
    assert (play.scores, marks(play, "19")) == ([60, 0], 3)


def test_overkill_is_measured_over_the_lowest_side():
    play = Play("cricket", players=3, overkill=60).throw("T20 T20 next T19 T19 next next S20")
    assert play.scores == [60, 57, 0]


def test_there_is_no_overkill_unless_asked_for():
    assert Play("cricket").throw("T20 T20 T20 next next T20 T20 T20").scores == [300, 0]


def test_cut_throat_gives_points_to_those_who_are_still_open():
    play = Play("cricket", players=3, variant="Cut Throat").throw("T20 next T20 S20")
    assert play.scores == [0, 0, 20]


def test_in_cut_throat_points_given_away_can_make_another_side_the_winner():
    play = Play("cricket", players=3, variant="cut-throat")
    others_miss = "next next next"
    play.throw(f"next T15 S15 next next T20 T19 T18 {others_miss} T17 T16 T15 {others_miss}")
    play.throw("DB SB next")
    assert (play.phase, play.scores) == ("throwing", [15, 0, 15])
    assert play.throw("next T20 S20").winner == 0


def test_no_score_is_a_race_to_close():
    play = Play("cricket", variant="no-score").throw("T20 T20 next next")
    assert play.throw(f"{ALL_BUT_THE_BULL} DB DB").winner == 0
    assert play.scores == [0, 0]


def test_mpr_counts_marks_that_close_or_score_over_the_darts_really_thrown():
    play = Play("cricket").throw("T20 T20 S1 T20 T20")
    assert play.each("mpr") == [6.0, 4.5]


def test_turn_events_give_marks_and_name_a_white_horse():
    turns = Play("cricket", players=3).throw("T20 S20 SB T15 T15 S15 T19 T18 T17").of_type("turn")
    assert [(turn["marks"], turn["awards"]) for turn in turns] == [
        (5, []),
        (7, []),
        (9, ["white_horse"]),
    ]


def test_a_team_shares_its_marks():
    play = Play("cricket", players=DOUBLES).throw("D20 next next D20")
    assert (play.up, play.scores) == ("Cy", [20, 0])


def test_targets_put_scoring_first_only_when_behind():
    play = Play("cricket").throw("T20 S20")
    assert play.targets[0] == ("T19", "close")
    assert play.throw("next T19").targets[0] == ("T19", "score")


def test_recorded_league_games():
    for case in oracle("cricket-recorded.jsonl"):
        play, expect, points = (
            Play("cricket", case["players"], **case["options"]),
            case["expect"],
            [],
        )
        for dart in case["darts"]:
            state = play.throw(dart).state
            if state["phase"] != "throwing":
                points.append(state["sides"][state["turn"]["side"]]["score"])
        assert play.winner == expect["winner"], case["source"]
        assert points[1:] == expect["thrower_points_after_each_turn"][1:], case["source"]
        if "caution" not in case | expect:
            thrown = [dart for dart in play.of_type("dart") if dart["side"] == play.winner]
            assert len(thrown) == expect["winner_darts"], case["source"]
            assert play.each("mpr") == pytest.approx(expect["mpr_1dp"], abs=0.0501), case["source"]
