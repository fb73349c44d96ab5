import pytest

from tests.rigs.play import DOUBLES, AtTheBoard, Play


def lies(text):
    """`0 closest kiss, 1 on=0` is two darts."""
    darts = []
    for side, *words in (dart.split() for dart in text.split(",") if dart):
        keys = (word.partition("=") for word in words)
        darts.append({"side": int(side), **{key: value or True for key, _, value in keys}})
    return darts


class Popdarts(Play):
    def __init__(self, game_format="classic", players=2, **options):
        super().__init__("popdarts", players, format=game_format, **{"input": "entered", **options})

    def score(self, *rounds):
        for darts in rounds:
            self.act("score_round", darts=lies(darts))
        return self

    @property
    def values(self):
        return [dart["points"] for dart in self.detail["darts"]]


def on_a_board(game_format="classic", players=2, **options):
    return Popdarts(game_format, players, input="board", **options)


SHOTS = {
    "the closest scores 3 and every other upright dart 1": ("0 closest, 0, 1", [3, 1, 1]),
    "a lone upright dart is the closest": ("0 dead, 1", [0, 3]),
    "a kiss scores 1 more": ("0 closest kiss, 1 kiss", [4, 2]),
    "a kiss that is closest scores 4": ("0 closest kiss, 1", [4, 1]),
    "a lone kiss is the closest": ("0, 1 kiss, 1", [1, 4, 1]),
    "land on top scores 10 and cancels the closest": ("0 on_top, 1 closest, 1", [10, 1, 1]),
    "with a land on top no closest is needed": ("0 on_top, 1, 1 kiss", [10, 1, 2]),
    "a wigglenobber doubles the dart below, whoever threw it": ("0 closest, 1 on=0", [3, 6]),
    "a wigglenobber on a land on top scores 20": ("0 on=1, 0 on_top", [20, 10]),
    "each dart of a stack doubles the one below": ("1 on=2, 0 closest, 0 on=1", [12, 3, 6]),
    "a dead dart scores nothing": ("0 dead kiss, 1 closest", [0, 3]),
    "a t-bone scores nothing": ("0 closest, 1 t_bone on=0", [3, 0]),
}
APL_SHOTS = {
    "a fender bender scores 1 more": ("0 closest, 1 fender_bender", [3, 2]),
    "a fender bender adds to a kiss": ("0 closest kiss, 1 fender_bender kiss", [4, 3]),
    "with a kiss and closest it scores 5": ("0 closest kiss fender_bender, 1", [5, 1]),
    "an inch worm scores 11 and cancels the closest": ("0 inch_worm, 1 closest", [11, 1]),
    "a tower shot scores 5 and does not": ("0 tower, 1 closest, 1", [5, 3, 1]),
}


@pytest.mark.parametrize("rule", SHOTS)
@pytest.mark.parametrize("game_format", ["classic", "apl"])
def test_shots(game_format, rule):
    darts, values = SHOTS[rule]
    assert Popdarts(game_format).score(darts).values == values


@pytest.mark.parametrize("rule", APL_SHOTS)
def test_apl_shots(rule):
    darts, values = APL_SHOTS[rule]
    assert Popdarts("apl").score(darts).values == values


def test_board_play_scores_6_in_the_white_3_in_the_gray_and_otherwise_1():
    play = Popdarts("board-play").score("0 zone=white, 0 zone=3, 0, 1 zone=Gray, 1 dead zone=6")
    assert (play.values, play.scores) == ([6, 3, 1, 3, 0], [7, 0])


@pytest.mark.parametrize(
    ("game_format", "darts", "cause"),
    [
        ("classic", "0 closest, 1 closest", "only one dart can be the closest"),
        ("classic", "0 closest, 1 kiss", "Bo's Kiss touches the Marker"),
        ("classic", "0 closest, 0 kiss", "Ann's Kiss touches the Marker"),
        ("apl", "0 closest fender_bender, 1 kiss", "Bo's Kiss touches the Marker"),
        ("classic", "0 kiss, 1 kiss", "mark the upright dart"),
        ("classic", "0, 1", "mark the upright dart"),
        ("classic", "0 on_top, 1 on_top", "only one dart can stand on the Marker"),
        ("classic", "0 closest dead", "Ann's dart is not upright, so cannot be 'Closest'"),
        ("classic", "0 on_top kiss", "cannot be both"),
        ("classic", "0 on=1, 1 on=0", "in a circle"),
        ("classic", "0 on=0", "in a circle"),
        ("classic", "0 on=1, 1 on=5", "no dart 5"),
        ("classic", "0 closest, 1 on=0, 1 on=0", "another already stands on"),
        ("classic", "0 closest, 0, 0, 0", "Ann has 3 darts a round, not 4"),
        ("classic", "2", "no side 2"),
        ("classic", "0 tower", "'Tower Shot' counts only in apl"),
        ("classic", "0 inch_worm", "'Inch Worm' counts only in apl"),
        ("classic", "0 fender_bender", "'Fender Bender' counts only in apl"),
        ("apl", "0 zone=6", "'Zone' counts only in board-play"),
        ("board-play", "0 zone=6, 1 on=0", "'Stacked' counts only in classic and apl"),
        ("board-play", "0 zone=5", "1st dart's zone"),
    ],
)
def test_an_impossible_round_is_refused_with_the_cause(game_format, darts, cause):
    assert cause in Popdarts(game_format).cannot("score_round", darts=lies(darts))


def test_only_the_difference_counts_so_5_against_2_gives_3():
    assert Popdarts().score("0 closest, 0, 0, 1, 1").scores == [3, 0]


def test_with_more_sides_the_best_scores_its_lead_over_the_second():
    assert Popdarts(players=3).score("0, 1 closest, 1, 2, 2").scores == [0, 2, 0]


def test_the_first_to_21_or_more_wins():
    play = Popdarts().score("1 on_top", "1 on_top")
    assert play.winner is None
    assert (play.score("1").scores, play.winner) == ([0, 23], 1)
    assert Popdarts(to=3).score("0").winner == 0


@pytest.mark.parametrize("game_format", ["classic", "apl", "board-play"])
def test_the_side_that_scored_throws_first_and_after_a_level_round_the_other_side(game_format):
    play = Popdarts(game_format)
    assert [play.score(darts).up for darts in ("1", "1", "", "")] == ["Bo", "Bo", "Ann", "Bo"]


def test_whoever_won_the_start_can_be_named():
    assert Popdarts(first=1).up == "Bo"


def test_in_classic_the_first_thrower_places_the_marker_and_may_set_one_rule_for_the_round():
    play = Popdarts().score("1").act("extra_rule", text=" From  behind the couch ")
    assert (play.detail["marker"], play.detail["extra_rule"]) == ("Bo", "From behind the couch")
    assert "one extra rule" in play.cannot("extra_rule", text="Eyes shut")
    assert play.score("0").detail["extra_rule"] is None


def test_the_apl_and_board_play_have_no_marker_to_place():
    for play in (Popdarts("apl"), Popdarts("board-play")):
        assert play.detail["marker"] is None
        assert "only in classic" in play.cannot("extra_rule", text="Eyes shut")


@pytest.mark.parametrize(
    ("game_format", "order"),
    [
        ("classic", "Ann Bo Cy Di " * 3),
        ("apl", "Ann Bo Cy Di " * 2),
        ("board-play", "Ann Bo Cy Di Ann Bo"),
    ],
)
def test_in_doubles_a_team_has_6_darts_in_classic_4_in_the_apl_and_3_in_board_play(
    game_format, order
):
    play = on_a_board(game_format, DOUBLES)
    while play.phase == "throwing":
        play.throw("MISS")
    assert [dart["player"] for dart in play.of_type("dart")] == order.split()


@pytest.mark.parametrize(
    ("players", "game_format", "cause"),
    [
        (["A"], "classic", "2 to 8 sides"),
        (DOUBLES[:3], "classic", "singles or doubles"),
        (["A", "B", "C"], "apl", "two sides"),
        (["A", "B", "C"], "board-play", "two sides"),
    ],
)
def test_impossible_sides_are_refused(players, game_format, cause):
    start = {"game": "popdarts", "players": players, "options": {"format": game_format}}
    assert cause in Popdarts().refused("start", **start)


@pytest.mark.parametrize(
    "action", ["shot_clock", "timeout", "box_fault", "outside_box", "tied_closest", "nullify"]
)
def test_apl_actions_are_for_the_apl(action):
    assert "APL rule" in Popdarts().cannot(action)


@pytest.mark.parametrize("fault", ["shot_clock", "outside_box"])
def test_a_late_dart_or_one_from_outside_the_box_is_dead(fault):
    play = Popdarts("apl").act(fault, side=0)
    assert "only 2 darts" in play.cannot("score_round", darts=lies("0 closest, 0, 0"))
    assert play.score("0 closest, 0, 0 dead", "0 closest, 0, 0").scores == [9, 0]


def test_on_a_board_the_shot_clock_kills_the_next_dart_and_outside_box_the_last():
    play = on_a_board("apl").act("shot_clock").throw("DB SB").act("outside_box", side=1)
    assert (play.throw("T20").values, play.detail["shot_clock"]) == ([0, 0, 3], 10)


def test_each_side_has_one_timeout_a_round():
    play = Popdarts("apl").act("timeout", side=0).act("timeout", side=1)
    assert "one timeout a round" in play.cannot("timeout", side=0)
    assert play.score("").each("timeout") == [True, True]


def test_leaving_the_box_early_costs_a_point_in_that_round():
    play = Popdarts("apl").act("box_fault", side=0).score("0 closest, 1")
    assert play.scores == [1, 0]
    assert play.score("0").scores == [4, 0]


def test_a_box_fault_shows_at_once():
    assert on_a_board("apl").throw("T20 S5").act("box_fault").each("round_points") == [2, 1]


def test_tied_closest_darts_are_thrown_again_starting_with_the_first_thrower():
    play = Popdarts("apl").score("1").act("tied_closest")
    assert play.detail["rethrow"] == [1, 0]
    assert play.score("0").detail["rethrow"] == []


def test_a_loose_marker_nullifies_the_round_and_forfeits_the_first_throw():
    play = on_a_board("apl").throw("DB S1 DB").act("nullify")
    assert (play.scores, play.up, play.phase, play.values) == ([0, 0], "Bo", "takeout", [])
    assert play.throw("S1 MISS MISS MISS MISS MISS").scores == [0, 3]


def test_an_instant_win_wins_and_each_player_has_one_try():
    play = Popdarts("board-play", DOUBLES).act("instant_win", player="ann", hit=False)
    assert "had their try" in play.cannot("instant_win", player="Ann", hit=True)
    assert "only 2 darts" in play.cannot("score_round", darts=lies("0, 0, 0"))
    assert play.score("1").act("instant_win", player="Cy", hit=True).winner == 0
    assert "only Board Play" in Popdarts().cannot("instant_win", player="Ann", hit=True)


def test_on_a_board_a_declared_inner_bull_is_the_instant_win_and_a_failed_try_is_removed():
    play = on_a_board("board-play").act("instant_win").throw("SB DB")
    assert (play.values, play.winner) == ([0, 6], None)
    assert "one try" in play.cannot("instant_win")
    assert play.throw("S1").act("instant_win").throw("DB").winner == 1


def test_on_a_board_sides_alternate_dart_by_dart_and_pull_after_the_round():
    play = AtTheBoard("popdarts").live("SO1 +3 SI1 +9 BUTTON +9 D5 +3 SO2")
    assert (play.phase, play.each("round_points")) == ("throwing", [2, 4])
    play.live("+3 SO3 +3 SO1")
    assert (play.phase, play.scores, play.up, play.ignored) == ("takeout", [0, 3], "Bo", "SO1")
    assert play.detail["marker"] == "Bo"


ON_A_BOARD = {
    "the inner bull is land on top": ("DB SI1 SB", [10, 1, 2]),
    "the outer bull is a kiss": ("SB SI1", [4, 1]),
    "a miss is dead": ("MISS D1", [0, 3]),
    "a second dart in one treble stacks": ("T20 T20 T20 SO1", [3, 6, 12, 1]),
    "a second dart in one double stacks": ("SI1 D5 D5", [3, 1, 2]),
    "a second dart in one bull stacks": ("DB DB SB SB", [10, 20, 2, 4]),
    "singles do not stack": ("SI1 SO5 SO5", [3, 1, 1]),
    "the nearer ring is closest": ("SO1 T5 D1", [1, 3, 1]),
    "a tied ring goes to the next-closest darts": ("SI1 SI2 SO1 T5", [1, 3, 1, 1]),
    "an extra dart breaks a tie": ("SI1 SI2 D1 MISS", [3, 1, 1, 0]),
    "if all are level nobody is closest": ("SI1 SI2 D1 D2", [1, 1, 1, 1]),
    "a single of no known ring is outer": ("S1 T1", [1, 3]),
}


@pytest.mark.parametrize("rule", ON_A_BOARD)
def test_on_a_board(rule):
    darts, values = ON_A_BOARD[rule]
    assert on_a_board().throw(darts).values == values


def test_a_stack_lasts_only_for_its_round():
    assert on_a_board().throw("T20 next next next next next T20").values == [3]


def test_known_positions_decide_the_closest():
    play = on_a_board().do("dart", segment="SI20", x=0, y=60).do("dart", segment="SI6", x=59, y=0)
    assert play.values == [1, 3]


def test_a_dart_is_shown_with_its_position_only_where_that_is_known():
    known, unknown = on_a_board().do("dart", segment="SI20", x=0, y=60).throw("SI6").detail["darts"]
    assert (known["x"], known["y"]) == (0, 60)
    assert not {"x", "y"} & unknown.keys()


def test_board_play_on_a_board():
    assert on_a_board("board-play").throw("DB SB SI1 T1 SO1 S1").values == [6, 6, 3, 3, 1, 1]


def test_a_correction_that_would_change_who_threw_first_is_refused():
    play = on_a_board().throw("SI1 next next next next next S5")
    message = play.refused("correct", dart=2, segment="SB")
    assert message == "dart 7 (Ann's S5) could not stand: it would have been Bo's turn"
