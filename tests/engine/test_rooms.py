import pytest

from boardd.drivers.codes import meaning_of
from boardd.engine.referee.referee import TakeoutSettings
from boardd.engine.referee.rooms import Rooms
from tests.rigs.play import Play


def in_two_rooms(happenings, game="x01", waits_for_button=False):
    """Ann is at home, and Bo's signals begin with `>`. `+2` lets seconds pass."""
    play, now = Play(game, ["Ann", {"name": "Bo", "board": "shed"}]), 0.0
    habits = TakeoutSettings(5, waits_for_button)
    rooms = Rooms(play.session, "den", habits, now)
    for word in happenings.split():
        if word.startswith("+"):
            now += float(word)
        elif entry := rooms.rule(
            meaning_of(word.lstrip(">")), now, ("shed", habits) if ">" in word else None
        ):
            play.apply(entry)
            rooms.note(entry, now)
    return play.sheet()


@pytest.mark.parametrize("waits_for_button", [False, True])
def test_the_other_room_need_not_wait_for_darts_to_be_pulled(waits_for_button):
    assert (
        in_two_rooms("S1 S2 S3 >S4 S9", waits_for_button=waits_for_button)
        == "Ann: S1 S2 S3 | Bo: S4"
    )


def test_a_button_in_one_room_holds_up_no_dart_in_the_other():
    assert in_two_rooms("S1 BUTTON >S4") == "Ann: S1 MISS MISS | Bo: S4"


def test_a_late_button_does_not_end_the_other_rooms_turn():
    assert in_two_rooms("S1 S2 S3 >S4 +9 BUTTON >S5") == "Ann: S1 S2 S3 | Bo: S4 S5"


def test_darts_that_are_still_being_pulled_after_the_other_rooms_turn_do_not_score():
    sheet = in_two_rooms("S1 S2 S3 +1 >S4 >S5 >S6 +2 S3 +9 S7")
    assert sheet == "Ann: S1 S2 S3 | Bo: S4 S5 S6 | Ann: S7"


def test_after_a_popdarts_round_both_rooms_have_darts_to_pull():
    sheet = in_two_rooms("S1 >S1 S1 >S1 SB >S1 +1 S9 >S9", "popdarts")
    assert "S9" not in sheet
    assert sheet.count("Bo") == 3
