from random import Random

import pytest

from tests.rigs.play import AtTheBoard

ANN = "S1 +2 S2 +2 S3"


def test_hits_while_darts_are_pulled_are_reported_and_do_not_score():
    play = AtTheBoard("x01").live(f"{ANN} +3 S1 +1 S2")
    assert (play.scores, play.ignored) == ([495, 501], "S1 S2")
    assert {event["reason"] for event in play.of_type("ignored")} == {"takeout"}


def test_without_the_button_the_first_hit_after_the_hold_is_the_next_players():
    assert AtTheBoard("x01").live(f"{ANN} +5 T20").scores == [495, 441]


def test_each_ignored_hit_extends_the_hold_by_two_seconds():
    assert AtTheBoard("x01").live(f"{ANN} +4 S1 +2.9 S2 +2.2 T20").scores == [495, 441]


def test_the_hold_ends_after_twelve_seconds_whatever_happens():
    play = AtTheBoard("x01").live(f"{ANN} {'+1 S9 ' * 11} +1 T20")
    assert play.scores == [495, 441]


def test_the_button_shortens_the_hold_to_two_seconds():
    assert AtTheBoard("x01").live(f"{ANN} +0.5 BUTTON +2 T20").scores == [495, 441]


def test_a_late_button_renews_the_hold_for_those_who_press_first():
    play = AtTheBoard("x01").live(f"{ANN} +20 BUTTON +1.5 S1")
    assert (play.scores, play.up) == ([495, 501], "Bo")


def test_a_slow_pull_is_taken_back_by_the_button_and_no_turn_is_skipped():
    play = AtTheBoard("x01").live(f"{ANN} +8 S1 +1 S2 +1.5 BUTTON")
    assert (play.sheet(), play.up, play.ignored) == ("Ann: S1 S2 S3", "Bo", "S1 S2")
    assert [event["dart"] for event in play.of_type("ignored")] == [4, 5]


def test_a_slow_pull_that_seemed_to_win_is_taken_back():
    play = AtTheBoard("x01", start=20).live(f"{ANN} +8 S20 +1 BUTTON")
    assert (play.winner, play.up) == (None, "Bo")


def test_a_button_long_after_one_dart_means_that_the_rest_missed():
    play = AtTheBoard("x01").live(f"{ANN} +8 T20 +7 BUTTON")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: T20 MISS MISS"


@pytest.mark.parametrize(
    "signals", ["BUTTON +1 BUTTON", "BUTTON +1 TAKEOUT", "TAKEOUT +1 BUTTON", "BUTTON +9 TAKEOUT"]
)
def test_two_signals_for_one_visit_to_the_board_advance_one_turn(signals):
    play = AtTheBoard("x01").live(f"{ANN} +3 {signals}")
    assert (play.sheet(), play.up) == ("Ann: S1 S2 S3", "Bo")


def test_pressing_before_and_after_pulling_advances_one_turn():
    play = AtTheBoard("x01").live(f"{ANN} +3 BUTTON +1 S1 +1 S2 +1.5 BUTTON")
    assert (play.sheet(), play.up) == ("Ann: S1 S2 S3", "Bo")


def test_a_player_who_misses_with_all_three_presses_the_button():
    assert AtTheBoard("x01").live(f"{ANN} +3 BUTTON +12 BUTTON").up == "Ann"


def test_the_takeout_sensor_ends_a_turn_with_an_unseen_miss():
    assert AtTheBoard("x01").live("S1 +2 S2 +5 TAKEOUT").sheet() == "Ann: S1 S2 MISS"


def test_the_board_can_be_made_to_wait_for_the_button():
    play = AtTheBoard("x01", turn_change="button").live(f"{ANN} +60 S9 +1 BUTTON +3 T20")
    assert (play.scores, play.ignored) == ([495, 441], "S9")


def test_zero_seconds_turns_the_hold_and_its_rules_off():
    play = AtTheBoard("x01", takeout_seconds=0).live("S1 S2 S3 T20 BUTTON BUTTON")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: T20 MISS MISS | Ann: MISS MISS MISS"


def test_commands_pass_no_filter():
    assert AtTheBoard("x01").live(ANN).throw("T20 T20").scores == [495, 381]


def test_an_undone_dart_can_be_thrown_again_at_once():
    assert AtTheBoard("x01").live(ANN).throw("undo").live("+1 T20").scores == [438, 501]


def test_hits_after_the_end_are_reported_and_change_nothing():
    play = AtTheBoard("x01", start=20).live("S20")
    state = play.state
    assert play.live("+9 S5 +5 BUTTON").state == state
    assert play.of_type("ignored")[0]["reason"] == "no_game"


def test_no_board_can_tell_a_lone_last_dart_from_a_slow_pull_but_count_puts_it_right():
    play = AtTheBoard("x01").live(f"{ANN} +20 T20 +2.5 BUTTON +9 S5")
    assert play.sheet() == "Ann: S1 S2 S3 | Bo: S5"
    assert play.do("count").sheet() == "Ann: S1 S2 S3 | Bo: T20 MISS MISS | Ann: S5"


def test_no_board_can_tell_three_unseen_misses_from_a_late_button_but_next_puts_it_right():
    play = AtTheBoard("x01").live(f"{ANN} +30 BUTTON")
    assert play.up == "Bo"
    assert play.do("next").sheet() == "Ann: S1 S2 S3 | Bo: MISS MISS MISS"


def visit(random, darts):
    """One player's turn, in one of the ways that people really take it."""
    thrown = " ".join(f"+{random.uniform(2, 4):.1f} {dart}" for dart in darts).replace("MISS", "")
    pressed = " ".join(f"+{random.uniform(0.3, 0.8):.1f} S9" for _ in range(random.randint(0, 3)))
    walk, dawdle = f"+{random.uniform(2, 4):.1f}", f"+{random.uniform(6, 30):.1f}"
    ways = [f"{random.choice([walk, dawdle])} BUTTON {pressed}"]
    if "MISS" not in darts:
        ways += [
            f"{walk} {pressed}",  # forgets the button
            f"{walk} {pressed} +0.5 BUTTON",
            f"{dawdle} {pressed} +0.5 BUTTON",  # pulls after the hold has run out
            f"{walk} BUTTON {pressed} +0.5 BUTTON",
        ]
    return f"{thrown} {random.choice(ways)} +{random.uniform(7, 10):.1f}"


@pytest.mark.parametrize("seed", range(20))
def test_an_evening_of_slow_pulls_unseen_misses_and_forgotten_buttons_is_scored_right(seed):
    random = Random(seed)
    play, truth = AtTheBoard("x01", players=3, start=100_000), [100_000] * 3
    for turn in range(90):
        # The first dart is seen. If it is not, see the two tests of what no board can tell.
        numbers = [random.randint(1, 20) * (not n or random.random() > 0.2) for n in range(3)]
        play.live(visit(random, [f"S{number}" if number else "MISS" for number in numbers]))
        truth[turn % 3] -= sum(numbers)
        assert play.scores == truth
