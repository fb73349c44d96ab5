import pytest

from tests.rigs.play import DOUBLES, NAMES, Play


def starters(play, legs):
    """Each leg is won by the side that is given."""
    names = []
    for winner in legs:
        names.append(play.up)
        if play.phase == "takeout":
            play.do("next")
        while play.state["turn"]["side"] != winner:
            play.do("next")
        play.throw("S20")
    return " ".join(names)


def test_in_takeout_the_turn_is_the_one_just_thrown_and_says_who_follows():
    state = Play("x01").throw("T20 S1 S5").state
    assert state["phase"] == "takeout"
    assert state["turn"] == {
        "side": 0,
        "player": "Ann",
        "darts": [{"n": 1, "segment": "T20"}, {"n": 2, "segment": "S1"}, {"n": 3, "segment": "S5"}],
        "darts_left": 0,
        "total": 66,
        "bust": False,
        "next": {"side": 1, "player": "Bo"},
    }


def test_next_with_darts_in_hand_means_that_they_missed():
    play = Play("x01").throw("T20 next")
    assert (play.sheet(), play.phase, play.up) == ("Ann: T20 MISS MISS", "throwing", "Bo")


def test_with_fewer_darts_in_hand_they_are_pulled_in_mid_turn():
    play = Play("x01", darts_in_hand=2).throw("S1 S2")
    assert (play.phase, play.up, play.state["turn"]["darts_left"]) == ("takeout", "Ann", 1)
    assert play.throw("next S3").up == "Bo"


def test_eight_sides_throw_in_the_order_given():
    play = Play("x01", players=8).throw("next " * 8)
    assert [event["player"] for event in play.of_type("next")] == [*NAMES, "Ann"]
    assert play.state["round"] == 2


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([*NAMES, "Ivy"], "1 to 8 sides, not 9"),
        (["Ann", " ann"], "two players"),
        ([], "add a player first"),
    ],
)
def test_impossible_players_are_refused(players, cause):
    assert cause in Play("x01").refused("start", game="x01", players=players)


def test_an_unknown_game_names_the_likely_one():
    assert "did you mean 'cricket'" in Play("x01").refused("start", game="criket", players=["A"])


def test_teams_of_any_size_take_turns_within_themselves():
    play = Play("x01", players=DOUBLES[:3]).throw("next " * 4)
    assert " ".join(event["player"] for event in play.of_type("next")) == "Ann Bo Cy Bo Ann"
    assert play.each("name") == ["Red", "Blue"]


def test_the_starter_rotates_with_each_leg_whoever_wins():
    play = Play("x01", players=3, start=20, legs=3)
    assert starters(play, [0, 0, 1, 0]) == "Ann Bo Cy Ann"
    assert (play.winner, play.each("legs"), play.each("rank")) == (0, [3, 1, 0], [1, 2, 3])


def test_in_doubles_every_player_starts_a_leg_in_turn():
    assert starters(Play("x01", players=DOUBLES, start=20, legs=5), [0] * 5) == "Ann Bo Cy Di Ann"


def test_sets_alternate_their_starter_and_count_legs_afresh():
    play = Play("x01", start=20, legs=2, sets=2)
    assert starters(play, [0, 0, 1, 0, 1, 1]) == "Ann Bo Bo Ann Bo Ann"
    assert (play.each("sets"), play.each("legs"), play.winner) == ([1, 1], [0, 1], None)
    assert (play.state["set"], play.state["leg"]) == (3, 1)
    starters(play, [1])
    assert play.winner == 1


def test_a_drawn_leg_of_a_longer_match_counts_for_nobody():
    play = Play("x01", legs=2, round_limit=1).throw("next next")
    assert (play.each("legs"), play.state["leg"], play.up) == ([0, 0], 2, "Bo")


def test_statistics_cover_the_whole_match():
    assert Play("x01", players=1, start=60, legs=2).throw("T20 S20").each("ppd") == [40.0]


def test_nothing_is_thrown_after_the_end():
    assert "finished" in Play("x01", start=20).throw("S20").refused("dart", segment="S1")


def test_a_game_that_is_started_over_or_aborted_can_be_resumed_with_its_undo():
    play = Play("x01").throw("T20 T19")
    left = play.position
    play.do("start", game="cricket", players=["Cy"]).throw("T20").do("abort")
    assert play.phase == "idle"
    assert play.do("resume").state["game"] == "cricket"
    assert play.do("resume", game_id=left["game_id"]).position == left
    assert play.throw("undo").scores == [441, 501]


def test_a_finished_game_cannot_be_resumed_but_can_be_played_again():
    play = Play("x01", start=20, out="double").throw("D10").do("abort")
    assert "no unfinished game" in play.refused("resume")
    state = play.do("rematch").state
    assert (play.scores, state["options"]["out"], play.up) == ([20, 20], "double", "Bo")


def test_the_state_does_not_grow_with_the_game():
    play = Play("x01", start=1_000_000).throw("S1 " * 31)
    early = len(str(play.state))
    assert len(str(play.throw("S1 " * 900).state)) <= early + 6
