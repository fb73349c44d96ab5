import pytest

from tests.rigs.play import Play


@pytest.mark.parametrize(
    ("options", "darts", "left"),
    [
        ({}, "", 3),
        ({}, "S1", 2),
        ({"darts_in_hand": 2}, "S1", 1),
        ({"darts_in_hand": 2}, "S1 S1 next", 1),
        ({"darts_in_hand": 6}, "S1", 2),
    ],
)
def test_the_button_misses_the_darts_up_to_the_next_pull_or_the_turns_end(options, darts, left):
    play = Play("x01", **options).throw(darts)
    game = play.session.in_hand().match.game
    assert (game.darts_left_in_hand, game.hand_can_end_early) == (left, True)
    assert game.hand_can_end_early
    before = len(play.of_type("dart"))
    assert len(play.do("next").of_type("dart")) - before == left


def test_in_football_the_button_is_one_miss_however_many_darts_are_in_hand():
    game = Play("football", first=0).session.in_hand().match.game
    assert (game.darts_left_in_hand, game.hand_can_end_early) == (4, False)
    assert not game.hand_can_end_early
