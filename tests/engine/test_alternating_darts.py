"""Next and the button, where the sides alternate dart by dart."""

import pytest

from tests.rigs.play import AtTheBoard
from tests.rigs.players import results


def popdarts(happenings, **settings):
    return AtTheBoard("popdarts", **settings).live(happenings)


@pytest.mark.parametrize("takeout_seconds", [0, 5])
@pytest.mark.parametrize("seconds", [0, 1, 4, 60])
def test_the_first_tap_after_a_dart_costs_nobody_and_the_second_is_a_miss(seconds, takeout_seconds):
    play = popdarts(f"S1 +{seconds} tap +0.3 tap", takeout_seconds=takeout_seconds)
    assert play.sheet() == "Ann: S1"
    assert play.of_type("next_ignored")[0]["again_is_a_miss"]
    assert play.live("+1 tap +0.3 tap").sheet() == "Ann: S1 | Bo: MISS"
    assert play.live("+4 tap").sheet() == "Ann: S1 | Bo: MISS | Ann: MISS"


def test_each_entered_dart_has_its_own_tap_even_after_an_undo():
    play = popdarts("").throw("S1").live("tap undo").throw("S2").live("tap").throw("MISS")
    assert play.live("tap").sheet() == "Ann: S2 | Bo: MISS"


def test_a_tap_just_after_the_button_is_the_same_hand_over():
    assert popdarts("S1 +3 BUTTON +2 tap").sheet() == "Ann: S1"


def test_a_programs_next_is_always_one_miss():
    assert popdarts("S1 +0 next +0 next").sheet() == "Ann: S1 | Bo: MISS | Ann: MISS"


@pytest.mark.parametrize("seconds", [0.1, 0.5, 1, 2, 3, 4, 5])
def test_a_press_after_ones_own_dart_costs_nobody(seconds):
    play = popdarts(f"S1 +{seconds} BUTTON +0.2 BUTTON")
    assert (play.sheet(), play.state["ready"]) == ("Ann: S1", True)
    for bed in ("S2", "S3", "S4", "S5", "S6"):
        play.live(f"+6 {bed} +{seconds} BUTTON")
    assert play.sheet() == "Ann: S1 | Bo: S2 | Ann: S3 | Bo: S4 | Ann: S5 | Bo: S6"
    assert (play.state["round"], play.phase, play.said) == (2, "throwing", [])


@pytest.mark.parametrize(
    "presses",
    [
        "+8 BUTTON",
        "+40 BUTTON",
        "+8 BUTTON +0.25 BUTTON",
        "+3 BUTTON +8 BUTTON",
        *(f"+{seconds} BUTTON +1 BUTTON" for seconds in (1, 3, 5)),
    ],
)
def test_a_late_press_or_a_second_one_is_the_next_players_miss(presses):
    assert popdarts(f"S1 {presses} +6 S3").sheet() == "Ann: S1 | Bo: MISS | Ann: S3"


def test_a_quick_press_is_harmless_among_players_who_never_pressed_before():
    play = popdarts("+5 S1 +4 S2 +4 S3 +4 S4 +4 S5 +4 S6 +4 BUTTON " * 4 + "+5 S7 +3 BUTTON")
    assert (play.sheet().count("MISS"), play.state["round"]) == (0, 5)


def test_a_press_after_ones_own_dart_is_harmless_once_a_bot_has_answered_it():
    play = AtTheBoard("popdarts", players=["Ann", {"name": "Bot", "bot": 9}])
    play.live("S1 +1").throw("S2").live("+2 BUTTON +6 S3 +1").throw("S4").live("+12 BUTTON")
    assert play.sheet() == "Ann: S1 | Bot: S2 | Ann: S3 | Bot: S4 | Ann: MISS"


def test_a_round_that_ends_a_dart_short_has_its_miss_put_in_the_long_gap():
    play = popdarts("S1 +3 S2 +6 S4 +3 S5 +3 S6")
    assert play.said == []
    play.live("+3.5 BUTTON")
    assert play.sheet() == "Ann: S1 | Bo: S2 | Ann: MISS | Bo: S4 | Ann: S5 | Bo: S6"
    assert (play.said, play.state["round"]) == (["That 4 was Bo's dart, not Ann's."], 2)
    assert play.restored().revisable == play.session.sheet.revisable


def test_a_long_gap_in_a_whole_round_hides_no_dart():
    play = popdarts("S1 +3 S2 +6 S3 +3 S4 +3 S5 +3 S6 +3.5 BUTTON")
    assert (play.sheet().count("MISS"), play.said) == (0, [])


@pytest.mark.parametrize("kind", ["Changing places", "Pressing after every dart"])
def test_model_players_end_with_the_right_scores(kind):
    assert results("popdarts", kind, range(4)).right >= 0.75
