"""What GG tells a player who has not read its rules."""

import re
from random import Random

import pytest

from boardd.engine.games.gg.game import POWER_UPS
from boardd.protocol.segments import SEGMENTS
from tests.engine.games.test_gg import TIGHT, Gg, last_place_with, on_a_board
from tests.rigs.random_play import legal_command


def said(play):
    return play.state["recap"], play.state["prompt"]


def action(play, name):
    return next(each for each in play.state["actions"] if each["name"] == name)


def offered(play, parameter):
    return action(play, "use")["parameters"]["properties"][parameter]["enum"]


def test_a_turn_on_a_board_is_talked_through():
    play = on_a_board()
    assert said(play) == (None, "Ann, throw six darts anywhere, as close together as you can.")
    assert said(play.throw("T20 T20 MISS")) == (
        "Ann missed, and may throw that dart once more after the sixth.",
        "Pull the darts, then Ann, throw 3 more darts at the same spot.",
    )
    assert said(play.throw("T20 T20 T1")) == (
        "Ann's string is about 2.5 inches, plus 30 for a dart off the board.",
        "Ann, throw the missed dart once more for free, or lock with the 30 inch penalty.",
    )
    assert said(play.throw("MISS")) == (
        "Ann missed again, so that dart costs the 30 inch penalty.",
        "Ann, press the button to lock in 32.5 inches.",
    )
    assert (
        action(play, "lock")["help"]
        == "Ends the turn on a total of 32.5, with the 30 inch penalty."
    )
    assert said(play.throw("next")) == (
        "Ann scored 32.5 with the 30 inch penalty for a total of 32.5.",
        "Pull the darts, then Bo, throw six darts anywhere, as close together as you can.",
    )


def test_the_penalty_that_is_named_is_the_one_that_was_set():
    play = on_a_board(off_board_penalty=12.5).throw("T20 T20 T20 T20 T20 MISS")
    assert "12.5 inch penalty" in play.state["prompt"]
    assert (
        "12.5 inch"
        in action(play, "measure")["parameters"]["properties"]["off_board"]["description"]
    )


def test_a_lock_that_would_put_the_thrower_out_is_warned_of():
    play = Gg(3, wall=40).declare("round_half").measure(40)
    assert play.state["prompt"] == (
        "Ann, locking 40 inches puts you out; you can use Round Half first."
    )
    assert action(play, "lock")["help"] == "Puts you out: 40 reaches the wall of 40."
    assert play.use("round_half").state["prompt"] == "Ann, lock in 20 inches."
    play.act("lock").rounds(41)
    assert play.state["recap"] == "Bo scored 41 and is out, as 41 reaches the wall of 40."


def test_total_half_shows_the_total_falling():
    play = Gg().rounds(40, 45).measure(2.5).declare("total_half").use("total_half")
    assert (play.detail["round_score"], play.detail["change"]) == (2.5, -18.5)
    assert play.act("lock").state["recap"] == (
        "Ann scored 2.5, and Total Half took the total from 40 to 21.5."
    )


def test_a_second_length_says_what_it_replaces():
    assert Gg().measure(10).measure(7).state["recap"] == (
        "Ann's string is now 7 inches instead of 10."
    )


def test_what_is_earned_is_said():
    assert "six in one number earn Round Half" in on_a_board().throw("S20 " * 6).state["recap"]
    assert Gg().rounds(5, 55).state["recap"] == (
        "Bo scored 55 for a total of 55, and earned Times Two; Bo earned Remove for trailing."
    )
    play = Gg().rounds(5).measure(25, off_board=True).act("lock")
    assert (play.held(1), "Remove" in play.state["recap"]) == (["remove", "times_two"], False)


def test_a_times_two_that_would_be_wasted_is_warned_of():
    def line():
        return action(play, "use")["parameters"]["properties"]["power_up"]["help"]["times_two"]

    play = Gg().rounds(50, 50.5).measure(5)
    assert "would be wasted" in action(play, "use")["help"]
    play.declare("round_half")
    assert "you do not have two" in line()
    play.declare("total_half").use("round_half")
    assert line() == "Lets you use two other power-ups in this turn."


def test_only_darts_that_a_power_up_could_change_are_offered():
    play = on_a_board().throw("T20 MISS MISS T20 T20 T20 MISS")
    assert offered(play, "dart") == [3]
    assert offered(last_place_with(TIGHT), "dart") == [19, 20, 21, 22, 23, 24]


@pytest.mark.parametrize("kind", ["board", "entered"])
def test_every_state_is_in_plain_words_and_warns_exactly_when_a_lock_puts_out(kind):
    explained, warnings = set(), 0
    for seed in range(8):
        play = Gg(3, input=kind, seed=seed, wall=150, milestone_scale=0.3, remove_deficit=3)
        random = Random(seed)
        while (state := play.state)["phase"] != "finished":
            lines = [state["prompt"], state["recap"] or "Nothing."]
            for each in state["actions"]:
                choice = each["parameters"]["properties"].get("power_up", {"enum": []})
                lines += [each["help"], *(choice["help"][name] for name in choice["enum"])]
                explained |= {*choice["enum"]}
            assert all(re.fullmatch(r"[A-Z][\w ,;:.'-]{5,130}\.", line) for line in lines), lines
            assert "_" not in "".join(lines)
            if any(each["name"] == "lock" for each in state["actions"]):
                is_out = play.act("lock").scores[state["turn"]["side"]] >= 150
                assert ("puts you out" in state["prompt"]) == is_out
                warnings += is_out
                play.do("undo")
            command = legal_command(state, random)
            play.do(command.pop("type"), **command)
    assert warnings
    assert explained >= ({*POWER_UPS} if kind == "entered" else {"rethrow", "remove", "times_two"})


@pytest.mark.parametrize(
    ("darts", "options", "label"),
    [
        ("T20", {}, "Round Half"),
        ("SI3 D3 T3", {}, "Round Half"),
        ("T20 MISS T20", {}, "Round Half"),
        ("T20 SO20 T20 D20 S20", {}, "Round Half"),
        ("SB DB SB DB SB", {}, "Total Half"),
        ("DB DB", {"total_half_bull": "inner"}, "Total Half"),
        ("SB DB", {"total_half_bull": "inner"}, None),
        ("T20 T20 T1", {}, None),
        ("S20 " * 6 + "next " + "D20 D3 " * 3 + "next S20", {}, None),
    ],
)
def test_zones_are_exactly_the_beds_that_can_still_earn_a_power_up(darts, options, label):
    play = on_a_board(**options).throw(darts)
    zones, held, last = play.state["zones"] or [], play.held(0), darts.split()[-1]
    assert [zone["label"] for zone in zones] == [f"{label}: all six here"] * bool(label)
    lit = {bed for zone in zones for bed in zone["segments"]}
    for bed in (bed for bed in SEGMENTS if bed != "MISS"):
        play.throw(bed)
        thrown = 1
        while play.phase != "deciding" or play.detail["off_board"]:
            play.throw(last)
            thrown += 1
        assert (play.held(0) != held) == (bed in lit or re.sub("^S[IO]", "S", bed) in lit), bed
        play.throw("undo " * thrown)
