"""The referee, in X01 from 501 unless a test says otherwise. Signals are 2 s apart by default."""

import pytest

from tests.rigs.play import AtTheBoard

ANN = "S1 S2 S3"


def x01(happenings, **settings):
    return AtTheBoard("x01", **settings).live(happenings)


SCENES = [
    ("S20 S5 S1 BUTTON +2.4 S1 T20 T19 T18", "Ann: S20 S5 S1 | Bo: T20 T19 T18", "Ann"),
    ("S20 S5 S1 BUTTON +2.4 S1 +6 T20 T19 T18", "Ann: S20 S5 S1 | Bo: T20 T19 T18", "Ann"),
    ("S20 S5 S1 +15 T19 +2.5 BUTTON", "Ann: S20 S5 S1 | Bo: T19 MISS MISS", "Ann"),
    ("S20 S5 +5 S20 +0.8 BUTTON", "Ann: S20 S5 MISS", "Bo"),
    ("S20 S5 +12 T19 T18 T17", "Ann: S20 S5 MISS | Bo: T19 T18 T17", "Ann"),
    ("S20 S5 +12 T19 +8 T18 T17", "Ann: S20 S5 T19 | Bo: T18 T17", "Bo"),
    ("S20 S5 S1 +3 BUTTON +4 BUTTON", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +3 BUTTON +0.7 tap", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +3 BUTTON +0.7 next", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +3 tap +0.7 tap", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +3 tap +0.7 BUTTON", "Ann: S20 S5 S1", "Bo"),
    (f"{ANN} +3 S1 +1 S2", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +5 T20", "Ann: S1 S2 S3 | Bo: T20", "Bo"),
    (f"{ANN} +0.5 BUTTON T20", "Ann: S1 S2 S3 | Bo: T20", "Bo"),
    (f"{ANN} +20 BUTTON +1.5 S1", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +8 S1 +1 S2 +1.5 BUTTON", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +8 T20 +7 BUTTON", "Ann: S1 S2 S3 | Bo: T20 MISS MISS", "Ann"),
    (f"{ANN} +3 BUTTON +1 S1 +1 S2 +1.5 BUTTON", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +3 BUTTON +12 BUTTON", "Ann: S1 S2 S3 | Bo: MISS MISS MISS", "Ann"),
    (f"{ANN} +3 BUTTON +1 TAKEOUT", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +3 TAKEOUT +1 BUTTON", "Ann: S1 S2 S3", "Bo"),
    (f"{ANN} +3 BUTTON +9 TAKEOUT", "Ann: S1 S2 S3", "Bo"),
    ("S1 S2 +5 TAKEOUT", "Ann: S1 S2 MISS", "Bo"),
    ("S20 S5 S1 +5 S7 +1 tap", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +10 S1 +1 tap", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S1 +3 BUTTON +2.4 S7 +1 tap", "Ann: S20 S5 S1", "Bo"),
    ("S20 S5 S20 +0.8 tap", "Ann: S20 S5 S20", "Bo"),
    ("S20 S5 S1 +9 T19 +6 tap", "Ann: S20 S5 S1 | Bo: T19 MISS MISS", "Ann"),
    ("S20 S5 S1 +3 tap +15 BUTTON", "Ann: S20 S5 S1 | Bo: MISS MISS MISS", "Ann"),
    ("S20 S5 S1 +3 BUTTON +5 BUTTON +5 BUTTON", "Ann: S20 S5 S1 | Bo: MISS MISS MISS", "Ann"),
    ("S20 S5 +6 S20 +3 BUTTON", "Ann: S20 S5 S20", "Bo"),
    ("T20 T20 +4.5 T20 +3 BUTTON", "Ann: T20 T20 T20", "Bo"),
    ("S20 +0.4 S20 +0.4 S3", "Ann: S20 S20 S3", "Bo"),
]


@pytest.mark.parametrize("game", ["x01", "cricket", "fight"])
@pytest.mark.parametrize(("happenings", "sheet", "up"), SCENES)
def test_scenes_at_the_board(game, happenings, sheet, up):
    play = AtTheBoard(game, **({"lives": 99} if game == "fight" else {})).live(happenings)
    assert (play.sheet(), play.up) == (sheet, up)


def test_somebody_alone_may_be_back_at_the_line_quickly():
    assert x01("S20 S5 S1 +4.7 T20 +1.8 T19 +1.8 T18", players=1).scores == [304]


def test_the_button_erases_neither_a_win_nor_a_bust():
    assert x01("S1 S1 S1 +10 D20 BUTTON", start=40).winner == 1
    play = x01("S1 S1 S1 +10 T20 BUTTON", start=40)
    assert (play.sheet(), play.up) == ("Ann: S1 S1 S1 | Bo: T20", "Ann")


def test_the_winning_dart_is_pulled_after_the_rematch_has_begun():
    assert x01("T20 +1 rematch +1.5 T20", start=60).sheet() == ""
    assert x01("T20 +1 rematch +9 T19", start=60).scores == [60, 3]


def test_a_program_can_skip_a_player_with_next_next():
    assert x01(f"{ANN} +3 next +0 next").up == "Ann"
    assert x01(f"{ANN} +3 BUTTON +1 next +0 next").up == "Ann"
    assert x01(f"{ANN} +3 tap +9 tap").up == "Ann"


def test_hits_while_darts_are_pulled_are_reported():
    play = x01(f"{ANN} +3 S1 +1 S2")
    assert [(e["segment"], e["reason"]) for e in play.of_type("ignored")] == [
        ("S1", "takeout"),
        ("S2", "takeout"),
    ]


def test_the_board_can_be_made_to_wait_for_the_button():
    play = x01(f"{ANN} +60 S9 S8 S7", turn_change="button")
    assert (play.ignored, play.state["ready"]) == ("S9 S8 S7", False)
    assert play.live("BUTTON +4 T20").scores == [495, 441]


def test_zero_seconds_turns_the_referee_off():
    play = x01("S1 S2 S3 +0 T20 +0 BUTTON +0 BUTTON +0 tap", takeout_seconds=0)
    assert play.sheet() == (
        "Ann: S1 S2 S3 | Bo: T20 MISS MISS | Ann: MISS MISS MISS | Bo: MISS MISS MISS"
    )
    assert not play.of_type("ready")


def test_commands_pass_no_filter():
    assert x01(ANN).throw("T20 T20").scores == [495, 381]


@pytest.mark.parametrize("bed", ["T20", "S3"])
def test_an_undone_dart_can_be_thrown_again_at_once(bed):
    assert x01(f"{ANN} undo +1 {bed}").sheet() == f"Ann: S1 S2 {bed}"


def test_hits_after_the_end_are_reported_and_change_nothing():
    play = x01("S20", start=20)
    state = play.state
    assert play.live("+9 S5 +5 BUTTON").state == state
    assert play.of_type("ignored")[0]["reason"] == "no_game"


def test_darts_that_follow_an_unnoticed_bust_score_for_nobody():
    play = x01("T20 S5 S1 +3 BUTTON", start=40)
    assert (play.sheet(), play.up, play.said) == ("Ann: T20", "Bo", [])


def test_a_winning_dart_in_an_occupied_bed_counts_after_a_pause():
    assert x01("DB DB +6 DB", start=150).winner == 0


def test_a_tap_that_was_meant_for_the_last_game_skips_nobody_in_the_rematch():
    assert x01("T20 +1 rematch +1 tap", start=60).sheet() == ""


def test_a_dart_out_of_turn_is_not_called_a_pull():
    play = x01("S20 S5 +12 T19 T18 T17", turn_change="button")
    assert (play.sheet(), play.said) == ("Ann: S20 S5 MISS", ["That treble 19 came out of turn."])
