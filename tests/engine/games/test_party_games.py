"""Eagle's Eye, Big Bull, Bermuda, Gotcha, Killer, Golf and Baseball."""

from contextlib import suppress
from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from boardd.records.builder import RecordBuilder
from tests.engine.games.test_classic_words import check_zones
from tests.engine.test_every_game import legal_play
from tests.engine.test_sentences import check
from tests.rigs.play import DOUBLES, AtTheBoard, Play
from tests.rigs.random_play import coming_or_going, legal_command

BERMUDA = GAMES["halve-it"].presets["Bermuda"]
PARTY = [
    ("eagles-eye", {}),
    ("count-up", {"bull": "big"}),
    ("halve-it", BERMUDA),
    ("gotcha", {}),
    ("killer", {}),
    ("golf", {}),
    ("baseball", {}),
]


def calls(play):
    return [event["call"] for event in play.of_type("call")]


def zones(play):
    return [(zone["label"], " ".join(zone["segments"])) for zone in play.state["zones"]]


def test_in_eagles_eye_only_the_bull_scores_for_eight_rounds():
    play = Play("eagles-eye", 1).throw("SB DB T20")
    assert play.state["recap"] == "Ann hit treble 20, but the target was the bull."
    assert play.throw("next " * 7).phase == "throwing"
    assert (play.throw("next").winner, play.scores, play.each("hit_percent")) == (0, [75], [8.33])


@pytest.mark.parametrize(
    ("bed", "points"),
    [("DB", 70), ("SB", 50), ("SI3", 50), ("SO3", 3), ("S3", 3), ("T20", 60), ("MISS", 0)],
)
def test_big_bull_is_all_that_is_known_to_be_inside_the_trebles(bed, points):
    assert Play("count-up", 1, bull="big").throw(bed).scores == [points]


def test_big_bull_gives_awards_for_bulls_but_not_for_tons():
    play = Play("count-up", 1, bull="big").throw("SI1 SI2 SI3 SB SB DB")
    assert [event["award"] for event in play.of_type("award")] == ["hat_trick"]


def test_bermuda_runs_from_the_12_to_the_inner_bull():
    play = Play("halve-it", 1, **BERMUDA)
    for bed in ("S12", "S13", "S14", "D1", "S15", "S16", "S17", "T1", "S18", "S19", "S20", "SB"):
        play.throw(f"{bed} next")
    assert (play.scores, play.targets) == ([174], [("DB", "score")])
    assert (play.throw("SB SB SB").scores, play.phase) == ([87], "finished")


def test_nothing_is_said_of_halving_a_score_of_zero():
    play = Play("halve-it", 1, **BERMUDA)
    assert play.state["prompt"] == "Ann, hit the 12 to score."
    assert calls(play.throw("S1 S1 S1")) == []


def test_a_medley_calls_big_bull_and_bermuda_by_their_names():
    legs = [{"game": game, "options": options} for game, options in PARTY[:3]]
    titles = [leg["title"] for leg in Play("medley", games=legs).state["medley"]["legs"]]
    assert titles == ["Eagle's Eye", "Big Bull", "Bermuda"]


def test_gotcha_is_won_on_exactly_301_and_going_past_it_loses_the_turn():
    play = Play("gotcha", 1).throw("T20 T20 T20 T20 T20 S2")
    assert (play.scores, play.state["turn"]["bust"]) == ([180], True)
    assert play.throw("T20 T20 S1").winner == 0


def test_any_dart_that_lands_on_a_rivals_score_sends_them_to_zero():
    play = Play("gotcha").throw("S20 S5 next S20")
    assert play.state["prompt"] == "Bo, you need 281 to reach 301, or 5 to send Ann back to zero."
    assert zones(play)[0] == ("Gotcha", "S5")
    assert play.throw("S5").state["recap"].endswith("making 25, which sends Ann back to zero.")
    assert (play.throw("S1").scores, play.each("gotchas")) == ([0, 26], [0, 1])


def test_nobody_is_caught_on_zero_or_by_being_passed_or_after_leaving():
    play = Play("gotcha", 3).throw("MISS S5 next MISS S6 next").do("leave", player="Ann")
    assert (play.throw("S5").scores, calls(play)) == ([5, 6, 5], [])


def test_a_bust_does_not_undo_a_gotcha_or_make_one():
    assert Play("gotcha", goal=50).throw("S20 next S20 T20").scores == [0, 0]
    assert Play("gotcha", goal=50).throw("T20 S20 next T20").scores == [0, 20]


@pytest.mark.parametrize(
    ("darts", "target"),
    [
        ("T20 S20 next T20", ("S20", "catch")),
        ("S3 next", ("DB", "score")),
        ("T20 T20 T20 T20 T20 T19 T20 T19 next T20", ("DB", "set_up")),
    ],
)
def test_a_gotcha_bot_wins_if_it_can_and_otherwise_catches_whoever_is_worth_it(darts, target):
    assert Play("gotcha").throw(darts).targets == [target]


def killer(darts="", players=2, **options):
    """Ann has the 20, Bo the 19 and so on, and Ann is up."""
    count = players if isinstance(players, int) else 2
    numbers = " ".join(f"S{20 - side}" for side in range(count))
    return Play("killer", players, **options).throw(f"{numbers} {darts}")


def test_the_first_free_number_that_is_hit_is_yours_and_ends_the_turn():
    play = Play("killer").throw("D7 T7")
    assert play.state["recap"] == "Bo hit treble 7, but that number belongs to Ann."
    assert play.throw("DB").state["recap"].endswith("which cannot be anybody's number.")
    assert (play.throw("SI4").each("number"), play.each("killer")) == ([7, 4], [False, False])


@pytest.mark.parametrize("seed", range(5))
def test_a_side_that_hits_no_free_number_is_dealt_one(seed):
    numbers = Play("killer", 8, seed).throw("next " * 8).each("number")
    assert len(set(numbers)) == 8
    assert set(numbers) <= set(range(1, 21))


def test_only_your_own_double_makes_you_a_killer_and_only_killers_take_lives():
    play = killer("D19")
    assert play.state["recap"].endswith("but must first hit double 20 to become a killer.")
    assert play.throw("T20").each("killer") == [False, False]
    assert (play.throw("D20").each("killer"), play.scores) == ([True, False], [3, 3])
    assert play.throw("next next T19 D19").scores == [3, 2]


def test_the_last_one_alive_wins_killer():
    play = killer("D20 D19 D19 next next D19")
    assert (play.winner, play.each("lives_taken")) == (0, [3, 0])
    assert calls(play) == ["killer", "knockout"]


def test_your_own_double_costs_a_life_and_the_last_one_ends_your_turn():
    play = killer("D20 D20", 3, lives=1)
    assert (play.each("rank"), play.phase, play.up) == ([3, None, None], "takeout", "Bo")
    assert play.throw("D19 D20").state["recap"] == "Bo hit double 20, but Ann is out."
    assert killer("D20 D20", lives=1).winner == 1


def test_with_any_ring_each_hit_is_one_life():
    assert killer("S20 T19 S20", ring="any").scores == [2, 2]


def test_a_team_shares_its_number_its_lives_and_being_a_killer():
    assert killer("D20 next next D19", DOUBLES).scores == [3, 2]


def test_at_killers_round_limit_lives_win_and_then_being_a_killer():
    assert killer("D20 D20 next next", round_limit=2).winner == 1
    assert killer("D20 next next", round_limit=2).winner == 0
    assert killer("next next next", round_limit=2).each("rank") == [1, 1]


def test_a_killer_bot_goes_for_killers_and_then_for_the_weakest():
    play = killer("D20 D18 next", 4)
    assert [bed for bed, _ in play.throw("next next next").targets] == ["D18", "D19", "D17"]
    assert play.throw("next next next D17 next").targets[0] == ("D17", "attack")


def test_a_joiner_throws_for_a_number_and_cannot_be_hit_before():
    play = killer("D20").do("join", player="Cy").do("leave", player="Bo")
    assert play.state["prompt"] == "Ann, no rival has a number yet, so press the button to pass."
    assert play.throw("next S19 S5").each("number") == [20, 19, 5]


@pytest.mark.parametrize(
    ("bed", "strokes"),
    [("D1", 1), ("T1", 2), ("SI1", 3), ("SO1", 4), ("S1", 4), ("D2", 5), ("DB", 5), ("MISS", 5)],
)
def test_in_golf_the_last_dart_counts(bed, strokes):
    assert Play("golf", 1).throw(f"D1 T1 {bed}").scores == [strokes]


@pytest.mark.parametrize("darts_in_hand", [2, 3])
def test_the_button_stops_and_the_darts_that_are_left_are_not_misses(darts_in_hand):
    play = Play("golf", darts_in_hand=darts_in_hand).throw("T1 next")
    assert (play.scores, play.up, len(play.of_type("dart"))) == ([2, 0], "Bo", 1)
    assert play.state["recap"] == "Ann took 2 strokes at hole 1."
    assert play.throw("next").each("strokes_per_hole") == [2, 5]


@pytest.mark.parametrize("stop", ["+4 BUTTON +6", "+4 TAKEOUT +6", "+4 T1 +0.5 BUTTON +6"])
def test_golf_is_stopped_at_the_board_even_if_the_pull_presses_a_bed(stop):
    play = AtTheBoard("golf").live(f"+9 T1 {stop} SO1")
    assert (play.scores, play.up) == ([2, 4], "Bo")


def test_a_dart_that_was_thrown_after_all_can_be_put_in_place_of_the_stop():
    play = Play("golf").throw("T1 next D1")
    assert play.do("correct", dart=2, segment="MISS").scores == [5, 1]


def test_stop_needs_a_dart():
    play = Play("golf")
    assert play.cannot("stop") == "throw at least one dart at each hole"
    assert (play.throw("SI1").act("stop").scores, play.up) == ([3, 0], "Bo")


def test_the_fewest_strokes_win_and_level_scores_are_a_draw():
    assert Play("golf", round_limit=1).throw("T1 next D1 next").winner == 1
    assert Play("golf", round_limit=1).throw("T1 next T1 next").each("rank") == [1, 1]


def test_a_hole_that_is_not_played_is_five_strokes():
    play = Play("golf", 3).throw("D1 next").do("leave", player="Bo").throw("D1 next D2")
    play.do("join", player="Bo").do("join", player="Di")
    assert play.each("card") == [[1, 1], [5], [1], [5]]


@pytest.mark.parametrize(
    ("darts", "stops"),
    [
        ("SI1", True),
        ("SO1", False),
        ("S5 SO1", True),
        ("S5 S5", False),
        ("next SO1", True),  # It wins.
        ("D1 next T1", False),  # It loses, and a better dart would not.
        ("T1 next T1", True),
    ],
)
def test_a_golf_bot_stops_on_a_dart_that_is_worth_keeping(darts, stops):
    match = Play("golf", round_limit=1).throw(darts).session.sheet.match
    assert (next_move(match, 20, Random(0)).type == "action") == stops


def test_in_baseball_each_mark_on_the_innings_number_is_a_run():
    play = Play("baseball").throw("S1 D1 T1 T2 DB MISS T2")
    assert (play.each("card"), play.scores) == ([[6, 3], [0]], [9, 0])
    assert (play.throw("next " * 15).phase, play.throw("next").winner) == ("throwing", 0)


def test_only_level_leaders_play_extra_innings_until_one_is_ahead_after_a_whole_one():
    play = Play("baseball", 3, round_limit=1).throw("S1 next next S1 next")
    assert play.state["prompt"] == "Ann, hit the 2 for runs in an extra inning."
    assert (play.throw("S2 next").up, play.throw("S2 next T3 next").phase) == ("Cy", "throwing")
    assert play.throw("next").each("rank") == [1, 3, 2]


def test_baseball_is_drawn_after_the_20_and_has_no_extra_innings_alone():
    assert Play("baseball").throw("next " * 40).each("rank") == [1, 1]
    assert Play("baseball", 1).throw("next " * 9).winner == 0


@pytest.mark.parametrize(("game", "options"), PARTY)
def test_the_game_ends_though_nobody_hits_anything(game, options):
    play = Play(game, 3, **options)
    for _ in range(75):
        if play.phase != "finished":
            play.throw("next")
    assert play.phase == "finished"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("eagles-eye", {"players": 1, "round_limit": 2}),
        ("gotcha", {"players": 3, "goal": 101, "bull": "split", "round_limit": 4}),
        ("baseball", {"players": 1, "round_limit": 2}),
    ],
)
def test_zones_agree_with_what_a_dart_in_every_bed_does(game, options):
    play = Play(game, **options)
    for _ in legal_play(play, Random(1)):
        check_zones(play)


@pytest.mark.parametrize("game", ["gotcha", "killer", "golf", "count-up", "halve-it"])
def test_darts_that_are_not_thrown_to_score_stay_out_of_advice(game):
    options = {
        "gotcha": {"goal": 101},
        "golf": {"round_limit": 20},
        "count-up": {"bull": "big"},
        "halve-it": {"rounds": ["triple"]},
    }.get(game, {})
    play, random = Play(game, 1 + (game == "killer"), **options), Random(1)
    while play.phase != "finished":
        play.apply(next_move(play.session.sheet.match, 10, random))
    for player in RecordBuilder(play.session.sheet).record().players:
        assert player.figures["darts"]
        assert not any(n for key, n in player.figures.items() if key.startswith("aimed:"))


def holds_in_killer(play):
    numbers = [*filter(None, play.each("number"))]
    assert len(numbers) == len(set(numbers))
    assert all(
        lives > 0 or (lives == 0 and rank)
        for lives, rank in zip(play.scores, play.each("rank"), strict=True)
    )


def holds_in_gotcha(play):
    assert all(0 <= score <= 61 for score in play.scores)
    assert 61 not in play.scores or play.phase == "finished"


def holds_on_a_card(play):
    state = play.state
    lowest, highest = (1, 5) if state["game"] == "golf" else (0, 9)
    for card in play.each("card"):
        assert state["round"] - 1 <= len(card) <= state["round"]
        assert all(lowest <= score <= highest for score in card)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("game", "options", "holds"),
    [
        ("killer", {"ring": "any", "lives": 2}, holds_in_killer),
        ("gotcha", {"goal": 61}, holds_in_gotcha),
        ("golf", {"round_limit": 3, "darts_in_hand": 2}, holds_on_a_card),
        ("baseball", {"round_limit": 1}, holds_on_a_card),
    ],
)
def test_the_rules_hold_while_people_come_and_go(game, options, holds, seed):
    play, random = Play(game, 3, seed, **options), Random(seed)
    while (state := play.state)["phase"] != "finished":
        if random.random() < 0.15:
            with suppress(Refusal):
                play.apply(build_command(coming_or_going(state, random)))
        else:
            play.apply(build_command(legal_command(state, random)))
        check(play.state)
        holds(play)
