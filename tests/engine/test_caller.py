"""What the caller says, and when."""

import re
from random import Random

import pytest

from boardd.drivers.codes import meaning_of, word_for
from boardd.drivers.families.simulator import next_signal
from boardd.engine.analysis.bots import next_move
from boardd.engine.calling.caller import Caller
from boardd.engine.session.entries import ByBot
from boardd.plugins import GAMES
from boardd.protocol.state import State
from tests.rigs.menu import WithMenu


class Listening(WithMenu):
    def __init__(self, game=None, **more):
        self.caller, self.calls = Caller(State(seq=0)), []
        super().__init__(game, **more)

    def note(self, step):
        super().note(step)
        if step:
            events = [event.model_dump(mode="json") for event in step.events]
            call = self.caller.call_for(
                events, self.session.state(), self.settings.waits_for_button
            )
            self.calls += [call] if call else []

    def hears(self, happenings):
        before = len(self.calls)
        self.live(happenings)
        return [call.text for call in self.calls[before:]]

    @property
    def headlines(self):
        return [call.headline.text for call in self.calls if call.headline]


def test_a_checkout_is_called_before_the_throw_with_the_right_figure():
    play = Listening("x01", start=281, out="double")
    assert play.hears("T20 T20 T20") == [
        "Treble 20.",
        "Treble 20. Set up a finish from 161.",
        "Treble 20. Total, 180. Ton 80. Pull the darts.",
    ]
    assert play.hears("+20 S1 S1 S1") == [
        "Bo, score all you can from 281.",
        "1.",
        "1.",
        "1. Total, 3.",
    ]
    assert play.hears("+20") == ["Ann, you require 101."]
    assert (play.calls[-1].effects, play.calls[-1].interrupts) == (["ready"], False)
    assert play.hears("T17") == ["Treble 17. You require 50."]
    assert play.calls[-1].interrupts


def test_a_board_that_never_waits_gives_the_next_task_at_once_and_only_once():
    play = Listening("x01", start=101, takeout_seconds=0)
    assert play.hears("S1 S1 S1")[-1] == "1. Total, 3. Pull the darts. Bo, you require 101."
    assert play.hears("next") == []


def test_a_board_that_waits_for_its_button_says_so():
    play = Listening("x01", start=101, turn_change="button")
    assert play.hears("S1 S1 S1 +60")[-1] == "1. Total, 3. Pull the darts, and press the button."
    assert play.hears("BUTTON +20") == ["Bo, you require 101."]


def test_pulling_darts_does_not_cut_the_total_short():
    play = Listening("x01").live("T20 T20 S5")
    assert play.hears("+3 T20 +0.5 S5") == []


def test_a_bust_says_why_and_what_is_left():
    play = Listening("x01", start=40)
    (said,) = play.hears("T20")
    assert said == "Treble 20 and bust, as 60 is more than 40, and is back on 40. Pull the darts."
    assert play.calls[-1].effects == ["treble", "bust"]


@pytest.mark.parametrize(
    ("legs", "sets", "headlines", "results"),
    [
        (1, 1, ["Game shot"], ["Game shot"]),
        (2, 1, ["Leg", "Game shot"], ["the leg", "the match"]),
        (2, 2, ["Leg", "Set", "Leg", "Game shot"], ["the leg", "the set", "the leg", "the match"]),
    ],
)
def test_a_set_is_called_only_when_there_are_sets(legs, sets, headlines, results):
    play = Listening("x01", players=1, start=20, legs=legs, sets=sets)
    said = " ".join(play.hears("S20 +20 " * legs * sets))
    assert play.headlines == headlines
    assert re.findall(r"([\w ]+?), Ann\.", said.replace(", and ", ". ")) == [
        f" {each}" for each in results
    ]
    assert " has " not in said


def test_an_undo_is_called_with_what_is_now_required():
    play = Listening("x01", start=101).live("T20")
    assert play.hears("undo")[0] == "Taken back. Ann, you require 101."
    assert play.calls[-1].interrupts


def test_the_referees_revisions_are_announced():
    random, play = Random(3), Listening("x01", start=9999)
    while not play.said:
        play.live(f"+{random.choice([1, 2, 3, 6, 9])} {random.choice(['S20', 'S1', 'T5'])}")
    call = play.calls[-1]
    assert call.text.startswith(play.said[0])
    assert call.interrupts
    assert "notice" in call.effects


def test_why_a_dart_did_nothing_is_said_once():
    assert Listening("cricket").hears("S3 S4 T20") == [
        "Single 3, but only 15 to 20 and the bull count.",
        "4.",
        "Treble 20 to close it. 3 marks. Pull the darts.",
    ]


def test_a_rising_score_is_given_after_the_turn():
    play = Listening("count-up").live("S1 S1 S1 +20 S1 S1 S1 +20")
    assert play.hears("S20 S20 S20")[-1] == "20. Total, 60. Ann has 63."


def test_a_task_that_never_changes_is_cut_short():
    play = Listening("cricket", players=4)
    prompts = [play.hears("S1 S2 S3 +20")[-1] for _ in range(2)]
    assert prompts == ["Bo, close 20, 19, 18, 17, 16, 15 or the bull.", "Cy to throw."]


def test_nobody_is_told_to_throw_for_a_bot():
    play = Listening("x01", players=["Ann", {"name": "Hal", "bot": 5}])
    assert play.hears("S1 S1 S1 +20")[-1] == "1. Total, 3. Pull the darts."
    assert play.hears("next") == ["Wait while Hal throws."]
    play.apply(ByBot(next_move(play.session.sheet.match, 30, Random(1))))
    assert play.calls[-1].effects
    assert not play.calls[-1].interrupts


def test_a_leaver_is_announced_once_and_then_whoever_is_up():
    play = Listening("x01", players=3, start=101).live("S20")
    play.do("leave", player="Ann").wait(20)
    said = " ".join(call.text for call in play.calls[2:])
    assert said.count(play.said[-1]) == 1
    assert said.endswith("Bo, you require 101.")


@pytest.mark.parametrize("game", GAMES)
def test_whoever_only_listens_always_knows_who_is_up_and_hears_the_result(game):
    random, play = Random(1), Listening(game)
    named, told = "Ann", 0
    while play.phase != "finished":
        play.wait(2.5 if play.phase != "takeout" else 20)
        state = play.session.state()
        for call in play.calls[told:]:
            named = [named, *re.findall(r"(?:^|\. )(Ann|Bo)(?:,| to throw)", call.text)][-1]
            assert len(call.text.split()) <= 50, call.text
        told = len(play.calls)
        assert named == play.up, play.calls[-3:]
        if state.phase == "deciding":
            assert state.prompt.partition(", ")[2].lower() in play.calls[-1].text.lower()
        if state.phase == "takeout":
            play.do("next")
        else:
            play.signal(meaning_of(word_for(next_signal(state, 30, random))))
    assert play.calls[-1].effects[-1] == "win"
    assert play.calls[-1].text.endswith(play.state["prompt"])


def test_somebody_who_walks_up_is_told_once_how_to_start():
    play = Listening()
    first, *others = play.hears("T20 S5 S1")
    assert first == f"Treble 20. {play.state['prompt']}"
    assert others == ["5.", "1. Total, 66."]


def test_a_game_is_started_by_doing_only_what_is_said():
    play = Listening().live("BUTTON")
    for wanted in ("Cricket", "(?:2|two) players"):
        assert play.calls[-1].interrupts
        number = re.search(rf"(\d+) for {wanted}", play.calls[-1].text)
        assert number, play.calls[-1].text
        play.live(f"SO{number[1]}")
    for _ in range(3):
        if re.search("press the button", play.calls[-1].text, re.IGNORECASE):
            play.live("BUTTON")
    play.live("+20")
    said = [call.text for call in play.calls]
    assert len(said) == len(set(said))
    assert re.search(r"Game on\. .*, close 20, 19", " ".join(said)), said
