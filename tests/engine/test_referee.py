"""Revisions, readiness, the button's take-back, bots, and what the referee learns."""

from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.referee.judge import MOST_HYPOTHESES
from boardd.engine.referee.referee import Referee
from boardd.engine.session.entries import ByBot
from boardd.engine.session.scoresheet import REVISABLE_SIGNALS
from boardd.engine.session.state import state_of
from boardd.plugins import GAMES
from boardd.protocol.segments import SEGMENTS, Segment
from boardd.protocol.signals import Amendment, Cue, Hit
from tests.engine.test_pulling_darts import ANN, x01
from tests.rigs.play import AtTheBoard
from tests.rigs.players import KINDS, TARGETS, Evening, referee, results

LATE_PULL = "S20 S5 +3.2 S20 +0.8 BUTTON"
UNSEEN_THIRD = "S20 S5 +12 T19 T18"


def test_a_hit_shows_at_once_and_its_revision_says_what_changed():
    play = x01("S20 S5 +3.2 S20")
    assert play.scores == [456, 501]
    assert play.live("+0.8 BUTTON").scores == [476, 501]
    assert play.said == ["That 20 was a pull."]
    assert [(e["segment"], e["dart"]) for e in play.of_type("ignored")] == [("S20", 3)]
    assert x01(f"{UNSEEN_THIRD} T17").said == ["That treble 19 was Bo's dart, not Ann's."]


def test_one_undo_takes_back_a_revision_for_good_and_keeps_the_signal_that_led_to_it():
    play = x01(f"{LATE_PULL} undo")
    assert (play.sheet(), play.up) == ("Ann: S20 S5 S20", "Bo")
    assert play.live("+1 BUTTON +6 T20 T19 T18").sheet() == "Ann: S20 S5 S20 | Bo: T20 T19 T18"
    assert len(play.said) == 1


def test_a_hit_that_was_taken_for_a_pull_can_be_counted_once():
    play = x01(LATE_PULL).do("count")
    assert (play.sheet(), play.up) == ("Ann: S20 S5 S20", "Bo")
    assert "counted already" in play.refused("count")


def test_a_hit_that_a_revision_has_scored_cannot_be_counted_again():
    play = x01("S1 S2 S3 +4 S3 S20 S19 +3 BUTTON")
    assert (play.sheet(), play.ignored[:2]) == ("Ann: S1 S2 S3 | Bo: S3 S20 S19", "S3")
    assert "counted already" in play.refused("count", seq=play.of_type("ignored")[0]["seq"])


def test_a_persons_repair_is_never_overruled():
    play = x01("S20 S5 +3.2 S20").do("correct", dart=3, segment="S20").live("+0.8 BUTTON")
    assert (play.sheet(), play.said) == ("Ann: S20 S5 S20", [])


def test_a_win_stands_against_weak_evidence_and_falls_to_strong():
    doubtful = "S20 S5 +3.2 S20 +1.6 BUTTON"
    assert x01(doubtful).scores == [476, 501]
    assert x01(doubtful, start=45).winner == 0
    play = x01("S20 S5 +3.2 S20 +0.5 S5 +0.5 BUTTON", start=45)
    assert (play.winner, play.scores, play.up) == (None, [20, 45], "Bo")


def restarted(play, seconds):
    play.session.sheet, play.now = play.restored(), play.now + seconds
    play.referee = Referee(play.session, "den", play.settings)
    play.referee.recall(play.now, seconds)
    return play


def test_a_judgement_can_be_revised_after_a_restart():
    play = restarted(x01("S20 S5 +12 T19"), 1).live("+1 T18 T17")
    assert play.sheet() == "Ann: S20 S5 MISS | Bo: T19 T18 T17"
    assert restarted(x01(ANN), 2).live("+1 S2").sheet() == "Ann: S1 S2 S3"


def test_an_undone_revision_stays_undone_after_a_restart():
    play = restarted(x01(f"{LATE_PULL} undo"), 1).live("+6 T20 T19")
    assert play.sheet() == "Ann: S20 S5 S20 | Bo: T20 T19"


def test_the_referee_learns_the_evenings_habits():
    doubtful = "+9 S20 S5 +6 S20 +9 T1 T2"
    careful = "+9 S1 +7 S2 S3 +9 S4 S5 +8 S6 " * 4
    sloppy = "+6 S1 S2 +5 S2 +0.6 S1 +0.6 BUTTON " * 8
    assert x01(f"{careful} {doubtful}").sheet().endswith("Ann: S20 S5 S20 | Bo: T1 T2")
    assert x01(f"{sloppy} {doubtful}").sheet().endswith("Ann: S20 S5 MISS | Bo: T1 T2")


def test_ready_comes_by_itself_with_the_next_players_targets():
    play = x01("S1 S2", start=60)
    assert play.state["ready"]
    assert not play.live("S3 +2").state["ready"]
    seq = play.state["seq"]
    state = play.live("+4").state
    assert (state["ready"], state["phase"], play.targets) == (True, "takeout", [("T20", "finish")])
    assert play.events[-1] | {"seq": 0} == {
        "seq": 0,
        "type": "ready",
        "time": 0,
        "side": 1,
        "player": "Bo",
    }
    assert state["seq"] > seq
    assert play.do("next", if_seq=seq).phase == "throwing"
    assert "moved on" in play.refused("next", if_seq=seq)


def test_a_board_is_not_ready_until_its_hits_count():
    play = x01("S1")
    play.referee.hits_count_at = play.now + 3
    assert not play.live("+1").state["ready"]
    assert play.live("+2.1").state["ready"]
    assert [event["type"] for event in play.events[-2:]] == ["wait", "ready"]


def presses(count, gap=0.5):
    return "+3 BUTTON" + f" +{gap} BUTTON" * (count - 1)


@pytest.mark.parametrize("count", [5, 9])
@pytest.mark.parametrize("before", ["S1", "S1 S2 S3", "S1 S2 +3 BUTTON +9 S4"])
def test_five_presses_take_back_the_last_dart_and_one_undo_brings_it_back(before, count):
    sheet = x01(before).do("undo").sheet()
    play = x01(f"{before} {presses(count)}")
    assert (play.sheet(), play.phase, len(play.said)) == (sheet, "throwing", 1)
    assert before[-2:] in play.do("undo").sheet()


def test_five_presses_take_back_a_winning_dart():
    play = x01(f"T20 {presses(5)}", start=60)
    assert (play.winner, play.said) == (None, ["Ann's treble 20 is taken back."])


@pytest.mark.parametrize("happenings", [presses(4), presses(9, 0.1), f"{presses(3)} {presses(3)}"])
def test_no_ordinary_pressing_takes_a_dart_back(happenings):
    assert x01(f"{ANN} {happenings}").sheet() == "Ann: S1 S2 S3"


def test_where_a_press_is_one_miss_those_presses_are_not_the_gesture():
    play = AtTheBoard("popdarts").live(f"S1 {presses(6)}")
    assert (play.sheet().count("MISS"), play.said) == (5, [])
    assert AtTheBoard("popdarts").live(f"S1 S2 {presses(12)}").sheet() == "Ann: S1"


def against_a_bot(happenings, **settings):
    play = x01(happenings, players=["Ann", {"name": "Bot", "bot": 9}], **settings)

    def bot_moves(count):
        for _ in range(count):
            play.wait(1.5)
            play.apply(ByBot(next_move(play.session.sheet.match, 20, Random(count))))

    return play, bot_moves


@pytest.mark.parametrize("takeout_seconds", [0, 5])
@pytest.mark.parametrize("word", ["tap", "next", "BUTTON"])
def test_a_late_next_takes_no_dart_from_a_bot(word, takeout_seconds):
    play, bot_moves = against_a_bot(f"{ANN} +1.5", takeout_seconds=takeout_seconds)
    bot_moves(1)
    assert not play.live(f"+1 {word}").state["ready"]
    bot_moves(4)
    assert ("MISS" not in play.sheet(), play.up, play.state["ready"]) == (True, "Ann", True)
    assert play.live("+0.5 tap").up == "Ann"


def test_darts_are_pulled_during_a_bots_turn_and_thrown_straight_after_it():
    play, bot_moves = against_a_bot(ANN)
    bot_moves(2)
    play.live("+0.5 S2")
    bot_moves(3)
    assert play.live("+1.5 T20 T19").sheet().endswith("| Ann: T20 T19")
    assert play.ignored == "S2"


def test_a_boards_own_change_of_mind_is_followed_unless_a_person_came_first():
    play = x01("T20 S5 S1", takeout_seconds=0)
    play.signal(Amendment(3, Segment("T20"), Hit.on(Segment("S20"))))
    play.signal(Amendment(2, Segment("S5"), None))
    assert play.sheet() == "Ann: S20 S1"
    assert play.said == [
        "The board now reads that treble 20 as 20.",
        "The board has withdrawn that 5.",
    ]
    play.do("correct", dart=2, segment="S18").signal(Amendment(1, Segment("S1"), None))
    play.signal(Amendment(1, Segment("S20"), Hit.on(Segment("D20"))))
    assert play.sheet() == "Ann: D20 S18"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("turn_change", ["auto", "button"])
def test_any_signals_leave_a_bounded_referee_and_a_game_that_can_be_restored(game, turn_change):
    random = Random(game)
    play = AtTheBoard(game, turn_change=turn_change, legs=2)
    for _ in range(150):
        play.wait(random.choice([0, 0.5, 2, 2, 2, 5, 9, 5000]))
        beds = random.sample(SEGMENTS, 2)
        signal = random.choice([Cue.BUTTON, Cue.TAKEOUT, *map(Hit.on, [*beds, *SEGMENTS[:3]])])
        play.signal(signal, random.choice([None] * 9 + ["stuck"]))
        if random.random() < 0.03:
            restarted(play, random.choice([0.5, 50]))
        hypotheses = play.referee.home.judge._hypotheses
        assert len(hypotheses) <= MOST_HYPOTHESES + 1
        assert max(len(each.readings) for each in hypotheses) <= REVISABLE_SIGNALS
    assert state_of(play.restored(), 0) == state_of(play.session.sheet, 0)


def test_the_same_signals_get_the_same_judgements():
    evening = Evening("x01", KINDS["Casual"], 1)
    assert referee("x01", evening).events == referee("x01", evening).events


@pytest.mark.parametrize("kind", TARGETS)
def test_model_players_get_the_right_score(kind):
    """A small run of what `make bench ARGS=referee` measures, over three games together."""
    shares = [results(game, kind, range(5000, 5020)).right for game in ("x01", "cricket", "fight")]
    assert sum(shares) / len(shares) >= TARGETS[kind]


def test_the_hit_that_led_to_an_undone_revision_can_be_counted():
    play = x01(f"{UNSEEN_THIRD} +1 undo +1 count")
    assert play.sheet() == "Ann: S20 S5 T19 | Bo: T18"


def test_a_restart_does_not_forget_the_press_that_a_tap_belongs_to():
    assert restarted(x01(f"{ANN} +3 BUTTON"), 1).live("+1 tap").up == "Bo"


def test_a_bot_waits_while_the_last_hand_is_in_doubt():
    def doubt(happenings):
        play, _ = against_a_bot(happenings)
        return play.referee.seconds_of_doubt(play.now)

    assert doubt("S20 S5 +6 S20 +3") == 4
    assert doubt("S20 S5 +6 S20 +7.1") == doubt(f"{ANN} +3") == 0


@pytest.mark.parametrize("seconds", [12, 60])
def test_a_press_long_after_a_bots_turn_stands_for_three_misses(seconds):
    play, bot_moves = against_a_bot(ANN)
    bot_moves(5)
    assert play.live("+2 BUTTON").up == "Ann"
    assert play.live(f"+{seconds - 2} BUTTON").up == "Bot"


def test_echoes_of_the_button_are_not_presses():
    echoing = "+3 BUTTON +0.22 BUTTON +0.6 BUTTON +0.22 BUTTON +1.5 BUTTON +0.22 BUTTON"
    assert x01(f"{ANN} {echoing}").sheet() == "Ann: S1 S2 S3"
