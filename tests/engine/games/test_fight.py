import pytest

from tests.rigs.play import Play

STATISTICS = ("damage_dealt", "damage_taken", "lives_healed", "knockouts", "effective_darts")


def fight(players=3, **options):
    """Ann has the 20, Bo the 5 and Cy the 1."""
    return Play("fight", players, numbers=[20, 5, 1][:players], **options)


def test_each_player_is_dealt_a_different_number_and_the_same_lives():
    deals = [Play("fight", players=8, seed=seed) for seed in range(30)]
    assert {len(set(play.each("number"))) for play in deals} == {8}
    assert {number for play in deals for number in play.each("number")} == set(range(1, 21))
    assert deals[0].scores == [9] * 8


def test_a_seed_gives_the_same_deal_in_every_version():
    play = Play("fight").do("start", game="fight", players=["A", "B", "C"], seed=1)
    assert play.each("number") == [3, 4, 10]


@pytest.mark.parametrize(
    ("players", "numbers", "cause"),
    [
        (["A"], None, "2 to 8 sides"),
        (["A", "B"], [7, 7], "2 different numbers"),
        (["A", "B"], [7], "2 different numbers"),
        (["A", "B"], [7, 25], "the 2nd number"),
    ],
)
def test_an_impossible_deal_is_refused(players, numbers, cause):
    options = {"numbers": numbers}
    assert cause in fight().refused("start", game="fight", players=players, options=options)


@pytest.mark.parametrize(("dart", "lives"), [("S5", 8), ("SI5", 8), ("D5", 7), ("T5", 6)])
def test_the_ring_is_the_force_on_an_opponents_number(dart, lives):
    assert fight().throw(dart).scores == [9, lives, 9]


@pytest.mark.parametrize(("dart", "lives"), [("S5", 4), ("D5", 5), ("T5", 6), ("SB", 4), ("DB", 5)])
def test_your_own_number_and_the_bull_heal(dart, lives):
    assert fight().throw(f"T5 T5 MISS {dart}").scores == [9, lives, 9]


def test_nobody_heals_above_their_starting_lives():
    assert fight(lives=4).throw("S5 next T5 DB").scores == [4, 4, 4]


def test_nobody_loses_more_lives_than_they_have():
    play = fight(lives=2).throw("T5")
    assert (play.scores, play.each("damage_dealt")[0]) == ([2, 0, 2], 2)


def test_a_dead_number_a_free_number_and_a_miss_do_nothing_but_use_a_dart():
    play = fight(lives=3).throw("T5 next next T5 T7 MISS")
    assert (play.scores, play.phase, play.each("effective_darts")[0]) == ([3, 0, 3], "takeout", 1)


def test_a_knocked_out_player_is_skipped():
    assert fight(lives=3).throw("T5 MISS MISS").up == "Cy"


def test_the_last_one_standing_wins_on_the_spot_and_the_first_out_is_last():
    play = fight(lives=3).throw("T1")
    assert play.each("rank") == [None, None, 3]
    assert (play.throw("T5").winner, play.each("rank")) == (0, [1, 2, 3])
    assert "finished" in play.refused("dart", segment="S1")


def test_after_25_rounds_the_most_lives_win():
    play = fight(2).throw("S5 next " + "next " * 48)
    assert (play.phase, play.state["round"]) == ("throwing", 25)
    assert play.throw("next").winner == 0


def test_level_on_lives_goes_to_the_most_damage():
    assert fight(2, round_limit=1).throw("S5 next S5 next").each("rank") == [1, 2]


def test_level_on_damage_too_goes_to_the_later_seat():
    assert fight(round_limit=1).throw("next next next").each("rank") == [3, 2, 1]


def test_at_the_limit_survivors_rank_ahead_of_those_knocked_out():
    play = Play("fight", 4, numbers=[1, 2, 3, 4], lives=3, round_limit=1)
    assert play.throw("T4 next T1 S3 next next").each("rank") == [3, 1, 2, 4]


def test_the_worked_example():
    play = fight().throw("T1 T1 S1 D20 next next")
    assert (play.scores, play.up) == ([7, 9, 2], "Ann")
    play.throw("D1 D20 MISS")
    assert (play.scores, play.each("rank")[2]) == ([9, 9, 0], 3)


def test_the_five_statistics():
    play = fight(lives=4).throw("T5 T1 T20 DB D1 T1")
    assert [side["stats"] for side in play.state["sides"]] == [
        dict(zip(STATISTICS, figures, strict=True))
        for figures in ((6, 0, 0, 0, 2), (1, 3, 2, 1, 2), (0, 4, 0, 0, 0))
    ]


def win_the_leg(play):
    """The thrower knocks out the others, from the last seat to the first."""
    numbers, side = play.each("number"), play.state["turn"]["side"]
    play.throw(" ".join(f"S{n}" for n in reversed(numbers) if n != numbers[side]))


def test_each_leg_deals_fresh_numbers_restores_lives_and_rotates_the_starter():
    play = fight(lives=1, legs=30)
    for leg in range(1, 40):
        numbers = play.each("number")
        win_the_leg(play)
        play.do("next")
        assert all(new != old for new, old in zip(play.each("number"), numbers, strict=True))
        assert (play.scores, play.state["turn"]["side"]) == ([1, 1, 1], leg % 3)


def test_the_tie_break_counts_only_this_legs_damage():
    play = fight(2, legs=2, round_limit=1).throw("T5 next next next next")
    assert play.each("legs") == [1, 1]


def test_the_final_standings_are_those_of_the_last_leg():
    play = fight(lives=1, legs=2)
    win_the_leg(play)
    win_the_leg(play.do("next"))
    numbers = play.throw("next next").each("number")
    play.throw(f"S{numbers[1]} S{numbers[2]}")
    assert (play.each("legs"), play.each("rank")) == ([2, 1, 0], [1, 3, 2])


def test_targets_are_your_number_and_the_bull_to_heal_and_those_still_in_to_attack():
    play = fight(lives=6).throw("next S20 next next")
    heal = [("T20", "heal"), ("DB", "heal")]
    assert play.targets == [("T5", "attack"), ("T1", "attack"), *heal]
    assert play.throw("T5 T5").targets == [("T1", "attack"), *heal]
