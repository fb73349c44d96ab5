from statistics import mean

import pytest

from boardd.engine.games.gg.length import length_of
from boardd.engine.match.turn import Thrown
from boardd.plugins import GAMES
from boardd.protocol.segments import Segment
from tests.bench.gg_rim import rim_wins
from tests.bench.playability import estimate_error
from tests.rigs.play import AtTheBoard, Play

TIGHT = "T20 T20 T20 T20 T20 T1"


class Gg(Play):
    def __init__(self, players=2, **options):
        super().__init__("gg", players, **{"input": "entered", **options})

    def rounds(self, *lengths):
        """Measure and lock for each thrower in turn."""
        for inches in lengths:
            self.measure(inches).act("lock")
        return self

    def measure(self, inches, **more):
        return self.act("measure", inches=inches, **more)

    def use(self, *power_ups, **more):
        for power_up in power_ups:
            self.act("use", power_up=power_up, **more)
        return self

    def declare(self, power_up):
        return self.act("declare", power_up=power_up)

    def held(self, side):
        return self.each("power_ups")[side]


def on_a_board(**options):
    return Gg(input="board", **options)


@pytest.mark.parametrize(("inches", "score"), [(6, 6), (6.01, 6.5), (6.5, 6.5), (9.51, 10), (0, 0)])
def test_the_length_is_rounded_up_to_the_half_inch(inches, score):
    assert Gg().rounds(inches).scores == [score, 0]


def test_scores_add_up_in_exact_halves():
    play = Gg(wall=10_000).rounds(*[0.1, 0.1] * 101)
    assert (play.scores, play.each("average")) == ([50.5, 50.5], [0.5, 0.5])


def test_a_turn_cannot_be_locked_before_it_is_measured_but_can_be_measured_again():
    play = Gg()
    assert "measure them first" in play.cannot("lock")
    assert "results are entered" in play.refused("dart", segment="T20")
    assert play.measure(9).rounds(7).scores == [7, 0]


def test_round_one_is_thrown_in_the_order_given_and_all_are_first():
    play = Gg(3).rounds(30, 20)
    assert (play.up, play.each("position")) == ("Cy", ["first"] * 3)


def test_later_rounds_go_from_the_lowest_total_to_the_highest():
    play = Gg(4).rounds(20, 5, 15, 10)
    assert play.each("position") == ["last", "first", "contention", "contention"]
    play.rounds(40, 1, 1)
    assert [event["player"] for event in play.of_type("next")[4:]] == ["Bo", "Di", "Cy", "Ann"]
    assert play.each("position")[1] == "first"


def test_ties_share_a_tier():
    assert Gg(4).rounds(5, 9, 5, 9).each("position") == ["first", "last", "first", "last"]


def test_of_tied_players_the_better_last_round_throws_first():
    assert {Gg(seed=seed).rounds(5, 10, 10, 5).up for seed in range(10)} == {"Bo"}


def test_players_who_are_still_tied_flip_for_it():
    assert {Gg(seed=seed).rounds(5, 5).up for seed in range(10)} == {"Ann", "Bo"}


@pytest.mark.parametrize(("inches", "rank"), [(300.5, None), (301, 3), (302, 3)])
def test_reaching_or_passing_the_wall_eliminates(inches, rank):
    assert Gg(3).rounds(inches).each("rank") == [rank, None, None]


def test_the_last_survivor_wins_at_once_and_the_first_out_is_last():
    play = Gg(3, wall=20).rounds(20, 25)
    assert (play.winner, play.each("rank")) == (2, [3, 2, 1])


def test_after_an_elimination_the_rest_are_ranked_again_and_play_on():
    play = Gg(3, wall=50).rounds(5, 10, 15, 45)
    assert (play.each("position"), play.up) == ([None, "first", "last"], "Bo")
    assert play.rounds(1, 1).up == "Bo"


def test_a_dart_off_the_board_costs_a_flat_30_or_what_the_dial_says():
    assert Gg().measure(7, off_board=True).act("lock").scores[0] == 37
    assert Gg(off_board_penalty=12.5).measure(7, off_board=True).act("lock").scores[0] == 19.5


def test_power_ups_wait_until_all_six_darts_are_thrown():
    assert "six darts" in Gg().declare("round_half").cannot("use", power_up="round_half")
    assert "six darts" in on_a_board().throw("S1 S1").cannot("use", power_up="rethrow")


def test_round_half_halves_the_round_and_rounds_up_to_the_half():
    assert Gg().measure(6.5).declare("round_half").use("round_half").act("lock").scores[0] == 3.5


def test_round_half_leaves_the_penalty_whole():
    play = Gg().declare("round_half").measure(10, off_board=True).use("round_half")
    assert play.act("lock").scores[0] == 35


def test_a_power_up_can_be_saved_but_duplicates_do_not_stack():
    play = Gg().declare("round_half").rounds(1, 20).declare("round_half").measure(8)
    assert play.use("round_half").act("lock").scores == [5, 20]
    assert "holds no Round Half" in play.rounds(1).measure(8).cannot("use", power_up="round_half")


def test_a_throw_earns_round_half_once():
    play = Gg().measure(8).declare("round_half").use("round_half")
    assert "once a turn" in play.cannot("declare", power_up="round_half")


def test_total_half_halves_the_new_total_and_rounds_up():
    play = Gg().rounds(20, 30).measure(4.5).declare("total_half").use("total_half")
    assert play.act("lock").scores[0] == 12.5


def test_total_half_is_earned_once_a_game():
    play = Gg().measure(4).declare("total_half").use("total_half").act("lock").rounds(30)
    assert "once a game" in play.cannot("declare", power_up="total_half")


def test_the_wall_is_checked_after_total_half():
    play = Gg().declare("total_half").measure(310).use("total_half").act("lock")
    assert (play.scores[0], play.phase) == (155, "deciding")


def test_one_power_up_a_turn():
    play = Gg().declare("round_half").declare("total_half").measure(8).use("round_half")
    assert "one power-up a turn" in play.cannot("use", power_up="total_half")


def test_times_two_allows_two_others_in_the_order_of_operations_and_no_third():
    play = Gg().rounds(5, 50, 5).declare("round_half").declare("total_half").measure(9)
    play.use("total_half", "times_two", "round_half")
    assert "two with Times Two" in play.cannot("use", power_up="rethrow")
    assert "cannot trigger another" in play.cannot("use", power_up="times_two")
    assert play.act("lock").scores[1] == 27.5


@pytest.mark.parametrize(
    ("inches", "held"), [(49.5, []), (50, ["times_two"]), (160, ["times_two"])]
)
def test_reaching_a_multiple_of_50_earns_times_two_in_any_position(inches, held):
    assert Gg().rounds(inches).held(0) == held


def test_a_milestones_power_up_is_usable_from_the_next_turn():
    assert "holds no Times Two" in Gg().measure(55).cannot("use", power_up="times_two")


def test_passing_60_earns_a_rethrow_in_contention_and_last_but_not_first():
    play = Gg(3, times_two_milestones=[], remove_deficit=99).rounds(1, 2, 3, 59, 58, 57)
    assert play.each("power_ups") == [[], ["rethrow"], ["rethrow"]]


def test_a_milestone_passed_while_first_is_spent():
    play = Gg(times_two_milestones=[], remove_deficit=99).rounds(61, 5, 5, 5)
    assert (play.each("position")[0], play.held(0)) == ("last", [])


def test_milestones_pay_on_the_total_before_total_half_and_only_once():
    play = Gg(rethrow_milestones=[]).declare("total_half").measure(60).use("total_half").act("lock")
    assert (play.scores[0], play.held(0)) == (30, ["times_two"])
    play.rounds(45).measure(25).use("times_two").act("lock")
    assert (play.scores[0], play.held(0)) == (55, [])


def test_first_place_cannot_use_a_stored_rethrow():
    play = Gg(remove_deficit=99).rounds(1, 2, 80, 60).measure(5)
    assert (play.up, "rethrow" in play.held(1)) == ("Bo", True)
    assert "first place cannot" in play.cannot("use", power_up="rethrow")


def test_in_contention_a_rethrow_needs_a_charge():
    play = Gg(3).rounds(1, 2, 3, 1).measure(5)
    assert "holds no Re-Throw" in play.cannot("use", power_up="rethrow")


def test_last_place_has_a_free_rethrow_each_round_and_is_held_to_its_result():
    play = Gg().rounds(1, 2)
    for total in (11, 20):
        play.rounds(1).measure(5).use("rethrow")
        assert play.detail["measure_again"]
        assert play.rounds(9).scores[1] == total


def test_the_free_rethrow_goes_before_a_stored_one_and_is_the_turns_power_up():
    play = Gg(remove_deficit=99).rounds(1, 2, 1, 60, 1).measure(5).use("rethrow")
    assert "rethrow" in play.held(1)
    assert "one power-up a turn" in play.cannot("use", power_up="rethrow")
    assert play.use("times_two", "rethrow").held(1) == []


@pytest.mark.parametrize(("inches", "held"), [(34.5, []), (35, ["remove"])])
def test_remove_is_earned_in_last_place_30_behind_first(inches, held):
    assert Gg(3).rounds(5, 30, inches).each("power_ups") == [[], [], held]


def test_remove_is_earned_only_when_positions_are_recalculated():
    assert Gg(3).rounds(5, 40).held(1) == []


def test_remove_is_usable_only_while_last():
    play = Gg().rounds(5, 40, 44, 1).measure(5)
    assert "only last place" in play.cannot("use", power_up="remove")


def test_the_dials_for_remove():
    assert Gg(3, remove_deficit=10).rounds(5, 14, 15).held(2) == ["remove"]
    assert Gg(3, remove_deficit=10, remove_basis="next").rounds(5, 14, 15).held(2) == []


def test_the_dials_for_milestones():
    play = Gg(rethrow_milestones=[12], times_two_milestones=[8]).rounds(1, 8, 1, 4)
    assert play.held(1) == ["rethrow", "times_two"]
    assert Gg(milestone_scale=0.5).rounds(25).held(0) == ["times_two"]


def test_the_free_rethrow_can_need_a_deficit():
    assert Gg(free_rethrow_deficit=10).rounds(1, 10.5).each("free_rethrow") == [False, False]
    assert Gg(free_rethrow_deficit=10).rounds(1, 11).each("free_rethrow") == [False, True]


def test_the_wall_can_scale_with_the_players():
    assert Gg(6, wall_per_extra_side=-25).detail["wall"] == 201


def test_on_a_board_six_darts_are_three_thrown_twice_and_the_button_locks():
    play = AtTheBoard("gg").live("T20 +2 T20 +2 T20 +3 S1 +9 T20 +2 T20 +2 T1 +3 S5")
    assert (play.phase, play.ignored, play.detail["estimated"]) == ("deciding", "S1 S5", True)
    assert (play.live("+1 BUTTON").scores[0], play.up) == (play.detail["length"], "Bo")


def test_with_six_in_hand_nothing_is_pulled():
    assert on_a_board(darts_in_hand=6).throw("S1 S1 S1").phase == "throwing"


def test_known_positions_give_the_true_string():
    play = on_a_board()
    for x, y in [(0, 0), (25.4, 0), (25.4, 50.8), (0, 50.8), (10, 10), (25.4, 20)]:
        play.do("dart", segment="S20", x=x, y=y)
    assert (play.detail["length"], play.detail["estimated"]) == (6, False)


def test_measure_replaces_an_estimate():
    play = on_a_board().throw(TIGHT).measure(2.2)
    assert (play.detail["estimated"], play.act("lock").scores[0]) == (False, 2.5)


def test_a_correction_makes_the_estimate_again():
    play = on_a_board().throw(f"{TIGHT} next")
    tight = play.scores[0]
    assert play.do("correct", dart=6, segment="D3").scores[0] > tight + 15


def test_misses_left_standing_cost_the_penalty_once():
    play = on_a_board().throw("T20 MISS T20 T20 MISS T20")
    assert play.act("lock").scores[0] == play.detail["length"] + 30


def test_a_miss_is_thrown_again_for_free_until_the_lock():
    play = AtTheBoard("gg").live("T20 T20 MISS +9 T20 T20 T20 +9 T1 +3 S3 +5 BUTTON")
    assert play.scores == on_a_board().throw(f"{TIGHT} next").scores
    assert play.sheet() == "Ann: T20 T20 MISS T20 T20 T20 T1"


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_each_miss_has_one_free_rethrow_and_no_second(is_asked_for):
    play = on_a_board().throw("T20 MISS MISS T20 T20 T20")
    for dart in ("MISS", "T20"):
        (play.use("rethrow") if is_asked_for else play).throw(dart)
    assert "no dart is due" in play.refused("dart", segment="T20")
    assert "has had its one free re-throw" in play.cannot("use", power_up="rethrow")
    assert play.act("lock").scores[0] == play.detail["length"] + 30


def test_pulling_the_darts_after_a_second_miss_is_no_third_try():
    play = AtTheBoard("gg").live("T20 T20 MISS +9 T20 T20 T20 +9 MISS +3.5 T20 +1 BUTTON")
    assert play.scores[0] == 32.5


def test_a_paid_rethrow_can_mend_a_second_miss():
    play = last_place_with("T20 T20 T20 T20 T20 MISS MISS").use("rethrow").throw("T1")
    assert (play.detail["used"], play.detail["off_board"]) == (["rethrow"], False)


def test_a_paid_rethrow_that_misses_is_a_miss_like_any_other():
    play = last_place_with(TIGHT).use("rethrow").throw("MISS MISS")
    assert "no dart is due" in play.refused("dart", segment="T20")


def test_aiming_at_the_rim_loses():
    assert rim_wins(spread=25, outside=1, games=10) == 0


def test_remove_cannot_lengthen_the_string():
    for play in (Gg().rounds(5, 40, 5), last_place_with(TIGHT)):
        play.measure(9.8).use("remove")
        assert "cannot lengthen the string, which was 10 inches" in play.cannot(
            "measure", inches=10.1
        )
        assert play.measure(4).measure(10).detail["length"] == 10


def test_a_string_may_be_longer_than_an_estimate_or_than_before_a_rethrow():
    assert last_place_with(TIGHT).use("remove").measure(9).detail["length"] == 9
    for order in (("remove", "rethrow"), ("rethrow", "remove")):
        play = Gg().rounds(5, 55, 5).measure(10).use("times_two", *order)
        assert play.measure(14).detail["length"] == 14


def test_a_dart_off_the_board_can_be_entered_by_itself_and_stays_with_its_turn():
    play = Gg().measure(10).act("measure", off_board=True).act("lock")
    assert play.rounds(10).scores == [40, 10]
    assert Gg().act("measure", off_board=True).rounds(10).scores == [40, 0]
    assert "length in inches" in play.cannot("measure")


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        *(
            (text, 12)
            for text in ('12"', "12″", "12”", "12“", "12''", "12 in", "12in.", " 12 INCHES ")
        ),
        *(
            (text, 12.5)
            for text in ("12 1/2", "12-1/2", "12½", "12 ½", '12 1 / 2 "', "12,5", "12, 5")
        ),
        *(
            ("12½″", 12.5),
            ("12\u00a01\u20442", 12.5),
            ("12¹/₂", 12.5),
            ("12⅛", 12.5),
            ("12 5/8", 13),
        ),
        *(("½", 0.5), ("1/2", 0.5), (".5", 0.5), ("12.", 12), ("1 inch", 1)),
    ],
)
def test_a_length_is_read_as_people_write_it(typed, inches):
    assert Gg().rounds(typed).scores[0] == Gg(wall=f"{inches}″").detail["wall"] == inches


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "in",
        "121/2",
        "12 5",
        "1/0",
        "12'",
        "30 cm",
        "-3",
        "12.5 1/2",
        "12²",
        "nan",
        True,
        "9" * 999,
    ],
)
def test_anything_else_is_not_guessed_at(typed):
    assert "inches" in Gg().cannot("measure", inches=typed).lower()


def test_sixteen_sides_can_play_gg_and_no_other_game():
    names = [f"P{number}" for number in range(17)]
    play = Gg(names[:16], wall=20).rounds(*[20] * 15)
    assert play.each("rank") == list(range(16, 0, -1))
    assert "16 sides" in play.refused("start", game="gg", players=names)
    assert {name for name, rules in GAMES.items() if rules.max_sides > 8} == {"gg"}


@pytest.mark.parametrize("pull", ["+3 S20 +4 BUTTON", "+9 T20 +1 BUTTON"])
def test_pulling_the_darts_is_no_rethrow_of_a_miss(pull):
    assert AtTheBoard("gg").live(f"T20 T20 MISS +9 T20 T20 T20 {pull}").scores[0] > 30


def test_remove_leaves_an_entered_penalty():
    play = last_place_with(TIGHT).measure(20, off_board=True).use("remove")
    assert play.detail["round_score"] > 30


@pytest.mark.parametrize("is_asked_for", [False, True])
@pytest.mark.parametrize(("said", "dart", "score"), [(True, "T20", 2.5), (False, "MISS", 32.5)])
def test_a_rethrown_miss_overrules_what_was_said_of_the_penalty(is_asked_for, said, dart, score):
    play = on_a_board().throw("T20 T20 MISS T20 T20 T20").measure(4, off_board=said)
    if is_asked_for:
        play.use("rethrow")
    assert play.throw(dart).act("lock").scores[0] == score


@pytest.mark.parametrize(("said", "dart"), [(True, "T20"), (False, "MISS")])
def test_so_does_a_rethrow_that_is_paid_for(said, dart):
    play = last_place_with(TIGHT).measure(4, off_board=said).use("rethrow")
    assert not play.detail["off_board"]
    assert play.throw(dart).detail["off_board"] == (dart == "MISS")


def test_even_first_place_may_ask_to_rethrow_a_miss():
    play = on_a_board().throw("T20 T20 MISS T20 T20 T20").use("rethrow", dart=3).throw("T1")
    assert (play.detail["off_board"], play.detail["used"]) == (False, [])


@pytest.mark.parametrize(
    ("darts", "options", "held"),
    [
        ("T20 SI20 SO20 D20 S20 T20", {}, ["round_half"]),
        ("SB DB SB DB SB SB", {}, ["total_half"]),
        ("SB DB SB DB SB SB", {"total_half_bull": "inner"}, []),
        (TIGHT, {}, []),
        ("MISS MISS MISS MISS MISS MISS", {}, []),
    ],
)
def test_the_board_detects_the_declared_power_ups(darts, options, held):
    play = on_a_board(**options).throw(darts)
    assert play.held(0) == held
    assert "sees for itself" in play.cannot("declare", power_up="round_half")


def last_place_with(darts, **options):
    play = on_a_board(remove_deficit=5, **options)
    return play.throw(f"{TIGHT} next D20 D6 D3 D11 D20 D6 next {TIGHT} next {darts}")


def test_a_rethrown_dart_replaces_the_old_one_better_or_worse():
    play = last_place_with(TIGHT)
    tight = play.detail["length"]
    assert play.use("rethrow", dart=24).phase == "takeout"
    assert "six darts" in play.cannot("lock")
    play.throw("D3")
    assert [dart["n"] for dart in play.state["turn"]["darts"]] == [19, 20, 21, 22, 23, 25]
    assert play.detail["length"] > tight


def test_a_rethrow_can_earn_round_half():
    assert "round_half" in last_place_with(TIGHT).use("rethrow").throw("T20").held(1)


def test_remove_measures_the_other_five_and_takes_the_worst_by_default():
    play = last_place_with("T20 T20 D3 T20 T20 T20")
    assert "not in this turn's group" in play.cannot("use", power_up="remove", dart=1)
    play.use("remove")
    assert [dart["segment"] for dart in play.state["turn"]["darts"]] == ["T20"] * 5
    assert play.detail["length"] < 5


def test_a_correction_that_takes_away_a_used_power_up_is_refused():
    play = on_a_board().throw("S20 " * 6).use("round_half").act("lock")
    assert "Ann's use after dart 6" in play.refused("correct", dart=2, segment="S1")


def test_the_estimate_is_within_1_4_inches_over_the_nine_cases():
    cases = [(aim, spread) for aim in ("DB", "T20", "SO20") for spread in (12, 25, 45)]
    assert mean(estimate_error(aim, spread, groups=200) for aim, spread in cases) <= 1.4


@pytest.mark.parametrize(
    ("beds", "inches"),
    [
        ("DB DB DB DB DB DB", 1.2),
        ("SO20 SO20 SO20 SO20 SO20 SO20", 3.6),
        ("S20 S20 T20 S1 S5 S20", 7.7),
        ("SB SI3 SI20 SI11 DB SI6", 10.0),
        ("D20 D6 D3 D11 D20 D6", 41.6),
    ],
)
def test_estimates_never_change_because_stored_games_depend_on_them(beds, inches):
    darts = [Thrown(0, Segment(bed)) for bed in beds.split()]
    assert length_of(darts) == length_of(darts[::-1]) == (inches, True)
