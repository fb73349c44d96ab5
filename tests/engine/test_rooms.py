"""Ann throws at home, and Bo's signals, which begin with `>`, come from the board called shed."""

import pytest

from tests.rigs.play import AtTheBoard


def in_two_rooms(happenings, game="x01", **settings):
    players = ["Ann", {"name": "Bo", "board": "shed"}]
    return AtTheBoard(game, players=players, **settings).live(happenings)


@pytest.mark.parametrize("turn_change", ["auto", "button"])
def test_the_other_room_need_not_wait_for_darts_to_be_pulled(turn_change):
    play = in_two_rooms("S1 S2 S3", turn_change=turn_change)
    assert play.state["ready"]
    assert play.live("+0 >S4 +0 S9").sheet() == "Ann: S1 S2 S3 | Bo: S4"


def test_a_button_in_one_room_holds_up_no_dart_in_the_other():
    assert in_two_rooms("S1 BUTTON +0 >S4").sheet() == "Ann: S1 MISS MISS | Bo: S4"


def test_a_late_button_does_not_end_the_other_rooms_turn():
    play = in_two_rooms("S1 S2 S3 >S4 +9 BUTTON +0 >S5")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: S4 S5"


def test_darts_that_are_still_being_pulled_after_the_other_rooms_turn_do_not_score():
    play = in_two_rooms("S1 S2 S3 +1 >S4 >S5 >S6 +2 S3 +9 S7")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: S4 S5 S6 | Ann: S7"


def test_each_room_has_its_own_signals_revised():
    play = in_two_rooms("S1 S2 S3 >S20 >S5 +1 S2 +4 >S20 +0.8 >BUTTON +3 T20")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: S20 S5 MISS | Ann: T20"
    assert play.restored().revisable == play.session.sheet.revisable


def test_after_a_popdarts_round_both_rooms_have_darts_to_pull():
    sheet = in_two_rooms("S1 >S1 S2 >S2 SB >S3 +2.5 S2 +0.3 >S1", "popdarts").sheet()
    assert sheet == "Ann: S1 | Bo: S1 | Ann: S2 | Bo: S2 | Ann: SB | Bo: S3"


def test_a_press_in_each_room_makes_one_change_of_turn():
    assert in_two_rooms("S20 S5 S1 +3 BUTTON +1 >BUTTON").up == "Bo"
