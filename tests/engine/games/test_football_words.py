"""What football says and lights, against what it then does."""

import pickle
from random import Random

import pytest

from boardd.engine.match.turn import Thrown
from boardd.protocol.commands import build_command
from boardd.protocol.segments import MISS, SEGMENTS, SINGLE
from tests.engine.games.test_football import ON_FOURTH, Football, punted_from_the_60
from tests.rigs.play import DOUBLES
from tests.rigs.random_play import legal_command


def told(play, script):
    """Play darts, actions in lower case, and targets such as `@field:40`."""
    for word in script.split():
        if word.startswith("@"):
            kind, _, yard = word[1:].partition(":")
            play.hit(kind, int(yard) if yard else None)
        else:
            play.act(word) if word.islower() else play.throw(word)
    return play.state["recap"], play.state["prompt"].removeprefix("Pull the darts, then ")


@pytest.mark.parametrize(
    ("script", "recap", "prompt"),
    [
        ("", None, "Ann, throw one dart at the bull: the nearer side wins the toss."),
        (
            "T5",
            "Ann's dart is in the treble ring.",
            "Bo, throw at the bull: land nearer than the other dart to win the toss.",
        ),
        (
            "T5 T1",
            "The two darts are level, so both sides throw again.",
            "Ann, throw one dart at the bull: the nearer side wins the toss.",
        ),
        (
            "T5 D1",
            "Bo's dart is further, so the toss goes to Ann.",
            "Ann, hit 5 or 12 to move the ball, or defer to start the second half instead.",
        ),
        (
            "T5 SB defer",
            "Bo deferred, so the ball goes to Ann.",
            "Ann, 1st down, 80 yards to go: hit 5 or 12 to move the ball.",
        ),
    ],
)
def test_the_toss_is_explained(script, recap, prompt):
    assert told(Football(first=None), script) == (recap, prompt)


@pytest.mark.parametrize(
    ("script", "recap"),
    [
        ("S5", "Ann's 5 gained 20 yards and four new downs, and the clock goes to 8."),
        ("MISS", "Ann missed, which leaves 3 downs."),
        ("S20", "Ann's 20 is more than 20 yards ahead, which leaves 3 downs."),
        ("MISS D9", "Ann's double 9 is not ahead of the ball, which leaves 2 downs."),
        ("MISS MISS S11", "Ann's 11 is in the wrong end zone, which leaves 1 down."),
        (f"{ON_FOURTH} S3", "Ann's 3 is not on the field, and that last down gives Bo the ball."),
        ("T18", "Ann's treble 18 was intercepted, so the ball goes to Bo."),
        ("T6", "Ann's treble 6 was intercepted in the end zone, so the ball goes to Bo."),
        ("DB", "Ann's bull is a touchdown, for 6 points."),
        ("DB S19", "Ann made the extra point, and the ball goes to Bo."),
        ("DB two_point S9", "Ann missed the two-point try, and the ball goes to Bo."),
        ("DB fumble", "Ann fumbled the extra point, and the ball goes to Bo."),
        (
            "S5 S1 field_goal T3",
            "Ann made the 40-yard field goal for 3 points, and the ball goes to Bo.",
        ),
        (f"{ON_FOURTH} punt S7", "Ann punted 30 yards, and the ball goes to Bo."),
        ("S5 timeout", "Ann called a timeout, so the clock goes back to 9."),
        ("fumble", "Ann fumbled, so each side throws a dart for the ball."),
        ("fumble S1 SB", "Bo hit the bull, which wins the ball at once."),
        ("fumble D1 T1", "Bo's dart is nearer, so the ball goes to Bo."),
    ],
)
def test_the_recap_says_what_happened_and_why(script, recap):
    assert told(Football(), script)[0] == recap


@pytest.mark.parametrize(
    ("script", "prompt"),
    [
        ("S5 MISS", "Ann, 2nd down, 60 yards to go: hit 1 or 20 to move the ball."),
        ("S5 S1 S4", "Ann, 1st down, 20 yards to go: hit 6 for a touchdown."),
        (
            ON_FOURTH,
            "Ann, last down, 80 yards to go: hit 5 or 12 to move the ball, or choose a punt.",
        ),
        ("SB", "Bo, 1st down, 50 yards to go: hit 12 or 5 to move the ball."),
        ("DB", "Ann, hit 3, 19 or 17 for the extra point, or choose to go for two."),
        ("DB two_point", "Ann, hit double or treble 9 for the two-point try."),
        ("S5 S20 field_goal", "Ann, hit double or treble 3 for the 50-yard field goal."),
        (f"{ON_FOURTH} punt", "Ann, punt: hit 3 for 50 yards; a miss goes 10."),
        (f"S5 S1 {ON_FOURTH} punt", "Ann, punt: hit 19 or 17 for 40 yards; a miss goes 10."),
    ],
)
def test_the_prompt_gives_the_down_the_distance_and_the_beds(script, prompt):
    assert told(Football(), script)[1] == prompt


def test_the_hard_layout_is_explained():
    assert told(Football(layout="hard"), "S5") == (
        "Ann's 5 is not a double or treble, which leaves 3 downs.",
        "Ann, 2nd down, 80 yards to go: hit double or treble 5 or 12 to move the ball.",
    )


def test_a_safety_is_explained():
    assert told(punted_from_the_60("S19"), "S6")[0] == (
        "Bo's 6 is a safety, in the wrong end zone: 2 points against, and the ball goes to Ann."
    )


def test_the_end_of_each_quarter_is_announced():
    play = Football()
    assert [play.end_quarter().state["recap"].partition("new downs")[2] for _ in range(5)] == [
        ", and quarter 2 begins.",
        "; it is half time, so ends change and Bo starts.",
        ", and quarter 4 begins.",
        "; it is level at full time, so overtime begins.",
        ", and that is full time.",
    ]


def states_of(play, seed):
    random = Random(seed)
    while (state := play.state)["phase"] != "finished":
        yield state
        play.apply(build_command(legal_command(state, random)))


@pytest.mark.parametrize("source", ["board", "entered"])
def test_every_state_has_its_own_short_words_and_help(source):
    for seed in range(4):
        for state in states_of(Football(first=None, input=source, players=DOUBLES), seed):
            thrower = (state["turn"]["next"] or state["turn"])["player"]
            prompt = state["prompt"].removeprefix("Pull the darts, then ")
            assert prompt.startswith(f"{thrower}, ")
            for line in (prompt, state["recap"] or ".", *(a["help"] for a in state["actions"])):
                assert line.endswith(".")
                assert len(line) <= 100
                assert "_" not in line
            for action in state["actions"]:
                for name, each in action["parameters"]["properties"].items():
                    if name != "yard":
                        assert list(each["help"]) == [str(value) for value in each["enum"]]


def after(frozen, bed):
    game = pickle.loads(frozen)
    game.play_dart(Thrown(0, bed))
    return game


def meaning(before, frozen, bed):
    """What a dart in the bed turns out to do, in the words of a zone."""
    game, side = after(frozen, bed), before.turn.side
    calls = {event.call: event for event in game.events if event.type == "call"}
    if won := calls.get("toss") or calls.get("recovery"):
        prize = "toss" if won.call == "toss" else "ball"
        return ("gain", f"Wins the {prize}") if won.side == side else ("harm", f"Loses the {prize}")
    if before.play == "punt":
        further = before.spot.ahead(game.ball) - before.spot.ahead(after(frozen, MISS).ball)
        label = "Touchback" if "touchback" in calls else f"{before.spot.ahead(game.ball)} yards"
        return ("gain" if further > 0 else "harm", label) if further else None
    for call in calls.keys() & {"first_down", "touchdown", "interception", "safety"}:
        return "gain" if calls[call].side == side else "harm", call.replace("_", " ").capitalize()
    points = game.points[side] - before.points[side]
    return ("gain", f"{points} point{'s' * (points > 1)}") if points else None


def assert_zones_are_exact(play, seen):
    match = play.session.sheet.match
    game = match.after_takeout() if match.phase == "takeout" else match.game
    if (key := (game.play, game.spot, game.to_beat)) in seen:
        return
    seen.add(key)
    game.events.clear()
    zones, frozen = play.state["zones"] or [], pickle.dumps(game)
    for bed in SEGMENTS:
        names = {bed, SINGLE[bed.number]} if bed.ring.endswith("_single") else {bed}
        drawn = [(z["effect"], z["label"]) for z in zones if names & {*z["segments"]}]
        # No zone has a miss, and at the bull a single is drawn as its two parts.
        if bed is not MISS and not (game.is_dart_off and bed.ring == "single"):
            assert drawn == [each for each in [meaning(game, frozen, bed)] if each], (key, bed)


@pytest.mark.parametrize("options", [{}, {"layout": "hard", "reach": 40}])
def test_zones_say_exactly_what_a_dart_in_each_bed_does(options):
    seen = set()
    for seed in range(2):
        play = Football(first=None, **options)
        for _ in states_of(play, seed):
            assert_zones_are_exact(play, seen)
    assert {"toss", "down", "fumble", "pat"} <= {key[0] for key in seen}


@pytest.mark.parametrize("to_go", range(0, 101, 10))
def test_zones_are_exact_for_each_play_from_each_line(to_go):
    for kind in ("down", "punt", "two_point", *["field_goal"] * (to_go <= 50)):
        play = Football()
        game = play.session.sheet.match.game
        game.ball, game.play = 100 - to_go, kind
        assert_zones_are_exact(play, set())
