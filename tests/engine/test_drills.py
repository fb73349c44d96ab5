"""What a drill shows and says, how it starts again, and which bed is a player's weakest."""

from collections import Counter
from random import Random

import pytest

from boardd.engine.analysis.weak_spots import weak_spots
from boardd.engine.session.state import state_of
from boardd.records.builder import RecordBuilder
from tests.engine.test_caller import Listening
from tests.rigs.menu import WithMenu
from tests.rigs.play import Play


def count_up(best, rig=Play, **more):
    play = rig("count-up", **{"players": 1, "round_limit": 1} | more)
    play.session.best_to_beat = best
    return play


def bests(play):
    return [(event["result"], event["previous"]) for event in play.of_type("personal_best")]


@pytest.mark.parametrize(("best", "said"), [(59, [(60, 59)]), (60, []), (None, [])])
def test_a_best_is_beaten_only_by_a_better_result_once_the_drill_is_over(best, said):
    play = count_up(best).throw("T20 MISS")
    assert (play.state["drill"]["best"], bests(play)) == (best, [])
    assert bests(play.throw("MISS")) == said
    assert (play.state["drill"]["result"], play.state["drill"]["is_new_best"]) == (60, bool(said))


def test_an_undo_or_a_repair_takes_a_new_best_back_or_changes_it():
    play = count_up(50).throw("S20 S20 S20")
    assert not play.throw("undo").state["drill"]["is_new_best"]
    assert not play.throw("S20").do("correct", dart=1, segment="S1").state["drill"]["is_new_best"]
    play.do("correct", dart=1, segment="T20").do("correct", dart=2, segment="SO20")
    assert bests(play) == [(60, 50), (60, 50), (100, 50)]


def test_around_the_clock_wants_the_fewest_darts_and_gives_no_result_if_cut_short():
    play = Play("around-the-clock", 1, only=5, round_limit=4)
    play.session.best_to_beat = 12
    assert bests(play.throw("MISS " + "S5 " * 10)) == [(11, 12)]
    assert play.throw("undo MISS MISS").state["drill"]["result"] is None
    assert (play.phase, RecordBuilder(play.session.sheet).record().drill) == ("finished", None)


def test_only_one_leg_by_one_person_is_a_drill():
    bot = [{"name": "Bot", "bot": 5}]
    others = count_up(0, players=2), count_up(0, legs=2), count_up(0, players=bot), Play("x01", 1)
    assert not any("drill" in play.state for play in others)
    play = count_up(0).throw("S1").do("join", player="Bo")
    assert "drill" not in play.state
    assert "drill" in play.do("undo").state


def test_eagles_eye_alone_is_a_drill():
    assert Play("eagles-eye", 1, round_limit=1).throw("DB SB S1").state["drill"]["result"] == 75


def test_a_plugin_that_fails_to_give_its_result_loses_no_dart(monkeypatch):
    play = count_up(10).throw("S20 S20")
    monkeypatch.setattr(play.session.sheet.rules, "drill_result", lambda _: 1 / 0)
    assert play.throw("S20").restored().match.game.points == [60]


def test_a_replay_knows_nothing_of_the_best():
    play = count_up(10).throw("S20 S20 S20")
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)
    assert '"drill"' not in RecordBuilder(play.session.sheet).record().last_state()


def test_the_caller_gives_the_result_and_the_way_to_go_again_but_no_game_shot():
    play = count_up(50, Listening)
    assert play.hears("S20 S20 S20")[-1] == (
        "20. Ann's score is 60, a new personal best that beats 50; press the button to go "
        "again, or hit 3, 2, 1 for the menu."
    )
    assert (play.headlines, play.calls[-1].effects[-1]) == (["Personal best"], "win")
    assert "the best is still 70" in count_up(70, Listening).hears("S20 S20 S20")[-1]


def after_a_drill():
    return count_up(None, WithMenu).live("T20 S5 S1")


def test_one_press_starts_a_drill_again():
    play = after_a_drill().live("+70 BUTTON +2.5")
    assert (play.phase, play.scores, len(play.starts)) == ("throwing", [0], 2)


def test_pulling_the_darts_starts_nothing_and_nor_does_a_double_tap_that_ends_the_drill():
    assert after_a_drill().live("+3 S1 +0.6 S5 +0.6 T20 +60").phase == "finished"
    assert count_up(None, WithMenu).live("T20 +4 BUTTON +0.5 BUTTON +60").phase == "finished"


def test_darts_that_are_pulled_after_the_press_do_not_score():
    play = after_a_drill().live("+3 BUTTON")
    assert "so pull the darts" in play.state["prompt"]
    assert play.live("+3 S1 +1.5 S5 +1.5 T20 +1").phase == "finished"
    assert (play.live("+2").phase, play.sheet()) == ("throwing", "")


def test_after_a_drill_the_menu_is_reached_by_3_2_1_or_by_going_back():
    assert after_a_drill().live("+20 S3 +1 S2 +1 S1").page == "home"
    play = after_a_drill().live("+20 BUTTON").choose("Back").live("+20")
    assert (play.page, play.phase) == ("home", "finished")


def test_five_presses_still_take_back_a_drills_last_dart():
    play = after_a_drill().live("+5 BUTTON" + " +0.6 BUTTON" * 4 + " +20")
    assert (play.sheet(), len(play.starts)) == ("Ann: T20 S5", 1)


@pytest.mark.parametrize(
    ("game", "options", "darts", "counts"),
    [
        ("bobs-27", {}, "D1 S1 MISS D2", "tries:D1 " * 3 + "hits:D1 tries:D2 hits:D2"),
        ("around-the-clock", {}, "S20 T1", "tries:1 tries:1 hits:1"),
        ("around-the-clock", {"ring": "triple"}, "T1", ""),
        ("x01", {"start": 52, "out": "double"}, "S20 S16 D8", "tries:D16 tries:D8 hits:D8"),
        ("x01", {"start": 32}, "S12", ""),
        ("cricket", {}, "S20", ""),
    ],
)
def test_a_dart_counts_for_a_bed_only_if_its_aim_is_beyond_doubt(game, options, darts, counts):
    record = RecordBuilder(Play(game, 1, **options).throw(darts).session.sheet).record()
    figures = record.players[0].figures.items()
    assert {k: n for k, n in figures if k.startswith(("tries:", "hits:"))} == Counter(
        counts.split()
    )


def weakest_double(**thrown):
    figures = {f"hits:{bed}": hits for bed, (hits, _) in thrown.items()}
    return weak_spots(figures | {f"tries:{bed}": n for bed, (_, n) in thrown.items()})["double"]


def test_no_double_is_named_from_too_few_darts_or_from_level_ones():
    assert weakest_double(D1=(0, 8), D2=(50, 60))["text"].startswith("Too few darts")
    level = weakest_double(D1=(0, 9), D2=(0, 30))
    assert (level["number"], level["start"]["game"]) == (None, "bobs-27")


def test_many_misses_outweigh_a_few_and_a_small_gap_is_called_luck():
    weakest = weakest_double(D1=(0, 9), D2=(1, 90), D3=(30, 90))
    assert (weakest["number"], weakest["is_clear"]) == (2, True)
    assert weakest["start"]["options"] == {"only": 2, "ring": "double"}
    assert weakest_double(D1=(1, 9), D2=(3, 9))["text"].endswith("that may be luck.")


def test_an_even_arm_is_seldom_told_of_a_clear_weakness_and_a_real_one_is_found():
    def verdicts(chance_at_16):
        for random in map(Random, range(100)):
            chances = {n: chance_at_16 if n == 16 else 0.3 for n in range(1, 21)}
            hits = {n: sum(random.random() < p for _ in range(60)) for n, p in chances.items()}
            weakest = weakest_double(**{f"D{n}": (each, 60) for n, each in hits.items()})
            yield weakest["is_clear"] and weakest["number"]

    assert sum(map(bool, verdicts(0.3))) <= 10
    assert list(verdicts(0.05)).count(16) >= 90
