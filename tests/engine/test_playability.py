import pytest

from tests.bench.playability import duel


@pytest.mark.parametrize(
    ("game", "options", "shortest", "longest"),
    [
        ("fight", {}, 15, 60),
        ("gg", {"wall": 101}, 60, 160),
        ("football", {}, 40, 120),
        ("popdarts", {}, 20, 100),
        ("popdarts", {"format": "board-play"}, 30, 120),
    ],
)
def test_a_game_is_of_a_sensible_length_and_the_better_arm_usually_wins(
    game, options, shortest, longest
):
    darts, share = duel(game, better=25, worse=35, games=40, **options)
    assert shortest <= darts <= longest
    assert share > 0.6
