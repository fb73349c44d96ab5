import pytest

from tests.rigs.play import AtTheBoard, Play


def test_undoing_a_change_of_player_restores_the_state_and_the_dart_then_scores():
    play = Play("x01").throw("T20")
    before = play.position
    assert play.throw("next undo").position == before
    assert play.throw("S20").scores == [421, 501]


def test_undo_reopens_a_leg_with_its_count_and_statistics():
    play = Play("x01", start=80, out="double", legs=2).throw("D20")
    before = play.position
    assert play.throw("D20 S5 undo undo").position == before


def test_the_winning_dart_can_be_undone_and_redone():
    play = Play("x01", start=20).throw("S20 undo")
    assert (play.phase, play.winner) == ("throwing", None)
    assert play.throw("redo").winner == 0
    assert len(play.of_type("finished")) == 2


def test_undo_has_no_limit_but_the_start_of_the_game():
    play = Play("x01", start=10_000)
    start = play.position
    end = play.throw("S1 " * 300).position
    assert play.throw("undo " * 300).position == start
    assert "nothing to undo" in play.refused("undo")
    assert play.throw("redo " * 300).position == end


def test_new_play_forgets_what_was_undone():
    assert "nothing to redo" in Play("x01").throw("T20 undo S1").refused("redo")


def test_a_correction_rescores_everything_after_it():
    play = Play("cricket").throw("S20 MISS MISS T20 T20 MISS")
    assert play.do("correct", dart=1, segment="T20").scores == [0, 0]
    assert play.throw("undo").scores == [0, 60]


def test_darts_after_a_new_bust_stop_counting_and_stay_with_their_thrower():
    play = Play("x01", start=50).throw("S20 S5 S5 S1").do("correct", dart=1, segment="T20")
    assert (play.sheet(), play.scores) == ("Ann: T20 (S5) (S5) | Bo: S1", [50, 49])
    assert play.state["turn"]["darts"] == [{"n": 4, "segment": "S1"}]
    assert play.do("correct", dart=1, segment="S20").scores == [20, 49]


def test_darts_after_a_new_win_stop_counting_until_undo():
    play = Play("x01", start=60).throw("S20 S5 S5 S1").do("correct", dart=1, segment="T20")
    assert (play.winner, play.scores, len(play.of_type("finished"))) == (0, [0, 60], 1)
    assert play.throw("undo").scores == [30, 59]


def test_correcting_a_bust_away_leaves_the_next_players_darts_theirs():
    play = Play("x01", start=50).throw("T20 S1 S2").do("correct", dart=1, segment="S20")
    assert (play.sheet(), play.scores, play.up) == ("Ann: S20 | Bo: S1 S2", [30, 47], "Bo")


def test_a_leg_won_earlier_than_was_thought_keeps_the_next_leg():
    play = Play("x01", start=40, legs=3).throw("S20 MISS MISS D20 S5")
    play.do("correct", dart=1, segment="D20")
    assert (play.each("legs"), play.scores, play.up) == ([1, 0], [40, 35], "Bo")


def test_correcting_a_false_checkout_reopens_the_leg_if_the_next_has_no_darts():
    play = Play("x01", start=40, legs=2).throw("D20 next").do("correct", dart=1, segment="S20")
    assert (play.each("legs"), play.scores, play.up) == ([0, 0], [20, 40], "Ann")


def test_a_correction_that_makes_a_later_dart_impossible_names_it():
    play = Play("x01", start=40, legs=2).throw("D20 S5")
    message = play.refused("correct", dart=1, segment="S20")
    assert message == "dart 2 (Bo's S5) could not stand: its leg would not have begun"


def test_there_must_be_such_a_dart():
    assert "no dart 2" in Play("x01").throw("S1").refused("correct", dart=2, segment="S1")


def test_an_unseen_miss_can_be_added_after_the_finish():
    play = Play("x01", start=32, out="double").throw("S16 D8").do("insert", dart=2, segment="MISS")
    assert (play.sheet(), play.winner, play.each("ppd")[0]) == ("Ann: S16 MISS D8", 0, 10.67)
    assert play.throw("undo undo").winner is None


def test_an_inserted_dart_replaces_a_miss_that_the_button_stood_for():
    play = Play("x01").throw("S1 S3 next S4").do("insert", dart=2, segment="S2")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: S4"


def test_a_fourth_dart_cannot_be_inserted():
    play = Play("x01").throw("S1 S2 S3 S4")
    assert "dart 3 (Ann's S3) could not stand" in play.refused("insert", dart=1, segment="S9")


def test_removing_a_phantom_gives_the_thrower_the_dart_back():
    play = Play("x01").throw("S1 S9 S2").do("remove", dart=2)
    assert (play.sheet(), play.phase, play.up) == ("Ann: S1 S2", "throwing", "Ann")


def test_a_phantom_in_a_turn_that_is_over_leaves_a_miss():
    play = Play("x01").throw("S1 S2 S9 S4").do("remove", dart=3)
    assert play.sheet() == "Ann: S1 S2 MISS | Bo: S4"


def test_a_quick_first_dart_that_the_hold_swallowed_is_counted_once():
    play = AtTheBoard("x01").live("S1 S2 S3 +4 T20 +4 S5 +2 S6 +6 BUTTON").do("count")
    assert "counted already" in play.refused("count")
    assert (play.sheet(), play.up) == ("Ann: S1 S2 S3 | Bo: T20 S5 S6", "Ann")


def test_count_takes_the_number_of_an_ignored_event():
    play = AtTheBoard("x01").live("S1 S2 S3 +1 S7 +1 S8")
    assert "not a hit that was ignored" in play.refused("count", seq=1)
    assert play.do("count", seq=play.of_type("ignored")[0]["seq"]).scores == [495, 494]


def test_split_turn_gives_a_dart_and_those_that_the_false_hold_swallowed_to_the_next_player():
    play = AtTheBoard("x01", takeout_seconds=0, turn_change="button")
    play.live("S1 S2 +15 T20 T19 T18 +3 S9 BUTTON +20 S4").throw("undo undo S4")
    assert play.sheet() == "Ann: S1 S2 T20 | Bo: S4"
    play.do("split_turn", dart=3)
    assert play.sheet() == "Ann: S1 S2 MISS | Bo: T20 T19 T18 | Ann: S4"


def test_split_turn_shifts_every_dart_that_was_out_of_step():
    play = Play("x01").throw("S1 S2 S11 S12 S13 S3 S4").do("split_turn", dart=3)
    assert play.sheet() == "Ann: S1 S2 MISS | Bo: S11 S12 S13 | Ann: S3 S4"


def test_split_turn_does_not_skip_a_player_who_was_called_up_late():
    play = Play("x01").throw("S1 S2 S11 next S12").do("split_turn", dart=3)
    assert (play.sheet(), play.up) == ("Ann: S1 S2 MISS | Bo: S11 S12", "Bo")


def test_split_turn_at_a_turns_first_dart_means_that_the_whole_turn_went_unseen():
    play = Play("x01").throw("S1 next S2").do("split_turn", dart=4)
    assert play.sheet() == "Ann: S1 MISS MISS | Bo: MISS MISS MISS | Ann: S2"


def test_count_gives_back_a_dart_that_had_filled_the_hand_up():
    play = AtTheBoard("x01").live("S1 S2 S3 +4 T20 +4 S5 +2 S6 +15 S7").do("count")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: T20 S5 S6 | Ann: S7"


def test_where_sides_alternate_a_dart_too_few_or_too_many_shifts_the_rest():
    for repair, fields in (("split_turn", {}), ("insert", {"segment": "MISS"})):
        play = Play("popdarts").throw("T20 S5").do(repair, dart=1, **fields)
        assert play.sheet() == "Ann: MISS | Bo: T20 | Ann: S5"
    play = Play("popdarts").throw("S9 S1 S2 S3 S4 S5 next SB").do("remove", dart=1)
    assert play.sheet() == "Ann: S1 | Bo: S2 | Ann: S3 | Bo: S4 | Ann: S5 | Bo: SB"


def test_a_counted_hit_shifts_alternating_darts_too():
    play = AtTheBoard("popdarts").live("SB S2 S3 S4 S5 S6 +4 T20 +8 S7").do("count")
    assert play.sheet().endswith("Bo: S6 | Ann: T20 | Bo: S7")


def test_a_dart_inserted_in_a_drive_moves_the_pull():
    play = Play("football", first=0).throw("S12 S5 S20 S1 S18").do("insert", dart=2, segment="MISS")
    assert (play.up, play.detail["ball"], play.detail["down"]) == ("Ann", 70, 1)


@pytest.mark.parametrize(("dart", "misses"), [(6, "MISS"), (3, "MISS MISS MISS MISS")])
def test_split_turn_ends_a_turn_of_several_hands_and_locks_it(dart, misses):
    play = Play("gg").throw("S20 " * (dart - 1) + "S3").do("split_turn", dart=dart)
    assert play.sheet().endswith(f"S20 {misses} | Bo: S3")
    assert play.scores[0] > 30


def test_a_phantom_in_a_locked_turn_leaves_a_miss():
    play = Play("gg").throw("S20 S20 S20 S20 S3 S20 next").do("remove", dart=5)
    assert play.sheet() == "Ann: S20 S20 S20 S20 S20 MISS"


@pytest.mark.parametrize("since", ["", "next", "next next"])
def test_a_dart_that_came_before_the_lock_is_counted_for_the_next_player(since):
    play = AtTheBoard("gg", darts_in_hand=6).live("S20 " * 6 + "+20 T19").throw(since).do("count")
    assert play.sheet().endswith("S20 | Bo: T19")


def test_an_action_stays_with_its_dart_when_a_repair_renumbers_it():
    play = Play("gg").throw("T20 " * 6 + "next D20 D3 D6 D11 D20 MISS D3 next " + "T20 " * 6)
    play.throw("next T19 T19 D1 T19 T19 T19").act("use", power_up="remove", dart=22)
    length = play.detail["length"]
    assert play.do("remove", dart=13).detail["length"] == length < 5
    assert "the dart that it names" in play.refused("remove", dart=21)
