import pytest

from tests.rigs.play import AtTheBoard, Play

LINES = {0: 11, 10: 14, 20: 9, 30: 12, 40: 5, 50: 20, 60: 1, 70: 18, 80: 4, 90: 13, 100: 6}
ON_FOURTH = "MISS MISS MISS"


class Football(Play):
    """Ann receives, and attacks to the right from the 20."""

    def __init__(self, **options):
        super().__init__("football", **{"first": 0, **options})

    def gain(self, *lines):
        return self.throw(" ".join(f"S{LINES[line]}" for line in lines))

    def hit(self, kind, yard=None):
        return self.act("target", kind=kind, yard=yard)

    def plod(self):
        """A first down of ten yards, or a miss where that would score."""
        step = 10 if self.each("attacks")[self.detail["offense"]] == "right" else -10
        line = self.detail["ball"] + step
        return self.throw("MISS") if line in (0, 100) else self.gain(line)

    def run_clock_to(self, clock):
        while self.detail["clock"] > clock:
            self.plod()
        return self

    def end_quarter(self):
        quarter = self.detail["quarter"]
        while self.detail["quarter"] == quarter and self.phase != "finished":
            self.plod()
        return self

    @property
    def situation(self):
        return self.up, self.detail["ball"], self.detail["down"]


def test_it_is_for_two_sides():
    assert "for 2 sides" in Football().refused("start", game="football", players=["A", "B", "C"])


def test_the_receiver_starts_on_their_own_20_attacking_right():
    play = Football(first=1)
    assert (play.situation, play.each("attacks")) == (("Bo", 20, 1), ["left", "right"])


@pytest.mark.parametrize(
    ("darts", "receiver"),
    [("SB DB", "Bo"), ("SI3 T20", "Ann"), ("MISS D1", "Bo"), ("T1 T9 S5 SO7 SB SI1", "Ann")],
)
def test_the_toss_is_a_dart_each_at_the_bull_by_ring_and_the_same_ring_throws_again(
    darts, receiver
):
    assert Football(first=None).throw(darts).situation == (receiver, 20, 1)


def test_the_winner_of_the_toss_may_defer_to_the_second_half():
    play = Football(first=None).throw("DB SB").act("defer")
    assert play.situation == ("Bo", 20, 1)
    assert "only the winner" in play.cannot("defer")
    assert play.end_quarter().end_quarter().up == "Ann"


def test_four_failed_downs_hand_the_ball_over_on_the_spot():
    play = Football().gain(40).throw(ON_FOURTH)
    assert (play.situation, play.state["turn"]["darts_left"]) == (("Ann", 40, 4), 1)
    assert play.throw("S7").situation == ("Bo", 40, 1)


@pytest.mark.parametrize(("dart", "ball"), [("S12", 30), ("T12", 30), ("D5", 40), ("SI5", 40)])
def test_an_active_line_in_any_ring_is_a_first_down(dart, ball):
    play = Football().throw(f"MISS {dart}")
    assert (play.situation, play.state["turn"]["darts_left"]) == (("Ann", ball, 1), 4)


@pytest.mark.parametrize("dart", ["S20", "D20", "S9", "S14", "S6", "S11", "T11", "T3"])
def test_lines_out_of_reach_or_behind_and_the_bottom_half_are_a_failed_down(dart):
    assert Football().throw(dart).situation == ("Ann", 20, 2)


def test_reach_is_an_option():
    assert Football(reach=40).gain(60).situation == ("Ann", 60, 1)


def test_the_hard_layout_counts_only_doubles_and_trebles():
    assert Football(layout="hard").throw("S5 T5 D1").situation == ("Ann", 60, 1)
    assert Football(layout="hard").throw("S5").situation == ("Ann", 20, 2)


def test_an_active_end_zone_is_six_points():
    assert Football().gain(40, 60, 80, 100).scores == [6, 0]


def test_the_inner_bull_is_an_automatic_touchdown():
    assert Football().throw("DB").scores == [6, 0]


@pytest.mark.parametrize(
    ("dart", "score"),
    [("S3", 7), ("D3", 7), ("T19", 7), ("S17", 7), ("S7", 6), ("S2", 6), ("SB", 6)],
)
def test_the_pat_is_one_dart_at_19_3_or_17_and_the_other_side_then_starts_on_its_20(dart, score):
    play = Football().throw(f"DB {dart}")
    assert (play.scores, play.situation) == ([score, 0], ("Bo", 80, 1))


@pytest.mark.parametrize(
    ("dart", "score"), [("D9", 8), ("T9", 8), ("S9", 6), ("T4", 6), ("S3", 6), ("SB", 6)]
)
def test_a_two_point_try_is_one_dart_at_the_own_20_with_no_interceptions(dart, score):
    play = Football().throw("DB").act("two_point").throw(dart)
    assert (play.scores, play.situation) == ([score, 0], ("Bo", 80, 1))


def test_the_own_20_of_the_side_attacking_left_is_the_4():
    assert Football().throw("DB S3 DB").act("two_point").throw("T4").scores == [7, 8]


def test_two_points_must_be_elected_after_a_touchdown():
    assert "after a touchdown" in Football().cannot("two_point")
    assert Football().throw("DB T9").scores == [6, 0]


@pytest.mark.parametrize(
    ("lines", "good"),
    [
        ((40, 60, 80), "S3 SI3 D3 T3 S17 D19"),
        ((40, 60, 70), "S3 SI3 D3 T3 S17 D19"),
        ((40, 60), "S3 SI3 D3 T3"),
        ((40, 50), "D3 T3"),
    ],
)
def test_a_field_goal_is_three_points_and_harder_from_further(lines, good):
    for dart in ("S3", "SI3", "D3", "T3", "S17", "D19", "S2", "T7", "DB"):
        play = Football().gain(*lines).act("field_goal").throw(dart)
        made = dart in good.split()
        assert play.scores == [3 * made, 0]
        assert play.situation == ("Bo", 80 if made else lines[-1], 1)


def test_fifty_yards_is_the_longest_field_goal():
    assert "this is 60" in Football().gain(40).cannot("field_goal")


def test_the_outer_bull_is_an_interception_at_the_50():
    assert Football().throw("SB").situation == ("Bo", 50, 1)


@pytest.mark.parametrize(("dart", "ball"), [("T18", 70), ("T14", 10), ("T9", 20)])
def test_the_treble_of_a_line_that_is_not_active_is_an_interception_there(dart, ball):
    assert Football().throw(dart).situation == ("Bo", ball, 1)


def test_an_interception_in_the_end_zone_is_a_touchback():
    assert Football().throw("T6").situation == ("Bo", 80, 1)


@pytest.mark.parametrize(
    ("dart", "ball"),
    [("T3", 70), ("S19", 60), ("D17", 60), ("S7", 50), ("S2", 50), ("S16", 40), ("S15", 40)],
)
def test_a_punt_moves_the_ball_by_its_target(dart, ball):
    assert Football().throw(ON_FOURTH).act("punt").throw(dart).situation == ("Bo", ball, 1)


@pytest.mark.parametrize("dart", ["S20", "DB", "MISS"])
def test_any_other_punt_is_ten_yards(dart):
    assert Football().throw(ON_FOURTH).act("punt").throw(dart).situation == ("Bo", 30, 1)


def test_a_punt_is_for_fourth_down():
    assert "fourth down only" in Football().throw("MISS MISS").cannot("punt")


def punted_from_the_60(dart):
    return Football().gain(40, 60).throw(ON_FOURTH).act("punt").throw(dart)


def test_a_punt_into_the_end_zone_is_a_touchback_and_one_to_the_goal_line_is_not():
    assert punted_from_the_60("S3").situation == ("Bo", 80, 1)
    assert punted_from_the_60("S19").situation == ("Bo", 100, 1)


@pytest.mark.parametrize("dart", ["S6", "T6"])
def test_a_dart_in_the_own_end_zone_from_the_goal_line_is_a_safety(dart):
    play = punted_from_the_60("S19").throw(dart)
    assert (play.scores, play.situation) == ([2, 0], ("Ann", 20, 1))


@pytest.mark.parametrize(
    ("darts", "situation"),
    [
        ("SB", ("Ann", 40, 2)),
        ("SI1 SB", ("Bo", 40, 1)),
        ("SI1 T1", ("Ann", 40, 2)),
        ("D1 T1", ("Bo", 40, 1)),
        ("T1 T2 DB", ("Ann", 40, 2)),
    ],
)
def test_a_fumble_is_a_dart_off_with_the_offense_first_and_a_bull_wins_at_once(darts, situation):
    play = Football().gain(40).throw("MISS").act("fumble").throw(darts)
    assert (play.situation, play.scores, play.detail["clock"]) == (situation, [0, 0], 8)


@pytest.mark.parametrize("kick", ["punt", "field_goal"])
def test_a_kick_can_be_fumbled_and_chosen_again_by_a_side_that_recovers(kick):
    play = Football().gain(40, 60).throw(ON_FOURTH).act(kick).act("fumble")
    assert play.throw("SI1 SB").situation == ("Bo", 60, 1)
    assert play.throw("undo undo DB").situation == ("Ann", 60, 4)
    assert (play.act(kick).detail["play"], play.detail["clock"]) == (kick, 7)


@pytest.mark.parametrize("chosen", [(), ("two_point",)])
def test_a_fumbled_conversion_is_no_good(chosen):
    play = Football().throw("DB")
    for action in (*chosen, "fumble"):
        play.act(action)
    assert (play.scores, play.situation) == ([6, 0], ("Bo", 80, 1))
    assert play.detail["last_call"] == "no_good"


def test_a_fumbled_conversion_can_end_the_game():
    play = Football().end_quarter().end_quarter().end_quarter().run_clock_to(1).throw("DB")
    assert play.act("fumble").phase == "finished"


def test_a_dart_at_the_bull_cannot_be_fumbled():
    assert "for the toss" in Football(first=None).cannot("fumble")
    assert "for the loose ball" in Football().act("fumble").cannot("fumble")


@pytest.mark.parametrize("contest", ["toss", "fumble"])
@pytest.mark.parametrize(
    ("first", "second", "nearer"),
    [
        (("SI20", 0, 40), ("SI3", 0, -39), "Bo"),
        (("SI20", 0, 40), ("SI3", 0, -41), "Ann"),
        (("S20", 0, 40), ("T3", 0, -110), "Ann"),
        (("S20", 0, 40), ("T3", None, None), "Ann"),
        (("SI20", 0, 40), ("SI3", 0, -40), None),
        (("SI20", 0, 40), ("SI3", None, None), None),
    ],
)
def test_positions_decide_the_nearer_dart_where_both_are_known(contest, first, second, nearer):
    play = Football(first=None) if contest == "toss" else Football().act("fumble")
    for segment, x, y in (first, second):
        play.do("dart", segment=segment, x=x, y=y)
    assert (play.detail["play"], play.up) == (("down", nearer) if nearer else (contest, "Ann"))


@pytest.mark.parametrize("steps", [9, 12, 15])
def test_a_quarter_has_9_12_or_15_steps(steps):
    assert Football(clock=steps).end_quarter().detail["clock"] == steps


def test_no_other_clock_is_allowed():
    start = {"game": "football", "players": ["A", "B"], "options": {"clock": 10}}
    assert "must be 9, 12 or 15" in Football().refused("start", **start)


def test_first_downs_touchdowns_and_field_goal_tries_each_take_a_step():
    play = Football().gain(40, 60).act("field_goal").throw("MISS")
    assert play.detail["clock"] == 6
    assert play.throw("DB S3").detail["clock"] == 5


def test_misses_punts_and_interceptions_take_none():
    assert Football().throw(ON_FOURTH).act("punt").throw("S3 SB").detail["clock"] == 9


def test_the_drive_carries_on_into_the_second_quarter():
    play = Football().run_clock_to(1)
    assert play.situation == ("Bo", 80, 1)
    play.gain(60)
    assert (play.situation, play.detail["quarter"], play.detail["clock"]) == (("Bo", 60, 1), 2, 9)


def test_at_1_a_touchdown_ends_the_quarter_after_its_conversion():
    play = Football().run_clock_to(1).throw("DB")
    assert (play.detail["clock"], play.detail["quarter"]) == (0, 1)
    assert (play.throw("S3").scores, play.detail["quarter"]) == ([0, 7], 2)


def test_the_second_half_goes_to_the_other_side_at_its_20_with_the_ends_changed():
    play = Football().end_quarter().end_quarter()
    assert (play.situation, play.each("attacks")) == (("Bo", 20, 1), ["left", "right"])
    assert play.gain(40).situation == ("Bo", 40, 1)


def test_the_leader_after_four_quarters_wins():
    play = Football().throw("DB S3").end_quarter().end_quarter().end_quarter()
    assert play.phase != "finished"
    assert (play.end_quarter().winner, play.detail["quarter"]) == (0, 4)


def level_after_four_quarters():
    return Football().end_quarter().end_quarter().end_quarter().end_quarter()


def test_a_tie_brings_one_whole_quarter_of_overtime():
    play = level_after_four_quarters().throw("DB S3")
    assert (play.detail["quarter"], play.winner) == (5, None)
    assert play.end_quarter().winner == 0


def test_still_level_after_overtime_is_a_draw():
    play = level_after_four_quarters().end_quarter()
    assert (play.phase, play.winner) == ("finished", None)


def test_a_timeout_after_a_first_down_keeps_the_clock_from_moving():
    play = Football().gain(30).act("timeout")
    assert (play.detail["clock"], play.each("timeouts"), play.phase) == (9, [2, 3], "throwing")
    assert "once" in play.cannot("timeout")
    assert "after a first down" in play.gain(40).throw("MISS").cannot("timeout")


def test_a_timeout_by_the_defense_also_makes_the_offense_pull_its_darts():
    play = Football().gain(30).act("timeout", side=1)
    assert (play.detail["clock"], play.each("timeouts"), play.phase) == (9, [3, 2], "takeout")
    assert play.situation == ("Ann", 30, 1)


def test_each_side_has_three_timeouts_in_each_half():
    play = Football()
    for line in (30, 40, 50):
        play.gain(line).act("timeout")
    assert "Ann has no timeout left" in play.gain(60).cannot("timeout")
    assert play.end_quarter().each("timeouts") == [0, 3]
    assert play.end_quarter().each("timeouts") == [3, 3]


def test_a_timeout_may_follow_a_first_down_thrown_at_2_but_not_one_thrown_at_1():
    play = Football().run_clock_to(2).throw("MISS MISS MISS MISS")
    assert play.plod().detail["clock"] == 1
    assert play.act("timeout").detail["clock"] == 2
    assert "ended a quarter" in play.plod().plod().cannot("timeout")
    assert (play.detail["quarter"], play.detail["clock"]) == (2, 9)


def test_pulling_four_darts_in_mid_drive_costs_nothing_and_the_button_is_one_miss():
    play = AtTheBoard("football", first=0).live("S5 +2 S1 +2 S7 +2 S7")
    assert (play.phase, play.up) == ("takeout", "Ann")
    play.live("+3 S4 +1 BUTTON")
    assert (play.detail["ball"], play.detail["down"]) == (60, 3)
    assert play.live("+9 BUTTON").detail["down"] == 4


def test_targets_are_the_active_lines_the_furthest_first():
    expected = [("S6", "touchdown"), ("S13", "first_down"), ("DB", "touchdown")]
    assert Football().gain(40, 60, 80).targets == expected


def test_a_correction_after_which_a_punt_would_be_illegal_names_the_punt():
    play = Football().throw(ON_FOURTH).act("punt")
    assert "Ann's punt after dart 3" in play.refused("correct", dart=1, segment="S5")


def test_entered_targets_play_by_the_same_rules_as_darts():
    board = Football().gain(40, 50).throw("S13 T14 S11 S3 MISS MISS MISS").act("punt").throw("S7")
    board.throw("DB").act("two_point").throw("D4").gain(40, 60).act("field_goal").throw("S3")
    entered = Football(input="entered").hit("field", 40).hit("field").hit("miss")
    entered.hit("interception", 10).hit("end_zone").hit("good").throw("next next next")
    entered.act("punt").hit("punt", 30).hit("touchdown").act("two_point").hit("good")
    entered.hit("field", 40).hit("field", 60).act("field_goal").hit("good")
    assert entered.scores == board.scores == [3, 15]
    assert entered.detail | {"active": None} == board.detail | {"active": None}
    assert entered.situation == board.situation


@pytest.mark.parametrize(
    ("kind", "yard", "ball", "score"),
    [("field", 90, 90, 0), ("field", 100, 100, 6), ("end_zone", None, 100, 6)],
)
def test_the_scorekeeper_is_believed_about_what_was_active(kind, yard, ball, score):
    play = Football(input="entered", reach=10).hit(kind, yard)
    assert (play.situation, play.scores) == (("Ann", ball, 1), [score, 0])


def test_an_entered_target_that_is_not_ahead_costs_a_down_and_says_so():
    play = Football(input="entered").hit("field", 10)
    assert play.state["recap"] == "Ann's dart is not ahead of the ball, which leaves 3 downs."


def test_from_the_attacked_goal_line_the_next_line_is_the_end_zone():
    play = Football(input="entered").hit("field", 60).throw("next next next").act("punt")
    assert play.hit("punt", 40).throw("next next next next").detail["to_go"] == 0
    assert play.hit("field").scores == [6, 0]


@pytest.mark.parametrize("first", ["bull", "miss"])
@pytest.mark.parametrize(("second", "winner"), [("nearer", 1), ("miss", 0), ("level", None)])
def test_an_entered_second_dart_is_judged_against_the_first_wherever_that_was(
    first, second, winner
):
    assert Football(input="entered", first=None).hit(first).hit(second).detail["offense"] == winner


def test_an_entered_toss_fumble_and_safety():
    play = Football(input="entered", first=None).hit("miss").hit("level").hit("miss").hit("nearer")
    assert play.situation == ("Bo", 20, 1)
    assert play.act("fumble").hit("miss").hit("bull").situation == ("Ann", 20, 1)
    play.throw("next next next").act("punt").hit("punt", 20).hit("own_end_zone")
    assert play.scores == [2, 0]


def test_entered_end_zone_diamonds_are_a_touchback_and_from_the_goal_line_a_safety():
    play = Football(input="entered")
    assert 100 in play.state["actions"][0]["parameters"]["properties"]["yard"]["enum"]
    assert play.hit("interception", 100).situation == ("Bo", 80, 1)
    play.hit("field", 60).hit("field", 50).throw("next next next").act("punt").hit("punt", 50)
    assert play.hit("interception", 0).scores == [0, 2]


def test_an_entered_target_must_suit_the_play():
    play = Football(input="entered")
    assert "one of miss, field" in play.cannot("target", kind="good")
    assert "needs its length" in play.throw("next next next").act("punt").cannot(
        "target", kind="punt"
    )
    assert "board reports" in Football().cannot("target", kind="miss")
