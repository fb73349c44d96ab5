import pytest

from tests.rigs.play import Play


def test_count_up_is_eight_rounds_and_the_most_points_win():
    play = Play("count-up").throw("T20 SB S1 " + "next " * 15)
    assert (play.phase, play.state["round"]) == ("throwing", 8)
    play.throw("next")
    assert (play.winner, play.scores, play.each("ppr")[0]) == (0, [111, 0], 13.88)


def test_count_up_can_split_the_bull_and_be_drawn():
    play = Play("count-up", bull="split", round_limit=1).throw("SB SB next DB next")
    assert (play.scores, play.phase, play.winner) == ([50, 50], "finished", None)


def test_around_the_clock_takes_the_numbers_in_order_in_any_ring():
    play = Play("around-the-clock").throw("S2 T1 D2")
    assert (play.scores, play.each("needs")) == ([2, 0], [3, 1])


@pytest.mark.parametrize(("bull", "winner_at_20"), [(True, None), (False, 0)])
def test_around_the_clock_ends_on_the_bull_unless_that_is_off(bull, winner_at_20):
    play = Play("around-the-clock", 1, bull=bull).throw(" ".join(f"S{n}" for n in range(1, 21)))
    assert play.winner == winner_at_20
    assert not bull or play.throw("SB").winner == 0


def test_around_the_clock_can_ask_for_doubles():
    play = Play("around-the-clock", ring="double").throw("S1 D1")
    assert (play.scores, play.targets) == ([1, 0], [("D2", "advance")])


def test_in_shanghai_only_the_rounds_number_scores():
    assert Play("shanghai", 1).throw("T1 S2 D1 T1 S2 D2").scores == [11]


def test_a_shanghai_in_any_order_wins_outright_even_from_behind():
    play = Play("shanghai").throw("T1 T1 T1 D1 SO1")
    assert play.targets == [("T1", "finish")]
    assert (play.throw("T1").winner, play.of_type("turn")[-1]["awards"]) == (1, ["shanghai"])


def test_without_a_shanghai_the_most_points_after_seven_rounds_win():
    assert Play("shanghai").throw("next " * 13 + "S7 next").winner == 1


def test_halve_it_adds_hits_and_halves_a_blank_turn_rounding_down():
    play = Play("halve-it").throw("T15 S20 MISS next next")
    assert play.scores == [85, 20]
    assert play.throw("next").scores == [42, 20]


def test_halve_it_rounds_can_ask_for_any_double_treble_or_bull():
    play = Play("halve-it", 1, start=0, rounds=["Double", "triple", "bull", 7])
    play.throw("D1 DB SB T2 D2 S2 SB DB S20 S7 next")
    assert (play.scores, play.winner) == ([140], 0)


def test_halve_it_refuses_a_round_that_it_does_not_know():
    start = {"game": "halve-it", "players": ["A"], "options": {"rounds": [21]}}
    assert "must be 1 to 20" in Play("halve-it").refused("start", **start)
