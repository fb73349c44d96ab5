"""Bob's 27, 121, Random checkout, and practice on one number."""

from random import Random

import pytest

from boardd.cli.play.typed import read_start
from boardd.protocol.commands import build_command
from boardd.protocol.segments import SEGMENTS
from boardd.records.builder import RecordBuilder
from tests.rigs.play import Play

BLANK = "MISS MISS MISS "
FINISH_121 = "T20 T11 D14 "


def test_bobs_27_adds_each_hit_and_takes_a_blank_turn_off_once():
    play = Play("bobs-27", 1).throw("D1 S1 D1")
    assert (play.scores, play.targets) == ([31], [("D2", "score")])
    assert play.throw("S2 T2 D3").scores == [27]
    assert play.state["recap"] == "Ann did not hit double 2, and drops to 27."


def test_bobs_27_ends_on_the_inner_bull_and_1437_is_perfect():
    play = Play("bobs-27", 1).throw(" ".join(f"D{n} " * 3 for n in range(1, 21)))
    assert play.state["prompt"].endswith("hit the inner bull in this turn, or lose 50.")
    assert (play.throw("DB DB DB").scores, play.phase) == ([1437], "finished")
    assert play.throw("undo SB").scores == [1387]


def test_in_bobs_27_you_are_warned_and_then_out_at_zero():
    play = Play("bobs-27", 1).throw(BLANK * 4 + "MISS")
    assert play.state["prompt"] == "Ann, hit double 5 in this turn, or you are out."
    assert (play.throw("MISS MISS").scores, play.phase) == ([0], "finished")


def test_in_bobs_27_nobody_wins_by_going_out_later_in_the_same_round():
    play = Play("bobs-27").throw(BLANK * 9)
    assert play.phase == "takeout"
    assert (play.throw(BLANK).phase, play.winner) == ("finished", None)
    assert (play.throw("undo D5").phase, play.winner) == ("finished", 1)


def test_bobs_27_without_the_knockout_plays_on_below_zero():
    play = Play("bobs-27", 1, knockout=False).throw(BLANK * 21)
    assert (play.scores, play.phase) == ([27 - 420 - 50], "finished")


def test_121_goes_up_one_on_a_finish_and_down_one_on_a_failure_but_never_under():
    play = Play("121", 1).throw(FINISH_121)
    assert (play.scores, play.each("left"), play.each("attempt")) == ([122], [122], [2])
    assert play.throw(BLANK * 3).scores == [121]
    assert play.state["recap"] == "Ann did not finish 122 in three turns."
    assert play.throw(BLANK * 3).scores == [121]


def test_in_121_a_bust_loses_the_turn_and_the_third_one_the_attempt():
    play = Play("121", 1).throw("T20 S1 MISS S20 T20")
    assert play.state["prompt"] == "Pull the darts, then Ann, you require 60, with 3 darts left."
    assert play.throw("S20").state["hint"] == ["D20"]
    assert (play.throw("T20").each("left"), play.each("attempt")) == ([121], [2])


def test_in_121_whoever_has_used_their_attempts_waits_and_the_highest_target_wins():
    play = Play("121", attempts=1).throw(FINISH_121 + BLANK * 2)
    assert (play.up, play.phase) == ("Bo", "takeout")
    assert play.do("leave", player="Bo").phase == "finished"
    assert (play.throw("undo " + BLANK).winner, play.scores) == (0, [122, 121])


def test_if_nobody_finishes_121_whoever_came_closer_wins():
    assert Play("121", attempts=1).throw(BLANK * 5 + "S1 MISS MISS").winner == 1


def test_every_finish_in_121_counts_as_a_checkout():
    play = Play("121", 1, attempts=2, start=40).throw("MISS D20 S1 D20")
    stats = RecordBuilder(play.session.sheet).record().players[0].stats
    assert (stats["finish_percent"], stats["checkout_percent"]) == (100, 66.7)


def test_random_checkout_draws_the_same_targets_for_all_and_others_next_time():
    def targets(seed):
        play, seen = Play("121", seed=seed, random=True, attempts=5, lowest=60, highest=80), []
        while play.phase != "finished":
            ann, bo = play.each("target")
            assert 60 <= ann == bo <= 80
            seen.append(ann)
            play.throw(BLANK * 6)
        return seen

    assert targets(1) == targets(1) != targets(2)
    assert len(targets(1)) == 5


def test_random_checkout_refuses_a_range_with_nothing_in_it():
    start = {"game": "121", "players": ["Ann"], "options": {"lowest": 90, "highest": 80}}
    assert "is above the highest" in Play("121").refused("start", **start)


@pytest.mark.parametrize("seed", range(8))
def test_121_gives_each_side_all_its_attempts_and_at_most_nine_darts_for_each(seed):
    random = Random(seed)
    play = Play("121", 1 + seed % 3, seed, attempts=4, random=seed > 3)
    darts, results = {}, {}
    while play.phase != "finished":
        before, aim = play.state, play.targets[0][0]
        side = (before["turn"]["next"] or before["turn"])["side"]
        attempt = side, before["sides"][side]["detail"]["attempt"]
        darts[attempt] = darts.get(attempt, 0) + 1
        calls = len(play.of_type("call"))
        play.throw(aim if random.random() < 0.5 else random.choice(SEGMENTS))
        results[attempt] = len(play.of_type("call")) > calls
    assert max(darts.values()) <= 9
    for side, score in enumerate(play.scores):
        finishes, target = [results[side, attempt] for attempt in (1, 2, 3, 4)], 121
        for is_finished in finishes:
            target = target + 1 if is_finished else max(121, target - 1)
        assert score == (sum(finishes) if seed > 3 else target)


def test_the_name_121_may_be_written_as_a_number():
    assert Play(121).state["game"] == "121"
    play = Play("medley", games=[121, {"game": 121, "options": {"random": True}}, "choice"])
    titles = [leg["title"] for leg in play.state["medley"]["legs"]]
    assert titles[:2] == ["121", "Random checkout"]


@pytest.mark.parametrize(
    ("typed", "games"), [("121", ["121"]), ("121/attempts:2,301", ["121", "x01"])]
)
def test_a_typed_medley_takes_121_for_the_game_and_any_other_number_for_x01(typed, games):
    start = build_command(read_start(["medley", "Ann", "Bo", f"games={typed}"]))
    assert [leg["game"] for leg in start.options["games"]] == games


def test_around_the_clock_can_stay_on_one_double_for_ten_hits():
    play = Play("around-the-clock", 1, only=16, ring="double").throw("D16 S16")
    assert play.state["prompt"] == "Ann, hit double 16, with 9 hits to go."
    assert play.throw("D16 " * 8).state["prompt"] == "Ann, hit double 16 to finish."
    assert (play.throw("D16").winner, play.scores) == (0, [10])
